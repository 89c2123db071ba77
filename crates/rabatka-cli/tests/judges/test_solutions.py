"""What `rabatka solution` prints, as a judge would compile and run it."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[4]
# Set RUSTC or CXX to try the compiler that a judge has.
RUSTC = [os.environ.get("RUSTC", "rustc"), "-O"]
CXX = [os.environ.get("CXX", "g++"), "-O2", "-Wall", "-Werror"]
# Only Linux enforces a cap on address space.
UNDER_32_MB = ["sh", "-c", 'ulimit -v 32768 && exec "$0"'] if sys.platform == "linux" else []
TASKS = ["garden", "magic", "flip"]


def source_of(rabatka, task, language):
    return subprocess.check_output([rabatka, "solution", task, "--language", language])


def compiled(rabatka, task, language, folder):
    compiler, name = {"cpp": ([*CXX, "-std=c++11"], "main.cpp"), "rust": (RUSTC, "main.rs")}[
        language
    ]
    (folder / name).write_bytes(source_of(rabatka, task, language))
    assert (folder / name).stat().st_size < {"cpp": 4_000, "rust": 64_000}[language]
    subprocess.run([*compiler, name, "-o", "main"], cwd=folder, check=True)
    return [*UNDER_32_MB, str(folder / "main")]


@pytest.mark.parametrize("language", ["cpp", "rust"])
@pytest.mark.parametrize("task", TASKS)
def test_a_solution_solves_every_case_in_32_mb(task, language, rabatka, suites, tmp_path):
    program = compiled(rabatka, task, language, tmp_path)
    shared = list((ROOT / "cases/tasks").glob(f"{task}-*.in"))
    generated = list((suites / task).glob("*.in"))
    assert shared
    assert generated
    for case in shared + generated:
        right = case.with_suffix(".out").read_bytes()
        agrees = subprocess.check_output(program, input=case.read_bytes()) == right
        assert agrees, case.name

    if language == "rust":
        refused = subprocess.run(program, input=b"2\n1 x", capture_output=True)
        assert (refused.returncode, refused.stdout) == (1, b"")
        assert b"line 2, column 3: found `x`" in refused.stderr


@pytest.mark.parametrize("edition", ["2021", "2024"], ids=["kattis", "sio2"])
@pytest.mark.parametrize("task", TASKS)
def test_a_rust_solution_is_valid_in_the_edition_of_a_judge(task, edition, rabatka, tmp_path):
    check = [*RUSTC, "--edition", edition, "--emit=metadata", "-"]
    subprocess.run(check, input=source_of(rabatka, task, "rust"), cwd=tmp_path, check=True)


def test_the_garden_in_cpp_uses_no_stl(rabatka):
    source = source_of(rabatka, "garden", "cpp").decode()
    assert re.findall("#include.*|std::", source) == ["#include <stdio.h>"]


def test_a_sum_too_far_to_seek_gives_way_to_a_large_one(rabatka, tmp_path):
    # No generated square needs two million tries, so this copy gives up after three.
    source = source_of(rabatka, "magic", "cpp").replace(b"2 * MAX_N * MAX_N", b"3")
    subprocess.run([*CXX, "-x", "c++", "-", "-o", "main"], input=source, cwd=tmp_path, check=True)
    test = tmp_path / "test.in"
    subprocess.run([rabatka, "generate", "magic", "--size=9", "--kind=free-sum", "-o", test])
    square = subprocess.check_output(tmp_path / "main", input=test.read_bytes())
    assert max(map(int, square.split())) > 10**9
    subprocess.run([rabatka, "check", "magic", test, "-"], input=square, check=True)


def test_the_bundle_script_hands_over_to_the_command(rabatka, tmp_path):
    # This `cargo run` spares a second build.
    cargo = f'#!/bin/sh\nwhile [ "$1" != -- ]; do shift; done\nshift\nexec "{rabatka}" "$@"\n'
    (tmp_path / "cargo").write_text(cargo)
    (tmp_path / "cargo").chmod(0o755)
    environment = os.environ | {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"}
    bundle = subprocess.check_output([ROOT / "scripts/bundle", "flip"], env=environment)
    assert bundle == source_of(rabatka, "flip", "rust")
