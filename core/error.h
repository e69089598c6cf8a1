// The three ways in which work ends early; the program gives each its own exit status.
#pragma once

#include <source_location>
#include <stdexcept>
#include <string_view>
#include <utility>

#include <fmt/format.h>

namespace mctsnet {

/// Bad usage, config or input file. The message names the cause. Exit status 2.
class InputError : public std::runtime_error {
 public:
  template <class... Args>
  explicit InputError(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

/// The input was sound but the work failed: a full disk, a diverged loss. Exit status 1.
class RunError : public std::runtime_error {
 public:
  template <class... Args>
  explicit RunError(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

/// The user asked the program to stop. Exit status 130.
class Interrupted : public std::runtime_error {
 public:
  Interrupted() : std::runtime_error("interrupted") {}
};

namespace detail {
[[noreturn]] void fail_check(std::string_view expectation, const std::source_location& where);
}

/// An assertion that stays on in release builds. Throws std::logic_error.
inline void check(bool holds, std::string_view expectation,
                  const std::source_location& where = std::source_location::current()) {
  if (!holds) [[unlikely]] {
    detail::fail_check(expectation, where);
  }
}

}  // namespace mctsnet
