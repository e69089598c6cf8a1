// Values as bytes, between processes of the same program on machines of the same kind.
#pragma once

#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "core/error.h"

namespace mctsnet {

/// Goes either way, so that a type lists its fields once, in a `carry(wire, value)` beside it. One
/// that names them in a structured binding stops compiling when a field is added.
class Wire {
 public:
  /// To write.
  Wire() = default;
  /// To read.
  explicit Wire(std::string bytes) : bytes_(std::move(bytes)), reads_(true) {}

  const std::string& bytes() const { return bytes_; }
  bool has_more() const { return used_ < bytes_.size(); }

  template <class... Values>
  void operator()(Values&... values) {
    (pass(values), ...);
  }

 private:
  template <class Value>
  void pass(Value& value) {
    if constexpr (std::is_trivially_copyable_v<Value>) {
      pass_bytes(&value, sizeof value);
    } else if constexpr (requires { value.resize(0); }) {
      std::size_t size = value.size();
      pass(size);
      value.resize(size);
      for (auto& item : value) pass(item);
    } else if constexpr (requires { value.has_value(); }) {
      bool is_set = value.has_value();
      pass(is_set);
      if (reads_) value = is_set ? Value(std::in_place) : std::nullopt;
      if (value) pass(*value);
    } else if constexpr (requires { value.second; }) {
      (*this)(value.first, value.second);
    } else {
      carry(*this, value);
    }
  }

  void pass_bytes(void* data, std::size_t size) {
    if (!reads_) {
      bytes_.append(static_cast<const char*>(data), size);
      return;
    }
    check(size <= bytes_.size() - used_, "a message holds all that is read from it");
    std::memcpy(data, bytes_.data() + used_, size);
    used_ += size;
  }

  std::string bytes_;
  bool reads_ = false;
  std::size_t used_ = 0;
};

}  // namespace mctsnet
