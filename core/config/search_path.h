#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace mctsnet::detail {

/// The folders that hold config files. A group is a subfolder's path, such as "agent/backup", and
/// its options are the YAML files in that subfolder of any of them. The top level is the group "".
class SearchPath {
 public:
  /// Throws InputError if a folder does not exist.
  explicit SearchPath(std::vector<std::filesystem::path> folders);

  /// The option's file in the first folder that has it. The extension may be left out.
  std::optional<std::filesystem::path> find(const std::string& group,
                                            const std::string& option) const;
  /// Sorted, and empty if there is no such group.
  std::vector<std::string> options(const std::string& group) const;
  /// Sorted, without the top level.
  std::vector<std::string> groups() const;

  /// Why `find` found nothing, with the nearest spelling and the alternatives.
  std::string explain_absence(const std::string& group, const std::string& option) const;
  std::string explain_unknown_group(const std::string& group) const;

 private:
  std::vector<std::filesystem::path> folders_;
};

}  // namespace mctsnet::detail
