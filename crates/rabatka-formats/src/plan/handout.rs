//! A plan by person, by job and by change. With periods, the first two are timetables and registers.

use rabatka::assign::Side;
use rabatka::{OutOfMemory, memory};

use super::Plan;
use super::changes::Change;
use super::label::Label;
use crate::decimal::Decimal;
use crate::rules::earlier::WITHDRAWN;
use crate::spelling::number_repeats;

/// A cell of a hand-out.
#[derive(Clone)]
pub(super) enum Field<'a> {
    Label(Label<'a>),
    List(Vec<Label<'a>>),
    /// `None` for a person without a place.
    Cost(Option<Decimal>),
}

impl Field<'_> {
    /// Each label as `show` has it, with the `separator` between those of a list.
    pub(super) fn text(&self, separator: &str, show: impl Fn(Label<'_>) -> String) -> String {
        match self {
            Self::Label(label) => show(*label),
            Self::List(labels) => {
                labels.iter().copied().map(show).collect::<Vec<_>>().join(separator)
            }
            Self::Cost(cost) => cost.as_ref().map(Decimal::to_string).unwrap_or_default(),
        }
    }
}

/// A line for every person, for every job, or for everybody who must be told of a change.
pub(super) struct Handout<'a> {
    pub(super) plan: &'a Plan<'a>,
    pub(super) header: Vec<String>,
    subject: Subject,
}

enum Subject {
    People,
    /// The pairs with their columns first, sorted, and the jobs' capacities.
    Jobs(Vec<(usize, usize)>, Vec<usize>),
    Changes(Vec<Change>),
}

impl<'a> Handout<'a> {
    pub(super) fn new(plan: &'a Plan<'a>, side: Side) -> Result<Self, OutOfMemory> {
        let table = plan.table;
        if side == Side::Rows {
            let mut header = vec!["person"];
            match &table.periods {
                Some(periods) => header.extend(periods.names.iter().map(String::as_str)),
                None => header.push("job"),
            }
            header.push("cost");
            header.extend((!table.ranks.is_empty()).then_some("choice"));
            header.extend(table.carried.iter().map(|column| column.heading.as_str()));
            header.extend((!plan.withdrawn.is_empty()).then_some("status"));
            return Self::headed(plan, header, Subject::People);
        }
        let mut header = vec!["job", "filled", "free", "people"];
        header.splice(1..1, table.periods.as_ref().map(|_| "period"));
        let mut pairs = memory::collected(plan.pairs.iter().map(|&(row, column)| (column, row)))?;
        pairs.sort_unstable();
        let stated = table.capacities(&plan.goal)?;
        let of_job = |job| stated.as_ref().map_or(1, |counts| counts[job]);
        let capacity = memory::collected((0..table.columns).map(of_job))?;
        Self::headed(plan, header, Subject::Jobs(pairs, capacity))
    }

    /// It has no lines unless the plan has an earlier one.
    pub(super) fn of_changes(plan: &'a Plan<'a>) -> Result<Self, OutOfMemory> {
        let changes = Subject::Changes(plan.changes().unwrap_or_default());
        Self::headed(plan, vec!["person", "change", "from", "to"], changes)
    }

    fn headed(
        plan: &'a Plan<'a>,
        header: Vec<&str>,
        subject: Subject,
    ) -> Result<Self, OutOfMemory> {
        let mut header: Vec<String> = header.into_iter().map(String::from).collect();
        number_repeats(&mut header)?;
        Ok(Self { plan, header, subject })
    }

    pub(super) fn lines(&self) -> Box<dyn Iterator<Item = Vec<Field<'_>>> + '_> {
        let table = self.plan.table;
        match &self.subject {
            Subject::People => Box::new(
                partners(&self.plan.pairs, table.rows).map(|(row, jobs)| self.person(row, jobs)),
            ),
            Subject::Jobs(pairs, capacity) => Box::new(
                partners(pairs, table.columns)
                    .map(|(job, people)| self.job(job, people, capacity[job])),
            ),
            Subject::Changes(changes) => Box::new(changes.iter().map(change)),
        }
    }

    fn person(&self, row: usize, jobs: impl Iterator<Item = usize> + Clone) -> Vec<Field<'a>> {
        let table = self.plan.table;
        let costs: Vec<Decimal> = jobs.clone().filter_map(|job| table.cost(row, job)).collect();
        let mut line = vec![Field::Label(Label::of(row, &table.row_names))];
        for period in 0..table.periods.as_ref().map_or(1, |periods| periods.names.len()) {
            let is_now = |&job: &usize| {
                table.periods.as_ref().is_none_or(|all| all.slots[job].period == period)
            };
            line.push(Field::List(
                jobs.clone().filter(is_now).map(|job| self.plan.job(job).0).collect(),
            ));
        }
        line.push(Field::Cost((!costs.is_empty()).then(|| Decimal::sum(costs.into_iter()))));
        if !table.ranks.is_empty() {
            let rank = |job| table.rank(row, job).map_or(Label::Name("none"), Label::Index);
            line.push(Field::List(jobs.map(rank).collect()));
        }
        line.extend(
            table.carried.iter().map(|column| Field::Label(Label::Name(&column.cells[row]))),
        );
        if !self.plan.withdrawn.is_empty() {
            let has_withdrawn = self.plan.withdrawn.binary_search(&row).is_ok();
            line.push(Field::Label(Label::Name(if has_withdrawn { WITHDRAWN } else { "" })));
        }
        line
    }

    fn job(
        &self,
        column: usize,
        people: impl ExactSizeIterator<Item = usize>,
        capacity: usize,
    ) -> Vec<Field<'a>> {
        let (job, period) = self.plan.job(column);
        let counts = [people.len(), capacity.saturating_sub(people.len())].map(Label::Index);
        let people =
            Field::List(people.map(|row| Label::of(row, &self.plan.table.row_names)).collect());
        [job].into_iter().chain(period).chain(counts).map(Field::Label).chain([people]).collect()
    }
}

/// Each index below `count`, with the second parts of the sorted `pairs` that start with it.
fn partners(
    mut pairs: &[(usize, usize)],
    count: usize,
) -> impl Iterator<Item = (usize, impl ExactSizeIterator<Item = usize> + Clone)> {
    (0..count).map(move |index| {
        let own;
        (own, pairs) = pairs.split_at(pairs.partition_point(|pair| pair.0 == index));
        (index, own.iter().map(|pair| pair.1))
    })
}

fn change(Change { person, kind, from, to }: &Change) -> Vec<Field<'_>> {
    let jobs =
        [from, to].map(|jobs| Field::List(jobs.iter().map(|job| Label::Name(job)).collect()));
    [person, kind.word()]
        .map(|text| Field::Label(Label::Name(text)))
        .into_iter()
        .chain(jobs)
        .collect()
}
