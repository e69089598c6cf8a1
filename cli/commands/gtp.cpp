#include <spdlog/spdlog.h>
#include <unistd.h>

#include "agents/agents.h"
#include "core/line_reader.h"
#include "eval/keys.h"
#include "games/catalog.h"
#include "jobs/command.h"
#include "jobs/logging.h"
#include "jobs/provenance.h"
#include "play/gtp_server.h"

namespace mctsnet::cli {
namespace {

/// That of the shipped model, and of a model trained with the default config.
constexpr double kUsualKomi = 7.5;

/// A model knows one komi, but the protocol lets no engine refuse another. So it plays as if the
/// komi were its own: the one asked for, the config's, or the usual one.
GtpSetting seat_agent(const Config& config, const Config& rules) {
  const GamePtr game = Games::make(rules);
  const Config agent = config["agent"];
  const auto seat_in = [&](const GamePtr& known) {
    return GtpSetting{game,
                      load_agent(resolve_agent(agent, known->spec()), known, {.first_ply = 0})};
  };
  if (!rules.has("komi") || !agent.has("checkpoint") || agent["checkpoint"].is_null())
    return seat_in(game);
  for (const Config& komi :
       {rules["komi"], config["game"]["komi"], Config::from_json(kUsualKomi, "komi")}) {
    const GamePtr known = Games::make(rules.with("komi", komi));
    if (!has_model_for(agent, known)) continue;
    if (known->spec().identity() != game->spec().identity())
      spdlog::warn("the model is for komi {}, and plays as if it were that", komi.text());
    return seat_in(known);
  }
  return seat_in(game);
}

GtpSetting resized(const Config& config, int size, std::optional<double> komi) {
  const Config rules = config["game"].with("size", Config::from_json(size, "boardsize"));
  return seat_agent(config, komi ? rules.with("komi", Config::from_json(*komi, "komi")) : rules);
}

Job prepare_gtp(const Config& config, const GamePtr& game) {
  if (!game->gtp_rules()) config["game"]["name"].fail("GTP is for go and hex");
  const GtpServerSettings settings{
      .first = seat_agent(config, config["game"]),
      .rebuild = std::bind_front(resized, config),
      .version = release_number(),
      .resign_below = read_resignation(config["resign_below"], game->spec()),
      .seed = read_seed(config["seed"])};
  return [=](const Workplace& /*workplace*/) {
    LineReader reader(STDIN_FILENO);
    GtpServerSettings connected = settings;
    connected.write = say;
    connected.awaits_command = std::bind_front(&LineReader::awaits, &reader);
    GtpServer server(connected);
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
                                  .converses = true,
                                  .plays_one_position = true});

}  // namespace
}  // namespace mctsnet::cli
