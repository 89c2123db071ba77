"""Times the three contest commands at their largest, as whole processes, beside `wc -w`.

python3 bench/tasks.py                 builds the release binary, then times it
python3 bench/tasks.py --binary PATH   times that one
"""

import argparse
import json
import os
import random
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ROUNDS = 21
# A task, a kind, and the most that it may take as a multiple of `wc -w`.
AGAINST_WC = [
    ("flip", "random", 1.0),
    ("flip", "full-grid", 1.0),
    ("magic", "normal", 1.5),
    ("magic", "random", 1.5),
    ("magic", "free-sum", 1.5),
    ("magic", "free-spread", 1.5),
]
GARDEN_TARGET_MS = 10
GARDEN_SEEDS = 20
GARDEN_KINDS = [
    *("random", "ties", "constant", "two-values"),
    *("products", "dead-ends", "big-total", "overflow"),
]
# Aimed at this solver rather than at a student's: many tight cells, each needing a long repair.
GARDEN_FORMULAS: dict[str, Callable[[int, int], int]] = {
    "i × j, capped": lambda row, column: min(row * column, 1000),
    "i × j, reversed": lambda row, column: 1000 - min(row * column, 1000),
    "triangle of 0 and 1": lambda row, column: int(row + column > 34),
    "triangle, then a slope": lambda row, column: max(0, row + column - 34) ** 2 * 1000 // 34**2,
    "band": lambda row, column: int(not 17 <= row + column <= 34),
    "mostly 0 in a triangle": lambda row, column: int(
        row + column > 34 or (row + column < 34 and random.random() < 0.2)
    ),
}


def build() -> Path:
    command = ["cargo", "build", "--release", "-p", "rabatka-cli", "--message-format=json"]
    messages = map(json.loads, subprocess.check_output(command, cwd=ROOT).splitlines())
    return next(Path(message["executable"]) for message in messages if message.get("executable"))


def milliseconds(command: Sequence[str | Path], locale: str = "C") -> float:
    environment = os.environ | {"LC_ALL": locale}
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, env=environment, check=True)
    return 1000 * (time.perf_counter() - start)


def generate(binary: Path, task: str, kind: str, size: int, seed: int) -> bytes:
    options = ["--kind", kind, "--size", str(size), "--seed", str(seed)]
    return subprocess.check_output([binary, "generate", task, *options])


def race_wc(binary: Path, file: Path) -> None:
    print("| Input | MB | rabatka, ms | `wc -w`, ms | Ratio | Target |\n|---|--:|--:|--:|--:|--:|")
    for task, kind, target in AGAINST_WC:
        megabytes = file.write_bytes(generate(binary, task, kind, 1000, 0)) / 1e6
        # wc's speed depends on the locale, so it gets the better of two.
        rounds = [
            [milliseconds([binary, task, file])]
            + [milliseconds(["wc", "-w", file], locale) for locale in ("C", "C.UTF-8")]
            for _ in range(ROUNDS)
        ]
        ours, *theirs = map(statistics.median, zip(*rounds, strict=True))
        ratio = ours / min(theirs)
        print(
            f"| {task} `{kind}` | {megabytes:.1f} | {ours:.1f} | {min(theirs):.1f} | {ratio:.2f} "
            f"| {target}{'' if ratio <= target else ', missed'} |"
        )


def gardens(binary: Path) -> Iterator[tuple[str, list[bytes]]]:
    seeds = range(GARDEN_SEEDS)
    for kind in GARDEN_KINDS:
        yield f"`{kind}`", [generate(binary, "garden", kind, 35, seed) for seed in seeds]
    random.seed(0)
    for name, cost in GARDEN_FORMULAS.items():
        texts = {" ".join(str(cost(*divmod(cell, 35))) for cell in range(35 * 35)) for _ in seeds}
        yield name, [f"35 {text}".encode() for text in sorted(texts)]


def time_gardens(binary: Path, file: Path) -> None:
    def median_time(text: bytes) -> float:
        file.write_bytes(text)
        return statistics.median(milliseconds([binary, "garden", file]) for _ in range(5))

    print("| 35 × 35 garden | Slowest, ms |\n|---|--:|")
    slowest = 0.0
    for name, texts in gardens(binary):
        worst = max(map(median_time, texts))
        slowest = max(slowest, worst)
        print(f"| {name} | {worst:.2f} |")
    print(f"\nThe slowest took {slowest:.2f} ms; the target is {GARDEN_TARGET_MS} ms.")
    print(f"A 1 × 1 garden, which is all start-up, took {median_time(b'1 0'):.2f} ms.")


def main() -> None:
    parser = argparse.ArgumentParser(description=(__doc__ or "").splitlines()[0])
    parser.add_argument("--binary", type=Path, help="a rabatka binary to time without building")
    binary = (parser.parse_args().binary or build()).resolve()
    with tempfile.TemporaryDirectory() as folder:
        race_wc(binary, Path(folder, "input"))
        print()
        time_gardens(binary, Path(folder, "input"))


if __name__ == "__main__":
    main()
