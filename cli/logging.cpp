#include "cli/logging.h"

#include <cerrno>
#include <cstdio>
#include <system_error>

#include <spdlog/sinks/basic_file_sink.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include "core/error.h"

namespace mctsnet::cli {

void log_to_standard_error() {
  spdlog::set_default_logger(spdlog::stderr_logger_mt("mctsnet"));
  spdlog::set_pattern("%T %l: %v");
  spdlog::flush_on(spdlog::level::info);
}

void name_log_lines(const std::string& name) { spdlog::set_pattern("%T " + name + " %l: %v"); }

void also_log_to(const std::filesystem::path& file) {
  const auto sink = std::make_shared<spdlog::sinks::basic_file_sink_mt>(file.string());
  sink->set_pattern("%Y-%m-%d %T %l: %v");
  spdlog::default_logger()->sinks().push_back(sink);
}

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw RunError("cannot write to standard output: {}", std::generic_category().message(errno));
  }
}

}  // namespace mctsnet::cli
