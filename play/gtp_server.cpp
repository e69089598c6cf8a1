#include "play/gtp_server.h"

#include <charconv>
#include <cmath>
#include <sstream>
#include <utility>

#include <spdlog/spdlog.h>

#include "core/strings.h"
#include "play/gtp_moves.h"
#include "play/handicap.h"
#include "play/win_chance.h"

namespace mctsnet {
namespace {

/// Without control characters and comments.
std::vector<std::string> protocol_words(std::string_view line) {
  std::string text(line.substr(0, line.find('#')));
  std::erase_if(text, [](unsigned char letter) {
    return (letter < ' ' && letter != '\t') || letter == '\x7F';
  });
  std::istringstream stream(text);
  std::vector<std::string> words;
  for (std::string word; stream >> word;) words.push_back(word);
  return words;
}

const std::string& word_at(const std::vector<std::string>& words, std::size_t index) {
  if (index >= words.size()) throw InputError("syntax error");
  return words[index];
}

template <class Number>
Number number_in(const std::string& word) {
  Number number{};
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  if (error != std::errc() || end != word.data() + word.size()) throw InputError("syntax error");
  return number;
}

int seat_in(const std::string& word) {
  const std::string colour = detail::lower_case(word);
  if (colour == "b" || colour == "black") return 0;
  if (colour == "w" || colour == "white") return 1;
  throw InputError("syntax error");
}

/// Whole points decide by area, so this gives every board the same winner as `komi` does.
double equivalent_komi(double komi) {
  constexpr double kMostPoints = 361;
  return std::clamp(komi == std::floor(komi) ? komi : std::floor(komi) + 0.5, -kMostPoints,
                    kMostPoints);
}

}  // namespace

GtpServer::GtpServer(GtpServerSettings settings) : settings_(std::move(settings)) {
  adopt(settings_.first);
  komi_ = rules_.komi.value_or(0);
  clear({});
}

const std::vector<std::pair<std::string, GtpServer::Handler>>& GtpServer::commands() {
  const auto says = [](const char* text) { return [=](GtpServer&, const Words&) { return text; }; };
  const auto generates = [](bool plays) {
    return [=](GtpServer& server, const Words& words) { return server.generate(words, plays); };
  };
  const auto places = [](std::vector<Action> (*cells)(int, int)) {
    return [=](GtpServer& server, const Words& words) {
      return server.place_handicap(cells(number_in<int>(word_at(words, 0)), server.rules_.size));
    };
  };
  const auto names = [] {
    Words all;
    for (const auto& [name, handler] : commands()) all.push_back(name);
    return all;
  };
  static const std::vector<std::pair<std::string, Handler>> table{
      {"protocol_version", says("2")},
      {"name", says("mctsnet")},
      {"version", [](GtpServer& server, const Words&) { return server.settings_.version; }},
      {"known_command",
       [=](GtpServer&, const Words& words) {
         return std::ranges::count(names(), word_at(words, 0)) > 0 ? "true" : "false";
       }},
      {"list_commands", [=](GtpServer&, const Words&) { return detail::join(names(), "\n"); }},
      {"quit",
       [](GtpServer& server, const Words&) {
         server.has_quit_ = true;
         return "";
       }},
      {"boardsize", &GtpServer::set_size},
      {"clear_board", &GtpServer::clear},
      {"komi", &GtpServer::set_komi},
      {"play", &GtpServer::play},
      {"genmove", generates(true)},
      {"reg_genmove", generates(false)},
      {"undo", &GtpServer::undo},
      {"fixed_handicap", places(detail::fixed_handicap)},
      {"place_free_handicap", places(detail::free_handicap)},
      {"set_free_handicap", &GtpServer::set_handicap},
      {"final_score", &GtpServer::score},
      {"showboard",
       [](GtpServer& server, const Words&) {
         const std::string board = board_text(server.game(), server.line_.state);
         return '\n' + board.substr(0, board.size() - 1);
       }},
      {"hexgui-analyze_commands", says("")}};  // HexGui asks without looking at the list.
  return table;
}

std::string GtpServer::respond(std::string_view line) {
  Words words = protocol_words(line);
  if (words.empty()) return "";
  const bool has_id = std::ranges::all_of(words.front(), detail::is_digit);
  const std::string id = has_id ? words.front() : "";
  if (has_id) words.erase(words.begin());
  try {
    for (const auto& [name, handler] : commands()) {
      if (words.empty() || name != words.front()) continue;
      return fmt::format("={} {}\n\n", id, handler(*this, {words.begin() + 1, words.end()}));
    }
    throw InputError("unknown command");
  } catch (const InputError& failure) {
    return fmt::format("?{} {}\n\n", id, failure.what());
  }
}

std::string GtpServer::set_size(const Words& arguments) {
  const int size = number_in<int>(word_at(arguments, 0));
  // HexGui gives a width and a height.
  if (number_in<int>(arguments.back()) != size) throw InputError("unacceptable size");
  try {
    if (size != rules_.size) adopt(settings_.rebuild(size, rules_.komi));
  } catch (const InputError& reason) {
    spdlog::warn("boardsize {}: {}", size, reason.what());
    throw InputError("unacceptable size");
  }
  return clear({});
}

std::string GtpServer::set_komi(const Words& arguments) {
  const auto komi = number_in<double>(word_at(arguments, 0));
  if (!std::isfinite(komi)) throw InputError("syntax error");
  if (rules_.komi && equivalent_komi(komi) != *rules_.komi)
    adopt(settings_.rebuild(rules_.size, equivalent_komi(komi)));
  komi_ = komi;
  return "";
}

std::string GtpServer::clear(const Words& /*arguments*/) {
  agent_ = setting_.agent();
  line_ = {.state = game().start()};
  earlier_.clear();
  return "";
}

std::string GtpServer::play(const Words& arguments) {
  const int player = seat_in(word_at(arguments, 0));
  if (detail::lower_case(word_at(arguments, 1)) == "resign") return "";
  earlier_.push_back(std::exchange(line_, with_move(player, arguments[1])));
  return "";
}

std::string GtpServer::generate(const Words& arguments, bool plays) {
  Line line = turn_of(seat_in(word_at(arguments, 0)));
  if (game().is_over(line.state)) return "resign";
  Turns turns{.lines = {&line}};
  turns.add(line.state, derive_seed(settings_.seed, "move", {moves_generated_++}), 0);
  Decision decision = agent_->decide(turns).front();
  if (gives_up(game().spec(), decision, settings_.resign_below)) return "resign";
  if (detail::is_swap(game(), decision.action) && !line.origin.empty()) {
    // On a board that was set up, what looks like the second move of a game is not.
    const ActionList legal = game().legal_actions(line.state);
    decision.action = *std::ranges::max_element(legal.begin(), legal.end() - 1, {},
                                                [&](Action move) { return decision.policy[move]; });
  }
  line.play(game(), decision.action);
  if (plays) earlier_.push_back(std::exchange(line_, line));
  return detail::gtp_move_text(game(), decision.action);
}

std::string GtpServer::undo(const Words& /*arguments*/) {
  if (earlier_.empty()) throw InputError("cannot undo");
  line_ = earlier_.back();
  earlier_.pop_back();
  return "";
}

std::string GtpServer::score(const Words& /*arguments*/) const {
  std::string text = rules_.score_text(line_.state, komi_);
  if (text.empty()) throw InputError("cannot score");
  return text;
}

std::string GtpServer::set_handicap(const Words& vertices) {
  if (!rules_.komi) throw InputError("this game has no handicap");
  if (line_.state != game().start()) throw InputError("board not empty");
  try {
    word_at(vertices, 1);
    if (std::ssize(vertices) >= rules_.size * rules_.size) throw InputError("no liberty");
    for (const std::string& vertex : vertices) {
      if (detail::lower_case(vertex) == "pass") throw InputError("no vertex");
      line_ = with_move(0, vertex);
    }
  } catch (const InputError&) {
    clear({});
    throw InputError("bad vertex list");
  }
  return "";
}

std::string GtpServer::place_handicap(const std::vector<Action>& cells) {
  Words vertices;
  for (const Action cell : cells) vertices.push_back(detail::gtp_move_text(game(), cell));
  set_handicap(vertices);
  return detail::join(vertices, " ");
}

void GtpServer::adopt(GtpSetting setting) {
  rules_ = detail::gtp_rules_of(*setting.game);
  setting_ = std::move(setting);
  agent_ = setting_.agent();
}

Line GtpServer::turn_of(int player) const {
  if (!game().is_over(line_.state) && game().mover(line_.state) == player) return line_;
  return Line::from(rules_.with_turn_of(line_.state, player));
}

Line GtpServer::with_move(int player, const std::string& vertex) const {
  const std::optional<Action> move = detail::parse_gtp_move(game(), vertex);
  Line line = turn_of(player);
  if (!move || (detail::is_swap(game(), *move) && !line.origin.empty()))
    throw InputError("illegal move");
  if (!game().legal_actions(line.state).contains(*move)) {
    // The protocol does not say which rules the controller plays by.
    const std::optional<State> next =
        rules_.by_other_rules ? rules_.by_other_rules(line.state, *move) : std::nullopt;
    if (!next) throw InputError("illegal move");
    return Line::from(*next);
  }
  line.play(game(), *move);
  return line;
}

}  // namespace mctsnet
