// The raw results that are kept: a record for each job, and some of the models. See
// docs/plans.md.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "jobs/plan.h"

namespace mctsnet {

class Archive {
 public:
  /// Records go in FOLDER/raw and models in FOLDER/models, but those that ship in `shipped`.
  Archive(std::filesystem::path folder, std::filesystem::path shipped);

  /// Null if it has none.
  const Json* find(const std::string& job) const;
  /// Empty if the job keeps none.
  std::filesystem::path model_file(const PlannedJob& job) const;

  /// Throws InputError if a file is in the place of the job's model, and no record says why.
  void refuse_other_model(const PlannedJob& job) const;

  /// Moves a record to FOLDER/raw/outdated.txt, so that no table mixes it with newer ones.
  void set_aside(const std::string& job, const Plan& plan);

  /// From the job's finished run, and `facts` about it. Other processes may be storing too.
  void store(const PlannedJob& job, const std::filesystem::path& run, const Json& facts,
             const Plan& plan);

 private:
  void read(const std::filesystem::path& file);
  /// Null takes it out.
  void replace(const std::string& job, const Json& record, const Plan& plan);

  std::filesystem::path folder_;
  std::filesystem::path shipped_;
  std::map<std::string, Json> records_;
};

}  // namespace mctsnet
