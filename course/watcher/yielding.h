/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/*
 * A kernel that always preempts compiles cond_resched() to nothing, which the watcher cannot see.
 * There the compiler reads this before a driver. <linux/sched.h> defines "_cond_resched(void)", and
 * cond_resched() calls "_cond_resched()". These macros tell the two apart by what is in the
 * brackets: the first gets another name, and the second becomes a call that has a stand-in.
 */
#define _cond_resched(argument)	_cond_resched_##argument
#define _cond_resched_void	unused_cond_resched(void)
#define _cond_resched_		({ yield(); 0; })
