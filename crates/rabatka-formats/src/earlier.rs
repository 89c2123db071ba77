//! Reads back a plan that was written as CSV or JSON.

use std::io::Read;

use rabatka::assign::Side;
use serde_json::Value;

use crate::error::ReadError;
use crate::limits::MAX_FILE_BYTES;
use crate::sheet::encoding::decode;
use crate::table::Table;

const EXPECTED: &str =
    "expected a plan: CSV with the header row,column,cost, or JSON with \"pairs\"";

impl Table {
    /// The pairs of an earlier [`Plan`](crate::Plan) whose row and column are still in this table.
    ///
    /// # Errors
    /// If the input is no plan in CSV or JSON.
    pub fn pairs_of_plan(&self, input: impl Read) -> Result<Vec<(usize, usize)>, ReadError> {
        let mut bytes = Vec::new();
        input.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
        let (text, _) = decode(&bytes, None).map_err(|_| ReadError::new(EXPECTED))?;
        let names =
            if text.trim_start().starts_with('{') { of_json(&text) } else { of_csv(&text) }?;
        let sides = [Side::Rows, Side::Columns].map(|side| self.lookup(side));
        // CSV puts an apostrophe before a name that starts like a formula.
        let find = |side: usize, name: &str| {
            sides[side].find(name).or_else(|| sides[side].find(name.strip_prefix('\'')?))
        };
        Ok(names.iter().filter_map(|[row, column]| find(0, row).zip(find(1, column))).collect())
    }
}

fn of_json(text: &str) -> Result<Vec<[String; 2]>, ReadError> {
    let plan: Value = serde_json::from_str(text).map_err(ReadError::new)?;
    let name = |name: &Value| {
        name.as_str().map(String::from).or(name.as_u64().map(|index| index.to_string()))
    };
    let names = |pair: &Value| Some([name(&pair["row"])?, name(&pair["column"])?]);
    plan["pairs"]
        .as_array()
        .and_then(|pairs| pairs.iter().map(names).collect())
        .ok_or_else(|| ReadError::new(EXPECTED))
}

fn of_csv(text: &str) -> Result<Vec<[String; 2]>, ReadError> {
    // A spreadsheet may have saved it with another separator.
    let delimiter = text.bytes().find(|byte| b",;\t".contains(byte)).unwrap_or(b',');
    let mut csv =
        csv::ReaderBuilder::new().delimiter(delimiter).flexible(true).from_reader(text.as_bytes());
    let header = csv.headers().map_err(ReadError::new)?;
    let is_headed = |at: usize, name: &str| {
        header.get(at).is_some_and(|found| found.trim().eq_ignore_ascii_case(name))
    };
    if !(is_headed(0, "row") && is_headed(1, "column")) {
        return Err(ReadError::at("line 1", EXPECTED));
    }
    let names =
        |line: csv::StringRecord| [0, 1].map(|at| line.get(at).unwrap_or_default().to_string());
    csv.records().map(|line| line.map(names).map_err(ReadError::new)).collect()
}
