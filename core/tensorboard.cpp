#include "core/tensorboard.h"

#include <string_view>

namespace mctsnet {
namespace {

enum WireType { kVarint = 0, kFixed64 = 1, kBytes = 2, kFixed32 = 5 };

template <class Number>
std::string little_endian(Number number) {
  return {reinterpret_cast<const char*>(&number), sizeof number};
}

std::string varint(std::uint64_t number) {
  std::string bytes;
  for (; number >= 0x80; number >>= 7) bytes += static_cast<char>((number & 0x7F) | 0x80);
  return bytes + static_cast<char>(number);
}

std::string field(int number, WireType type, const std::string& content) {
  return varint((number << 3) | type) + (type == kBytes ? varint(content.size()) : "") + content;
}

/// CRC-32C, rotated and offset as TFRecord wants it.
std::string masked_checksum(std::string_view bytes) {
  std::uint32_t crc = ~0U;
  for (const unsigned char byte : bytes) {
    crc ^= byte;
    for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1) ^ ((crc & 1) != 0 ? 0x82F63B78 : 0);
  }
  crc = ~crc;
  return little_endian<std::uint32_t>(((crc >> 15) | (crc << 17)) + 0xA282EAD8);
}

/// Event: 1 wall_time, 2 step, 3 file_version, 5 summary, 7 session_log.
std::string event_record(double time, const std::string& other_fields) {
  const std::string event = field(1, kFixed64, little_endian(time)) + other_fields;
  const std::string length = little_endian<std::uint64_t>(event.size());
  return length + masked_checksum(length) + event + masked_checksum(event);
}

}  // namespace

std::string tensorboard_header(double time, std::int64_t first_step) {
  const std::string start =
      field(1, kVarint, varint(1));  // SessionLog: 1 status, where 1 is START.
  return event_record(time, field(3, kBytes, "brain.Event:2")) +
         event_record(time, field(2, kVarint, varint(first_step)) + field(7, kBytes, start));
}

std::string tensorboard_scalars(double time, std::int64_t step,
                                const std::vector<std::pair<std::string, float>>& scalars) {
  std::string summary;  // Summary: 1 value, each with 1 tag and 2 simple_value.
  for (const auto& [tag, value] : scalars) {
    summary += field(1, kBytes, field(1, kBytes, tag) + field(2, kFixed32, little_endian(value)));
  }
  return event_record(time, field(2, kVarint, varint(step)) + field(5, kBytes, summary));
}

}  // namespace mctsnet
