#include "core/config/edit.h"

#include <algorithm>

#include "core/config/scalar.h"
#include "core/error.h"
#include "core/strings.h"

namespace mctsnet::detail {
namespace {

using Action = Override::Action;

bool is_unset(const ConfigNode& node) { return node.kind == Kind::Null || node.is_missing(); }

bool same_value(const ConfigNode& left, const ConfigNode& right) {
  const auto is_number = [](const ConfigNode& node) {
    return node.kind == Kind::Integer || node.kind == Kind::Float;
  };
  if (left.kind != right.kind) {
    return is_number(left) && is_number(right) && float_value(left) == float_value(right);
  }
  if (left.is_scalar()) return python_text(left) == python_text(right);
  return left.children.size() == right.children.size() &&
         std::ranges::all_of(left.children, [&](const ConfigNode& child) {
           const ConfigNode* const other = right.find(left.key_of(child));
           return other && same_value(child, *other);
         });
}

// The child under `key`. An override that may add keys gets a new null where there is none.
ConfigNode& descend(ConfigNode& parent, const std::string& parent_key, const std::string& key,
                    const Override& edit) {
  if (ConfigNode* const child = parent.find(key)) return *child;
  if (edit.action == Action::Add || edit.action == Action::Force) {
    if (is_unset(parent)) parent.assign({.kind = Kind::Map, .origin = edit.origin});
    if (parent.is_map()) return parent.set(key, {});
  }
  const bool could_add = edit.action == Action::Set && (parent.is_map() || is_unset(parent));
  edit.fail(explain_absence(parent, parent_key, key) +
            (could_add ? " (a leading + adds a new key)" : ""));
}

void set_value(ConfigNode& target, const Override& edit) {
  const ConfigNode& value = *edit.value;
  if (value.is_scalar()) {
    if (edit.action == Action::Add && !is_unset(target)) {
      edit.fail(fmt::format("'{}' is already set in {}; drop the + to change it", edit.key,
                            target.origin));
    }
    target.assign(value);
    return;
  }
  if (edit.action == Action::Set) reject_new_keys(target, value, edit.key);
  if (target.is_scalar()) {
    target.assign(value);
  } else {
    merge(target, value, edit.key);
  }
}

}  // namespace

void merge(ConfigNode& target, const ConfigNode& source, const std::string& key) {
  if (source.is_missing()) return;
  if (target.is_map() && source.is_map()) {
    for (const ConfigNode& entry : source.children) {
      if (ConfigNode* const existing = target.find(entry.name)) {
        merge(*existing, entry, join(key, '.', entry.name));
      } else {
        target.children.push_back(entry);
      }
    }
    return;
  }
  // An interpolation may stand for a map, whose keys would be lost without a word.
  const bool clash =
      (source.is_map() && (target.is_list() || target.kind == Kind::Interpolation)) ||
      (source.is_list() && target.is_map());
  if (clash) {
    throw InputError("{}: cannot merge {} into '{}', which is {} set in {}", source.origin,
                     describe(source), key, describe(target), target.origin);
  }
  target.assign(source);
}

void reject_new_keys(const ConfigNode& known, const ConfigNode& source, const std::string& key) {
  if (!known.is_map() || !source.is_map()) return;
  for (const ConfigNode& entry : source.children) {
    const ConfigNode* const match = known.find(entry.name);
    if (!match) throw InputError("{}: {}", entry.origin, explain_absence(known, key, entry.name));
    reject_new_keys(*match, entry, join(key, '.', entry.name));
  }
}

void apply_override(ConfigNode& root, const Override& edit) {
  const std::vector<std::string> path = split(edit.key, '.');
  ConfigNode* parent = nullptr;
  ConfigNode* target = &root;
  std::string reached;
  for (const std::string& key : path) {
    parent = target;
    target = &descend(*parent, reached, key, edit);
    reached = join(reached, '.', key);
  }
  if (edit.action != Action::Delete) {
    set_value(*target, edit);
  } else if (!edit.value || edit.value->kind == Kind::Null || same_value(*target, *edit.value)) {
    parent->take(path.back());
  } else {
    edit.fail(fmt::format("'{}' has another value: {}", edit.key, describe(*target)));
  }
}

}  // namespace mctsnet::detail
