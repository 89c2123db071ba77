//! Reads the costs, names and quotas of a table whose layout is known.

use rabatka::memory;

use super::layout::Layout;
use super::{Cell, Kind, Row, Sheet, letters, names, number};
use crate::cells::{Cells, check_shape, forbids};
use crate::decimal::{Decimal, DecimalError};
use crate::error::{ReadError, quoted};
use crate::options::{DecimalMark, ReadOptions};
use crate::table::{Costs, Table};

pub(super) fn read(
    sheet: &Sheet,
    layout: &Layout,
    options: &ReadOptions,
) -> Result<Table, ReadError> {
    let name_of = |row: &Row| sheet.cell(row, layout.name_column?);
    let is_capacity = |row: &&Row| name_of(row).is_some_and(|name| names::is_capacity(name.text));
    let is_named = |cell: Option<Cell<'_>>, word| {
        !options.keep_totals && cell.is_some_and(|cell| names::is_word(cell.text, word))
    };
    let is_minimum = |row: &&Row| is_named(name_of(row), "minimum");
    let rows =
        memory::collected(layout.body.iter().filter(|row| !is_capacity(row) && !is_minimum(row)))?;
    let heading = |column: u32| sheet.cell(layout.header.as_ref()?, column);
    let demand_column =
        layout.cost_columns.iter().copied().find(|&column| is_named(heading(column), "demand"));
    let columns = layout.cost_columns.len() - usize::from(demand_column.is_some());
    check_shape(rows.len() as u64, columns as u64)?;
    let (mark, shown_by) = match options.decimal {
        Some(mark) => (Some(mark), None),
        None => decimal_mark(sheet, layout)?,
    };
    let mut reader = Reader {
        sheet,
        layout,
        mark: mark.unwrap_or(DecimalMark::Point),
        shown_by,
        maximize: options.maximize,
        demand_column,
        first_with_unit: None,
        first_bare: None,
    };
    let mut costs = Cells::default();
    costs.reserve(rows.len() * columns)?;
    for row in &rows {
        reader.read_row(row, |_, cost| Ok(costs.push(cost)?))?;
    }

    let mut table = Table::new(rows.len(), columns, Costs::Decimals(costs), sheet.how_read.clone());
    let (repeats, trust) = (options.number_repeats, options.keep_totals);
    if let Some(header) = &layout.header {
        let cells = layout
            .cost_columns
            .iter()
            .filter(|&&column| Some(column) != demand_column)
            .filter_map(|&column| Some((header, sheet.cell(header, column)?)));
        table.column_names = names::collect(sheet, cells, repeats, trust)?;
    }
    // The first column may be there only to say "capacity".
    if let Some(column) =
        layout.name_column.filter(|_| rows.iter().any(|row| name_of(row).is_some()))
    {
        if let Some(row) = rows.iter().find(|row| name_of(row).is_none()) {
            return Err(ReadError::at(
                sheet.place(row, column),
                "found an empty cell, expected the row's name",
            ));
        }
        table.row_names = names::collect(
            sheet,
            rows.iter().filter_map(|&row| Some((row, name_of(row)?))),
            repeats,
            trust,
        )?;
    }
    table.capacity = reader.read_quotas(layout.body.iter().filter(is_capacity), Quota::CAPACITY)?;
    table.minimum = reader.read_quotas(layout.body.iter().filter(is_minimum), Quota::MINIMUM)?;
    table.demand = demand_column.map(|column| reader.read_demands(&rows, column)).transpose()?;
    table.how_read.extend(mark.map(|mark| format!("decimal {}", mark_name(mark))));
    table.how_read.extend(layout.passed_over.iter().map(|start| format!("skipped {start}")));
    Ok(table)
}

fn mark_name(mark: DecimalMark) -> &'static str {
    if mark == DecimalMark::Point { "point" } else { "comma" }
}

type Found<'a> = (&'a Row, Cell<'a>);

