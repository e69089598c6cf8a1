#include "core/config/hydra_node.h"

#include <algorithm>
#include <string>
#include <utility>

#include "core/config/edit.h"
#include "core/config/package.h"
#include "core/config/scalar.h"
#include "core/error.h"
#include "core/strings.h"

namespace mctsnet::detail {
namespace {

ConfigNode built_in(Kind kind, std::string text = "") {
  return {.kind = kind, .text = std::move(text), .origin = std::string(kBuiltIn)};
}

ConfigNode setting_of(const ConfigNode& root, const std::string& key, bool is_list = false) {
  const ConfigNode* const node = root.find_dotted(key);
  if (node == nullptr) throw InputError("'{}' is built in, and cannot be removed", key);
  if (is_list ? !node->is_list() : !node->is_scalar() || node->kind == Kind::Interpolation) {
    throw InputError("{}: '{}' must be {}, not {}", node->origin, key,
                     is_list ? "a list" : "a plain value", describe(*node));
  }
  return *node;
}

std::string override_dirname(const ConfigNode& root, const std::vector<Override>& overrides) {
  const std::string section = "hydra.job.config.override_dirname.";
  const ConfigNode excluded = setting_of(root, section + "exclude_keys", true);
  std::vector<std::string> texts;
  for (const Override& edit : overrides) {
    if (!edit.is_for_hydra() &&
        std::ranges::count(excluded.children, edit.key, &ConfigNode::text) == 0)
      texts.push_back(edit.text);
  }
  std::ranges::sort(texts);
  return join(split(join(texts, setting_of(root, section + "item_sep").text), '='),
              setting_of(root, section + "kv_sep").text);
}

/// Of `given`, which stands at `key`.
void reject_unsupported(const ConfigNode& supported, const ConfigNode& given,
                        const std::string& key) {
  if (!supported.is_map() || !given.is_map()) return;
  for (const ConfigNode& entry : given.children) {
    const std::string inner = join(key, '.', entry.name);
    if (const ConfigNode* const match = supported.find(entry.name)) {
      reject_unsupported(*match, entry, inner);
      continue;
    }
    std::vector<std::string> names;
    names.reserve(supported.children.size());
    for (const ConfigNode& known : supported.children) names.push_back(known.name);
    throw InputError("{}: '{}' is unsupported; '{}' has only {}", entry.origin, inner, key,
                     join(names, ", "));
  }
}

void check_mode_and_chdir(const ConfigNode& root) {
  const ConfigNode mode = setting_of(root, "hydra.mode");
  if (mode.kind != Kind::Null && mode.text != "RUN" && mode.text != "MULTIRUN")
    throw InputError("{}: hydra.mode is RUN or MULTIRUN, not '{}'", mode.origin,
                     excerpt(mode.text));
  const ConfigNode chdir = setting_of(root, "hydra.job.chdir");
  if (chdir.kind != Kind::Null && (chdir.kind != Kind::Boolean || boolean_value(chdir))) {
    throw InputError(
        "{}: only hydra.job.chdir=false is supported: a job stays in the folder that it is started "
        "in",
        chdir.origin);
  }
}

ConfigNode chosen_options(const std::vector<Choice>& choices) {
  ConfigNode map = built_in(Kind::Map);
  for (const Choice& choice : choices) {
    map.set(choice.key, choice.options.empty() ? built_in(Kind::Null)
                                               : built_in(Kind::String, join(choice.options, ",")));
  }
  return map;
}

}  // namespace

ConfigNode hydra_defaults(const ConfigRequest& request, const std::vector<Choice>& choices) {
  ConfigNode root = built_in(Kind::Map);
  const auto add = [&](const std::string& key, ConfigNode value) {
    merge(root, nest(std::move(value), "hydra." + key), "");
  };
  add("run.dir", built_in(Kind::Interpolation, "outputs/${now:%Y-%m-%d}/${now:%H-%M-%S}"));
  add("sweep.dir", built_in(Kind::Interpolation, "multirun/${now:%Y-%m-%d}/${now:%H-%M-%S}"));
  add("sweep.subdir", built_in(Kind::Interpolation, "${hydra.job.num}"));
  add("sweeper.params", built_in(Kind::Null));
  add("launcher", built_in(Kind::Null));
  add("job.name", built_in(Kind::String, std::filesystem::path(request.name).stem().string()));
  add("job.config_name", built_in(Kind::String, request.name));
  add("job.num", built_in(Kind::Integer, std::to_string(request.job_number)));
  add("job.chdir", built_in(Kind::Null));
  add("job.override_dirname", built_in(Kind::Null));
  add("job.config.override_dirname.kv_sep", built_in(Kind::String, "="));
  add("job.config.override_dirname.item_sep", built_in(Kind::String, ","));
  add("job.config.override_dirname.exclude_keys", built_in(Kind::List));
  add("mode", built_in(Kind::Null));
  add("runtime.cwd", built_in(Kind::String, std::filesystem::current_path().string()));
  add("runtime.choices", chosen_options(choices));
  return root;
}

void check_hydra_override(const ConfigNode& supported, const ConfigNode& root,
                          const Override& edit) {
  if (edit.action == Override::Action::Delete && supported.find_dotted(edit.key))
    edit.fail("a built-in key cannot be deleted");
  ConfigNode given = edit.value.value_or(ConfigNode());
  given.origin = edit.origin;
  reject_unsupported(*supported.find("hydra"), *nest(given, edit.key).find("hydra"), "hydra");
  if (edit.action != Override::Action::Set || !edit.key.starts_with("hydra.launcher.") ||
      root.find_dotted(edit.key))
    return;
  const ConfigNode* const launcher = root.find_dotted("hydra.launcher");
  if (!launcher || !launcher->is_map()) edit.fail("needs hydra/launcher=slurm");
  reject_unsupported(*launcher, nest(given, edit.key.substr(sizeof "hydra.launcher")),
                     "hydra.launcher");
}

void complete_hydra_node(ConfigNode& root, const ConfigNode& supported,
                         const std::vector<Override>& overrides) {
  const ConfigNode& hydra = *root.find("hydra");
  if (!hydra.is_map()) {
    throw InputError("{}: 'hydra' must be a map, not {}", hydra.origin, describe(hydra));
  }
  reject_unsupported(*supported.find("hydra"), hydra, "hydra");
  check_mode_and_chdir(root);
  if (const std::string key = "hydra.job.override_dirname";
      root.find_dotted(key) && root.find_dotted(key)->kind == Kind::Null)
    merge(root, nest(built_in(Kind::String, override_dirname(root, overrides)), key), "");
}

}  // namespace mctsnet::detail
