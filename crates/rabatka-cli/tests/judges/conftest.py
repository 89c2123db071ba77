import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def rabatka() -> str:
    """The command of the Python under test, or else the one on the path."""
    found = shutil.which("rabatka", path=sysconfig.get_path("scripts")) or shutil.which("rabatka")
    assert found, "rabatka is not installed; scripts/test installs it"
    return found


@pytest.fixture(scope="session")
def suites(rabatka: str, tmp_path_factory: pytest.TempPathFactory) -> Path:
    """A folder with each task's generated suite in a folder of the task's name."""
    folder = tmp_path_factory.mktemp("suites")
    for task in "garden", "magic", "flip":
        subprocess.run([rabatka, "generate", task, "--suite", folder / task], check=True)
    return folder
