//! Which sheet of a workbook holds the table.

use super::Tab;
use crate::error::{ReadError, listed, quoted};
use crate::options::ReadOptions;
use crate::reading::Layout;
use crate::remedy::Setting;
use crate::sheet::words::{self, Answer, Topic};
use crate::sheet::{Sheet, jobs};

/// The rows and the columns by which a sheet of words is judged.
const SAMPLE: usize = 50;

fn names<'a>(tabs: impl Iterator<Item = &'a Tab>) -> String {
    listed(tabs.map(|tab| quoted(&tab.name)), 50)
}

/// The place of the sheet with this name or number.
pub(super) fn named(tabs: &[Tab], name: &str) -> Result<usize, ReadError> {
    let by_case = || tabs.iter().position(|tab| tab.name.to_lowercase() == name.to_lowercase());
    let by_number = || name.parse::<usize>().ok()?.checked_sub(1).filter(|&at| at < tabs.len());
    tabs.iter().position(|tab| tab.name == name).or_else(by_case).or_else(by_number).ok_or_else(
        || {
            let (name, names) = (quoted(name), names(tabs.iter()));
            ReadError::new(format_args!("there is no sheet {name}; the sheets are {names}"))
        },
    )
}

/// Whether a sheet has costs, or else choices or answers. One of notes has none of them.
fn may_be_table(sheet: &Sheet) -> bool {
    let cells =
        sheet.rows.iter().take(SAMPLE).flat_map(|row| sheet.cells(row).skip(1).take(SAMPLE));
    let is_answer = |text: &str| {
        Answer::of(text).is_some()
            || words::rank(text).is_some()
            || matches!(Topic::of(text), Topic::Choice { .. })
    };
    sheet.rows.iter().any(|row| sheet.has_cost(row))
        || cells.filter(|cell| is_answer(cell.text)).count() > 1
}

/// The place of the only sheet that may be the table.
pub(super) fn only_table(tabs: &[Tab], options: &ReadOptions) -> Result<usize, ReadError> {
    let filled = (0..tabs.len()).filter(|&place| !tabs[place].cells.rows.is_empty());
    let (mut limits, mut tables): (Vec<_>, Vec<_>) = filled.partition(|&place| {
        options.layout != Some(Layout::Points) && jobs::are_in(&tabs[place].cells)
    });
    if tables.iter().any(|&place| may_be_table(&tabs[place].cells)) {
        tables.retain(|&place| may_be_table(&tabs[place].cells));
    } else if !limits.is_empty() {
        // Without a second column, a sheet holds notes.
        tables.retain(|&place| tabs[place].cells.rows.iter().any(|row| row.entries.len() > 1));
    }
    if tables.is_empty() {
        tables = std::mem::take(&mut limits);
    }
    limits.retain(|_| options.limits.is_none());
    let name = |place: usize| tabs[place].name.clone();
    // A name that a terminal would act on goes by its number.
    let setting = |place: usize| {
        Some(name(place))
            .filter(|name| !name.contains(char::is_control))
            .unwrap_or((place + 1).to_string())
    };
    match (&tables[..], &limits[..]) {
        ([], _) => Err(ReadError::new("every visible sheet is empty")),
        (&[only], []) => Ok(only),
        (&[only], &[first, ..]) => {
            let (table, limits) = (quoted(&name(only)), quoted(&name(first)));
            Err(ReadError::new(format_args!("the sheet {limits} may hold the limits for {table}"))
                .or("it does", [Setting::Limits(setting(first))])
                .or("it has no bearing on the plan", [Setting::Sheet(setting(only))]))
        }
        _ => {
            let names = names(tables.iter().map(|&place| &tabs[place]));
            let doubt = ReadError::new(format_args!("the sheets {names} may each be the table"));
            Err(tables.iter().take(10).fold(doubt, |doubt, &place| {
                let mut when = format!("it is {}", quoted(&name(place)));
                let mut settings = vec![Setting::Sheet(setting(place))];
                if let Some(&first) = limits.first() {
                    when += &format!(", with the limits in {}", quoted(&name(first)));
                    settings.push(Setting::Limits(setting(first)));
                }
                doubt.or(when, settings)
            }))
        }
    }
}
