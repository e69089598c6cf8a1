#include "core/config/sweep.h"

#include <algorithm>
#include <utility>

#include "core/config/assemble.h"
#include "core/config/limits.h"
#include "core/config/scalar.h"
#include "core/config/sweep_values.h"
#include "core/error.h"

namespace mctsnet {
namespace {

using detail::ConfigNode;
using detail::Override;

std::vector<Override> parse_all(const std::vector<std::string>& texts) {
  std::vector<Override> overrides;
  overrides.reserve(texts.size());
  for (const std::string& text : texts) overrides.push_back(detail::parse_override(text));
  return overrides;
}

// The files, as far as the overrides that do not vary choose them.
ConfigNode assemble_fixed(const ConfigRequest& request) {
  std::vector<Override> fixed = parse_all(request.overrides);
  std::erase_if(fixed, [](const Override& edit) { return edit.sweep.has_value(); });
  return detail::assemble(request, fixed, detail::Choices::Partial);
}

// The sweep that the files ask for.
std::vector<Override> sweeper_params(const ConfigRequest& request) {
  const ConfigNode root = assemble_fixed(request);
  const ConfigNode* const params = root.find_dotted("hydra.sweeper.params");
  if (!params || params->kind == detail::Kind::Null) return {};
  if (!params->is_map()) {
    throw InputError("{}: hydra.sweeper.params must be a map, not {}", params->origin,
                     describe(*params));
  }
  std::vector<Override> overrides;
  for (const ConfigNode& param : params->children) {
    if (!param.is_scalar()) {
      throw InputError("{}: the sweep over '{}' must be text such as 1,2,3, not {}", param.origin,
                       param.name, describe(param));
    }
    std::string value = param.text;
    if (param.kind == detail::Kind::Null) value = "null";
    if (param.kind == detail::Kind::Boolean) value = boolean_value(param) ? "true" : "false";
    overrides.push_back(detail::parse_override(param.name + '=' + value, param.origin));
  }
  return overrides;
}

// The overrides that `edit` stands for, one for each step along its axis.
std::vector<std::string> axis_of(const Override& edit, const detail::SearchPath& search_path) {
  if (!edit.sweep) return {edit.text};
  if (edit.is_for_hydra()) edit.fail("the keys under 'hydra' cannot be swept");
  std::vector<std::string> axis = sweep_values(edit, search_path);
  for (std::string& value : axis) value.insert(0, edit.target() + '=');
  return axis;
}

}  // namespace

bool has_sweep_mode(const ConfigRequest& request) {
  return assemble_fixed(request).find_dotted("hydra.mode")->text == "MULTIRUN";
}

std::vector<std::vector<std::string>> expand_sweep(const ConfigRequest& request) {
  std::vector<Override> overrides = sweeper_params(request);
  for (Override& edit : parse_all(request.overrides)) {
    // A later sweep or value for a key takes the earlier one's place, or jobs would repeat.
    const auto earlier = std::ranges::find(overrides, edit.target(), &Override::target);
    if (earlier == overrides.end()) {
      overrides.push_back(std::move(edit));
    } else {
      *earlier = std::move(edit);
    }
  }

  const detail::SearchPath search_path(request.search_path);
  std::vector<std::vector<std::string>> jobs(1);
  for (const Override& edit : overrides) {
    const std::vector<std::string> axis = axis_of(edit, search_path);
    if (jobs.size() * axis.size() > detail::kMaxJobs) {
      edit.fail(fmt::format("the sweep has more than the limit of {} jobs", detail::kMaxJobs));
    }
    std::vector<std::vector<std::string>> longer;
    for (const std::vector<std::string>& job : jobs) {
      for (const std::string& step : axis) longer.emplace_back(job).push_back(step);
    }
    jobs = std::move(longer);
  }
  return jobs;
}

}  // namespace mctsnet
