# Run as a script at every build. The header is rewritten, and its two users recompiled, only when
# something in it has changed.
execute_process(COMMAND git describe --always --dirty --abbrev=12 --exclude=*
                WORKING_DIRECTORY ${ROOT} OUTPUT_VARIABLE COMMIT RESULT_VARIABLE failed
                OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
if(failed)
  set(COMMIT unknown)
elseif(NOT COMMIT MATCHES "-dirty$")
  # A new source file is compiled in without being listed, but is no change to `git describe`.
  execute_process(COMMAND git ls-files --others --exclude-standard *.cpp *.h
                  WORKING_DIRECTORY ${ROOT} OUTPUT_VARIABLE untracked)
  if(untracked)
    string(APPEND COMMIT -dirty)
  endif()
endif()
file(CONFIGURE OUTPUT ${HEADER} CONTENT [[
#pragma once
#define MCTSNET_VERSION "@VERSION@"
#define MCTSNET_COMMIT "@COMMIT@"
#define MCTSNET_COMPILER "@COMPILER@"
#define MCTSNET_YAML_CPP_VERSION "@YAML_CPP_VERSION@"
]] @ONLY)
