"""Tables and the chart for docs/performance.md."""

import math
import os
import platform
import re
import statistics
from collections.abc import Callable, Iterable
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

import matplotlib.pyplot as plt
from manual import DOCS, table
from timing import OURS, Race, Timing, fastest_peer

PEERS = ["SciPy", "lap", "laprust", "lapcpp", "POT", "OR-Tools"]
UNITS = {"ms": 1e3, "µs": 1e6}
WORSE = "†"


class Result(NamedTuple):
    name: str
    size: str
    race: Race
    # The seconds that one pass over the matrix takes, where that was measured.
    read: float | None = None


def size(shape: Iterable[int]) -> str:
    return " × ".join(map(str, shape))


def figure(number: float) -> str:
    return f"{number:,.0f}" if number >= 100 else f"{number:#.3g}"


def ratio(number: float) -> str:
    return f"{number:.2f}×" if number < 2 else f"{number:.1f}×"


def time(timing: Timing, unit: str = "ms") -> str:
    shown = figure(UNITS[unit] * timing.seconds)
    forms = {"optimal": shown, "worse": shown + WORSE, "stopped": f"> {shown}", "failed": "fails"}
    return forms[timing.outcome]


def speed_up(race: Race, peer: Timing) -> str:
    if peer.outcome == "failed":
        return ""
    return ("> " if peer.outcome == "stopped" else "") + ratio(peer.seconds / race[OURS].seconds)


def _mean_speed_up(races: Iterable[Race], rival: Callable[[Race], Timing]) -> str:
    ratios = [rival(race).seconds / race[OURS].seconds for race in races]
    return f"**{ratio(statistics.geometric_mean(filter(math.isfinite, ratios)))}**"


def with_legend(tables: list[str]) -> str:
    legend = (
        f"{WORSE} The peer's answer is not optimal, if only by rounding. Its time still counts."
    )
    return "\n\n".join(tables + [legend] * any(WORSE in text for text in tables))


def against_peers(results: list[Result], unit: str = "ms") -> str:
    names = [name for name in [OURS, *PEERS] if any(name in result.race for result in results)]
    rows = [
        [
            name,
            shape,
            *([] if read is None else [time(Timing(read), unit)]),
            *(time(race[solver], unit) if solver in race else "" for solver in names),
            speed_up(race, fastest_peer(race)),
        ]
        for name, shape, race, read in results
    ]
    columns = names if results[0].read is None else ["One read", *names]
    mean = _mean_speed_up((result.race for result in results), fastest_peer)
    rows.append(["**Geometric mean**", "", *[""] * len(columns), mean])
    return table([f"Times in {unit}", "Size", *columns, "Speed-up"], rows, texts=2)


def by_size(title: str, races: dict[str, dict[int, Race]], rival: Callable[[Race], Timing]) -> str:
    """The speed-up over `rival`, for each kind and number of rows."""

    def cell(race: Race) -> str:
        return speed_up(race, rival(race)) + WORSE * (rival(race).outcome == "worse")

    sizes = list(next(iter(races.values())))
    rows = [[kind, *map(cell, row.values())] for kind, row in races.items()]
    means = [_mean_speed_up((row[n] for row in races.values()), rival) for n in sizes]
    return table([title, *map(str, sizes)], [*rows, ["**Geometric mean**", *means]], texts=1)


def chart(sizes: dict[int, list[Result]]) -> None:
    plt.switch_backend("svg")
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "rabatka", "font.size": 11})
    drawing, panels = plt.subplots(1, len(sizes), figsize=(10, 3.8), sharey=True)
    for panel, (n, results) in zip(panels, sizes.items(), strict=True):
        for place, (_, _, race, read) in enumerate(results):
            ours, fastest = 1e3 * race[OURS].seconds, 1e3 * fastest_peer(race).seconds
            finished = [peer for peer in PEERS if race[peer].outcome in ("optimal", "worse")]
            others = [1e3 * race[peer].seconds for peer in finished]
            panel.plot([ours, fastest], [place] * 2, color="#c8c8c8")
            panel.plot(1e3 * (read or math.nan), place, "k|", markersize=10, label="one read")
            panel.plot(ours, place, "o", color="#f25c05", label="rabatka")
            panel.plot(others, [place] * len(others), ".", color="#92c0df", label="other peers")
            panel.plot(fastest, place, "o", color="#215d9f", label="fastest peer")
            panel.text(math.sqrt(ours * fastest), place - 0.18, ratio(fastest / ours), ha="center")
        panel.set(xscale="log", xlabel="milliseconds on one core", title=f"n = {n}")
        panel.set(yticks=range(len(results)), yticklabels=[result.name for result in results])
        panel.set_ylim(len(results) - 0.5, -0.8)
        panel.xaxis.set_major_formatter("{x:g}")
        panel.spines[["top", "right"]].set_visible(False)
    handles, labels = panels[0].get_legend_handles_labels()
    drawing.legend(handles[:4], labels[:4], loc="lower center", ncols=4, frameon=False)
    drawing.tight_layout(rect=(0, 0.07, 1, 1))
    drawing.savefig(DOCS / "performance.svg", metadata={"Date": None, "Creator": None})


def setup(packages: list[str], seed: int, cap: float) -> str:
    facts = Path("/proc/cpuinfo").read_text()
    model = re.search(r"model name\s*: (.*)", facts)
    vectors = " with AVX-512" if "avx512vbmi" in facts else ""
    versions = ", ".join(f"{name} {version(name)}" for name in ["numpy", *packages])
    return (
        f"Measured on {os.cpu_count()} cores of {model[1] if model else platform.machine()}"
        f"{vectors}, with seed {seed} and a cap of {cap:g} s a solve.\n"
        f"Python {platform.python_version()}, {versions}."
    )
