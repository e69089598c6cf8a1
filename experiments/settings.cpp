#include "experiments/settings.h"

#include <limits>

namespace mctsnet {
namespace {

constexpr int kMaxExamples = 100'000'000;
constexpr int kMaxGames = 10'000'000;
constexpr int kMaxBatch = 65'536;

/// Null stands for the game's own landmark.
int read_ply(const Config& ply, int landmark, const GameSpec& spec) {
  return ply.is_null() ? landmark : ply.integer(0, spec.max_plies);
}

}  // namespace

std::uint64_t read_seed(const Config& seed) {
  return seed.wide_integer(0, std::numeric_limits<std::int64_t>::max());
}

DataSettings read_data(const Config& data, const Game& game) {
  const GameSpec& spec = game.spec();
  data["name"].one_of({"random_play"});
  DataSettings settings{
      .train = data["train"].integer(1, kMaxExamples),
      .validation = data["validation"].integer(1, kMaxExamples),
      .test = data["test"].integer(1, kMaxExamples),
      .detours = data["detours"].number(0, 1),
      .opening_share = data["opening_share"].number(0, 1),
      .exact_from_ply = read_ply(data["exact_from_ply"], spec.landmarks.exact_from_ply, spec),
      .teacher_simulations = data["teacher_simulations"].integer(1, Budget::kMaxSimulations),
      .first_exam_ply = read_ply(data["first_ply"], spec.landmarks.first_test_ply, spec),
      .last_exam_ply = read_ply(data["last_ply"], spec.landmarks.last_test_ply, spec),
      .seed = read_seed(data["seed"]),
      .cache = data["cache"].path()};
  if (settings.first_exam_ply > settings.last_exam_ply) {
    data["first_ply"].fail(fmt::format("{} is after {}, which is {}", settings.first_exam_ply,
                                       data["last_ply"].key(), settings.last_exam_ply));
  }
  return settings;
}

DataSettings read_data(const Config& data, const Config& positions, const Game& game) {
  DataSettings settings = read_data(data, game);
  if (positions.is_null()) return settings;
  std::vector<PositionRecord> records = read_positions(game, positions.path());
  playable_states(game, records);  // Refuses a finished game.
  settings.imported.emplace();
  for (PositionRecord& record : records) settings.imported->push_back(std::move(record.line));
  return settings;
}

ArenaSettings read_arena(const Config& config, const GameSpec& spec, std::uint64_t seed) {
  const int games = config["games"].integer(spec.players, kMaxGames);
  if (games % spec.players != 0) {
    config["games"].fail(fmt::format(
        "must be a multiple of {}: each opening is played from each seat", spec.players));
  }
  return {.games = games,
          .opening_plies = read_ply(config["opening_plies"], spec.landmarks.opening_plies, spec),
          .batch = config["batch"].integer(1, kMaxBatch),
          .seed = seed};
}

Answering read_answering(const Config& config, std::uint64_t seed) {
  return {.batch = config["batch"].integer(1, kMaxBatch), .seed = seed};
}

std::vector<PositionRecord> read_given_positions(const Config& config, const Game& game) {
  const Config moves = config["moves"];
  if (!config["positions"].is_null()) {
    if (!moves.is_null()) moves.fail("cannot be given together with positions");
    return read_positions(game, config["positions"].path());
  }
  if (moves.is_null()) return {{.line = {.state = game.start()}, .source = "the start"}};
  const std::string text = moves.text();
  try {
    return {{.line = parse_line(game, text), .source = "moves=" + text}};
  } catch (const InputError& error) {
    moves.fail(error.what());
  }
}

}  // namespace mctsnet
