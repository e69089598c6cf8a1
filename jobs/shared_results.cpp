#include "jobs/shared_results.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/file_lock.h"
#include "core/files.h"
#include "core/random.h"

namespace mctsnet {

std::vector<Json> once_in_sweep(const Workplace& workplace, const std::vector<std::string>& keys,
                                const std::function<Json(std::size_t)>& work) {
  std::vector<Json> results(keys.size());
  // A job first does what no other has begun, and only then waits for the rest.
  for (const bool waits : {false, true}) {
    for (std::size_t index = 0; index < keys.size(); ++index) {
      if (!results[index].is_null()) continue;
      if (!workplace.shared_folder || keys[index].empty()) {
        results[index] = work(index);
        continue;
      }
      const std::filesystem::path file =
          *workplace.shared_folder / fmt::format("result-{:016x}.json", hash_bytes(keys[index]));
      FileLock lock(file.string() + ".lock");
      if (!lock.try_lock()) {
        if (!waits) continue;
        lock.lock();
      }
      if (!std::filesystem::exists(file)) write_file(file, json_text(work(index)));
      results[index] = read_json_lines(file).at(0);
    }
  }
  return results;
}

}  // namespace mctsnet
