#include "jobs/logging.h"

#include <cerrno>
#include <cstdio>
#include <system_error>

#include <spdlog/sinks/basic_file_sink.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>
#include <unistd.h>

#include "core/error.h"

namespace mctsnet {
namespace {

bool speaks_aside = false;
bool is_silent = false;

void write_to(std::FILE* stream, std::string_view text) {
  if (is_silent) return;
  if (std::fwrite(text.data(), 1, text.size(), stream) != text.size() || std::fflush(stream) != 0) {
    throw RunError("cannot write to standard {}: {}", stream == stdout ? "output" : "error",
                   std::generic_category().message(errno));
  }
}

}  // namespace

void log_to_standard_error() {
  spdlog::set_default_logger(spdlog::stderr_logger_mt("mctsnet"));
  spdlog::set_pattern("%T %l: %v");
  spdlog::flush_on(spdlog::level::info);
}

void keep_silent() {
  is_silent = true;
  spdlog::set_level(spdlog::level::off);
}

void name_log_lines(const std::string& name) { spdlog::set_pattern("%T " + name + " %l: %v"); }

void also_log_to(const std::filesystem::path& file) {
  const auto sink = std::make_shared<spdlog::sinks::basic_file_sink_mt>(file.string());
  sink->set_pattern("%Y-%m-%d %T %l: %v");
  spdlog::default_logger()->sinks().push_back(sink);
}

void print(std::string_view text) { write_to(stdout, text); }

void say(std::string_view text) { write_to(speaks_aside ? stderr : stdout, text); }

void keep_standard_output_for_json() { speaks_aside = true; }

bool speaks_to_terminal() { return isatty(speaks_aside ? STDERR_FILENO : STDOUT_FILENO) != 0; }

}  // namespace mctsnet
