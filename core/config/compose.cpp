#include "core/config/compose.h"

#include "core/config/assemble.h"
#include "core/config/interpolation.h"
#include "core/config/yaml_writer.h"
#include "core/error.h"
#include "core/strings.h"

namespace mctsnet {
namespace {

using detail::ConfigNode;

ConfigNode assemble_one_job(const ConfigRequest& request) {
  std::vector<detail::Override> overrides;
  for (const std::string& text : request.overrides) {
    const detail::Override& edit = overrides.emplace_back(detail::parse_override(text));
    if (edit.sweep) {
      edit.fail(
          fmt::format("this is a sweep; add -m to run it, or write {0}=[a,b] for a list "
                      "or \"{0}='a,b'\" for text",
                      edit.target()));
    }
  }
  ConfigNode root = detail::assemble(request, overrides, detail::Choices::Complete);
  // A sweep's parameters are overrides in waiting, and not this job's to resolve.
  if (ConfigNode* const sweeper = root.find("hydra")->find("sweeper")) sweeper->children.clear();
  return root;
}

bool is_built_in(const ConfigNode& root, std::string_view dotted_key) {
  const ConfigNode* const node = root.find_dotted(dotted_key);
  return node && node->origin == detail::kBuiltIn;
}

}  // namespace

ComposedConfig compose(const ConfigRequest& request) {
  ConfigNode root = assemble_one_job(request);
  const bool run_dir_is_default = is_built_in(root, "hydra.run.dir");
  const bool sweep_dir_is_default = is_built_in(root, "hydra.sweep.dir");
  detail::resolve_interpolations(root);
  ConfigNode hydra = root.take("hydra");
  return {.job = detail::ConfigAccess::wrap(std::move(root), ""),
          .hydra = detail::ConfigAccess::wrap(std::move(hydra), "hydra"),
          .run_dir_is_default = run_dir_is_default,
          .sweep_dir_is_default = sweep_dir_is_default};
}

std::string show_config(const ConfigRequest& request, bool resolve, std::string_view package) {
  ConfigNode root = assemble_one_job(request);
  if (resolve) detail::resolve_interpolations(root);
  root.take("hydra");
  if (package.empty() || package == "_global_") return detail::write_yaml(root);

  const ConfigNode* part = &root;
  std::string reached;
  for (const std::string& key : detail::split(package, '.')) {
    const ConfigNode* const child = part->find(key);
    if (!child) throw InputError("--package {}: {}", package, explain_absence(*part, reached, key));
    part = child;
    reached = detail::join(reached, '.', key);
  }
  const std::string header = part->is_map() ? fmt::format("# @package {}\n", package) : "";
  return header + detail::write_yaml(*part);
}

std::string to_yaml(const Config& config) {
  return detail::write_yaml(detail::ConfigAccess::unwrap(config));
}

std::vector<std::pair<std::string, std::vector<std::string>>> list_groups(
    const std::vector<std::filesystem::path>& search_path) {
  const detail::SearchPath folders(search_path);
  std::vector<std::pair<std::string, std::vector<std::string>>> groups;
  for (const std::string& group : folders.groups()) {
    groups.emplace_back(group, folders.options(group));
  }
  return groups;
}

}  // namespace mctsnet