/// The mark, if any cell has one, with the first cell that can be read in only that way.
fn decimal_mark<'a>(
    sheet: &'a Sheet,
    layout: &'a Layout,
) -> Result<(Option<DecimalMark>, Option<Found<'a>>), ReadError> {
    let (mut doubtful, mut usual_will_do) = (None, true);
    for row in &layout.body {
        for cell in sheet.cells(row).filter(|cell| {
            cell.kind == Kind::Text
                && Some(cell.column) != layout.name_column
                && cell.text.contains(['.', ','])
        }) {
            match [DecimalMark::Point, DecimalMark::Comma].map(|mark| {
                number::parse(cell.text, mark).ok().map(|(number, _)| number.to_string())
            }) {
                [Some(_), None] => return Ok((Some(DecimalMark::Point), Some((row, cell)))),
                [None, Some(_)] => return Ok((Some(DecimalMark::Comma), Some((row, cell)))),
                [Some(with_point), Some(with_comma)] if with_point != with_comma => {
                    usual_will_do &= !cell.text.contains(',');
                    doubtful.get_or_insert((row, cell, with_point, with_comma));
                }
                _ => {}
            }
        }
    }
    match (doubtful, sheet.usual_mark.filter(|_| usual_will_do)) {
        (None, _) => Ok((None, None)),
        (Some(_), Some(usual)) => Ok((Some(usual), None)),
        (Some((row, cell, with_point, with_comma)), None) => Err(ReadError::at(
            sheet.place(row, cell.column),
            format_args!(
                "{} is ambiguous: it is {with_point} with --decimal point, and {with_comma} with --decimal comma",
                quoted(cell.text)
            ),
        )),
    }
}

struct Reader<'a> {
    sheet: &'a Sheet,
    layout: &'a Layout,
    mark: DecimalMark,
    shown_by: Option<Found<'a>>,
    maximize: bool,
    /// One of the layout's cost columns, which holds no costs after all.
    demand_column: Option<u32>,
    first_with_unit: Option<(Found<'a>, &'a str)>,
    /// The first typed number, other than zero, without a unit.
    first_bare: Option<Found<'a>>,
}

impl<'a> Reader<'a> {
    /// The cell's place, with the names of its row and column.
    fn place(&self, row: &Row, column: u32) -> String {
        let row_name = self.layout.name_column.and_then(|names| self.sheet.cell(row, names));
        let column_name =
            self.layout.header.as_ref().and_then(|header| self.sheet.cell(header, column));
        let names: Vec<String> =
            [row_name, column_name].iter().flatten().map(|name| quoted(name.text)).collect();
        self.sheet.place(row, column)
            + if names.is_empty() { "" } else { ", for " }
            + &names.join(" and ")
    }

    fn holds_no_cost(&self, column: u32) -> bool {
        let mut cells = self.layout.body.iter().filter_map(|row| self.sheet.cell(row, column));
        self.layout.body.len() > 1 && !cells.any(|cell| cell.is_cost())
    }

    fn mention(&self, (row, cell): Found<'_>) -> String {
        format!("{} at {}", quoted(cell.text), self.sheet.place(row, cell.column))
    }

    /// Gives `take` each cost column with its number, or `None` where the pair is forbidden.
    fn read_row(
        &mut self,
        row: &'a Row,
        mut take: impl FnMut(u32, Option<Decimal>) -> Result<(), ReadError>,
    ) -> Result<(), ReadError> {
        let (sheet, layout) = (self.sheet, self.layout);
        let apart = [layout.name_column, self.demand_column];
        let mut cells =
            sheet.cells(row).filter(|cell| !apart.contains(&Some(cell.column))).peekable();
        for &column in layout.cost_columns.iter().filter(|&&column| Some(column) != apart[1]) {
            if column >= row.written {
                let count = layout.cost_columns.len();
                let expected = format!(
                    "found the end of the line, expected {count} costs as in the other rows; an empty cell or `-` forbids a pair"
                );
                return Err(ReadError::at(self.place(row, column), expected));
            }
            if cells.peek().is_some_and(|cell| cell.column < column) {
                break;
            }
            take(
                column,
                cells
                    .next_if(|cell| cell.column == column)
                    .map(|cell| self.cost((row, cell)))
                    .transpose()?
                    .flatten(),
            )?;
        }
        let Some(stray) = cells.next() else { return Ok(()) };
        let hint = if sheet.is_workbook {
            ""
        } else {
            "; a name or number that holds the delimiter needs quotes"
        };
        Err(ReadError::at(
            self.place(row, stray.column),
            format_args!("found {} in a column that has no name{hint}", quoted(stray.text)),
        ))
    }

