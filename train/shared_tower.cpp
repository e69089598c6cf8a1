#include "train/shared_tower.h"

#include <utility>

#include "core/files.h"

namespace mctsnet {

SharedTower::SharedTower(std::filesystem::path file) : file_(std::move(file)) {
  lock_.emplace(file_.string() + ".lock").lock();
  if (std::filesystem::exists(file_)) lock_.reset();
}

std::string SharedTower::copy_into(const Checkpoint& tower, const GameSpec& spec) const {
  copy_tensors(load_checkpoint(file_, spec).tensors, "", tower.tensors, file_.string());
  return read_file(file_.string() + ".jsonl", std::size_t{4} << 30);
}

void SharedTower::publish(const Checkpoint& tower, const std::string& metrics_lines) {
  write_file(file_.string() + ".jsonl", metrics_lines);
  save_checkpoint(file_, tower);  // Last, since it says "done".
  lock_.reset();
}

}  // namespace mctsnet
