"""scripts/bundle, as a judge would compile and run what it prints."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[4]
# Set RUSTC to try the compiler that a judge has.
RUSTC = os.environ.get("RUSTC", "rustc")
# Only Linux enforces a cap on address space.
UNDER_32_MB = ["sh", "-c", 'ulimit -v 32768 && exec "$0"'] if sys.platform == "linux" else []


@pytest.mark.parametrize("task", ["garden", "magic", "flip"])
def test_a_bundle_solves_every_case_in_32_mb(task: str, suites: Path, tmp_path: Path) -> None:
    source = subprocess.check_output([sys.executable, ROOT / "scripts/bundle", task])
    assert len(source) < 64_000
    (tmp_path / "main.rs").write_bytes(source)
    subprocess.run([RUSTC, "-O", "main.rs"], cwd=tmp_path, check=True)
    program = [*UNDER_32_MB, str(tmp_path / "main")]

    shared = list((ROOT / "cases/tasks").glob(f"{task}-*.in"))
    generated = list((suites / task).glob("*.in"))
    assert shared
    assert generated
    for case in shared + generated:
        right = case.with_suffix(".out").read_bytes()
        agrees = subprocess.check_output(program, input=case.read_bytes()) == right
        assert agrees, case.name

    refused = subprocess.run(program, input=b"2\n1 x", capture_output=True)
    assert (refused.returncode, refused.stdout) == (1, b"")
    assert b"line 2, column 3: found `x`" in refused.stderr
