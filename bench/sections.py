"""What `peers.py` measures. Each section returns its table in Markdown."""

import functools
import itertools
import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import allocations
import families
import graphs
import kinds
import manual
import numpy as np
import report
import solvers
from process import in_fresh_processes, one_core, watch_memory
from report import Result
from scipy import optimize
from timing import OURS, Race, fastest_peer, in_turn, race, timed

import rabatka

SWEEP_SIZES = (2, 3, 5, 8, 12, 20, 30, 50, 100, 200, 300)


def _grow(name: str, n: int, seed: int) -> tuple[float, float, float]:
    """Seconds on one thread and on all, and the peak memory beyond the input as a share of it."""
    costs = families.make(name, n, seed)
    peak = watch_memory()
    rabatka.assign(costs)
    extra = peak() / costs.nbytes
    samples: dict[int | None, list[float]] = {1: [], None: []}
    for _ in range(3):
        for threads, times in samples.items():
            start = time.perf_counter()
            rabatka.assign(costs, threads=threads)
            times.append(time.perf_counter() - start)
    return statistics.median(samples[1]), statistics.median(samples[None]), extra


def _grow_sparse(name: str, n: int, seed: int) -> str:
    """The time on one core, and the peak memory beyond the input."""
    graph = graphs.FAMILIES[name](np.random.default_rng(seed), n)
    peak = watch_memory()
    with one_core():
        seconds = timed(lambda: [rabatka.assign(graph)])
    return f"{report.figure(1e3 * seconds)} ms, {peak() / 1e6:.0f} MB"


def _median_seconds(call: Callable[[], object]) -> float:
    first = timed(lambda: [call()])
    if first > 1:
        return first
    calls = range(1 + int(0.005 / first))
    return statistics.median(timed(lambda: (call() for _ in calls)) for _ in range(5)) / len(calls)


