#include <cstdlib>

#include <unistd.h>

#include "agents/lineup.h"
#include "core/files.h"
#include "core/line_reader.h"
#include "eval/keys.h"
#include "jobs/command.h"
#include "jobs/logging.h"
#include "play/dialogue.h"
#include "report/board_svg.h"

namespace mctsnet::cli {
namespace {

std::vector<bool> read_seats(const Config& seat, int players) {
  std::vector<std::string> names{"first", "second", "third", "fourth"};
  names.resize(players);
  names.insert(names.end(), {"all", "none"});
  const std::string chosen = seat.one_of(names);
  std::vector<bool> is_person(players);
  for (int index = 0; index < players; ++index) {
    is_person[index] = chosen == "all" || chosen == names[index];
  }
  return is_person;
}

PositionRecord read_beginning(const Config& config, const Game& game, std::uint64_t seed) {
  const Records given = read_given_positions(config, game, nullptr);
  const int number =
      config["number"].integer(1, static_cast<int>(given.usable.size() + given.rejected.size()));
  const auto found = std::ranges::find(given.usable, number, &PositionRecord::number);
  if (found == given.usable.end()) config["number"].fail("is of a record that was left out");
  PositionRecord record = *found;
  if (game.spec().is_puzzle && config["positions"].is_null() && config["moves"].is_null()) {
    record.line = Line::from(game.level(seed));
  }
  return record;
}

Terminal standard_terminal() {
  const auto read_line = [reader = LineReader(STDIN_FILENO)]() mutable {
    std::string line;
    if (reader.read(line) == LineReader::Result::kEnd) return std::optional<std::string>();
    if (isatty(STDIN_FILENO) == 0) say("\n");  // Nobody's Enter has ended the prompt's line.
    return std::optional(line);
  };
  const auto variable = [](const char* name) {
    const char* const value = std::getenv(name);
    return std::string_view(value != nullptr ? value : "");
  };
  const bool has_colours =
      speaks_to_terminal() && variable("NO_COLOR").empty() && variable("TERM") != "dumb";
  return {read_line, say, has_colours ? Colours::kTerminal : Colours::kPlain,
          isatty(STDIN_FILENO) != 0};
}

/// As a position file, and in the game's own format if it writes one.
void save_line(const Game& game, const Line& line, const std::filesystem::path& folder) {
  write_file(folder / "game.txt",
             fmt::format("# {}\n{}\n", game.spec().identity(), line_text(game, line)));
  const Notation* const notation = game.notation();
  if (notation == nullptr || notation->extension().empty()) return;
  write_file(folder / ("game" + notation->extension()), notation->write(std::span(&line, 1)));
}

Job prepare_play(const Config& config, const GamePtr& game) {
  const GameSpec& spec = game->spec();
  const std::uint64_t seed = read_seed(config["seed"]);
  const PositionRecord beginning = read_beginning(config, *game, seed);
  const Player player = seat_player(resolve_agent(config["agent"], spec), game, Purpose::kPlay,
                                    {.records = std::span(&beginning, 1)});
  const double pause = config["pause"].number(0, 3600);
  const std::filesystem::path svg = config["svg"].is_null() ? "" : config["svg"].path();
  if (!svg.empty()) check_board_file(svg);
  DialogueSettings settings{.start = beginning.line,
                            .is_person = read_seats(config["seat"], spec.players),
                            .agent_name = describe_agent(player.agent),
                            .resign_below = read_resignation(config["resign_below"], spec),
                            .seed = seed};

  return [=](const Workplace& workplace) mutable {
    settings.pause_seconds = speaks_to_terminal() ? pause : 0;
    settings.on_change = [&](const GameSoFar& now) {
      save_line(*game, now.line, workplace.folder);
      if (!svg.empty()) write_file(svg, board_svg(*game, now.line.state, now.before));
    };
    const GameSoFar played =
        play_in_terminal(*game, *player.factory()(), standard_terminal(), settings);
    const std::string file = (workplace.folder / "game.txt").string();
    const std::string result = result_text(*game, played);
    return Outcome{
        .result = {{"moves", move_texts(*game, played.line)},
                   {"finished", played.line.resigned || game->is_over(played.line.state)},
                   {"returns", std::vector(played.returns.begin(),
                                           played.returns.begin() + game->spec().players)},
                   {"resigned", played.line.resigned ? Json(*played.line.resigned) : Json()},
                   {"file", file}},
        .text = line_text(*game, played.line).empty()
                    ? "No move was made.\n"
                    : fmt::format("{} The game is saved in {}\n", result, file)};
  };
}

const bool has_play = add_command({.name = "play",
                                   .summary = "play against an agent, or watch it play itself",
                                   .prepare = prepare_play,
                                   .keeps_folder = true,
                                   .converses = true,
                                   .plays_one_position = true});

}  // namespace
}  // namespace mctsnet::cli
