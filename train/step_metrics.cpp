#include "train/step_metrics.h"

#include <algorithm>
#include <cmath>
#include <map>

#include <nlohmann/json.hpp>

namespace mctsnet::detail {

double rounded(double value) { return std::stod(fmt::format("{:.5g}", value)); }

Readings read_measures(const Measures& measures) {
  Readings readings;
  for (const auto& [name, measure] : measures) {
    readings.push_back({name, to_vector<double>(measure), measure.dim() == 0});
  }
  return readings;
}

Json weighted_mean(const std::vector<Readings>& pieces, const std::vector<double>& shares) {
  Json means = Json::object();
  for (std::size_t index = 0; index < pieces.front().size(); ++index) {
    const Reading& first = pieces.front()[index];
    std::vector<double> sums(first.values.size());
    for (std::size_t piece = 0; piece < pieces.size(); ++piece) {
      for (std::size_t at = 0; at < sums.size(); ++at) {
        sums[at] += shares[piece] * pieces[piece].at(index).values.at(at);
      }
    }
    std::ranges::transform(sums, sums.begin(), rounded);
    means[first.name] = first.is_scalar ? Json(sums.front()) : Json(sums);
  }
  return means;
}

Squares squared_norms(const NamedTensors& gradients) {
  NamedTensors on_device;
  for (const auto& [name, gradient] : gradients) on_device[name] = gradient.square().sum();
  const std::vector<double> on_host = to_vector<double>(flatten_tensors(on_device));
  std::map<std::string, double> squares;
  for (auto square = on_host.begin(); const auto& [name, gradient] : gradients) {
    squares[part_of(name)] += *square;
    squares["total"] += *square++;
  }
  return {squares.begin(), squares.end()};
}

Json norms(const Squares& squares) {
  Json norms = Json::object();
  for (const auto& [part, square] : squares) norms[part] = rounded(std::sqrt(square));
  return norms;
}

Json norms_of_means(const std::vector<Readings>& of_shards) {
  Json norms = Json::object();
  for (std::size_t index = 0; const Reading& first : of_shards.front()) {
    double square = 0;
    for (std::size_t at = 0; at < first.values.size(); ++at) {
      double sum = 0;
      for (const Readings& shard : of_shards) sum += shard.at(index).values.at(at);
      square += sum * sum;
    }
    norms[Json::json_pointer('/' + first.name)] =
        rounded(std::sqrt(square) / std::ssize(of_shards));
    ++index;
  }
  return norms;
}

Json gradient_variances(const std::vector<Squares>& of_shards, const Squares& of_sum) {
  const auto shards = static_cast<double>(of_shards.size());
  Json variances = Json::object();
  for (std::size_t part = 0; part < of_sum.size(); ++part) {
    double squares = 0;
    for (const Squares& shard : of_shards) squares += shard.at(part).second;
    variances[of_sum[part].first] =
        rounded(std::max(0.0, (shards * squares) - of_sum[part].second) / (shards - 1));
  }
  return variances;
}

}  // namespace mctsnet::detail
