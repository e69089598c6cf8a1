#include "games/connect4/book.h"

#include <algorithm>

#include "core/files.h"
#include "core/progress.h"
#include "eval/keys.h"
#include "games/connect4/solver.h"
#include "jobs/command.h"

namespace mctsnet::cli {
namespace {

/// Neighbours in the book share much of their search, so each thread takes a run of them.
constexpr int kPositionsPerRun = 256;
constexpr std::size_t kMaxBookBytes = std::size_t{1} << 28;

void complete(ConnectFourBook& book, const ConnectFour& rules, const SolverLimits& limits,
              const std::filesystem::path& file, ThreadPool& pool) {
  std::vector<ConnectFour::Position> open;
  std::ranges::copy_if(book.positions(), std::back_inserter(open),
                       [&](ConnectFour::Position position) { return !book.outcome(position); });
  std::vector solvers(pool.threads(), ConnectFourSolver(rules, limits));
  const int count = static_cast<int>(open.size());
  const int round = pool.threads() * kPositionsPerRun;
  Progress progress("solving", count);
  for (int first = 0; first < count; first += round) {
    for_each_span(pool, std::min(round, count - first), kPositionsPerRun, [&](Span span) {
      ConnectFourSolver& solver = solvers[span.begin / kPositionsPerRun];
      for (int index = first + span.begin; index < first + span.end; ++index) {
        book.set_outcome(open[index], solver.outcome(open[index]));
        progress.advance();
      }
    });
    write_file(file, book.text());
  }
}

Job prepare_book(const Config& config, const GamePtr& game) {
  const GameSpec& spec = game->spec();
  if (spec.name != "connect4") config["game"]["name"].fail("only connect4 has a book");
  const ConnectFour rules(spec.width, spec.height);
  const SolverLimits limits = read_solver_limits(config["solver"]);
  const std::filesystem::path file = config["output"].path();
  // Wider boards have too many positions.
  ConnectFourBook begun(rules,
                        config["ply"].integer(0, spec.width <= 9 ? ConnectFourBook::kMaxPly : 4));
  if (std::error_code unreadable; std::filesystem::exists(file, unreadable))
    begun.read(read_text_file(file, kMaxBookBytes), file.string());
  return [=](const Workplace& workplace) {
    ConnectFourBook book = begun;
    write_file(file, book.text());
    complete(book, rules, limits, file, workplace.pool);
    std::array<int, 3> counts{};
    for (const ConnectFour::Position position : book.positions())
      ++counts[*book.outcome(position) + 1];
    return Outcome{.result = {{"file", file.string()},
                              {"wins", counts[2]},
                              {"draws", counts[1]},
                              {"losses", counts[0]}},
                   .text = fmt::format("{} wins, {} draws and {} losses for the mover: {}\n",
                                       counts[2], counts[1], counts[0], file.string())};
  };
}

const bool has_book = add_command({.name = "book",
                                   .summary = "solve every Connect Four position of one ply",
                                   .prepare = prepare_book});

}  // namespace
}  // namespace mctsnet::cli
