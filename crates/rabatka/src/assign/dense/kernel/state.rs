//! What the kernel's stages share, carved from scratch space that is used again.

use crate::assign::base::context::Context;
use crate::assign::base::graph::NONE;
use crate::assign::base::simd::{Vectors, starts};
use crate::assign::source::Source;
use crate::memory::{Grow, OutOfMemory};

const FLOATS_PER_CACHE_LINE: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct Input<'a> {
    /// Row after row.
    pub(super) cells: &'a [f64],
    /// What rounding took off each cell, with a vector to spare. Empty if that was nothing.
    pub(super) rests: &'a [f64],
    pub(super) shape: (usize, usize),
    pub(super) limit: f64,
    /// If not, the cells are integers, of which large ones have been rounded without any rest.
    pub(super) are_exact: bool,
    /// Those integers, if large ones count too. Their rests are then worked out where a move needs them.
    pub(super) integers: Option<&'a dyn Source>,
    /// Whether the plan that the tie rule picks is enough, should it turn up early.
    pub(super) first_only: bool,
    /// Whether the caller can try the transpose instead.
    pub(super) may_turn: bool,
    pub(super) steps_per_row: usize,
    pub(super) context: &'a Context<'a>,
}

impl Input<'_> {
    /// Up to this size, no cost that matters has lost anything for good, and no sum overflows.
    #[inline(always)]
    pub(super) fn largest(&self) -> f64 {
        match (self.are_exact, self.integers) {
            (true, _) => 1e280,
            (false, None) => (1_u128 << 51) as f64,
            (false, Some(_)) => (1_u128 << 100) as f64,
        }
    }

    /// Whether cells that are equal may stand for costs that are not.
    #[inline(always)]
    pub(super) fn has_rests(&self) -> bool {
        !self.rests.is_empty() || self.integers.is_some()
    }
}

#[derive(Default)]
pub(super) struct Scratch {
    pub(super) arrays: Arrays,
    pub(super) lowered: Vec<f64>,
    pub(super) restated: Restated,
}

impl Scratch {
    /// About the floats that it has room for.
    pub(super) fn size(&self) -> usize {
        let Self { arrays, lowered, restated } = self;
        let deeper = restated.scratch.first().map_or(0, Self::size);
        arrays.floats.len() + arrays.sets.len() + lowered.len() + 2 * restated.cells.len() + deeper
    }
}

/// The memory of a problem that stands in for another.
#[derive(Default)]
pub(super) struct Restated {
    pub(super) cells: Vec<f64>,
    pub(super) rests: Vec<f64>,
    /// Empty until it is needed.
    pub(super) scratch: Vec<Scratch>,
}

#[derive(Default)]
pub(super) struct Arrays {
    floats: Vec<f64>,
    indices: Vec<u32>,
    sets: Vec<u64>,
}

/// Rows of whole vectors. Each runs on into the next, where an infinite price hides that.
pub(super) struct Cells<'a> {
    all: &'a [f64],
    /// Where each row starts in `all`, or from `tail_start` on in `tail`.
    starts: &'a mut [u64],
    /// A padded copy of the last cells, for the rows that would run past the end, and a row of zeros.
    tail: &'a [f64],
    tail_start: usize,
    stride: usize,
}

impl<'a> Cells<'a> {
    /// Reads the rows from `all`, in which they start so far apart.
    #[inline(always)]
    pub(super) fn read_from(&mut self, all: &'a [f64], pitch: usize) {
        self.all = all;
        self.starts.iter_mut().zip(0..).for_each(|(start, row)| *start = row * pitch as u64);
    }

    /// Reads a row of the input as zeros.
    #[inline(always)]
    pub(super) fn clear(&mut self, row: usize) {
        self.starts[row] = (self.tail_start + 2 * self.stride) as u64;
    }

    #[inline(always)]
    pub(super) fn row(&self, row: usize) -> &'a [f64] {
        let start = self.starts[row] as usize;
        match self.all.get(start..start + self.stride) {
            Some(costs) => costs,
            None => &self.tail[start - self.tail_start..][..self.stride],
        }
    }
}

/// All the optimal plans. A set of columns has one more bit, for "unmatched".
pub(super) struct Tight<'a> {
    /// Each row's column, where the number of columns is "unmatched".
    pub(super) plan: &'a mut [u32],
    /// Each column's row, or [`NONE`].
    pub(super) holders: &'a mut [u32],
    /// The rows that may have another column in another optimal plan, rising.
    pub(super) choosers: &'a [u32],
    /// For each of those, the set of its columns.
    pub(super) moves: &'a [u64],
    /// The columns that may be left free.
    pub(super) spare: &'a [u64],
    pub(super) prices: &'a [f64],
}

impl Tight<'_> {
    pub(super) fn moves_of(&self, row: usize) -> &[u64] {
        &self.moves[row * self.spare.len()..][..self.spare.len()]
    }
}

