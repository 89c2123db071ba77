//! What the page asks of a table. Rules go by names, so they outlast a change in its reading.

use rabatka::assign::{Objective, Side};
use rabatka_formats::{Goal, Lookup, Table, Ties};
use serde::Deserialize;
use tsify::Tsify;

use crate::options::decimal;

#[derive(Default, Deserialize, Tsify)]
#[serde(default)]
pub struct Rules {
    capacity: Counts,
    minimum: Counts,
    demand: Counts,
    pinned: Vec<Pair>,
    forbidden: Vec<Pair>,
    fairest: bool,
    partial: bool,
    limit: Option<String>,
    ties: TieRule,
    /// Text, as JavaScript's numbers cannot hold every seed.
    seed: String,
}

/// Counts in place of the table's: one for all, and some by name.
#[derive(Default, Deserialize, Tsify)]
#[serde(default)]
pub struct Counts {
    all: Option<usize>,
    own: Vec<(String, usize)>,
}

#[derive(Deserialize, Tsify)]
pub struct Pair {
    person: String,
    job: String,
}

#[derive(Clone, Copy, Default, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum TieRule {
    #[default]
    Order,
    Name,
    Lottery,
}

/// A goal, and the names in its rules that the table lacks. Those rules are passed over.
#[derive(Default)]
pub(crate) struct Resolved {
    pub(crate) goal: Goal,
    pub(crate) strangers: Vec<String>,
}

impl Rules {
    pub(crate) fn resolve(&self, table: &Table) -> Result<Resolved, String> {
        let mut finder = Finder { table, lookups: [None, None], strangers: Vec::new() };
        let mut goal = Goal::default();
        (goal.capacity, goal.capacity_of) = finder.counts(Side::Columns, &self.capacity);
        (goal.minimum, goal.minimum_of) = finder.counts(Side::Columns, &self.minimum);
        (goal.demand, goal.demand_of) = finder.counts(Side::Rows, &self.demand);
        (goal.fixed, goal.forbidden) = (finder.pairs(&self.pinned), finder.pairs(&self.forbidden));
        goal.objective = if self.fairest { Objective::Worst } else { Objective::Total };
        goal.partial = self.partial;
        goal.limit = self.limit.as_ref().map(|limit| decimal(limit, "the limit")).transpose()?;
        goal.ties = match self.ties {
            TieRule::Order => Ties::Order,
            TieRule::Name => Ties::Name,
            TieRule::Lottery => Ties::Lottery {
                seed: self.seed.parse().map_err(|_| {
                    format!("the lottery's number must be whole, and from 0 to {}", u64::MAX)
                })?,
            },
        };
        Ok(Resolved { goal, strangers: finder.strangers })
    }
}

struct Finder<'a> {
    table: &'a Table,
    /// Of the rows and the columns. Most rules name nobody, so each is made on demand.
    lookups: [Option<Lookup<'a>>; 2],
    strangers: Vec<String>,
}

impl Finder<'_> {
    fn find(&mut self, side: Side, name: &str) -> Option<usize> {
        let lookup = &mut self.lookups[usize::from(side == Side::Columns)];
        let found = lookup.get_or_insert_with(|| self.table.lookup(side)).find(name);
        if found.is_none() && !self.strangers.iter().any(|known| known == name) {
            self.strangers.push(name.into());
        }
        found
    }

    fn counts(&mut self, side: Side, counts: &Counts) -> (Option<Vec<usize>>, Vec<(usize, usize)>) {
        let own = |(name, count): &(String, usize)| Some((self.find(side, name)?, *count));
        (counts.all.map(|count| vec![count]), counts.own.iter().filter_map(own).collect())
    }

    fn pairs(&mut self, pairs: &[Pair]) -> Vec<(usize, usize)> {
        let find = |Pair { person, job }: &Pair| {
            self.find(Side::Rows, person).zip(self.find(Side::Columns, job))
        };
        pairs.iter().filter_map(find).collect()
    }
}
