#include <cstdio>
#include <cstdlib>

#include "cli/program.h"

int main(int argc, char** argv) {
  const int status = mctsnet::run_command_line(argc, argv);
  // LibTorch's static destructors would take a quarter of a short command's time.
  std::fflush(nullptr);
  std::quick_exit(status);
}
