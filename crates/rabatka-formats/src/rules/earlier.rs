//! Reads back a plan of ours.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::io::Read;

use rabatka::assign::Side;
use serde_json::Value;

use crate::error::ReadError;
use crate::file::bytes::read_all;
use crate::file::encoding::decode;
use crate::file::sheet::{Row, Sheet};
use crate::file::{delimited, workbook};
use crate::options::{Delimiter, Keep, ReadOptions};
use crate::table::lookup::Lookup;
use crate::table::{Periods, Table};
use crate::text::{FORMULA_SIGNS, for_csv, quoted};

const EXPECTED: &str =
    "expected a plan: CSV or xlsx with the header row,column or person,job, or JSON with \"pairs\"";
/// The header of a workbook's second sheet.
pub(crate) const SUMMARY_HEADER: [&str; 3] = ["total", "unmatched rows", "unmatched columns"];
/// The status of a person with a demand of 0, in a hand-out.
pub(crate) const WITHDRAWN: &str = "withdrawn";

/// An earlier [`Plan`](crate::Plan), beside the table of today.
#[derive(Clone, Debug)]
pub struct Earlier {
    /// Those who had withdrawn are not among them.
    pub(crate) people: Vec<Holder>,
    /// Whether it also names those who had no place, as a bare list of pairs does not.
    pub(crate) has_everybody: bool,
    /// A sentence without its full stop, if a hand-out in its workbook has been edited.
    pub doubt: Option<String>,
}

/// A person of an earlier plan.
#[derive(Clone, Debug)]
pub(crate) struct Holder {
    pub(crate) name: String,
    /// `None` if the table no longer has the person.
    pub(crate) row: Option<usize>,
    /// Each with the columns that it is today: none if it is gone, and one in each period if it named none.
    pub(crate) jobs: Vec<(String, Vec<usize>)>,
}

/// What a plan's file says: a person and a job in each line, where an empty job is no place.
struct Lines {
    all: Vec<[String; 2]>,
    has_everybody: bool,
}

impl Earlier {
    /// Reads a plan or a hand-out in CSV, JSON or xlsx, and finds its names in `table`.
    ///
    /// # Errors
    /// If the input is none of those.
    pub fn read(input: impl Read, table: &Table) -> Result<Self, ReadError> {
        let (lines, handouts) = read_lines(&read_all(input, |_| Ok(()))?, table.period_names())?;
        let mut earlier = Self::of_lines(lines, table);
        let pairs = BTreeSet::from_iter(earlier.pairs());
        earlier.doubt = handouts.into_iter().find_map(|(sheet, lines)| {
            let others = BTreeSet::from_iter(Self::of_lines(lines, table).pairs());
            let person = table.row_names.get(pairs.symmetric_difference(&others).next()?.0)?;
            let (sheet, person) = (quoted(&sheet), quoted(person));
            Some(format!("The workbook's sheet {sheet} disagrees with its first about {person}, and only the first counts"))
        });
        Ok(earlier)
    }

    fn of_lines(lines: Lines, table: &Table) -> Self {
        let [rows, columns] = [Side::Rows, Side::Columns].map(|side| table.lookup(side));
        let (mut people, mut places) = (Vec::<Holder>::new(), HashMap::new());
        for [name, jobs] in lines.all.iter().filter(|[name, _]| !name.is_empty()) {
            let row = find_all(&rows, name).first().copied();
            let place = *places.entry(row.ok_or(name)).or_insert(people.len());
            if place == people.len() {
                people.push(Holder { name: name.clone(), row, jobs: Vec::new() });
            }
            // A hand-out has all of a person's jobs in one cell.
            let is_one = !find_all(&columns, jobs).is_empty();
            let jobs = if is_one { vec![jobs.as_str()] } else { jobs.split("; ").collect() };
            let jobs = jobs.into_iter().filter(|job| !job.is_empty());
            people[place].jobs.extend(jobs.map(|job| (job.into(), find_all(&columns, job))));
        }
        Self { people, has_everybody: lines.has_everybody, doubt: None }
    }

