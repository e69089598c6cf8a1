// A subclass of mctsnet.Rules as a Game. A state carries its mover and its legal moves, so that a
// search calls Python only to play and to encode, once for each batch.

#include <bitset>
#include <cmath>
#include <cstring>
#include <numeric>

#include <fmt/ranges.h>
#include <pybind11/numpy.h>

#include "core/strings.h"
#include "games/catalog.h"
#include "games/rules.h"
#include "games/state_bytes.h"
#include "python/bridge.h"
#include "python/known_moves.h"

namespace mctsnet::python {
namespace {

/// The solver recurses once a ply.
constexpr int kMostPlies = 2000;
constexpr int kMostNumbers = 4096;

/// What stands before the user's numbers.
struct StateHead {
  std::bitset<kMaxActions> legal;
  std::int32_t mover = 0;
  std::int32_t ply = 0;
};

using Numbers = std::vector<std::int16_t>;

StateHead head_of(StateView state) {
  StateHead head;
  std::memcpy(&head, state.data(), sizeof head);
  return head;
}

py::tuple numbers_of(StateView state) {
  Numbers numbers((state.size() - sizeof(StateHead)) / sizeof(std::int16_t));
  std::memcpy(numbers.data(), &state[sizeof(StateHead)], std::span(numbers).size_bytes());
  return py::cast(numbers);
}

class PythonGame final : public Game {
 public:
  /// With the GIL.
  explicit PythonGame(const Config& config)
      : rules_(hold(make_registered("game", config, py::tuple()))) {
    spec_.name = config["name"].text();
    for (const auto& [key, value] : config.entries()) {
      if (key != "name")
        spec_.variant = detail::join(spec_.variant, ' ', key + '=' + json_text(value.to_json()));
    }
    spec_.players = attribute("players").integer(1, kMaxPlayers);
    spec_.actions = attribute("actions").integer(1, kMaxActions);
    spec_.max_plies = attribute("max_plies").integer(1, kMostPlies);
    spec_.max_return = static_cast<float>(attribute("max_return").number(1e-6, 1e6));
    spec_.win_draw_loss = attribute("win_draw_loss").boolean();
    spec_.has_solver = attribute("solvable").boolean();
    if (spec_.win_draw_loss && spec_.players != 2) fail("win_draw_loss needs two players");

    const py::object first = rules_->attr("start")();
    numbers_ = static_cast<int>(std::min<std::size_t>(py::len(first), kMostNumbers));
    start_ = state_from(first);
    if (is_over(start_)) fail("the game is over at its start");
    for (Action action = 0; action < spec_.actions; ++action) {
      const std::string text = py::str(rules_->attr("action_text")(action));
      if (text.empty() || text.find_first_of(" \t\n,;#[]") != std::string::npos ||
          std::ranges::count(texts_, text) > 0)
        fail("action_text() must name each action apart, with no space or any of ,;#[], unlike '" +
             text + "'");
      texts_.push_back(text);
    }
    survey();
  }

  const GameSpec& spec() const override { return spec_; }
  State start() const override { return start_; }
  State level(std::uint64_t /*seed*/) const override { return start_; }
  bool is_over(StateView state) const override { return head_of(state).legal.none(); }
  bool is_solved(StateView /*state*/) const override { return false; }
  int mover(StateView state) const override { return head_of(state).mover; }

  ActionList legal_actions(StateView state) const override {
    const StateHead head = head_of(state);
    ActionList actions;
    for (Action action = 0; action < (head.mover == kChance ? kMaxActions : spec_.actions);
         ++action) {
      if (head.legal[action]) actions.push_back(action);
    }
    return actions;
  }

  double chance_probability(StateView state, Action outcome) const override {
    const Callback callback;
    const auto chance = read<double>(rules_->attr("probability")(numbers_of(state), outcome),
                                     "probability() must give a number");
    if (std::isnan(chance) || chance <= 0 || chance > 1)
      fail("probability() must be above 0, and at most 1");
    return chance;
  }

  PlayerValues play(StateRef state, Action action) const override {
    States one;
    one.push_back(state);
    const PlayerValues rewards = play_all(one, std::span(&action, 1)).front();
    std::ranges::copy(one[0], state.begin());
    return rewards;
  }

