# SPDX-License-Identifier: GPL-2.0 OR MIT
.PHONY: bench

$(BUILD)/bench/maze-bench: $(call objects,tests/bench/queries.c $(filter-out user/main.c,$(MAZECTL)))
	$(LINK) $(OWN_LIBS)

$(BUILD)/bench/boost: tests/bench/boost.cpp
	@mkdir -p $(@D) && $(CXX) -std=c++17 -O2 -DNDEBUG -o $@ $<

bench:
	@scripts/deps bench
	@$(MAKE) -s -j$$(nproc) mazectl $(BUILD)/bench/maze-bench $(BUILD)/bench/boost
	@tests/bench/run $(PARTS)
