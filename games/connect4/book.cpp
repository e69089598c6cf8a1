#include "games/connect4/book.h"

#include <algorithm>
#include <cctype>

#include <mctsnet_connect4_book.h>

namespace mctsnet {
namespace {

/// By outcome + 1.
constexpr std::string_view kSigns = "-=+?";
constexpr std::size_t kLineLength = 100;

std::uint64_t key_of(ConnectFour::Position position) { return ConnectFour::key(position); }

}  // namespace

ConnectFourBook::ConnectFourBook(const ConnectFour& rules, int ply)
    : rules_(rules), ply_(ply), positions_{ConnectFour::start()} {
  for (int done = 0; done < ply; ++done) {
    std::vector<Position> next;
    for (const Position position : positions_) {
      for (auto open = rules.playable(position); open != 0; open &= open - 1) {
        const Position child = position.with_stone(open & (0 - open));
        if (!rules.is_over(child))
          next.push_back(std::ranges::min(child, rules.transform(child, 1), {}, key_of));
      }
    }
    std::ranges::sort(next, {}, key_of);
    next.erase(std::ranges::unique(next, {}, key_of).begin(), next.end());
    positions_ = std::move(next);
  }
  results_.assign(positions_.size(), kSigns.back());
}

const ConnectFourBook* ConnectFourBook::shipped(const ConnectFour& rules) {
  if (rules.width() != 7 || rules.height() != 6) return nullptr;
  static const ConnectFourBook book = [&] {
    ConnectFourBook own(rules, 8);
    own.read(kConnectFourBook, "the shipped book");
    return own;
  }();
  return &book;
}

std::size_t ConnectFourBook::index_of(Position position) const {
  check(position.ply() == ply_ && !rules_.is_over(position), "the position is one of the book's");
  return std::ranges::lower_bound(positions_, rules_.canonical_key(position), {}, key_of) -
         positions_.begin();
}

std::optional<int> ConnectFourBook::outcome(Position position) const {
  const char sign = results_[index_of(position)];
  if (sign == kSigns.back()) return std::nullopt;
  return static_cast<int>(kSigns.find(sign)) - 1;
}

void ConnectFourBook::set_outcome(Position position, int outcome) {
  results_[index_of(position)] = kSigns[outcome + 1];
}

std::string ConnectFourBook::heading() const {
  return fmt::format("mctsnet connect4 book {}x{}, ply {}\n", rules_.width(), rules_.height(),
                     ply_);
}

std::string ConnectFourBook::text() const {
  std::string text = heading();
  for (std::size_t first = 0; first < results_.size(); first += kLineLength)
    text += results_.substr(first, kLineLength) + '\n';
  return text;
}

void ConnectFourBook::read(std::string_view text, const std::string& source) {
  if (!text.starts_with(heading())) {
    throw InputError("{}: not a book of ply {} for {}x{}", source, ply_, rules_.width(),
                     rules_.height());
  }
  std::string results(text.substr(heading().size()));
  std::erase_if(results, [](unsigned char letter) { return std::isspace(letter) != 0; });
  if (results.size() != results_.size() || results.find_first_not_of(kSigns) != std::string::npos) {
    throw InputError("{}: must hold one of `{}` for each of {} positions", source, kSigns,
                     results_.size());
  }
  results_ = std::move(results);
}

}  // namespace mctsnet