  std::vector<PlayerValues> play_all(States& states,
                                     std::span<const Action> actions) const override {
    std::vector<PlayerValues> rewards(states.size());
    std::vector<int> unknown;
    for (int index = 0; index < states.size(); ++index) {
      if (const auto known = known_.find(move_key(states[index], actions[index]))) {
        rewards[index] = advance(states[index], *known);
      } else {
        unknown.push_back(index);
      }
    }
    if (unknown.empty()) return rewards;
    const std::vector<KnownMoves::Result> results = ask_to_play(states, actions, unknown);
    for (auto result = results.begin(); const int index : unknown) {
      known_.add(move_key(states[index], actions[index]), *result);
      rewards[index] = advance(states[index], *result++);
    }
    return rewards;
  }

  PlayerValues rollout(StateView from, Rng& rng) const override {
    PlayerValues returns{};
    for (State state = copy_of(from); !is_over(state);)
      returns += play(state, random_action(*this, state, rng));
    return returns;
  }

  void encode(const States& states, std::span<float> planes) const override {
    if (states.empty()) return;
    const Callback callback;
    const Encoded encoded = encoding_of(states);
    if (encoded.shape(1) != spec_.planes || encoded.shape(2) != spec_.height ||
        encoded.shape(3) != spec_.width)
      fail("encode() must give the same shape for every state");
    std::copy_n(encoded.data(), encoded.size(), planes.begin());
  }

  std::uint64_t key(StateView state) const override {
    return hash_bytes(bytes_of(state.subspan(sizeof(StateHead))));
  }
  void transform(StateRef /*state*/, int /*symmetry*/) const override {}
  Action transform_action(Action action, int /*symmetry*/) const override { return action; }

  std::string action_text(StateView state, Action action) const override {
    return mover(state) == kChance ? std::to_string(action) : texts_.at(action);
  }

  std::string draw(StateView state) const override {
    const Callback callback;
    const std::string text = py::str(rules_->attr("draw")(numbers_of(state)));
    return text.ends_with('\n') ? text : text + '\n';
  }

  std::unique_ptr<Solver> own_solver(const SolverLimits& /*limits*/) const override { return {}; }
  const Notation* notation() const override { return nullptr; }

 private:
  using Encoded = py::array_t<float, py::array::c_style | py::array::forcecast>;

  [[noreturn]] void fail(std::string_view problem) const {
    throw InputError("{}: {}", spec_.name, problem);
  }

  template <class Value>
  Value read(const py::handle& given, std::string_view expectation) const {
    try {
      return given.cast<Value>();
    } catch (const py::cast_error&) {
      fail(fmt::format("{}, not {:.80}", expectation, std::string(py::repr(given))));
    }
  }

  Config attribute(const char* name) const {
    py::object value = rules_->attr(name);
    if (py::hasattr(value, "item")) value = value.attr("item")();  // A NumPy number.
    const auto text = py::module_::import("json").attr("dumps")(value).cast<std::string>();
    return Config::from_json({{name, parse_json(text, name)}}, "the class " + spec_.name)[name];
  }

  static py::list list_of(const States& states) {
    py::list all;
    for (int index = 0; index < states.size(); ++index) all.append(numbers_of(states[index]));
    return all;
  }

  static std::string move_key(StateView state, Action action) {
    return std::string(bytes_of(state.subspan(sizeof(StateHead)))) + std::to_string(action);
  }

  PlayerValues advance(StateRef state, const KnownMoves::Result& result) const {
    StateHead head = head_of(result.state);
    head.ply = head_of(state).ply + 1;
    if (head.legal.any() && head.ply >= spec_.max_plies) fail("a game outlasts max_plies");
    std::ranges::copy(result.state, state.begin());
    std::memcpy(state.data(), &head, sizeof head);
    return result.rewards;
  }

  /// For those of the states that `indices` name.
  std::vector<KnownMoves::Result> ask_to_play(const States& states, std::span<const Action> actions,
                                              const std::vector<int>& indices) const {
    const Callback callback;
    py::list own_states;
    py::list own_actions;
    for (const int index : indices) {
      own_states.append(numbers_of(states[index]));
      own_actions.append(actions[index]);
    }
    const auto steps = read<std::vector<std::pair<py::object, std::vector<float>>>>(
        rules_->attr("play_all")(own_states, own_actions),
        "play() must give the next state, and a reward for each seat");
    if (steps.size() != indices.size()) fail("play_all() must answer for each state");
    std::vector<KnownMoves::Result> results;
    for (const auto& [numbers, rewards] : steps) {
      if (std::ssize(rewards) != spec_.players ||
          !std::ranges::all_of(rewards, [](float each) { return std::isfinite(each); }))
        fail(fmt::format("play() must give {} finite rewards", spec_.players));
      results.push_back({.state = state_from(numbers)});
      std::ranges::copy(rewards, results.back().rewards.begin());
    }
    return results;
  }

