#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0 OR MIT
"""What the checker says of the usual mistakes, and that other ways to be right cost no mark.

`make test-mutants` tries the slips of one line. These are the mistakes of more, and those whose explanation matters.
Each word on the command line chooses the cases whose names have it, and MAZE_KERNEL the kernel.
"""
import re
import subprocess
import sys
from pathlib import Path

from tap import TOP, check, finish

SOLUTION = TOP / "course/solution"
HEADERS = "".join(f"#include <linux/{name}.h>\n"
                  for name in ("delay", "kthread", "mm", "sched/signal", "slab", "vmalloc", "workqueue"))
GLOBALS = f"{HEADERS}void *volatile keep;\nDEFINE_SPINLOCK(spin);\n"
REGISTER = "module_misc_device(solution_device);"
LOCK = "\t\terr = mutex_lock_interruptible(&session->lock) ? -ERESTARTSYS : 0;"
UNLOCK = "\terr = handler->answer(session, argument);\n\tmutex_unlock(&session->lock);"
READ = "\tret = read_path(session->grid, buffer, count);"
REMAP = "err = remap_vmalloc_range(vma, session->map, 0);"
# This maps the pages without taking a reference to them, and passes over those past the map's end.
REMAP_BARE = """{
    err = 0;
    for (size_t at = 0; at < vma->vm_end - vma->vm_start && vmalloc_to_page((u8 *)session->map + at); at += PAGE_SIZE)
        err = remap_pfn_range(vma, vma->vm_start + at, vmalloc_to_pfn((u8 *)session->map + at), PAGE_SIZE,
                              vma->vm_page_prot);
}"""
INSERT_PAGES = REMAP_BARE.replace("remap_pfn_range", "vm_insert_page").replace(
    "vmalloc_to_pfn((u8 *)session->map + at), PAGE_SIZE,\n                              vma->vm_page_prot",
    "vmalloc_to_page((u8 *)session->map + at)")
FLOOD_STOP = "\tsession_stop(session);\n\tsearch_flood"
KEEPS_ORDER = {"\tgrid->query = *query;": "u32 old = *(u32 *)grid->query.order;\ngrid->query = *query;",
               "memcpy(grid->query.order, usual_order,": "memcpy(grid->query.order, old ? (u8 *)&old : usual_order,"}
LATE = """struct late { long filler; struct rcu_head rcu; struct work_struct work; };
static void free_late(struct work_struct *work) { kfree(container_of(work, struct late, work)); }
static void hold_memory(void)
{
    struct late *first = kmalloc(sizeof(*first), GFP_ATOMIC | __GFP_ACCOUNT);
    struct late *second = kmalloc(sizeof(*second), GFP_ATOMIC | __GFP_ACCOUNT);

    if (first)
        kfree_rcu(first, rcu);
    if (second) {
        INIT_WORK(&second->work, free_late);
        schedule_work(&second->work);
    }
}
static int session_open("""


def on_open(code):
    return {"\treturn stream_open": f"{code} /*!*/\n\treturn stream_open"}


def relocks(code):
    return {"\t\t\treturn -ERESTARTSYS;\n\t}": f"return -ERESTARTSYS;\n{code}\nif (!session->running) return 0;\n"
            "mutex_unlock(&session->lock);\n}"}


def loads(start="", stop="misc_deregister(&solution_device);", above=""):
    return {REGISTER: f"{above}\nstatic int __init enter(void) {{ {start} return misc_register(&solution_device); }}\n"
                      f"static void __exit leave(void) {{ {stop} }}\nmodule_init(enter);\nmodule_exit(leave);"}


