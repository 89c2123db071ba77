//! The sets of people and of jobs that rules name, or that a column of the table makes.

use std::collections::HashMap;

use rabatka::assign::{Group, Mix, Side};
use rabatka::memory::{self, Grow};

use super::flags::Rules;
use super::goal::Goal;
use super::names::{Names, count, malformed};
use crate::decimal::Decimal;
use crate::error::ReadError;
use crate::reading::names::without_fraction;
use crate::reading::window;
use crate::spelling::{folded, near_pairs, nearest};
use crate::table::{Carried, Table};
use crate::text::{listed, quoted};
use crate::words;

/// What `--optional` has for a value where it has none.
pub(super) const ALL: &str = "true";

impl Rules {
    /// The columns of the table that they speak of. A heading may hold the colon of `--mix`, so each is tried.
    pub(super) fn columns(&self) -> Vec<String> {
        let of_mix = self
            .mix
            .iter()
            .filter_map(|text| text.rsplit_once('='))
            .flat_map(|(who, _)| ways_to_name(who));
        let others = self.together_by.iter().chain(&self.apart_by).chain(&self.priority);
        others.cloned().chain(of_mix.map(|(column, _)| column.into())).collect()
    }

    pub(super) fn add_sets(&self, table: &Table, goal: &mut Goal) -> Result<(), ReadError> {
        let [rows, columns] = Names::of(table);
        for text in &self.group {
            let (list, most) = text.rsplit_once('=').ok_or_else(|| {
                malformed("--group", text, "columns and a number, as in Bar,Door=5")
            })?;
            let (members, most) =
                (columns.members("--group", list)?.concat(), count("--group", most)?);
            goal.groups.extend(
                table.by_period(members).into_iter().map(|members| Group::new(members, most)),
            );
        }
        for (flag, texts, names, sets) in [
            ("--clash", &self.clash, &columns, &mut goal.clashes),
            ("--apart", &self.apart, &rows, &mut goal.apart),
            ("--together", &self.together, &rows, &mut goal.together),
        ] {
            for text in texts {
                let mut members = names.members(flag, text)?;
                members.sort_unstable();
                members.dedup();
                if members.len() < 2 {
                    return Err(malformed(
                        flag,
                        text,
                        "two or more different names between commas",
                    ));
                }
                sets.push(members.concat());
            }
        }
        for (flag, headings, sets) in [
            ("--apart-by", &self.apart_by, &mut goal.apart),
            ("--together-by", &self.together_by, &mut goal.together),
        ] {
            for heading in headings {
                let classes = classes(table, column(table, flag, heading)?)?;
                check_for_partners(table, flag, &classes)?;
                sets.try_extend(
                    classes.into_iter().map(|(_, rows)| rows).filter(|rows| rows.len() > 1),
                )?;
            }
        }
        // So that flags which repeat a rules file do not make sets overlap.
        for sets in [&mut goal.clashes, &mut goal.apart, &mut goal.together] {
            let mut seen = std::collections::HashSet::new();
            sets.retain(|set| seen.insert(set.clone()));
        }
        // A flag replaces an earlier one that names the same people in the same way. All others hold.
        let who = |text: &str| text.rsplit_once('=').map(|(who, _)| folded(who));
        for (at, text) in self.mix.iter().enumerate() {
            let mixes = mixes(table, text)?;
            if self.mix[at + 1..].iter().all(|later| who(later) != who(text)) {
                mixes.into_iter().try_for_each(|mix| add_mix(&mut goal.mix, mix, text))?;
            }
        }
        check_clashes_of_limits(table)?;
        for text in self.optional.iter().filter(|text| *text != "false") {
            match &**text {
                ALL => goal.optional.try_extend(0..table.columns)?,
                list => goal.optional.extend(columns.members("--optional", list)?.concat()),
            }
        }
        goal.priority = self.priority.as_ref().map(|heading| tiers(table, heading)).transpose()?;
        Ok(())
    }
}

