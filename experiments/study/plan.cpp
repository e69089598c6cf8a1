#include "experiments/study/plan.h"

#include <fmt/format.h>

namespace mctsnet::study {
namespace {

void enter(Piece& piece, const Entry& entry, const std::string& key) {
  piece.words = piece.words + entry.words(key);
  if (!entry.tuner.empty()) piece.tuned.emplace_back(entry.tuner, key);
}

}  // namespace

Words Scale::small_training(const Words& more) const {
  if (!is_quick) return {};
  return Words{"network.channels=4", "network.blocks=1", "network.summary=8", "trainer.steps=4",
               "trainer.tower.batch=8"} +
         more;
}

std::string Plan::add(Piece piece) {
  Words words;
  for (const std::string& word : piece.words) {
    std::erase_if(words, [key = word.substr(0, word.find('=')) + '='](const std::string& earlier) {
      return earlier.starts_with(key);
    });
    words.push_back(word);
  }
  piece.words = words;
  return pieces.emplace_back(std::move(piece)).name;
}

Plan make_plan(const Scale& scale) {
  Plan plan;
  for (const auto part :
       {plan_connect4, plan_ablations, plan_sokoban, plan_large_games, plan_self_play})
    part(plan, scale);
  if (scale.is_quick) {
    for (TableDesign& table : plan.tables)
      table.caption += " From a quick run, far smaller than that: the figures mean nothing.";
  }
  return plan;
}

Words Entry::words(const std::string& key) const {
  Words all{(key == "agent" ? key : "agent@" + key) + '=' + agent};
  for (const std::string& setting : settings) all.push_back(fmt::format("{}.{}", key, setting));
  return all;
}

Piece with_agent(Piece piece, const Entry& agent) {
  enter(piece, agent, piece.words.front() == "arena" ? "a" : "agent");
  return piece;
}

Piece with_players(Piece piece, const Entry& a, const Entry& b) {
  enter(piece, a, "a");
  enter(piece, b, "b");
  return piece;
}

std::string checkpoint(const std::string& piece) { return "checkpoint=" + piece; }
std::string simulations(int count) { return fmt::format("simulations={}", count); }

}  // namespace mctsnet::study
