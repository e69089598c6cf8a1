#include "jobs/plan_variables.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/strings.h"

namespace mctsnet {
namespace {

constexpr int kMaxVariableDepth = 64;
constexpr std::size_t kMaxExpansion = 20'000'000;

std::string plain_text(const Json& value) {
  return value.is_string() ? value.get<std::string>() : json_text(value);
}

}  // namespace

PlanVariables PlanVariables::with(const Json& values) const {
  PlanVariables more = *this;
  for (const auto& [name, value] : values.items())
    more.values_[name] = std::make_shared<const Json>(value);
  return more;
}

void PlanVariables::count_steps(std::size_t steps, const Config& source) const {
  usage_->steps += steps;
  if (usage_->steps > kMaxExpansion)
    source.fail(fmt::format("the plan expands beyond the limit of {} characters", kMaxExpansion));
}

Json PlanVariables::value_of(const std::string& name, const Config& source, int depth) const {
  if (!values_.contains(name))
    source.fail(fmt::format("no variable is called '{}'; write $$ for a dollar sign", name));
  if (depth > kMaxVariableDepth) source.fail(fmt::format("${} is defined by itself", name));
  usage_->names.insert(name);
  return expand(*values_.at(name), source, depth + 1);
}

Json PlanVariables::expand(const Json& value, const Config& source, int depth) const {
  count_steps(1, source);
  if (value.is_structured()) {
    Json expanded = value.is_array() ? Json::array() : Json::object();
    for (const auto& [key, inner] : value.items()) {
      (value.is_array() ? expanded.emplace_back()
                        : expanded[plain_text(expand(key, source, depth))]) =
          expand(inner, source, depth);
    }
    return expanded;
  }
  if (!value.is_string()) return value;

  const auto& text = value.get_ref<const std::string&>();
  const auto is_in_name = [](char letter) {
    return detail::is_letter(letter) || detail::is_digit(letter);
  };
  std::string expanded;
  for (std::size_t at = 0; at < text.size();) {
    if (text[at] != '$' || text.compare(at, 2, "$$") == 0) {
      expanded += text[at];
      at += text[at] == '$' ? 2 : 1;
      continue;
    }
    const bool is_braced = text.compare(at, 2, "${") == 0;
    const std::size_t first = at + (is_braced ? 2 : 1);
    const std::size_t last =
        is_braced ? std::min(text.find('}', at), text.size())
                  : std::find_if_not(text.begin() + first, text.end(), is_in_name) - text.begin();
    Json found = value_of(text.substr(first, last - first), source, depth);
    const std::size_t next = last + (is_braced ? 1 : 0);
    if (at == 0 && next >= text.size()) return found;
    expanded += plain_text(found);
    at = next;
  }
  count_steps(expanded.size(), source);
  return expanded;
}

Config PlanVariables::expand(const Config& value) const {
  value.ignore();
  const Json expanded = expand(value.to_json(), value, 0);
  // Under its own key, for messages.
  return Config::from_json({{value.key(), expanded}}, value.origin()).entries().front().second;
}

std::string PlanVariables::text(const Config& map, const std::string& key) const {
  return map.has(key) ? expand(map[key]).text() : "";
}

void PlanVariables::repeat(const Config& map,
                           const std::function<void(const PlanVariables&)>& visit) const {
  using Entries = std::vector<std::pair<std::string, Config>>;
  const Entries loops = map.has("for") ? map["for"].entries() : Entries();
  const Entries conditions = map.has("when") ? map["when"].entries() : Entries();
  const std::function<void(std::size_t, const PlanVariables&)> descend =
      [&](std::size_t level, const PlanVariables& own) {
        count_steps(100, map);
        if (level == loops.size()) {
          const auto is_met = [&](const auto& condition) {
            const Json allowed = own.expand(condition.second).to_json();
            const Json value = own.value_of(condition.first, condition.second, 0);
            return std::count(allowed.begin(), allowed.end(), value) >
                   0;  // A scalar is its only item.
          };
          if (std::ranges::all_of(conditions, is_met)) visit(own);
          return;
        }
        const auto& [name, list] = loops[level];
        // The items are left as they are, so that they may use what is bound later.
        Json items = list.to_json();
        for (int depth = 0; items.is_string() && items.get<std::string>().starts_with('$');
             ++depth) {
          const auto found = own.values_.find(items.get<std::string>().substr(1));
          items = found != own.values_.end() && depth < kMaxVariableDepth
                      ? *found->second
                      : own.expand(list).to_json();
        }
        if (!items.is_array()) list.fail("expected a list");
        for (const Json& item : items)
          descend(level + 1, own.with(item.is_object() ? item : Json{{name, item}}));
      };
  descend(0, *this);
}

}  // namespace mctsnet
