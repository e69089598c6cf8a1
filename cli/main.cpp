#include "cli/program.h"

int main(int argc, char** argv) { return mctsnet::run_command_line(argc, argv); }
