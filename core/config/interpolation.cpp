#include "core/config/interpolation.h"

#include <algorithm>
#include <ctime>
#include <string>
#include <utility>
#include <vector>

#include "core/config/cursor.h"
#include "core/config/limits.h"
#include "core/config/resolvers.h"
#include "core/config/scalar.h"
#include "core/error.h"
#include "core/strings.h"

namespace mctsnet::detail {
namespace {

// The nodes from the root down to one value: a relative reference climbs it.
using Trail = std::vector<ConfigNode*>;

std::string dotted_key(const Trail& trail) {
  std::string key;
  for (std::size_t level = 1; level < trail.size(); ++level) {
    key = join(key, '.', trail[level - 1]->key_of(*trail[level]));
  }
  return key;
}

// Resolves in place and on demand, so that each value is worked out once, where it stands.
class Interpolator {
 public:
  void resolve(Trail& trail) {
    ConfigNode& node = *trail.back();
    if (node.kind == Kind::Interpolation) {
      replace(trail);
      return;
    }
    for (ConfigNode& child : node.children) {
      trail.push_back(&child);
      resolve(trail);
      trail.pop_back();
    }
  }

 private:
  void replace(const Trail& trail) {
    ConfigNode& node = *trail.back();
    Cursor cursor(node.text, fmt::format("{}: {}", node.origin, dotted_key(trail)));
    if (const auto first = std::ranges::find(pending_, trail); first != pending_.end()) {
      std::string cycle;
      for (auto link = first; link != pending_.end(); ++link) cycle += dotted_key(*link) + " -> ";
      cursor.fail("a cycle of interpolations: " + cycle + dotted_key(trail));
    }
    pending_.push_back(trail);
    ConfigNode value = evaluate_text(cursor, trail);
    pending_.pop_back();
    if (value.origin.empty()) value.origin = node.origin;
    value.referenced = node.referenced;
    node.assign(std::move(value));
  }

  // All of the cursor's text. An interpolation that stands alone keeps its target's type.
  ConfigNode evaluate_text(Cursor& cursor, const Trail& trail) {
    std::string text;
    if (cursor.at("${")) {
      ConfigNode value = evaluate(cursor, trail);
      if (cursor.done()) return value;
      text = as_text(value, cursor);
    }
    while (!cursor.done()) {
      const std::string_view literal = cursor.take(cursor.rest().find("${"));
      text += literal;
      if (cursor.done()) break;
      // Backslashes before "${" come in pairs, or the last one escapes it.
      const std::size_t run = literal.size() - (literal.find_last_not_of('\\') + 1);
      text.resize(text.size() - run + run / 2);
      if (run % 2 == 1) {
        text += cursor.take(2);
      } else {
        text += as_text(evaluate(cursor, trail), cursor);
      }
    }
    return {.kind = Kind::String, .text = std::move(text)};
  }

  // One "${...}".
  ConfigNode evaluate(Cursor& cursor, const Trail& trail) {
    if (++depth_ > kMaxInterpolationDepth) {
      cursor.fail(fmt::format("interpolations go deeper than the limit of {} levels",
                              kMaxInterpolationDepth));
    }
    cursor.expect("${");
    std::string name;
    while (!cursor.done() && !cursor.at_any(":}")) {
      if (cursor.at("${")) {
        name += as_text(evaluate(cursor, trail), cursor);
      } else {
        name += cursor.take(1);
      }
    }
    const bool is_call = cursor.accept(":");
    const std::vector<ConfigNode> arguments =
        is_call ? take_arguments(cursor, trail) : std::vector<ConfigNode>();
    cursor.expect("}");

    ConfigNode value =
        is_call ? call(trim(name), arguments, cursor, trail) : look_up(trim(name), cursor, trail);
    budget_.spend(value, trail.size() - 1, cursor.context());
    --depth_;
    return value;
  }

  std::vector<ConfigNode> take_arguments(Cursor& cursor, const Trail& trail) {
    std::vector<ConfigNode> arguments;
    if (cursor.at("}")) return arguments;
    do {
      cursor.skip_spaces();
      arguments.push_back(take_argument(cursor, trail));
      cursor.skip_spaces();
    } while (cursor.accept(","));
    return arguments;
  }

  ConfigNode take_argument(Cursor& cursor, const Trail& trail) {
    if (cursor.at_any("'\"")) {
      const std::string quoted = cursor.take_quoted();
      Cursor inner(quoted, cursor.context());
      return {.kind = Kind::String, .text = as_text(evaluate_text(inner, trail), cursor)};
    }
    std::string text;
    bool interpolated = false;
    while (!cursor.done() && !cursor.at_any(",}")) {
      if (cursor.at_any("[{")) cursor.fail("a list or map as an argument is not supported");
      if (!cursor.at("${")) {
        text += cursor.take_unquoted();
        continue;
      }
      ConfigNode value = evaluate(cursor, trail);
      if (text.empty() && cursor.at_any(",}")) return value;
      text += as_text(value, cursor);
      interpolated = true;
    }
    const Kind kind =
        interpolated || has_text(text, "${") ? Kind::String : override_kind(trim(text));
    return {.kind = kind, .text = std::string(trim(text))};
  }

  ConfigNode call(std::string_view name, const std::vector<ConfigNode>& arguments,
                  const Cursor& cursor, const Trail& trail) {
    if (name != "hydra") return call_resolver(name, arguments, now_, cursor);
    if (arguments.size() != 1) cursor.fail("expected ${hydra:KEY}");
    return look_up("hydra." + as_text(arguments.front(), cursor), cursor, trail);
  }

  ConfigNode look_up(std::string_view reference, const Cursor& cursor, Trail trail) {
    const std::string problem = fmt::format("cannot resolve ${{{}}}: ", excerpt(reference));
    const std::size_t dots = reference.find_first_not_of('.');
    if (dots == std::string_view::npos) cursor.fail(problem + "it names no key");
    if (dots >= trail.size()) cursor.fail(problem + "it climbs above the root");
    trail.resize(dots == 0 ? 1 : trail.size() - dots);

    std::string path(reference.substr(dots));  // "a[0]" means "a.0".
    std::erase(path, ']');
    std::ranges::replace(path, '[', '.');
    for (const std::string& key : split(path, '.')) {
      if (trail.back()->kind == Kind::Interpolation) replace(trail);
      ConfigNode* const child = trail.back()->find(key);
      if (!child) cursor.fail(problem + explain_absence(*trail.back(), dotted_key(trail), key));
      trail.push_back(child);
    }
    resolve(trail);
    ConfigNode& target = *trail.back();
    if (target.is_missing()) {
      cursor.fail(
          fmt::format("{}a value is required; give one with {}=VALUE", problem, dotted_key(trail)));
    }
    target.referenced = true;
    return target;
  }

  static std::string as_text(const ConfigNode& value, const Cursor& cursor) {
    if (!value.is_scalar()) cursor.fail(describe(value) + " cannot be part of a string");
    return python_text(value);
  }

  std::time_t now_ = std::time(nullptr);
  std::vector<Trail> pending_;
  std::size_t depth_ = 0;
  Budget budget_;
};

}  // namespace

void resolve_interpolations(ConfigNode& root) {
  Trail trail{&root};
  Interpolator().resolve(trail);
}

}  // namespace mctsnet::detail