    /// Those whose row and column are still in the table.
    pub fn pairs(&self) -> Vec<(usize, usize)> {
        let mut pairs = Vec::new();
        for Holder { row, jobs, .. } in &self.people {
            let columns = jobs.iter().flat_map(|(_, columns)| columns);
            pairs.extend(columns.filter_map(|&column| Some(((*row)?, column))));
        }
        pairs
    }
}

/// Those of the plan, and of each hand-out that its workbook has, by the sheet's name.
fn read_lines(
    bytes: &[u8],
    periods: &[String],
) -> Result<(Lines, Vec<(String, Lines)>), ReadError> {
    const SHEETS: usize = 4;
    let no_plan =
        |error: ReadError| if error.is_in_content() { ReadError::new(EXPECTED) } else { error };
    if !workbook::is_workbook(bytes) {
        let (text, _) = decode(bytes, None).map_err(no_plan)?;
        let read = if text.trim_start().starts_with(['{', '[']) { of_json } else { of_csv };
        return Ok((read(&text, periods)?, Vec::new()));
    }
    let tabs = workbook::read_first(bytes, SHEETS).map_err(no_plan)?;
    let mut lines =
        of_sheet(&tabs.first().ok_or_else(|| ReadError::new(EXPECTED))?.cells, periods)?;
    let Some(summary) = tabs.get(1).filter(|tab| is_summary(&tab.cells)) else {
        return Ok((lines, Vec::new()));
    };
    let unplaced = summary.cells.texts_in([1, 2]).skip(1);
    lines.all.extend(unplaced.map(|[person, _]| [person.into(), String::new()]));
    lines.has_everybody = true;
    let handouts = tabs.into_iter().skip(2).filter(|tab| tab.name.starts_with("By "));
    Ok((
        lines,
        handouts.filter_map(|tab| Some((tab.name, of_sheet(&tab.cells, periods).ok()?))).collect(),
    ))
}

pub(super) fn is_summary(sheet: &Sheet) -> bool {
    sheet.texts_in([1, 2]).next().is_some_and(|header| header == SUMMARY_HEADER[1..])
}

/// A name in a CSV file has an apostrophe before whatever a spreadsheet might have run.
fn find_all(side: &Lookup<'_>, name: &str) -> Vec<usize> {
    let unguarded = |name: String, sign| name.replace(&format!("'{sign}"), &format!("{sign}"));
    let found = Some(side.follow(name)).filter(|found| !found.is_empty());
    found.unwrap_or_else(|| side.follow(&FORMULA_SIGNS.into_iter().fold(name.into(), unguarded)))
}

/// What a table with periods calls a job in one.
fn slot(job: &str, period: Option<&str>) -> String {
    period
        .filter(|_| !job.is_empty())
        .map_or_else(|| job.into(), |period| Periods::name(job, period))
}

fn of_json(text: &str, periods: &[String]) -> Result<Lines, ReadError> {
    let plan: Value = serde_json::from_str(text).map_err(ReadError::new)?;
    let name = |name: &Value| {
        name.as_str().map(String::from).or(name.as_u64().map(|index| index.to_string()))
    };
    let job = |line: &Value, key: &str| Some(slot(&name(&line[key])?, line["period"].as_str()));
    let pair = |pair: &Value| Some([name(&pair["row"])?, job(pair, "column")?]);
    let names = |list: &Value| list.as_array()?.iter().map(name).collect::<Option<Vec<_>>>();
    let of_handout = |line: &Value| match name(&line["person"]) {
        Some(_) if line["status"] == WITHDRAWN && line["cost"].is_null() => Some(Vec::new()),
        Some(person) if periods.iter().any(|period| line[period].is_array()) => {
            let own = |period: &String| Some(slot(names(&line[period])?.first()?, Some(period)));
            Some(
                periods
                    .iter()
                    .map(|period| [person.clone(), own(period).unwrap_or_default()])
                    .collect(),
            )
        }
        Some(person) => Some(vec![[person, names(&line["job"])?.join("; ")]]),
        None => {
            let job = job(line, "job")?;
            Some(names(&line["people"])?.into_iter().map(|person| [person, job.clone()]).collect())
        }
    };
    let of_plan = || {
        let mut all: Vec<_> = plan["pairs"].as_array()?.iter().map(pair).collect::<Option<_>>()?;
        let [unmatched, withdrawn] = ["unmatched_rows", "withdrawn"].map(|key| names(&plan[key]));
        let withdrawn = HashSet::<String>::from_iter(withdrawn.unwrap_or_default());
        let unplaced = unmatched.iter().flatten().filter(|&person| !withdrawn.contains(person));
        all.extend(unplaced.map(|person| [person.clone(), String::new()]));
        Some(Lines { all, has_everybody: unmatched.is_some() })
    };
    let of_list = || {
        let all = plan.as_array()?.iter().map(of_handout).collect::<Option<Vec<_>>>()?.concat();
        Some(Lines { all, has_everybody: !plan[0]["person"].is_null() })
    };
    of_plan().or_else(of_list).ok_or_else(|| ReadError::new(EXPECTED))
}

