// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Mistakes that the guest can survive. The checker reads them after each rule, one to a line. */
#include <linux/debug_locks.h>

#include "watcher.h"

static DEFINE_SPINLOCK(lock);
static char findings[4096], newest[512];

/* A finding that is there already, or for which there is no room, is dropped. */
void watch_find(const char *section, const char *format, ...)
{
	va_list arguments;
	struct va_format sentence = { format, &arguments };
	ulong flags;

	spin_lock_irqsave(&lock, flags);
	va_start(arguments, format);
	snprintf(newest, sizeof(newest), "%pV.\tSee course/%s\n", &sentence, section);
	va_end(arguments);
	if (!strstr(findings, newest) && strlen(findings) + strlen(newest) < sizeof(findings))
		strlcat(findings, newest, sizeof(findings));
	spin_unlock_irqrestore(&lock, flags);
}

int watch_show_findings(struct seq_file *out, void *unused)
{
	/* The lock checker only prints its finding and turns itself off. Make that a fault too. */
	if (IS_ENABLED(CONFIG_LOCKDEP) && !debug_locks)
		panic("the lock checker has found a mistake");

	spin_lock_irq(&lock);
	seq_puts(out, findings);
	spin_unlock_irq(&lock);
	return 0;
}

void watch_forget_findings(void)
{
	spin_lock_irq(&lock);
	findings[0] = '\0';
	spin_unlock_irq(&lock);
}
