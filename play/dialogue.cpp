#include "play/dialogue.h"

#include <algorithm>
#include <chrono>
#include <thread>

#include "core/interrupt.h"
#include "core/strings.h"
#include "play/win_chance.h"

namespace mctsnet {
namespace {

constexpr std::string_view kPromptHelp = "Type a move, or moves, hint, undo, resign or quit.\n";

std::string estimate_words(const GameSpec& spec, const Decision& decision) {
  if (const std::optional<double> chance = win_chance(spec, decision)) {
    return fmt::format(", with a win estimate of {:.0f}%", 100 * *chance);
  }
  const std::optional<float> value = expected_value(decision);
  return value ? fmt::format(", and expects a return of {:+.2f}", *value) : "";
}

/// What the signs on the board stand for, where that is not plain.
std::string legend(const Game& game, StateView state) {
  const std::optional<Picture> picture = game.picture(state);
  return picture && !picture->legend.empty() ? fmt::format("{}\n", picture->legend) : "";
}

class Dialogue {
 public:
  Dialogue(const Game& game, Agent& agent, const Terminal& terminal,
           const DialogueSettings& settings)
      : game_(game), agent_(agent), terminal_(terminal), settings_(settings) {
    now_.line = settings.start.rewound(game);
    for (const Action action : settings.start.moves) apply(action);
  }

  GameSoFar run() {
    terminal_.write(legend(game_, state()));
    if (has_people()) terminal_.write(std::string(kPromptHelp));
    for (bool goes_on = true; goes_on;) {
      stop_if_interrupted();
      settings_.on_change(now_);
      if (now_.line.resigned) break;
      if (!game_.is_over(state()) && game_.mover(state()) == kChance) {
        throw_dice();
        continue;
      }
      terminal_.write('\n' + board_text(game_, state(), terminal_.colours));
      if (game_.is_over(state())) {
        goes_on = offer_undo();
      } else if (settings_.is_person[game_.mover(state())]) {
        goes_on = hear_person();
      } else {
        hear_agent();
      }
    }
    return now_;
  }

 private:
  StateView state() const { return now_.line.state; }
  bool has_people() const { return std::ranges::count(settings_.is_person, true) > 0; }
  std::string mover_name() const {
    return game_.spec().players == 1 ? "Player" : std::string(1, kSeatSigns[game_.mover(state())]);
  }

  /// By the ply, so that taking a move back changes neither the dice nor the agent's answer.
  std::uint64_t seed() const {
    return derive_seed(settings_.seed, "move", {now_.line.moves.size()});
  }

  void apply(Action action) {
    now_.before = now_.line.state;
    now_.returns += now_.line.play(game_, action);
  }

  void resign() {
    now_.line.resigned = game_.mover(state());
    if (game_.spec().players == 2)
      now_.returns = zero_sum(*now_.line.resigned, -game_.spec().max_return);
  }

  void throw_dice() {
    Rng dice(seed());
    const Action outcome = random_action(game_, state(), dice);
    terminal_.write(fmt::format("Chance gives {}.\n", game_.action_text(state(), outcome)));
    apply(outcome);
  }

  Decision consult() {
    Turns turns{.lines = {&now_.line}};
    turns.add(state(), seed(), 0);
    return agent_.decide(turns).front();
  }

