//! One table, which is read once and then asked many things.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use rabatka::assign::Side;
use rabatka_formats::{
    self as formats, Change, Earlier, Goal, JobList, Options, PlanFormat, ReadError, ReadOptions,
    Rules, Table, Watcher,
};
use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_time::Instant;

use crate::answer::Answer;
use crate::command::{FileNames, command};
use crate::outcome::{Outcome, Plan, Shown, Statement};
use crate::reading::Verdict;
use crate::said::Said;

/// The page lists every job in a menu, and gives every person a line. These limits also keep the
/// engine's counts of pairs within 32 bits.
const MAX_PEOPLE: usize = 100_000;
const MAX_JOBS: usize = 5_000;
/// A search that has no better total shows its plan again only this often.
const PAUSE: Duration = Duration::from_millis(500);

/// A form in which a plan is saved.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Download {
    Workbook,
    ByPerson,
    ByJob,
    Changes,
    Pairs,
}

/// How a plan stays close to an earlier one. Each is a flag.
#[derive(Clone, Copy, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Stay {
    Keep,
    Prefer,
}

#[wasm_bindgen]
extern "C" {
    /// Who is shown a search's plans.
    #[wasm_bindgen(typescript_type = "{ show(plan: Plan): void }")]
    pub type Onlooker;

    #[wasm_bindgen(method)]
    fn show(this: &Onlooker, plan: Ts<Plan>);
}

/// The table that was read last, and the rules that were stated last.
#[derive(Default)]
#[wasm_bindgen]
pub struct Allocation {
    file: Vec<u8>,
    table: Option<Table>,
    earlier: Option<Result<Arc<Earlier>, ReadError>>,
    options: Options,
    goal: Goal,
}

#[wasm_bindgen]
impl Allocation {
    /// It has no table yet.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces the table. The jobs' `limits` are a table, or else a rules file.
    pub fn read(
        &mut self,
        file: Vec<u8>,
        limits: Option<Vec<u8>>,
        are_limits_rules: bool,
        said: Ts<Said>,
    ) -> Result<Ts<Verdict>, JsError> {
        *self = Self { file, options: said.to_rust()?.into(), ..Self::default() };
        self.options.reading.jobs = match limits {
            Some(rules) if are_limits_rules => Options::of_rules_file(&rules)?.reading.jobs,
            limits => limits.map(JobList::File),
        };
        Ok(self.read_table().into_ts()?)
    }

    /// Replaces the earlier plan.
    #[wasm_bindgen(js_name = compareWith)]
    pub fn compare_with(&mut self, plan: Option<Vec<u8>>) -> Result<(), JsError> {
        let table = self.table()?;
        self.earlier = plan.map(|plan| Earlier::read(&plan[..], table).map(Arc::new));
        Ok(())
    }

    /// Replaces the rules.
    pub fn state(
        &mut self,
        rules: Ts<Rules>,
        stay: Ts<Stay>,
        files: Ts<FileNames>,
    ) -> Result<Ts<Statement>, JsError> {
        let (rules, table): (Rules, _) =
            (rules.to_rust()?, self.table.as_ref().ok_or_else(no_table)?);
        self.options.rules = rules.clone();
        let strangers =
            self.options.rules.pass_over_strangers(&rules, table, &[Side::Rows, Side::Columns]);
        let resolved = self.goal(table, stay.to_rust()?).map(|goal| self.goal = goal);
        let quotas = table.quotas(&self.goal)?;
        let places = quotas.capacity.iter().fold(0, |sum: usize, &count| sum.saturating_add(count));
        let statement = Statement {
            stop: resolved.err().map(|stop| *stop).or_else(|| self.question(table, places)),
            capacity: quotas.capacity,
            minimum: quotas.minimum,
            demand: quotas.demand,
            strangers,
            earlier: self.goal.keep.len() + self.goal.prefer.len(),
            doubt: self.goal.earlier.as_ref().and_then(|earlier| earlier.doubt.clone()),
            command: command(&files.to_rust()?, &self.options),
        };
        Ok(statement.into_ts()?)
    }

    /// Solves the rules that were stated last, which must have had no stop.
    pub fn solve(&self, onlooker: &Onlooker) -> Result<Ts<Outcome>, JsError> {
        let (table, last_shown) = (self.table()?, Mutex::new(None));
        let watcher = Watcher::OfPlans(&|progress, plan| {
            let mut last = last_shown.lock().unwrap_or_else(PoisonError::into_inner);
            let total = progress.total.as_ref().map(ToString::to_string);
            let is_old = |(shown, time): &(_, Instant)| *shown == total && time.elapsed() < PAUSE;
            if !last.as_ref().is_some_and(is_old)
                && let Some(plan) = plan().ok().and_then(|plan| Plan::from(&plan).into_ts().ok())
            {
                onlooker.show(plan);
                *last = Some((total, Instant::now()));
            }
        });
        let outcome = match table.solve_watched(&self.goal, watcher) {
            Ok(plan) => Outcome::Plan(Plan::from(&plan)),
            Err(error) => Outcome::of_error(error, table, &self.goal),
        };
        Ok(outcome.into_ts()?)
    }

