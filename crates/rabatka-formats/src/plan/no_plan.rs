//! What a coordinator can do when no plan has a place for everybody.

use std::collections::VecDeque;

use rabatka::assign::{Error, Infeasible, Side, Terms};
use rabatka::memory;

use crate::remedy::Remedy;
use crate::rules::goal::Goal;
use crate::setting::{ANY_COST, set, switch};
use crate::table::{Costs, Table};
use crate::text::{listed, shortened};

const MOST_NAMES: usize = 8;
/// In a larger table the search for where places would help is not worth its time.
const MOST_PAIRS: u64 = 20_000_000;

/// Why there is no plan, and the ways to one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct NoPlan {
    /// One or more sentences, without the last full stop.
    pub story: String,
    /// Each leads to a plan, or to the next stop.
    pub remedies: Vec<Remedy>,
}

impl Table {
    /// Tells the engine's `blame` for `goal`, and what may help.
    #[doc(hidden)]
    pub fn no_plan(&self, goal: &Goal, blame: &Infeasible, terms: &Terms) -> NoPlan {
        let mut story = blame
            .describe_in(terms, &self.row_names, &self.column_names)
            .replace(char::is_control, " ");
        let (mut remedies, is_of_people) =
            (Vec::new(), !self.row_names.is_empty() && !matches!(self.costs, Costs::Points(_)));
        let sets = self.sets(goal).ok();
        // Where sets are in the way, more places need not help.
        let has_no_sets = sets.as_ref().is_some_and(|sets| {
            sets.clashes.len()
                + sets.together.len()
                + sets.optional.len()
                + goal.apart.len()
                + goal.mix.len()
                == 0
        });
        if is_of_people
            && has_no_sets
            && blame.allows_partial()
            && let Ok(Some(lack)) = self.lack_of_places(goal)
        {
            // With as many places as people, the engine may blame the one job that has room.
            story = if blame.side == Side::Columns {
                lack.replacen("At", "at", 1)
            } else {
                format!("{story}. {lack}")
            };
        }
        if let Some(sets) = &sets {
            if blame.blames_minimums() && sets.optional.len() < self.columns {
                remedies.push(Remedy::new(
                    "a job with too few people need not run",
                    [switch("optional")],
                ));
            }
            if blame
                .rules()
                .any(|(option, entry)| option == "clashes" && entry >= sets.first_of_a_job)
            {
                remedies.push(Remedy::new(
                    "people may have one job in several periods",
                    [switch("repeat-jobs")],
                ));
            }
        }
        let has_minimums = self.minimum.is_some() && goal.minimum.is_none();
        if has_minimums && !blame.allows_partial() {
            remedies.push(Remedy::new("jobs may run below their minimums", [set("minimum", 0)]));
        }
        if self.has_unlisted {
            remedies.push(Remedy::new(
                "people may get a job that they left empty or did not choose",
                [set("unlisted", ANY_COST)],
            ));
        }
        if blame.allows_partial() {
            remedies
                .insert(0, Remedy::new("as many pairs as possible will do", [switch("partial")]));
        }
        NoPlan { story, remedies }
    }

    /// `None` if it is the jobs that lack people.
    fn lack_of_places(&self, goal: &Goal) -> Result<Option<String>, Error> {
        let quotas = self.quotas(goal)?;
        let sum = |counts: &[usize]| {
            counts.iter().fold(0, |sum: usize, &count| sum.saturating_add(count))
        };
        if sum(&quotas.demand) > sum(&quotas.capacity) && self.capacities(goal)?.is_none() {
            return Ok(None);
        }
        let pairs = self.solve(&Goal { partial: true, ..goal.clone() })?.pairs;
        let (mut wanting, mut holders) = (quotas.demand, memory::filled(Vec::new(), self.columns)?);
        for &(row, column) in &pairs {
            wanting[row] -= 1;
            holders[column].push(row);
        }
        let mut queue: VecDeque<usize> = (0..self.rows).filter(|&row| wanting[row] > 0).collect();
        let lacking = queue.len();
        // A place helps in a job that they would take, or that somebody in such a job would.
        let (mut helping, mut is_reached) = (Vec::new(), memory::filled(false, self.columns)?);
        while let Some(row) =
            queue.pop_front().filter(|_| self.rows as u64 * self.columns as u64 <= MOST_PAIRS)
        {
            for column in 0..self.columns {
                let is_open = !is_reached[column]
                    && !holders[column].contains(&row)
                    && self.cost(row, column).is_some();
                if is_open && !goal.forbidden.contains(&(row, column)) {
                    is_reached[column] = true;
                    helping.extend(
                        (holders[column].len() == quotas.capacity[column]).then_some(column),
                    );
                    queue.extend(
                        holders[column]
                            .iter()
                            .filter(|&&holder| !goal.fixed.contains(&(holder, column))),
                    );
                }
            }
        }
        let name = |&column: &usize| {
            self.column_names.get(column).map_or(format!("column {column}"), |name| shortened(name))
        };
        let help = (!helping.is_empty()).then(|| {
            format!("; more places would help in {}", listed(helping.iter().map(name), MOST_NAMES))
        });
        let verb = if lacking == 1 { "lacks" } else { "lack" };
        Ok((lacking > 0).then(|| {
            format!(
                "At best, {lacking} of the {} people {verb} a place{}",
                self.rows,
                help.unwrap_or_default()
            )
        }))
    }
}
