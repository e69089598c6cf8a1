#include "core/config/defaults_tree.h"

#include <algorithm>
#include <map>
#include <utility>

#include "core/config/config_file.h"
#include "core/config/limits.h"
#include "core/config/package.h"
#include "core/config/spelling.h"
#include "core/error.h"
#include "core/strings.h"

namespace mctsnet::detail {
namespace {

namespace fs = std::filesystem;

// Walks the tree from its last entry to its first. An "override" entry is then met before the
// group that it changes, and the first one met, which is the last one written, wins.
class DefaultsWalk {
 public:
  /// An option may name the choices of an `earlier` walk. Without one, it is left out.
  DefaultsWalk(const SearchPath& search_path, Choices choices, const std::vector<Choice>* earlier)
      : search_path_(search_path), complete_(choices == Choices::Complete), earlier_(earlier) {}

  void obey(const Override& edit) {
    if (search_path_.options(edit.key).empty()) {
      edit.fail(search_path_.explain_unknown_group(edit.key));
    }
    if (edit.action == Override::Action::Force) edit.fail("a group takes + but not ++");
    const bool deletes = edit.action == Override::Action::Delete;
    Default entry{.type = Default::Type::Group,
                  .origin = edit.origin,
                  .group = "/" + edit.key,
                  .package = edit.package};
    if (edit.value) entry.options = option_names(*edit.value);
    if (!deletes && edit.value->kind == Kind::Null) {
      edit.fail(fmt::format("null is no option; ~{} leaves the group out", edit.key));
    }
    if (edit.action == Override::Action::Add) {
      appended_.push_back(std::move(entry));
    } else {
      Changes& changes = deletes ? deletions_ : replacements_;
      changes[choice_key(place_of(entry, {}))] = {entry.options, entry.origin};
    }
  }

  ExpandedDefaults run(const std::string& name) && {
    const std::optional<fs::path> path = search_path_.find("", name);
    if (!path) throw InputError("{}", search_path_.explain_absence("", name));
    ConfigFile file = read_config_file(*path);
    // As in Hydra, every config has this group without listing it.
    file.defaults.insert(
        file.defaults.begin(),
        {.type = Default::Type::Group, .origin = path->string(), .group = "/hydra/launcher"});
    file.defaults.insert(file.defaults.end(), appended_.begin(), appended_.end());
    const std::size_t slash = name.rfind('/');
    const Default primary{.origin = path->string(),
                          .group = slash == std::string::npos ? "" : name.substr(0, slash)};
    visit(*path, file, place_of(primary, {}, file.package));
    if (complete_) {
      reject_unused(replacements_, "change");
      reject_unused(deletions_, "delete");
    }
    std::ranges::reverse(result_.layers);
    std::ranges::reverse(result_.choices);
    return std::move(result_);
  }

 private:
  struct Change {
    std::vector<std::string> options{};
    std::string origin{};
    bool used = false;
  };
  using Changes = std::map<std::string, Change>;  // By choice key.

  void visit(const fs::path& path, const ConfigFile& file, const Place& place) {
    open_files_.push_back(path.lexically_normal().string());
    for (const Default& entry : file.defaults) {
      if (entry.type != Default::Type::Override) continue;
      replacements_.try_emplace(choice_key(place_of(entry, place)),
                                Change{entry.options, entry.origin});
    }
    std::for_each(file.defaults.rbegin(), file.defaults.rend(), [&](const Default& entry) {
      if (entry.type == Default::Type::Self) {
        result_.layers.push_back(nest(file.values, place.package));
        budget_.spend(result_.layers.back(), 0, path.string());
      } else if (entry.type != Default::Type::Override) {
        const Default chosen = entry.type == Default::Type::Group ? choose(entry, place) : entry;
        std::for_each(chosen.options.rbegin(), chosen.options.rend(),
                      [&](const std::string& option) { include(chosen, option, place); });
      }
    });
    open_files_.pop_back();
  }

  // The entry, with the options that the overrides leave it.
  Default choose(Default entry, const Place& parent) {
    const Place place = place_of(entry, parent);
    const std::string key = choice_key(place);
    if (const auto [other, is_new] = listed_in_.try_emplace(key, entry.origin); !is_new) {
      throw InputError(
          "{}: '{}' is already in the defaults list, at {}; to change it write {}=OPTION on the "
          "command line or 'override /{}: OPTION' in a file",
          other->second, key, entry.origin, key, place.group);
    }
    if (const auto found = replacements_.find(key); found != replacements_.end()) {
      found->second.used = true;
      entry.options = found->second.options;
      entry.origin = found->second.origin;
      entry.optional = false;  // A misspelt choice must not pass for an absent file.
    }
    if (const auto found = deletions_.find(key); found != deletions_.end()) {
      Change& deletion = found->second;
      if (!deletion.options.empty() && deletion.options != entry.options) {
        throw InputError("{}: '{}' has another option: {}", deletion.origin, key,
                         join(entry.options, ", "));
      }
      deletion.used = true;
      entry.options.clear();
    }
    if (std::erase(entry.options, "???") > 0 && complete_) {
      throw InputError("{}: '{}' must be chosen, with {}=OPTION (options: {})", entry.origin, key,
                       key, join(search_path_.options(place.group), ", "));
    }
    for (std::string& option : entry.options) option = interpolated(option, entry);
    std::erase(entry.options, "");
    // Hydra's name for no launcher. A file of that name would hide Hydra's own from Python.
    if (key == "hydra/launcher") std::erase(entry.options, "basic");
    result_.choices.push_back({key, place.package, entry.options});
    return entry;
  }

