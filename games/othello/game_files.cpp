#include "games/othello/game_files.h"

#include <cstdlib>
#include <map>
#include <sstream>

#include "core/files.h"
#include "core/strings.h"
#include "games/move_text.h"
#include "games/sgf_file.h"

namespace mctsnet::othello {
namespace {

/// `board` is a setup, or empty for the start. Passes are left out of `moves`.
PositionRecord record_of(const Game& game, const std::string& board, const std::string& moves,
                         std::optional<double> blacks_lead) {
  const bool is_set_up =
      !board.empty() && game.notation()->parse_setup(board).state != game.start();
  PositionRecord record{.line = parse_line(game, is_set_up ? '[' + board + ']' + moves : moves)};
  if (blacks_lead && !game.is_over(record.line.state))
    record.game = GameRecord{.returns = zero_sum(0, (*blacks_lead > 0) - (*blacks_lead < 0))};
  return record;
}

bool is_pass(std::string_view word) {
  return word == "pa" || word == "ps" || word == "pass" || word == "--";
}

/// Black's lead in "34-30", "1-0" or "1/2-1/2".
std::optional<double> lead_in(std::string_view result) {
  if (result == "1/2-1/2") return 0;
  const std::vector<std::string> sides = detail::split(result, '-');
  if (sides.size() != 2) return std::nullopt;
  const std::optional<int> black = detail::whole_number(sides[0]);
  const std::optional<int> white = detail::whole_number(sides[1]);
  if (!black || !white || (*black == 0 && *white == 0)) return std::nullopt;
  return *black - *white;
}

/// As Edax writes it: the rows from the last, with 'p' for black, 'P' for white and digits for
/// gaps.
std::string board_of_fen(const std::string& fen) {
  std::istringstream fields(fen);
  std::string rows;
  std::string mover;
  fields >> rows >> mover;
  std::string board;
  for (const std::string& row : detail::split(rows.substr(0, 128), '/')) {
    std::string squares;
    for (const char sign : row) {
      if (detail::is_digit(sign)) {
        squares.append(sign - '0', '-');
      } else {
        squares += sign == 'p' ? 'X' : sign == 'P' ? 'O' : '?';
      }
    }
    board.insert(0, squares);
  }
  return board + ' ' + mover;
}

class PgnGame {
 public:
  explicit PgnGame(int first_line) : line_(first_line) {}

  int line() const { return line_; }
  bool is_empty() const { return tags_.empty() && words_.empty(); }
  bool is_in_comment() const { return is_in_comment_; }
  /// Whether a tag or a word that begins so cannot be this game's.
  bool is_ended_by(std::string_view text) const {
    if (text.starts_with('[')) return !words_.empty() || tags_.contains(name_of(text));
    const bool has_result = !words_.empty() && (words_.back() == "*" || lead_in(words_.back()));
    return has_result && !is_in_comment_ && !text.starts_with('{') && !text.starts_with(';');
  }

  void add_tag(std::string_view tag) {
    const std::size_t open = tag.find('"');
    const std::size_t close = tag.rfind('"');
    tags_[name_of(tag)] = open < close ? tag.substr(open + 1, close - open - 1) : "";
  }

  /// Leaves out comments and variations. False if the rest of the line is a comment.
  bool add_word(std::string_view word) {
    std::string kept;
    for (const char letter : word) {
      if (is_in_comment_ || letter == '{') {
        is_in_comment_ = letter != '}';
      } else if (letter == ';') {
        break;
      } else if (letter == '(' || (letter == ')' && depth_ > 0)) {
        depth_ += letter == '(' ? 1 : -1;
      } else if (depth_ == 0 && letter != '!' && letter != '?') {
        kept += letter;
      }
    }
    for (const std::string& piece : detail::split(detail::lower_case(kept), '.')) {
      if (!piece.empty()) words_.push_back(piece);
    }
    return is_in_comment_ || !detail::has_text(word.substr(word.rfind('}') + 1), ";");
  }

