#include "games/catalog.h"

#include "games/connect4/rules.h"
#include "games/rules.h"
#include "games/tictactoe/rules.h"

namespace mctsnet {
namespace {

const bool tictactoe =
    Games::add("tictactoe", [](const Config&) { return make_game(TicTacToe()); });

const bool connect4 = Games::add("connect4", [](const Config& config) {
  const int width = config["width"].integer(ConnectFour::kMinSide, ConnectFour::kMaxWidth);
  const int height = config["height"].integer(ConnectFour::kMinSide, ConnectFour::kMaxHeight);
  if (!ConnectFour::fits(width, height)) {
    config["width"].fail(fmt::format(
        "a board {} wide and {} high does not fit: width * (height + 1) must be at most 64", width,
        height));
  }
  return make_game(ConnectFour(width, height));
});

}  // namespace
}  // namespace mctsnet
