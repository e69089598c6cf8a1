# make demo    set up, build, train MCTSnet and compare it with UCT and PUCT
# make test    set up, build, run the tests
# make build   set up, build: leaves build/bin/mctsnet
#
# TOOLCHAIN    auto, conda (from environment.yml) or system (the machine's own packages)
# BUILD        the build folder
# CMAKE_FLAGS  more options for CMake
# CTEST_FLAGS  more options for CTest, such as -L quick

TOOLCHAIN ?= auto
BUILD ?= build
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

RUN := TOOLCHAIN=$(TOOLCHAIN) scripts/toolchain

.PHONY: build demo test configure clean
.NOTPARALLEL:

build: configure
	@$(RUN) run cmake --build $(BUILD) --target mctsnet

demo: build
	$(BUILD)/bin/mctsnet compare

test: configure
	@$(RUN) run cmake --build $(BUILD)
	@$(RUN) run ctest --test-dir $(BUILD) --output-on-failure --no-tests=error -j $(JOBS) $(CTEST_FLAGS)

configure:
	@$(RUN) configure $(BUILD) $(CMAKE_FLAGS)

clean:
	rm -rf $(BUILD)
