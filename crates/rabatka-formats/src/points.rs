//! Files with a line for each point, two of which make a table of distances.

mod axes;
mod distances;

use std::io::Read;

use rabatka::assign::Side;
use rabatka::{Matrix, memory};

use crate::decimal::EXACT_IN_FLOATS;
use crate::error::ReadError;
use crate::options::{EmptyLines, ReadOptions};
use crate::read::{asks_for_sheet, read_all};
use crate::reading::{Column, ColumnRole, Layout, Reading, letters};
use crate::remedy::Setting;
use crate::sheet::{delimited, encoding, workbook};
use crate::table::{Carried, Costs};
use crate::{matrix_market, npy};
pub(crate) use distances::{Distances, Plane};

/// The points of one file, for [`Table::of_points`](crate::Table::of_points).
///
/// ```
/// use rabatka::assign::{Metric, Side};
/// use rabatka_formats::{Goal, PlanFormat, PointSet, ReadOptions, Table};
///
/// let options = ReadOptions::default();
/// let people = PointSet::read("name,x,y\nOla,0,0\n".as_bytes(), Side::Rows, &options)?;
/// let posts = PointSet::read("9 9\n3 4\n".as_bytes(), Side::Columns, &options)?;
/// let table = Table::of_points(people, posts, Metric::Euclidean, None)?;
/// let mut csv = Vec::new();
/// table.solve(&Goal::default())?.write(PlanFormat::Csv, &mut csv)?;
/// assert_eq!(csv, b"row,column,cost\nOla,1,5\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct PointSet {
    /// A row for each point.
    pub(crate) coordinates: Matrix<f64>,
    /// One for each point, or none at all.
    pub(crate) names: Vec<String>,
    pub(crate) capacity: Option<Vec<usize>>,
    pub(crate) minimum: Option<Vec<usize>>,
    pub(crate) demand: Option<Vec<usize>>,
    pub(crate) carried: Vec<Carried>,
    pub(crate) reading: Reading,
}

impl PointSet {
    /// Reads the points of one `side` from plain text, CSV, TSV, xlsx, ods or npy. Each coordinate
    /// is the `f64` nearest to its decimal.
    ///
    /// The options' `cost_columns` are the coordinates, in order. Columns named `capacity` and
    /// `minimum`, or for the rows `demand`, give those quotas.
    ///
    /// # Errors
    /// As for [`Table::read`](crate::Table::read), and for options that only a table of costs has.
    pub fn read(input: impl Read, side: Side, options: &ReadOptions) -> Result<Self, ReadError> {
        refuse_options_of_costs(options)?;
        let is_npy = |bytes: &[u8]| bytes.starts_with(npy::MAGIC);
        let bytes =
            read_all(input, |head| if is_npy(head) { npy::check_head(head) } else { Ok(()) })?;
        let of_points = &ReadOptions { layout: Some(Layout::Points), ..options.clone() };
        let sheet = if workbook::is_workbook(&bytes) {
            workbook::read(&bytes, of_points)?.0
        } else if options.sheet.is_some() {
            return Err(ReadError::new("a sheet is for workbooks, and this is not one"));
        } else if is_npy(&bytes) {
            return Self::of_npy(&bytes, options);
        } else {
            let (text, encoding) = encoding::decode(&bytes, options.encoding.as_deref())?;
            if matrix_market::is_matrix_market(&text) {
                return Err(ReadError::new(
                    "found a Matrix Market file, expected a table of points",
                ));
            }
            let mut sheet = delimited::read(&text, options)?;
            sheet.source.insert(0, encoding.into());
            sheet
        };
        drop(bytes);
        sheet.into_points(of_points)?.on_side(side)
    }

    /// The number of points.
    pub fn count(&self) -> usize {
        self.coordinates.rows()
    }

    /// The number of coordinates that each point has.
    pub fn dimension(&self) -> usize {
        self.coordinates.columns()
    }

    /// What each column of the file was taken for, and the rows that are no points.
    pub fn reading(&self) -> &Reading {
        &self.reading
    }

