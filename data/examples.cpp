#include "data/examples.h"

#include <algorithm>

#include "data/arrays.h"

namespace mctsnet {
namespace {

using detail::pack;
using detail::unpack;

/// Version 2 added recorded games. A file without any is still written as version 1.
constexpr FileFormat kFormat{.name = "mctsnet data set", .version = 2};

}  // namespace

Label label_of(const Solution& solution, const GameSpec& spec) {
  const std::vector<float> zeros(spec.actions);
  Label label{.policy = zeros, .values = solution.values, .move_values = zeros, .exact = true};
  for (const auto& [action, value] : solution.moves) label.move_values[action] = value;
  const std::vector<Action> best = solution.best_moves();
  for (const Action action : best) label.policy[action] = 1.0F / best.size();
  return label;
}

Label label_of(Action move, const PlayerValues& values, const GameSpec& spec) {
  const std::vector<float> zeros(spec.actions);
  Label label{.policy = zeros, .values = values, .move_values = zeros};
  label.policy[move] = 1;
  return label;
}

bool allows_error(const Game& game, StateView state, const Label& label) {
  return label.exact && std::ranges::any_of(game.legal_actions(state), [&](Action action) {
           return label.policy[action] == 0;
         });
}

Examples Examples::load(const std::filesystem::path& path, GamePtr game) {
  Safetensors file = read_safetensors(path, kFormat);
  const GameSpec& spec = game->spec();
  const std::size_t state_size = game->start().size();
  Examples examples(std::move(game));
  try {
    if (file.metadata["game"] != spec.identity()) {
      throw InputError("examples of {}, but the game is {}", file.metadata["game"],
                       spec.identity());
    }
    examples.recorded_ = detail::RecordedGames::take_from(file, examples.game());
    const std::size_t count = file.arrays["exact"].bytes.size();
    examples.exact_ = unpack<std::uint8_t>(file, "exact", count);
    examples.exact_count_ = static_cast<int>(count - std::ranges::count(examples.exact_, 0));
    examples.policies_ = unpack<float>(file, "policy", count * spec.actions);
    examples.values_ = unpack<float>(file, "values", count * spec.players);
    examples.move_values_ = unpack<float>(file, "move_values", count * spec.actions);
    if (file.arrays.contains("on_policy")) {
      examples.on_policy_ = unpack<float>(file, "on_policy", 2 * count);
    }
    examples.move_ends_ = unpack<std::int64_t>(file, "move_ends", count);
    const std::vector<std::int64_t>& ends = examples.move_ends_;
    if (!std::ranges::is_sorted(ends) || (count > 0 && ends.front() < 0)) {
      throw InputError("'move_ends' does not ascend from 0");
    }
    examples.moves_ = unpack<std::int16_t>(file, "moves", count > 0 ? ends.back() : 0);
    const std::vector<std::byte> states = unpack<std::byte>(file, "states", count * state_size);
    for (std::size_t index = 0; index < count; ++index) {
      examples.states_.push_back(std::span(states).subspan(index * state_size, state_size));
    }
  } catch (const InputError& error) {
    throw InputError("{}: {}", path.string(), error.what());
  }
  return examples;
}

void Examples::save(const std::filesystem::path& path) const {
  const GameSpec& spec = game_->spec();
  std::vector<std::byte> states;
  const int count = states_.size();
  for (int index = 0; index < count; ++index) {
    states.insert(states.end(), states_[index].begin(), states_[index].end());
  }
  Safetensors file{.metadata = {{"game", spec.identity()}}};
  file.arrays["states"] = pack(states, {count, std::ssize(game_->start())});
  file.arrays["moves"] = pack(moves_, {std::ssize(moves_)});
  file.arrays["move_ends"] = pack(move_ends_, {count});
  file.arrays["policy"] = pack(policies_, {count, spec.actions});
  file.arrays["values"] = pack(values_, {count, spec.players});
  file.arrays["move_values"] = pack(move_values_, {count, spec.actions});
  file.arrays["exact"] = pack(exact_, {count});
  if (!on_policy_.empty()) file.arrays["on_policy"] = pack(on_policy_, {count, 2});
  if (recorded_.size() > 0) recorded_.store_in(file, *game_);
  write_safetensors(path, {kFormat.name, recorded_.size() > 0 ? kFormat.version : 1}, file);
}

void Examples::add(const Line& line, const Label& label) {
  const GameSpec& spec = game_->spec();
  check(std::ssize(label.policy) == spec.actions && std::ssize(label.move_values) == spec.actions,
        "a label has an entry for each action");
  states_.push_back(line.state);
  if (line.origin.empty()) moves_.insert(moves_.end(), line.moves.begin(), line.moves.end());
  move_ends_.push_back(std::ssize(moves_));
  policies_.insert(policies_.end(), label.policy.begin(), label.policy.end());
  values_.insert(values_.end(), label.values.begin(), label.values.begin() + spec.players);
  move_values_.insert(move_values_.end(), label.move_values.begin(), label.move_values.end());
  exact_.push_back(label.exact ? 1 : 0);
  exact_count_ += exact_.back();
  if (label.on_policy) {
    on_policy_.push_back(label.on_policy->log_probability);
    on_policy_.push_back(label.on_policy->advantage);
  }
  check(on_policy_.empty() || std::ssize(on_policy_) == 2 * std::ssize(exact_),
        "the labels are of one kind");
}

void Examples::add(const std::vector<Line>& lines, const std::vector<Label>& labels) {
  for (std::size_t index = 0; index < lines.size(); ++index) add(lines[index], labels.at(index));
}

void Examples::add_recorded(const GamePart& part, const PlayerValues& returns) {
  check(states_.empty(), "recorded games come before all other examples");
  recorded_.add(part, returns, *game_);
}

State Examples::state(int index) const {
  if (index < recorded_.size()) return recorded_.at(index, *game_, true).line.state;
  return copy_of(states_[index - recorded_.size()]);
}

void Examples::add(const Examples& others) {
  for (int index = 0; index < others.size(); ++index) add(others.line(index), others.label(index));
}

Line Examples::line(int index) const {
  if (index < recorded_.size()) return recorded_.at(index, *game_, true).line;
  index -= recorded_.size();
  Line line{.moves = {moves_.begin() + (index == 0 ? 0 : move_ends_[index - 1]),
                      moves_.begin() + move_ends_[index]},
            .state = copy_of(states_[index])};
  const bool is_from_start =
      !line.moves.empty() || (!game_->spec().is_puzzle && line.state == game_->start());
  return is_from_start ? line : Line::from(line.state);
}

std::vector<Line> Examples::lines() const {
  std::vector<Line> all;
  all.reserve(size());
  for (int index = 0; index < size(); ++index) all.push_back(line(index));
  return all;
}

Label Examples::label(int index) const {
  if (index < recorded_.size()) {
    const detail::RecordedGames::Move move = recorded_.at(index, *game_, false);
    return label_of(move.action, move.returns, game_->spec());
  }
  index -= recorded_.size();
  const auto row = [index](const std::vector<float>& table, std::ptrdiff_t width) {
    return std::vector(table.begin() + (index * width), table.begin() + ((index + 1) * width));
  };
  const GameSpec& spec = game_->spec();
  Label label{.policy = row(policies_, spec.actions),
              .move_values = row(move_values_, spec.actions),
              .exact = exact_[index] != 0};
  std::ranges::copy(row(values_, spec.players), label.values.begin());
  if (!on_policy_.empty()) label.on_policy = {on_policy_[2 * index], on_policy_[(2 * index) + 1]};
  return label;
}

Solution Examples::solution(int index) const {
  const Label known = label(index);
  const float favourite = std::ranges::max(known.policy);
  Solution solution{.values = known.values};
  for (const Action action : game_->legal_actions(state(index))) {
    const float agrees = known.policy[action] == favourite ? 1 : 0;
    solution.moves.push_back({action, known.exact ? known.move_values[action] : agrees});
  }
  return solution;
}

Exam Examples::to_exam() const {
  Exam exam;
  for (int index = 0; index < size(); ++index) {
    check(exam.add(state(index), solution(index)),
          "an exam holds only positions with a wrong move");
  }
  return exam;
}

}  // namespace mctsnet
