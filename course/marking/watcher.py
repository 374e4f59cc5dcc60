# SPDX-License-Identifier: GPL-2.0 OR MIT
"""Builds the watcher for a kernel. course/watcher/watcher.h says how it works."""
import re
import zlib
from functools import lru_cache, partial
from pathlib import Path

from guest import cache, reports
from guest.host import CHECKOUT, run
from guest.kernels import Kernel

SOURCES = sorted((CHECKOUT / "course/watcher").glob("*.[ch]"))
PLACE = re.compile(r"([\w.]+\+0x[0-9a-f]+/0x[0-9a-f]+) \[\w+[^]]*\]")


def allocates(family: str, size: str, gfp: str, more: str = "") -> str:
    return f".kind = WATCH_ALLOCATION, .family = {family}, .allocates = {size}, .gfp = {gfp}, {more}"


kmalloc, vmalloc, kvmalloc = (partial(allocates, family) for family in ("KMALLOC", "VMALLOC", "KVMALLOC"))


def copies(kind: str, user: str, size: str, more: str = "") -> str:
    return f".kind = {kind}, .user = &arg[{user}], .copies = {size}, .sleeps = !pagefault_disabled(), {more}"


def frees(block: str, more: str = "") -> str:
    return f".kind = WATCH_OTHER, .frees = {block}, {more}"


OLD_KVREALLOC = "(LINUX_VERSION_CODE < KERNEL_VERSION(6, 12, 0))"
RESIZES = ".filled = true, .frees = a"
SLEEPS = ".kind = WATCH_OTHER, .sleeps = true"
DUPLICATES = ".gfp = GFP_USER, .filled = true, .gives_errno = true"
SETS_UP = ".kind = WATCH_SET_UP, .gives_errno = true"
LOCKS = ".sleeps = true, .waits = true, .lock = TAKES_MUTEX"

