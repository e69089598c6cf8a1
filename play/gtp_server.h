// An agent as an engine for the Go Text Protocol, version 2.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "games/agent.h"
#include "games/line.h"
#include "play/game_time.h"

namespace mctsnet {

struct GtpSetting {
  GamePtr game;
  AgentFactory agent;
};

struct GtpServerSettings {
  GtpSetting first;
  /// For `boardsize` and `komi`. Throws InputError if it cannot.
  std::function<GtpSetting(int size, std::optional<double> komi)> rebuild;
  std::string version;
  /// The agent resigns at a chance of winning below this.
  double resign_below = 0;
  std::uint64_t seed = 0;
  /// For an analysis, which is written as it goes and lasts until the controller speaks again.
  /// `awaits_command` waits so many milliseconds for that.
  std::function<void(const std::string&)> write;
  std::function<bool(int milliseconds)> awaits_command;
};

class GtpServer {
 public:
  /// Throws InputError if the game is not played over GTP.
  explicit GtpServer(GtpServerSettings settings);

  /// The response to a line, less what an analysis has written; or nothing if it holds no command.
  std::string respond(std::string_view line);
  bool has_quit() const { return has_quit_; }

 private:
  using Words = std::vector<std::string>;
  using Handler = std::function<std::string(GtpServer&, const Words& arguments)>;

  /// Each throws InputError with the message of a failure.
  static const std::vector<std::pair<std::string, Handler>>& commands();
  std::string set_size(const Words& arguments);
  std::string set_komi(const Words& arguments);
  std::string clear(const Words& arguments);
  std::string play(const Words& arguments);
  std::string generate(int player, bool plays, const SearchWatcher& watcher = {});
  std::string analyze(const Words& arguments, bool plays);
  std::string set_time(const std::string& kind, const Words& numbers);
  std::string set_time_left(const Words& arguments);
  std::string load(const Words& arguments);
  std::string undo(const Words& arguments);
  std::string score(const Words& arguments) const;
  std::string set_handicap(const Words& vertices);
  std::string place_handicap(const std::vector<Action>& cells);

  void adopt(GtpSetting setting);
  /// The game so far, with `player` to move.
  Line turn_of(int player) const;
  Line with_move(int player, const std::string& vertex) const;
  const Game& game() const { return *setting_.game; }

  GtpServerSettings settings_;
  GtpSetting setting_;
  GtpRules rules_;
  /// The controller's, which may be any number.
  double komi_ = 0;
  std::unique_ptr<Agent> agent_;
  Line line_;
  /// For `undo`.
  std::vector<Line> earlier_;
  /// By seat, or none without a limit.
  std::vector<GameTime> times_;
  /// Of the command that is being answered.
  std::string id_;
  bool has_begun_response_ = false;
  std::uint64_t moves_generated_ = 0;
  bool has_quit_ = false;
};

}  // namespace mctsnet