    /// Its size, as in "4 named points in 2 dimensions".
    pub fn contents(&self) -> String {
        let (count, dimension) = (self.count(), self.dimension());
        let plural = |count: usize| if count == 1 { "" } else { "s" };
        let named = if self.names.is_empty() { "" } else { "named " };
        format!(
            "{count} {named}point{} in {dimension} dimension{}",
            plural(count),
            plural(dimension)
        )
    }

    fn of_npy(bytes: &[u8], options: &ReadOptions) -> Result<Self, ReadError> {
        if asks_for_sheet(&ReadOptions { layout: None, ..options.clone() }) {
            return Err(ReadError::new(
                "an npy file is bare numbers, to which the options for reading a table do not apply",
            ));
        }
        let table = npy::read_points(bytes)?;
        if table.columns == 0 {
            return Err(ReadError::new("found an array without columns, expected coordinates"));
        }
        let refuse = |index: usize, problem: String| {
            let (point, axis) = (index / table.columns, index % table.columns);
            ReadError::at(format_args!("point {point}, coordinate {axis}, both from 0"), problem)
        };
        let cells = match table.costs {
            Costs::Floats(floats) => floats,
            Costs::Decimals(integers) => {
                let mut floats = memory::reserved(integers.len())?;
                for whole in (0..integers.len()).filter_map(|index| integers.get(index)) {
                    let nearest = whole.nearest();
                    if nearest.abs() >= EXACT_IN_FLOATS
                        && whole.in_units(0) != (nearest as i128).into()
                    {
                        let problem = format!("a 64-bit float cannot hold the integer {whole}");
                        return Err(refuse(floats.len(), problem));
                    }
                    floats.push(nearest);
                }
                floats
            }
            Costs::Points(_) => unreachable!("an npy file holds numbers"),
        };
        if let Some(index) = cells.iter().position(|cell| !cell.is_finite()) {
            return Err(refuse(index, format!("found {}, expected a finite number", cells[index])));
        }
        Ok(Self {
            coordinates: Matrix::new(table.rows, table.columns, cells).map_err(ReadError::new)?,
            names: Vec::new(),
            capacity: None,
            minimum: None,
            demand: None,
            carried: Vec::new(),
            reading: Reading { layout: Layout::Points, ..table.reading },
        })
    }

    /// Only the rows have demands and carried columns, and only the columns have places.
    fn on_side(mut self, side: Side) -> Result<Self, ReadError> {
        let (is_rows, columns) = (side == Side::Rows, &mut self.reading.columns);
        let is_misplaced = |column: &&Column| match column.role {
            ColumnRole::Capacity | ColumnRole::Minimum => is_rows,
            ColumnRole::Demand => !is_rows,
            _ => false,
        };
        if let Some(column) = columns.iter().find(is_misplaced) {
            let other = if is_rows { "second" } else { "first" };
            let skipped = Setting::SkipColumns(vec![letters(column.index)]);
            return Err(ReadError::new(format_args!(
                "{column} is a quota that only the {other} set of points can have"
            ))
            .or("it has no bearing on the plan", [skipped]));
        }
        if !is_rows {
            let carried = columns.iter_mut().filter(|column| column.role == ColumnRole::Carried);
            carried.for_each(|column| column.role = ColumnRole::LeftOut);
            self.carried = Vec::new();
        }
        Ok(self)
    }
}

fn refuse_options_of_costs(options: &ReadOptions) -> Result<(), ReadError> {
    let given = [
        ("other layout", options.layout.is_some_and(|layout| layout != Layout::Points)),
        ("values for words", !options.values.is_empty()),
        ("unlisted pairs", options.unlisted.is_some()),
        ("table of limits; a column named `capacity` gives those", options.limits.is_some()),
        (
            "row of capacities; a column named `capacity` gives those",
            options.capacity_row.is_some(),
        ),
        ("row of minimums; a column named `minimum` gives those", options.minimum_row.is_some()),
        ("spellings to keep, as only equal names are one", options.keep_spellings),
        ("empty lines to keep", options.empty_lines == Some(EmptyLines::Keep)),
    ];
    match given.iter().find(|(_, is_given)| *is_given) {
        Some((what, _)) => Err(ReadError::new(format_args!("points have no {what}"))),
        None => Ok(()),
    }
}
