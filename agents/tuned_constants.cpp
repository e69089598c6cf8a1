#include "agents/tuned_constants.h"

#include <cmath>
#include <tuple>

#include <nlohmann/json.hpp>

#include "agents/agents.h"
#include "agents/grid.h"
#include "core/file_lock.h"
#include "core/model_file.h"
#include "core/ranks.h"
#include "core/resources.h"
#include "core/strings.h"
#include "eval/tuning.h"

namespace mctsnet {
namespace {

namespace fs = std::filesystem;

/// Constants from a search that differs in one of these would be no better than a guess.
constexpr std::array kMustMatch{"name", "leaves", "prior", "model", "value_checkpoint"};

/// These are among the conditions only where they are on.
constexpr std::array kOffByDefault{"calls", "transpositions", "proofs"};

/// How an agent searches, apart from its constants.
Json conditions_of(const Config& agent, Purpose purpose) {
  const Json all = agent.to_json();
  Json conditions{{"by", purpose == Purpose::kPlay ? "score" : "accuracy"}};
  for (const char* key : {"name", "leaves", "prior", "solver", "simulations", "seconds"}) {
    if (all.contains(key)) conditions[key] = all[key];
  }
  for (const char* key : kOffByDefault) {
    if (const Json value = all.value(key, Json()); !value.is_null() && value != false)
      conditions[key] = value;
  }
  // Whether there is one, since a path means nothing once the model has moved.
  if (const Json model = all.value("model", Json("rules")); model != "rules")
    conditions["model"] = model == "sham" ? "sham" : "learned";
  if (!all.value("value_checkpoint", Json()).is_null()) conditions["value_checkpoint"] = true;
  return conditions;
}

Json entries_in(const std::string& stored, const fs::path& file) {
  if (stored.empty()) return Json::array();
  const Config tuned = Config::from_json(parse_json(stored, file.string()), file.string());
  for (const Config& entry : tuned["entries"].items()) {
    entry["constants"].entries();
    if (entry["tuned_with"].has("simulations"))
      entry["tuned_with"]["simulations"].integer(0, Budget::kMaxSimulations);
    if (entry["tuned_with"].has("calls")) entry["tuned_with"]["calls"].integer(0, Clock::kMaxCalls);
    entry["tuned_with"]["name"].text();
  }
  return tuned["entries"].to_json();
}

/// Null if none suits.
Json nearest_entry(const Json& entries, const Json& wanted) {
  const auto differs = [&](const Json& entry, const char* key) {
    return entry["tuned_with"].value(key, Json()) != wanted.value(key, Json());
  };
  const auto distance = [&](const Json& entry) {
    const char* const budget =
        wanted.contains("calls") && entry["tuned_with"].contains("calls") ? "calls" : "simulations";
    const double ratio =
        (1.0 + entry["tuned_with"].value(budget, 0.0)) / (1.0 + wanted.value(budget, 0.0));
    return std::tuple(differs(entry, "by"), differs(entry, "seconds"),
                      wanted.contains("calls") != entry["tuned_with"].contains("calls"),
                      differs(entry, "transpositions"), differs(entry, "proofs"),
                      std::abs(std::log(ratio)), differs(entry, "solver"));
  };
  Json nearest;
  for (const Json& entry : entries) {
    if (std::ranges::any_of(kMustMatch, [&](const char* key) { return differs(entry, key); }))
      continue;
    if (nearest.is_null() || distance(entry) < distance(nearest)) nearest = entry;
  }
  return nearest;
}

}  // namespace

bool is_default(const Config& value) {
  const std::string origin = value.origin();
  const fs::path file = origin.substr(0, origin.rfind(':'));
  if (value.is_from_command_line()) return false;
  if (file.parent_path().filename() != "agent") return file.parent_path() == config_folder();
  return file.stem() == "auto" || std::ranges::count(Agents::names(), file.stem().string()) > 0;
}

TunedAgent with_tuned_constants(const Config& agent, const Json& grid, Purpose purpose,
                                const std::string& stored, const fs::path& file) {
  const Json wanted = conditions_of(agent, purpose);
  const Json entry = nearest_entry(entries_in(stored, file), wanted);
  if (entry.is_null()) {
    const bool is_given = std::ranges::none_of(
        grid.items(), [&](const auto& axis) { return is_default(agent[axis.key()]); });
    return {agent, grid.empty() ? "" : is_given ? "as given" : "untuned"};
  }

  TunedAgent tuned{agent, "tuned"};
  std::vector<std::string> kept;
  for (const auto& [key, value] : entry["constants"].items()) {
    if (!can_be_tuned(agent, key) || key == "simulations" || key == "seconds" || key == "calls")
      continue;
    if (is_default(agent[key])) {
      tuned.agent = tuned.agent.with(key, Config::from_json(value, file.string()));
    } else if (agent[key].to_json() != value) {
      kept.push_back(key);
    }
  }
  Json otherwise = Json::object();
  for (const auto& [key, value] : entry["tuned_with"].items()) {
    if (wanted.value(key, Json()) != value) otherwise[key] = value;
  }
  for (const std::string key : kOffByDefault) {
    if (wanted.contains(key) && !entry["tuned_with"].contains(key))
      otherwise[key] = key == "calls" ? Json() : Json(false);
  }
  if (!otherwise.empty()) tuned.status += " with " + settings_text(otherwise);
  if (!kept.empty()) tuned.status += ", but for " + detail::join(kept, ", ");
  return tuned;
}

void store_constants(const fs::path& file, const Config& agent, Purpose purpose,
                     const Json& constants) {
  on_first_rank([&] {
    // A link stays one. The jobs of a sweep may be storing side by side.
    const fs::path model = fs::canonical(file);
    FileLock lock(model.parent_path() / ".tuned.lock");
    lock.lock();
    Safetensors content = read_model_file(model);
    const Json before = entries_in(content.metadata[kTunedKey], file);
    const Json conditions = conditions_of(agent, purpose);
    Json entries = before;
    const auto same = std::find_if(entries.begin(), entries.end(), [&](const Json& entry) {
      return entry["tuned_with"] == conditions;
    });
    (same != entries.end() ? *same : entries.emplace_back()) = {{"tuned_with", conditions},
                                                                {"constants", constants}};
    if (entries == before) return;
    content.metadata[kTunedKey] = json_text({{"entries", entries}});
    write_model_file(model, content);
  });
}

}  // namespace mctsnet