# The functions to which kmalloc() and the rest compile, from Linux 5.10 on, each with the fields of its struct
# watch_call. The arguments are a to f, or arg[0] to arg[5]. Since 6.10 a name may end in _noprof.
# The first match counts.
FUNCTIONS = {
    r"__kmalloc": kmalloc("a", "FLAGS(1 + TOKENS)"),
    r"__kmalloc_track_caller|(__)?kmalloc_(large(_node)?|order(_trace)?)": kmalloc("a", "FLAGS(1)"),
    r"__kmalloc_node|(__)?kmalloc_node_track_caller": kmalloc("a", "FLAGS(1 + BUCKETS + TOKENS)"),
    r"kmalloc_trace|kmem_cache_alloc_trace|__kmalloc_cache": kmalloc("c", "FLAGS(1)"),
    r"kmalloc_node_trace|kmem_cache_alloc_node_trace|__kmalloc_cache_node": kmalloc("d", "FLAGS(1)"),
    # A cache may have a constructor, and may charge for all its objects. Neither can be seen from here.
    r"kmem_cache_alloc(_node)?": kmalloc("kmem_cache_size((void *)a)", "FLAGS(1) | __GFP_ACCOUNT", ".filled = true"),
    r"kvmalloc_node": kvmalloc("a", "FLAGS(1)"),
    r"__kvmalloc_node": kvmalloc("a", "FLAGS(1 + BUCKETS + TOKENS + ALIGNMENTS)"),
    r"vmalloc(_node|_32)?": vmalloc("a", "GFP_KERNEL"),
    r"vzalloc(_node)?": vmalloc("a", "GFP_KERNEL | __GFP_ZERO"),
    # This takes no flags, and no other function gives memory for remap_vmalloc_range(). So it counts as charged.
    r"vmalloc(_32)?_user": vmalloc("a", "GFP_KERNEL_ACCOUNT | __GFP_ZERO"),
    r"__vmalloc": vmalloc("a", "FLAGS(1)"),
    r"vmalloc_array": vmalloc("a * b", "GFP_KERNEL"),
    r"vcalloc": vmalloc("a * b", "GFP_KERNEL | __GFP_ZERO"),
    r"__vmalloc_array": vmalloc("a * b", "FLAGS(2)"),
    r"__vcalloc": vmalloc("a * b", "FLAGS(2) | __GFP_ZERO"),
    r"kmemdup": kmalloc("b", "FLAGS(2)", ".filled = true"),
    r"kvmemdup": kvmalloc("b", "FLAGS(2)", ".filled = true"),
    r"memdup_user": copies("WATCH_ALLOCATION | WATCH_COPY_IN", "0", "b",
                           f".family = KMALLOC, .allocates = b, {DUPLICATES}"),
    r"vmemdup_user": copies("WATCH_ALLOCATION | WATCH_COPY_IN", "0", "b",
                            f".family = KVMALLOC, .allocates = b, {DUPLICATES}"),
    r"memdup_user_nul": copies("WATCH_ALLOCATION | WATCH_COPY_IN", "0", "b",
                               f".family = KMALLOC, .allocates = b + 1, {DUPLICATES}"),
    r"kstrdup": kmalloc("a ? strlen((char *)a) + 1 : 0", "FLAGS(1)", ".filled = true"),
    r"bitmap_alloc": kmalloc("BITS_TO_LONGS((u32)a) * sizeof(long)", "FLAGS(1)"),
    r"bitmap_zalloc": kmalloc("BITS_TO_LONGS((u32)a) * sizeof(long)", "FLAGS(1) | __GFP_ZERO"),
    r"krealloc": kmalloc("b", "FLAGS(2)", RESIZES),
    r"krealloc_node_align": kmalloc("b", "FLAGS(3 + TOKENS)", RESIZES),
    r"vrealloc": vmalloc("b", "FLAGS(2)", RESIZES),
    r"vrealloc_node_align": vmalloc("b", "FLAGS(3)", RESIZES),
    r"kvrealloc": kvmalloc(f"{OLD_KVREALLOC} ? c : b", f"FLAGS(2 + {OLD_KVREALLOC})", RESIZES),
    r"kvrealloc_node_align": kvmalloc("b", "FLAGS(3 + TOKENS)", RESIZES),
    r"(__)?(alloc_pages(_current|_nodemask)?|folio_alloc)": allocates("PAGES", "PAGE_SIZE << (u32)b", "FLAGS(0)"),
    r"alloc_pages_node": allocates("PAGES", "PAGE_SIZE << (u32)c", "FLAGS(1)"),
    r"(__)?get_free_pages": allocates("PAGES_BY_ADDRESS", "PAGE_SIZE << (u32)b", "FLAGS(0)"),
    r"get_zeroed_page": allocates("PAGES_BY_ADDRESS", "PAGE_SIZE", "FLAGS(0) | __GFP_ZERO"),
    r"alloc_pages_exact": allocates("PAGES_BY_ADDRESS", "PAGE_ALIGN(a)", "FLAGS(1)"),
    r"is_vmalloc_addr": ".asks_family = a",
    r"kfree(_sensitive|_const)?|bitmap_free": frees("a", ".family = KMALLOC"),
    r"vfree": frees("a", ".family = VMALLOC, .sleeps = a && !in_interrupt()"),
    r"kvfree(_sensitive|_atomic)?": frees("a"),
    r"kmem_cache_free": frees("b", ".lingers = true"),
    # kfree_rcu() gives the block's address or, before Linux 6.3, the offset in it of the rcu_head at a.
    r"kvfree_call_rcu": frees("b < 4096 ? a - b : b", ".lingers = true"),

    r"(_|__arch_)copy_from_user": copies("WATCH_COPY_IN", "1", "c"),
    r"check_zeroed_user": copies("WATCH_COPY_IN", "0", "b"),
    r"(_|__arch_)copy_to_user": copies("WATCH_COPY_OUT", "0", "c", ".sends = (void *)b"),
    r"(__arch_)?clear_user": copies("WATCH_COPY_OUT", "0", "b"),

    r"_?mutex_lock(_nested|_nest_lock|_io|_io_nested)?": f".kind = WATCH_OTHER, {LOCKS}, .cannot_fail = true",
    r"_?mutex_lock_killable(_nested)?": f".kind = WATCH_OTHER, {LOCKS}",
    r"mutex_lock_interruptible(_nested)?": f".kind = WATCH_INTERRUPTIBLE, {LOCKS}",
    r"mutex_trylock|_mutex_trylock_nest_lock": ".lock = TRIES_MUTEX",
    r"(atomic|refcount)_dec_and_mutex_lock": ".lock = TRIES_MUTEX, .lock_argument = 1",
    r"mutex_unlock": ".kind = WATCH_OTHER, .lock = DROPS_MUTEX",
    r"(down|down_read|down_write|wait_for_completion)(_interruptible|_killable)?": f"{SLEEPS}, .waits = true",
    r"msleep(_interruptible)?|usleep_range(_state)?|flush_work|synchronize_rcu": SLEEPS,
    r"(_|__|__SCT__|dynamic_)cond_resched|yield": ".kind = WATCH_YIELD, .sleeps = true",
    r"schedule": ".kind = WATCH_YIELD, .sleeps = true, .waits = true",
    # A search reads the clock as it begins and ends, which are good moments to hold it at.
    r"ktime_get": ".kind = WATCH_OTHER",
    # And .mmap has just read its pointer to the map when it calls one of these.
    r"remap_(vmalloc|pfn)_range|vm_insert_pages?|vm_map_pages|vmalloc_to_page": ".kind = WATCH_OTHER",
    r"__wake_up": ".wakes = waitqueue_active((void *)a)",

    r"misc_register": f"{SETS_UP}, .starts = MISC_DEVICE, .thing = a",
    r"cdev(_device)?_add": f"{SETS_UP}, .starts = CDEV, .thing = a",
    r"device_create(_with_groups)?": SETS_UP,
    r"(__)?class_create": ".starts = CLASS",
    r"alloc_workqueue": ".kind = WATCH_SET_UP, .starts = WORKQUEUE",
    r"kthread_create_on_node": f"{SETS_UP}, .starts = THREAD",
    r"(add|mod)_timer": ".starts = TIMER, .thing = a",
    r"(queue|mod)_delayed_work_on": ".starts = TIMER, .thing = c + offsetof(struct delayed_work, timer)",
    r"misc_deregister|cdev(_device)?_del|class_(destroy|unregister)|destroy_workqueue|kthread_stop(_put)?":
        ".stops = a",
}


