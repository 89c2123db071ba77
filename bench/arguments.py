"""The command line of a benchmark that writes sections of the manual."""

import argparse


def parse(description: str | None, sections: list[str]) -> argparse.Namespace:
    """Its `sections` are those that were named, or else all."""
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("sections", nargs="*", help=", ".join(sections))
    parser.add_argument("--seed", type=int, default=2026, help="for the inputs")
    parser.add_argument("--cap", type=float, default=12, help="seconds allowed for a peer's solve")
    parser.add_argument("--dry", action="store_true", help="leave the docs as they are")
    arguments = parser.parse_args()
    if unknown := set(arguments.sections) - set(sections):
        parser.error(f"no such section: {', '.join(unknown)}")
    arguments.sections = arguments.sections or sections
    return arguments
