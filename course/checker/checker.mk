# SPDX-License-Identifier: GPL-2.0 OR MIT
# Builds the checker from this folder and two headers alone: make -f course/checker/checker.mk
# It is static, because the guest that runs it has no libraries.
BUILD ?= build
CHECKER_OBJECTS := $(patsubst course/checker/%.c,$(BUILD)/checker/%.o, \
	$(wildcard course/checker/*.c course/checker/*/*.c))

$(BUILD)/checker/maze-check: $(CHECKER_OBJECTS)
	@$(CC) -o $@ $^ -pthread -static

$(BUILD)/checker/%.o: course/checker/%.c include/maze.h course/watcher/orders.h \
		$(wildcard course/checker/*.h course/checker/*/*.h)
	@mkdir -p $(@D)
	@$(CC) -std=gnu11 -D_GNU_SOURCE -Iinclude -O2 -Wall -Wextra -Wno-unused-parameter -c -o $@ $<
