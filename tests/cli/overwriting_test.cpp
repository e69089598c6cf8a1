// No command replaces a file that is not its own earlier output of the same kind.

#include "tests/cli/program.h"

namespace mctsnet {
namespace {

TEST_CASE("exported trees do not replace a model") {
  const Shell shell;
  shell.json("train +experiment=smoke game=tictactoe agent.simulations=2 hydra.run.dir=run");
  const std::string model = shell.read("run/model.safetensors");
  const std::string analyze = "analyze game=tictactoe agent.checkpoint=run ";
  shell.check_refused(analyze + "export=run/model.safetensors", "exists");
  shell.check_refused(analyze + "export=run/result.json", "exists");
  CHECK((shell.read("run/model.safetensors") == model));
}

TEST_CASE("a file that is named for output is replaced only by its own kind") {
  const Shell shell;
  const auto [line, name] = GENERATE(table<std::string, std::string>(
      {{"analyze game=tictactoe agent=uct export=out.json", "out.json"},
       {"analyze game=tictactoe agent=uct export=out.safetensors", "out.safetensors"},
       {"analyze game=tictactoe agent=uct html=out.html", "out.html"},
       {"play game=tictactoe agent=random seat=none pause=0 svg=out.svg", "out.svg"},
       {"reproduce table=counts quick=true output=out", "out/counts.md"},
       {"reproduce table=counts quick=true output=out", "out/counts.json"}}));
  shell.write(name, "A year's work");
  shell.check_refused(line, name + ": exists");
  CHECK(shell.read(name) == "A year's work");

  std::filesystem::remove(shell / name);
  shell.json(line);
  shell.json(line);
  CHECK(shell.read(name).size() > 50);
}

TEST_CASE("reproduce writes to its own folder and leaves the shipped results") {
  const Shell shell;
  const std::filesystem::path shipped = MCTSNET_SOURCE_DIR "/paper/results/ppo.md";
  const auto written = std::filesystem::last_write_time(shipped);
  shell.json("reproduce table=ppo stored=only hydra.run.dir=run");
  CHECK(shell.read("run/results/ppo.md") == read_file(shipped, 1 << 20));
  CHECK((std::filesystem::last_write_time(shipped) == written));
}

}  // namespace
}  // namespace mctsnet
