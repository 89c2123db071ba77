"""The manual's commands and snippets print what it shows."""

import doctest
import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
PAGES = ["README.md", "docs/assignment.md", "docs/examples.md", "docs/python.md"]
PAGES += ["docs/magic.md", "docs/flip.md"]


def blocks(language):
    for page in PAGES:
        text = (ROOT / page).read_text(encoding="utf-8")
        for index, block in enumerate(re.findall(f"```{language}\n(.*?)```", text, re.DOTALL)):
            yield pytest.param(block, id=f"{page} {index}")


@pytest.mark.parametrize("block", list(blocks("console")))
def test_commands(block, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    environment = os.environ | {"PATH": sysconfig.get_path("scripts") + ":" + os.environ["PATH"]}
    for step in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
        command, _, shown = step.partition("\n")
        ran = subprocess.run(
            command, shell=True, cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert (ran.stdout if ran.returncode == 0 else ran.stderr) == shown, ran.stderr


@pytest.mark.parametrize("block", list(blocks("pycon")))
def test_python(block):
    results = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(block, {}, "", "", 0))
    assert (results.failed, results.attempted > 0) == (0, True)


@pytest.mark.parametrize("block", list(blocks("python")))
def test_snippets_run_or_come_from_the_examples(block):
    sources = [path.read_text(encoding="utf-8") for path in (ROOT / "examples").glob("*.py")]
    if not any(block in source for source in sources):
        assert "assert " in block
        exec(block, {})
