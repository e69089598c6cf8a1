#include "core/config/override.h"

#include <algorithm>
#include <utility>

#include "core/config/cursor.h"
#include "core/config/limits.h"
#include "core/config/scalar.h"
#include "core/error.h"
#include "core/strings.h"

namespace mctsnet::detail {
namespace {

constexpr std::string_view kQuoteAdvice = R"(to pass it as text, quote it: "key='text'")";

ConfigNode take_value(Cursor& cursor, std::string_view closers, std::size_t depth);

// Moves past "${...}", whose commas and braces are not the override's.
void skip_interpolation(Cursor& cursor) {
  cursor.expect("$");
  int open = 0;
  do {
    if (cursor.done()) cursor.fail("a '${' is never closed");
    open += cursor.at("{") - cursor.at("}");
    cursor.take(1);
  } while (open > 0);
}

// Unquoted text, up to a comma, a bracket or one of `closers`.
ConfigNode take_plain(Cursor& cursor, std::string_view closers) {
  const std::string_view start = cursor.rest();
  std::string text;
  std::size_t length = 0;  // Without the spaces at its end.
  while (!cursor.done() && !cursor.at_any(",[]{}") && !cursor.at_any(closers)) {
    const bool space = cursor.at_any(" \t");
    if (cursor.at("${")) {
      const std::string_view opening = cursor.rest();
      skip_interpolation(cursor);
      text += cursor.taken_since(opening);
    } else {
      text += cursor.take_unquoted();
    }
    if (!space) length = text.size();
  }
  if (text.empty()) cursor.fail("a value is missing");
  text.resize(length);
  const Kind kind =
      trim(cursor.taken_since(start)) == text ? override_kind(text) : quoted_kind(text);
  return {.kind = kind, .text = std::move(text), .origin = cursor.context()};
}

// Calls `take_item` for each comma-separated item, and moves past `closer`.
template <class TakeItem>
void take_items(Cursor& cursor, std::string_view closer, const TakeItem& take_item) {
  cursor.skip_spaces();
  if (cursor.accept(closer)) return;
  do {
    cursor.skip_spaces();
    take_item();
  } while (cursor.accept(","));
  cursor.expect(closer);
}

ConfigNode take_value(Cursor& cursor, std::string_view closers, std::size_t depth) {
  check_depth(depth, cursor.context());
  cursor.skip_spaces();
  ConfigNode node{.origin = cursor.context()};
  if (cursor.at_any("'\"")) {
    node.text = cursor.take_quoted();
    node.kind = quoted_kind(node.text);
  } else if (cursor.accept("[")) {
    node.kind = Kind::List;
    take_items(cursor, "]", [&] { node.children.push_back(take_value(cursor, "", depth + 1)); });
  } else if (cursor.accept("{")) {
    node.kind = Kind::Map;
    take_items(cursor, "}", [&] {
      if (cursor.at_any("'\"")) cursor.fail("the keys of a map take no quotes");
      const std::string key = take_plain(cursor, ":").text;
      if (node.find(key)) cursor.fail(fmt::format("duplicate key '{}'", key));
      cursor.expect(":");
      node.set(key, take_value(cursor, "", depth + 1));
    });
  } else {
    node = take_plain(cursor, closers);
  }
  cursor.skip_spaces();
  return node;
}

// Moves past "NAME" and `follower` if both are next, and returns the name.
std::string take_name_before(Cursor& cursor, std::string_view follower) {
  const std::string_view rest = cursor.rest();
  const std::string_view name(rest.begin(), std::ranges::find_if_not(rest, is_letter));
  if (name.empty() || !rest.substr(name.size()).starts_with(follower)) return "";
  cursor.take(name.size() + follower.size());
  return std::string(name);
}

SweepArgument take_argument(Cursor& cursor, std::string_view closers) {
  const std::string_view start = cursor.rest();
  ConfigNode value = take_value(cursor, closers, 0);
  std::string_view written = cursor.taken_since(start);
  written.remove_prefix(written.find_first_not_of(" \t"));
  if (!trim(written).ends_with('\\')) written = trim(written);  // An escaped space must stay.
  return {.written = std::string(written), .value = std::move(value)};
}

Sweep take_call(Cursor& cursor, const std::string& function) {
  Sweep sweep;
  if (function == "range") {
    sweep.function = Sweep::Function::Range;
  } else if (function == "glob") {
    sweep.function = Sweep::Function::Glob;
  } else if (function != "choice") {
    cursor.fail(fmt::format("the function '{}' is not supported, only choice, range and glob; {}",
                            function, kQuoteAdvice));
  }
  take_items(cursor, ")", [&] {
    std::string name = function == "choice" ? "" : take_name_before(cursor, "=");
    sweep.arguments.push_back(take_argument(cursor, "()"));
    sweep.arguments.back().name = std::move(name);
    if (cursor.at("(")) cursor.fail("a function inside a function is not supported");
  });
  if (sweep.arguments.empty()) cursor.fail(fmt::format("{}() needs an argument", function));
  return sweep;
}

void expect_end(const Cursor& cursor) {
  if (cursor.done()) return;
  cursor.fail(fmt::format("unexpected '{}'; {}", excerpt(cursor.rest()), kQuoteAdvice));
}

void take_right_side(Cursor& cursor, Override& parsed) {
  cursor.skip_spaces();
  if (cursor.done()) {
    parsed.value = ConfigNode{.kind = Kind::String, .origin = parsed.origin};
    return;
  }
  // "copy(1).txt" is a file's name and no call.
  const std::string function =
      trim(cursor.rest()).ends_with(')') ? take_name_before(cursor, "(") : "";
  if (!function.empty()) {
    parsed.sweep = take_call(cursor, function);
    cursor.skip_spaces();
  } else {
    Sweep choice;
    do {
      choice.arguments.push_back(take_argument(cursor, ""));
    } while (cursor.accept(","));
    if (choice.arguments.size() == 1) {
      parsed.value = std::move(choice.arguments.front().value);
    } else {
      parsed.sweep = std::move(choice);
    }
  }
  expect_end(cursor);
}

// Words with single dots or slashes between them.
bool is_key(std::string_view text) {
  bool in_word = false;
  for (const char letter : text) {
    const bool separator = letter == '.' || letter == '/';
    if (separator && !in_word) return false;
    in_word = !separator;
  }
  return in_word && text.find_first_of(" \t\n,:~+@'\"()[]{}") == std::string_view::npos;
}

Override::Action take_action(Cursor& cursor) {
  if (cursor.accept("++")) return Override::Action::Force;
  if (cursor.accept("+")) return Override::Action::Add;
  return cursor.accept("~") ? Override::Action::Delete : Override::Action::Set;
}

}  // namespace

void Override::fail(std::string_view problem) const { throw InputError("{}: {}", origin, problem); }

Override parse_override(std::string_view text, std::string_view file_origin) {
  Override parsed{.text = std::string(text), .origin = fmt::format("override '{}'", excerpt(text))};
  if (!file_origin.empty()) parsed.origin += fmt::format(" from {}", file_origin);

  Cursor cursor(text, parsed.origin);
  parsed.action = take_action(cursor);
  parsed.key = cursor.take_until("@=");
  if (cursor.accept("@")) parsed.package = cursor.take_until("=");
  if (!is_key(parsed.key) || (parsed.package && !is_key(*parsed.package))) {
    cursor.fail("expected a key such as a.b, list.0, group/subgroup or group@package before '='");
  }
  check_depth(std::ranges::count(parsed.key, '.'), parsed.origin);

  const bool deletes = parsed.action == Override::Action::Delete;
  if (cursor.accept("=")) {
    take_right_side(cursor, parsed);
  } else if (!deletes) {
    cursor.fail("expected KEY=VALUE");
  }
  if (deletes && parsed.sweep) cursor.fail("a deletion cannot be swept");
  return parsed;
}

ConfigNode parse_value(std::string_view text, const std::string& origin) {
  Cursor cursor(text, origin);
  ConfigNode value = take_value(cursor, "", 0);
  expect_end(cursor);
  return value;
}

}  // namespace mctsnet::detail
