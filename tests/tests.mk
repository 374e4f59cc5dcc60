# SPDX-License-Identifier: GPL-2.0 OR MIT
HELPER := $(filter-out course/checker/main.c,$(wildcard course/checker/*.c course/checker/*/*.c)) \
	$(wildcard tests/helper/*.c tests/helper/*/*.c) user/engine/local.c $(SOLVER)
# tests/helper/shortage.c stands between the solver and its allocator.
HELPER_LDFLAGS := -pthread -Wl,--wrap=maze_alloc,--wrap=maze_map_create
EXAMPLES := $(patsubst user/examples/%.c,$(BUILD)/guest-tests/example-%,$(wildcard user/examples/*.c))
SANITIZE := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all
# With short slices, even a small grid fills a slice, and its queue needs many blocks.
SHORT_SLICES := -DMAZE_SLICE=256
HOST_TESTS := tests/cli/*.sh $(addprefix tests/cli/,round-trip.py generate.py draw.py terminal.py readings.py images.py flags.py effects.py answers.py cheapest.py marking.py pictures.py) \
	tests/course/handout.py tests/course/downloads.py tests/course/term.py \
	tests/release/replay.py $(foreach stage,searches astar shortcuts memory costs series bits overflow write twin,'build/tests/maze-test --local $(stage)') \
	build/small-grids build/counted/slices $(foreach stage,astar shortcuts memory costs series,'build/short/maze-test --local $(stage)')

# The longest tests are listed first. A guest may take 2 GiB, so two tests at once are the default.
TEST_JOBS ?= 2
RUN_AT_ONCE = TEST_JOBS=$(TEST_JOBS) tests/run

KERNELS ?= 5.10 6.1 6.12 7 arm64

.PHONY: coverage test test-conform test-deb test-debug test-kernels test-host test-hosts test-mutants host-helpers guest-helpers

$(BUILD)/maze-test: $(call objects,$(HELPER))
	$(LINK) $(HELPER_LDFLAGS)

$(BUILD)/small-grids: $(call objects,tests/readers/small-grids.c $(filter-out user/main.c,$(MAZECTL)))
	$(LINK) $(OWN_LIBS) $(LDLIBS)

# tests/slices/work.c explains how this counts the solver's work.
build/counted/obj/kmod/%.o: private OWN_CFLAGS += -fsanitize-coverage=trace-pc
$(BUILD)/slices: $(call objects,$(wildcard tests/slices/*.c) user/engine/local.c $(SOLVER))
	$(LINK) $(HELPER_LDFLAGS) -Wl,--wrap=maze_yield,--wrap=memcpy,--wrap=memset

# What runs in the guest is static, so that it runs whatever the guest's architecture.
$(BUILD)/guest-tests/maze-test: $(call objects,$(HELPER))
	$(LINK) $(HELPER_LDFLAGS) -static

$(EXAMPLES): $(BUILD)/guest-tests/example-%: $(call objects,user/examples/%.c)
	$(LINK) -static

$(BUILD)/guest-tests/release-client: $(call objects,tests/release/client.c)
	$(LINK) -static

# These two have grids that take several slices, so that a signal can pause them.
$(BUILD)/guest-tests/large-%: user/examples/%.c tests/native/enlarge.sed include/maze.h
	@mkdir -p $(@D) && sed -f tests/native/enlarge.sed $< | $(CC) -Iinclude -static -o $@ -x c -

guest-helpers: $(EXAMPLES) $(addprefix $(BUILD)/guest-tests/,maze-test release-client large-solve large-distance)

# What runs on the host is under the sanitizers, except for half a million small grids.
host-helpers: build/small-grids
	@$(MAKE) -s BUILD=build/tests CFLAGS='$(SANITIZE)' build/tests/mazectl build/tests/maze-test
	@$(MAKE) -s BUILD=build/short CFLAGS='$(SANITIZE) $(SHORT_SLICES)' build/short/maze-test
	@$(MAKE) -s BUILD=build/counted CFLAGS='-O1 -g $(SHORT_SLICES)' build/counted/slices

test-host: mazectl host-helpers
	@$(RUN_AT_ONCE) $(HOST_TESTS)

test:
	@scripts/deps test
	@$(MAKE) -s -j$$(nproc) mazectl host-helpers
	@scripts/kernel >/dev/null
	@$(RUN_AT_ONCE) tests/guest.sh tests/vm/marking.py tests/course/chapters.py tests/vm/vm.sh tests/release/grown.sh tests/vm/interactive.py \
		tests/vm/new-request.py tests/vm/read-only.sh tests/course/class.py \
		'tests/vm/reports.py stock twice user' tests/course/solution.sh $(HOST_TESTS) tests/packages/install.sh tests/vm/watchdog.py tests/vm/host.py tests/vm/container.sh

test-conform:
	@scripts/deps demo
	@tests/run tests/course/faults.py 'tests/vm/reports.py stock'

test-mutants:
	@scripts/deps demo
	@PYTHONPATH=scripts:course tests/mutants/measure.py $(if $(COUNT),--count $(COUNT)) $(if $(JOBS),--jobs $(JOBS)) \
		$(if $(SEED),--seed $(SEED)) $(if $(ONLY),--only '$(ONLY)') $(if $(KEEP_CAUGHT),--keep-caught) \
		$(if $(DRIVER_FOLDER),--driver '$(DRIVER_FOLDER)')

test-debug:
	@scripts/deps debug
	@scripts/kernel debug >/dev/null
	@$(RUN_AT_ONCE) 'tests/guest.sh debug rules' 'tests/guest.sh debug faults' tests/kselftest/install.sh \
		$(if $(PLANTED),tests/debug/planted.py 'tests/vm/reports.py debug')

test-deb: deb
	@scripts/deps deb-test
	@tests/run tests/packages/guest.sh

test-kernels:
	@scripts/deps kernels
	@tests/run $(foreach kernel,$(KERNELS),'STRICT=1 tests/guest.sh $(kernel)') \
		$(foreach kernel,$(KERNELS),'env MAZE_KERNEL=$(kernel) tests/course/solution.sh $(kernel)') \
		$(foreach kernel,$(KERNELS),'env MAZE_KERNEL=$(kernel) tests/course/faults.py')

test-hosts:
	@scripts/deps hosts
	@tests/run tests/hosts/*.sh tests/hosts/families.py tests/hosts/emulators.py

coverage:
	@scripts/deps test
	@$(MAKE) -s -j$$(nproc) mazectl host-helpers
	@$(MAKE) -s -j$$(nproc) BUILD=build/coverage CFLAGS='-O0 --coverage' build/coverage/mazectl build/coverage/maze-test
	@find build/coverage -name '*.gcda' -delete
	@HELPERS="$$PWD/build/coverage" tests/run $(subst build/tests,build/coverage,$(HOST_TESTS)) | tail -n 1
	@for part in kmod/solver user; do \
		printf '%s: ' $$part && find build/coverage/obj/$$part -name '*.o' | xargs gcov -n 2>/dev/null | tail -n 1; \
	done

include tests/bench/bench.mk tests/fuzz/fuzz.mk
