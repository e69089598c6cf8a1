#include "core/config/sweep_values.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <utility>

#include <fnmatch.h>

#include "core/config/config_file.h"
#include "core/config/limits.h"
#include "core/config/scalar.h"
#include "core/error.h"
#include "core/strings.h"

namespace mctsnet::detail {
namespace {

// Matches arguments to `names`, by position and then by name. An absent one is null.
template <std::size_t Count>
std::array<const ConfigNode*, Count> bind_arguments(
    const Override& edit, const std::array<std::string_view, Count>& names,
    std::string_view usage) {
  std::array<const ConfigNode*, Count> bound{};
  std::size_t position = 0;
  for (const SweepArgument& argument : edit.sweep->arguments) {
    const std::size_t index = argument.name.empty()
                                  ? position++
                                  : std::ranges::find(names, argument.name) - names.begin();
    if (index >= Count || bound[index]) edit.fail(usage);
    bound[index] = &argument.value;
  }
  return bound;
}

// digits * 10^exponent. In binary, three steps of 0.1 would end on 0.30000000000000004.
struct Decimal {
  std::int64_t digits = 0;
  int exponent = 0;
};

Decimal to_decimal(const ConfigNode& number, const Override& edit) {
  if (number.kind == Kind::Integer && integer_value(number)) return {*integer_value(number), 0};
  if (number.kind != Kind::Float || !std::isfinite(float_value(number))) {
    edit.fail("range needs finite numbers that fit 64 bits, got " + describe(number));
  }
  const std::vector<std::string> parts = split(fmt::format("{}", float_value(number)), 'e');
  std::string mantissa = parts.front();
  int exponent = parts.size() > 1 ? std::stoi(parts.back()) : 0;
  if (const std::size_t point = mantissa.find('.'); point != std::string::npos) {
    mantissa.erase(point, 1);
    exponent -= static_cast<int>(mantissa.size() - point);
  }
  return {std::stoll(mantissa), exponent};
}

// The number in units of 10^exponent, small enough that sums of two cannot overflow.
std::int64_t in_units(Decimal number, int exponent, const Override& edit) {
  constexpr std::int64_t kBound = 900'000'000'000'000'000;
  for (; number.digits > -kBound && number.digits < kBound; number.digits *= 10) {
    if (number.exponent-- == exponent) return number.digits;
  }
  edit.fail("range needs more than 17 digits");
}

std::vector<std::string> range_values(const Override& edit) {
  constexpr std::string_view kUsage = "expected range(stop) or range(start, stop[, step])";
  auto [start, stop, step] = bind_arguments<3>(edit, {"start", "stop", "step"}, kUsage);
  if (!stop && edit.sweep->arguments.front().name.empty()) std::swap(start, stop);
  if (!stop) edit.fail(kUsage);

  const Decimal first = start ? to_decimal(*start, edit) : Decimal{0, 0};
  const Decimal last = to_decimal(*stop, edit);
  const Decimal stride = step ? to_decimal(*step, edit) : Decimal{1, 0};
  if (stride.digits == 0) edit.fail("the step of a range cannot be 0");
  const int exponent = std::min({first.exponent, last.exponent, stride.exponent});
  const std::int64_t end = in_units(last, exponent, edit);
  const std::int64_t by = in_units(stride, exponent, edit);
  const bool integers = std::ranges::all_of(edit.sweep->arguments, [](const SweepArgument& given) {
    return given.value.kind == Kind::Integer;
  });

  std::vector<std::string> values;
  for (auto at = in_units(first, exponent, edit); by > 0 ? at < end : at > end; at += by) {
    if (values.size() == kMaxJobs) {
      edit.fail(fmt::format("the sweep has more than the limit of {} jobs", kMaxJobs));
    }
    const ConfigNode exact{.kind = Kind::Float, .text = fmt::format("{}e{}", at, exponent)};
    values.push_back(integers ? std::to_string(at) : python_text(exact));
  }
  if (values.empty()) edit.fail("the range is empty");
  return values;
}

std::vector<std::string> glob_values(const Override& edit, const SearchPath& search_path) {
  constexpr std::string_view kUsage = "expected glob(include[, exclude])";
  const auto [include, exclude] = bind_arguments<2>(edit, {"include", "exclude"}, kUsage);
  if (!include) edit.fail(kUsage);
  const std::vector<std::string> options = search_path.options(edit.key);
  if (options.empty()) {
    edit.fail("glob picks among a group's options: " + search_path.explain_unknown_group(edit.key));
  }
  const auto matches = [](const ConfigNode* patterns, const std::string& option) {
    return patterns &&
           std::ranges::any_of(option_names(*patterns), [&](const std::string& pattern) {
             return fnmatch(pattern.c_str(), option.c_str(), 0) == 0;
           });
  };
  std::vector<std::string> values;
  for (const std::string& option : options) {
    if (matches(include, option) && !matches(exclude, option)) values.push_back(option);
  }
  if (values.empty()) {
    edit.fail(fmt::format("no option matches (options: {})", join(options, ", ")));
  }
  return values;
}

}  // namespace

std::vector<std::string> sweep_values(const Override& edit, const SearchPath& search_path) {
  if (edit.sweep->function == Sweep::Function::Range) return range_values(edit);
  if (edit.sweep->function == Sweep::Function::Glob) return glob_values(edit, search_path);
  std::vector<std::string> values;
  values.reserve(edit.sweep->arguments.size());
  for (const SweepArgument& argument : edit.sweep->arguments) values.push_back(argument.written);
  return values;
}

}  // namespace mctsnet::detail