    fn cost(&mut self, found @ (row, cell): Found<'a>) -> Result<Option<Decimal>, ReadError> {
        let refuse = |reader: &Self, problem: &dyn std::fmt::Display| {
            Err(ReadError::at(reader.place(row, cell.column), problem))
        };
        let mark = match cell.kind {
            Kind::Fault => {
                return refuse(self, &format_args!("found {}, expected a cost", cell.text));
            }
            Kind::Label => {
                return refuse(
                    self,
                    &format_args!(
                        "found the date, time or truth value {}, expected a cost",
                        quoted(cell.text)
                    ),
                );
            }
            Kind::Number => DecimalMark::Point,
            Kind::Text => self.mark,
        };
        let (cost, unit) = match number::parse(cell.text, mark) {
            Ok(parsed) => parsed,
            Err(_) if forbids(cell.text.as_bytes(), self.maximize) => return Ok(None),
            Err(error @ DecimalError::TooLong) => {
                return refuse(self, &format_args!("found {}, {error}", quoted(cell.text)));
            }
            Err(_) if number::is_number(cell.text) => {
                let reason = self
                    .shown_by
                    .map_or("--decimal says".into(), |found| format!("in {}", self.mention(found)));
                return refuse(
                    self,
                    &format_args!(
                        "found {}, expected a decimal {}, as {reason}",
                        quoted(cell.text),
                        mark_name(mark)
                    ),
                );
            }
            Err(_) if self.holds_no_cost(cell.column) => {
                let problem = format_args!(
                    "found {} in a column without any cost; names belong in the first column, and --skip-columns {} leaves this one out",
                    quoted(cell.text),
                    letters(cell.column)
                );
                return refuse(self, &problem);
            }
            Err(_) => {
                return refuse(
                    self,
                    &format_args!(
                        "found {}, expected a number, or an empty cell or `-` to forbid the pair",
                        quoted(cell.text)
                    ),
                );
            }
        };
        if !unit.is_empty() {
            self.first_with_unit.get_or_insert((found, unit));
        } else if cell.kind == Kind::Text && !cost.is_zero() {
            self.first_bare.get_or_insert(found);
        }
        // A bare 50 may be 50 of a currency, but beside 40% it may be 50% or 5000%.
        let other = match (self.first_with_unit, self.first_bare) {
            (Some((first, first_unit)), _)
                if !unit.is_empty() && !unit.eq_ignore_ascii_case(first_unit) =>
            {
                first
            }
            (Some((first, "%")), Some(bare)) => {
                if unit.is_empty() {
                    first
                } else {
                    bare
                }
            }
            _ => return Ok(Some(cost)),
        };
        refuse(
            self,
            &format_args!(
                "found {}, which has another unit than {}; write them alike",
                quoted(cell.text),
                self.mention(other)
            ),
        )
    }

    /// A reader that has met no unit yet, as counts need not have that of the costs.
    fn for_counts(&self) -> Self {
        Reader { first_with_unit: None, first_bare: None, ..*self }
    }

    fn count(
        &self,
        row: &Row,
        column: u32,
        number: Option<Decimal>,
        quota: Quota,
    ) -> Result<usize, ReadError> {
        let cell = self.sheet.cell(row, column);
        cell.map_or(quota.if_empty, |_| number?.to_count()).ok_or_else(|| {
            let (found, noun) =
                (cell.map_or("an empty cell".into(), |cell| quoted(cell.text)), quota.noun);
            ReadError::at(
                self.place(row, column),
                format_args!("found {found}, expected a {noun}: a whole number, 0 or more"),
            )
        })
    }

    /// A count for each column, if there is a row of them.
    fn read_quotas(
        &self,
        mut rows: impl Iterator<Item = &'a Row>,
        quota: Quota,
    ) -> Result<Option<Vec<usize>>, ReadError> {
        let Some(row) = rows.next() else { return Ok(None) };
        if let Some(second) = rows.next() {
            return Err(ReadError::at(
                self.sheet.place(second, self.layout.name_column.unwrap_or(0)),
                format_args!("found a second row of {}, expected one", quota.plural),
            ));
        }
        let mut counts = memory::reserved(self.layout.cost_columns.len())?;
        self.for_counts().read_row(row, |column, number| {
            counts.push(self.count(row, column, number, quota)?);
            Ok(())
        })?;
        Ok(Some(counts))
    }

    fn read_demands(&self, rows: &[&'a Row], column: u32) -> Result<Vec<usize>, ReadError> {
        let (mut reader, mut demands) = (self.for_counts(), memory::reserved(rows.len())?);
        for &row in rows {
            let number =
                self.sheet.cell(row, column).and_then(|cell| reader.cost((row, cell)).ok()?);
            demands.push(self.count(row, column, number, Quota::DEMAND)?);
        }
        Ok(demands)
    }
}

#[derive(Clone, Copy)]
struct Quota {
    noun: &'static str,
    plural: &'static str,
    if_empty: Option<usize>,
}

impl Quota {
    const CAPACITY: Self = Self { noun: "capacity", plural: "capacities", if_empty: None };
    const MINIMUM: Self = Self { noun: "minimum", plural: "minimums", if_empty: Some(0) };
    const DEMAND: Self = Self { noun: "demand", plural: "demands", if_empty: Some(1) };
}
