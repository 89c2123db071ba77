"""Tables and the chart for docs/performance.md."""

import math
import os
import platform
import re
import statistics
from importlib.metadata import version
from pathlib import Path

import matplotlib.pyplot as plt
from manual import DOCS, table

# For each family and shape, the seconds of each solver and of the floor.
Results = dict[tuple[str, tuple[int, ...]], dict[str, float]]

PEERS = ["SciPy", "lap", "laprust", "lapcpp", "POT", "OR-Tools"]


def figure(number: float) -> str:
    return f"{number:,.0f}" if number >= 100 else f"{number:#.3g}"


def ratio(number: float) -> str:
    return f"{number:.2f}×" if number < 2 else f"{number:.1f}×"


def _fastest_peer(seconds: dict[str, float]) -> float:
    return min(seconds.get(peer, math.inf) for peer in PEERS)


def against_peers(results: Results, cap: float, unit: str = "ms") -> str:
    scale, names = {"ms": 1e3, "µs": 1e6}[unit], ["floor", "rabatka", *PEERS]
    rows, ratios = [], []
    for (family, shape), seconds in results.items():
        ratios.append(min(_fastest_peer(seconds), cap) / seconds["rabatka"])
        times = {
            name: figure(scale * time) if time < math.inf else f"> {cap:g} s"
            for name, time in seconds.items()
        }
        size = " × ".join(map(str, shape))
        rows.append([family, size, *(times.get(name, "") for name in names), ratio(ratios[-1])])
    mean = ratio(statistics.geometric_mean(ratios))
    rows.append(["**Geometric mean**", *[""] * (len(names) + 1), f"**{mean}**"])
    return table([f"Times in {unit}", "Size", "One read", *names[1:], "Speed-up"], rows, texts=2)


def chart(sizes: dict[int, Results]) -> None:
    plt.switch_backend("svg")
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "rabatka", "font.size": 11})
    drawing, panels = plt.subplots(1, len(sizes), figsize=(10, 3.8), sharey=True)
    for panel, (n, results) in zip(panels, sizes.items(), strict=True):
        for place, seconds in enumerate(results.values()):
            ours, fastest = 1e3 * seconds["rabatka"], 1e3 * _fastest_peer(seconds)
            others = [1e3 * seconds[peer] for peer in PEERS if seconds[peer] < math.inf]
            panel.plot([ours, fastest], [place] * 2, color="#c8c8c8")
            panel.plot(1e3 * seconds["floor"], place, "k|", markersize=10, label="one read")
            panel.plot(ours, place, "o", color="#f25c05", label="rabatka")
            panel.plot(others, [place] * len(others), ".", color="#92c0df", label="other peers")
            panel.plot(fastest, place, "o", color="#215d9f", label="fastest peer")
            panel.text(math.sqrt(ours * fastest), place - 0.18, ratio(fastest / ours), ha="center")
        panel.set(xscale="log", xlabel="milliseconds on one core", title=f"n = {n}")
        panel.set(yticks=range(len(results)), yticklabels=[family for family, _ in results])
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
