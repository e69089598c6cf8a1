// Go's files: SGF records, and diagrams as setups.
#pragma once

#include <memory>

#include "games/go/referee.h"
#include "games/notation.h"

namespace mctsnet::go {

std::unique_ptr<Notation> make_notation(std::unique_ptr<const Referee> referee);

}  // namespace mctsnet::go
