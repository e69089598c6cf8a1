#include "games/position_file.h"

#include <algorithm>
#include <array>
#include <sstream>

#include <spdlog/spdlog.h>

#include "core/files.h"
#include "core/interrupt.h"
#include "core/strings.h"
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
  bool has_own_format = false;
  std::vector<std::string> strays;
  for (const fs::path& file :
       fs::is_directory(path, unreadable) ? files_under(path) : std::vector{path}) {
    stop_if_interrupted();
    if (game.notation() != nullptr && game.notation()->read(file, records)) {
      has_own_format = true;
      continue;
    }
    try {
      std::ranges::move(detail::read_move_lists(game, file), std::back_inserter(records.usable));
    } catch (const InputError& error) {
      strays.emplace_back(error.what());
    }
  }
  // Among records or collections, a file that is no list of moves is somebody's notes.
  if (!has_own_format && !strays.empty()) throw InputError("{}", strays.front());
  std::ranges::move(strays, std::back_inserter(records.rejected));
  return records;
}

void report_rejections(const Records& records, const fs::path& path) {
  if (records.usable.empty() && records.rejected.size() == 1) {
    throw InputError("{}", records.rejected.front());
  }
  for (const std::string& rejection : records.rejected) spdlog::warn("left out {}", rejection);
  if (!records.usable.empty()) return;
  if (records.rejected.empty()) throw InputError("{}: holds no positions", path.string());
  throw InputError("{}: none of its {} records can be used; the first is {}", path.string(),
                   records.rejected.size(), records.rejected.front());
}

std::vector<PositionRecord> read_positions(const Game& game, const fs::path& path) {
  Records records = read_records(game, path);
  report_rejections(records, path);
  for (PositionRecord& record : records.usable) {
    if (!record.game || record.line.moves.empty() || !game.is_over(record.line.state)) continue;
    Line shorter = record.line.rewound(game);
    for (std::size_t ply = 0; ply + 1 < record.line.moves.size(); ++ply) {
      shorter.play(game, record.line.moves[ply]);
    }
    record.line = std::move(shorter);
  }
  return std::move(records.usable);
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
