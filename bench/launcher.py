"""Runs a command, and writes its seconds and its peak memory in bytes into a file.

The system counts a process's peak memory from that of the process which started it. The benchmarks
are larger than some of the solvers that they measure, so they start them through this small script.
"""

import os
import select
import sys
import time


def main() -> None:
    report, *command = sys.argv[1:]
    # The command starts with its first input, so that this script's own start is not timed.
    print("ready", flush=True)
    select.select([sys.stdin], [], [])
    started = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawnp(command[0], command, os.environ), 0)
    seconds = time.perf_counter() - started
    with open(report, "w") as file:  # noqa: PTH123  (pathlib would make this process larger)
        print(seconds, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024), file=file)
    sys.exit(os.waitstatus_to_exitcode(status))


if __name__ == "__main__":
    main()
