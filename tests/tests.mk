# SPDX-License-Identifier: GPL-2.0 OR MIT
HELPER := $(wildcard tests/helper/*.c tests/helper/*/*.c) user/engines/local.c user/engines/device.c $(SOLVER)
SANITIZE := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all
HOST_TESTS := tests/cli/*.sh $(addprefix tests/cli/,round-trip.py generate.py draw.py terminal.py) \
	$(foreach stage,searches astar memory,'build/tests/maze-test --local $(stage)')

.PHONY: bench test test-conform test-host host-helpers guest-helpers

$(BUILD)/maze-test: $(call objects,$(HELPER))
	$(LINK) -pthread

# What runs in the guest is static, so that it runs whatever the guest's architecture.
$(BUILD)/guest-tests/maze-test: $(call objects,$(HELPER))
	$(LINK) -pthread -static

$(BUILD)/guest-tests/example-solve: $(call objects,user/examples/solve.c)
	$(LINK) -static

guest-helpers: $(addprefix $(BUILD)/guest-tests/,maze-test example-solve)

# What runs on the host is under the sanitizers.
host-helpers:
	@$(MAKE) -s BUILD=build/tests CFLAGS='$(SANITIZE)' build/tests/mazectl build/tests/maze-test

test-host: mazectl host-helpers
	@tests/run $(HOST_TESTS)

test:
	@scripts/deps test
	@$(MAKE) -s -j$$(nproc) mazectl host-helpers guest-helpers
	@scripts/kernel >/dev/null
	@tests/run $(HOST_TESTS) tests/guest.sh tests/vm/vm.sh tests/vm/lab.py

test-conform:
	@scripts/deps demo
	@tests/run tests/vm/mutants.py

$(BUILD)/bench/maze-bench: $(call objects,tests/bench/queries.c $(filter-out user/main.c,$(MAZECTL)))
	$(LINK) $(OWN_LIBS)

$(BUILD)/bench/boost: tests/bench/boost.cpp
	@mkdir -p $(@D) && $(CXX) -std=c++17 -O2 -DNDEBUG -o $@ $<

bench:
	@scripts/deps bench
	@$(MAKE) -s -j$$(nproc) mazectl $(BUILD)/bench/maze-bench $(BUILD)/bench/boost
	@tests/bench/run $(PARTS)
