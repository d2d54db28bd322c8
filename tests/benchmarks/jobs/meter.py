"""Time and peak memory of a block of code, on Linux."""

import contextlib
import json
import os
import statistics
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

Figures = dict[str, Any]

# Short runs are repeated, within these bounds.
MOST_RUNS = 5
ENOUGH_SECONDS = 4


def peak_megabytes() -> float:
    return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e6


@contextlib.contextmanager
def measured() -> Iterator[Figures]:
    """The figures are filled in at the end. Memory is the peak above that at the start."""
    Path("/proc/self/clear_refs").write_text("5")  # Resets the peak.
    figures: Figures = {}
    before, cpu, start = peak_megabytes(), time.process_time(), time.perf_counter()
    yield figures
    figures.update(seconds=time.perf_counter() - start, cpu_seconds=time.process_time() - cpu,
                   megabytes=peak_megabytes() - before)


def repeated(run: Callable[[], Figures]) -> Figures:
    """The figures of the first, cold run, with the median time of all."""
    first = run()
    seconds = [first["seconds"]]
    while len(seconds) < MOST_RUNS and sum(seconds) < ENOUGH_SECONDS:
        seconds.append(run()["seconds"])
    return first | dict(seconds=statistics.median(seconds), first_seconds=seconds[0],
                        runs=len(seconds))


def job_arguments() -> dict[str, Any]:
    """What Bench.records gave to this process."""
    return json.loads(os.environ["MANIFOLD_JOB"])


def report(figures: Figures) -> None:
    with open(job_arguments()["report"], "a") as file:
        print(json.dumps(figures), file=file)
