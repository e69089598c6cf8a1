#include "core/config/search_path.h"

#include <set>
#include <system_error>
#include <utility>

#include "core/config/spelling.h"
#include "core/error.h"
#include "core/strings.h"

namespace mctsnet::detail {
namespace {

namespace fs = std::filesystem;

bool is_file(const fs::path& path) {
  std::error_code absent;
  return fs::is_regular_file(path, absent);
}

bool is_folder(const fs::path& path) {
  std::error_code absent;
  return fs::is_directory(path, absent);
}

bool has_yaml_extension(const fs::path& path) {
  return path.extension() == ".yaml" || path.extension() == ".yml";
}

// Leaves out hidden files, such as those that editors and archivers drop.
std::vector<fs::path> visible_entries(const fs::path& folder) {
  std::vector<fs::path> entries;
  if (!is_folder(folder)) return entries;
  std::error_code error;
  for (fs::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
    if (!at->path().filename().string().starts_with('.')) entries.push_back(at->path());
  }
  if (error) throw InputError("{}: cannot list: {}", folder.string(), error.message());
  return entries;
}

void collect_groups(const fs::path& folder, const std::string& group,
                    std::set<std::string>& groups) {
  for (const fs::path& entry : visible_entries(folder)) {
    if (!group.empty() && has_yaml_extension(entry) && is_file(entry)) groups.insert(group);
    // Below the top level a link could lead in a circle.
    if (is_folder(entry) && (group.empty() || !fs::is_symlink(entry))) {
      collect_groups(entry, join(group, '/', entry.filename().string()), groups);
    }
  }
}

}  // namespace

SearchPath::SearchPath(std::vector<fs::path> folders) : folders_(std::move(folders)) {
  for (const fs::path& folder : folders_) {
    if (!is_folder(folder)) throw InputError("{}: no such config folder", folder.string());
  }
}

std::optional<fs::path> SearchPath::find(const std::string& group,
                                         const std::string& option) const {
  for (const fs::path& folder : folders_) {
    fs::path named = folder / group / option;
    if (has_yaml_extension(named) && is_file(named)) return named;
    std::string yaml = named.string() + ".yaml";
    std::string yml = named.string() + ".yml";
    if (is_file(yaml) && is_file(yml)) {
      throw InputError("both {} and {} exist; keep one", yaml, yml);
    }
    if (is_file(yaml)) return yaml;
    if (is_file(yml)) return yml;
  }
  return std::nullopt;
}

std::vector<std::string> SearchPath::options(const std::string& group) const {
  std::set<std::string> names;
  for (const fs::path& folder : folders_) {
    for (const fs::path& entry : visible_entries(folder / group)) {
      if (has_yaml_extension(entry) && is_file(entry)) names.insert(entry.stem().string());
    }
  }
  return {names.begin(), names.end()};
}

std::vector<std::string> SearchPath::groups() const {
  std::set<std::string> groups;
  for (const fs::path& folder : folders_) collect_groups(folder, "", groups);
  return {groups.begin(), groups.end()};
}

std::string SearchPath::explain_absence(const std::string& group, const std::string& option) const {
  const std::vector<std::string> known = options(group);
  if (group.empty()) {
    const std::vector<std::string> folders(folders_.begin(), folders_.end());
    return fmt::format("no config '{}' in {}{}", excerpt(option), join(folders, " or "),
                       did_you_mean(option, known));
  }
  if (known.empty()) return explain_unknown_group(group);
  return fmt::format("the group '{}' has no option '{}'{} (options: {})", group, excerpt(option),
                     did_you_mean(option, known), join(known, ", "));
}

std::string SearchPath::explain_unknown_group(const std::string& group) const {
  if (group.starts_with("hydra/") && group != "hydra/launcher")
    return fmt::format("'{}' is unsupported; of Hydra's groups there is only hydra/launcher",
                       excerpt(group));
  const std::vector<std::string> known = groups();
  return fmt::format("no config group '{}'{} (groups: {})", excerpt(group),
                     did_you_mean(group, known), known.empty() ? "none" : join(known, ", "));
}

}  // namespace mctsnet::detail
