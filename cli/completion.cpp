#include "cli/completion.h"

#include <iterator>
#include <set>
#include <sstream>

#include "cli/arguments.h"
#include "cli/vocabulary.h"
#include "jobs/command.h"

namespace mctsnet::cli {
namespace {

std::set<std::string> candidates_after(const std::vector<std::string>& earlier,
                                       const std::string& word) {
  if (word.starts_with('-')) {
    const std::vector<std::string> flags = flag_names();
    return {flags.begin(), flags.end()};
  }
  std::set<std::string> candidates;
  Arguments arguments = parse_arguments(earlier);
  if (arguments.command.empty()) {
    for (const Command& command : commands()) candidates.emplace(command.name);
    return candidates;
  }
  const std::string_view positional_key = find_command(arguments.command).positional_key;
  if (!positional_key.empty()) return {};  // The shell offers paths.

  // A sweep does not compose, and does not change which keys there are.
  std::erase_if(arguments.overrides, [](const std::string& text) {
    return text.find_first_of(",(") != std::string::npos;
  });
  const Vocabulary vocabulary = vocabulary_of(arguments.config_request(positional_key));
  const bool wants_option = word.find('=') != std::string::npos;
  for (const auto& [group, options] : vocabulary.groups) {
    for (const std::string& option : options) {
      candidates.insert(fmt::format("{}={}", group, wants_option ? option : ""));
    }
  }
  if (!wants_option) {
    for (const Config& value : vocabulary.values) candidates.insert(value.key() + '=');
  }
  return candidates;
}

}  // namespace

std::string bash_completion_script(const std::string& program) {
  std::string quoted;
  for (const char letter : program) quoted += letter == '\'' ? R"('\'')" : std::string(1, letter);
  return R"(_mctsnet() {
  local line=${COMP_LINE:0:COMP_POINT} candidate
  # Bash replaces only $2, which stops at = and @, and not the whole word.
  local word=${line##* }
  local kept=${word%"$2"}
  COMPREPLY=()
  while IFS= read -r candidate; do
    COMPREPLY+=("${candidate#"$kept"}")
  done < <("$1" --complete "$line" 2>/dev/null)
  if [[ ${COMPREPLY[0]-} == *= ]]; then compopt -o nospace 2>/dev/null; fi
  return 0
}
complete -o default -F _mctsnet ')" +
         quoted + "'\n";
}

std::string completions(const std::string& line) {
  const std::size_t space = line.rfind(' ');
  if (space == std::string::npos) return "";
  const std::string word = line.substr(space + 1);
  std::istringstream before(line.substr(0, space));
  std::string program;
  before >> program;

  std::string text;
  for (const std::string& candidate :
       candidates_after({std::istream_iterator<std::string>(before), {}}, word)) {
    if (candidate.starts_with(word)) text += candidate + '\n';
  }
  return text;
}

}  // namespace mctsnet::cli
