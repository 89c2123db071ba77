//! Which rows can be placed at all, whatever it costs, and who is to blame if not all can.

use super::edges::Graph;
use super::largest::largest_matching;
use super::matching::Matching;
use crate::assign::bits::BitSet;
use crate::assign::context::{Context, Stop};
use crate::assign::infeasible::{Cause, Infeasible, Side};
use crate::memory::{self, Grow, OutOfMemory};

/// A largest matching of the allowed pairs.
pub(crate) struct Largest {
    allowed: Graph,
    matching: Matching,
}

impl Largest {
    pub(crate) fn find(
        allowed: Graph,
        capacity: Option<&[u32]>,
        context: &Context<'_>,
    ) -> Result<Self, Stop> {
        let matching = largest_matching(&allowed, capacity, context)?;
        Ok(Self { allowed, matching })
    }

    pub(crate) fn pairs(&self) -> usize {
        (0..self.matching.rows()).filter_map(|row| self.matching.column_of(row)).count()
    }

    /// The rows that some largest matching leaves out, and all their columns, which are too few
    /// (Dulmage and Mendelsohn). Neither set depends on the matching.
    pub(crate) fn crowded(&self) -> Result<Piece, OutOfMemory> {
        let unplaced =
            (0..self.matching.rows()).filter(|&row| self.matching.column_of(row).is_none());
        closure(&self.allowed, unplaced, |column, rows| {
            rows.try_extend(self.matching.holders(column))
        })
    }

    /// A set of rows with too few places between them, if there is one.
    pub(crate) fn blame_rows(&self) -> Result<Option<Infeasible>, OutOfMemory> {
        let (rows, columns) =
            first_piece(&self.allowed, &self.allowed.transposed()?, self.crowded()?.0)?;
        rows.iter().next().map(|_| self.blame(Side::Rows, &rows, &columns)).transpose()
    }

    /// A set of columns with too few rows to fill them, if there is one.
    pub(crate) fn blame_columns(&self) -> Result<Option<Infeasible>, OutOfMemory> {
        let reversed = self.allowed.transposed()?;
        let with_room =
            (0..self.matching.columns()).filter(|&column| self.matching.room(column) > 0);
        let (starved, _) = closure(&reversed, with_room, |row, columns| {
            columns.try_extend(self.matching.column_of(row))
        })?;
        let (columns, rows) = first_piece(&reversed, &self.allowed, starved)?;
        columns.iter().next().map(|_| self.blame(Side::Columns, &rows, &columns)).transpose()
    }

    fn blame(
        &self,
        side: Side,
        rows: &BitSet,
        columns: &BitSet,
    ) -> Result<Infeasible, OutOfMemory> {
        let places = columns
            .iter()
            .map(|column| self.matching.room(column) + self.matching.holders(column).count())
            .sum();
        let (rows, columns) = (memory::collected(rows.iter())?, memory::collected(columns.iter())?);
        let shortfall = rows.len().abs_diff(places);
        Ok(Infeasible::new((side, Cause::Forbidden), [rows, columns], places, shortfall))
    }
}

/// Some rows, and all their columns.
type Piece = (BitSet, BitSet);

/// What is reached from the rows `first`, where `follow` adds a column's rows.
fn closure(
    graph: &Graph,
    first: impl IntoIterator<Item = usize>,
    mut follow: impl FnMut(usize, &mut Vec<usize>) -> Result<(), OutOfMemory>,
) -> Result<Piece, OutOfMemory> {
    let (mut rows, mut columns) = (BitSet::empty(graph.rows())?, BitSet::empty(graph.columns())?);
    let mut pending = memory::collected(first)?;
    while let Some(row) = pending.pop() {
        if rows.contains(row) {
            continue;
        }
        rows.insert(row);
        for mut word in graph.words(row).iter().copied() {
            word.bits &= !columns.0[word.index as usize];
            columns.0[word.index as usize] |= word.bits;
            word.columns().try_for_each(|column| follow(column, &mut pending))?;
        }
    }
    Ok((rows, columns))
}

/// The connected piece of `rows` that holds the first of them, if there is one. Each piece of a
/// crowded set is crowded itself, and one is easier to read than all.
fn first_piece(graph: &Graph, reversed: &Graph, mut rows: BitSet) -> Result<Piece, OutOfMemory> {
    let first = rows.iter().next();
    closure(graph, first, |column, pending| {
        let mut words = reversed.words(column).iter();
        words.try_for_each(|word| pending.try_extend(word.take_from(&mut rows).columns()))
    })
}
