// fuzzer TARGET CORPUS [LIBFUZZER_OPTION...]. Without arguments it lists the targets.
#include <cstdint>

#include <spdlog/spdlog.h>

#include "core/files.h"
#include "tests/fuzz/targets.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerRunDriver(int* argc, char*** argv,
                                   int (*run)(const std::uint8_t* data, std::size_t size));

int main(int argc, char** argv) {
  using mctsnet::fuzz::targets;
  if (argc < 3 || !targets().contains(argv[1])) {
    for (const auto& [name, target] : targets()) fmt::print("{}\n", name);
    return argc == 1 ? 0 : 2;
  }
  static const mctsnet::fuzz::Target& target = targets().at(argv[1]);
  for (std::size_t seed = 0; seed < target.seeds.size(); ++seed)
    mctsnet::write_file(fmt::format("{}/seed-{}", argv[2], seed), target.seeds[seed]);

  spdlog::set_level(spdlog::level::off);
  argv[1] = argv[0];
  --argc;
  ++argv;
  return LLVMFuzzerRunDriver(&argc, &argv, [](const std::uint8_t* data, std::size_t size) {
    target.accepts({reinterpret_cast<const char*>(data), size});
    return 0;
  });
}
