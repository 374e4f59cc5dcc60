// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The driver's memory: what it holds, who pays for it, and how it is freed. */
#include <linux/hashtable.h>
#include <linux/mm.h>
#include <linux/sizes.h>

#include "watcher.h"

#define MAX_PLACES	256
#define MAX_BLOCKS	32768
#define TOO_LARGE	SZ_128M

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
	enum watch_family family;
	/* If it is whole pages, the first of them. Its private field then points back here. */
	struct page *page;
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

/*
 * The guest could not give so much, and in trying it would kill the checker. kmalloc() refuses such
 * a size at once, and so does kvmalloc() above INT_MAX. Those are left to warn, if they are to.
 */
bool watch_is_too_large(const struct watch_call *call)
{
	if (call->allocates < TOO_LARGE || call->family != KVMALLOC)
		return call->allocates >= TOO_LARGE && call->family == VMALLOC;
	if (call->allocates > INT_MAX)
		return false;
	/* vmemdup_user() takes no flags. */
	if (!(call->gfp & __GFP_NOWARN) && !call->user)
		watch_find("3-errors.md#the-idea",
			   "A client can make the allocation at %pS too large for memory, and so fill the kernel's log: it needs __GFP_NOWARN",
			   (void *)call->caller);
	return true;
}

static struct page *watch_page_of(const struct watch_call *call)
{
	if (call->family == PAGES_BY_ADDRESS)
		return virt_to_page((void *)call->result);
	return call->family == PAGES ? (struct page *)call->result : NULL;
}

void watch_allocated(const struct watch_call *call, bool under_order)
{
	struct place *place;
	struct block *block;
	struct page *page;
	unsigned long flags;

	if (ZERO_OR_NULL_PTR(call->result) || IS_ERR_VALUE(call->result))
		return;
	page = watch_page_of(call);
	watch_poison(call, page ? page_address(page) : (void *)call->result);
	spin_lock_irqsave(&lock, flags);
	place = watch_place(call->caller);
	block = place ? watch_new_block() : NULL;
	if (block) {
		*block = (struct block){
			.address = call->result, .bytes = call->allocates, .place = place,
			.family = call->family, .page = page,
			.uncharged = under_order && !(call->gfp & __GFP_ACCOUNT),
		};
		if (page)
			set_page_private(page, (ulong)block);
		hash_add(live_blocks, &block->node, block->address);
		place->blocks++;
		place->bytes += block->bytes;
	}
	spin_unlock_irqrestore(&lock, flags);
}

static struct block *watch_block_at(ulong address)
{
	struct block *block;

	hash_for_each_possible(live_blocks, block, node, address)
		if (block->address == address && !block->page)
			return block;
	return NULL;
}

static void watch_forget_block(struct block *block)
{
	block->place->blocks--;
	block->place->bytes -= block->bytes;
	block->uncharged = false;
	block->page = NULL;
	hash_del(&block->node);
	hlist_add_head(&block->node, &spare_blocks);
}

/*
 * A page is freed by whoever drops its last reference, who may not be the driver. So look at each
 * instead: a free page has no references, and one that has been given out again has lost our mark.
 */
static void watch_forget_free_pages(void)
{
	struct block *block;

	for (block = blocks; block < blocks + blocks_used; block++)
		if (block->page &&
		    (!page_ref_count(block->page) || page_private(block->page) != (ulong)block))
			watch_forget_block(block);
}

/* A driver that asks is_vmalloc_addr() may then choose the freeing function itself. */
void watch_asked_family(ulong address)
{
	struct block *block;
	unsigned long flags;

	spin_lock_irqsave(&lock, flags);
	block = watch_block_at(address);
	if (block && block->family == KVMALLOC)
		block->family = ANY_FAMILY;
	spin_unlock_irqrestore(&lock, flags);
}

/*
 * Gives the block's @bytes, if it is known. Returns false if this function cannot free all that the
 * block's allocator may give.
 */
bool watch_freed(const struct watch_call *call, size_t *bytes)
{
	static const char *const freed_by[] = {
		[KMALLOC] = "kfree()", [VMALLOC] = "vfree()", [KVMALLOC] = "kvfree()",
	};
	struct block *block;
	unsigned long flags;
	bool fits;

	spin_lock_irqsave(&lock, flags);
	block = watch_block_at(call->frees);
	fits = !block || !call->family || call->allocates || call->family == block->family;
	if (!fits && block->family)
		watch_find("2-load.md#the-kernel-calls",
			   "The driver called %s() at %pS, but memory from %s needs %s. The wrong function can crash the kernel, depending on the size",
			   call->name, (void *)call->caller, block->place->name,
			   freed_by[block->family]);
	if (block) {
		*bytes = block->bytes;
		watch_check_freed_locks(block->address, block->bytes);
		watch_forget_block(block);
	}
	spin_unlock_irqrestore(&lock, flags);
	return fits;
}

/* Gives the place of a block that is held and uncharged, if there is one, and forgets them all. */
void watch_take_uncharged(char *place)
{
	struct block *block;

	spin_lock_irq(&lock);
	watch_forget_free_pages();
	for (block = blocks; block < blocks + blocks_used; block++) {
		if (block->uncharged)
			strscpy(place, block->place->name, WATCH_PLACE_SIZE);
		block->uncharged = false;
	}
	spin_unlock_irq(&lock);
}

int watch_show_allocations(struct seq_file *out, void *unused)
{
	struct place *place;

	spin_lock_irq(&lock);
	watch_forget_free_pages();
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
