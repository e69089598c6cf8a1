// Compiled into each program that links mctsnet: see resources.cmake.
#include "core/resources.h"

namespace {

const bool has_linked_resources = mctsnet::detail::link_resources(MCTSNET_RESOURCES);

}  // namespace