/// A set of columns has `WORDS` words, or with 0 any number of them.
pub(super) struct State<'a, 's, V, const WORDS: usize> {
    pub(super) v: V,
    pub(super) input: Input<'a>,
    pub(super) cells: Cells<'a>,
    /// Zero for a free column, and infinite for the lanes past the last.
    pub(super) prices: &'s mut [f64],
    /// Three more rows of lanes, which each stage uses in its own way.
    pub(super) lanes: [&'s mut [f64]; 3],
    pub(super) plan: &'s mut [u32],
    pub(super) holders: &'s mut [u32],
    /// The columns without a holder.
    pub(super) free: &'s mut [u64],
    /// Each row's cheapest column when it last looked, and a bound on the values of its others.
    pub(super) cheapest: &'s mut [u32],
    pub(super) bounds: &'s mut [f64],
    /// Each row's value, and the slack up to which a move is in doubt.
    pub(super) values: &'s mut [f64],
    pub(super) tolerances: &'s mut [f64],
    pub(super) scales: &'s mut [f64],
    /// Room for every row, twice.
    pub(super) queue: &'s mut [u32],
    pub(super) choosers: &'s mut [u32],
    pub(super) moves: &'s mut [u64],
    /// Three more sets, of which the first ends as the spare columns.
    pub(super) sets: [&'s mut [u64]; 3],
}

#[inline(always)]
pub(super) fn at_least<T: Copy + Default>(
    items: &mut Vec<T>,
    len: usize,
) -> Result<&mut [T], OutOfMemory> {
    if items.len() < len {
        items.try_resize(len, T::default())?;
    }
    Ok(&mut items[..len])
}

#[inline(always)]
pub(super) fn carve<'a, T>(rest: &mut &'a mut [T], len: usize) -> &'a mut [T] {
    rest.split_off_mut(..len).expect("there is room for every part")
}

#[inline(always)]
pub(super) fn has(set: &[u64], index: usize) -> bool {
    set[index / 64] >> (index % 64) & 1 == 1
}

#[inline(always)]
pub(super) fn put(set: &mut [u64], index: usize, is_member: bool) {
    let word = &mut set[index / 64];
    *word = *word & !(1 << (index % 64)) | u64::from(is_member) << (index % 64);
}

impl<'a, 's: 'a, V: Vectors<f64>, const WORDS: usize> State<'a, 's, V, WORDS> {
    /// No row is placed, and no column has a price.
    #[inline(always)]
    pub(super) fn new(v: V, input: Input<'a>, arrays: &'s mut Arrays) -> Result<Self, OutOfMemory> {
        let (rows, columns) = input.shape;
        let stride = columns.next_multiple_of(V::LEN);
        let words = if WORDS == 0 { columns / 64 + 1 } else { WORDS };
        let floats = at_least(&mut arrays.floats, 7 * stride + 4 * rows + FLOATS_PER_CACHE_LINE)?;
        let skipped = floats.as_ptr().align_offset(64).min(FLOATS_PER_CACHE_LINE);
        let floats = &mut &mut floats[skipped..];
        let indices = &mut at_least(&mut arrays.indices, 4 * rows + columns)?;
        let sets = &mut at_least(&mut arrays.sets, (rows + 4) * words + rows)?;

        let (tail, tail_start) =
            (carve(floats, 3 * stride), input.cells.len().saturating_sub(stride));
        for at in starts(v, tail) {
            v.store(v.splat(0.0), tail, at);
        }
        if stride > columns {
            tail[..input.cells.len() - tail_start].copy_from_slice(&input.cells[tail_start..]);
        }
        let mut state = Self {
            v,
            input,
            cells: Cells { all: &[], starts: carve(sets, rows), tail, tail_start, stride },
            prices: carve(floats, stride),
            lanes: [carve(floats, stride), carve(floats, stride), carve(floats, stride)],
            plan: carve(indices, rows),
            holders: carve(indices, columns),
            free: carve(sets, words),
            cheapest: carve(indices, rows),
            bounds: carve(floats, rows),
            values: carve(floats, rows),
            tolerances: carve(floats, rows),
            scales: carve(floats, rows),
            queue: carve(indices, rows),
            choosers: carve(indices, rows),
            sets: [carve(sets, words), carve(sets, words), carve(sets, words)],
            moves: carve(sets, rows * words),
        };
        for at in starts(v, state.prices) {
            let is_past = v.mask(u64::MAX.unbounded_shl((columns - at).min(64) as u32));
            v.store(v.select(is_past, v.splat(f64::INFINITY), v.splat(0.0)), state.prices, at);
        }
        state.cells.read_from(input.cells, columns);
        state.free_all();
        Ok(state)
    }

    /// Compiles a stage as a function of its own, which has the processor's registers to itself.
    #[inline(never)]
    pub(super) fn apart<R>(&mut self, stage: impl FnOnce(&mut Self) -> R) -> R {
        self.v.compile(
            #[inline(always)]
            || stage(self),
        )
    }

    #[inline(always)]
    pub(super) fn words(&self) -> usize {
        if WORDS == 0 { self.free.len() } else { WORDS }
    }

    /// The number that stands for no column.
    #[inline(always)]
    pub(super) fn unmatched(&self) -> usize {
        self.holders.len()
    }

    #[inline(always)]
    pub(super) fn free_all(&mut self) {
        let words = self.words();
        self.holders.fill(NONE);
        self.free[..words].fill(u64::MAX);
        self.free[words - 1] = (1 << (self.holders.len() % 64)) - 1;
    }

    #[inline(always)]
    pub(super) fn place(&mut self, row: usize, column: usize) {
        self.plan[row] = column as u32;
        if let Some(holder) = self.holders.get_mut(column) {
            *holder = row as u32;
            put(self.free, column, false);
        }
    }

    #[inline(always)]
    pub(super) fn price_of(&self, column: usize) -> f64 {
        if column == self.unmatched() { 0.0 } else { self.prices[column] }
    }

    /// `choosers` says how many there are.
    #[inline(always)]
    pub(super) fn into_tight(self, choosers: usize) -> Tight<'s> {
        let Self { plan, holders, moves, sets: [spare, ..], prices, .. } = self;
        Tight { plan, holders, choosers: &self.choosers[..choosers], moves, spare, prices }
    }
}