# The mistake, its stage, the changes that make it, and words that a failed rule or its reasons must have.
# They must also name the line that has /*!*/, if one does.
FAULTS = [
    ("no .owner", "open", {"\t.owner\t\t= THIS_MODULE,\n": ""}, "lacks .owner"),
    ("no .compat_ioctl", "open", {"\t.compat_ioctl\t= compat_ptr_ioctl,\n": ""}, "32-bit"),
    ("an uncharged file", "open", {"GFP_KERNEL_ACCOUNT);": "GFP_KERNEL); /*!*/"}, "charged to nobody"),
    ("a .compat_ioctl that is compiled out", "open",
     {"\t.compat_ioctl\t= compat_ptr_ioctl,\n": "#if 0\n.compat_ioctl = compat_ptr_ioctl,\n#endif\n"}, "32-bit"),
    ("an exit that keeps its device numbers", "open",
     loads('alloc_chrdev_region((dev_t *)&keep, 0, 1, "spare");'), "unregister_chrdev_region()"),
    ("a failed init that keeps its workqueue", "open",
     loads('keep = alloc_workqueue("w", 0, 0); /*!*/\nif (!keep) return -ENOMEM;',
           "misc_deregister(&solution_device); destroy_workqueue(keep);"), "must call destroy_workqueue()"),
    ("a page that leaks", "open", on_open("keep = alloc_page(GFP_KERNEL_ACCOUNT);"), "leaked 8192 bytes in 2"),
    ("a kfree of what kvmalloc gave", "load", {"kvfree(grid->stack);": "kfree(grid->stack); /*!*/"}, "needs kvfree()"),
    ("an order that outlives its query", "load", KEEPS_ORDER, "order=0000"),
    ("a value that is taken for signed", "write", {"edit->value > U8": "(int)edit->value > U8"}, "value=0x80000000"),
    ("a huge grid that warns", "errors", {"(GFP_KERNEL_ACCOUNT | __GFP_NOWARN)": "GFP_KERNEL_ACCOUNT"},
     "needs __GFP_NOWARN"),
    ("a buffer that all files share", "concurrency",
     {"\tunion argument argument;": "static union argument argument;"}, "on another file"),
    ("an edit that all files share", "write", {"\tstruct maze_edit edit;": "static struct maze_edit edit;"},
     "on another file"),
    ("a poll_wait only during a search", "wait", {"\tpoll_wait(": "if (session->running) poll_wait("}, "epoll"),
    ("a wake-up before the flag is cleared", "wait",
     {"\tWRITE_ONCE(session->running, false);\n\twake_up_all(&session->stopped);":
      "wake_up_all(&session->stopped); WRITE_ONCE(session->running, false);"}, "slept on"),
    ("a wait that does not look again", "wait",
     {"\t\t\treturn -ERESTARTSYS;\n\t}": "return -ERESTARTSYS;\nreturn mutex_lock_interruptible(&session->lock);\n}"},
     "before it was woken"),
    ("a size that is checked before the wait", "wait",
     {"\tif (argument->marks.size < grid_cells(grid))\n\t\treturn -ERANGE;": "",
      "\tif (handler->request == MAZE_IOC_MARKS)": "if (handler->request == MAZE_IOC_MARKS && session->grid &&\n"
      "argument->marks.size < grid_cells(session->grid)) return -ERANGE;\nif (handler->request == MAZE_IOC_MARKS)"},
     "a larger grid"),
    ("a write that waits only once", "wait",
     {"\t\t\treturn -ERESTARTSYS;\n\t}": "return -ERESTARTSYS;\nif (keep == current) return lock(session);\n}",
      "int session_lock_idle(struct file *filp)\n":
      "#define lock(s) mutex_lock_interruptible(&s->lock)\nint session_lock_idle(struct file *filp)\n",
      "\tret = session_lock_idle(filp);\n\tif (ret)":
      "keep = current; ret = session_lock_idle(filp); keep = NULL;\nif (ret)"},
     "write slept"),
    ("a plain lock after the wait", "wait", relocks("mutex_lock(&session->lock); /*!*/"), "kill -9"),
    ("a lock after the wait that is not tested", "wait",
     relocks("keep = (void *)(long)mutex_lock_interruptible(&session->lock);"), "did not hold"),
    ("a worker that clears the flag after it unlocks", "wait",
     {"\t\t\tsession_stop(session);": "{ mutex_unlock(&session->lock); session_stop(session); return; }"},
     "while the worker stood still"),
    ("a flood that wakes nobody", "map", {FLOOD_STOP: "session->running = false;\nsearch_flood"}, "slept on"),
    ("a flood that cancels before it allocates", "map",
     {"\t/* A later flood uses": "session_stop(session);\n/*"}, "had changed the file"),
    ("a flood that gives up at a signal", "map",
     {"head < tail;": "head < tail && !signal_pending(current);"}, "not finished"),
    ("an offset of 32 bits", "map", {"if (vma->vm_pgoff)": "if ((u32)(vma->vm_pgoff << PAGE_SHIFT))"}, "0x100000000"),
    ("a worker that gives up if the lock is taken", "wait",
     {"\tmutex_lock(&session->lock);\n": "if (!mutex_trylock(&session->lock)) return;\n"}, "never ended"),
    ("a wait that is not restarted", "wait", {"\t\t\treturn -ERESTARTSYS;\n\t}": "return -EINTR;\n}"}, "SA_RESTART"),
    ("a distance of 16 bits", "map", {"u32 distance, u32 *map": "u16 distance, u32 *map"}, "given 65536"),
    ("an mmap without a lock", "map", {"\tmutex_lock(&session->map_lock);\n\t/* This": "/* This",
                                       "\tmutex_unlock(&session->map_lock);\n\treturn err;": "return err;"},
     "mmap was held still"),
    ("pages that are not zeroed", "map", {"vmalloc_user(": "vmalloc(", REMAP: INSERT_PAGES}, "never zeroed"),
    ("a struct that is not zeroed", "open", {"\tmemset(&argument, 0, sizeof(argument));": ""}, "never set"),
    ("an exit without misc_deregister", "open", loads(stop=""), "must call misc_deregister()"),
    ("a thread that outlives the module", "open",
     loads('kthread_run(idle, NULL, "idle");',
           above="static int idle(void *no) { while (!kthread_should_stop()) msleep(20); return 0; }"), "kthread_stop"),
    ("a small kmalloc that leaks", "open", on_open("keep = kmalloc(24, GFP_KERNEL);"), "leaked 48 bytes in 2 blocks"),
    ("a kvmalloc that leaks", "open", on_open("keep = kvmalloc(5 << 20, GFP_KERNEL);"), "leaked 10485760 bytes in 2"),
    ("a vmalloc that leaks", "open", on_open("keep = vzalloc(5000);"), "leaked 10000 bytes in 2 blocks"),
    ("a krealloc that leaks", "open", on_open("keep = krealloc(kmalloc(8, GFP_KERNEL), 900, GFP_KERNEL);"),
     "leaked 1800 bytes in 2 blocks"),
    ("an allocation in a spinlock", "open",
     on_open("spin_lock(&spin); kfree(kmalloc(8, GFP_KERNEL)); spin_unlock(&spin);"), "spinlock"),
    ("a user's pointer followed", "open", on_open("keep = *(void **)current->mm->arg_start;"), "user space directly"),
    ("global state", "load", {"filp->private_data = session;": "filp->private_data = keep = keep ?: session;\n"
                              "if (keep != session) kfree(session);",
                              "\tgrid_free(session->grid);\n\tkfree(session);": "",
                              **loads(stop="misc_deregister(&solution_device);\n"
                                      "if (keep) grid_free(((struct session *)keep)->grid);\nkfree(keep);")},
     "global variable"),
    ("a bound that is one too far", "load", {"cell.row < grid->rows": "cell.row <= grid->rows"}, "lies just after"),
    ("an uncharged grid", "load", {"(GFP_KERNEL_ACCOUNT | __GFP_NOWARN)": "GFP_KERNEL"}, "charged to nobody"),
    ("a read that returns what it did not copy", "load", {"\treturn copied;": "\treturn count - copied;"},
     "as copy_to_user() does"),
    ("an allocation that is not tested", "errors", {"!grid->marks || !grid->stack": "!grid->marks"}, "NULL pointer"),
    ("a failed load that loses the old grid", "errors",
     {"\tif (IS_ERR(grid))\n\t\treturn PTR_ERR(grid);":
      "if (PTR_ERR(grid) == -ENOMEM) { grid_free(session->grid); session->grid = NULL; }\n"
      "if (IS_ERR(grid)) return PTR_ERR(grid);"}, "had changed the file"),
    ("an error that keeps the lock", "errors",
     {LOCK: f"{LOCK} /*!*/", UNLOCK: "err = handler->answer(session, argument);\nif (err != -EFBIG)\n"
      "mutex_unlock(&session->lock);"}, "was not unlocked"),
    ("a search that never yields", "stack", {"current))\n\t\tcond_resched();": "current))\n\t\t;"}, "other task"),
    ("an upload that never yields", "stack", {"marks[i]);\n\t\tcond_resched();": "marks[i]);"}, "copies at driver.c"),
    ("a wait for the mutex that is not restarted", "concurrency",
     {LOCK: "err = mutex_lock_interruptible(&session->lock); /*!*/"}, "return -ERESTARTSYS"),
    ("a poll that looks before it joins the queue", "wait",
     {"\tpoll_wait(filp, &session->stopped, table);\n\tif (READ_ONCE(session->running))":
      "bool was = READ_ONCE(session->running);\npoll_wait(filp, &session->stopped, table);\nif (was)"},
     "and not before"),
    ("a release that frees before it cancels", "wait",
     {"\tcancel_work_sync(&session->work);":
      "if (session->grid) kvfree(session->grid->marks); /*!*/\n"
      "cancel_work_sync(&session->work); if (session->grid) session->grid->marks = NULL;"}, "before you free"),
    ("a search that ignores signals", "pausing", {" && !signal_pending(current)": ""}, "A signal came"),
    ("a read without the lock", "concurrency",
     {READ: f"mutex_unlock(&session->lock);\n{READ}\nmutex_lock(&session->lock);"}, "held still"),
    ("a resume without the lock", "concurrency",
     {"\tif (handler->request == MAZE_IOC_MARKS)": "if (handler->request == MAZE_IOC_RESUME)\n"
      "return handler->answer(session, argument);\nif (handler->request == MAZE_IOC_MARKS)"}, "a RESUME is whole"),
    ("a lock that is let go half way", "concurrency",
     {"\tsession->grid = grid;": "session->grid = grid; mutex_unlock(&session->lock); mutex_lock(&session->lock);"},
     "fitted neither order"),
    ("a start that is checked in the program's grid", "concurrency",
     {"\terr = upload(grid,": "if (copy_from_user(&keep, u64_to_user_ptr(load->cells), 1) || (u8)(long)keep)\n"
      "{ err = -EINVAL; goto free; }\n\terr = upload(grid,",
      "!grid_is_open(grid, query->start) ||": "!grid_has(grid, query->start) ||",
      "\tgrid->marks[grid_index(grid, cell)] = MAZE_MARK_PATH;":
      "if (is_untouched(grid, cell)) grid->marks[grid_index(grid, cell)] = MAZE_MARK_PATH;"}, "change during LOAD"),
    ("a lock that no signal ends", "concurrency", {LOCK: "err = (mutex_lock(&session->lock), 0); /*!*/"}, "kill -9"),
    ("a wait that no signal ends", "wait",
     {"if (wait_event_interruptible(session->stopped, !READ_ONCE(session->running)))\n\t\t\treturn -ERESTARTSYS;":
      "wait_event(session->stopped, !READ_ONCE(session->running));"}, "EINTR"),
    ("a worker that keeps the lock", "wait", {"\t\tif (search_slice(session->grid))\n":
                                              "while (search_slice(session->grid)) cond_resched();\nif (false)\n"},
     "in the middle of"),
    ("a worker without the lock", "wait",
     {"\tmutex_lock(&session->lock);\n\tif (session->running)": "if (session->running)",
      "\t}\n\tmutex_unlock(&session->lock);\n}": "\t}\n}"}, "half done"),
    ("a worker that never unlocks", "wait", {"\tmutex_lock(&session->lock);\n": "\tmutex_lock(&session->lock); /*!*/\n",
                                             "\t}\n\tmutex_unlock(&session->lock);\n}": "\t}\n}"}, "still held since"),
    ("pages that are freed while mapped", "map", {REMAP: REMAP_BARE}, "after a later load"),
    ("an mmap that takes the lock of read", "map",
     {"\t/* This refuses a mapping": "mutex_unlock(&session->map_lock); mutex_lock(&session->lock); /*!*/\n"
      "mutex_unlock(&session->lock); mutex_lock(&session->map_lock);\n/*"}, "mmap waited"),
]
CHOICES = [
    ("memory that is held until rmmod, or freed by RCU or a work item", "open",
     {"static int session_open(": LATE, **on_open("spin_lock(&spin); hold_memory(); spin_unlock(&spin);\n"
                                                  "keep = keep ?: vmalloc(9000);"),
      **loads(stop="misc_deregister(&solution_device); vfree(keep);")}),
    ("a map that is allocated with the grid, and a kvfree written out", "load",
     {"\tgrid->rows = load->rows;": "grid->rows = load->rows; grid->spare = vmalloc_user(100);",
      "\tsize_t bytes_read;": "size_t bytes_read; void *spare;",
      "\tkvfree(grid->stack);": "vfree(grid->spare);\n"
      "if (is_vmalloc_addr(grid->stack)) vfree(grid->stack); else kfree(grid->stack);"}),
    ("a lock that only a fatal signal ends", "concurrency",
     {LOCK: "err = mutex_lock_killable(&session->lock) ? -EINTR : 0;"}),
    ("a lock that is tried in a loop", "concurrency",
     {LOCK: "while (!mutex_trylock(&session->lock) || (err = 0))\n"
      "if (cond_resched(), signal_pending(current)) return -EINTR;"}),
    ("a yield only when one is wanted", "stack",
     {"current))\n\t\tcond_resched();": "current))\n\t\tif (need_resched()) cond_resched();"}),
    ("a worker that may run on any processor", "wait",
     {"queue_work(system_long_wq, work": "queue_work(system_unbound_wq, work"}),
    ("a worker that loops, and lets the lock go between slices", "wait",
     {"\t\tif (search_slice(session->grid))\n": "while (session->running && search_slice(session->grid)) {\n"
      "mutex_unlock(&session->lock); cond_resched(); mutex_lock(&session->lock); }\nif (false)\n"}),
    ("a search with slices of half a million steps", "stack pausing wait", {"16384": "500000"}),
]