    /// The file of a plan that the page shows for those rules.
    pub fn write(&self, plan: Ts<Shown>, download: Ts<Download>) -> Result<Vec<u8>, JsError> {
        let mut goal = self.goal.clone();
        goal.rules_file = Some(self.rules_file()?);
        let (plan, mut file) = (self.plan(plan, goal)?, Vec::new());
        match download.to_rust()? {
            Download::Workbook => plan.write(PlanFormat::Xlsx, &mut file),
            Download::ByPerson => plan.write_by(Side::Rows, PlanFormat::ExcelCsv, &mut file),
            Download::ByJob => plan.write_by(Side::Columns, PlanFormat::ExcelCsv, &mut file),
            Download::Changes => plan.write_changes(PlanFormat::ExcelCsv, &mut file),
            // JSON keeps every name as it is, which CSV cannot where one starts like a formula.
            Download::Pairs => plan.write(PlanFormat::Json, &mut file),
        }?;
        Ok(file)
    }

    /// How such a plan differs from the one in a file.
    pub fn changes(&self, plan: Ts<Shown>, since: &[u8]) -> Result<Vec<Ts<Change>>, JsError> {
        let earlier = Earlier::read(since, self.table()?)?;
        let changes = self.plan(plan, self.goal.clone())?.changes_since(&earlier);
        changes.iter().map(|change| Ok(change.into_ts()?)).collect()
    }

    /// The answers about reading, by names and headings wherever they can be.
    #[wasm_bindgen(js_name = lastingOptions)]
    pub fn lasting_options(&self) -> Result<Ts<ReadOptions>, JsError> {
        let mut options = self.options.clone();
        // The file of limits stays as it is.
        options.reading.jobs = None;
        Ok(options.lasting(self.table()?).reading.into_ts()?)
    }

    /// The text of the rules file.
    #[wasm_bindgen(js_name = rulesFile)]
    pub fn rules_file(&self) -> Result<String, JsError> {
        Ok(self.options.to_rules_file(self.table()?))
    }
}

impl Allocation {
    fn table(&self) -> Result<&Table, JsError> {
        self.table.as_ref().ok_or_else(no_table)
    }

    fn plan(&self, shown: Ts<Shown>, goal: Goal) -> Result<formats::Plan<'_>, JsError> {
        let shown: Shown = shown.to_rust()?;
        Ok(self.table()?.plan_of(shown.pairs(), &goal.into(), shown.progress)?)
    }

    fn read_table(&mut self) -> Verdict {
        // Capacities change too often to read again for each. The doubt that they raise is in `question`.
        self.options.rules.capacity.clear();
        let (file, options) = (&self.file[..], &self.options.for_reading());
        let table = match Table::read(file, options) {
            Ok(table) => table,
            Err(error) => return Verdict::of_error(&error, file, options),
        };
        let (people, jobs) = table.shape();
        for (count, most, noun) in [(people, MAX_PEOPLE, "people"), (jobs, MAX_JOBS, "jobs")] {
            if count > most {
                return Verdict::refusal(format!(
                    "the table has {count} {noun}, and this page takes up to {most}; the command line takes more"
                ));
            }
        }
        match table.check_direction(options) {
            Ok(()) => Verdict::of_table(self.table.insert(table), options),
            Err(question) => Verdict::of_error(&question, file, options),
        }
    }

    fn goal(&self, table: &Table, stay: Stay) -> Result<Goal, Box<Outcome>> {
        let mut goal = self.options.goal(table).map_err(|error| {
            let culprit = self.options.culprit(table, &error);
            Outcome::Refused { message: error.problem(), culprit }
        })?;
        if let Some(earlier) = &self.earlier {
            let earlier = earlier.as_ref().map_err(|error| Outcome::Refused {
                message: format!("in the plan that was handed out: {error}"),
                culprit: None,
            })?;
            match stay {
                Stay::Keep => goal.keep = earlier.pairs(),
                Stay::Prefer => goal.prefer = earlier.pairs(),
            }
            goal.earlier = Some(Arc::clone(earlier));
        }
        Ok(goal)
    }

    /// What the command asks where the `places` are too few for the people.
    fn question(&self, table: &Table, places: usize) -> Option<Outcome> {
        let ask = |message, error: ReadError| Outcome::Question {
            message,
            answers: Answer::all(error.remedies()),
        };
        let people = table.shape().0;
        if let Err(error) = table.check_capacities(&self.goal) {
            let message = format!(
                "{people} people choose among fewer jobs, and nothing says how many each job takes. Answer here, or type or load the jobs’ limits in the rules"
            );
            return Some(ask(message, error));
        }
        let may_be_misread = places < people && !self.options.rules.capacity.is_empty();
        let error = may_be_misread
            .then(|| Table::read(&self.file[..], &self.options.for_reading()))?
            .err()?;
        Some(ask(error.to_string(), error))
    }
}

fn no_table() -> JsError {
    JsError::new("no table has been read")
}
