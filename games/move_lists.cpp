#include "games/move_lists.h"

#include <algorithm>
#include <set>
#include <sstream>
#include <utility>

#include "core/strings.h"
#include "games/position_file.h"

namespace mctsnet::detail {
namespace {

using Cells = std::vector<std::string>;

constexpr std::string_view kDelimiters = ",;\t";
constexpr std::string_view kAnyDelimiters = ",;\t ";

/// Which cells of a table's rows hold what.
struct Columns {
  char delimiter = ',';
  std::size_t count = 1;
  std::size_t moves = 0;
  std::optional<std::size_t> score;
};

/// A spreadsheet puts quotes around a cell that has a delimiter in it.
Cells cells_of(std::string_view text, std::string_view delimiters) {
  Cells cells(1);
  bool is_quoted = false;
  for (const char letter : text) {
    if (letter == '"') {
      is_quoted = !is_quoted;
    } else if (!is_quoted && delimiters.find(letter) != std::string_view::npos) {
      cells.emplace_back();
    } else {
      cells.back() += letter;
    }
  }
  for (std::string& cell : cells) cell = std::string(trim(cell));
  return cells;
}

Cells filled_cells(std::string_view text, std::string_view delimiters) {
  Cells cells = cells_of(text, delimiters);
  std::erase(cells, "");
  return cells;
}

Cells cells_in(std::string_view row, char delimiter) {
  Cells cells = cells_of(row, std::string_view(&delimiter, 1));
  if (delimiter == ' ') std::erase(cells, "");
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  return cells;
}

/// Empty unless the line names a column of moves.
std::optional<Columns> columns_named_in(const std::string& text) {
  for (const char delimiter : {',', ';', '\t', ' '}) {
    const Cells names = cells_in(lower_case(text), delimiter);
    const auto place_of = [&](const char* name) -> std::optional<std::size_t> {
      const auto found = std::ranges::find(names, name);
      return found == names.end() ? std::nullopt
                                  : std::optional<std::size_t>(found - names.begin());
    };
    for (const char* name : {"moves", "position", "positions", "sequence"}) {
      if (delimiter == ' ' && names.size() > 2) break;  // A sentence.
      if (const auto moves = place_of(name))
        return Columns{delimiter, names.size(), *moves, place_of("score")};
    }
  }
  return std::nullopt;
}

/// Empty unless the line is two or more cells, of which all but the first are whole numbers.
Cells moves_and_numbers(std::string_view text, std::string_view delimiters) {
  const Cells cells = filled_cells(text, delimiters);
  const bool has_numbers =
      cells.size() > 1 && std::all_of(cells.begin() + 1, cells.end(), [](const std::string& cell) {
        return whole_number(cell).has_value();
      });
  return has_numbers ? cells : Cells();
}

class MoveListReader {
 public:
  explicit MoveListReader(const Game& game) : game_(game), parser_(game) {}

  /// Is shown every line before any is read. A table without a header gives itself away by a score
  /// that is no move.
  void survey(const std::string& text, const std::string& source) {
    if (header_.empty()) columns_ = columns_named_in(text);
    if (header_.empty() && columns_) header_ = source;
    const Cells cells = moves_and_numbers(text, kDelimiters);
    has_scores_ |= game_.spec().lists_scores && cells.size() == 2 && *whole_number(cells[1]) <= 0;

    const Cells row = filled_cells(text, game_.spec().lists_scores ? kDelimiters : kAnyDelimiters);
    const bool may_be_header = !std::exchange(has_begun_, true) && row.size() > 1 &&
                               is_letter(row[0].front()) && !is_line_of_play(row[0]);
    if (may_be_header || looks_like_table(row)) table_widths_.insert(row.size());
  }

  /// Is shown the lines in order. True of the header, also where two files were joined, and of a
  /// title above it.
  bool passes_over(const std::string& text, const std::string& source) {
    if (header_.empty()) return false;
    is_below_header_ |= source == header_;
    return is_below_header_ ? columns_named_in(text).has_value() : !is_line_of_play(text);
  }

  PositionRecord read(const std::string& text) const {
    if (is_below_header_) return read_row(text);
    if (!header_.empty())
      throw InputError("a position stands above the header, which is at {}", header_);
    if (const Cells cells = moves_and_numbers(text, kDelimiters); has_scores_ && cells.size() == 2)
      return PositionRecord{.line = parser_.parse(cells[0]), .score = whole_number(cells[1])};
    return read_bare(text);
  }

  bool begins_with_move(const std::string& text) const {
    constexpr std::size_t kLongestMove = 4;
    const std::string bare = unquoted(std::string(trim(text)));
    for (std::size_t size = 1; size <= kLongestMove; ++size) {
      if (is_line_of_play(bare.substr(0, size))) return true;
    }
    return bare.starts_with('[');
  }

