# make demo    set up, build, train MCTSnet and compare it with UCT and PUCT
# make test    set up, build, run the tests
# make build   set up, build: leaves build/bin/mctsnet
# make python  the same, and the Python package: leaves build/bin/python, which imports it
# make install  build, and install under PREFIX what runs without this checkout
# make package  build for any CPU, and pack the same as build-package/mctsnet-*.tar.gz
# make paper   rebuild the tables from the stored results, and typeset build/paper.pdf
# make gpu-check  build for CUDA, and compare a GPU with the CPU
#
# CUDA         1 builds against a CUDA LibTorch, which needs no GPU
# TOOLCHAIN    auto, conda (from environment.yml) or system (the machine's own packages)
# BUILD        the build folder
# PREFIX       where to install; by default ~/.local
# CMAKE_FLAGS  more options for CMake
# CTEST_FLAGS  more options for CTest, such as -L quick

TOOLCHAIN ?= auto
CUDA ?= 0
BUILD ?= build
PREFIX ?= $(HOME)/.local
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

RUN = TOOLCHAIN=$(TOOLCHAIN) CUDA=$(CUDA) scripts/toolchain

.PHONY: build demo python test install package paper gpu-check configure clean
.NOTPARALLEL:

build: configure
	@$(RUN) run cmake --build $(BUILD) --target mctsnet

demo: build
	$(BUILD)/bin/mctsnet compare comparison.games=1000

# With TOOLCHAIN=system, PYTHON is one that has PyTorch.
python:
	@$(if $(PYTHON),true,scripts/conda-environment python/environment.yml $(CURDIR)/.toolchain/python)
	@$(RUN) configure $(BUILD) $(CMAKE_FLAGS) -DMCTSNET_PYTHON_MODULE=ON \
	  -DPython_EXECUTABLE=$(or $(PYTHON),$(CURDIR)/.toolchain/python/bin/python)
	@$(RUN) run cmake --build $(BUILD) --target mctsnet mctsnet_python

test: configure
	@$(RUN) run cmake --build $(BUILD)
	@$(RUN) run ctest --test-dir $(BUILD) --output-on-failure --no-tests=error -j $(JOBS) $(CTEST_FLAGS)

install: build
	@$(RUN) run cmake --install $(BUILD) --prefix "$(PREFIX)" >/dev/null
	@echo "Installed $(PREFIX)/bin/mctsnet"

# An archive goes to other machines, so it must not use this one's instructions.
package:
	@$(MAKE) --no-print-directory build BUILD=$(BUILD)-package \
	  CMAKE_FLAGS="-DMCTSNET_NATIVE=OFF $(CMAKE_FLAGS)"
	@$(RUN) run cpack --config $(BUILD)-package/CPackConfig.cmake

paper: build
	$(BUILD)/bin/mctsnet reproduce table=all stored=only output=paper/results \
	  hydra.run.dir=$$(mktemp -d) >/dev/null
	@scripts/conda-environment paper/environment.yml $(CURDIR)/.toolchain/paper
	.toolchain/paper/bin/typst compile paper/paper.typ $(BUILD)/paper.pdf

# The first run fails where there is no GPU; the tests would only be skipped.
gpu-check: override CUDA = 1
gpu-check: build
	$(BUILD)/bin/mctsnet solve game=tictactoe device=cuda >/dev/null
	@$(RUN) run cmake --build $(BUILD) --target test_torch
	@$(RUN) run ctest --test-dir $(BUILD) --output-on-failure --no-tests=error -L gpu
	scratch=$$(mktemp -d) && $(BUILD)/bin/mctsnet train -m +experiment=smoke device=cuda seed=0,1 \
	  data.cache=$$scratch/cache hydra.sweep.dir=$$scratch/sweep && rm -r $$scratch
	for precision in float32 tf32 bfloat16; do \
	  $(BUILD)/bin/mctsnet bench device=cuda precision=$$precision 'suites=[training,gru,scaling]' || exit; \
	done

configure:
	@$(RUN) configure $(BUILD) $(CMAKE_FLAGS)

clean:
	rm -rf $(BUILD)
