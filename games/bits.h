#pragma once

#include <cstdint>

#ifdef __BMI2__
#include <immintrin.h>
#endif

namespace mctsnet {

/// Only the set bit of `bits` that has `index` others below it.
inline std::uint64_t nth_bit(std::uint64_t bits, int index) {
#if defined(__BMI2__) && !defined(__znver1__) && !defined(__znver2__)  // On those it is microcode.
  return _pdep_u64(std::uint64_t{1} << index, bits);
#else
  for (; index > 0; --index) bits &= bits - 1;
  return bits & (0 - bits);
#endif
}

}  // namespace mctsnet
