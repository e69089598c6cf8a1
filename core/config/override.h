// The grammar of command-line overrides.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/config/node.h"

namespace mctsnet::detail {

/// A value of a sweep, or an argument of the function that makes the values.
struct SweepArgument {
  std::string name{};     ///< "step" in "step=2"; empty if it is given by position.
  std::string written{};  ///< Parses to `value` again.
  ConfigNode value{};
};

struct Sweep {
  enum class Function { Choice, Range, Glob };

  Function function = Function::Choice;
  std::vector<SweepArgument> arguments{};
};

struct Override {
  /// "k=v", "+k=v", "++k=v", and "~k" or "~k=v".
  enum class Action { Set, Add, Force, Delete };

  std::string text{};    ///< The whole argument.
  std::string origin{};  ///< For messages.
  Action action = Action::Set;
  std::string key{};                     ///< A dotted key, or a group's path.
  std::optional<std::string> package{};  ///< What follows "@".
  std::optional<ConfigNode> value{};     ///< Absent from "~k" and from a sweep.
  std::optional<Sweep> sweep{};

  /// The text before "=".
  std::string target() const { return text.substr(0, text.find('=')); }
  bool is_for_hydra() const {
    return key == "hydra" || key.starts_with("hydra.") || key.starts_with("hydra/");
  }
  [[noreturn]] void fail(std::string_view problem) const;
};

/// Throws InputError. `file_origin` is for an override that was not typed on the command line.
Override parse_override(std::string_view text, std::string_view file_origin = {});

/// Reads what could follow "=" in an override that is no sweep. Throws InputError.
ConfigNode parse_value(std::string_view text, const std::string& origin);

}  // namespace mctsnet::detail
