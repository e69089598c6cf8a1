#include "data/recorded_games.h"

#include <algorithm>

#include "data/arrays.h"

namespace mctsnet::detail {

RecordedGames RecordedGames::take_from(Safetensors& file, const Game& game) {
  RecordedGames games;
  if (!file.arrays.contains("games.ends")) return games;
  games.ends_ = unpack_all<std::int64_t>(file, "games.ends");
  games.moves_ = unpack_all<std::int16_t>(file, "games.moves");
  games.played_ = unpack_all<std::int64_t>(file, "games.played");
  games.origins_ = unpack_all<std::byte>(file, "games.origins");
  games.returns_ = unpack<float>(file, "games.returns", games.ends_.size() * game.spec().players);
  games.origin_rows_ = unpack<std::int64_t>(file, "games.origin_rows", games.ends_.size());

  const auto are_within = [](const auto& numbers, std::int64_t least, std::int64_t end) {
    return std::ranges::all_of(
        numbers, [&](std::int64_t number) { return number >= least && number < end; });
  };
  const std::int64_t moves = std::ssize(games.moves_);
  if (games.ends_.empty() || games.ends_.back() != moves || !std::ranges::is_sorted(games.ends_) ||
      games.ends_.front() < 0 || !are_within(games.played_, 0, moves) ||
      !are_within(games.moves_, 0, game.spec().actions) ||
      !are_within(games.origin_rows_, -1, std::ssize(games.origins_) / std::ssize(game.start()))) {
    throw InputError("the arrays of its games do not fit together");
  }
  return games;
}

void RecordedGames::store_in(Safetensors& file, const Game& game) const {
  const std::int64_t state_size = std::ssize(game.start());
  file.arrays["games.ends"] = pack(ends_, {std::ssize(ends_)});
  file.arrays["games.moves"] = pack(moves_, {std::ssize(moves_)});
  file.arrays["games.played"] = pack(played_, {size()});
  file.arrays["games.origins"] = pack(origins_, {std::ssize(origins_) / state_size, state_size});
  file.arrays["games.returns"] = pack(returns_, {std::ssize(ends_), game.spec().players});
  file.arrays["games.origin_rows"] = pack(origin_rows_, {std::ssize(ends_)});
}

void RecordedGames::add(const GamePart& part, const PlayerValues& returns, const Game& game) {
  const Line& line = part.line;
  for (int ply = 0; const Action move : line.moves) {
    if (!std::ranges::binary_search(part.implied_moves, ply++))
      played_.push_back(std::ssize(moves_));
    moves_.push_back(static_cast<std::int16_t>(move));
  }
  ends_.push_back(std::ssize(moves_));
  returns_.insert(returns_.end(), returns.begin(), returns.begin() + game.spec().players);
  origin_rows_.push_back(line.origin.empty() ? -1 : std::ssize(origins_) / std::ssize(line.origin));
  origins_.insert(origins_.end(), line.origin.begin(), line.origin.end());
}

RecordedGames::Move RecordedGames::at(int index, const Game& game, bool with_line) const {
  const std::int64_t place = played_[index];
  const std::ptrdiff_t number = std::ranges::upper_bound(ends_, place) - ends_.begin();
  Move move{.action = moves_[place]};
  std::copy_n(&returns_[number * game.spec().players], game.spec().players, move.returns.begin());
  if (!with_line) return move;
  move.line.state = game.start();
  if (const std::int64_t row = origin_rows_[number]; row >= 0) {
    const std::size_t size = move.line.state.size();
    move.line = Line::from(copy_of(std::span(origins_).subspan(row * size, size)));
  }
  for (std::int64_t next = number == 0 ? 0 : ends_[number - 1]; next < place; ++next)
    move.line.play(game, moves_[next]);
  return move;
}

}  // namespace mctsnet::detail
