"""What `peers.py` measures. Each section returns its table in Markdown."""

import contextlib
import multiprocessing
import os
import statistics
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import families
import manual
import numpy as np
import report
import solvers
from timing import race

import rabatka


@contextlib.contextmanager
def one_core() -> Iterator[None]:
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def _memory(field: str) -> int:
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(1024 * int(line.split()[1]) for line in lines if line.startswith(field))


def _grow(name: str, n: int, seed: int) -> tuple[float, float, float]:
    """Seconds on one thread and on all, and the peak memory beyond the input as a share of it."""
    costs = families.make(name, n, seed)
    Path("/proc/self/clear_refs").write_text("5")
    before = _memory("VmRSS")
    rabatka.assign(costs)
    extra = (_memory("VmHWM") - before) / costs.nbytes
    samples: dict[int | None, list[float]] = {1: [], None: []}
    for _ in range(3):
        for threads, times in samples.items():
            start = time.perf_counter()
            rabatka.assign(costs, threads=threads)
            times.append(time.perf_counter() - start)
    return statistics.median(samples[1]), statistics.median(samples[None]), extra


@dataclass
class Sections:
    seed: int
    cap: float
    draw: bool

    def _plain(self, cases: list[tuple[str, int]]) -> report.Results:
        results = {}
        with one_core():
            for name, n in cases:
                costs = families.make(name, n, self.seed)
                results[name, costs.shape] = race(solvers.plain(costs), costs.min, self.cap)
        return results

    def families(self) -> str:
        sizes = {n: self._plain([(name, n) for name in families.SEVEN]) for n in (1000, 4000)}
        if self.draw:
            report.chart(sizes)
        return "\n\n".join(report.against_peers(results, self.cap) for results in sizes.values())

    def shapes(self) -> str:
        square = ["iou", "clustered", "line", "embeddings", "shuffled machol", "offset float"]
        cases = [("wide", 500), ("tall", 500), ("iou", 200), *((name, 1000) for name in square)]
        return report.against_peers(self._plain(cases), self.cap)

    def small(self) -> str:
        results = self._plain([("float", 8), ("int1000", 8), ("float", 35), ("iou", 50)])
        return report.against_peers(results, self.cap, unit="µs")

    def models(self) -> str:
        random = np.random.default_rng(self.seed)
        jobs: dict[str, Any] = {}
        for n in (50, 200):
            jobs[f"1 − IoU, {n} × {n}, limit 0.7"] = solvers.gated(families.iou(random, n), 0.7)
        items = [random.random((100, random.integers(21)), np.float32) for _ in range(1000)]
        jobs["1,000 float32 matrices of 100 × (0 to 20)"] = solvers.batch(items)
        uniform = random.random((20_000, 50))
        popular = np.rint(1000 * (uniform + random.random(50)))
        jobs["20,000 × 50, uniform, 400 places each"] = solvers.with_capacity(uniform, [400] * 50)
        jobs["20,000 × 50, some columns popular, 440 places each"] = solvers.with_capacity(
            popular, [440] * 50
        )
        rows = []
        for job, contenders in jobs.items():
            seconds = race(contenders, lambda: None, self.cap)
            (peer,) = set(contenders) - {"rabatka"}
            times = [report.figure(1e3 * seconds[name]) for name in ("rabatka", peer)]
            rows.append([job, peer, *times, report.ratio(seconds[peer] / seconds["rabatka"])])
        return manual.table(["Job", "Peer", "rabatka, ms", "Peer, ms", "Speed-up"], rows, texts=2)

    def growth(self) -> str:
        sizes, rows = (1000, 2000, 4000, 8000, 16_000), []
        for name in ("float", "ties10", "euclid", "machol"):
            # A fresh process for each, as freed memory would hide the next peak.
            with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
                runs = [pool.apply(_grow, (name, n, self.seed)) for n in sizes]
            alone, together, extra = zip(*runs, strict=True)
            rows += [
                [name, "one thread, ms", *(report.figure(1e3 * seconds) for seconds in alone)],
                ["", "all cores, ms", *(report.figure(1e3 * seconds) for seconds in together)],
                ["", "extra memory", *(f"{share:.1%}" for share in extra)],
            ]
        return manual.table(["Family", "", *(f"n = {n}" for n in sizes)], rows, texts=2)