  State state_from(const py::handle& given) const {
    const auto numbers = read<Numbers>(given, "a state must be whole numbers from -32768 to 32767");
    if (std::ssize(numbers) != numbers_ || numbers.empty())
      fail(
          fmt::format("every state must have as many numbers as the first, 1 to {}", kMostNumbers));
    const py::tuple own = py::cast(numbers);
    const auto legal = read<std::vector<int>>(py::list(rules_->attr("legal_actions")(own)),
                                              "legal_actions() must give whole numbers");
    StateHead head;
    if (!legal.empty())
      head.mover = read<int>(rules_->attr("mover")(own), "mover() must give a seat");
    if (head.mover < kChance || head.mover >= spec_.players)
      fail("mover() must give a seat, or CHANCE");
    const int end = head.mover == kChance ? kMaxActions : spec_.actions;
    for (const int action : legal) {
      if (action < 0 || action >= end)
        fail(fmt::format("action {} is not from 0 to {}", action, end - 1));
      head.legal.set(action);
    }
    State state = state_of(head);
    const auto bytes = std::as_bytes(std::span(numbers));
    state.insert(state.end(), bytes.begin(), bytes.end());
    return state;
  }

  Encoded encoding_of(const States& states) const {
    const Encoded encoded = Encoded::ensure(rules_->attr("encode_all")(list_of(states)));
    if (!encoded || encoded.ndim() != 4 || encoded.shape(0) != states.size() || encoded.size() == 0)
      fail("encode() must give numbers as [planes, height, width]");
    return encoded;
  }

  std::vector<double> checked_chances(StateView state) const {
    std::vector<double> chances;
    for (const Action outcome : legal_actions(state))
      chances.push_back(chance_probability(state, outcome));
    if (const double sum = std::reduce(chances.begin(), chances.end()); std::abs(sum - 1) > 1e-6)
      fail(fmt::format("probability() must sum to 1 over a state's outcomes, not {}", sum));
    return chances;
  }

  /// Learns from a few random games what a C++ game states. Rules that are edited in a notebook
  /// keep their name, so a digest of those games and of the code tells the cached data of one from
  /// the next's.
  void survey() {
    constexpr int kGames = 31;
    Rng rng(0);
    std::string played;
    std::vector<int> lengths;
    States turn;
    for (int game = 0; game < kGames; ++game) {
      State state = start_;
      while (!is_over(state)) {
        if (turn.empty() && mover(state) != kChance) turn.push_back(state);
        const Action action = random_action(*this, state, rng);
        if (mover(state) == kChance) played += fmt::format("{}", checked_chances(state));
        played += fmt::format("{}", fmt::join(play(state, action), " "));
        played += bytes_of(state);
      }
      lengths.push_back(head_of(state).ply);
    }
    if (turn.empty()) fail("no player ever moves");
    const Encoded first = encoding_of(turn);
    spec_.planes = static_cast<int>(first.shape(1));
    spec_.height = static_cast<int>(first.shape(2));
    spec_.width = static_cast<int>(first.shape(3));
    std::ranges::sort(lengths);
    spec_.landmarks = {.opening_plies = std::min(2, lengths.front() / 3),
                       .last_test_ply = lengths[kGames / 2] - 1};
    const auto code =
        py::module_::import("mctsnet.registry").attr("code_of")(*rules_).cast<std::string>();
    spec_.data_variant = fmt::format(" {:016x}", hash_bytes(played + code));
  }

  Held rules_;
  GameSpec spec_;
  int numbers_ = 0;
  State start_;
  std::vector<std::string> texts_;
  mutable KnownMoves known_;
};

}  // namespace

void add_python_game(const std::string& name) {
  Games::add(name, [](const Config& config) {
    const Callback callback;
    return std::make_shared<const PythonGame>(config);
  });
}

}  // namespace mctsnet::python
