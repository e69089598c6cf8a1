#include "tests/support/failure.h"
#include "tests/support/learned_search.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/torch_catch.h"

namespace mctsnet {
namespace {

bool same_part(const Model& first, const Model& second, const std::string& part) {
  const NamedTensors others = second.weights();
  return std::ranges::all_of(first.weights(), [&](const auto& entry) {
    return part_of(entry.first) != part || entry.second.equal(others.at(entry.first));
  });
}

TEST_CASE("a checkpoint brings its own architecture") {
  const Overrides variant = GENERATE(from_range(search_variants()));
  const ScratchFolder folder;
  const GamePtr game = connect4_game(5, 4);
  const Model saved = fresh_model(*game, tiny_config(variant), 9);
  save_checkpoint(folder / "model", saved.to_checkpoint());

  const Model loaded = Model::load(folder / "model", game->spec());
  CHECK(loaded.architecture() == saved.architecture());
  REQUIRE(loaded.parts() == saved.parts());
  for (const std::string& part : saved.parts()) CHECK(same_part(saved, loaded, part));
}

TEST_CASE("a checkpoint that does not fit is refused by name") {
  const ScratchFolder folder;
  const GamePtr game = connect4_game();
  Checkpoint checkpoint = fresh_model(*game, tiny_config()).to_checkpoint();
  const auto failure = [&] {
    save_checkpoint(folder / "model", checkpoint);
    return failure_of([&] { Model::load(folder / "model", game->spec()); });
  };
  SECTION("another game") {
    checkpoint.game = connect4_game(5, 4)->spec().identity();
    CHECK_THAT(failure(), contains("a model for connect4 5x4 v1, but the game is connect4 7x6 v1"));
  }
  SECTION("a missing weight") {
    checkpoint.tensors.erase("backup.cell.weight_hh");
    CHECK_THAT(failure(), contains("'backup.cell.weight_hh' is missing"));
  }
  SECTION("a wrong shape") {
    checkpoint.tensors["tower.summary.bias"] = torch::zeros({1});
    CHECK_THAT(failure(),
               contains("'tower.summary.bias' has shape [1], but the network needs [6]"));
  }
  SECTION("a weight that is no number") {
    checkpoint.tensors["tower.summary.bias"] = torch::full({6}, NAN);
    CHECK_THAT(failure_of<RunError>(failure), contains("not finite"));
    CHECK_FALSE(std::filesystem::exists(folder / "model"));
  }
  SECTION("a part that this program lacks") {
    checkpoint.architecture.replace(checkpoint.architecture.find("gru"), 3, "lstm");
    CHECK_THAT(failure(), contains("lstm"));
  }
}

TEST_CASE("a model starts from all or part of another") {
  const ScratchFolder folder;
  const GamePtr game = tictactoe_game();
  const Model donor = fresh_model(*game, tiny_config(), 1);
  save_checkpoint(folder / "donor", donor.to_checkpoint());
  save_checkpoint(folder / "tower", donor.tower_alone().to_checkpoint());
  const auto take = [&](const Model& model, const char* file, const Overrides& parts) {
    return model.take_parts(folder / file, game->spec(), parts);
  };

  const Model model = fresh_model(*game, tiny_config(), 2);
  CHECK(take(model, "donor", {"backup"}) == Overrides{"backup"});
  CHECK(same_part(model, donor, "backup"));
  CHECK_FALSE(same_part(model, donor, "tower"));
  CHECK(take(model, "tower", {}) == Overrides{"tower"});
  CHECK(same_part(model, donor, "tower"));
  CHECK_THAT(failure_of([&] { take(model, "tower", {"readout"}); }), contains("readout is absent"));

  const Model gated = fresh_model(*game, tiny_config({"agent/backup=gated"}), 2);
  CHECK(take(gated, "donor", {}) ==
        Overrides{"embedding", "outcome", "readout", "simulation_policy", "tower"});
  const Model wider = fresh_model(*game, tiny_config({"network.channels=8"}), 2);
  CHECK_THAT(failure_of([&] { take(wider, "donor", {}); }), contains("its tower is"));
}

TEST_CASE("a tower with hints starts from one without, and at first answers as that does") {
  const ScratchFolder folder;
  const GamePtr game = connect4_game();
  const Model plain = fresh_model(*game, tiny_config({"network.hints=false"}), 1);
  const Model hinted = fresh_model(*game, tiny_config(), 2);
  REQUIRE((hinted.tower()->takes_hints() && !plain.tower()->takes_hints()));
  save_checkpoint(folder / "plain", plain.to_checkpoint());
  hinted.take_parts(folder / "plain", game->spec(), {});
  States positions;
  positions.push_back(after(*game, after(*game, game->start(), 3), 2));
  CHECK(hinted.tower()
            ->forward(*game, positions)
            .summary.allclose(plain.tower()->forward(*game, positions).summary, 1e-4, 1e-5));

  save_checkpoint(folder / "hinted", hinted.to_checkpoint());
  CHECK_THAT(failure_of([&] { plain.take_parts(folder / "hinted", game->spec(), {}); }),
             contains("\"hints\":true"));
}

}  // namespace
}  // namespace mctsnet
