//! Every whole-number solution of the line equations, whatever its signs and repeats.
//!
//! The unknowns are the blanks and, after them, the magic sum. Rows and columns are the nodes of a
//! graph whose edges are the blanks, so their equations are solved along a spanning forest, and
//! each other edge closes a cycle that can be added freely. Euclid's algorithm on those cycles then
//! meets the two diagonals. No fraction and no dense matrix ever arises.

use std::cmp::Ordering;
use std::mem;

use super::board::Board;
use super::effort::{Effort, Stop};
use super::error::{Error, Impossible};
use crate::memory::{self, Grow, OutOfMemory};

/// The nonzero terms `(unknown, coefficient)` of a vector, by rising unknown.
type Terms = Vec<(usize, i64)>;

/// A change to the unknowns that keeps every equation true.
pub(crate) struct Direction {
    /// An unknown that no later direction changes.
    pub(crate) lead: usize,
    pub(crate) terms: Terms,
}

impl Direction {
    pub(crate) fn coefficient(&self, unknown: usize) -> i128 {
        let place = self.terms.binary_search_by_key(&unknown, |term| term.0);
        place.map_or(0, |place| self.terms[place].1.into())
    }

    pub(crate) fn add_to(&self, point: &mut [i128], times: i128) {
        for &(unknown, coefficient) in &self.terms {
            point[unknown] += times * i128::from(coefficient);
        }
    }
}

/// The solutions are `origin` plus whole multiples of the directions, each in one way only.
pub(crate) struct Lattice {
    pub(crate) origin: Vec<i128>,
    /// If the sum is free, the first direction leads with it and no other changes it.
    pub(crate) directions: Vec<Direction>,
    /// For each unknown, the directions that change it, rising.
    pub(crate) changed_by: Vec<Vec<u32>>,
}

impl Lattice {
    pub(crate) fn new(board: &Board, effort: &mut Effort<'_>) -> Result<Self, Error> {
        let (forest, sum_unknown) = (Forest::new(board), board.blanks.len());
        effort.watch(sum_unknown)?;
        let sum = forest.sum_that_balances()?;
        let mut origin = forest.route(|line| sum.unwrap_or(0) - board.given_sum[line])?;
        origin.push(sum.unwrap_or(0));

        let mut directions = memory::reserved(sum_unknown + 1)?;
        for blank in 0..sum_unknown {
            effort.spend(128)?;
            directions.extend(forest.cycle(blank)?);
        }
        if sum.is_none() {
            let per_unit = forest.route(|_| 1)?.into_iter().chain([1]).map(|step| step as i64);
            let terms = memory::collected(per_unit.enumerate().filter(|term| term.1 != 0))?;
            directions.push(Direction { lead: sum_unknown, terms });
        }
        for diagonal in [2 * board.order, 2 * board.order + 1] {
            directions = meet_diagonal(board, diagonal, &mut origin, directions, effort)?;
        }
        directions.reverse();

        let mut changed_by = effort.collect(origin.iter().map(|_| Vec::new()))?;
        for (index, direction) in (0..).zip(&directions) {
            effort.spend(32 * direction.terms.len())?;
            direction
                .terms
                .iter()
                .try_for_each(|&(unknown, _)| changed_by[unknown].try_push(index))?;
        }
        Ok(Self { origin, directions, changed_by })
    }

    /// The value of `unknown`, if every solution gives it the same.
    pub(crate) fn fixed(&self, unknown: usize) -> Option<i128> {
        self.changed_by[unknown].is_empty().then(|| self.origin[unknown])
    }

    /// Whether the direction that raises the sum lowers no blank.
    pub(crate) fn sum_grows_alone(&self) -> bool {
        self.directions.first().is_some_and(|first| {
            let sign = first.coefficient(self.origin.len() - 1).signum() as i64;
            first.terms.iter().all(|term| term.1.signum() == sign)
        })
    }

