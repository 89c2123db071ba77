import subprocess
import sys

import numpy as np
import pytest

import rabatka


def test_flip_matches_slicing():
    random = np.random.default_rng(0)
    grid = random.integers(0, 2, (9, 130), np.uint8)
    rows, columns = (
        np.sort(random.integers(0, 10, (2, 50)), 0),
        np.sort(random.integers(0, 131, (2, 50)), 0),
    )
    rectangles = np.stack([rows[0], columns[0], rows[1], columns[1]], axis=1)
    expected = grid.copy()
    for top, left, bottom, right in rectangles:
        expected[top:bottom, left:right] ^= 1
    for form in (grid, grid.astype(bool), np.asfortranarray(grid, float)):
        flipped = rabatka.flip(form, rectangles)
        assert flipped.dtype == form.dtype
        np.testing.assert_array_equal(flipped, expected)
    np.testing.assert_array_equal(rabatka.flip(grid, []), grid)


@pytest.mark.parametrize(
    ("grid", "rectangles", "message"),
    [
        ([[0, 2]], [], r"grid\[0, 1\] is 2"),
        ([[0, 0.5]], [], r"grid\[0, 1\] is 0.5"),
        ([[0]], [(0, 0, 1, 1), (0, 0, 2, 1)], "rectangle 1.*outside the grid"),
        ([[0]], [(1, 0, 0, 1)], "rectangle 0.*ends before it starts"),
        ([[0]], [(-1, 0, 1, 1)], r"rectangles\[0, 0\] is -1"),
        ([[0]], [(0, 0, 1)], "has 3 numbers"),
    ],
)
def test_flip_refuses(grid, rectangles, message):
    with pytest.raises(ValueError, match=message):
        rabatka.flip(grid, rectangles)


def test_complete_magic_leaves_its_input_alone():
    puzzle = np.array([[0, 7, 6], [9, 0, 1], [4, 3, 0]], np.uint64)
    square = rabatka.complete_magic(puzzle)
    assert (square.dtype, square.tolist()) == (np.int64, [[2, 7, 6], [9, 5, 1], [4, 3, 8]])
    assert puzzle[0, 0] == 0


def test_complete_magic_refuses():
    with pytest.raises(rabatka.ImpossibleError, match="no magic square fits"):
        rabatka.complete_magic([[0, 1], [2, 0]])
    with pytest.raises(ValueError, match=r"square\[0, 1\] is -1"):
        rabatka.complete_magic([[0, -1], [2, 0]])
    with pytest.raises(ValueError, match="as many rows as columns"):
        rabatka.complete_magic([[0, 1]])


def assert_magic(square, puzzle):
    sums = {*square.sum(0), *square.sum(1), square.trace(), square[::-1].trace()}
    assert len(sums) == 1
    assert len(np.unique(square[square > 0])) == square.size
    np.testing.assert_array_equal(square[puzzle > 0], puzzle[puzzle > 0])


def test_complete_magic_follows_its_options():
    puzzle = np.zeros((7, 7), np.int32, order="F")
    puzzle[0, 1], puzzle[4, 2] = 9, 30
    normal = rabatka.complete_magic(puzzle, normal=True, seed=1)
    assert_magic(normal, puzzle)
    assert normal.max() == 49
    assert (normal == rabatka.complete_magic(puzzle, normal=True, seed=1, time_limit=None)).all()
    assert (normal != rabatka.complete_magic(puzzle, normal=True, seed=2)).any()
    summed = rabatka.complete_magic(puzzle, sum=np.int64(2026), time_limit=np.inf)
    assert_magic(summed, puzzle)
    assert summed.trace() == 2026


def test_completions_are_counted_and_listed():
    empty = np.zeros((4, 4))
    squares = rabatka.all_magic(empty, normal=True)
    assert len(np.unique(squares, axis=0)) == rabatka.count_magic(empty, sum=34) == 7040
    assert_magic(squares[-1], empty)
    assert rabatka.count_magic(np.zeros((2, 2))) == 0
    assert rabatka.all_magic(np.zeros((2, 2))).shape == (0, 2, 2)
    with pytest.raises(ValueError, match="never end"):
        rabatka.count_magic(empty)
    with pytest.raises(rabatka.TimeLimitError):
        rabatka.count_magic(np.zeros((6, 6)), normal=True, time_limit=0.01)


@pytest.mark.parametrize("options", [{"sum": -1}, {"seed": 2**64}, {"time_limit": float("nan")}])
def test_a_bad_option_is_named(options):
    with pytest.raises(ValueError, match=f"^{next(iter(options))} is "):
        rabatka.complete_magic([[0]], **options)


@pytest.mark.skipif(sys.platform == "win32", reason="sends itself SIGINT")
def test_ctrl_c_stops_a_search():
    # The timer can only fire while the GIL is released, and order 6 has too many to count.
    program = """
import os, signal, threading, rabatka
signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores it.
threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
try:
    rabatka.count_magic([[0] * 6] * 6, normal=True, time_limit=None)
except KeyboardInterrupt:
    print("interrupted")
"""
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=120)
    assert ran.stdout.strip() == b"interrupted"


def test_flip_packed_takes_batches_from_a_generator():
    expected = np.zeros((5, 75), np.uint8)
    batches = [[(0, 3, 4, 70), (1, 0, 5, 75)], [], [(2, 64, 3, 65)]]
    for top, left, bottom, right in (rectangle for batch in batches for rectangle in batch):
        expected[top:bottom, left:right] ^= 1
    packed = rabatka.flip_packed(expected.shape, iter(batches))
    np.testing.assert_array_equal(packed, np.packbits(expected, axis=1, bitorder="little"))
    with pytest.raises(ValueError, match=r"rectangle 3.*outside the grid"):
        rabatka.flip_packed((5, 75), [*batches, [(0, 0, 6, 1)]])
    with pytest.raises(MemoryError):
        rabatka.flip_packed((2**40, 2**40), [])
    assert rabatka.flip(np.zeros((0, 3)), []).shape == (0, 3)
    assert rabatka.flip(np.zeros((3, 0)), []).shape == (3, 0)


def test_a_mask_marks_blanks_and_is_never_ignored():
    square = np.ma.masked_equal([[2, 7, 6], [9, 99, 1], [4, 3, 8]], 99)
    assert rabatka.complete_magic(square)[1, 1] == 5
    with pytest.raises(ValueError, match="grid has masked cells"):
        rabatka.flip(np.ma.masked_equal([[0, 1]], 1), [])
    with pytest.raises(ValueError, match="rectangles has masked cells"):
        rabatka.flip([[0, 1]], np.ma.masked_equal([[0, 0, 1, 2]], 2))


@pytest.mark.parametrize("dtype", ["i8", ">i8", ">u2", "f8"])
def test_any_layout_in_memory_gives_the_same(dtype):
    def unaligned_fortran(cells):
        cells = np.array(cells, dtype).T
        return np.frombuffer(b"\0" + cells.tobytes(), dtype, offset=1).reshape(cells.shape).T

    square = unaligned_fortran([[0, 7, 6], [9, 0, 1], [4, 3, 0]])
    assert rabatka.complete_magic(square).tolist() == [[2, 7, 6], [9, 5, 1], [4, 3, 8]]
    grid, rectangles = map(
        unaligned_fortran, ([[1, 0, 0], [0, 0, 1]], [[0, 0, 2, 2], [1, 1, 2, 3]])
    )
    assert rabatka.flip(grid, rectangles).tolist() == [[0, 1, 0], [1, 0, 0]]
