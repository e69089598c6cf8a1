// Positions from games: those that searches play, and those of records.

#include "core/resources.h"
#include "data/data_sets.h"
#include "data/label_file.h"
#include "games/position_file.h"
#include "tests/support/failure.h"
#include "tests/support/kalah.h"
#include "tests/support/positions.h"
#include "tests/support/probe_games.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/torch_catch.h"
#include "train/batch.h"

namespace mctsnet {
namespace {

DataSettings played_data(const ScratchFolder& cache) {
  return {.train = 300,
          .test = 40,
          .player_simulations = 20,
          .detours = 0.5,
          .opening_share = 0,
          .exact_from_ply = 6,
          .first_exam_ply = 5,
          .last_exam_ply = 14,
          .cache = cache.path()};
}

TEST_CASE("games give exact labels of their own split, and begin with those of a file") {
  const ScratchFolder cache;
  const GamePtr game = connect4_game(5, 4);
  ThreadPool pool(2);
  DataSettings settings = played_data(cache);
  const Split split = GENERATE(Split::kTrain, Split::kTest);
  const Examples first = DataSets(game, settings).get(split, pool);
  REQUIRE(first.size() == settings.size_of(split));

  cache.write("labels.txt", label_file_text(first));
  settings.label_file = cache.path() / "labels.txt";
  settings.train *= 2;
  settings.test *= 2;
  ++settings.seed;
  const Examples more = DataSets(game, settings).get(split, pool);
  REQUIRE(more.size() == 2 * first.size());
  const auto solver = solvers_for(game)();
  for (int index = 0; index < more.size(); ++index) {
    const State state = more.state(index);
    if (index < first.size()) REQUIRE((state == first.state(index)));
    REQUIRE(split_of(*game, state) == split);
    const Label wanted = label_of(solver->solve(state), game->spec());
    REQUIRE(more.label(index).move_values == wanted.move_values);
    REQUIRE(more.label(index).values[0] == wanted.values[0]);
    REQUIRE((split == Split::kTrain || allows_error(*game, state, wanted)));
  }
}

TEST_CASE("a label file's bad line is skipped, unless most are bad") {
  const ScratchFolder folder;
  const auto read = [&](const char* text) {
    return read_label_file(folder.write("labels.txt", text), connect4_game());
  };
  CHECK(read("44 ---+---\n4 +++\n").size() == 1);
  CHECK_THROWS_WITH(read("44 ---+---\n4 +++\n5 +\n"), contains("labels.txt:2: must end in"));
}

TEST_CASE("a sample of the shipped labels is the solver's", "[slow]") {
  const GamePtr game = connect4_game();
  const Examples labels = read_label_file(labels_folder() / "connect4-7x6.txt", game);
  const auto solver = solvers_for(game)();
  for (int index = 0; index < labels.size(); index += labels.size() / 40)
    CHECK(labels.label(index).move_values ==
          label_of(solver->solve(labels.state(index)), game->spec()).move_values);
}

TEST_CASE("games kept as moves give each position and label, also from their file") {
  const ScratchFolder folder;
  const GamePtr game = connect4_game();
  Examples kept(game);
  Examples spelled_out(game);
  for (int number = 0; number < 3; ++number) {
    PositionRecord record{
        .line = number == 1 ? Line::from(state_after(*game, "44")) : Line{.state = game->start()},
        .game = GameRecord{zero_sum(0, number - 1.F), {number}}};
    for (int ply = 0; ply < 5; ++ply) {
      if (ply != number)
        spelled_out.add(record.line, label_of(ply + number, *record.game->returns, game->spec()));
      record.line.play(*game, ply + number);
    }
    kept.add_recorded({record.line, record.game->implied_moves}, *record.game->returns);
  }
  const Line last = parse_line(*game, "44444433333");
  for (Examples* examples : {&kept, &spelled_out})
    examples->add(last, label_of(solvers_for(game)()->solve(last.state), game->spec()));
  kept.save(folder.path() / "games.safetensors");
  const Examples loaded = Examples::load(folder.path() / "games.safetensors", game);

  REQUIRE(loaded.size() == 13);
  for (int index = 0; index < loaded.size(); ++index) {
    CHECK((loaded.state(index) == spelled_out.state(index)));
    CHECK((loaded.line(index).state == spelled_out.state(index)));
    CHECK(loaded.is_exact(index) == (index == 12));
    CHECK(loaded.label(index).policy == spelled_out.label(index).policy);
    CHECK(loaded.label(index).values[1] == spelled_out.label(index).values[1]);
  }
}

TEST_CASE("a game too large for the tablebase is refused, with keys that then work") {
  const ScratchFolder cache;
  const GamePtr game = make_game(Kalah(6, 4));
  ThreadPool pool(1);
  DataSettings settings{
      .train = 20, .opening_share = 0, .teacher_simulations = 2, .cache = cache.path()};
  const std::string message =
      failure_of([&] { DataSets(game, settings).get(Split::kTrain, pool); });
  constexpr std::string_view kAdvice = "Set data.exact_from_ply=";
  REQUIRE_THAT(message, contains(std::string(kAdvice)));
  settings.exact_from_ply = std::stoi(message.substr(message.find(kAdvice) + kAdvice.size()));
  CHECK(DataSets(game, settings).get(Split::kTrain, pool).exact_count() == 20);
}

TEST_CASE("a finished game teaches its players' moves, each with the rewards still to come") {
  const ScratchFolder cache;
  using Rules = ScriptedRules;
  const GamePtr game = make_game(
      Rules({.name = "scripted", .actions = 2}, {{0, {{0, 1, zero_sum(0, 0.5)}}},
                                                 {kChance, {{0, 2, {}, 0.5}, {1, 2, {}, 0.5}}},
                                                 {1, {{1, Rules::kEnd, zero_sum(0, 0.25)}}}}));
  const DataSettings settings{
      .imported = read_records(*game, cache.write("game.txt", "011")).usable,
      .cache = cache.path()};
  ThreadPool pool(1);
  const Examples examples = DataSets(game, settings).get(Split::kTrain, pool);
  REQUIRE(examples.size() == 2);
  CHECK(examples.label(0).values == zero_sum(0, 0.75));
  CHECK(examples.label(1).values == zero_sum(0, 0.25));
}

}  // namespace
}  // namespace mctsnet
