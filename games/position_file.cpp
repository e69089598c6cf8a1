#include "games/position_file.h"

#include <algorithm>
#include <array>
#include <sstream>

#include <spdlog/spdlog.h>

#include "core/files.h"
#include "core/interrupt.h"
#include "core/strings.h"
#include "games/file_format.h"
#include "games/move_lists.h"

namespace mctsnet {
namespace {

namespace fs = std::filesystem;

/// Word processors swap in hard spaces, joined files keep their byte-order marks, and DOS ends a
/// file with Ctrl-Z.
std::string without_decoration(std::string text) {
  // Inside a setup, '#' is a wall.
  const std::size_t setup_end = text.find('[') < text.find('#') ? text.find(']') : 0;
  const std::size_t comment = std::min(text.find('#', setup_end), text.size());
  // A spreadsheet's error is a cell that is wrong, and no comment.
  const auto is_there = [&](std::string_view error) {
    return text.compare(comment, error.size(), error) == 0;
  };
  if (std::ranges::none_of(
          std::array{"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"}, is_there))
    text.erase(comment);
  for (const std::string_view blank : {"\xC2\xA0", "\xEF\xBB\xBF", "\x1A"}) {
    for (std::size_t at = 0; (at = text.find(blank, at)) != std::string::npos;) {
      text.replace(at, blank.size(), blank.size(), ' ');
    }
  }
  return text;
}

bool is_about_the_folder(const fs::path& file) {
  const std::string name = detail::lower_case(file.stem().string());
  return name == "license" || name == "licence" || name == "copying" || name == "readme";
}

std::vector<fs::path> files_under(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code error;
  std::error_code unreadable;  // Reading it will say why.
  for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (!entry->is_directory(unreadable) && !is_about_the_folder(entry->path())) {
      files.push_back(entry->path());
    }
  }
  if (error) throw InputError("{}: cannot read: {}", folder.string(), error.message());
  std::ranges::sort(files);
  return files;
}

/// Throws InputError if the file as a whole cannot be read.
void read_one_file(const Game& game, const fs::path& file, Records& records) {
  const Notation* const notation = game.notation();
  if (notation != nullptr && notation->read(file, records)) return;
  const std::string_view format = detail::format_of(file);
  if (format.empty()) return detail::read_move_lists(game, file, records);
  std::vector<std::string> known =
      notation != nullptr ? notation->formats() : std::vector<std::string>();
  known.emplace_back("lists of moves");
  throw InputError("{}: is {}, a format that is not read for {}; those are {}", file.string(),
                   format, game.spec().name, detail::join(known, ", "));
}

bool has_finished(const Game& game, const Line& line) {
  return !line.moves.empty() && game.is_over(line.state);
}

/// The result is by our rules, unless the record gives its own.
void mark_as_game(const Game& game, PositionRecord& record) {
  GameRecord& played = record.game ? *record.game : record.game.emplace();
  if (played.returns) return;
  played.is_scored_by_rules = true;
  PlayerValues& returns = played.returns.emplace();
  State state = record.line.first_state(game);
  for (int ply = 0; const Action move : record.line.moves) {
    if (game.mover(state) == kChance) played.implied_moves.push_back(ply);
    returns += game.play(state, move);
    ++ply;
  }
}

Line last_turn_of(const Game& game, const Line& whole) {
  Line line = whole.rewound(game);
  State turn = line.state;
  std::size_t length = 0;
  for (const Action move : whole.moves) {
    if (game.mover(line.state) != kChance) {
      turn = line.state;
      length = line.moves.size();
    }
    line.play(game, move);
  }
  line.moves.resize(length);
  line.state = turn;
  return line;
}

}  // namespace

void for_each_line(const fs::path& file,
                   const std::function<void(const std::string&, const std::string&)>& read) {
  std::istringstream lines(read_text_file(file, kMaxPositionFileBytes));
  int number = 0;
  for (std::string text; std::getline(lines, text);) {
    ++number;
    text = without_decoration(std::move(text));
    if (text.find_first_not_of(" \t,;\"") == std::string::npos) continue;
    const std::string source = fmt::format("{}:{}", file.string(), number);
    try {
      read(text, source);
    } catch (const InputError& error) {
      throw InputError("{}: {}", source, error.what());
    }
  }
}

Records read_records(const Game& game, const fs::path& path) {
  std::error_code unreadable;  // Reading it will say why.
  Records records;
  for (const fs::path& file :
       fs::is_directory(path, unreadable) ? files_under(path) : std::vector{path}) {
    stop_if_interrupted();
    const std::size_t usable = records.usable.size();
    const std::size_t rejected = records.rejected.size();
    try {
      read_one_file(game, file, records);
    } catch (const InputError& error) {
      records.usable.resize(usable);
      records.rejected.resize(rejected);
      records.rejected.emplace_back(error.what());
    }
  }
  for (int number = 0; PositionRecord& record : records.usable) {
    number = record.number = std::max(record.number, number + 1);
    if (has_finished(game, record.line)) mark_as_game(game, record);
  }
  return records;
}

void screen_records(Records& records, const fs::path& path, const RecordCheck& check) {
  std::erase_if(records.usable, [&](const PositionRecord& record) {
    try {
      if (check) check(record);
      return false;
    } catch (const InputError& reason) {
      records.rejected.emplace_back(reason.what());
      return true;
    }
  });
  if (records.usable.empty()) {
    if (records.rejected.empty()) throw InputError("{}: holds no positions", path.string());
    if (records.rejected.size() == 1) throw InputError("{}", records.rejected.front());
    throw InputError("{}: none of its {} records can be used; the first is {}", path.string(),
                     records.rejected.size(), records.rejected.front());
  }
  for (const std::string& rejection : records.rejected) spdlog::warn("left out {}", rejection);
}

void refuse_mostly_rejected(const fs::path& path, std::size_t usable,
                            const std::vector<std::string>& rejected) {
  if (rejected.size() <= usable) return;
  throw InputError("{}: most of its records cannot be used, {} of {}; the first is {}",
                   path.string(), rejected.size(), rejected.size() + usable, rejected.front());
}

Records read_open_positions(const Game& game, const fs::path& path, const RecordCheck& check) {
  Records records = read_records(game, path);
  for (PositionRecord& record : records.usable) {
    if (has_finished(game, record.line)) record.line = last_turn_of(game, record.line);
  }
  screen_records(records, path, check);
  return records;
}

void check_networks_fit(const Game& game, std::span<const PositionRecord> records) {
  std::vector<float> planes(game.spec().encoded_size());
  for (const PositionRecord& record : records) {
    States one;
    one.push_back(record.line.state);
    try {
      game.encode(one, planes);
    } catch (const InputError& error) {
      throw InputError("{}: {}", record.source, error.what());
    }
  }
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
