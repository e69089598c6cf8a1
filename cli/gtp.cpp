#include <spdlog/spdlog.h>
#include <unistd.h>

#include "cli/command.h"
#include "cli/logging.h"
#include "core/line_reader.h"
#include "experiments/agents.h"
#include "experiments/provenance.h"
#include "experiments/settings.h"
#include "games/catalog.h"
#include "play/gtp_server.h"

namespace mctsnet::cli {
namespace {

GtpSetting seat_agent(const Config& agent, const GamePtr& game) {
  return {game, load_agent(resolve_agent(agent, game->spec()), game, {.first_ply = 0})};
}

GtpSetting resized(const Config& config, int size, std::optional<double> komi) {
  const Config own = config["game"].with("size", Config::from_json(size, "boardsize"));
  if (!komi) return seat_agent(config["agent"], Games::make(own));
  const GamePtr game = Games::make(own.with("komi", Config::from_json(*komi, "komi")));
  try {
    return seat_agent(config["agent"], game);
  } catch (const InputError&) {
    // A model knows one komi, but the protocol lets no engine refuse another.
    const GtpSetting trained = seat_agent(config["agent"], Games::make(own));
    spdlog::warn("the model is for komi {}, and plays as if it were that", own["komi"].text());
    return {game, trained.agent};
  }
}

Job prepare_gtp(const Config& config, const GamePtr& game) {
  if (!game->gtp_rules()) config["game"]["name"].fail("GTP is for go and hex");
  const GtpServerSettings settings{
      .first = seat_agent(config["agent"], game),
      .rebuild = std::bind_front(resized, config),
      .version = release_number(),
      .resign_below = read_resignation(config["resign_below"], game->spec()),
      .seed = read_seed(config["seed"])};
  return [=](const Workplace& /*workplace*/) {
    GtpServer server(settings);
    LineReader reader(STDIN_FILENO);
    std::int64_t lines = 0;
    for (std::string line; !server.has_quit(); ++lines) {
      const LineReader::Result result = reader.read(line);
      if (result == LineReader::Result::kEnd) break;
      say(result == LineReader::Result::kLine ? server.respond(line) : "? line too long\n\n");
    }
    return Outcome{.result = {{"lines", lines}}};
  };
}

const bool has_gtp = add_command({.name = "gtp",
                                  .summary = "be a Go or Hex engine for Sabaki, GoGui or HexGui",
                                  .prepare = prepare_gtp,
                                  .converses = true});

}  // namespace
}  // namespace mctsnet::cli