  void hear_agent() {
    const Stopwatch watch;
    const Decision decision = consult();
    while (!has_people() && watch.seconds() < settings_.pause_seconds) {
      stop_if_interrupted();
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    const bool resigns = gives_up(game_.spec(), decision, settings_.resign_below);
    terminal_.write(
        fmt::format("{}: {} {}{}.\n", mover_name(), settings_.agent_name,
                    resigns ? "resigns" : "plays " + game_.action_text(state(), decision.action),
                    estimate_words(game_.spec(), decision)));
    resigns ? resign() : apply(decision.action);
  }

  /// Asks until something changes. False if the person leaves.
  bool hear_person() {
    while (true) {
      const ActionList legal = game_.legal_actions(state());
      const bool must_pass = legal.size() == 1 && game_.action_text(state(), legal[0]) == "pass";
      terminal_.write(fmt::format("{} to move{}> ", mover_name(), must_pass ? " (only pass)" : ""));
      const std::optional<std::string> line = terminal_.read_line();
      if (!line) terminal_.write("\n");
      const std::string word = line ? detail::lower_case(detail::trim(*line)) : "quit";
      if (word == "quit" || word == "exit") return false;
      if (obey(word)) return true;
    }
  }

  /// True if the person takes their last move back.
  bool offer_undo() {
    if (!terminal_.is_live || turns_taken_.empty()) return false;
    terminal_.write(result_text(game_, now_) + " Type undo, or press Enter to leave> ");
    return detail::lower_case(detail::trim(terminal_.read_line().value_or(""))) == "undo" &&
           obey("undo");
  }

  /// Whether the game changed.
  bool obey(const std::string& word) {
    std::vector<std::string> moves;
    for (const Action action : game_.legal_actions(state())) {
      moves.push_back(game_.action_text(state(), action));
      if (word != detail::lower_case(moves.back())) continue;
      turns_taken_.push_back(now_);
      apply(action);
      return true;
    }
    if (word == "resign") {
      resign();
      return true;
    }
    if (word == "undo" && !turns_taken_.empty()) {
      now_ = turns_taken_.back();
      turns_taken_.pop_back();
      return true;
    }
    terminal_.write(reply_to(word, moves));
    return false;
  }

  std::string reply_to(const std::string& word, const std::vector<std::string>& moves) {
    constexpr std::size_t kMostMovesOffered = 12;
    if (word == "undo") return "There is no move of yours to take back.\n";
    if (word == "moves") return detail::join(moves, " ") + '\n';
    if (word.empty() || word == "help" || word == "?") return std::string(kPromptHelp);
    if (word == "hint") {
      const Decision hint = consult();
      return fmt::format(
          "Hint: {} would {}{}.\n", settings_.agent_name,
          hint.resigns ? "resign" : "play " + game_.action_text(state(), hint.action),
          estimate_words(game_.spec(), hint));
    }
    std::string typed = detail::excerpt(word);
    std::erase_if(typed, [](unsigned char letter) { return letter < ' '; });
    return fmt::format("'{}' is not a legal move. {}\n", typed,
                       moves.size() <= kMostMovesOffered
                           ? "The legal ones: " + detail::join(moves, " ")
                           : fmt::format("One is {}, and `moves` lists them all.", moves.front()));
  }

  const Game& game_;
  Agent& agent_;
  const Terminal& terminal_;
  const DialogueSettings& settings_;
  GameSoFar now_;
  /// The game before each move of a person.
  std::vector<GameSoFar> turns_taken_;
};

}  // namespace

GameSoFar play_in_terminal(const Game& game, Agent& agent, const Terminal& terminal,
                           const DialogueSettings& settings) {
  return Dialogue(game, agent, terminal, settings).run();
}

std::string result_text(const Game& game, const GameSoFar& played) {
  const GameSpec& spec = game.spec();
  const StateView state = played.line.state;
  if (!played.line.resigned && !game.is_over(state)) return "Unfinished.";
  if (spec.is_puzzle) {
    return game.is_solved(state) ? fmt::format("Solved in {} moves.", played.line.moves.size())
                                 : "Not solved.";
  }
  const std::string resigns =
      played.line.resigned ? fmt::format("{} resigns. ", kSeatSigns[*played.line.resigned]) : "";
  if (played.line.resigned && spec.players != 2) return std::string(detail::trim(resigns));
  const auto returns = std::span(played.returns).first(spec.players);
  const auto best = std::ranges::max_element(returns);
  if (std::ranges::count(returns, *best) > 1) return "A draw.";
  const std::optional<GtpRules> rules = game.gtp_rules();
  const bool has_score = rules && rules->komi && !played.line.resigned;
  return fmt::format("{}{} wins{}.", resigns, kSeatSigns[best - returns.begin()],
                     has_score ? ", " + rules->score_text(state, rules->komi.value_or(0)) : "");
}

}  // namespace mctsnet
