#include "games/sokoban/collection.h"

#include <algorithm>
#include <cctype>
#include <optional>

#include "core/strings.h"
#include "games/rules.h"
#include "games/sokoban/board_text.h"

namespace mctsnet {
namespace {

constexpr std::size_t kNone = std::string_view::npos;
constexpr std::size_t kMaxLevels = 1'000'000;
/// Files that were joined keep their byte-order marks.
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

/// Takes the first line off `text`, without trailing blanks or the Ctrl-Z that ends a DOS file.
std::string_view take_line(std::string_view& text) {
  std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  if (line.starts_with(kByteOrderMark)) line.remove_prefix(kByteOrderMark.size());
  return line.substr(0, line.find_last_not_of(" \t\x1A") + 1);
}

std::string_view without_leading(std::string_view text, std::string_view letters) {
  return text.substr(std::min(text.find_first_not_of(letters), text.size()));
}

/// A line without its comment.
std::string_view row_of(std::string_view line) {
  line = line.substr(0, line.find(';'));
  return line.substr(0, line.find_last_not_of(" \t") + 1);
}

bool has_only_walls(std::string_view row) { return row.find_first_of("@$.+*pPbB") == kNone; }

/// Boxes on goals may stand in for walls.
bool has_box_at_each_end(std::string_view row) {
  row = without_leading(row, " -_");
  return row.starts_with('*') && row.substr(0, row.find_last_not_of("-_") + 1).ends_with('*');
}

/// A row only beside one that has more than walls. Elsewhere it is a rule drawn across the page.
bool is_stars(std::string_view row) {
  return has_box_at_each_end(row) && row.find_first_not_of("* -_") == kNone;
}

/// "#12" is a title, and "# a note" a comment.
bool is_row(std::string_view row) {
  return (row.find('#') != kNone || (has_box_at_each_end(row) && !is_stars(row))) &&
         row.find_first_not_of(kSokobanRowLetters) == kNone &&
         std::isdigit(static_cast<unsigned char>(row.back())) == 0;
}

/// A wall at each end, whatever lies between. Beside a board that is a row with a mistake in it,
/// which must not pass for prose and cut the level in two.
bool resembles_row(std::string_view row) {
  row = without_leading(row, " \t-_");
  return row.starts_with('#') && row.substr(0, row.find_last_not_of("-_") + 1).ends_with('#');
}

/// The rest of a line that begins with `key`, which is in lower case.
std::optional<std::string_view> value_of(std::string_view key, std::string_view line) {
  if (detail::lower_case(line.substr(0, key.size())) != key) return std::nullopt;
  return without_leading(line.substr(key.size()), " \t");
}

/// The text between two boards, as far as it may name one of them.
class Notes {
 public:
  void add(std::string_view line) {
    line = without_leading(line, " \t;#");
    if (const auto title = value_of("title:", line)) {
      if (first_title_.empty()) first_title_ = *title;
      last_title_ = *title;
    } else if (line.empty()) {
      paragraph_ended_ = true;
    } else if (line.find(": ") == kNone || value_of("level", line)) {
      // A name in quotes goes with the line above: Level 7, then 'The Cellar'.
      const bool goes_on = !paragraph_ended_ && (line.front() == '\'' || line.front() == '"');
      heading_ = goes_on && !last_line_.empty() ? fmt::format("{} {}", last_line_, line) : line;
      last_line_ = line;
      paragraph_ended_ = false;
    }
  }

  /// Given by a "Title:" line.
  std::string_view title_of_board_above() const { return first_title_; }
  std::string_view title_of_board_below() const { return last_title_; }
  /// The last line of plain text.
  const std::string& heading() const { return heading_; }

 private:
  std::string_view first_title_;
  std::string_view last_title_;
  std::string_view last_line_;
  std::string heading_;
  bool paragraph_ended_ = false;
};

class CollectionParser {
 public:
  CollectionParser(std::string_view text, std::string_view file, Records& records)
      : rest_(text), file_(file), records_(records) {}

