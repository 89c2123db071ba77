//! Ties the number of each namesake, as in "Ola (2)", to a cell that tells that person from the others.
//!
//! The numbers go by the table's order. Without this, a pin would pass to another once the order changed.

use std::collections::{BTreeMap, HashSet};

use crate::options::ReadOptions;
use crate::reading::record::ColumnRole;
use crate::spelling::folded;
use crate::table::{Carried, Table};

/// Restates the answer that namesakes are different people as corrections, wherever the table allows.
pub(super) fn fix_numbers(options: &mut ReadOptions, table: &Table) {
    let mut columns = table.reading.columns_of(ColumnRole::Name);
    let (Some(column), None, false) = (columns.next(), columns.next(), options.transpose) else {
        return;
    };
    let mut groups = BTreeMap::<String, Vec<usize>>::new();
    for (row, name) in table.row_names.iter().enumerate() {
        groups.entry(folded(unnumbered(name))).or_default().push(row);
    }
    let mut are_all_fixed = true;
    for (name, rows) in groups.into_iter().filter(|(_, rows)| rows.len() > 1) {
        let is_answer =
            |entry: &String| entry.strip_suffix("=both").is_some_and(|own| folded(own) == name);
        if !options.number_repeats
            && !options.repeats.iter().any(|entry| entry == "both" || is_answer(entry))
        {
            continue;
        }
        let Some(Carried { cells, .. }) =
            telling_column(table, &rows).filter(|_| !column.heading.is_empty())
        else {
            are_all_fixed = false;
            continue;
        };
        for &row in &rows[1..] {
            let (numbered, heading) = (&table.row_names[row], &column.heading);
            options.correct.push(format!(
                "{},{}:{heading}={numbered}",
                unnumbered(numbered),
                cells[row]
            ));
        }
        // A namesake who comes later must be asked about.
        options.repeats.retain(|entry| !is_answer(entry));
    }
    options.number_repeats &= !are_all_fixed;
}

fn unnumbered(name: &str) -> &str {
    let parts = name.strip_suffix(')').and_then(|rest| rest.rsplit_once(" ("));
    parts.filter(|(_, number)| number.parse::<usize>().is_ok()).map_or(name, |(bare, _)| bare)
}

/// A column in which the `rows` all differ. An address lasts best, and a time or a running number worst.
fn telling_column<'a>(table: &'a Table, rows: &[usize]) -> Option<&'a Carried> {
    let tells = |column: &&Carried| {
        let mut seen = HashSet::from([String::new()]);
        rows.iter().all(|&row| seen.insert(folded(&column.cells[row])))
    };
    table.carried.iter().filter(tells).min_by_key(|column| {
        let cell = &column.cells[rows[0]];
        (!cell.contains('@'), cell.contains(':') || !cell.contains(char::is_alphabetic))
    })
}
