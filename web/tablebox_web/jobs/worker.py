"""A job's process: `python -m tablebox_web.jobs.worker BYTES [idle]`, with its brief on standard input.

It limits itself before it imports anything slow.
"""

import os
import resource
import sys
import threading
from contextlib import suppress
from pathlib import Path


def give_way() -> None:
    """Runs only when a core has nothing else to do, and is the first to go when memory runs out."""
    os.nice(19)
    if sys.platform == "linux":
        with suppress(OSError):  # some containers refuse these
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
        with suppress(OSError):
            Path("/proc/self/oom_score_adj").write_text("1000")


def end_with_the_daemon() -> None:
    """The daemon never closes its end of the pipe, so the pipe ends only when the daemon does."""
    while os.read(sys.stdin.fileno(), 1):
        pass
    os._exit(1)


def main(memory: str, idle: str = "") -> None:
    if idle:
        give_way()
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_DATA, (int(memory), int(memory)))
    brief = sys.stdin.buffer.readline()
    threading.Thread(target=end_with_the_daemon, daemon=True).start()

    from tablebox_web.jobs.work import carry_out

    carry_out(brief, sys.stdout.buffer)


if __name__ == "__main__":
    main(*sys.argv[1:])
