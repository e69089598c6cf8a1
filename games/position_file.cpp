#include "games/position_file.h"

#include <algorithm>
#include <charconv>
#include <sstream>

#include "core/files.h"

namespace mctsnet {
namespace {

namespace fs = std::filesystem;

/// Spreadsheets put quotes around a field with commas, word processors swap in hard spaces, joined
/// files keep their byte-order marks, and DOS ends a file with Ctrl-Z.
std::string without_decoration(std::string text) {
  text.erase(std::min(text.find('#'), text.size()));
  std::erase(text, '"');
  for (const std::string_view blank : {"\xC2\xA0", "\xEF\xBB\xBF", "\x1A"}) {
    for (std::size_t at = 0; (at = text.find(blank, at)) != std::string::npos;) {
      text.replace(at, blank.size(), blank.size(), ' ');
    }
  }
  return text;
}

int parse_score(std::string_view field) {
  const std::string_view digits =
      field.substr(field.starts_with('+') && !field.starts_with("+-") ? 1 : 0);
  int score = 0;
  const char* const end = std::to_address(digits.end());
  const auto [stop, error] = std::from_chars(std::to_address(digits.begin()), end, score);
  if (error != std::errc() || stop != end) {
    throw InputError("of two fields the second is a score, but '{:.24}' is no whole number", field);
  }
  return score;
}

PositionRecord parse_record(const Game& game, const std::string& text) {
  std::istringstream fields(text);
  std::string moves;
  std::string score;
  std::string third;
  const bool has_two_fields = fields >> moves >> score && !(fields >> third);
  // "4, 5" is two moves: a comma says that the list goes on.
  if (game.spec().name == "connect4" && has_two_fields && !moves.ends_with(',') &&
      score.find(',') == std::string::npos) {
    return {.line = parse_line(game, moves), .score = parse_score(score)};
  }
  return {.line = parse_line(game, text)};
}

void read_file_into(const Game& game, const fs::path& path, std::vector<PositionRecord>& records) {
  std::istringstream lines(read_text_file(path, kMaxPositionFileBytes));
  int number = 0;
  for (std::string text; std::getline(lines, text);) {
    ++number;
    text = without_decoration(std::move(text));
    if (text.find_first_not_of(" \t,") == std::string::npos) continue;
    const std::string source = fmt::format("{}:{}", path.string(), number);
    try {
      records.push_back(parse_record(game, text));
    } catch (const InputError& error) {
      throw InputError("{}: {}", source, error.what());
    }
    records.back().source = source;
  }
}

std::vector<fs::path> files_under(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code error;
  std::error_code unreadable;  // Reading it will say why.
  for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (!entry->is_directory(unreadable)) {
      files.push_back(entry->path());
    }
  }
  if (error) throw InputError("{}: cannot read: {}", folder.string(), error.message());
  std::ranges::sort(files);
  return files;
}

}  // namespace

std::vector<PositionRecord> read_positions(const Game& game, const fs::path& path) {
  std::error_code unreadable;  // Reading it will say why.
  std::vector<PositionRecord> records;
  for (const fs::path& file :
       fs::is_directory(path, unreadable) ? files_under(path) : std::vector{path}) {
    read_file_into(game, file, records);
  }
  if (records.empty()) throw InputError("{}: holds no positions", path.string());
  return records;
}

States playable_states(const Game& game, const std::vector<PositionRecord>& records) {
  States states;
  for (const PositionRecord& record : records) {
    if (game.is_over(record.line.state)) throw InputError("{}: the game is over", record.source);
    if (game.mover(record.line.state) == kChance) {
      throw InputError("{}: chance is to move, not a player", record.source);
    }
    states.push_back(record.line.state);
  }
  return states;
}

}  // namespace mctsnet
