"""Holds this process to one core, and measures its memory."""

import contextlib
import ctypes
import multiprocessing
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")


@contextlib.contextmanager
def one_core() -> Iterator[None]:
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def _memory(field: str) -> int:
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(1024 * int(line.split()[1]) for line in lines if line.startswith(field))


def watch_memory() -> Callable[[], int]:
    """A function that tells by how many bytes the memory in use has peaked above that of now."""
    # Memory that making the input has left with the allocator would hide the solve's.
    ctypes.CDLL(None).malloc_trim(0)
    Path("/proc/self/clear_refs").write_text("5")
    before = _memory("VmRSS")
    return lambda: _memory("VmHWM") - before


def in_fresh_processes(measure: Callable[..., T], cases: list[tuple[str, int, int]]) -> list[T]:
    """Freed memory would hide the next peak."""
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        return [pool.apply(measure, case) for case in cases]
