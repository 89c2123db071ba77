//! A file's cells in flat arrays, since an object for each of a million would stall the page.

use rabatka_formats::{Preview, ReadOptions};
use tsify::Ts;
use wasm_bindgen::prelude::*;

/// The filled cells, in reading order.
#[derive(Default)]
#[wasm_bindgen(getter_with_clone)]
pub struct Cells {
    /// The numbers of the lines that have any.
    pub lines: Vec<u32>,
    /// For each of those lines, the count of cells up to its end.
    #[wasm_bindgen(js_name = lineEnds)]
    pub line_ends: Vec<u32>,
    /// Each cell's column.
    pub columns: Vec<u32>,
    /// Where in `text` each cell ends.
    #[wasm_bindgen(js_name = textEnds)]
    pub text_ends: Vec<u32>,
    /// All the cells' texts, in UTF-8.
    pub text: Vec<u8>,
    /// The last column that has a cell, plus one.
    pub width: u32,
    /// The names of a workbook's sheets.
    pub sheets: Vec<String>,
}

/// There are none if the file cannot be split. Reading it as a table then says why.
#[wasm_bindgen(js_name = splitCells)]
pub fn split_cells(file: &[u8], options: Ts<ReadOptions>) -> Result<Option<Cells>, JsError> {
    let Ok(preview) = Preview::read(file, &options.to_rust()?) else { return Ok(None) };
    let mut cells = Cells { sheets: preview.sheet_names().to_vec(), ..Cells::default() };
    for (line, column, text) in preview.cells() {
        let line = u32::try_from(line)?;
        if cells.lines.last() == Some(&line) {
            cells.line_ends.pop();
        } else {
            cells.lines.push(line);
        }
        cells.columns.push(column);
        cells.text.extend_from_slice(text.as_bytes());
        cells.text_ends.push(u32::try_from(cells.text.len())?);
        cells.line_ends.push(u32::try_from(cells.columns.len())?);
        cells.width = cells.width.max(column + 1);
    }
    Ok(Some(cells))
}

/// The value for the option `correct` that gives this `text` to a cell. `names` are the columns of those.
#[wasm_bindgen(js_name = correctCell)]
pub fn correct_cell(
    file: &[u8],
    options: Ts<ReadOptions>,
    line: u32,
    column: u32,
    text: &str,
    names: &[u32],
) -> Result<String, JsError> {
    Ok(Preview::correction(file, &options.to_rust()?, (line.into(), column), text, names)?)
}

/// The headings, each long one without what it shares with its neighbours.
#[wasm_bindgen(js_name = tellingParts)]
pub fn telling_parts(headings: Vec<String>) -> Vec<String> {
    rabatka_formats::telling_parts(&headings.iter().map(String::as_str).collect::<Vec<_>>())
}
