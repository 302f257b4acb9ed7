# SPDX-License-Identifier: GPL-3.0-only
"""Textbook EASY backfilling on processor counts: an independent check and a speed baseline.

usage: reference_easy.py TRACE.swf[.gz] [PROCESSORS]

Prints the figures of `toroidctl simulate --policy easy --json` and its own CPU time.
"""

import gzip
import heapq
import json
import re
import sys
import time
from typing import NamedTuple

END, SUBMIT = 0, 1


class Job(NamedTuple):
    submit: int
    number: int
    run: int
    size: int
    limit: int


def read_trace(path: str, processors: int) -> tuple[list[Job], int, int]:
    jobs, skipped = [], 0
    with gzip.open(path, "rt") if path.endswith(".gz") else open(path) as lines:
        for line in lines:
            if line.startswith(";") or not line.strip():
                header = re.match(r";\s*MaxProcs:\s*(\d+)", line)
                if header and not processors:
                    processors = int(header[1])
                continue
            number, submit, _, run, held, _, _, asked, limit = (int(float(x)) for x in line.split()[:9])
            size = asked if asked > 0 else held
            limit = limit if limit > 0 else run
            if run < 0 or not 0 < size <= processors:
                skipped += 1
            else:
                jobs.append(Job(submit, number, min(run, limit), size, limit))
    return sorted(jobs), skipped, processors


def start_times(jobs: list[Job], free: int) -> dict[int, int]:
    """One scheduling pass after every event; at one instant, ends come before submissions."""
    events = [(job.submit, SUBMIT, index, index) for index, job in enumerate(jobs)]
    queue: list[int] = []
    running: dict[int, tuple[int, int]] = {}
    starts: dict[int, int] = {}

    def start(index: int) -> None:
        nonlocal free
        job = jobs[index]
        free -= job.size
        running[index] = (now + job.limit, job.size)
        starts[index] = now
        heapq.heappush(events, (now + job.run, END, len(starts), index))

    while events:
        now, kind, _, index = heapq.heappop(events)
        if kind == SUBMIT:
            queue.append(index)
        else:
            free += running.pop(index)[1]
        while queue and jobs[queue[0]].size <= free:
            start(queue.pop(0))
        if len(queue) < 2 or not free:
            continue
        spare, shadow = free - jobs[queue[0]].size, now
        for end, size in sorted(running.values()):
            if spare >= 0 and end > shadow:
                break
            spare, shadow = spare + size, end
        for index in queue[1:]:
            job = jobs[index]
            late = now + job.limit > shadow
            if job.size <= free and (not late or job.size <= spare):
                spare -= job.size if late else 0
                start(index)
        queue = [index for index in queue if index not in starts]
    return starts


def main() -> None:
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    jobs, skipped, processors = read_trace(sys.argv[1], int(sys.argv[2]) if sys.argv[2:] else 0)
    starts = start_times(jobs, processors)
    waits = [starts[index] - job.submit for index, job in enumerate(jobs)]
    slowdowns = [max(1, (wait + job.run) / max(job.run, 10)) for wait, job in zip(waits, jobs)]
    print(json.dumps({
        "jobs": len(jobs),
        "skipped": skipped,
        "mean_wait_s": round(sum(waits) / len(jobs), 1),
        "mean_bounded_slowdown": round(sum(slowdowns) / len(jobs), 3),
        "cpu_s": round(time.process_time(), 3),
    }))


if __name__ == "__main__":
    main()
