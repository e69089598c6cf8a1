#include "core/error.h"

#include <filesystem>

namespace mctsnet::detail {

void fail_check(std::string_view expectation, const std::source_location& where) {
  throw std::logic_error(fmt::format("{}:{}: expected that {}",
                                     std::filesystem::path(where.file_name()).filename().string(),
                                     where.line(), expectation));
}

}  // namespace mctsnet::detail
