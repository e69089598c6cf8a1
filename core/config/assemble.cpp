#include "core/config/assemble.h"

#include <algorithm>
#include <string>
#include <utility>

#include "core/config/edit.h"
#include "core/config/hydra_node.h"
#include "core/error.h"
#include "core/strings.h"

namespace mctsnet::detail {
namespace {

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
  const ConfigNode supported = hydra_defaults(request, defaults.choices);

  ConfigNode root = supported;
  root.origin = search_path.find("", request.name)->string();
  for (const ConfigNode& layer : defaults.layers) merge(root, layer, "");
  for (const Override& edit : overrides) {
    if (is_group_override(edit, search_path)) continue;
    if (choices == Choices::Partial && !edit.is_for_hydra()) continue;  // Its key may come later.
    if (edit.is_for_hydra() && !edit.key.starts_with("hydra/"))
      check_hydra_override(supported, root, edit);
    reject_mistaken_choice(edit, defaults.choices);
    apply_override(root, edit);
  }

  complete_hydra_node(root, supported, overrides);
  return root;
}

}  // namespace mctsnet::detail
