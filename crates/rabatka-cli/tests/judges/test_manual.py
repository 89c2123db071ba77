"""The shell recipes of docs/tasks.md, run as they are shown."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

from test_suites import OJ, STUDENT

ROOT = Path(__file__).resolve().parents[4]
PAGE = (ROOT / "docs/tasks.md").read_text(encoding="utf-8")
JUDGE, HUNT, BUNDLE = re.findall("```sh\n(.*?)```", PAGE, re.DOTALL)


def run(recipe: str, mine: list[str], rabatka: str, folder: Path) -> str:
    for name, command in ("mine", mine), ("oj", [sys.executable, "-c", OJ]):
        (folder / name).write_text(f'#!/bin/sh\nexec {shlex.join(command)} "$@"\n')
        (folder / name).chmod(0o755)
    path = os.pathsep.join([str(folder), str(Path(rabatka).parent), os.environ["PATH"]])
    environment = os.environ | {"PATH": path}
    return subprocess.check_output(["sh", "-ec", recipe], cwd=folder, env=environment, text=True)


def test_a_right_program_passes_the_suite(rabatka: str, tmp_path: Path) -> None:
    assert "test success" in run(JUDGE, [rabatka, "magic"], rabatka, tmp_path)


def test_the_hunt_stops_at_a_culprit(rabatka: str, tmp_path: Path) -> None:
    verdicts = run(HUNT, [*STUDENT, "garden", "last-tie-wins"], rabatka, tmp_path).splitlines()
    assert verdicts[-1].startswith("wrong: ")
    assert (tmp_path / "test.in").read_text().startswith("4\n")


def test_the_bundle_compiles_and_solves(rabatka: str, tmp_path: Path) -> None:
    solve = "echo 3  0 7 6  9 0 1  4 3 0 | ./magic"
    assert run(BUNDLE + solve, [], rabatka, tmp_path) == "2 7 6\n9 5 1\n4 3 8\n"
