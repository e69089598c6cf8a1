#include "report/inspect/linear_probe.h"

#include <limits>

#include <Eigen/Cholesky>

#include "core/error.h"

namespace mctsnet {
namespace {

/// For each sample. Memories lie in (-1, 1), so this only tames directions that hardly vary.
constexpr double kRidge = 1e-3;

/// [width, samples]
Eigen::MatrixXd columns_of(const ProbeSamples& samples) {
  const Eigen::Index count = std::ssize(samples.targets);
  check(count > 0, "a probe has samples");
  return Eigen::MatrixXf::Map(samples.vectors.data(), std::ssize(samples.vectors) / count, count)
      .cast<double>();
}

auto vector_of(std::span<const double> values) {
  return Eigen::VectorXd::Map(values.data(), std::ssize(values));
}

}  // namespace

std::vector<double> probe_linearly(const ProbeSamples& fitting, const ProbeSamples& asked) {
  Eigen::MatrixXd inputs = columns_of(fitting);
  const Eigen::VectorXd centre = inputs.rowwise().mean();
  inputs.colwise() -= centre;
  const auto targets = vector_of(fitting.targets);
  Eigen::MatrixXd gram = inputs.lazyProduct(inputs.transpose());
  gram.diagonal().array() += kRidge * static_cast<double>(targets.size());
  const Eigen::VectorXd weights = gram.ldlt().solve(inputs.lazyProduct(targets).eval());

  const Eigen::MatrixXd questions = columns_of(asked);
  std::vector<double> guesses;
  for (const auto& question : questions.colwise()) {
    guesses.push_back(targets.mean() + weights.dot(question - centre));
  }
  return guesses;
}

double explained_variance(std::span<const double> guesses, std::span<const double> targets) {
  const double spread = (vector_of(targets).array() - vector_of(targets).mean()).square().sum();
  if (spread < 1e-12) return std::numeric_limits<double>::quiet_NaN();
  return 1 - ((vector_of(guesses) - vector_of(targets)).squaredNorm() / spread);
}

}  // namespace mctsnet
