// LibTorch has a CHECK macro of its own, so it must be read before Catch2 replaces it.
#pragma once

#include "nets/torch.h"
#undef CHECK
#include "tests/support/catch.h"
