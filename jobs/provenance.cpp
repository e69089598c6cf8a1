#include "jobs/provenance.h"

#include <ctime>
#include <fstream>

#include <fmt/chrono.h>
#include <nlohmann/json.hpp>
#include <spdlog/version.h>
#include <sys/utsname.h>
#include <torch/version.h>
#include <unistd.h>

#include "core/thread_pool.h"
#include "mctsnet_build_info.h"

namespace mctsnet {
namespace {

std::string processor_name() {
  std::ifstream cpuinfo("/proc/cpuinfo");
  for (std::string line; std::getline(cpuinfo, line);) {
    if (line.starts_with("model name")) return line.substr(line.find(':') + 2);
  }
  return "unknown";
}

std::string dotted(int packed) {
  return fmt::format("{}.{}.{}", packed / 10'000, packed / 100 % 100, packed % 100);
}

}  // namespace

std::string release_number() { return MCTSNET_VERSION; }

std::string version_text() { return "mctsnet " MCTSNET_VERSION " (" MCTSNET_COMMIT ")"; }

Json provenance() {
  utsname system{};
  uname(&system);
  return {
      {"started", fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr)))},
      {"version", MCTSNET_VERSION},
      {"commit", MCTSNET_COMMIT},
      {"libraries",
       {{"compiler", MCTSNET_COMPILER},
        {"libtorch", TORCH_VERSION},
        {"yaml-cpp", MCTSNET_YAML_CPP_VERSION},
        {"fmt", dotted(FMT_VERSION)},
        {"spdlog", dotted(SPDLOG_VERSION)},
        {"nlohmann_json", fmt::format("{}.{}.{}", NLOHMANN_JSON_VERSION_MAJOR,
                                      NLOHMANN_JSON_VERSION_MINOR, NLOHMANN_JSON_VERSION_PATCH)}}},
      {"hardware",
       {{"system", fmt::format("{} {}", system.sysname, system.machine)},
        {"processor", processor_name()},
        {"cores", available_cores()},
        {"memory_bytes", sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE)}}}};
}

}  // namespace mctsnet
