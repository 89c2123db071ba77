#!/usr/bin/env python3
"""Times point sets against a matrix and against POT, and writes the tables of docs/points.md.

bench/points.py                  everything (about 15 minutes)
bench/points.py growth           some sections; the others keep their figures
bench/points.py --seed 5 --dry   other points of the same kinds, printed only
"""

import argparse
import os

from environment import enter

PEERS = ["scipy", "POT"]
SECTIONS = ["families", "others", "growth"]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("sections", nargs="*", help=", ".join(SECTIONS))
    parser.add_argument("--seed", type=int, default=2026, help="for the points")
    parser.add_argument("--cap", type=float, default=12, help="seconds allowed for POT")
    parser.add_argument("--dry", action="store_true", help="leave the docs as they are")
    arguments = parser.parse_args()
    if unknown := set(arguments.sections) - set(SECTIONS):
        parser.error(f"no such section: {', '.join(unknown)}")

    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    enter([*PEERS, "matplotlib"])
    import manual
    import point_sections
    import report

    setup = report.setup(PEERS, arguments.seed, arguments.cap)
    for name in arguments.sections or SECTIONS:
        table = getattr(point_sections, name)(arguments.seed, arguments.cap)
        print(f"{name}\n\n{table}\n", flush=True)
        if not arguments.dry:
            manual.update("points.md", {"setup": setup, name: table})


if __name__ == "__main__":
    main()