    /// Two blanks that are equal in every solution.
    pub(crate) fn twins(&self, effort: &mut Effort<'_>) -> Result<Option<[usize; 2]>, Stop> {
        let key = |blank: usize| (self.origin[blank], &self.changed_by[blank]);
        let coefficients = |blank: usize| {
            let directions = self.changed_by[blank].iter();
            directions.map(move |&index| self.directions[index as usize].coefficient(blank))
        };
        let compare = |&first: &usize, &second: &usize| {
            key(first).cmp(&key(second)).then_with(|| coefficients(first).cmp(coefficients(second)))
        };
        let mut blanks = effort.collect(0..self.origin.len() - 1)?;
        sort(&mut blanks, &|first, second| compare(first, second).then(first.cmp(second)), effort)?;
        for pair in blanks.windows(2) {
            effort.watch(32)?;
            if compare(&pair[0], &pair[1]).is_eq() {
                return Ok(Some([pair[0], pair[1]]));
            }
        }
        Ok(None)
    }
}

/// Splits a long list at its median first, so that the sort can be stopped between the parts.
fn sort(
    blanks: &mut [usize],
    compare: &impl Fn(&usize, &usize) -> Ordering,
    effort: &mut Effort<'_>,
) -> Result<(), Stop> {
    const SORTED_AT_ONCE: usize = 1 << 14;
    effort.watch(64 * blanks.len())?;
    if blanks.len() <= SORTED_AT_ONCE {
        blanks.sort_unstable_by(compare);
        return Ok(());
    }
    let (lower, _, upper) = blanks.select_nth_unstable_by(blanks.len() / 2, compare);
    sort(lower, compare, effort)?;
    sort(upper, compare, effort)
}

/// Moves `origin` to where `diagonal` has the magic sum, and returns the directions that stay there.
///
/// Each of those is one of `directions` mixed with earlier ones, and so keeps its lead.
fn meet_diagonal(
    board: &Board,
    diagonal: usize,
    origin: &mut [i128],
    directions: Vec<Direction>,
    effort: &mut Effort<'_>,
) -> Result<Vec<Direction>, Error> {
    let weight =
        |unknown: usize| board.blanks.get(unknown).map_or(-1, |blank| blank.is_on(diagonal).into());
    // The pivot raises the diagonal, against the sum, by the least step that is possible so far.
    let (mut pivot, mut pivot_step) = (Terms::new(), 0);
    let mut kept = memory::reserved(directions.len())?;
    for Direction { lead, mut terms } in directions {
        effort.watch(8 * terms.len())?;
        let mut step: i64 = terms.iter().map(|&(unknown, times)| weight(unknown) * times).sum();
        while step != 0 {
            if pivot_step != 0 {
                terms = plus_multiple(&terms, -(step / pivot_step), &pivot)?;
                step %= pivot_step;
            }
            if step != 0 {
                mem::swap(&mut terms, &mut pivot);
                mem::swap(&mut step, &mut pivot_step);
            }
        }
        if !terms.is_empty() {
            kept.push(Direction { lead, terms });
        }
    }

    let filled: i128 = board.blanks_on[diagonal].iter().map(|&blank| origin[blank]).sum();
    let shortfall = origin[board.blanks.len()] - board.given_sum[diagonal] - filled;
    if shortfall != 0 {
        if shortfall.checked_rem(pivot_step.into()) != Some(0) {
            return Err(Impossible::NoWholeValues(board.line(diagonal)).into());
        }
        let times = shortfall / i128::from(pivot_step);
        pivot.iter().for_each(|&(unknown, step)| origin[unknown] += times * i128::from(step));
    }
    Ok(kept)
}

fn plus_multiple(terms: &Terms, times: i64, other: &Terms) -> Result<Terms, OutOfMemory> {
    let mut total = memory::reserved(terms.len() + other.len())?;
    total.extend_from_slice(terms);
    total.extend(other.iter().map(|&(unknown, coefficient)| (unknown, times * coefficient)));
    total.sort_unstable_by_key(|term| term.0);
    total.dedup_by(|later, earlier| {
        let is_same = later.0 == earlier.0;
        earlier.1 += if is_same { later.1 } else { 0 };
        is_same
    });
    total.retain(|term| term.1 != 0);
    Ok(total)
}