  // With each "${GROUP}" replaced by that group's option; or empty, while that is not known.
  std::string interpolated(std::string option, const Default& entry) {
    for (std::size_t open = 0; (open = option.find("${", open)) != std::string::npos;) {
      result_.has_interpolation = true;
      if (earlier_ == nullptr) return "";
      const std::size_t close = option.find('}', open);
      const std::string group = option.substr(open + 2, close - open - 2);
      const auto choice = std::ranges::find(*earlier_, group, &Choice::key);
      if (close == std::string::npos || choice == earlier_->end() || choice->options.size() != 1) {
        if (!complete_ || (entry.optional && choice != earlier_->end())) return "";
        throw InputError("{}: '{}' must name a group of the defaults list that has one option",
                         entry.origin, option);
      }
      option.replace(open, close + 1 - open, choice->options.front());
      open += choice->options.front().size();
    }
    return option;
  }

  void include(const Default& entry, const std::string& option, const Place& parent) {
    const std::string group = place_of(entry, parent).group;
    const std::optional<fs::path> path = search_path_.find(group, option);
    if (!path && entry.optional) return;
    if (!path) {
      throw InputError("{}: {}", entry.origin, search_path_.explain_absence(group, option));
    }
    if (std::ranges::count(open_files_, path->lexically_normal().string()) > 0) {
      throw InputError("{}: a cycle of defaults: {} -> {}", entry.origin, join(open_files_, " -> "),
                       path->string());
    }
    check_depth(open_files_.size(), entry.origin);
    if (++files_ > kMaxFiles) {
      throw InputError("{}: more than the limit of {} included files", entry.origin, kMaxFiles);
    }
    const ConfigFile file = read_config_file(*path);
    visit(*path, file, place_of(entry, parent, file.package));
  }

  void reject_unused(const Changes& changes, std::string_view verb) const {
    for (const auto& [key, change] : changes) {
      if (change.used) continue;
      if (const auto later = listed_in_.find(key); later != listed_in_.end()) {
        throw InputError("{}: an override must come after its group, but '{}' comes later, at {}",
                         change.origin, key, later->second);
      }
      throw InputError("{}: the defaults list has no '{}' to {}{}", change.origin, key, verb,
                       advice_for_unlisted(key, &changes == &replacements_));
    }
  }

  std::string advice_for_unlisted(const std::string& key, bool could_append) const {
    const auto group_of = [](const std::string& text) { return text.substr(0, text.find('@')); };
    std::vector<std::string> listed;
    std::vector<std::string> same_group;
    for (const auto& [other, origin] : listed_in_) {
      listed.push_back(other);
      if (group_of(other) == group_of(key)) same_group.push_back(other);
    }
    if (!same_group.empty()) return "; it has " + join(same_group, ", ");
    if (key.starts_with("hydra/"))
      return "; of Hydra's own groups, only hydra/launcher is supported";
    if (search_path_.options(group_of(key)).empty()) return did_you_mean(key, listed);
    return could_append ? fmt::format("; +{}=OPTION appends it", key) : "";
  }

  const SearchPath& search_path_;
  bool complete_;
  const std::vector<Choice>* earlier_;
  std::vector<Default> appended_;
  Changes replacements_;
  Changes deletions_;
  std::map<std::string, std::string> listed_in_;  // The origin of each choice key.
  std::vector<std::string> open_files_;
  std::size_t files_ = 0;
  Budget budget_;
  ExpandedDefaults result_;
};

}  // namespace

bool is_group_override(const Override& edit, const SearchPath& search_path) {
  if (edit.package) return true;
  if (edit.value && edit.value->is_map()) return false;
  const bool slash_in_first_word = edit.key.find('/') < edit.key.find('.');
  return slash_in_first_word || !search_path.options(edit.key).empty();
}

ExpandedDefaults expand_defaults(const SearchPath& search_path, const std::string& name,
                                 const std::vector<Override>& overrides, Choices choices) {
  const auto walk_after = [&](const std::vector<Choice>* earlier) {
    DefaultsWalk walk(search_path, choices, earlier);
    for (const Override& edit : overrides) {
      if (is_group_override(edit, search_path)) walk.obey(edit);
    }
    return std::move(walk).run(name);
  };
  ExpandedDefaults first = walk_after(nullptr);
  return first.has_interpolation ? walk_after(&first.choices) : first;
}

}  // namespace mctsnet::detail
