// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Loads the driver so that it calls the watcher's stand-ins for kmalloc(), kfree() and the like.
 * course/watcher/watcher.h says what they are for.
 *
 * A module lists the functions that it wants from the kernel as undefined symbols. The kernel looks
 * up only those, so a symbol that has been given an address beforehand keeps that address.
 */
#include <elf.h>
#include <sys/mman.h>
#include <sys/syscall.h>

#include "harness.h"

/* Each line is a stand-in's address, and the name of the function that it stands for. */
#define STAND_INS	"/proc/maze-stand-ins"

static void define_symbol(void *module, const char *name, u64 address)
{
	const Elf64_Ehdr *header = module;
	const Elf64_Shdr *sections = module + header->e_shoff;

	for (const Elf64_Shdr *table = sections; table < sections + header->e_shnum; table++) {
		Elf64_Sym *symbols = module + table->sh_offset;
		const char *names;

		if (table->sh_type != SHT_SYMTAB)
			continue;
		names = module + sections[table->sh_link].sh_offset;
		for (size_t i = 0; i < table->sh_size / sizeof(*symbols); i++) {
			Elf64_Sym *symbol = &symbols[i];

			if (symbol->st_shndx != SHN_UNDEF ||
			    strcmp(names + symbol->st_name, name) != 0)
				continue;
			symbol->st_shndx = SHN_ABS;
			symbol->st_value = address;
		}
	}
}

/*
 * cond_resched() may be a "static call", which the kernel would rewrite so that it missed the
 * stand-in. It finds those calls by the name of the section that lists them, so change the name.
 */
static void hide_static_calls(void *module)
{
	const Elf64_Ehdr *header = module;
	Elf64_Shdr *sections = module + header->e_shoff;
	const char *names = module + sections[header->e_shstrndx].sh_offset;

	for (Elf64_Shdr *section = sections; section < sections + header->e_shnum; section++)
		if (!strcmp(names + section->sh_name, ".static_call_sites"))
			section->sh_name++;
}

/* Returns 0 or a negative errno. */
int load_watched(const char *path)
{
	int fd = open(path, O_RDONLY), err;
	size_t size = lseek(fd, 0, SEEK_END);
	void *module = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE, fd, 0);
	FILE *stand_ins = fopen(STAND_INS, "r");
	char line[128], *name;

	EXPECT(module != MAP_FAILED && stand_ins);
	while (fgets(line, sizeof(line), stand_ins)) {
		u64 address = strtoull(line, &name, 16);

		define_symbol(module, strtok(name, "\n "), address);
	}
	hide_static_calls(module);
	err = syscall(SYS_init_module, module, size, "") ? -errno : 0;
	fclose(stand_ins);
	munmap(module, size);
	close(fd);
	return err;
}
