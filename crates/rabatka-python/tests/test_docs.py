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
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    for page in PAGES:
        text = page.read_text(encoding="utf-8")
        for index, block in enumerate(re.findall(f"```{language}\n(.*?)```", text, re.DOTALL)):
            yield pytest.param(block, id=f"{page.name} {index}")


@pytest.mark.parametrize("block", list(blocks("console")))
def test_commands(block, tmp_path):
    for folder in ("examples", "cases"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    environment = os.environ | {"PATH": sysconfig.get_path("scripts") + ":" + os.environ["PATH"]}
    for step in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
        command, _, shown = step.partition("\n")
        ran = subprocess.run(
            command, shell=True, cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert (ran.stdout or ran.stderr) == shown, ran.stderr
        assert (ran.returncode != 0) == shown.startswith(("rabatka: ", "wrong: "))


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


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_readme_lists_the_page_and_its_links_lead_somewhere(page):
    assert page == PAGES[0] or f"](docs/{page.name}) |" in PAGES[0].read_text(encoding="utf-8")
    for link in re.findall(r"\]\((?!https:)([^)]+)\)", page.read_text(encoding="utf-8")):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        if anchor:
            text = target.read_text(encoding="utf-8")
            assert f"#-{anchor}\n" in text.lower().replace(" ", "-"), link
