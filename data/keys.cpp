#include "data/keys.h"

#include <limits>

#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "agents/agents.h"
#include "core/files.h"
#include "core/model_file.h"
#include "core/resources.h"
#include "core/run_folder.h"
#include "data/katago.h"
#include "data/label_file.h"
#include "data/seen.h"
#include "eval/keys.h"
#include "games/state_bytes.h"
#include "games/world_model.h"

namespace mctsnet {
namespace {

constexpr int kMaxExamples = 100'000'000;

/// The first of the plies that the solver is asked about.
int read_solved_ply(const Config& ply, int landmark, const GameSpec& spec) {
  const int first = read_ply(ply, landmark, spec);
  if (spec.has_solver && first < spec.landmarks.solvable_from_ply) {
    ply.fail(fmt::format("{} cannot be solved before ply {}", spec.identity(),
                         spec.landmarks.solvable_from_ply));
  }
  return first;
}

int read_exact_from_ply(const Config& ply, const GameSpec& spec) {
  if (!ply.is_null() && (!spec.has_solver || spec.is_puzzle)) {
    ply.fail(fmt::format("must be null: {} is {} solved", spec.identity(),
                         spec.is_puzzle ? "always" : "never"));
  }
  return spec.has_solver ? read_solved_ply(ply, spec.landmarks.exact_from_ply, spec)
                         : std::numeric_limits<int>::max();
}

void read_teacher(const Config& data, const GamePtr& game, DataSettings& settings) {
  settings.teacher_simulations = data["teacher_simulations"].integer(1, Budget::kMaxSimulations);
  settings.played_share = data["played_share"].number(0, 1);
  if (settings.played_share > 0 && !(game->spec().win_draw_loss && game->spec().has_solver)) {
    data["played_share"].fail(
        "needs a game of two players that is won, drawn or lost, and has a solver");
  }
  if (data["teacher_checkpoint"].is_null()) return;
  const std::filesystem::path file = model_file(data["teacher_checkpoint"].path());
  settings.teacher_network =
      load_networks(file, {.needs = AgentRecipe::Needs::kTower, .planning_model = {game}})
          .evaluator;
  settings.teacher_identity = fmt::format("{} ", model_identity(file));
}

void read_katago(const Config& config, const GamePtr& game, DataSettings& settings) {
  const Config data = config["data"];
  if (game->spec().name != "go") data["name"].fail("needs game=go");
  const KataGoSettings engine{.command = command_words(data["command"].text()),
                              .model = data["model"].path(),
                              .visits = data["visits"].integer(1, Budget::kMaxSimulations),
                              .timeout = data["timeout"].number(0.001, 1e6),
                              .has_superko = config["game"]["ko"].text() == "superko"};
  if (engine.command.empty()) data["command"].fail("names no program");
  settings.katago = std::make_shared<KataGo>(game, engine, settings.cache);
  settings.teacher_identity = settings.katago->identity() + ' ';
}

void read_sizes(const Config& data, DataSettings& settings) {
  settings.train = data["train"].integer(1, kMaxExamples);
  settings.validation = data["validation"].integer(1, kMaxExamples);
  settings.test = data["test"].integer(1, kMaxExamples);
  settings.detours = data["detours"].number(0, 1);
}

void read_random_play(const Config& data, const GameSpec& spec, DataSettings& settings) {
  const Landmarks& landmarks = spec.landmarks;
  settings.opening_share = data["opening_share"].number(0, 1);
  settings.exact_from_ply = read_exact_from_ply(data["exact_from_ply"], spec);
  for (const char* key : {"first_ply", "last_ply"}) {
    if (spec.is_puzzle && !data[key].is_null()) {
      data[key].fail("must be null: a puzzle's positions come from all along its solutions");
    }
  }
  settings.first_exam_ply = read_solved_ply(data["first_ply"], landmarks.first_test_ply, spec);
  settings.last_exam_ply = read_ply(data["last_ply"], landmarks.last_test_ply, spec);
}

void read_games(const Config& data, const GamePtr& game, DataSettings& settings) {
  const GameSpec& spec = game->spec();
  const Config players = data["player_simulations"];
  const Config labels = data["labels"];
  // `played_share` is a way of mixing games into random play.
  if (!spec.landmarks.is_tested_in_games || settings.played_share > 0) {
    for (const Config& key : {players, labels})
      pass_over(key, "serves only Connect Four, with data.played_share at 0");
    return;
  }
  settings.player_simulations = players.integer(1, Budget::kMaxSimulations);
  const std::filesystem::path shipped =
      labels_folder() / fmt::format("{}-{}.txt", spec.name, spec.variant);
  if (labels.is_null() || (labels.text() == "shipped" && !std::filesystem::exists(shipped))) return;
  settings.label_file = labels.text() == "shipped" ? shipped : labels.path();
  settings.label_digest = hash_bytes(read_text_file(settings.label_file, kMaxPositionFileBytes));
  if (data["opening_share"].is_from_command_line() && settings.opening_share > 0)
    spdlog::warn("data.opening_share has no effect, since the openings come from data.labels");
  if (labels.text() == "shipped") {  // Known, and slow to read for each job of a study.
    if (data["first_ply"].is_null()) settings.first_exam_ply = spec.landmarks.opening_plies;
    return;
  }
  const Examples given = read_label_file(settings.label_file, game);
  if (!data["first_ply"].is_null()) return;
  for (int index = 0; index < given.size(); ++index) {
    if (split_of(*game, given.state(index)) != Split::kTrain)
      settings.first_exam_ply = std::min(settings.first_exam_ply, given.line(index).ply());
  }
}

/// Throws InputError, naming the record, if nothing can be learned from it.
void check_teaches(const Game& game, bool needs_result, const PositionRecord& record) {
  if (!record.game) {
    playable_states(game, {record});
  } else if (record.line.moves.empty() && record.game->earlier_parts.empty()) {
    throw InputError("{}: no moves", record.source);
  } else if (needs_result && !record.game->returns) {
    throw InputError("{}: no result", record.source);
  }
  check_networks_fit(game, std::span(&record, 1));
}

void import_records(const std::filesystem::path& path, const Game& game, DataSettings& settings) {
  Records records = read_records(game, path);
  screen_records(records, path, std::bind_front(check_teaches, std::cref(game), !settings.katago));
  if (settings.imports_as_first_release) {
    std::erase_if(records.usable, [](const PositionRecord& record) {
      return record.game &&
             (record.game->is_scored_by_rules || !record.game->earlier_parts.empty());
    });
  } else {
    refuse_mostly_rejected(path, records.usable.size(), records.rejected);
  }
  for (PositionRecord& record : records.usable) {
    // The solver walks the level, since it knows a shorter way than most records do.
    if (game.spec().is_puzzle && record.game)
      record = {.line = record.line.rewound(game), .source = record.source};
  }
  settings.rejected = static_cast<int>(records.rejected.size());
  settings.imported = std::move(records.usable);
}

}  // namespace

DataSettings read_data(const Config& config, const GamePtr& game) {
  const GameSpec& spec = game->spec();
  const Config data = config["data"];
  DataSettings settings{.solver_limits = read_solver_limits(config["solver"]),
                        .seed = read_seed(data["seed"]),
                        .cache = data["cache"].path()};
  const std::string name = data["name"].one_of({"games", "random_play", "exhaustive", "katago"});
  if (name != "exhaustive") read_sizes(data, settings);
  if (name == "katago") {
    read_katago(config, game, settings);
    return settings;
  }
  if (name != "exhaustive") {
    read_random_play(data, spec, settings);
    read_teacher(data, game, settings);
    if (name == "games") read_games(data, game, settings);
    if (settings.first_exam_ply > settings.last_exam_ply) {
      data["first_ply"].fail(fmt::format("{} is after {}, which is {}", settings.first_exam_ply,
                                         data["last_ply"].key(), settings.last_exam_ply));
    }
    return settings;
  }
  if (!spec.has_solver || spec.landmarks.solvable_from_ply > 0) {
    data["name"].fail(fmt::format("{} is too large to enumerate", spec.identity()));
  }
  settings.exhaustive_share = data["share"].number(0, 1);
  return settings;
}

DataSettings read_training_data(const Config& config, const GamePtr& game, bool transitions) {
  DataSettings settings = read_data(config, game);
  settings.transitions = transitions;
  if (transitions) check_predictable(*game);
  const Config positions = config["positions"];
  if (positions.is_null()) return settings;
  if (transitions || settings.exhaustive_share) {
    positions.fail("cannot be imported into transitions, or into an exhaustive data set");
  }
  settings.imports_as_first_release = config.has("resume") && !config["resume"].is_null() &&
                                      read_run_record(config["resume"].path()).is_of_first_release;
  import_records(positions.path(), *game, settings);
  return settings;
}

DataSettings read_test_data(const Config& config, const GamePtr& game,
                            const std::filesystem::path& file) {
  DataSettings settings = read_data(config, game);
  if (file.empty()) return settings;
  for (const Config& set :
       Config::from_json(sets_seen_by_model(file, game->spec()), file.string()).items()) {
    if (set.has("share"))
      settings.trained_on.emplace_back(set["share"].number(0, 1), read_seed(set["seed"]));
  }
  return settings;
}

}  // namespace mctsnet
