// The program's commands, and an agent that stays loaded between its answers.

#include <spdlog/spdlog.h>

#include "agents/lineup.h"
#include "eval/keys.h"
#include "games/catalog.h"
#include "jobs/job.h"
#include "nets/hardware.h"
#include "python/bridge.h"
#include "python/position.h"
#include "report/inspect/analysis.h"

namespace mctsnet::python {
namespace {

/// A run adds its folder's log to the logger.
struct SinksKept {
  SinksKept() = default;
  SinksKept(const SinksKept&) = delete;
  SinksKept& operator=(const SinksKept&) = delete;
  ~SinksKept() { spdlog::default_logger()->sinks().resize(1); }
};

py::tuple run_command(const std::string& name, const std::vector<std::string>& overrides) {
  if (Callback::is_running()) throw InputError("a command cannot be run from a game or a part");
  const Command& command = find_command(name);
  if (command.converses || command.starts_jobs)
    throw InputError("{} needs a process of its own; use the mctsnet program", name);
  const ConfigRequest request = request_for(name, overrides);
  const Outcome outcome = without_gil([&] {
    const SinksKept kept;
    return run_single_job(command, request);
  });
  return py::make_tuple(to_python(outcome.result), to_python(outcome.text));
}

class LoadedAgent {
 public:
  explicit LoadedAgent(const Config& config)
      : hardware_(read_hardware(config, 0, /*plays_one_position=*/true)),
        game_(Games::make(config["game"])),
        player_(seat(config["agent"])) {}

  std::string title() const { return player_.title(); }

  /// Each one's JSON and text.
  py::object analyze(const std::vector<Position>& positions, std::uint64_t seed) const {
    turns_in(positions, *game_);
    return to_python(without_gil([&] {
      use_hardware(hardware_);
      const RecordCheck is_playable = playable_by({player_}, game_);
      std::vector<Line> lines;
      for (const Position& position : positions)
        is_playable({.line = lines.emplace_back(position.line),
                     .source = fmt::format("position {}", lines.size())});
      const DecisionSettings deciding{.batch = 100, .seed = seed};
      ThreadPool pool(std::ssize(lines) > deciding.batch ? available_cores() : 1);
      const std::vector<SearchLog> logs =
          log_searches(player_.factory(), lines, LogDetail::kChoices, deciding, pool);
      const std::optional<Solution> unsolved;
      Json answers = Json::array();
      for (std::size_t index = 0; index < lines.size(); ++index) {
        const Analysis analysis{*game_, lines[index], logs[index], unsolved};
        answers.push_back(Json::array({analysis.json(), analysis.text()}));
      }
      return answers;
    }));
  }

 private:
  Player seat(const Config& agent) const {
    use_hardware(hardware_);
    Player player = seat_player(agent, game_, Purpose::kPlay);
    agent.reject_unread();
    return player;
  }

  Hardware hardware_;
  GamePtr game_;
  Player player_;
};

}  // namespace

void bind_commands(py::module_& module) {
  module.def("run", run_command);
  py::class_<LoadedAgent>(module, "Agent")
      .def(py::init([](const std::vector<std::string>& overrides) {
        const Config config = compose(request_for("analyze", overrides)).job;
        return without_gil([&] { return LoadedAgent(config); });
      }))
      .def_property_readonly("title", &LoadedAgent::title)
      .def("analyze", &LoadedAgent::analyze);
}

}  // namespace mctsnet::python
