"""Gives a benchmark its peers and a release build of this checkout, in a venv of their own."""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / "target" / "bench-venv"


def enter(packages: list[str]) -> None:
    """Run the script again inside the venv, with `packages` installed; return if already there.

    Call it before importing any of them. Starting a script with the venv's own Python skips the
    build, and so times whatever was installed last.
    """
    if Path(sys.prefix).resolve() == VENV.resolve():
        return
    python = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not python.exists():
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    print(f"Building rabatka into {VENV}", file=sys.stderr)
    # pip builds a folder anew each time, so the figures are never those of older code.
    install = subprocess.run([python, "-m", "pip", "install", "--quiet", *packages, ROOT])
    if install.returncode != 0:
        raise SystemExit(install.returncode)
    os.execv(python, [str(python), *sys.argv])
