#include "games/tablebase.h"

#include <algorithm>
#include <atomic>
#include <list>
#include <mutex>
#include <unordered_map>
#include <utility>

#include <spdlog/spdlog.h>

namespace mctsnet {
namespace {

/// A node of the hash map, its allocation and its bucket.
constexpr std::size_t kBytesPerPosition = 64;
/// A question that has taken this many is worth an estimate, which costs about as much again.
constexpr std::int64_t kPositionsBeforeEstimate = 250'000;
constexpr std::int64_t kPliesOfEstimate = 1'500'000;
constexpr std::int64_t kPositionsBetweenReports = 1'000'000;

/// Chao's (1984) bound on the kinds in a population, from those that a sample has once and twice.
double kinds_behind(std::vector<std::uint64_t>& sample) {
  std::ranges::sort(sample);
  double seen = 0;
  double once = 0;
  double twice = 0;
  for (auto first = sample.begin(); first != sample.end(); ++seen) {
    const auto end = std::find_if(first, sample.end(), [&](auto key) { return key != *first; });
    once += end - first == 1 ? 1 : 0;
    twice += end - first == 2 ? 1 : 0;
    first = end;
  }
  return seen + (once * (once - 1) / (2 * (twice + 1)));
}

}  // namespace

/// Safe to share between threads.
class Tablebase::Table {
 public:
  std::optional<PlayerValues> find(std::uint64_t key) {
    Shard& shard = shard_of(key);
    const std::scoped_lock lock(shard.mutex);
    const auto known = shard.values.find(key);
    return known == shard.values.end() ? std::nullopt : std::optional(known->second);
  }

  void add(std::uint64_t key, const PlayerValues& values) {
    Shard& shard = shard_of(key);
    const std::scoped_lock lock(shard.mutex);
    if (shard.values.emplace(key, values).second) ++size_;
  }

  void clear() {
    for (Shard& shard : shards_) {
      const std::scoped_lock lock(shard.mutex);
      size_ -= std::ssize(shard.values);
      shard.values.clear();
    }
  }

  std::int64_t size() const { return size_; }

 private:
  struct Shard {
    std::mutex mutex;
    std::unordered_map<std::uint64_t, PlayerValues> values;
  };

  Shard& shard_of(std::uint64_t key) { return shards_[mix_bits(key) % shards_.size()]; }

  std::array<Shard, 64> shards_;
  std::atomic<std::int64_t> size_ = 0;
};

double estimate_positions(const Game& game, StateView root, std::int64_t plies) {
  std::vector<std::vector<std::uint64_t>> keys_by_ply;
  Rng rng(game.key(root));
  for (; plies > 0; --plies) {
    State state = copy_of(root);
    for (std::size_t ply = 0; !game.is_over(state); ++ply, --plies) {
      game.play(state, random_action(game, state, rng));
      if (ply == keys_by_ply.size()) keys_by_ply.emplace_back();
      keys_by_ply[ply].push_back(game.key(state));
    }
  }
  double positions = 1;
  for (std::vector<std::uint64_t>& keys : keys_by_ply) positions += kinds_behind(keys);
  return positions;
}

Tablebase::Tablebase(GamePtr game, const SolverLimits& limits, std::shared_ptr<Table> table)
    : game_(std::move(game)),
      budget_(limits),
      table_(table ? std::move(table) : std::make_shared<Table>()),
      capacity_(static_cast<std::int64_t>(limits.bytes() / kBytesPerPosition)) {}

std::shared_ptr<Tablebase::Table> Tablebase::shared_table(const GamePtr& game, int megabytes) {
  struct Kept {
    std::weak_ptr<const Game> game;
    int megabytes = 0;
    std::shared_ptr<Table> table;
  };
  static std::mutex mutex;
  static std::list<Kept> all;
  const std::scoped_lock lock(mutex);
  all.remove_if([](const Kept& kept) { return kept.game.expired(); });
  for (const Kept& kept : all) {
    if (kept.game.lock() == game && kept.megabytes == megabytes) return kept.table;
  }
  all.push_back({game, megabytes, std::make_shared<Table>()});
  return all.back().table;
}

std::int64_t Tablebase::positions() const { return table_->size(); }

Solution Tablebase::solve(StateView state) {
  budget_.start();
  root_ = state;
  added_ = 0;
  const Solution solution = expand(state, 0);
  table_->add(game_->key(state), solution.values);
  return solution;
}

PlayerValues Tablebase::values(StateView state, int depth) {
  const std::uint64_t key = game_->key(state);
  if (const std::optional<PlayerValues> known = table_->find(key)) return *known;
  const PlayerValues found = expand(state, depth).values;
  count_new_position();
  table_->add(key, found);
  return found;
}

void Tablebase::count_new_position() {
  const int megabytes = budget_.limits().megabytes;
  if (++added_ > capacity_) throw TooLarge("unsolved within solver.megabytes={}", megabytes);
  if (added_ == kPositionsBeforeEstimate) {
    if (const double expected = estimate_positions(*game_, root_, kPliesOfEstimate);
        expected > capacity_) {
      throw TooLarge("unsolved within solver.megabytes={}: some {:.0e} positions follow", megabytes,
                     expected);
    }
  }
  if (added_ % kPositionsBetweenReports == 0)
    spdlog::info("solving {}: {} positions so far", game_->spec().identity(), added_);
  // What earlier questions have left must not crowd this one out.
  if (table_->size() >= capacity_) table_->clear();
}

Solution Tablebase::expand(StateView state, int depth) {
  check(depth <= game_->spec().max_plies, "a game ends within its max_plies");
  budget_.tick();
  Solution solution;
  if (game_->is_over(state)) return solution;

  const int mover = game_->mover(state);
  std::vector<PlayerValues> outcomes;
  for (const Action action : game_->legal_actions(state)) {
    State next = copy_of(state);
    PlayerValues outcome = game_->play(next, action);
    outcome += game_->spec().discount * values(next, depth + 1);
    if (mover == kChance) {
      solution.values += static_cast<float>(game_->chance_probability(state, action)) * outcome;
    } else {
      solution.moves.push_back({action, outcome[mover]});
      outcomes.push_back(outcome);
    }
  }
  if (mover == kChance) return solution;

  const std::vector<Action> best = solution.best_moves();
  for (std::size_t move = 0; move < outcomes.size(); ++move) {
    if (std::ranges::binary_search(best, solution.moves[move].action)) {
      solution.values += outcomes[move];
    }
  }
  for (float& value : solution.values) value /= static_cast<float>(best.size());
  return solution;
}

}  // namespace mctsnet
