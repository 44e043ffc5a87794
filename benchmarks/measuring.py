"""Times ways of doing one job, in turns, and prints how they compare."""

import statistics
import subprocess
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import psutil

BIN = Path(sys.executable).parent


@dataclass
class Sample:
    """CPU and memory are the whole machine's, so they count the warehouse and every pod."""

    seconds: float = 0
    cpu_seconds: float = 0
    megabytes: float = 0
    notes: dict[str, float] = field(default_factory=dict)


def _busy_seconds() -> float:
    times = psutil.cpu_times()
    return times.user + times.system + times.nice


@contextmanager
def measured() -> Iterator[Sample]:
    sample, done = Sample(), threading.Event()
    available = psutil.virtual_memory().available

    def watch_memory() -> None:
        while not done.wait(0.1):
            sample.megabytes = max(sample.megabytes, (available - psutil.virtual_memory().available) / 1e6)

    threading.Thread(target=watch_memory, daemon=True).start()
    cpu, start = _busy_seconds(), time.perf_counter()
    try:
        yield sample
    finally:
        done.set()
    sample.seconds, sample.cpu_seconds = time.perf_counter() - start, _busy_seconds() - cpu


def run(program: str, *arguments: object) -> None:
    done = subprocess.run([BIN / program, *map(str, arguments)], capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stdout[-3000:] + done.stderr[-3000:])


def timed(program: str, *arguments: object) -> Sample:
    with measured() as sample:
        run(program, *arguments)
    return sample


def take_turns(ways: Mapping[str, Callable[[int], Sample]], runs: int) -> dict[str, list[Sample]]:
    samples = defaultdict(list)
    for turn in range(runs):
        for name, way in ways.items():
            samples[name].append(way(turn))
    return samples


def print_table(title: str, samples: Mapping[str, list[Sample]]) -> None:
    """Ratios are to the first way."""
    print(f"\n{title}\n\n| way | median s | range | CPU s | peak MB | ratio | |\n|---|---|---|---|---|---|---|")
    baseline = statistics.median(each.seconds for each in next(iter(samples.values())))
    for name, taken in samples.items():
        seconds = [each.seconds for each in taken]
        median = statistics.median(seconds)
        cpu, peak = statistics.median(each.cpu_seconds for each in taken), max(each.megabytes for each in taken)
        notes = ", ".join(
            f"{key} {statistics.median(each.notes[key] for each in taken):,.1f}" for key in taken[0].notes
        )
        spread = f"{min(seconds):.2f}–{max(seconds):.2f}"
        print(
            f"| {name} | {median:.2f} | {spread} | {cpu:.1f} | {peak:.0f} | {median / baseline:.2f} | {notes} |",
            flush=True,
        )
