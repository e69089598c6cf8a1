# Run as a script at every build. The header is rewritten, and its two users recompiled, only when
# something in it has changed.
execute_process(COMMAND git describe --always --dirty --abbrev=12 --exclude=*
                WORKING_DIRECTORY ${ROOT} OUTPUT_VARIABLE COMMIT RESULT_VARIABLE failed
                OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
if(failed)
  set(COMMIT unknown)
endif()
file(CONFIGURE OUTPUT ${HEADER} CONTENT [[
#pragma once
#define MCTSNET_VERSION "@VERSION@"
#define MCTSNET_COMMIT "@COMMIT@"
#define MCTSNET_COMPILER "@COMPILER@"
#define MCTSNET_YAML_CPP_VERSION "@YAML_CPP_VERSION@"
]] @ONLY)
