//! A plan, or why there is none. People and jobs go by their indices.

use rabatka::assign::{Error, Side, Terms};
use rabatka_formats::{self as formats, Change, Goal, Progress, Setting, Table};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::answer::Answer;
use crate::refusal;

/// The rules as they hold for the table.
#[derive(Serialize, Tsify)]
pub struct Statement {
    pub(crate) capacity: Vec<usize>,
    pub(crate) minimum: Vec<usize>,
    pub(crate) demand: Vec<usize>,
    /// Names that the rules have and the table lacks.
    pub(crate) strangers: Vec<String>,
    /// How many pairs of the earlier plan the table still has.
    pub(crate) earlier: usize,
    /// What is odd about that plan's file.
    pub(crate) doubt: Option<String>,
    /// The command line that says the same.
    pub(crate) command: String,
    /// What keeps them from being solved, if anything does.
    pub(crate) stop: Option<Outcome>,
}

#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Outcome {
    Plan(Plan),
    Infeasible(Blame),
    /// Something that the table does not say is needed.
    Question {
        message: String,
        answers: Vec<Answer>,
    },
    /// The rules contradict each other, or the `culprit` cannot be read.
    Refused {
        message: String,
        culprit: Option<Setting>,
    },
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Plan {
    total: String,
    placements: Vec<Placement>,
    /// How many pairs were a "first" choice, a "second" and so on.
    choices: Vec<(String, usize)>,
    not_running: Vec<usize>,
    /// Since the earlier plan, if there is one.
    changes: Option<Vec<Change>>,
    /// What is known of it, unless it has been proved the best.
    doubt: Option<String>,
    #[tsify(type = "unknown")]
    progress: Option<Progress>,
}

/// The person, the job, the cost, and which choice it was. A tuple crosses over faster.
#[derive(Serialize, Deserialize, Tsify)]
pub struct Placement(usize, usize, String, Option<usize>);

/// A [`Plan`] as it comes back from the page.
#[derive(Deserialize, Tsify)]
pub struct Shown {
    placements: Vec<Placement>,
    #[tsify(type = "unknown")]
    pub(crate) progress: Option<Progress>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Blame {
    message: String,
    answers: Vec<Answer>,
    people: Vec<usize>,
    jobs: Vec<usize>,
    /// The options whose sets are in the way, as the engine calls them.
    sets: Vec<String>,
    /// Whether the people lack places, and not the jobs people.
    lacks_places: bool,
    shortfall: usize,
    allows_partial: bool,
}

impl From<&formats::Plan<'_>> for Plan {
    fn from(plan: &formats::Plan<'_>) -> Self {
        let placement = |formats::Placement { row, column, cost, choice, .. }| {
            Placement(row, column, cost.to_string(), choice)
        };
        Self {
            total: plan.total().to_string(),
            placements: plan.placements().map(placement).collect(),
            choices: plan.choices_met(),
            not_running: plan.not_running().to_vec(),
            changes: plan.changes(),
            doubt: plan.doubt(),
            progress: plan.progress().cloned(),
        }
    }
}

impl Shown {
    pub(crate) fn pairs(&self) -> Vec<(usize, usize)> {
        self.placements.iter().map(|&Placement(row, column, ..)| (row, column)).collect()
    }
}

impl Outcome {
    pub(crate) fn of_error(error: Error, table: &Table, goal: &Goal) -> Self {
        let Error::Infeasible(blame) = error else {
            return Self::Refused { message: refusal::message(&error, table, goal), culprit: None };
        };
        let no_plan = table.no_plan(goal, &blame, &Terms::PEOPLE);
        Self::Infeasible(Blame {
            message: no_plan.story,
            answers: Answer::all(&no_plan.remedies),
            sets: blame.rules().map(|(option, _)| option.into()).collect(),
            lacks_places: blame.side == Side::Rows,
            shortfall: blame.shortfall,
            allows_partial: blame.allows_partial(),
            people: blame.rows,
            jobs: blame.columns,
        })
    }
}
