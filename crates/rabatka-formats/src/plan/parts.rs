//! A plan as data, for a front end that lays it out by itself.

use std::collections::BTreeMap;

use super::Plan;
use crate::decimal::Decimal;

/// One pair of a [`Plan`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Placement {
    /// The row, from 0.
    pub row: usize,
    /// The column, from 0.
    pub column: usize,
    /// Its cost, exactly.
    pub cost: Decimal,
    /// Which choice of the row it was, from 1, if the costs are choices and it was one.
    pub choice: Option<usize>,
}

fn ordinal(rank: usize) -> String {
    const WORDS: [&str; 6] = ["first", "second", "third", "fourth", "fifth", "sixth"];
    let ending = match (rank % 100 / 10, rank % 10) {
        (1, _) | (_, 0 | 4..) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
    };
    WORDS.get(rank - 1).map_or_else(|| format!("{rank}{ending}"), |&word| word.into())
}

impl Plan<'_> {
    /// The sum of the pairs' costs.
    pub fn total(&self) -> &Decimal {
        &self.total
    }

    /// The pairs, by row and then by column.
    pub fn placements(&self) -> impl Iterator<Item = Placement> {
        self.pairs.iter().filter_map(|&(row, column)| {
            let (cost, choice) = (self.table.cost(row, column)?, self.table.rank(row, column));
            Some(Placement { row, column, cost, choice })
        })
    }

    /// How many pairs were a "first" choice, a "second" and so on, and last how many were "not
    /// chosen". It is empty unless the costs are choices.
    pub fn choices_met(&self) -> Vec<(String, usize)> {
        let mut counts = BTreeMap::<usize, usize>::new();
        for &(row, column) in self.pairs.iter().filter(|_| !self.table.ranks.is_empty()) {
            *counts.entry(self.table.rank(row, column).unwrap_or(usize::MAX)).or_default() += 1;
        }
        let word = |rank| if rank == usize::MAX { "not chosen".into() } else { ordinal(rank) };
        counts.into_iter().map(|(rank, count)| (word(rank), count)).collect()
    }
}
