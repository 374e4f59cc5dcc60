# SPDX-License-Identifier: GPL-2.0 OR MIT
.PHONY: bench

# The flags of Linux 6.1 that shape the code. Its thunks against Spectre are left out, since it patches them at boot.
build/as-kernel/obj/kmod/%.o: private OWN_CFLAGS += -mgeneral-regs-only -fno-strict-aliasing -fno-strict-overflow \
	-fno-delete-null-pointer-checks -fno-allow-store-data-races -fconserve-stack -fno-jump-tables \
	-fstack-protector-strong -ftrivial-auto-var-init=zero -falign-jumps=1 -falign-loops=1

$(BUILD)/bench/ours: $(call objects,tests/bench/ours.c $(filter-out user/main.c,$(MAZECTL)))
	$(LINK) $(OWN_LIBS)

$(BUILD)/bench/tcod: $(call objects,tests/bench/tcod.c)
	$(LINK) -ltcod

$(BUILD)/bench/textbook: $(call objects,tests/bench/textbook.c)
	$(LINK)

$(BUILD)/bench/boost: tests/bench/boost.cpp tests/bench/bench.h
	@mkdir -p $(@D) && $(CXX) -std=c++17 -O2 -DNDEBUG -o $@ $<

bench:
	@scripts/deps bench demo
	@$(MAKE) -s -j$$(nproc) mazectl $(addprefix $(BUILD)/bench/,ours tcod textbook boost)
	@$(MAKE) -s -j$$(nproc) BUILD=build/as-kernel CPPFLAGS=-DAS_KERNEL build/as-kernel/bench/ours
	@tests/bench/run $(PARTS)