/// Two ranges for the same people become one, so that the sets do not overlap.
fn add_mix(mixes: &mut Vec<Mix>, mix: Mix, text: &str) -> Result<(), ReadError> {
    let Some(same) = mixes.iter_mut().find(|earlier| earlier.rows == mix.rows) else {
        return Ok(mixes.try_push(mix)?);
    };
    (same.least, same.most) = (same.least.max(mix.least), same.most.min(mix.most));
    if same.least > same.most {
        let problem = "an earlier mix holds for the same people, and no number is in both ranges";
        return Err(ReadError::at(format_args!("--mix {}", quoted(text)), problem));
    }
    Ok(())
}

/// A column in which people name each other would make the wrong sets, or none.
fn check_for_partners(
    table: &Table,
    flag: &str,
    classes: &[(String, Vec<usize>)],
) -> Result<(), ReadError> {
    let people = table.lookup(Side::Rows);
    for (value, rows) in classes
        .iter()
        .filter(|(value, _)| value.chars().filter(|sign| sign.is_alphabetic()).count() > 1)
    {
        if let [named] = people.find_all(value)[..]
            && !rows.contains(&named)
            && named < table.row_names.len()
        {
            let [own, other] = [rows[0], named].map(|row| quoted(&table.row_names[row]));
            let problem = format_args!(
                "the cell of {own} names {other}, who has another value; give all members of a set the same one"
            );
            return Err(ReadError::at(flag, problem));
        }
    }
    Ok(())
}

/// A misspelt job would be taken for a label that no other job has, and so clash with nothing.
fn check_clashes_of_limits(table: &Table) -> Result<(), ReadError> {
    let words = || table.jobs.iter().flat_map(|job| &job.clashes).map(String::as_str);
    if words().next().is_none() {
        return Ok(());
    }
    let (jobs, lookup) =
        (table.jobs.iter().map(|job| job.name.as_str()), table.lookup(Side::Columns));
    let labels = words().filter(|word| lookup.find_all(word).is_empty());
    let names = memory::collected(jobs.chain(labels))?;
    for [a, b] in near_pairs(names.iter().copied())? {
        let (job, label) = (a.min(b), a.max(b));
        if job < table.jobs.len()
            && label >= table.jobs.len()
            && folded(names[job]) != folded(names[label])
        {
            let [job, label] = [job, label].map(|at| quoted(names[at]));
            let problem =
                format_args!("a job clashes with {label}, which is no job; the nearest is {job}");
            return Err(ReadError::at("--limits", problem));
        }
    }
    Ok(())
}

/// A column by its heading or its letter.
pub(super) fn column<'a>(
    table: &'a Table,
    flag: &str,
    name: &str,
) -> Result<&'a Carried, ReadError> {
    let by_heading = table.carried.iter().find(|column| folded(&column.heading) == folded(name));
    let is_lettered =
        |column: &&Carried| window::of_span(name) == Some(column.index..=column.index);
    by_heading.or_else(|| table.carried.iter().find(is_lettered)).ok_or_else(|| {
        let others = listed(table.carried.iter().map(|column| quoted(&column.heading)), 8);
        let hint = if others.is_empty() { others } else { format!("; it has {others}") };
        ReadError::at(
            flag,
            format_args!("the table has no column {} about its people{hint}", quoted(name)),
        )
    })
}

fn value_of(cell: &str) -> String {
    folded(without_fraction(cell))
}

