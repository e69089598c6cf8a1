#include "core/config/assemble.h"

#include <algorithm>
#include <string>
#include <utility>

#include "core/config/edit.h"
#include "core/config/package.h"
#include "core/error.h"
#include "core/strings.h"

namespace mctsnet::detail {
namespace {

ConfigNode built_in(Kind kind, std::string text = "") {
  return {.kind = kind, .text = std::move(text), .origin = std::string(kBuiltIn)};
}

std::string override_dirname(const std::vector<Override>& overrides) {
  std::vector<std::string> texts;
  for (const Override& edit : overrides) {
    if (!edit.is_for_hydra()) texts.push_back(edit.text);
  }
  std::ranges::sort(texts);
  return join(texts, ",");
}

ConfigNode chosen_options(const std::vector<Choice>& choices) {
  ConfigNode map = built_in(Kind::Map);
  for (const Choice& choice : choices) {
    map.set(choice.key, choice.options.empty() ? built_in(Kind::Null)
                                               : built_in(Kind::String, join(choice.options, ",")));
  }
  return map;
}

// A tree with every supported key of the `hydra` node.
ConfigNode hydra_defaults(const ConfigRequest& request, const std::vector<Override>& overrides,
                          const std::vector<Choice>& choices) {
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
  add("job.override_dirname", built_in(Kind::String, override_dirname(overrides)));
  add("runtime.cwd", built_in(Kind::String, std::filesystem::current_path().string()));
  add("runtime.choices", chosen_options(choices));
  return root;
}

// "agent.backup=mlp" would put a word where an option's values are; "agent/backup=mlp" was meant.
void reject_mistaken_choice(const Override& edit, const std::vector<Choice>& choices) {
  if (edit.action != Override::Action::Set) return;
  if (edit.value->kind != Kind::String || edit.value->is_missing()) return;
  const auto choice = std::ranges::find(choices, edit.key, &Choice::package);
  if (choice == choices.end() || choice->options.empty()) return;
  edit.fail(fmt::format("'{}' holds the values of a group; to choose an option write {}={}",
                        edit.key, choice->key, excerpt(edit.value->text)));
}

}  // namespace

ConfigNode assemble(const ConfigRequest& request, const std::vector<Override>& overrides,
                    Choices choices) {
  const SearchPath search_path(request.search_path);
  const ExpandedDefaults defaults = expand_defaults(search_path, request.name, overrides, choices);
  const ConfigNode supported = hydra_defaults(request, overrides, defaults.choices);

  ConfigNode root = supported;
  root.origin = search_path.find("", request.name)->string();
  for (const ConfigNode& layer : defaults.layers) merge(root, layer, "");
  for (const Override& edit : overrides) {
    if (is_group_override(edit, search_path)) continue;
    if (choices == Choices::Partial && !edit.is_for_hydra()) continue;  // Its key may come later.
    if (edit.is_for_hydra() && edit.action == Override::Action::Delete &&
        supported.find_dotted(edit.key)) {
      edit.fail("a built-in key cannot be deleted");
    }
    reject_mistaken_choice(edit, defaults.choices);
    apply_override(root, edit);
  }

  const ConfigNode& hydra = *root.find("hydra");
  if (!hydra.is_map()) {
    throw InputError("{}: 'hydra' must be a map, not {}", hydra.origin, describe(hydra));
  }
  reject_new_keys(*supported.find("hydra"), hydra, "hydra");
  return root;
}

}  // namespace mctsnet::detail
