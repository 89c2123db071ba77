"""The generated suites and the checker, under the real online-judge-tools."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

STUDENT = [sys.executable, str(Path(__file__).with_name("student.py"))]
# `oj` as its own script starts it, less the check for updates, which would use the network.
OJ = """
from onlinejudge_command import main, update_checking
update_checking.run = lambda: True
main.main()
"""


def oj_test(program: list[str], suite: Path, log: Path, judge: list[str] | None) -> dict[str, str]:
    """The verdict of `oj test` on each case."""
    command = [sys.executable, "-c", OJ, "test", "--silent", "--log-file", str(log)]
    command += ["--command", shlex.join(program), "--directory", str(suite)]
    command += ["--judge-command", shlex.join(judge)] if judge else []
    ended = subprocess.run(command, capture_output=True, text=True)
    assert log.exists(), ended.stdout + ended.stderr
    verdicts = {case["testcase"]["name"]: case["status"] for case in json.loads(log.read_text())}
    assert len(verdicts) == len(list(suite.glob("*.in"))) > 10
    assert (ended.returncode == 0) == (set(verdicts.values()) == {"AC"})
    return verdicts


@pytest.mark.parametrize("task", ["garden", "magic", "flip"])
@pytest.mark.parametrize("author", ["rabatka", "student"])
def test_oj_accepts_a_right_program(
    author: str, task: str, rabatka: str, suites: Path, tmp_path: Path
) -> None:
    program = [rabatka] if author == "rabatka" else STUDENT
    verdicts = oj_test([*program, task], suites / task, tmp_path / "log", [rabatka, "check", task])
    assert set(verdicts.values()) == {"AC"}, verdicts


@pytest.mark.parametrize(
    ("mistake", "judged", "rejected"),
    [("", False, "-free-"), ("colliding-blanks", True, "-free-sum-")],
    ids=["comparing-files-rejects-other-right-squares", "the-checker-rejects-collisions"],
)
def test_oj_rejects(
    mistake: str, judged: bool, rejected: str, rabatka: str, suites: Path, tmp_path: Path
) -> None:
    judge = [rabatka, "check", "magic"] if judged else None
    verdicts = oj_test([*STUDENT, "magic", mistake], suites / "magic", tmp_path / "log", judge)
    assert {verdict for name, verdict in verdicts.items() if rejected in name} == {"WA"}
    assert {verdict for name, verdict in verdicts.items() if "big-sum" in name} == {"AC"}


@pytest.mark.parametrize(
    ("task", "mistake", "aimed_at_it", "fault"),
    [
        ("garden", "transposed-output", "random-12", "this is the column for each row"),
        ("garden", "last-tie-wins", "ties-3", "optimal, but"),
        ("garden", "16-bit-total", "overflow-35", "costs 32767"),
        ("garden", "1000-is-infinity", "big-total-35", "this plan costs"),
        ("magic", "free-sum-ignored", "free-spread-5", "values run from 1"),
        ("magic", "colliding-blanks", "free-sum-4", "stands twice"),
        ("magic", "needs-a-full-line", "no-full-line-3", "adds up to"),
        ("magic", "32-bit-sum", "big-sum-1000", "wrong: "),
        ("flip", "x-and-y-swapped", "unsymmetric-3", "x and y swapped"),
        ("flip", "legend-inverted", "example", "every cell is inverted"),
        ("flip", "far-edge-left-out", "cells-3", "wrong: x = "),
    ],
)
def test_a_suite_catches_the_mistake(
    task: str, mistake: str, aimed_at_it: str, fault: str, rabatka: str, suites: Path
) -> None:
    [case] = (suites / task).glob(f"*-{aimed_at_it}.in")
    output = subprocess.check_output([*STUDENT, task, mistake], input=case.read_bytes())
    verdict = subprocess.run([rabatka, "check", task, case, "-"], input=output, capture_output=True)
    assert verdict.returncode == 1
    assert fault in verdict.stdout.decode()