 private:
  static int parse_score(std::string_view field) {
    const std::optional<int> score = whole_number(field);
    if (!score)
      throw InputError("of two fields the second is a score, but '{:.24}' is no whole number",
                       field);
    return *score;
  }

  static std::string unquoted(std::string text) {
    std::erase(text, '"');
    return text;
  }

  int moves_in(const std::string& text) const {
    try {
      return static_cast<int>(parser_.parse(unquoted(text)).moves.size());
    } catch (const InputError&) {
      return 0;
    }
  }
  bool is_line_of_play(const std::string& text) const { return moves_in(text) > 0; }

  PositionRecord read_row(const std::string& text) const {
    const std::size_t width = columns_->count;
    const Cells cells = cells_in(text, columns_->delimiter);
    if (width == 1) {
      refuse_two_readings(text);
      return PositionRecord{.line = parser_.parse(unquoted(text))};
    }
    if (cells.size() > width || cells.size() <= columns_->moves)
      throw InputError("has {} cells, but the header has {}", cells.size(), width);
    if (cells[columns_->moves].empty()) throw InputError("its cell of moves is empty");
    PositionRecord record{.line = parser_.parse(cells[columns_->moves])};
    if (game_.spec().lists_scores && columns_->score && *columns_->score < cells.size())
      record.score = whole_number(cells[*columns_->score]);
    return record;
  }

  PositionRecord read_bare(const std::string& quoted) const {
    const std::string text = unquoted(quoted);
    std::istringstream fields(text);
    std::string moves;
    std::string score;
    std::string third;
    const bool has_two_fields = fields >> moves >> score && !(fields >> third);
    // "4, 5" is two moves: a comma says that the list goes on.
    if (game_.spec().lists_scores && has_two_fields && !moves.ends_with(',') &&
        !moves.ends_with(';') && score.find(',') == std::string::npos) {
      return {.line = parser_.parse(moves), .score = parse_score(score)};
    }
    refuse_two_readings(quoted);
    return {.line = parser_.parse(text)};
  }

  /// Nobody runs most of the moves together and then sets a few apart, but a table looks so.
  bool looks_like_table(const Cells& cells) const {
    if (cells.size() < 2) return false;
    const std::string& moves = *std::ranges::max_element(cells, {}, &std::string::size);
    const auto fits = [&](const std::string& cell) {
      return &cell == &moves || (cell.size() < moves.size() && whole_number(cell));
    };
    return is_digit(moves.front()) && std::ranges::all_of(cells, fits) && moves_in(moves) >= 2;
  }

  /// In what may be a table, "4,1" is no safer than "4453,1".
  void refuse_two_readings(const std::string& text) const {
    const Cells cells = filled_cells(text, kAnyDelimiters);
    const bool is_like_others =
        table_widths_.contains(cells.size()) &&
        std::ranges::all_of(cells, [](const auto& cell) { return is_digit(cell.back()); }) &&
        is_digit(cells[0].front());
    if (!is_like_others && !looks_like_table(cells)) return;
    throw InputError(
        "ambiguous: '{:.24}' may be a score or a further move; begin the file with a header such "
        "as 'moves,score', or write all the moves alike",
        cells[cells[0].size() < cells[1].size() ? 0 : 1]);
  }

  const Game& game_;
  LineParser parser_;
  std::optional<Columns> columns_;
  /// FILE:LINE
  std::string header_;
  bool is_below_header_ = false;
  bool has_scores_ = false;
  bool has_begun_ = false;
  /// The cells in each line that suggests a table, whose columns no header names.
  std::set<std::size_t> table_widths_;
};

}  // namespace

void read_move_lists(const Game& game, const std::filesystem::path& path, Records& records) {
  MoveListReader reader(game);
  std::vector<std::pair<std::string, std::string>> lines;
  for_each_line(path, [&](const std::string& text, const std::string& source) {
    reader.survey(text, source);
    lines.emplace_back(text, source);
  });
  const std::size_t usable = records.usable.size();
  const std::size_t rejected = records.rejected.size();
  for (const auto& [text, source] : lines) {
    if (!reader.passes_over(text, source))
      records.add(source, [&, &text = text] { return reader.read(text); });
  }
  if (records.usable.size() > usable || records.rejected.size() == rejected) return;
  const auto tries = std::ranges::count_if(
      lines, [&](const auto& line) { return reader.begins_with_move(line.first); });
  if (2 * tries < std::ssize(lines)) throw InputError("{}", records.rejected[rejected]);
}

}  // namespace mctsnet::detail
