// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Fills new memory with a pattern, and looks for that in what the driver gives to a program. */
#include <linux/mm.h>
#include <linux/sizes.h>
#include <linux/uaccess.h>

#include "watcher.h"

/* So much of a block is poisoned, and of a copy is searched for poison. More would be slow. */
#define POISONED_BYTES	SZ_64K
#define SEARCHED_BYTES	256

/*
 * A kernel may zero all new memory, which would hide that the driver has not. vmalloc() gives whole
 * pages, and a mapping shows all of the last one.
 */
void watch_poison(const struct watch_call *call, void *memory)
{
	size_t bytes = is_vmalloc_addr(memory) && PAGE_ALIGNED(memory) ?
		       PAGE_ALIGN(call->allocates) : call->allocates;

	if (!call->filled && !(call->gfp & __GFP_ZERO))
		memset(memory, (u8)HEAP_POISON, min_t(size_t, bytes, POISONED_BYTES));
}

/* A worker that still uses the block either crashes on the poison, or writes over it. */
void watch_quarantine(const struct watch_call *call, size_t bytes)
{
	void *memory = (void *)call->frees;

	memset(memory, (u8)HEAP_POISON, bytes);
	watch_doze();
	if (memchr_inv(memory, (u8)HEAP_POISON, bytes))
		watch_find("8-wait.md#the-usual-mistake",
			   "The work went on using memory that was freed at %pS: call cancel_work_sync() before you free anything",
			   (void *)call->caller);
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
