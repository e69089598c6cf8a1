// TensorBoard's event files: TFRecords, each holding one Event protocol buffer. Scalars need so
// few of its fields that they are encoded here, without the protobuf library.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace mctsnet {

/// What an event file starts with. A reader drops what earlier files have from `first_step` on.
/// `time` is in seconds since 1970.
std::string tensorboard_header(double time, std::int64_t first_step);

std::string tensorboard_scalars(double time, std::int64_t step,
                                const std::vector<std::pair<std::string, float>>& scalars);

}  // namespace mctsnet
