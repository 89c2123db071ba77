//! What the workbook library does not tell about an ods sheet. It reports these cells as empty,
//! which would forbid their pairs.

use std::error::Error;
use std::io::{BufReader, Cursor};

use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};

use super::workbook::Place;

#[derive(Default)]
pub(super) struct Oddities {
    pub(super) errors: Vec<Place>,
    pub(super) uncalculated: Vec<Place>,
    /// The first cell of each merged range.
    pub(super) merged: Vec<Place>,
}

fn attribute(element: &BytesStart<'_>, name: &str) -> Option<String> {
    let found = element.try_get_attribute(name).ok()??;
    Some(found.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
}

fn count(element: &BytesStart<'_>, name: &str) -> u32 {
    attribute(element, name).and_then(|count| count.parse().ok()).unwrap_or(1)
}

/// Of a run of repeated cells only the first is listed, which is enough to report it.
pub(super) fn oddities(workbook: &[u8], sheet: &str) -> Result<Oddities, Box<dyn Error>> {
    let mut archive = zip::ZipArchive::new(Cursor::new(workbook))?;
    let mut xml = quick_xml::Reader::from_reader(BufReader::new(archive.by_name("content.xml")?));
    let (mut found, mut buffer) = (Oddities::default(), Vec::new());
    let (mut in_sheet, mut row, mut next_row, mut column) = (false, 0_u32, 0_u32, 0_u32);
    loop {
        buffer.clear();
        let element = match xml.read_event_into(&mut buffer)? {
            Event::Start(element) | Event::Empty(element) => element,
            Event::Eof => return Ok(found),
            _ => continue,
        };
        match element.name().0 {
            "table:table" => {
                in_sheet = attribute(&element, "table:name").is_some_and(|name| name == sheet)
            }
            "table:table-row" if in_sheet => {
                (row, column) = (next_row, 0);
                next_row = row.saturating_add(count(&element, "table:number-rows-repeated"));
            }
            "table:table-cell" | "table:covered-table-cell" if in_sheet => {
                let has = |name| attribute(&element, name).is_some();
                if attribute(&element, "calcext:value-type").is_some_and(|kind| kind == "error") {
                    found.errors.push((row, column));
                } else if has("table:formula") && !has("office:value-type") {
                    found.uncalculated.push((row, column));
                }
                if count(&element, "table:number-columns-spanned") > 1
                    || count(&element, "table:number-rows-spanned") > 1
                {
                    found.merged.push((row, column));
                }
                column = column.saturating_add(count(&element, "table:number-columns-repeated"));
            }
            _ => {}
        }
    }
}