fn of_csv(text: &str, periods: &[String]) -> Result<Lines, ReadError> {
    // A spreadsheet may have saved it with another separator.
    let delimiter = match text.bytes().find(|byte| b",;\t".contains(byte)) {
        Some(b';') => Delimiter::Semicolon,
        Some(b'\t') => Delimiter::Tab,
        _ => Delimiter::Comma,
    };
    let (delimiter, hash_lines) = (Some(delimiter), Some(Keep::Keep));
    of_sheet(
        &delimited::read(text, &ReadOptions { delimiter, hash_lines, ..ReadOptions::default() })?,
        periods,
    )
}

fn of_sheet(sheet: &Sheet, periods: &[String]) -> Result<Lines, ReadError> {
    let heading =
        |column: u32| sheet.texts_in([0, column]).next().unwrap_or_default()[1].to_lowercase();
    let below = |columns| sheet.texts_in(columns).skip(1);
    // The pairs in a column of people and one of jobs, with the periods in a third if it is headed so.
    let pairs = |columns: [u32; 2], third: u32| {
        let has_periods = heading(third) == "period";
        below(columns).zip(below([0, third])).map(move |([people, job], [_, period])| {
            [people.to_string(), slot(job, has_periods.then_some(period))]
        })
    };
    let of_register = |[people, job]: [String; 2]| -> Vec<_> {
        people.split("; ").map(|person| [person.into(), job.clone()]).collect()
    };
    let period_in = |column: u32| {
        let heading = heading(column);
        let is_own = |period: &&String| {
            for_csv(period).to_lowercase() == heading || period.to_lowercase() == heading
        };
        periods.iter().find(is_own)
    };
    let has_withdrawn = |row: &Row| {
        let status = sheet.cells(row).next_back().filter(|cell| cell.text == WITHDRAWN);
        status.is_some_and(|cell| heading(cell.column) == "status") && sheet.cell(row, 1).is_none()
    };
    let of_people = |column: u32, period: Option<&String>| -> Vec<_> {
        let lines = below([0, column]).zip(sheet.rows.iter().skip(1));
        let lines = lines.filter(|([_, job], row)| !job.is_empty() || !has_withdrawn(row));
        lines
            .map(|([person, job], _)| [person.into(), slot(job, period.map(|name| &**name))])
            .collect()
    };
    let all = match [&*heading(0), &*heading(1)] {
        ["row", "column"] => pairs([0, 1], 3).collect(),
        ["person", "job"] => of_people(1, None),
        ["person", _] if period_in(1).is_some() => (1..=periods.len() as u32)
            .filter_map(|column| Some(of_people(column, Some(period_in(column)?))))
            .flatten()
            .collect(),
        ["job", _] if heading(3) == "people" => pairs([3, 0], 1).flat_map(of_register).collect(),
        ["job", _] if heading(4) == "people" => pairs([4, 0], 1).flat_map(of_register).collect(),
        _ => return Err(ReadError::at("line 1", EXPECTED)),
    };
    Ok(Lines { all, has_everybody: heading(0) == "person" })
}