def conform(stages, changes):
    """The status, the output, and the number of the line with /*!*/. The files are joined, to compile faster."""
    files = [TOP / "course/starter/compat.h", SOLUTION / "solution.h", *sorted(SOLUTION.glob("*.c"))]
    source = GLOBALS + re.sub(r'#include "(compat|solution).h"', "", "".join(file.read_text() for file in files))
    for old, new in changes.items():
        assert source.count(old) == 1, f"the solution no longer has this text just once: {old}"
        source = source.replace(old, new)
    Path("driver.c").write_text(source)
    done = subprocess.run([TOP / "scripts/conform", "driver.c", *(f"--stage={stage}" for stage in stages.split())],
                          capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr, "/*!*/" in source and source.split("/*!*/")[0].count("\n") + 1


def chosen(name):
    return any(word in name for word in sys.argv[1:] or [""])


for name, stage, changes, words in FAULTS:
    if chosen(name):
        @check(f"{stage}: {name} is caught and explained")
        def _():
            status, output, line = conform(stage, changes)
            failures = "".join(re.findall(r"^not ok.*\n(?:#.*\n)*", output, re.M))
            assert status == 1 and words in failures and "See course/" in failures, output
            assert not line or f"driver.c:{line} in " in failures, (line, output)


for name, stages, changes in CHOICES:
    if chosen(name):
        @check(f"{stages}: {name} passes")
        def _():
            status, output, _ = conform(stages, changes)
            assert status == 0, output


if chosen("once"):
    @check("a leak in release costs one rule, and is explained once")
    def _():
        status, output, _ = conform("load errors pausing", {"\tgrid_free(session->grid);\n\tkfree(session);":
                                                            "if (session->grid) session->grid->stack = NULL;\n"
                                                            "grid_free(session->grid); kfree(session);"})
        assert output.count("not ok") == output.count("leaked") == output.count("Not charged again") == 1, output


if chosen("once"):
    @check("a count that is off by one costs one rule, and is explained once")
    def _():
        output = conform("load stack pausing concurrency",
                         {"\tpush(grid, query->start);": "push(grid, query->start); grid->result.steps++;"})[1]
        assert output.count("not ok") == output.count("but should be") == 1, output


if chosen("words"):
    @check("the words of a generated case repeat its wrong answer")
    def _():
        output = conform("load", KEEPS_ORDER)[1]
        words, got, field = re.search(r"The case: (exec .*)\n# Its last call, \w+ gave (\d+) as (\w+)", output).groups()
        Path("own").mkdir()
        Path("driver.c").rename("own/driver.c")
        answers = subprocess.run([TOP / "scripts/vm", "--module", "own", "--build", TOP / "course/clients/ask.c",
                                  "sh", "-c", words], capture_output=True, text=True).stdout
        assert re.search(rf"\b{field} {got}\b", answers.splitlines()[-1]), (words, answers)


if chosen("a hang"):
    @check("a hang costs only the rules that reach it")
    def _():
        status, output, line = conform("errors", {"return -ERANGE;": "while (!keep) barrier(); /*!*/"})
        assert status == 1 and output.count("not ok") == 1 and "endless loop" in output, output
        assert f"driver.c:{line} in " in output and "Not checked" not in output, output


if chosen("every load"):
    @check("if every load hangs, a stage is given up at its first hang")
    def _():
        status, output, _ = conform("load stack", {"\tgrid->query = *query;": "while (!keep) barrier();"})
        assert status == 1 and output.count("endless loop") == 2 and "even the simplest load hangs" in output, output


finish()
