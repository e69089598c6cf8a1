#include "agents/stored_networks.h"
#include "jobs/command.h"

namespace mctsnet::cli {
namespace {

Job prepare_export(const Config& config, const GamePtr& game) {
  const std::filesystem::path from = model_file(config["checkpoint"].path());
  const std::filesystem::path to = config["output"].path();
  if (std::error_code unreadable; std::filesystem::exists(to, unreadable)) {
    config["output"].fail(fmt::format("{} exists already", to.string()));
  }
  load_part(from, game);  // Refuses a bad file.
  return [=](const Workplace&) {
    const std::int64_t weights = convert_model(from, to, game->spec());
    return Outcome{.result = {{"file", to.string()}, {"weights", weights}},
                   .text = fmt::format("{} weights: {}\n", weights, to.string())};
  };
}

const bool has_export = add_command({.name = "export",
                                     .summary = "write a model's weights as JSON or safetensors",
                                     .prepare = prepare_export});

}  // namespace
}  // namespace mctsnet::cli
