// fuzzer TARGET CORPUS [LIBFUZZER_OPTION...]. Without arguments it lists the targets.
// libFuzzer has the main function, and calls these two.
#include <cstdint>
#include <cstdlib>

#include <spdlog/spdlog.h>

#include "core/files.h"
#include "tests/fuzz/targets.h"

namespace {

const mctsnet::fuzz::Target*& chosen_target() {
  static const mctsnet::fuzz::Target* target = nullptr;
  return target;
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerInitialize(int* count, char*** words) {
  using mctsnet::fuzz::targets;
  char** argv = *words;
  if (*count < 3 || !targets().contains(argv[1])) {
    for (const auto& [name, target] : targets()) fmt::print("{}\n", name);
    std::exit(*count == 1 ? 0 : 2);  // NOLINT(concurrency-mt-unsafe)
  }
  chosen_target() = &targets().at(argv[1]);
  const auto& seeds = chosen_target()->seeds;
  for (std::size_t seed = 0; seed < seeds.size(); ++seed)
    mctsnet::write_file(fmt::format("{}/seed-{}", argv[2], seed), seeds[seed]);

  spdlog::set_level(spdlog::level::off);
  // libFuzzer would take the target's name for a corpus.
  argv[1] = argv[0];
  --*count;
  ++*words;
  return 0;
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  chosen_target()->accepts({reinterpret_cast<const char*>(data), size});
  return 0;
}