  void parse() {
    while (!rest_.empty()) {
      if (is_at_board()) {
        read_board();
      } else if (const std::string_view line = next_line(); value_of("comment:", line) == "") {
        skip_comment_block();
      } else {
        notes_.back().add(line);
      }
    }
    name_levels();
  }

 private:
  std::string_view next_line() {
    ++line_number_;
    return take_line(rest_);
  }

  bool is_at_board() const {
    std::string_view ahead = rest_;
    const std::string_view first = row_of(take_line(ahead));
    const std::string_view second = row_of(take_line(ahead));
    if (is_stars(first)) return is_row(second) && !has_only_walls(second);
    if (!is_row(first) && !resembles_row(first)) return false;
    if (!is_row(first)) return is_row(second);
    // One row of walls with more text to come is a rule drawn across the page.
    return !has_only_walls(first) || is_row(second) || resembles_row(second) ||
           (second.empty() && without_leading(ahead, " \t\n").empty());
  }

  /// The next row of the board in hand, if there is one.
  std::optional<std::string_view> next_row() {
    std::string_view ahead = rest_;
    const std::string_view row = row_of(take_line(ahead));
    if (!is_row(row) && !resembles_row(row) && !(is_stars(row) && may_be_stars_)) return {};
    next_line();
    may_be_stars_ = !has_only_walls(row) && row.find('|') == kNone;
    return row;
  }

  void read_board() {
    const std::string source = fmt::format("{}:{}", file_, line_number_ + 1);
    if (notes_.size() > kMaxLevels) {
      throw InputError("{}: more levels than the limit of {} a file", source, kMaxLevels);
    }
    may_be_stars_ = true;
    records_.add(source, [&] {
      SokobanBoardReader board;
      try {
        while (const auto row = next_row()) board.add_line(*row);
      } catch (const InputError& error) {
        throw RecordError(line_number_, "{}", error.what());
      }
      PositionRecord level{.line = Line::from(state_of(board.position()))};
      usable_levels_.push_back(notes_.size() - 1);
      return level;
    });
    while (next_row()) continue;  // What is left of a bad one.
    notes_.emplace_back();
  }

  /// Boards between "Comment:" and "Comment-End:" are illustrations. A comment with no end is
  /// empty.
  void skip_comment_block() {
    std::string_view ahead = rest_;
    for (int lines = 1; !ahead.empty(); ++lines) {
      const std::string_view line = take_line(ahead);
      if (value_of("comment:", line)) return;
      if (value_of("comment-end", line) || value_of("comment_end", line)) {
        rest_ = ahead;
        line_number_ += lines;
        return;
      }
    }
  }

  /// Only the end of a file tells whether its "Title:" lines follow their boards or precede them.
  void name_levels() {
    const bool titles_follow = !notes_.back().title_of_board_above().empty();
    auto record = records_.usable.end() - std::ssize(usable_levels_);
    for (const std::size_t level : usable_levels_) {
      const std::string_view title = titles_follow ? notes_[level + 1].title_of_board_above()
                                                   : notes_[level].title_of_board_below();
      record++->title = title.empty() ? std::string_view(notes_[level].heading()) : title;
    }
  }

  std::string_view rest_;
  std::string_view file_;
  Records& records_;
  int line_number_ = 0;
  bool may_be_stars_ = false;
  /// Their places among all of the file's levels.
  std::vector<std::size_t> usable_levels_;
  /// Before each level, and after the last.
  std::vector<Notes> notes_{1};
};

}  // namespace

bool is_sokoban_collection(std::string_view text) {
  while (!text.empty()) {
    const std::string_view row = row_of(take_line(text));
    if (is_row(row) && !has_only_walls(row) &&
        (std::ranges::count(row, '#') >= 2 || (row.find('@') != kNone && row.find('*') != kNone)))
      return true;
  }
  return false;
}

void read_sokoban_collection(std::string_view text, const std::string& file, Records& records) {
  CollectionParser(text, file, records).parse();
}

}  // namespace mctsnet
