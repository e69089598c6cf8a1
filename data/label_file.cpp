#include "data/label_file.h"

#include <algorithm>
#include <cmath>

#include <spdlog/spdlog.h>

#include "games/position_file.h"

namespace mctsnet {
namespace {

/// By result + 1.
constexpr std::string_view kSigns = "-=+";

void add_labelled(std::string_view text, const LineParser& parser, Examples& examples) {
  const Game& game = examples.game();
  text = text.substr(0, text.find_last_not_of(" \t") + 1);
  const std::size_t first_sign = text.find_last_not_of(kSigns) + 1;
  const Line line = parser.parse(text.substr(0, first_sign));
  const ActionList legal = game.legal_actions(line.state);
  if (legal.empty() || std::ssize(text.substr(first_sign)) != legal.size())
    throw InputError("must end in one of `{}` for each of {} legal moves", kSigns, legal.size());
  Solution solution;
  for (const char* sign = &text[first_sign]; const Action action : legal)
    solution.moves.push_back({action, static_cast<float>(kSigns.find(*sign++)) - 1});
  solution.values =
      zero_sum(game.mover(line.state),
               std::ranges::max(solution.moves, {}, &MoveValue::value_for_mover).value_for_mover);
  examples.add(line, label_of(solution, game.spec()));
}

}  // namespace

Examples read_label_file(const std::filesystem::path& file, const GamePtr& game) {
  const LineParser parser(*game);
  Examples examples(game);
  std::vector<std::string> rejected;
  for_each_line(file, [&](std::string_view text, const std::string& source) {
    try {
      add_labelled(text, parser, examples);
    } catch (const InputError& reason) {
      rejected.push_back(fmt::format("{}: {}", source, reason.what()));
    }
  });
  refuse_mostly_rejected(file, examples.size(), rejected);
  if (examples.size() == 0) throw InputError("{}: holds no labels", file.string());
  for (const std::string& rejection : rejected) spdlog::warn("left out {}", rejection);
  return examples;
}

std::string label_file_text(const Examples& examples) {
  std::string text;
  for (int index = 0; index < examples.size(); ++index) {
    if (!examples.is_exact(index)) continue;
    text += line_text(examples.game(), examples.line(index)) + ' ';
    for (const MoveValue& move : examples.solution(index).moves)
      text += kSigns[std::lround(move.value_for_mover) + 1];
    text += '\n';
  }
  return text;
}

}  // namespace mctsnet
