#include "core/config/yaml_reader.h"

#include <algorithm>
#include <map>
#include <optional>
#include <sstream>
#include <utility>
#include <vector>

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include "core/config/limits.h"
#include "core/config/scalar.h"
#include "core/error.h"
#include "core/strings.h"

namespace mctsnet::detail {
namespace {

// Builds the tree from the parser's events. YAML::Node would hide duplicate keys and alias cycles.
class TreeBuilder final : public YAML::EventHandler {
 public:
  explicit TreeBuilder(std::string source) : source_(std::move(source)) {}

  ConfigNode take_document() {
    return document_ ? std::move(*document_) : ConfigNode{.kind = Kind::Map, .origin = source_};
  }
  /// The line of the last event, counted from 1.
  int line() const { return line_; }

  void OnDocumentStart(const YAML::Mark& mark) override {
    // An empty second document is a harmless closing "---".
    if (++documents_ > 2) throw InputError("{}: expected a single YAML document", locate(mark));
  }
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    add(start(Kind::Null, "", mark), anchor);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    const bool quoted = tag == "!" || tag == "tag:yaml.org,2002:str";
    if (!quoted) refuse_tag(tag, mark);
    if (!quoted && value == "<<" && wants_key()) open_.back().key_merges = true;
    add(start(quoted ? quoted_kind(value) : yaml_kind(value), value, mark), anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const std::string where = locate(mark);
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) {
      throw InputError("{}: a cycle: this alias is inside the value that it names", where);
    }
    budget_.spend(found->second, open_.size(), where);
    add(found->second, YAML::NullAnchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    refuse_tag(tag, mark);
    open_.push_back({.node = start(Kind::List, "", mark), .anchor = anchor});
  }
  void OnSequenceEnd() override { close(); }

  void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    refuse_tag(tag, mark);
    open_.push_back({.node = start(Kind::Map, "", mark), .anchor = anchor});
  }
  void OnMapEnd() override { close(); }

 private:
  struct OpenContainer {
    ConfigNode node;
    YAML::anchor_t anchor = YAML::NullAnchor;
    std::optional<ConfigNode> key{};  // Waiting for its value.
    bool key_merges = false;
    ConfigNode inherited{.kind = Kind::Map};  // What "<<" brought.
  };

  std::string locate(const YAML::Mark& mark) {
    line_ = mark.line + 1;
    return fmt::format("{}:{}", source_, line_);
  }

  void refuse_tag(const std::string& tag, const YAML::Mark& mark) {
    if (tag.empty() || tag == "?") return;
    throw InputError("{}: the YAML tag '{}' is not supported", locate(mark), excerpt(tag));
  }

  bool wants_key() const {
    return !open_.empty() && open_.back().node.is_map() && !open_.back().key;
  }

  ConfigNode start(Kind kind, const std::string& text, const YAML::Mark& mark) {
    ConfigNode node{.kind = kind, .text = text, .origin = locate(mark)};
    budget_.spend(node, open_.size(), node.origin);
    return node;
  }

  void close() {
    OpenContainer closed = std::move(open_.back());
    open_.pop_back();
    if (!closed.inherited.children.empty()) {
      for (const ConfigNode& own : closed.node.children) closed.inherited.set(own.name, own);
      closed.node.children = std::move(closed.inherited.children);
    }
    add(std::move(closed.node), closed.anchor);
  }

  void add(ConfigNode node, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) {
      budget_.spend(node, open_.size(), node.origin);
      anchors_[anchor] = node;
    }
    if (open_.empty()) {
      if (node.kind == Kind::Null) return;
      if (document_) throw InputError("{}: expected a single YAML document", node.origin);
      document_ = std::move(node);
    } else if (open_.back().node.is_list()) {
      open_.back().node.children.push_back(std::move(node));
    } else if (wants_key()) {
      if (!node.is_scalar() || node.kind == Kind::Null) {
        throw InputError("{}: a key cannot be {}", node.origin, describe(node));
      }
      open_.back().key = std::move(node);
    } else {
      add_entry(open_.back(), std::move(node));
    }
  }

  static void add_entry(OpenContainer& map, ConfigNode value) {
    const ConfigNode key = *std::exchange(map.key, std::nullopt);
    value.origin = key.origin;  // The parser places an empty value on the next line.
    if (std::exchange(map.key_merges, false)) {
      inherit(map.inherited, value);
    } else if (const ConfigNode* const first = map.node.find(key.text)) {
      throw InputError("{}: duplicate key '{}', first set in {}", key.origin, excerpt(key.text),
                       first->origin);
    } else {
      map.node.set(key.text, std::move(value));
    }
    if (map.node.children.size() + map.inherited.children.size() > kMaxKeysInMap) {
      throw InputError("{}: more than the limit of {} keys in a map", key.origin, kMaxKeysInMap);
    }
  }

  static void inherit(ConfigNode& inherited, const ConfigNode& value) {
    if (value.is_scalar()) {
      throw InputError("{}: '<<' merges maps, not {}", value.origin, describe(value));
    }
    if (value.is_map()) {
      for (const ConfigNode& entry : value.children) inherited.set(entry.name, entry);
      return;
    }
    // Backwards, because the first map of a list wins.
    std::for_each(value.children.rbegin(), value.children.rend(),
                  [&](const ConfigNode& map) { inherit(inherited, map); });
  }

  std::string source_;
  int line_ = 1;
  int documents_ = 0;
  std::optional<ConfigNode> document_;
  std::vector<OpenContainer> open_;
  std::map<YAML::anchor_t, ConfigNode> anchors_;
  Budget budget_;
};

// The parser takes some tab-indented lines for the rest of the value above them.
void refuse_tabs(const std::vector<std::string>& lines, const std::string& source) {
  for (std::size_t index = 0; index < lines.size(); ++index) {
    const std::string& line = lines[index];
    const std::size_t content = line.find_first_not_of(" \t");
    if (content != std::string::npos && line[content] != '#' && line.find('\t') < content) {
      throw InputError("{}:{}: a tab in the indentation; YAML needs spaces", source, index + 1);
    }
  }
}

}  // namespace

ConfigNode read_yaml(std::string_view text, const std::string& source) {
  if (text.ends_with('\n')) text.remove_suffix(1);
  const std::vector<std::string> lines = split(text, '\n');
  refuse_tabs(lines, source);

  // The parser notices an unclosed quote only if the text ends in the middle of a line.
  std::istringstream stream(std::string(text) + "\n#");
  TreeBuilder builder(source);
  try {
    YAML::Parser parser(stream);
    while (parser.HandleNextDocument(builder)) {
    }
  } catch (const YAML::Exception& error) {
    // What was left open is reported at the end of the text, far from its cause.
    const bool at_end = std::cmp_greater_equal(error.mark.line, lines.size());
    const bool open_quote = error.msg == YAML::ErrorMsg::EOF_IN_SCALAR;
    const bool hard_space = std::ranges::any_of(lines, [](std::string_view line) {
      return line.find("\xC2\xA0") != std::string_view::npos;
    });
    throw InputError(
        "{}:{}: invalid YAML: {}{}", source, at_end ? builder.line() : error.mark.line + 1,
        open_quote ? "a quote here or just below is never closed" : error.msg,
        hard_space ? "; the file has a no-break space (U+00A0), which is no space to YAML" : "");
  }
  return builder.take_document();
}

}  // namespace mctsnet::detail
