#include "data/agreement.h"

#include <set>

#include <nlohmann/json.hpp>

#include "data/katago.h"
#include "data/keys.h"
#include "data/seen.h"
#include "data/sources.h"
#include "games/position_file.h"

namespace mctsnet {

Agreement::Agreement(const Config& config, const GamePtr& game, const std::filesystem::path& model)
    : game_(game), data_(game, read_data(config, game)) {
  if (config["positions"].is_null()) return;
  const std::filesystem::path path = config["positions"].path();
  Records records = read_records(*game, path);
  screen_records(records, path, [&](const PositionRecord& record) {
    if (!record.game || record.line.moves.empty()) playable_states(*game, {record});
    check_networks_fit(*game, std::span(&record, 1));
  });
  skipped_ = records.rejected.size();
  for (const PositionRecord& record : records.usable) {
    const bool is_game = record.game && !record.line.moves.empty();
    is_game ? games_.push_back(record) : positions_.push_back(record.line);
  }
  if (!games_.empty() && !model.empty()) keep_unseen(model);
}

void Agreement::keep_unseen(const std::filesystem::path& model) {
  for (const Json& set : sets_seen_by_model(model, game_->spec())) {
    if (!set.contains(kHeldOutGamesKey)) continue;
    std::set<std::string> held_out;
    for (const Config& name : Config::from_json(set[kHeldOutGamesKey], model.string()).items())
      held_out.insert(name.text());
    const auto is_other = [&](const PositionRecord& record) {
      return !held_out.contains(game_fingerprint(*game_, record));
    };
    if (std::ranges::all_of(games_, is_other)) continue;
    std::erase_if(games_, is_other);
    is_training_import_ = true;
  }
}

std::string Agreement::text() const {
  const DataSettings& data = data_.settings();
  const std::string whom =
      is_training_import_ ? "the moves of the recorded games that the model's training held out"
      : !games_.empty()   ? "the moves of the recorded games"
      : data.katago
          ? fmt::format("the teacher, KataGo at {} visits", data.katago->visits())
          : fmt::format("the teacher, {} at {} simulations",
                        data.teacher_network ? "PUCT" : "rollout UCT", data.teacher_simulations);
  return fmt::format("{} has no solver, so accuracy is agreement with {}.", game_->spec().name,
                     whom);
}

Examples Agreement::candidates(Split split, ThreadPool& pool) const {
  if (games_.empty() && positions_.empty()) return data_.get(split, pool);
  Examples examples(game_);
  const std::size_t first = split == Split::kTest ? 0 : 1;
  if (games_.empty()) {
    std::vector<Line> lines;
    for (std::size_t index = first; index < positions_.size(); index += 2)
      lines.push_back(positions_[index]);
    examples.add(lines, Teacher(game_, data_.settings().teacher()).label(lines, pool));
  }
  for (std::size_t index = first;
       index < games_.size() && examples.size() < data_.settings().size_of(split); index += 2)
    detail::add_played_moves(games_[index], examples);
  return examples;
}

Examples Agreement::get(Split split, ThreadPool& pool) const {
  const Examples all = candidates(split, pool);
  Examples kept(game_);
  for (int index = 0; index < all.size(); ++index) {
    if (all.solution(index).allows_error()) kept.add(all.line(index), all.label(index));
  }
  if (kept.size() == 0) {
    throw InputError(
        "positions: none with a choice is left for the {} split, which has every other record",
        split_name(split));
  }
  return kept;
}

}  // namespace mctsnet
