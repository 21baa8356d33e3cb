"""Measuring, and printing what was measured."""

import subprocess
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
import psutil


def seconds(work: Callable[[], Any]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def best_in_turns(*works: Callable[[], Any], rounds: int = 5) -> list[float]:
    """Each one's best time. They take turns, so that noise falls on all alike."""
    times = [[seconds(work) for work in works] for _ in range(rounds)]
    return [min(column) for column in zip(*times, strict=True)]


class Run(NamedTuple):
    seconds: float
    megabytes: float
    status: int


def whole_process(command: Sequence[str], **options: Any) -> Run:
    """Wall time, and peak resident memory sampled every 5 ms."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **options)
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, process.memory_info().rss)
        time.sleep(0.005)
    return Run(time.perf_counter() - start, peak / 2**20, process.returncode)


def p95(values: Sequence[float]) -> float:
    return float(np.percentile(values, 95))


def say(work: str, result: str) -> None:
    print(f"  {work:<48}{result}", flush=True)
