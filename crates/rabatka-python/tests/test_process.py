"""The package inside a process: signals, threads, memory and the command."""

import doctest
import subprocess
import sys
import sysconfig
import textwrap
from pathlib import Path

import pytest

import rabatka

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's signals or /proc")


def python(code):
    program = "import numpy as np, rabatka\n" + textwrap.dedent(code)
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    return ran.stdout.strip()


@linux_only
@pytest.mark.parametrize(
    "call",
    [
        "map(rabatka.linear_sum_assignment, [costs])",
        "map(rabatka._native.solve_batch, [[costs] * 3], [options], [None], [0])",
    ],
)
def test_ctrl_c_stops_a_solve(call):
    # The timer can only fire while the GIL is released. No Python code runs between the solve and
    # the list, so a solve that ran to its end would leave a result there.
    printed = python(f"""
        import os, signal, threading
        options = rabatka._options.Options().for_any_array()
        costs = np.maximum.outer(*10.0 ** np.random.default_rng(0).integers(-300, 300, (2, 2000)))
        results, solves = [], {call}
        threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
        try:
            results.extend(solves)
        except KeyboardInterrupt:
            print("interrupted", len(results))
    """)
    assert printed == "interrupted 0"


def test_writing_to_the_array_meanwhile_cannot_crash_the_interpreter():
    printed = python("""
        import threading
        random = np.random.default_rng(0)
        costs, done = np.zeros((300, 300)), threading.Event()
        def scribble():
            while not done.is_set():
                spoiled = random.choice([np.nan, np.inf, -np.inf, -1e300, 0.1, 0.3], 300)
                costs[random.integers(300)] = spoiled
                costs[:] = np.outer(random.random(300), random.random(300)).round(2)
        threading.Thread(target=scribble, daemon=True).start()
        for _ in range(100):
            try:
                assert len(set(rabatka.assign(costs).columns)) == 300
            except (ValueError, RuntimeError):
                pass
        done.set()
        print("alive")
    """)
    assert printed == "alive"


@linux_only
@pytest.mark.parametrize(
    ("order", "options"), [("C", ""), ("F", "maximize=True"), ("C", "capacity=10**6")]
)
def test_uniform_input_is_not_copied(order, options):
    share = python(f"""
        def peak():
            return next(int(l.split()[1]) for l in open("/proc/self/status") if "VmHWM" in l)
        costs = np.empty((4000, 4000), order="{order}")
        np.random.default_rng(0).random(out=costs)
        before = peak()
        rabatka.assign(costs, {options})
        print((peak() - before) * 1024 / costs.nbytes)
    """)
    assert float(share) < 0.1


def test_the_command_is_installed():
    command = Path(sysconfig.get_path("scripts"), "rabatka")
    ran = subprocess.run([command, "assign"], input="4 1\n2 7", capture_output=True, text=True)
    assert (ran.returncode, ran.stdout) == (0, "row,column,cost\n0,1,1\n1,0,2\n")
    assert subprocess.run([command, "assign"], input=b"x", capture_output=True).returncode == 2


@pytest.mark.parametrize("name", [name for name in rabatka.__all__ if name.islower()])
def test_each_function_has_an_example_that_runs(name):
    (examples,) = doctest.DocTestFinder().find(
        getattr(rabatka, name), name, module=False, globs=vars(rabatka).copy()
    )
    results = doctest.DocTestRunner().run(examples)
    assert results.attempted > 0
    assert results.failed == 0
