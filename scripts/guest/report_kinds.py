# SPDX-License-Identifier: GPL-2.0 OR MIT
"""The kinds of kernel report: how each begins on the console, and its cause in a sentence.

The first row that matches wins, so a special case stands before the general one. A pattern matches from the start of a
line, and its groups fill the sentence's {}.
"""
BAD_ACCESS = (r"(?:(?:Oops: )?(?:general protection fault|stack segment: )|BUG: unable to handle page fault"
              r"|Unable to handle kernel paging)")
SLAB = r"BUG \S+ \(.*\): "
LATER = r"(?s:.{0,4000}?)"

KINDS = [
    (r"BUG: KASAN: (?:slab-)?use-after-free", "The driver used memory after it was freed."),
    (rf"BUG: KASAN: double-free|{SLAB}Object already free", "The driver freed the same memory twice."),
    (r"BUG: KASAN: (\w+)-out-of-bounds.*\n(\w+) of size (\d+)",
     "The driver went outside the bounds of a buffer ({} memory: {} of size {})."),
    (r"BUG: (?:\w+ )?stack guard page was hit|Insufficient stack space|.*corrupted stack end|.*PANIC: double fault",
     "The kernel's stack overflowed. It holds about 16 KiB, too little for deep recursion or a large local array."),
    (r"Kernel panic - not syncing: stack-protector", "The driver wrote past the end of a local array."),
    (rf"(?:BUG: kernel|Unable to handle kernel) NULL pointer dereference|BUG: KASAN: null-ptr-deref"
     rf"|{BAD_ACCESS}.*\nKASAN: null-ptr-deref", "The driver followed a NULL pointer."),
    (r"BUG: unable to handle page fault for address: 0000|Unable to handle kernel access to user memory"
     rf"|BUG: KASAN: user-memory-access|{BAD_ACCESS}.*\nKASAN: probably user-memory-access",
     "The driver used an address in user space directly. Only copy_from_user(), copy_to_user() and the like may."),
    (rf"{BAD_ACCESS}{LATER}(?:6b6b6b6b6b6b|5a5a5a5a5a5a)",
     "The driver used a pointer that it read from freed or uninitialised memory, which the guest fills with 0x6b."),
    (rf"{BAD_ACCESS}{LATER}dead000000000[12]", "The driver used a list entry after it was taken off its list."),
    (r"BUG: unable to handle page fault.*\n#PF: supervisor write.*\n.*permissions violation"
     r"|Unable to handle kernel write to read-only", "The driver wrote to read-only memory, such as a const table."),
    (rf"{BAD_ACCESS}|Unable to handle kernel ",
     "The driver followed a bad pointer: one that was never set, points at freed memory, or ran past its buffer."),
    (rf"{SLAB}(?:\w+ )?Redzone overwritten|\[(?:\w+ )?Redzone overwritten\]",
     "The driver wrote outside the memory that it had allocated. The kernel noticed later, on checking that memory."),
    (rf"{SLAB}Poison overwritten|\[Poison overwritten\]",
     "The driver wrote to memory after it was freed. The kernel noticed later, on using that memory again."),
    (rf"{SLAB}(?:Invalid object pointer|Attempt to free)|BUG: KASAN: invalid-free|Trying to v(?:free|unmap)",
     "The driver freed an address that is not the start of a live allocation of that kind, or freed it twice."),
    (rf"{SLAB}(.*)", "The allocator found its memory damaged ({}), as after a stray write or a wrong free."),
    (r"BUG: Bad page (?:state|map)", "A page was freed twice, or while it was still in use or mapped."),
    (r"usercopy: Kernel memory (\w+) attempt detected (.*)!",
     "A copy to or from user space did not fit the kernel's buffer ({} {})."),
    (r"Buffer overflow detected \((\d+) < (\d+)\)",
     "A copy to or from user space overran a buffer of {} bytes with {}."),
    (r"(?:detected buffer overflow in (\w+)|(\w+): detected (?:buffer overflow|field-spanning))",
     "{}() was asked to go past the end of its buffer."),
    (r"(?:Oops: )?divide error: ", "The driver divided by zero."),
    (r"list_(?:add|del) (?:corruption|double add)",
     "A linked list is damaged: an entry was added or removed twice, freed while on the list, or changed without its "
     "lock, or the head was never initialised."),
    (r"refcount_t: (.*)\.", "A reference count went wrong ({}): the gets and puts do not pair up."),
    (r"BUG: scheduling while atomic|BUG: sleeping function called from invalid context|Voluntary context switch within",
     "The driver slept, or touched user memory, which may sleep, with a spinlock held or in other atomic context."),
    (r"WARNING: possible recursive locking|BUG: spinlock recursion",
     "The driver took a lock that it already holds, which is a deadlock."),
    (r"WARNING: possible circular locking", "The driver takes locks in different orders, which can deadlock."),
    (r"WARNING: (?:lock held when returning to user space|.* still has locks held)",
     "The driver returned to user space with a lock still held."),
    (r"WARNING: bad unlock balance|DEBUG_LOCKS_WARN_ON\(.*owner", "The driver released a lock that it did not hold."),
    (r"WARNING: held lock freed", "The driver freed memory that contains a lock which is still held."),
    (r"INFO: trying to register non-static key|BUG: spinlock bad magic|DEBUG_LOCKS_WARN_ON\(lock->magic",
     "The driver used a lock that was never initialised, or was already freed."),
    (r"={10,}\nWARNING: (.*)", "The kernel's lock checker found a mistake: {}."),
    (r"ODEBUG: (\w+ (?:not )?\w+).* object type: (\w+)", "A kernel object was used at the wrong time ({}: a {})."),
    (r"BUG: KASAN: (\S+)", "The driver touched memory that is not its own ({})."),
    (r"UBSAN: \S+ in .*\n(.*)", "The driver did something that C leaves undefined: {}."),
    (r"(?:NMI )?watchdog: (?:BUG: soft lockup|.*hard LOCKUP)",
     "The driver kept a CPU for many seconds without a pause: an endless loop, a long one without cond_resched(), or a "
     "spinlock that is never released."),
    (r"\S.* invoked oom-killer", "The guest ran out of memory: the driver leaks it, or allocates without a limit."),
    (r"WARNING: .*mm/page_alloc\.c.*alloc_\w*pages|WARNING: .*mm/\w+\.c.*kvmalloc",
     "The driver asked for more memory in one piece than the allocator can ever give. "
     "Where a client chooses the size, the call needs __GFP_NOWARN."),
    (r"kernel BUG at (?:\S*/)?(\S+)!", "A BUG() or BUG_ON() check failed, at {}."),
    (r"(?:-+\[ cut here \]-+\n(?:(?!WARNING: )(.+)\n)?)?"
     r"WARNING: (?:CPU: \d+ PID: \d+ at |(?=.*, CPU#\d))(?:\S*/)?(\S+)",
     "A WARN() check failed: {}."),
    (r"INFO: task .* blocked for more than", "A task has waited for minutes in the driver, as in a deadlock."),
    (r"(?:Oops: |Internal error: )?(invalid opcode|Oops - \w+)", "The CPU met an instruction that it cannot run ({})."),
    (r"Kernel panic - not syncing: Attempted to kill init",
     "The guest's first process ended, as it does when the module cannot be loaded."),
    (r"Kernel panic - not syncing: (.*)", "The kernel stopped, saying: {}"),
]
