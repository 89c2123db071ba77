"""The shell recipes of docs/tasks.md and docs/judging.md, run as they are shown."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

from test_suites import OJ, STUDENT

ROOT = Path(__file__).resolve().parents[4]


def recipes(page):
    return re.findall("```sh\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)


JUDGE, HUNT = recipes("docs/judging.md")
INSTALL, SIO2, KATTIS, SOLUTIONS = recipes("docs/tasks.md")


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


def test_the_solutions_compile_and_solve(rabatka: str, tmp_path: Path) -> None:
    solve = "echo 2  5 1  2 9 | ./garden; echo 3  0 7 6  9 0 1  4 3 0 | ./magic"
    assert run(SOLUTIONS + solve, [], rabatka, tmp_path) == "1 0\n2 7 6\n9 5 1\n4 3 8\n"


def test_a_teacher_installs_what_ci_does() -> None:
    [tested] = re.findall(
        r"packages=\((.*?)\)", (ROOT / "scripts/judge-tools").read_text(), re.DOTALL
    )
    [shown] = re.findall("apt install (.*)", INSTALL.replace("\\\n", ""))
    assert shown.split() == ["python3-venv", *tested.split()]


def test_the_packages_are_made_as_shown(rabatka: str, tmp_path: Path) -> None:
    run(SIO2.splitlines()[0] + "\n" + KATTIS.splitlines()[0], [], rabatka, tmp_path)
    assert (tmp_path / "ogr/config.yml").exists()
    assert (tmp_path / "garden/problem.yaml").exists()


def test_the_picture_of_the_tree_is_up_to_date(rabatka: str, tmp_path: Path) -> None:
    example, picture = ROOT / "cases/tasks/garden-example.in", tmp_path / "tree.svg"
    subprocess.run([rabatka, "garden", example, "--tree", "--picture", picture], check=True)
    assert picture.read_text("utf-8") == (ROOT / "docs/backtracking.svg").read_text("utf-8")