/// The rows that have each value. An empty cell is no value.
fn classes(table: &Table, column: &Carried) -> Result<Vec<(String, Vec<usize>)>, ReadError> {
    let (mut classes, mut places) = (Vec::<(String, Vec<usize>)>::new(), HashMap::new());
    places.try_reserve(column.cells.len()).map_err(rabatka::OutOfMemory::from)?;
    let is_filled = |(_, cell): &(usize, &String)| !cell.is_empty() && !words::is_no_choice(cell);
    for (row, cell) in column.cells.iter().enumerate().filter(is_filled) {
        // That is how the cells of one person's several lines are joined.
        if table.periods.is_some() && cell.contains("; ") {
            let person = table.row_names.get(row).map_or(format!("row {row}"), |name| quoted(name));
            let heading = quoted(&column.heading);
            return Err(ReadError::new(format_args!(
                "{heading} for {person}: found {cell:?}, expected the same value in every period"
            )));
        }
        let place = *places.entry(value_of(cell)).or_insert(classes.len());
        classes.try_extend((place == classes.len()).then(|| (value_of(cell), Vec::new())))?;
        classes[place].1.try_push(row)?;
    }
    Ok(classes)
}

/// `Grade:senior` as a column alone, and as a column and a value at each of its colons.
fn ways_to_name(who: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    let split = who.rmatch_indices(':').map(|(at, _)| (&who[..at], Some(&who[at + 1..])));
    [(who, None)].into_iter().chain(split)
}

/// Those of `Grade:senior=1..`, or of `Class=..3`, which has one for each value.
fn mixes(table: &Table, text: &str) -> Result<Vec<Mix>, ReadError> {
    let flag = &format!("--mix {}", quoted(text));
    let (who, range) = text.rsplit_once('=').ok_or_else(|| {
        malformed("--mix", text, "a column, a value and a range, as in Grade:senior=1..")
    })?;
    let (least, most) = range.split_once("..").unwrap_or((range, range));
    let end = |text: &str, open| {
        if text.trim().is_empty() && range.contains("..") { Ok(open) } else { count(flag, text) }
    };
    let (least, most) = (end(least, 0)?, end(most, usize::MAX)?);
    if least > most {
        return Err(ReadError::at(
            flag,
            format_args!("the least is {least}, which is above the most, {most}"),
        ));
    }
    let found = ways_to_name(who)
        .map(|(heading, value)| Ok::<_, ReadError>((column(table, flag, heading)?, value)));
    let (column, value) = found.reduce(Result::or).expect("there is a way")?;
    let mut classes = classes(table, column)?;
    if let Some(value) = value {
        let near =
            nearest(&value_of(value), classes.iter().map(|(own, _)| own.as_str())).map(quoted);
        classes.retain(|(own, _)| *own == value_of(value));
        if classes.is_empty() {
            let hint = near.map(|near| format!("; the nearest is {near}")).unwrap_or_default();
            let problem =
                format_args!("nobody has {} in {}{hint}", quoted(value), quoted(&column.heading));
            return Err(ReadError::at(flag, problem));
        }
    }
    Ok(classes.into_iter().map(|(_, rows)| Mix::new(rows, least, most)).collect())
}

/// Each row's place among the numbers of a column. Those who have none come last.
fn tiers(table: &Table, heading: &str) -> Result<Vec<i64>, ReadError> {
    const FLAG: &str = "--priority";
    let mut numbers = Vec::new();
    for (row, cell) in column(table, FLAG, heading)?.cells.iter().enumerate() {
        let number = match cell.replace(',', ".").parse::<Decimal>() {
            Ok(number) => Some(number),
            Err(_) if cell.is_empty() || words::is_no_choice(cell) => None,
            Err(_) => {
                let person =
                    table.row_names.get(row).map_or(format!("row {row}"), |name| quoted(name));
                let problem = format_args!(
                    "found {cell:?} for {person}, expected a number, or an empty cell"
                );
                return Err(ReadError::at(FLAG, problem));
            }
        };
        numbers.try_push(number)?;
    }
    let unit = numbers.iter().flatten().map(|number| number.exponent).min().unwrap_or(0);
    let keys = numbers
        .iter()
        .map(|number| (number.is_none(), number.as_ref().map(|number| number.in_units(unit))));
    let keys = memory::collected(keys)?;
    let mut sorted = memory::collected(&keys)?;
    sorted.sort_unstable();
    Ok(memory::collected(
        keys.iter().map(|key| sorted.partition_point(|&other| other < key) as i64),
    )?)
}