def _how_many(n: int) -> int:
    """So many matrices of `n` rows are solved in turn that the processor cannot learn them."""
    return 1 if n > max(SWEEP_SIZES) else min(1000, max(3, 100_000 // n**2))


def _duel(timings: Race, peer: str) -> list[str]:
    ours, theirs = timings[OURS], timings[peer]
    return [report.time(ours), report.time(theirs), report.speed_up(timings, theirs)]


@dataclass
class Sections:
    seed: int
    cap: float
    draw: bool

    def _random(self) -> np.random.Generator:
        return np.random.default_rng(self.seed)

    @one_core()
    def _families(self, cases: list[tuple[str, int]]) -> list[Result]:
        results = []
        for name, n in cases:
            matrices = [families.make(name, n, self.seed + k) for k in range(_how_many(n))]
            timings = race(solvers.plain(matrices) | solvers.square_only(matrices), self.cap)
            read = _median_seconds(matrices[0].min)
            results.append(Result(name, report.size(matrices[0].shape), timings, read))
        return results

    def families(self) -> str:
        sizes = {n: self._families([(name, n) for name in families.SEVEN]) for n in (1000, 4000)}
        if self.draw:
            report.chart(sizes)
        return report.with_legend([report.against_peers(results) for results in sizes.values()])

    def shapes(self) -> str:
        square = ["iou", "clustered", "line", "embeddings", "shuffled machol", "offset float"]
        cases = [("wide", 500), ("tall", 500), ("iou", 200), *((name, 1000) for name in square)]
        return report.with_legend([report.against_peers(self._families(cases))])

    def small(self) -> str:
        results = self._families([("float", 8), ("int1000", 8), ("float", 35), ("iou", 50)])
        return report.with_legend([report.against_peers(results, unit="µs")])

    @one_core()
    def _kind(self, name: str, n: int, cap: float) -> Result:
        random, make = self._random(), (kinds.PLAIN | kinds.NOISY)[name].make
        matrices = [make(random, n) for _ in range(_how_many(n))]
        return Result(name, report.size(matrices[0].shape), race(solvers.plain(matrices), cap))

    def _kinds(self, group: dict[str, kinds.Kind]) -> str:
        results = [self._kind(name, kind.rows, self.cap) for name, kind in group.items()]
        return report.with_legend([report.against_peers(results)])

    def plain(self) -> str:
        return self._kinds(kinds.PLAIN)

    def noisy(self) -> str:
        return self._kinds(kinds.NOISY)

    def sweep(self) -> str:
        # A peer that takes a second at these sizes has hung.
        races = {
            name: {n: self._kind(name, n, min(self.cap, 1)).race for n in SWEEP_SIZES}
            for name in kinds.PLAIN | kinds.NOISY
        }
        over_fastest = report.by_size(
            "Speed-up over the fastest peer, by rows", races, fastest_peer
        )
        over_scipy = report.by_size("Speed-up over SciPy, by rows", races, lambda x: x["SciPy"])
        return report.with_legend([over_fastest, over_scipy])

    @one_core()
    def boxes(self) -> str:
        random, results = self._random(), []
        for n in (3, 5, 10, 20, 30):
            # In every other frame the detector misses a box.
            frames = [kinds.tracker(random, n, 0.2)[:, k % 2 :].copy() for k in range(1000)]
            for call in ("lapjv", "assign"):
                contenders = solvers.gated(frames, 0.7, through_assign=call == "assign")
                results.append(Result(f"`{call}`", f"{n} boxes", race(contenders, self.cap)))
        return report.with_legend([report.against_peers(results, unit="µs")])

    @one_core()
    def batch(self) -> str:
        random, results = self._random(), []
        for shape in [(100, 7), (300, 20), (900, 50)]:
            stack = np.stack([kinds.detector(random, *shape) for _ in range(64)])
            timings = race(solvers.batch(stack), self.cap)
            results.append(Result("each of 64 detector matrices", report.size(shape), timings))
        return report.with_legend([report.against_peers(results, unit="µs")])

    def _seconds_a_cell(self, kind: kinds.KindWithOptions, n: int) -> float:
        costs, options = kind.make(self._random(), n), kind.options(n)
        return _median_seconds(lambda: rabatka.assign(costs, **options)) / costs.size

    @one_core()
    def options(self) -> str:
        rows = []
        for name, kind in kinds.WITH_OPTIONS.items():
            costs = kind.make(self._random(), kind.rows)
            timings = race(solvers.with_options(costs, **kind.options(kind.rows)), self.cap)
            few, many = kind.grows_from, 10 * kind.grows_from
            growth = self._seconds_a_cell(kind, many) / self._seconds_a_cell(kind, few)
            growing = [f"{few} to {many}", report.ratio(growth)]
            rows.append([name, report.size(costs.shape), *_duel(timings, "OR-Tools"), *growing])
        header = ["Times in ms", "Size", OURS, "OR-Tools", "Speed-up", "Rows grow", "Time a cell"]
        return report.with_legend([manual.table(header, rows, texts=2)])

    @one_core()
    def frames(self) -> str:
        # Imported here, so that the threads of these libraries stay out of the other sections.
        import frames

        random = self._random()
        whole, uniform = np.floor(random.random((1000, 1000)) * 10**6), random.random((1000, 1000))
        whole[:, 0] %= 2
        jobs = {name: solvers.on_frame(frame, whole) for name, frame in frames.of(whole).items()}
        jobs['array, `limit=Decimal("0.7")`'] = solvers.on_frame(uniform, uniform, Decimal("0.7"))
        # A forked child would wait for ever for polars' threads.
        size = report.size(whole.shape)
        results = [Result(name, size, race(job, cap=None)) for name, job in jobs.items()]
        return report.with_legend([report.against_peers(results)])

    def models(self) -> str:
        random, jobs = self._random(), {}
        for n in (50, 200):
            jobs[f"1 − IoU, {n} × {n}, limit 0.7"] = solvers.gated([families.iou(random, n)], 0.7)
        items = [random.random((100, random.integers(21)), np.float32) for _ in range(1000)]
        jobs["Each of 1,000 float32 matrices of 100 × (0 to 20)"] = solvers.batch(items)
        uniform = random.random((20_000, 50))
        popular = np.rint(1000 * (uniform + random.random(50)))
        jobs["20,000 × 50, uniform, 400 places each"] = solvers.with_options(uniform, 400)
        jobs["20,000 × 50, some columns popular, 440 places each"] = solvers.with_options(
            popular, 440
        )
        rows = []
        for job, contenders in jobs.items():
            timings = race(contenders, self.cap)
            peer = min(set(timings) - {OURS}, key=timings.__getitem__)
            rows.append([job, peer, *_duel(timings, peer)])
        header = ["Job", "Fastest peer", "rabatka, ms", "Peer, ms", "Speed-up"]
        return report.with_legend([manual.table(header, rows, texts=2)])

    def growth(self) -> str:
        sizes, rows = (1000, 2000, 4000, 8000, 16_000), []
        for name in ("float", "ties10", "euclid", "machol"):
            runs = in_fresh_processes(_grow, [(name, n, self.seed) for n in sizes])
            alone, together, extra = zip(*runs, strict=True)
            rows += [
                [name, "one thread, ms", *(report.figure(1e3 * seconds) for seconds in alone)],
                ["", "all cores, ms", *(report.figure(1e3 * seconds) for seconds in together)],
                ["", "extra memory", *(f"{share:.1%}" for share in extra)],
            ]
        return manual.table(["Family", "", *(f"n = {n}" for n in sizes)], rows, texts=2)

    @one_core()
    def sparse(self) -> str:
        results = []
        for name, make in graphs.FAMILIES.items():
            graph = make(self._random(), 100_000)
            timings = race(solvers.sparse(graph), self.cap)
            results.append(Result(name, report.size(graph.shape), timings))
        return report.with_legend([report.against_peers(results)])

    def sparse_growth(self) -> str:
        sizes = (10_000, 100_000, 1_000_000)
        rows = [
            [name, *in_fresh_processes(_grow_sparse, [(name, n, self.seed) for n in sizes])]
            for name in graphs.FAMILIES
        ]
        return manual.table(["Family", *(f"{n:,} rows" for n in sizes)], rows, texts=1)

    @one_core()
    def quotas(self) -> str:
        results = []
        for name, make in allocations.JOBS.items():
            job = make(self._random())
            timings = race(allocations.contenders(job), 10 * self.cap)
            results.append(Result(name, report.size(job.costs.shape), timings))
        return report.with_legend([report.against_peers(results)])

    @one_core()
    def questions(self) -> str:
        def line(name: str, other: str, *calls: Callable[[], object]) -> list[str]:
            ours, theirs = in_turn(calls)
            times = [report.figure(1e3 * seconds) for seconds in (ours, theirs)]
            return [name, other, *times, report.ratio(ours / theirs)]

        def why_not(name: str, costs: families.Matrix, **options: Any) -> list[str]:
            solve = functools.partial(rabatka.assign, costs, **options)
            ask = functools.partial(rabatka.why_not, costs, 3, 4, **options)
            return line(f"`why_not`, {name}", "`assign`", ask, solve)

        small = self._random().random((5, 100, 100))
        lines = [
            line(
                "The 1,000 best plans of each of five uniform 100 × 100 matrices",
                "300 calls of SciPy on each",
                lambda: [list(itertools.islice(rabatka.ranked(x), 1000)) for x in small],
                lambda: [optimize.linear_sum_assignment(x) for x in small for _ in range(300)],
            )
        ]
        for name in ("float", "euclid"):
            lines.append(why_not(f"{name}, 1000 × 1000", families.make(name, 1000, self.seed)))
        for name, make in allocations.JOBS.items():
            lines.append(why_not(name, **make(self._random())._asdict()))
        return manual.table(
            ["Question", "Beside", "Its time, ms", "The other's", "Ratio"], lines, texts=2
        )
