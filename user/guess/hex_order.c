// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Programs differ in which bit of a hexadecimal digit stands for which side of its cell. We take
 * the order in which neighbours agree about the walls between them.
 */
#include "guess.h"
#include "share.h"

/*
 * A plain grid has a wall, a floor and two markers. With no more digits than that, all must agree.
 */
#define PLAIN_SYMBOLS	4
/* With more, a file may have faults in so many of its cells, and is then refused by its place. */
#define MOST_FAULTY	SHARE(1, 4)
/* One fault is worse than the two doors that a proper maze may have. */
#define DOORS_A_FAULT	3
/* Each two bits of a number below this give the bit of one side. */
#define ORDERS		256

/*
 * Counts the walls about which neighbours disagree, up to @most. A small maze may agree by chance
 * in a wrong order, but then its border is full of holes. So this also counts the @doors.
 */
static u64 count_faults(const struct hex_rows *hex, const u8 *bit, u64 most, u64 *doors)
{
	u64 faults = 0, border[2] = {};
	const u8 *at = hex->digits;

	for (size_t row = 0; row < hex->rows && faults <= most; row++)
		for (size_t col = 0; col < hex->cols; col++, at++) {
			bool north = *at & bit[SIDE_NORTH], west = *at & bit[SIDE_WEST];

			faults += row && north != !!(*(at - hex->cols) & bit[SIDE_SOUTH]);
			faults += col && west != !!(at[-1] & bit[SIDE_EAST]);
			border[north] += !row;
			border[west] += !col;
			border[!!(*at & bit[SIDE_SOUTH])] += row + 1 == hex->rows;
			border[!!(*at & bit[SIDE_EAST])] += col + 1 == hex->cols;
		}
	*doors = min_t(u64, border[0], border[1]);
	return faults;
}

/* The digits mean something else if they are few, are mostly 0 and 1, or fit no order. */
bool guess_hex_order(struct hex_rows *hex)
{
	u64 cells = hex->rows * hex->cols, high = 0, best = UINT64_MAX, most, faults, doors;
	u32 seen = 0, kinds;

	for (u64 i = 0; i < cells; i++) {
		seen |= 1 << hex->digits[i];
		high += hex->digits[i] > 1;
	}
	kinds = __builtin_popcount(seen);
	if (hex->rows < 2 || is_at_most(high, HALF, cells) || kinds <= 2)
		return false;
	most = kinds > PLAIN_SYMBOLS ? share_of(MOST_FAULTY, cells) : 0;
	for (u32 order = 0; order < ORDERS; order++) {
		const u8 bit[SIDES] = { 1 << (order >> 6), 1 << (order >> 4 & 3),
					1 << (order >> 2 & 3), 1 << (order & 3) };

		if ((bit[0] | bit[1] | bit[2] | bit[3]) != ALL_SIDES)
			continue;
		faults = count_faults(hex, bit, most, &doors);
		if (faults > most || DOORS_A_FAULT * faults + doors >= best)
			continue;
		best = DOORS_A_FAULT * faults + doors;
		most = min_t(u64, most, best / DOORS_A_FAULT);
		memcpy(hex->bit, bit, sizeof(bit));
	}
	return best != UINT64_MAX;
}
