// Games, their states and their solvers.

#include "eval/keys.h"
#include "games/catalog.h"
#include "games/position_file.h"
#include "nets/tensors.h"
#include "python/bridge.h"
#include "python/position.h"
#include "report/board_svg.h"

namespace mctsnet::python {
namespace {

using namespace py::literals;

/// A game with its solver, which keeps its tables from one question to the next.
class SolvableGame {
 public:
  explicit SolvableGame(GamePtr game) : game_(std::move(game)) {}

  const GamePtr& game() const { return game_; }

  py::dict solve(const Position& position, double seconds, int megabytes) {
    check_same_game(*position.game, *game_);
    const State& state = position.line.state;
    const SolverLimits limits = read_solver_limits(
        Config::from_json({{"seconds", seconds}, {"megabytes", megabytes}}, "solve()"));
    const auto [solution, score] = without_gil([&] {
      // A user's callback may ask too, while this solver is at work.
      std::unique_ptr<Solver> solver =
          Callback::is_running() || limits != limits_ ? nullptr : std::move(solver_);
      if (!solver) solver = solvers_for(game_, limits)();
      const int first = game_->spec().landmarks.solvable_from_ply;
      if (position.line.ply() < first && !game_->is_over(state))
        throw Unsolved("unsolved: out of reach before ply {}", first);
      const std::pair found(solver->solve(state), solver->score(state));
      if (!Callback::is_running())
        std::tie(solver_, limits_) = std::pair(std::move(solver), limits);
      return found;
    });
    py::dict moves;
    py::list best;
    for (const auto& [action, value] : solution.moves)
      moves[game_->action_text(state, action).c_str()] = value;
    for (const Action action : solution.best_moves())
      best.append(game_->action_text(state, action));
    const auto values = std::span(solution.values).first(game_->spec().players);
    return py::dict("values"_a = std::vector(values.begin(), values.end()), "moves"_a = moves,
                    "best"_a = best, "score"_a = score);
  }

 private:
  GamePtr game_;
  std::unique_ptr<Solver> solver_;
  SolverLimits limits_;
};

std::vector<Action> legal_in(const Position& position) {
  const ActionList actions = position.game->legal_actions(position.line.state);
  return {actions.begin(), actions.end()};
}

std::vector<std::string> legal_texts(const Position& position) {
  std::vector<std::string> texts;
  for (const Action action : legal_in(position))
    texts.push_back(position.game->action_text(position.line.state, action));
  return texts;
}

Position after_action(Position position, Action action) {
  if (std::ranges::count(legal_in(position), action) == 0)
    throw InputError("action {} is not legal here", action);
  position.line.play(*position.game, action);
  return position;
}

Position after_moves(Position position, const std::string& moves) {
  LineParser(*position.game).extend(position.line, moves);
  return position;
}

std::vector<float> returns_of(const Position& position) {
  State state = position.line.first_state(*position.game);
  PlayerValues returns{};
  for (const Action move : position.line.moves) returns += position.game->play(state, move);
  return {returns.begin(), returns.begin() + position.game->spec().players};
}

void bind_spec(py::module_& module) {
  py::class_<GameSpec>(module, "GameSpec", "The sizes of a game.")
      .def_readonly("name", &GameSpec::name)
      .def_readonly("players", &GameSpec::players)
      .def_readonly("actions", &GameSpec::actions)
      .def_readonly("planes", &GameSpec::planes)
      .def_readonly("height", &GameSpec::height)
      .def_readonly("width", &GameSpec::width)
      .def_readonly("max_plies", &GameSpec::max_plies)
      .def_readonly("max_return", &GameSpec::max_return)
      .def_readonly("win_draw_loss", &GameSpec::win_draw_loss)
      .def("__repr__", &GameSpec::identity);
}

void bind_state(py::module_& module) {
  using Self = const Position&;
  py::class_<Position>(module, "State",
                       "A position, with the moves that led to it. It never changes.")
      .def_property_readonly(
          "text", [](Self self) { return line_text(*self.game, self.line); },
          "As `moves=` and position files write it.")
      .def_property_readonly("is_over",
                             [](Self self) { return self.game->is_over(self.line.state); })
      .def_property_readonly(
          "mover",
          [](Self self) {
            return self.game->is_over(self.line.state)
                       ? std::nullopt
                       : std::optional(self.game->mover(self.line.state));
          },
          "A seat, CHANCE, or None once the game is over.")
      .def_property_readonly("legal_actions", legal_in, "As the networks number them.")
      .def_property_readonly("legal_moves", legal_texts, "The same as text.")
      .def_property_readonly("returns", returns_of, "Each seat's rewards so far.")
      .def("play", after_action, "move"_a)
      .def("play", after_moves, "move"_a,
           "The state after an action's number, or after moves as text.")
      .def(
          "encode",
          [](Self self, bool hints) {
            return observe(*self.game, turns_in({self}, *self.game), torch::kFloat, hints)
                .planes[0];
          },
          "hints"_a = false,
          "[planes, height, width] from the mover's side, and maybe the game's hints.")
      .def(
          "__eq__",
          [](Self self, Self other) {
            return self.game->spec().identity() == other.game->spec().identity() &&
                   self.game->key(self.line.state) == other.game->key(other.line.state);
          },
          py::is_operator())
      .def("__deepcopy__", [](Self self, const py::object& /*copied*/) { return self; })
      .def("__hash__", [](Self self) { return self.game->key(self.line.state); })
      .def("__repr__", [](Self self) { return board_text(*self.game, self.line.state); })
      .def("_repr_svg_", [](Self self) {
        return board_svg(*self.game, self.line.state)
            .insert(sizeof "<svg", R"(style="height:240px" )");
      });
}

}  // namespace

States turns_in(const std::vector<Position>& positions, const Game& game) {
  if (positions.empty()) throw InputError("no position is given");
  States states;
  for (const Position& position : positions) {
    check_same_game(*position.game, game);
    const State& state = position.line.state;
    if (game.is_over(state) || game.mover(state) == kChance)  // For its message.
      playable_states(game, {{.line = position.line, .source = line_text(game, position.line)}});
    states.push_back(state);
  }
  return states;
}

void bind_positions(py::module_& module) {
  bind_spec(module);
  bind_state(module);
  module.attr("CHANCE") = kChance;
  using Self = const SolvableGame&;
  py::class_<SolvableGame>(module, "Game")
      .def(py::init([](const std::vector<std::string>& overrides) {
        const Config keys = compose(request_for("perft", overrides)).job["game"];
        const GamePtr game = without_gil([&] { return Games::make(keys); });
        keys.reject_unread();
        return SolvableGame(game);
      }))
      .def_property_readonly("spec", [](Self self) { return self.game()->spec(); })
      .def("state",
           [](Self self, const std::string& moves) {
             return Position{self.game(), parse_line(*self.game(), moves)};
           })
      .def("level",
           [](Self self, std::uint64_t seed) {
             const Game& game = *self.game();
             if (!game.spec().is_puzzle) throw InputError("{} has no levels", game.spec().name);
             return Position{self.game(), Line::from(game.level(seed))};
           })
      .def("read",
           [](Self self, const std::filesystem::path& path) {
             std::vector<Position> positions;
             for (const PositionRecord& record :
                  without_gil([&] { return read_positions(*self.game(), path); }))
               positions.push_back({self.game(), record.line});
             return positions;
           })
      .def("solve", &SolvableGame::solve);
}

}  // namespace mctsnet::python
