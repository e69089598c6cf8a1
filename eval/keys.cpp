#include "eval/keys.h"

#include <limits>

#include "core/memory.h"
#include "core/ranks.h"

namespace mctsnet {
namespace {

constexpr int kMaxGames = 10'000'000;
constexpr int kDefaultOpenings = 100;

}  // namespace

void pass_over(const Config& section, std::string_view reason) {
  if (section.is_map()) {
    for (const auto& [key, value] : section.entries()) pass_over(value, reason);
  } else if (section.is_from_command_line()) {
    section.fail(reason);
  }
  section.ignore();
}

std::uint64_t read_seed(const Config& seed) {
  return seed.wide_integer(0, std::numeric_limits<std::int64_t>::max());
}

int read_threads(const Config& threads) {
  return threads.is_null() ? cores_of_rank() : threads.integer(1, 1024);
}

std::optional<double> read_memory_limit(const Config& config) {
  if (config["gigabytes"].is_null()) return {};
  return kGigabyte * config["gigabytes"].number(1e-3, 1e6);
}

SolverLimits read_solver_limits(const Config& solver) {
  return {.seconds = solver["seconds"].number(1e-3, 1e9),
          .megabytes = solver["megabytes"].integer(1, 1'000'000)};
}

int read_ply(const Config& ply, int landmark, const GameSpec& spec) {
  return ply.is_null() ? landmark : ply.integer(0, spec.max_plies);
}

ArenaSettings read_arena(const Config& config, const GameSpec& spec, std::uint64_t seed) {
  const int games = config["games"].is_null() ? kDefaultOpenings * spec.players
                                              : config["games"].integer(spec.players, kMaxGames);
  if (games % spec.players != 0) {
    config["games"].fail(fmt::format(
        "must be a multiple of {}: each opening is played from each seat", spec.players));
  }
  return {.games = games,
          .opening_plies = read_ply(config["opening_plies"], spec.landmarks.opening_plies, spec),
          .batch = config["batch"].integer(1, kMaxBatch),
          .seed = seed};
}

Records read_openings(const Config& positions, const Game& game, const RecordCheck& check) {
  if (positions.is_null()) return {};
  return read_open_positions(game, positions.path(), [&](const PositionRecord& record) {
    // A level that has no move is simply not solved.
    if (!game.spec().is_puzzle && game.is_over(record.line.state))
      throw InputError("{}: the game is over", record.source);
    check(record);
  });
}

DecisionSettings read_decision_settings(const Config& config, std::uint64_t seed) {
  return {.batch = config["batch"].integer(1, kMaxBatch), .seed = seed};
}

double read_resignation(const Config& resign_below, const GameSpec& spec) {
  if (resign_below.is_null()) return 0;
  if (!spec.win_draw_loss)
    resign_below.fail("needs a game of two players that is won, drawn or lost");
  return resign_below.number(0, 1);
}

Records read_given_positions(const Config& config, const Game& game, const RecordCheck& check) {
  const Config moves = config["moves"];
  if (!config["positions"].is_null()) {
    if (!moves.is_null()) moves.fail("cannot be given together with positions");
    return read_open_positions(game, config["positions"].path(), check);
  }
  PositionRecord record{.line = {.state = game.start()}, .source = "the start", .number = 1};
  if (!moves.is_null()) {
    const std::string text = moves.text();
    record.source = "moves=" + text;
    try {
      record.line = parse_line(game, text);
    } catch (const InputError& error) {
      moves.fail(error.what());
    }
  }
  if (check) check(record);
  return {.usable = {record}};
}

}  // namespace mctsnet
