//! A plan as a workbook.

use rust_xlsxwriter::{Format, Workbook, Worksheet, XlsxError};

use super::{HEADER, Label, Plan};
use crate::decimal::Decimal;

pub(super) fn workbook(plans: &[Plan<'_>], are_numbered: bool) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    for (number, plan) in (1..).zip(plans) {
        add_sheets(
            &mut workbook,
            plan,
            &if are_numbered { format!(" {number}") } else { String::new() },
        )?;
    }
    workbook.save_to_buffer()
}

fn add_sheets(workbook: &mut Workbook, plan: &Plan<'_>, suffix: &str) -> Result<(), XlsxError> {
    let bold = Format::new().set_bold();
    let pairs = workbook.add_worksheet().set_name(format!("Plan{suffix}"))?;
    pairs.write_row_with_format(0, 0, HEADER, &bold)?.set_freeze_panes(1, 0)?;
    for (line, (row, column, cost)) in (1..).zip(plan.entries()) {
        write_label(pairs, line, 0, row)?;
        write_label(pairs, line, 1, column)?;
        write_number(pairs, line, 2, &cost)?;
    }
    pairs.autofit();

    let summary = workbook.add_worksheet().set_name(format!("Summary{suffix}"))?;
    summary.write_with_format(0, 0, "total", &bold)?;
    write_number(summary, 1, 0, &plan.total)?;
    for (column, (side, labels)) in (1..).zip(plan.unmatched()) {
        summary.write_with_format(0, column, format!("unmatched {side}"), &bold)?;
        (1..)
            .zip(labels)
            .try_for_each(|(line, label)| write_label(summary, line, column, label))?;
    }
    summary.autofit();
    Ok(())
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
