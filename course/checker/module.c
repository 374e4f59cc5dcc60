// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Loads and unloads the driver, and tells the host what it has left behind. */
#include <dirent.h>
#include <sys/syscall.h>

#include "harness.h"

/* The watcher, a module of the marker's, lists here what the driver has allocated and not freed. */
#define ALLOCATIONS	"/proc/maze-allocations"
#define LIST_SIZE	65536

/* Where the kernel lists what modules have registered: as lines of a file, or names in a folder. */
static const struct {
	const char *path, *remedy;
} registers[] = {
	{ "/proc/devices", "unregister_chrdev_region()" },
	{ "/proc/misc", "misc_deregister()" },
	{ "/dev", "device_destroy()" },
	{ "/sys/class", "class_destroy()" },
	{ "/proc", "remove_proc_entry()" },
	{ "/sys/kernel", "kobject_put()" },
};

static char module_name[64], held_when_loaded[LIST_SIZE];
static char *listed_at_first[ARRAY_SIZE(registers)];

/* Each name has a line end before and after it. Numbers, as of processes, are left out. */
static char *names_in(const char *path)
{
	static char text[LIST_SIZE];
	DIR *folder = opendir(path);
	struct dirent *entry;
	char *names;
	size_t size;
	FILE *out = open_memstream(&names, &size);

	EXPECT(out);
	*text = '\0';
	if (!folder)
		read_text(path, text, sizeof(text));
	for (char *line = strtok(text, "\n"); line; line = strtok(NULL, "\n"))
		fprintf(out, "\n%s", line + strspn(line, " 0123456789"));
	while (folder && (entry = readdir(folder)))
		fprintf(out, "\n%s", entry->d_name + strspn(entry->d_name, "0123456789"));
	if (folder)
		closedir(folder);
	fputc('\n', out);
	fclose(out);
	return names;
}

/* Returns 0 or a negative errno. */
int load_driver(void)
{
	char budget[128];
	int err;

	for (size_t i = 0; i < ARRAY_SIZE(registers); i++)
		listed_at_first[i] = listed_at_first[i] ?: names_in(registers[i].path);
	err = load_watched(DRIVER_FILE);
	if (err)
		return err;
	read_text("/proc/modules", module_name, sizeof(module_name));
	module_name[strcspn(module_name, " ")] = '\0';
	read_text(ALLOCATIONS, held_when_loaded, LIST_SIZE);

	/* As scripts/vm does, fit the driver's budget to the guest, if it has one. */
	snprintf(budget, sizeof(budget), "/sys/module/%s/parameters/max_bytes", module_name);
	write_file(budget, "419430400");
	return 0;
}

/* The kernel may put off the last close of a file, and with it the module's last reference. */
bool unload_driver(void)
{
	for (int tries = 0; tries < 100; tries++) {
		usleep(50000);
		if (!syscall(SYS_delete_module, module_name, O_NONBLOCK) || errno == ENOENT)
			return true;
		if (errno != EWOULDBLOCK)
			break;
	}
	return false;
}

int module_users(void)
{
	char path[128], count[16];

	snprintf(path, sizeof(path), "/sys/module/%s/refcnt", module_name);
	read_text(path, count, sizeof(count));
	return (int)strtol(count, NULL, 10);
}

bool holds_more_than_when_loaded(void)
{
	static char held[LIST_SIZE];

	read_text(ALLOCATIONS, held, LIST_SIZE);
	return strcmp(held, held_when_loaded) != 0;
}

/* All that the driver still holds counts as a leak, and is then forgotten. */
void report_leaks(void)
{
	static char held[LIST_SIZE];

	read_text(ALLOCATIONS, held, LIST_SIZE);
	for (char *line = strtok(held, "\n"); line; line = strtok(NULL, "\n"))
		dprintf(host_port, "leak %s\n", line);
	/* Writing to the list empties it. */
	write_file(ALLOCATIONS, "\n");
	*held_when_loaded = '\0';
}

#define STILL_LISTED \
	"When the module had gone, %s still listed \"%s\": the exit function, and an init " \
	"function that fails later, must call %s.\tSee course/1-open.md#what-keeps-the-starter-safe"

/* For when the driver has gone. Returns true if the kernel lists something new. */
bool report_leftovers(void)
{
	bool found = false;

	for (size_t i = 0; i < ARRAY_SIZE(registers) && !found; i++) {
		char *names = names_in(registers[i].path), wanted[512];

		for (char *name = strtok(names, "\n"); name && !found; name = strtok(NULL, "\n")) {
			snprintf(wanted, sizeof(wanted), "\n%s\n", name);
			found = !strstr(listed_at_first[i], wanted);
			if (found)
				report_finding(STILL_LISTED, registers[i].path, name,
					       registers[i].remedy);
		}
		free(names);
	}
	return found;
}
