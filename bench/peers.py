#!/usr/bin/env python3
"""Times rabatka against its peers from PyPI, and writes the tables and chart of the manual.

bench/peers.py                  everything, into docs/performance.md (about 20 minutes)
bench/peers.py plain sweep      some sections; the others keep their figures
bench/peers.py --seed 5 --dry   other matrices of the same kinds, printed only
"""

import argparse
import os
import warnings

from environment import enter

PEERS = ["scipy", "lap", "laprust", "lapcpp", "POT", "ortools"]
FRAMES = ["pandas", "polars", "pyarrow", "xarray"]
SECTIONS = [
    *("families", "shapes", "small", "plain", "noisy", "sweep", "boxes", "batch"),
    *("options", "models", "growth", "frames", "sparse", "sparse_growth", "quotas", "questions"),
]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("sections", nargs="*", help=", ".join(SECTIONS))
    parser.add_argument("--seed", type=int, default=2026, help="for the matrices")
    parser.add_argument("--cap", type=float, default=12, help="seconds allowed for one solve")
    parser.add_argument("--dry", action="store_true", help="leave the docs as they are")
    arguments = parser.parse_args()
    if unknown := set(arguments.sections) - set(SECTIONS):
        parser.error(f"no such section: {', '.join(unknown)}")

    # Other libraries' idle threads would compete with the solvers.
    os.environ["OPENBLAS_NUM_THREADS"] = os.environ["POLARS_MAX_THREADS"] = "1"
    enter([*PEERS, *FRAMES, "matplotlib"])
    import manual
    import report
    from sections import Sections

    # A peer's own total overflows on huge stand-ins. Answers are scored without it.
    warnings.filterwarnings("ignore", "overflow encountered", RuntimeWarning)
    sections = Sections(arguments.seed, arguments.cap, draw=not arguments.dry)
    setup = report.setup([*PEERS, *FRAMES], arguments.seed, arguments.cap)
    for name in arguments.sections or SECTIONS:
        tables = getattr(sections, name)()
        print(f"{name}\n\n{tables}\n", flush=True)
        if not arguments.dry:
            manual.update("performance.md", {"setup": setup, name: tables})


if __name__ == "__main__":
    main()