  PositionRecord record(const Game& game) {
    if (is_in_comment_ || depth_ > 0) throw InputError("a comment or a variation is never closed");
    std::optional<double> lead = lead_in(tags_["result"]);
    std::string moves;
    for (const std::string& word : words_) {
      if (lead_in(word)) {
        lead = lead.value_or(*lead_in(word));
      } else if (!is_pass(word) && word != "*" && word != "0-0" && !word.starts_with('$') &&
                 !detail::whole_number(word)) {
        moves += word + ' ';
      }
    }
    if (moves.empty() && !tags_.contains("fen")) throw InputError("no moves");
    PositionRecord record =
        record_of(game, tags_.contains("fen") ? board_of_fen(tags_["fen"]) : "", moves, lead);
    if (tags_.contains("black") && tags_.contains("white"))
      record.title = tags_["black"] + " - " + tags_["white"];
    return record;
  }

 private:
  static std::string name_of(std::string_view tag) {
    return detail::lower_case(tag.substr(1, tag.find(' ') - 1));
  }

  int line_;
  /// By their names in lower case.
  std::map<std::string, std::string> tags_;
  std::vector<std::string> words_;
  bool is_in_comment_ = false;
  int depth_ = 0;
};

PositionRecord ggf_record(const Game& game, const sgf::GameTree& tree) {
  const auto text_of = [&](std::string_view name) {
    return tree.find(name) == nullptr ? std::string() : sgf::lower_text(*tree.find(name));
  };
  if (const std::string kind = text_of("GM"); kind != "othello" && kind != "reversi")
    throw InputError("GM[{:.24}] is not Othello", kind);
  if (detail::has_text(text_of("TY"), "a"))
    throw InputError("TY[{:.24}] is won by the fewest discs", text_of("TY"));
  std::string board = text_of("BO");
  board.erase(0, board.find_first_not_of("0123456789"));  // Its size.
  std::string moves;
  for (const sgf::Property& property : tree.main_line) {
    if (!sgf::is_move(property)) continue;
    const std::string text = sgf::lower_text(property);
    const std::string move = text.substr(0, text.find('/'));  // An estimate and a time may follow.
    if (!is_pass(move)) moves += move + ' ';
  }
  const std::string result = text_of("RE");
  char* end = nullptr;
  const double lead = std::strtod(result.c_str(), &end);
  return record_of(game, board, moves, end != result.c_str() ? std::optional(lead) : std::nullopt);
}

}  // namespace

void read_pgn(const Game& game, const std::filesystem::path& file, Records& records) {
  PgnGame current(1);
  const auto finish = [&] {
    if (current.is_empty()) return;
    records.add(fmt::format("{}:{}", file.string(), current.line()),
                [&] { return current.record(game); });
  };
  std::istringstream lines(read_text_file(file, kMaxPositionFileBytes));
  int number = 1;
  for (std::string line; std::getline(lines, line); ++number) {
    if (line.starts_with("\xEF\xBB\xBF")) line.erase(0, 3);  // Where two files were joined.
    if (line.starts_with('%') || line == "\x1A") continue;
    for (std::string_view rest = detail::trim(line); !rest.empty(); rest = detail::trim(rest)) {
      // A comment that is never closed must not take the next games with it.
      const bool is_tag = rest.starts_with(current.is_in_comment() ? "[Event \"" : "[");
      const std::size_t end =
          is_tag ? rest.find(']', rest.find('"', rest.find('"') + 1)) : rest.find_first_of(" \t");
      const std::string_view token = rest.substr(0, end);
      rest.remove_prefix(std::min(token.size() + 1, rest.size()));
      if ((is_tag || !current.is_in_comment()) &&
          (current.is_empty() || current.is_ended_by(token))) {
        finish();
        current = PgnGame(number);
      }
      if (is_tag) {
        current.add_tag(token);
      } else if (!current.add_word(token)) {
        break;
      }
    }
  }
  finish();
}

void read_ggf(const Game& game, const std::filesystem::path& file, Records& records) {
  sgf::read_games(file, records, std::bind_front(ggf_record, std::cref(game)));
}

}  // namespace mctsnet::othello
