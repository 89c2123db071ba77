//! Rules that cannot be used, in the words of people and jobs.

use rabatka::assign::{Error, RuleError, Side};
use rabatka_formats::{Goal, Table};

pub(crate) fn message(error: &Error, table: &Table, goal: &Goal) -> String {
    let (people, jobs) = (table.row_names(), table.column_names());
    let name = |names: &[String], noun, index: usize| {
        names.get(index).cloned().unwrap_or_else(|| format!("{noun} {index}"))
    };
    let (person, job) = (|row| name(people, "person", row), |column| name(jobs, "job", column));
    let Error::Rule(rule) = error else {
        return match error {
            Error::Names(Side::Rows) => "ties cannot go by name, as the people have none".into(),
            Error::Names(Side::Columns) => "ties cannot go by name, as the jobs have none".into(),
            Error::CapacityLength { columns, capacities, .. } => {
                format!("there are {capacities} capacities for {columns} jobs")
            }
            Error::TimeLimit(_) => "the time limit came before any plan was found".into(),
            other => other.to_string(),
        };
    };
    match *rule {
        RuleError::FixedIsForbidden { row, column, .. }
            if goal.forbidden.contains(&(row, column)) =>
        {
            format!("{} is both pinned to {} and may not have it", person(row), job(column))
        }
        RuleError::FixedIsForbidden { row, column, .. } => format!(
            "{} cannot have {}, as that pair is not chosen, empty or forbidden in the table. To allow the \
             first two kinds, give “Empty or not chosen” a cost, under “Costs for words and empty cells”",
            person(row),
            job(column),
        ),
        RuleError::MinimumLength { columns, minimums, .. } => {
            format!("there are {minimums} minimums for {columns} jobs")
        }
        RuleError::DemandLength { rows, demands: counts, .. }
        | RuleError::RowMinimumLength { rows, minimums: counts, .. } => {
            format!("there are {counts} numbers of jobs for {rows} people")
        }
        RuleError::RowMinimumAboveDemand { row, minimum, demand, .. } => {
            format!("{} must have at least {minimum} jobs, and takes only {demand}", person(row))
        }
        RuleError::TogetherAndApart { rows: [one, other], .. } => {
            format!("{} and {} must be both together and apart", person(one), person(other))
        }
        RuleError::TeamTooLarge { row, size, capacity, .. } => format!(
            "the team of {} has {size} people, and no job takes more than {capacity}",
            person(row)
        ),
        RuleError::WorstWithLimit | RuleError::LimitWith { .. } => {
            "a cost for leaving a person out goes only with the aim of the best total".into()
        }
        // The others that a page can raise speak only of names.
        _ => rule.describe(people, jobs),
    }
}
