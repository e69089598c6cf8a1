// How much of a number can be read from a vector by a weighted sum.
#pragma once

#include <span>
#include <vector>

namespace mctsnet {

struct ProbeSamples {
  /// [samples, width]
  std::vector<float> vectors;
  std::vector<double> targets;
};

/// Ridge regression with an intercept, fitted to `fitting`: its guess for each of `asked`.
std::vector<double> probe_linearly(const ProbeSamples& fitting, const ProbeSamples& asked);

/// R²: 1 if the guesses are right, and 0 if they do no better than the targets' own mean. NaN if
/// the targets all agree.
double explained_variance(std::span<const double> guesses, std::span<const double> targets);

}  // namespace mctsnet