/// A breadth-first spanning forest of the rows and columns, which keeps the cycles short.
struct Forest<'a> {
    board: &'a Board,
    /// The lines of each tree, parents first.
    trees: Vec<Vec<usize>>,
    /// For each line but a root: the blank that joins it to its parent, and that parent.
    link: Vec<Option<(usize, usize)>>,
    depth: Vec<usize>,
}

impl<'a> Forest<'a> {
    fn new(board: &'a Board) -> Self {
        let count = 2 * board.order;
        let (mut trees, mut link, mut depth) = (Vec::new(), vec![None; count], vec![0; count]);
        for root in 0..count {
            if depth[root] != 0 {
                continue;
            }
            depth[root] = 1;
            let (mut tree, mut next) = (vec![root], 0);
            while let Some(&line) = tree.get(next) {
                for &blank in &board.blanks_on[line] {
                    let [row, column] = board.blanks[blank].ends();
                    let child = row + column - line;
                    if depth[child] == 0 {
                        (link[child], depth[child]) = (Some((blank, line)), depth[line] + 1);
                        tree.push(child);
                    }
                }
                next += 1;
            }
            trees.push(tree);
        }
        Self { board, trees, link, depth }
    }

    /// The sum, if the board or any tree fixes it. A tree's rows hold the same blanks as its
    /// columns, so (rows − columns) × sum = the rows' clues − the columns' clues.
    fn sum_that_balances(&self) -> Result<Option<i128>, Impossible> {
        let board = self.board;
        let sign = |line: usize| if line < board.order { 1 } else { -1 };
        let (mut sum, mut fixed_by) = (board.sum(), &[][..]);
        for tree in &self.trees {
            let factor: i128 = tree.iter().map(|&line| sign(line)).sum();
            let product: i128 = tree.iter().map(|&line| sign(line) * board.given_sum[line]).sum();
            if sum.is_none() && factor != 0 && product % factor == 0 {
                (sum, fixed_by) = (Some(product / factor), tree);
            }
            if factor * sum.unwrap_or(0) != product {
                let mut lines = [&tree[..], if factor == 0 { &[] } else { fixed_by }].concat();
                lines.sort_unstable();
                let lines = lines.into_iter().map(|line| board.line(line)).collect();
                return Err(Impossible::LinesClash { lines });
            }
        }
        Ok(sum)
    }

    /// Values for the forest's blanks, and zero for the others, that give each line its `demand`.
    fn route(&self, demand: impl Fn(usize) -> i128) -> Result<Vec<i128>, OutOfMemory> {
        let mut unmet: Vec<i128> = (0..self.link.len()).map(demand).collect();
        // With room for the sum.
        let mut values = memory::reserved(self.board.blanks.len() + 1)?;
        values.resize(self.board.blanks.len(), 0);
        for &line in self.trees.iter().flatten().rev() {
            if let Some((blank, parent)) = self.link[line] {
                values[blank] = unmet[line];
                unmet[parent] -= unmet[line];
            }
        }
        Ok(values)
    }

    /// The cycle that `blank` closes, with alternating signs; `None` for a blank of the forest.
    fn cycle(&self, blank: usize) -> Result<Option<Direction>, OutOfMemory> {
        let mut ends = self.board.blanks[blank].ends().map(|line| (line, -1));
        let mut terms = memory::collected([(blank, 1)])?;
        while ends[0].0 != ends[1].0 {
            let (line, sign) =
                &mut ends[usize::from(self.depth[ends[1].0] > self.depth[ends[0].0])];
            let Some((edge, parent)) = self.link[*line].filter(|link| link.0 != blank) else {
                return Ok(None);
            };
            terms.try_push((edge, *sign))?;
            (*line, *sign) = (parent, -*sign);
        }
        terms.sort_unstable();
        Ok(Some(Direction { lead: blank, terms }))
    }
}
