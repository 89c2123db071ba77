//! A plan as a workbook.

use std::io;

use rabatka::assign::Side;
use rust_xlsxwriter::{Format, Workbook, Worksheet, XlsxError};

use super::handout::{Field, Handout};
use super::{HEADER, Label, Plan};
use crate::decimal::Decimal;

/// Excel's last row, less the header.
const MOST_LINES: usize = 1_048_575;
/// The most characters of a cell in Excel.
const MOST_CHARACTERS: usize = 32_767;
/// In pixels. One long remark would otherwise fill the screen.
const WIDEST_COLUMN: u32 = 400;

pub(super) fn workbook(plans: &[Plan<'_>], are_numbered: bool) -> io::Result<Vec<u8>> {
    let mut workbook = Workbook::new();
    for (number, plan) in (1..).zip(plans) {
        let suffix = if are_numbered { format!(" {number}") } else { String::new() };
        let mut add = |name: &str, fill: &dyn Fn(&mut Worksheet) -> Result<(), XlsxError>| {
            let sheet = workbook.add_worksheet().set_name(format!("{name}{suffix}"));
            sheet.and_then(fill).map_err(io::Error::other)
        };
        add("Plan", &|sheet| write_pairs(sheet, plan))?;
        add("Summary", &|sheet| write_summary(sheet, plan))?;
        if plan.lines() <= MOST_LINES {
            let (people, jobs) =
                (Handout::new(plan, Side::Rows)?, Handout::new(plan, Side::Columns)?);
            add("By person", &|sheet| write_people(sheet, &people))?;
            add("By job", &|sheet| write_jobs(sheet, &jobs))?;
        }
    }
    workbook.save_to_buffer().map_err(io::Error::other)
}

fn write_header(sheet: &mut Worksheet, header: &[impl AsRef<str>]) -> Result<(), XlsxError> {
    let bold = Format::new().set_bold();
    for (column, heading) in (0..=u16::MAX).zip(header) {
        sheet.write_string_with_format(0, column, heading.as_ref(), &bold)?;
    }
    sheet.set_freeze_panes(1, 0).map(drop)
}

fn write_pairs(sheet: &mut Worksheet, plan: &Plan<'_>) -> Result<(), XlsxError> {
    write_header(sheet, &HEADER)?;
    for (line, (row, column, cost)) in (1..).zip(plan.entries()) {
        write_label(sheet, line, 0, row)?;
        write_label(sheet, line, 1, column)?;
        write_number(sheet, line, 2, &cost)?;
    }
    sheet.autofit();
    Ok(())
}

/// The notes stand in the first column below the lists, where they shift no other cell.
fn write_summary(sheet: &mut Worksheet, plan: &Plan<'_>) -> Result<(), XlsxError> {
    write_header(sheet, &["total", "unmatched rows", "unmatched columns"])?;
    write_number(sheet, 1, 0, &plan.total)?;
    let mut end = 2;
    for (column, (_, labels)) in (1..).zip(plan.unmatched()) {
        end = end.max(labels.len() as u32 + 1);
        (1..).zip(labels).try_for_each(|(line, label)| write_label(sheet, line, column, label))?;
    }
    sheet.autofit();

    let table = plan.table;
    let placed = table.rows - plan.unmatched_rows.len();
    let mut notes = vec![format!("Placed: {placed} of {}", table.rows)];
    notes.extend(plan.choice_counts().map(|counts| format!("Choices met: {counts}")));
    notes.extend(plan.options());
    notes.push(format!("Read as {}: {}", table.reading.layout, table.summary()));
    notes.extend(table.reading.to_string().lines().map(|line| line.trim_end_matches('.').into()));
    for (line, note) in (end + 1..=MOST_LINES as u32).zip(notes) {
        sheet.write_string(line, 0, note.chars().take(MOST_CHARACTERS).collect::<String>())?;
    }
    Ok(())
}

fn write_people(sheet: &mut Worksheet, people: &Handout<'_>) -> Result<(), XlsxError> {
    write_header(sheet, &people.header)?;
    for (line, fields) in (1..).zip(people.lines()) {
        (0..=u16::MAX)
            .zip(&fields)
            .try_for_each(|(column, field)| write_field(sheet, line, column, field))?;
    }
    sheet.set_autofit_max_width(WIDEST_COLUMN).autofit();
    Ok(())
}

/// A job's people stand one below another, each beside the job, so that the sheet can be filtered.
fn write_jobs(sheet: &mut Worksheet, jobs: &Handout<'_>) -> Result<(), XlsxError> {
    write_header(sheet, &jobs.header)?;
    let mut line = 1;
    for fields in jobs.lines() {
        let [job, filled, free, Field::List(people)] = &fields[..] else { continue };
        write_field(sheet, line, 1, filled)?;
        write_field(sheet, line, 2, free)?;
        for place in 0..people.len().max(1) {
            write_field(sheet, line, 0, job)?;
            people.get(place).map(|&person| write_label(sheet, line, 3, person)).transpose()?;
            line += 1;
        }
    }
    sheet.set_autofit_max_width(WIDEST_COLUMN).autofit();
    Ok(())
}

fn write_field(
    sheet: &mut Worksheet,
    line: u32,
    column: u16,
    field: &Field<'_>,
) -> Result<(), XlsxError> {
    match field {
        Field::Label(label) => write_label(sheet, line, column, *label),
        Field::List(labels) if labels.len() == 1 => write_label(sheet, line, column, labels[0]),
        Field::Cost(Some(cost)) => write_number(sheet, line, column, cost),
        _ => write_label(sheet, line, column, Label::Name(&field.text(|label| label.to_string()))),
    }
}

/// A name is always a string, even one that looks like a formula.
fn write_label(
    sheet: &mut Worksheet,
    line: u32,
    column: u16,
    label: Label<'_>,
) -> Result<(), XlsxError> {
    match label {
        Label::Index(index) => sheet.write_number(line, column, index as f64),
        Label::Name(name) => sheet.write_string(line, column, name),
    }
    .map(drop)
}

/// A number that a workbook's float would change is written as text.
fn write_number(
    sheet: &mut Worksheet,
    line: u32,
    column: u16,
    number: &Decimal,
) -> Result<(), XlsxError> {
    let text = number.to_string();
    match text.parse().ok().filter(|&float| {
        Decimal::shortest(float).is_some_and(|read_back| read_back.to_string() == text)
    }) {
        Some(float) => sheet.write_number(line, column, float),
        None => sheet.write_string(line, column, text),
    }
    .map(drop)
}
