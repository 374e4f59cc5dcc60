// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The driver's memory: what it holds, who pays for it, and whether what goes out was filled in. */
#include <linux/hashtable.h>
#include <linux/mm.h>
#include <linux/sizes.h>
#include <linux/uaccess.h>

#include "watcher.h"

#define MAX_PLACES	256
#define MAX_BLOCKS	32768
/* So much of a block is poisoned, and of a copy is searched for poison. More would be slow. */
#define POISONED_BYTES	SZ_64K
#define SEARCHED_BYTES	256

/* A call of an allocator. Its name is kept as text, since it is wanted after the driver is gone. */
struct place {
	unsigned long address;
	size_t blocks, bytes;
	char name[WATCH_PLACE_SIZE];
};

struct block {
	struct hlist_node node;
	unsigned long address;
	size_t bytes;
	struct place *place;
	/* It was allocated under the present order, and charged to nobody. */
	bool uncharged;
};

/* The lock guards all of these. When a table is full, further allocations go unrecorded. */
static DEFINE_SPINLOCK(lock);
static struct place places[MAX_PLACES];
static struct block blocks[MAX_BLOCKS];
static unsigned int places_used, blocks_used;
static DEFINE_HASHTABLE(live_blocks, 12);
static HLIST_HEAD(spare_blocks);

static struct place *watch_place(unsigned long address)
{
	struct place *place;

	for (place = places; place < places + places_used; place++)
		if (place->address == address)
			return place;
	if (places_used == MAX_PLACES)
		return NULL;
	places_used++;
	*place = (struct place){ .address = address };
	snprintf(place->name, sizeof(place->name), "%pS", (void *)address);
	return place;
}

static struct block *watch_new_block(void)
{
	struct block *block = hlist_entry_safe(spare_blocks.first, struct block, node);

	if (!block)
		return blocks_used < MAX_BLOCKS ? &blocks[blocks_used++] : NULL;
	hlist_del(&block->node);
	return block;
}

/* A kernel may zero all new memory, which would hide that the driver has not. */
static void watch_poison(const struct watch_call *call)
{
	if (!call->filled && !(call->gfp & __GFP_ZERO))
		memset((void *)call->result, (u8)HEAP_POISON,
		       min_t(size_t, call->allocates, POISONED_BYTES));
}

void watch_allocated(const struct watch_call *call, bool under_order)
{
	struct place *place;
	struct block *block;
	unsigned long flags;

	if (ZERO_OR_NULL_PTR(call->result) || IS_ERR_VALUE(call->result))
		return;
	watch_poison(call);
	spin_lock_irqsave(&lock, flags);
	place = watch_place(call->caller);
	block = place ? watch_new_block() : NULL;
	if (block) {
		*block = (struct block){
			.address = call->result, .bytes = call->allocates, .place = place,
			.uncharged = under_order && !(call->gfp & __GFP_ACCOUNT),
		};
		hash_add(live_blocks, &block->node, block->address);
		place->blocks++;
		place->bytes += block->bytes;
	}
	spin_unlock_irqrestore(&lock, flags);
}

void watch_freed(unsigned long address)
{
	struct block *block;
	unsigned long flags;

	spin_lock_irqsave(&lock, flags);
	hash_for_each_possible(live_blocks, block, node, address) {
		if (block->address != address)
			continue;
		watch_check_freed_locks(address, block->bytes);
		block->place->blocks--;
		block->place->bytes -= block->bytes;
		block->uncharged = false;
		hash_del(&block->node);
		hlist_add_head(&block->node, &spare_blocks);
		break;
	}
	spin_unlock_irqrestore(&lock, flags);
}

/* Gives the place of a block that is held and uncharged, if there is one, and forgets them all. */
void watch_take_uncharged(char *place)
{
	struct block *block;

	spin_lock_irq(&lock);
	for (block = blocks; block < blocks + blocks_used; block++) {
		if (block->uncharged)
			strscpy(place, block->place->name, WATCH_PLACE_SIZE);
		block->uncharged = false;
	}
	spin_unlock_irq(&lock);
}

/* No field of an answer is ever rightly one of the poisons. */
void watch_check_sent(const struct watch_call *call)
{
	u32 words[SEARCHED_BYTES / sizeof(u32)];
	size_t count = min_t(size_t, call->copies, sizeof(words)) / sizeof(u32), i;

	if (copy_from_kernel_nofault(words, call->sends, count * sizeof(u32)))
		return;
	for (i = 0; i < count; i++) {
		if (words[i] != HEAP_POISON && words[i] != STACK_POISON)
			continue;
		watch_find(SAFEGUARDS,
			   "The copy at %pS gave the program %s. That can disclose the kernel's secrets: zero a struct before you fill it in",
			   (void *)call->caller,
			   words[i] == STACK_POISON ? "bytes of a variable that were never set" :
			   "memory that was never filled, or was freed");
		return;
	}
}

int watch_show_allocations(struct seq_file *out, void *unused)
{
	struct place *place;

	spin_lock_irq(&lock);
	for (place = places; place < places + places_used; place++)
		if (place->blocks)
			seq_printf(out, "%zu %zu %s\n", place->blocks, place->bytes, place->name);
	spin_unlock_irq(&lock);
	return 0;
}

void watch_forget_allocations(void)
{
	spin_lock_irq(&lock);
	hash_init(live_blocks);
	INIT_HLIST_HEAD(&spare_blocks);
	places_used = 0;
	blocks_used = 0;
	spin_unlock_irq(&lock);
}
