#include "train/shared_tower.h"

#include <utility>

#include "core/files.h"

namespace mctsnet {

SharedTower::SharedTower(std::filesystem::path file) : file_(std::move(file)) {
  lock_.emplace(file_.string() + ".lock").lock();
  if (std::filesystem::exists(file_)) lock_.reset();
}

std::string SharedTower::copy_into(const Model& model, const GameSpec& spec) const {
  model.take_parts(file_, spec, {"tower"});
  return read_file(file_.string() + ".jsonl", std::size_t{4} << 30);
}

void SharedTower::publish(const Model& model, const std::string& metrics_lines) {
  write_file(file_.string() + ".jsonl", metrics_lines);
  save_checkpoint(file_, model.tower_alone().to_checkpoint());  // Last, since it says "done".
  lock_.reset();
}

}  // namespace mctsnet
