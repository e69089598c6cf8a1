#include <set>

#include "baselines/evaluators.h"
#include "baselines/simple_agents.h"
#include "data/data_sets.h"
#include "games/catalog.h"
#include "tests/support/failure.h"
#include "tests/support/positions.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/torch_catch.h"
#include "train/batch.h"
#include "train/dagger.h"

namespace mctsnet {
namespace {

DataSettings small_data(const ScratchFolder& cache) {
  return {.train = 1500,
          .validation = 100,
          .test = 100,
          .detours = 1,
          .exact_from_ply = 4,
          .teacher_simulations = 20,
          .first_exam_ply = 5,
          .last_exam_ply = 12,
          .cache = cache.path()};
}

std::string bytes_of(const std::filesystem::path& path) { return read_file(path, 1 << 28); }

TEST_CASE("no position or mirror image is in two splits whatever the seeds") {
  const ScratchFolder cache;
  const GamePtr game = connect4_game(5, 4);
  ThreadPool pool(2);
  DataSettings settings = small_data(cache);
  std::set<State> seen;
  for (const Split split : {Split::kTrain, Split::kValidation, Split::kTest}) {
    ++settings.seed;
    const Examples examples = DataSets(game, settings).get(split, pool);
    REQUIRE(examples.size() == (split == Split::kTrain ? 1500 : 100));
    for (int index = 0; index < examples.size(); ++index) {
      State mirrored = copy_of(examples.state(index));
      game->transform(mirrored, 1);
      REQUIRE(split_of(*game, mirrored) == split);
      REQUIRE_FALSE(seen.contains(mirrored));
      REQUIRE(seen.insert(copy_of(examples.state(index))).second);
    }
  }
}

TEST_CASE("the teacher's games stay in their split, and their openings get a real result") {
  const ScratchFolder cache;
  const GamePtr game = connect4_game(5, 4);
  ThreadPool pool(2);
  DataSettings settings = small_data(cache);
  settings.played_share = 1;
  // A perfect teacher's game ends as its first position is worth.
  settings.teacher_network = make_exact_evaluator(game, solvers_for(game));
  settings.teacher_simulations = 200;
  settings.train = 300;
  settings.exact_from_ply = 8;
  const Examples examples = DataSets(game, settings).get(Split::kTrain, pool);
  REQUIRE(examples.size() == 300);
  const std::unique_ptr<Solver> solver = solvers_for(game)();
  int right_openings = 0;
  for (int index = 0; index < examples.size(); ++index) {
    REQUIRE(split_of(*game, examples.state(index)) == Split::kTrain);
    REQUIRE(examples.is_exact(index) == (examples.line(index).ply() >= 8));
    const float value = examples.label(index).values[0];
    const bool is_right = value == solver->solve(examples.state(index)).values[0];
    REQUIRE((examples.is_exact(index) ? is_right : value == std::round(value)));
    right_openings += !examples.is_exact(index) && is_right ? 1 : 0;
  }
  const int openings = examples.size() - examples.exact_count();
  CHECK(openings > 30);
  CHECK(right_openings > 0.9 * openings);

  Rng rng(0);
  for (const Pick& pick : draw_exact_picks(examples, 200, rng, true))
    REQUIRE(examples.is_exact(pick.example));
}

TEST_CASE("training positions cover the game and are solved from the configured ply") {
  const ScratchFolder cache;
  const GamePtr game = connect4_game(5, 4);
  ThreadPool pool(2);
  const Examples examples = DataSets(game, small_data(cache)).get(Split::kTrain, pool);
  const std::unique_ptr<Solver> solver = solvers_for(game)();
  std::set<std::size_t> plies;
  for (int index = 0; index < examples.size(); ++index) {
    const std::vector<Action> moves = examples.line(index).moves;
    const Label label = examples.label(index);
    plies.insert(moves.size());
    REQUIRE(
        (state_after(*game, line_text(*game, {.moves = moves})) == copy_of(examples.state(index))));
    REQUIRE(label.exact == (moves.size() >= 4));
    if (!label.exact) continue;
    const Solution solution = solver->solve(examples.state(index));
    REQUIRE(label.values == solution.values);
    for (const Action best : solution.best_moves()) {
      REQUIRE(label.policy[best] == Approx(1.0 / solution.best_moves().size()));
    }
  }
  CHECK(*plies.begin() <= 1);
  CHECK(*plies.rbegin() == 19);
}

TEST_CASE("exam positions lie in their plies and allow an error") {
  const ScratchFolder cache;
  const GamePtr game = connect4_game(5, 4);
  ThreadPool pool(1);
  const Examples examples = DataSets(game, small_data(cache)).get(Split::kTest, pool);
  for (int index = 0; index < examples.size(); ++index) {
    REQUIRE(examples.line(index).ply() >= 5);
    REQUIRE(examples.line(index).ply() <= 12);
    REQUIRE(solvers_for(game)()->solve(examples.state(index)).allows_error());
  }
  CHECK(examples.to_exam().size() == 100);
}

TEST_CASE("a data set is cached by its settings and is the same for any thread count") {
  const ScratchFolder first;
  const ScratchFolder second;
  const GamePtr game = connect4_game(5, 4);
  ThreadPool one(1);
  ThreadPool three(3);
  const DataSets data(game, small_data(first));
  const DataSets again(game, small_data(second));
  const Examples made = data.get(Split::kTrain, one);
  again.get(Split::kTrain, three);
  const std::filesystem::path file = data.path(Split::kTrain);
  CHECK((bytes_of(file) == bytes_of(again.path(Split::kTrain))));

  const auto written = std::filesystem::last_write_time(file);
  const Examples cached = data.get(Split::kTrain, one);
  CHECK((std::filesystem::last_write_time(file) == written));
  CHECK(cached.line(1499).moves == made.line(1499).moves);
  CHECK(cached.label(1499).move_values == made.label(1499).move_values);

  DataSettings other = small_data(first);
  other.detours = 0.5;
  CHECK(DataSets(game, other).path(Split::kTrain) != file);
  CHECK(DataSets(game, other).path(Split::kTest) == data.path(Split::kTest));
  DataSettings hurried = small_data(first);
  hurried.solver_limits.seconds = 0.5;
  CHECK(DataSets(game, hurried).path(Split::kTest) != data.path(Split::kTest));
  CHECK(DataSets(game, hurried).identity(Split::kTest) == data.identity(Split::kTest));
  CHECK(DataSets(connect4_game(4, 5), small_data(first)).path(Split::kTrain) != file);
  CHECK_THAT(failure_of([&] { Examples::load(file, connect4_game()); }), contains("5x4"));

  write_file(file, bytes_of(file).substr(0, 2000));
  CHECK_THAT(failure_of([&] { data.get(Split::kTrain, one); }), contains("cut short"));
}

TEST_CASE("a puzzle's data set is not reused under another limit on steps") {
  const ScratchFolder cache;
  const std::string rules =
      GENERATE("name: gridworld, size: 6", "name: sokoban, size: 7, boxes: 2, rewards: solved");
  const auto path_with = [&](const char* max_steps) {
    const GamePtr game =
        Games::make(Config::from_yaml(fmt::format("{{{}, max_steps: {}}}", rules, max_steps)));
    return DataSets(game, small_data(cache)).path(Split::kTrain);
  };
  CHECK(path_with("20") != path_with("null"));
  CHECK(path_with("20") != path_with("21"));
}

TEST_CASE("imported positions lose their repeats and those that are held out") {
  const ScratchFolder cache;
  const GamePtr game = tictactoe_game();
  ThreadPool pool(1);
  DataSettings settings{.imported = std::vector<PositionRecord>(), .cache = cache.path()};
  std::set<std::uint64_t> trainable;
  for (const char* moves : {"0",  "2",  "8",  "1",  "4",  "01", "02",  "04",  "05",  "08", "10",
                            "13", "14", "16", "17", "40", "41", "012", "013", "014", "015"}) {
    settings.imported->push_back({.line = parse_line(*game, moves)});
    const State& state = settings.imported->back().line.state;
    if (split_of(*game, state) == Split::kTrain) trainable.insert(canonical_key(*game, state));
  }
  REQUIRE(trainable.size() < 19);
  CHECK(DataSets(game, settings).get(Split::kTrain, pool).size() == std::ssize(trainable));
}

TEST_CASE("DAgger keeps none of the held-out positions that the learner reaches") {
  const ScratchFolder run;
  const GamePtr game = tictactoe_game();
  ThreadPool pool(1);
  const AgentFactory learner = [game] { return make_random_agent(game); };
  Examples train(game);
  make_dagger(game, {learner}, {.positions = 100}, run.path())
      ->before_step({.step = 1}, train, pool);
  REQUIRE(train.size() == 100);
  for (int index = 0; index < train.size(); ++index)
    REQUIRE(split_of(*game, train.state(index)) == Split::kTrain);
}

TEST_CASE("a puzzle's examples follow its solutions and include dead ends") {
  const ScratchFolder cache;
  const GamePtr game = Games::make(
      Config::from_yaml("{name: sokoban, size: 7, boxes: 2, max_steps: null, rewards: solved}"));
  ThreadPool pool(2);
  const DataSets data(game, {.train = 400, .test = 20, .detours = 1, .cache = cache.path()});
  const Examples examples = data.get(Split::kTrain, pool);
  const std::unique_ptr<Solver> solver = solvers_for(game)();
  std::set<int> distances;
  for (int index = 0; index < examples.size(); ++index) {
    REQUIRE(split_of(*game, examples.state(index)) == Split::kTrain);
    const int moves = solver->score(examples.state(index)).value_or(0);
    REQUIRE(examples.label(index).values[0] == Approx(moves > 0 ? std::pow(0.97, moves - 1) : 0));
    distances.insert(moves);
  }
  CHECK((distances.contains(0) && distances.contains(1) && distances.contains(8)));
  CHECK(data.exam(Split::kTest, pool).size() == 20);
}

TEST_CASE("a game record gives each move with the winner and validation takes whole games") {
  const ScratchFolder cache;
  const GamePtr game = tictactoe_game();
  ThreadPool pool(1);
  const auto record = [&](const char* moves, float result) {
    return PositionRecord{.line = parse_line(*game, moves),
                          .game = GameRecord{.returns = zero_sum(0, result)}};
  };
  const DataSets data(game, {.validation = 1,
                             .imported = std::vector{record("408", -1), record("12", 1)},
                             .cache = cache.path()});
  const Examples train = data.get(Split::kTrain, pool);
  REQUIRE(train.size() == 3);
  CHECK((copy_of(train.state(2)) == state_after(*game, "40")));
  CHECK(train.label(2).policy[8] == 1);
  CHECK(train.label(2).values == zero_sum(1, 1));
  CHECK(data.get(Split::kValidation, pool).size() == 2);
}

TEST_CASE("a batch's targets turn with its boards") {
  const ScratchFolder cache;
  const GamePtr game = tictactoe_game();
  ThreadPool pool(1);
  const Examples examples =
      DataSets(game, {.train = 200, .detours = 1, .cache = cache.path()}).get(Split::kTrain, pool);
  Rng rng(0);
  const Batch batch = make_batch(examples, draw_picks(examples, 300, rng), torch::kFloat);
  const std::unique_ptr<Solver> solver = solvers_for(game)();
  for (int row = 0; row < 300; ++row) {
    const Solution solution = solver->solve(batch.positions[row]);
    const std::vector<float> policy = to_vector<float>(batch.targets.policy[row]);

    for (const Action best : solution.best_moves()) {
      REQUIRE(policy[best] == Approx(1.0 / solution.best_moves().size()));
    }

    REQUIRE(batch.targets.values[row][0].item<float>() ==
            solution.values[game->mover(batch.positions[row])]);
  }
}

}  // namespace
}  // namespace mctsnet
