#include "experiments/study/reproduction.h"

#include <algorithm>

#include <spdlog/spdlog.h>

#include "core/error.h"
#include "experiments/resources.h"
#include "experiments/study/tabulation.h"
#include "experiments/tuned_constants.h"

namespace mctsnet::study {
namespace {

/// The pieces name it by this link, so that their records hold no path of one machine.
void link_outside_data(const std::filesystem::path& outside, const std::filesystem::path& work) {
  std::filesystem::create_directories(work);
  if (std::error_code absent;
      outside.empty() || std::filesystem::equivalent(outside, work / "outside", absent))
    return;
  if (std::filesystem::is_symlink(work / "outside")) std::filesystem::remove(work / "outside");
  std::filesystem::create_directory_symlink(std::filesystem::absolute(outside), work / "outside");
}

std::filesystem::path shipped_models_of(const std::filesystem::path& output) {
  std::error_code absent;
  return std::filesystem::equivalent(output, results_folder(), absent) ? pretrained_folder()
                                                                       : output / "models";
}

}  // namespace

Reproduction::Reproduction(Request request)
    : request_(std::move(request)),
      plan_(make_plan(request_.scale)),
      archive_(request_.output, shipped_models_of(request_.output)),
      runner_(plan_, archive_,
              {request_.work, request_.outside, request_.config_path,
               /*takes_any_config=*/request_.stored == StoredUse::kOnly}),
      tables_(plan_.tables) {
  std::erase_if(tables_, [&](const TableDesign& table) {
    return request_.table != "all" && request_.table != table.name;
  });
  for (const TableDesign& table : tables_)
    refuse_other_files(request_.output, table.name, table.plots);
  const std::vector<const Piece*> wanted = wanted_pieces();
  if (request_.stored != StoredUse::kOnly)
    due_ = runner_.schedule(wanted, request_.stored == StoredUse::kReuse);
}

double Reproduction::minutes() const {
  double minutes = 0;
  for (const Piece* piece : due_) minutes += request_.scale.pick(piece->minutes, 0.02);
  return minutes;
}

void Reproduction::run_pieces(const Words& extra) {
  if (due_.empty()) return;
  protect_fuller_records();
  for (const Piece* piece : due_) archive_.refuse_other_model(*piece);
  spdlog::info("if it is stopped, repeat the command with work={}", request_.work.string());
  link_outside_data(request_.outside, request_.work);
  for (const Piece* piece : due_) runner_.run(*piece, extra);
}

std::vector<std::pair<std::string, Json>> Reproduction::write_tables() const {
  const auto has_record = [&](const Piece* piece) {
    return runner_.current_record(*piece) != nullptr;
  };
  std::vector<std::pair<std::string, Json>> written;
  for (const TableDesign& table : tables_) {
    // An empty table would take the place of one that another setting made.
    if (std::ranges::any_of(pieces_of(plan_, table.name), has_record))
      written.emplace_back(table.name, write_table(plan_, table, runner_, request_.output));
  }
  give_models_their_constants();
  if (written.empty() && request_.stored == StoredUse::kOnly) {
    throw InputError("stored=only: {} has no results of this table and setting",
                     request_.output.string());
  }
  return written;
}

void Reproduction::give_models_their_constants() const {
  for (const Piece& piece : plan_.pieces) {
    if (piece.words.front() != "tune") continue;
    const Json* const record = runner_.current_record(piece);
    const std::vector<const Piece*> models = runner_.models_of(piece);
    if (record == nullptr || models.size() != 1 || !models[0]->ships ||
        runner_.current_record(*models[0]) == nullptr ||
        !std::filesystem::exists(archive_.model_file(*models[0]))) {
      continue;
    }
    const Config config = runner_.config_of(piece);
    store_constants(archive_.model_file(*models[0]), config["agent"],
                    config["by"].text() == "score" ? Purpose::kPlay : Purpose::kAccuracy,
                    record->at("result").at("best"));
  }
}

std::vector<const Piece*> Reproduction::wanted_pieces() const {
  std::vector<const Piece*> wanted;
  for (const TableDesign& table : tables_) {
    std::ranges::copy(runner_.schedule(pieces_of(plan_, table.name), false),
                      std::back_inserter(wanted));
  }
  const std::string& only = request_.only;
  const bool names_one = std::ranges::count(wanted, only, &Piece::name) > 0;
  std::erase_if(wanted, [&](const Piece* piece) {
    return names_one ? piece->name != only : !piece->name.starts_with(only);
  });
  if (wanted.empty())
    throw InputError("only: no piece of this table has a name that begins with '{}'", only);
  return wanted;
}

/// Hours of results must not give way to a quick run's, nor Boxoban's to generated levels'.
void Reproduction::protect_fuller_records() {
  const bool is_quick = request_.scale.is_quick;
  const Runner own(plan_, archive_, {.takes_any_config = true});
  for (const bool has_outside_data : {false, true}) {
    if (!has_outside_data && !is_quick) continue;
    const Plan plan = make_plan({.has_outside_data = has_outside_data});
    const Runner fuller(plan, archive_, {.takes_any_config = true});
    for (const Piece* piece : due_) {
      const auto same = std::ranges::find(plan.pieces, piece->name, &Piece::name);
      if (same == plan.pieces.end() || fuller.current_record(*same) == nullptr ||
          own.current_record(*piece) != nullptr)
        continue;
      throw InputError("output: the stored {} is from {}, and would be lost; name another folder",
                       piece->name, is_quick ? "a full run" : "a run with `outside`");
    }
  }
}

}  // namespace mctsnet::study