def options(kernel: Kernel) -> set[str]:
    """The options that the kernel was built with."""
    return set(re.findall(r"^CONFIG_(\w+)=y", (kernel.folder / "build/include/config/auto.conf").read_text(), re.M))


def hides_yields(kernel: Kernel) -> bool:
    """Whether cond_resched() compiles to nothing."""
    return "PREEMPTION" in options(kernel) and "PREEMPT_DYNAMIC" not in options(kernel)


def driver_flags(kernel: Kernel, yielding_header: Path) -> list[str]:
    """The compiler's flags for a driver, by which the watcher sees the same on every kernel."""
    built_with = options(kernel)
    flags = ["$(call cc-option,-ftrivial-auto-var-init=pattern)"]
    # Where spin_lock() and spin_unlock() are both inline, as on arm64, nothing can stand in. They count for themselves.
    if "INLINE_SPIN_LOCK" in built_with and not built_with & {"PREEMPT_COUNT", "UNINLINE_SPIN_UNLOCK"}:
        flags.append("-DCONFIG_PREEMPT_COUNT=1")
    return [*flags, f"-include {yielding_header}"] if hides_yields(kernel) else flags


def watched(kernel: Kernel) -> dict[str, str]:
    """Those of the functions that this kernel exports, and spin_lock() if the kernel does not count those itself."""
    exports = re.findall(r"^\S+\t(\w+)\tvmlinux\t", (kernel.folder / "build/Module.symvers").read_text(), re.M)
    counted = "PREEMPT_COUNT" in options(kernel) or "_raw_spin_lock" not in exports
    found = {} if counted else {"_raw_spin_lock": ".lock = TAKES_SPINLOCK"}
    for pattern, fields in FUNCTIONS.items():
        for name in filter(re.compile(f"(?:{pattern})(?:_noprof)?").fullmatch, exports):
            found.setdefault(name, fields)
    return found


@lru_cache(maxsize=1000)
def lines_at(place: str, module: Path) -> list[str]:
    """A mistake may show in every rule, and to look its line up takes three programs."""
    return reports.locate(module, place) or [place]


def located(text: str, module: Path) -> str:
    """The text, with the driver's line for each place that the watcher has written as in a stack trace."""
    return PLACE.sub(lambda place: lines_at(place[1], module)[0], text)


def build(kernel: Kernel) -> Path:
    """The watcher's module, which is built once for each kernel."""
    calls = "".join(f"WATCH({name}, {fields});\n" for name, fields in watched(kernel).items())
    objects = " ".join(f"{source.stem}.o" for source in SOURCES if source.suffix == ".c")

    def fill(folder: Path) -> None:
        (folder / "source").mkdir()
        (folder / "source/functions.h").write_text(calls)
        for source in SOURCES:
            (folder / "source" / source.name).write_bytes(source.read_bytes())
        (folder / "source/Kbuild").write_text(f"obj-m := maze_watcher.o\nmaze_watcher-y := {objects}\n")
        run(CHECKOUT / "scripts/build-module", kernel.folder / "build", folder / "source", folder / "watcher.ko",
            *kernel.arch.kbuild_flags)
        run(f"{kernel.arch.cross_prefix}objcopy", "--strip-debug", folder / "watcher.ko")

    parts = [*SOURCES, kernel.folder / "build/Module.symvers", kernel.folder / "build/include/generated/utsrelease.h"]
    recipe = f"{zlib.crc32(calls.encode() + b''.join(part.read_bytes() for part in parts)):08x}"
    return cache.entry(f"watcher-{recipe}", recipe, fill) / "watcher.ko"
