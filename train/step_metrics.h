// From the measures and gradients of a batch's shards to a line of metrics.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "train/stage.h"

namespace mctsnet::detail {

/// Five digits say all that a noisy measure has to say, in a third of the space.
double rounded(double value);

/// A measure on the host, where ranks can pass it on.
struct Reading {
  std::string name;
  std::vector<double> values;
  bool is_scalar = false;
};
using Readings = std::vector<Reading>;

void carry(auto& wire, Reading& reading) {
  auto& [name, values, is_scalar] = reading;
  wire(name, values, is_scalar);
}

Readings read_measures(const Measures& measures);
Json weighted_mean(const std::vector<Readings>& pieces, const std::vector<double>& shares);

/// The squared length by part, and over all as "total".
using Squares = std::vector<std::pair<std::string, double>>;

Squares squared_norms(const NamedTensors& gradients);
Json norms(const Squares& squares);

/// Each reading's name is its place, such as "a/b".
Json norms_of_means(const std::vector<Readings>& of_shards);

/// Of the batch's gradient, summed over a part's weights, from the spread of the shards' terms.
Json gradient_variances(const std::vector<Squares>& of_shards, const Squares& of_sum);

}  // namespace mctsnet::detail
