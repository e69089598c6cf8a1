// The typed tree that every stage of composition works on.
#pragma once

#include <atomic>
#include <string>
#include <string_view>
#include <vector>

namespace mctsnet::detail {

/// Whether the program has read a value. Any thread may set it; a copy starts unread.
class ReadMark {
 public:
  ReadMark() = default;
  ReadMark(const ReadMark& /*other*/) noexcept {}
  ReadMark& operator=(const ReadMark& other) noexcept {
    if (this != &other) read_ = false;
    return *this;
  }

  void set() const { read_ = true; }
  bool is_set() const { return read_; }

 private:
  mutable std::atomic<bool> read_ = false;
};

/// Interpolation is text whose "${" is still to be resolved; in a String it is literal.
enum class Kind { Null, Boolean, Integer, Float, String, Interpolation, List, Map };

struct ConfigNode {
  Kind kind = Kind::Null;
  std::string text{};    ///< A scalar as written: "4453" may be a count or four moves.
  std::string origin{};  ///< "FILE:LINE", or the override that set it.
  std::string name{};    ///< Its key, if its parent is a map.
  std::vector<ConfigNode> children{};
  bool referenced = false;  ///< An interpolation used it, so the program need not.
  ReadMark read{};

  bool is_map() const { return kind == Kind::Map; }
  bool is_list() const { return kind == Kind::List; }
  bool is_scalar() const { return !is_map() && !is_list(); }
  bool is_missing() const { return kind == Kind::String && text == "???"; }

  /// A map's entry, or a list's element by its index; null if there is none.
  const ConfigNode* find(std::string_view key) const;
  ConfigNode* find(std::string_view key);
  /// The same, through several levels.
  const ConfigNode* find_dotted(std::string_view dotted_key) const;
  /// What `find` needs to reach `child`.
  std::string key_of(const ConfigNode& child) const;
  std::vector<std::string> keys() const;

  /// Becomes `value`, under the name that it had.
  void assign(ConfigNode value);
  /// Replaces a map's entry in place, or appends it.
  ConfigNode& set(std::string_view key, ConfigNode value);
  /// Removes a child, which must exist, and returns it.
  ConfigNode take(std::string_view key);
};

/// For messages: "a map", "the string 'x'", "3".
std::string describe(const ConfigNode& node);
/// Why `parent`, whose dotted key is `parent_key`, has no child `key`, with the nearest spelling.
std::string explain_absence(const ConfigNode& parent, std::string_view parent_key,
                            std::string_view key);

}  // namespace mctsnet::detail
