//! One table, which is read once and then asked many things.

use rabatka::assign::Side;
use rabatka_formats::{PlanFormat, Table};
use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::command::{FileNames, command};
use crate::options::Options;
use crate::outcome::{Outcome, Solution};
use crate::reading::Verdict;
use crate::rules::{Resolved, Rules};
use crate::wording::{blaming_the_table, plain};

/// The page lists every job in a menu, and gives every person a line. These limits also keep the
/// engine's counts of pairs within 32 bits.
const MAX_PEOPLE: usize = 100_000;
const MAX_JOBS: usize = 5_000;

/// A form in which a plan is saved.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Download {
    Workbook,
    ByPerson,
    ByJob,
    Pairs,
}

/// The table that was read last, and the rules that it was solved by.
#[derive(Default)]
#[wasm_bindgen]
pub struct Allocation {
    table: Option<Table>,
    options: Options,
    rules: Resolved,
}

#[wasm_bindgen]
impl Allocation {
    /// It has no table yet.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces the table. `limits` is a file of the jobs' limits.
    pub fn read(
        &mut self,
        file: &[u8],
        limits: Option<Vec<u8>>,
        options: Ts<Options>,
    ) -> Result<Ts<Verdict>, JsError> {
        *self = Self { options: options.to_rust()?, ..Self::default() };
        Ok(self.read_table(file, limits).unwrap_or_else(Verdict::refusal).into_ts()?)
    }

    /// Replaces the rules. `earlier` is the file of a plan to stay close to.
    pub fn solve(
        &mut self,
        rules: Ts<Rules>,
        earlier: Option<Vec<u8>>,
    ) -> Result<Ts<Solution>, JsError> {
        let resolved = self.resolve(&rules.to_rust()?, earlier.as_deref());
        let (table, Resolved { goal, strangers }) = (self.table()?, &self.rules);
        let outcome = match resolved.map(|()| table.solve(goal)) {
            Ok(Ok(plan)) => Outcome::of_plan(&plan),
            Ok(Err(error)) => Outcome::of_error(error, table),
            Err(message) => Outcome::Refused { message },
        };
        let quotas = table.quotas(goal)?;
        let solution = Solution {
            capacity: quotas.capacity,
            minimum: quotas.minimum,
            demand: quotas.demand,
            strangers: strangers.clone(),
            preferred: goal.prefer.len(),
            outcome,
        };
        Ok(solution.into_ts()?)
    }

    /// What it would take to add a pair to the plan, in a few sentences.
    #[wasm_bindgen(js_name = whyNot)]
    pub fn why_not(&self, person: usize, job: usize) -> Result<String, JsError> {
        let goal = &self.rules.goal;
        let text = plain(self.table()?.why_not(goal, person, job)?.to_string());
        Ok(if goal.forbidden.contains(&(person, job)) { text } else { blaming_the_table(text) })
    }

    /// The plan as a file. It borrows its table, so it is not kept but found again.
    pub fn write(&self, download: Ts<Download>) -> Result<Vec<u8>, JsError> {
        let (plan, mut file) = (self.table()?.solve(&self.rules.goal)?, Vec::new());
        match download.to_rust()? {
            Download::Workbook => plan.write(PlanFormat::Xlsx, &mut file),
            Download::ByPerson => plan.write_by(Side::Rows, PlanFormat::ExcelCsv, &mut file),
            Download::ByJob => plan.write_by(Side::Columns, PlanFormat::ExcelCsv, &mut file),
            // JSON keeps every name as it is, which CSV cannot where one starts like a formula.
            Download::Pairs => plan.write(PlanFormat::Json, &mut file),
        }?;
        Ok(file)
    }

    /// The command line that gives the same plan.
    pub fn command(&self, files: Ts<FileNames>) -> Result<String, JsError> {
        command(files.to_rust()?, self.options.clone(), self.table()?, &self.rules.goal)
    }
}

impl Allocation {
    fn table(&self) -> Result<&Table, JsError> {
        self.table.as_ref().ok_or_else(|| JsError::new("no table has been read"))
    }

    fn read_table(&mut self, file: &[u8], limits: Option<Vec<u8>>) -> Result<Verdict, String> {
        let options = &self.options.for_reader(limits)?;
        let table = match Table::read(file, options) {
            Ok(table) => table,
            Err(error) => return Ok(Verdict::of_error(&error, file, options)),
        };
        let (people, jobs) = table.shape();
        for (count, most, noun) in [(people, MAX_PEOPLE, "people"), (jobs, MAX_JOBS, "jobs")] {
            if count > most {
                return Err(format!(
                    "the table has {count} {noun}, and this page takes up to {most}; the command line takes more"
                ));
            }
        }
        Ok(Verdict::of_table(self.table.insert(table), options))
    }

    fn resolve(&mut self, rules: &Rules, earlier: Option<&[u8]>) -> Result<(), String> {
        let Some(table) = &self.table else { return Ok(()) };
        self.rules = rules.resolve(table)?;
        self.rules.goal.maximize = self.options.maximize;
        if let Some(plan) = earlier {
            self.rules.goal.prefer = table
                .pairs_of_plan(plan)
                .map_err(|error| format!("in the earlier plan: {error}"))?;
        }
        Ok(())
    }
}
