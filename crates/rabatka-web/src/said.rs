//! All that the user has said of a table, and how answers and saved files change it.

use rabatka_formats::{self as formats, Declared, Options, ReadOptions, Rules, Setting};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// The flags of the command, which are also the keys of the rules file.
#[derive(Clone, Serialize, Deserialize, Tsify)]
pub struct Said {
    options: ReadOptions,
    rules: Rules,
}

/// What a workbook of ours, a rules file or a plan brings back.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Saved {
    said: Option<Said>,
    /// A rules file with only the jobs' limits, which are no flag.
    limits: Option<String>,
    is_plan: bool,
}

impl From<Said> for Options {
    fn from(said: Said) -> Self {
        let mut options = Self::default();
        (options.reading, options.rules) = (said.options, said.rules);
        options
    }
}

impl From<Options> for Said {
    fn from(options: Options) -> Self {
        Self { options: options.reading, rules: options.rules }
    }
}

/// What has been said once these flags are added.
#[wasm_bindgen(js_name = applySettings)]
pub fn apply_settings(said: Ts<Said>, settings: Vec<Ts<Setting>>) -> Result<Ts<Said>, JsError> {
    let mut options = Options::from(said.to_rust()?);
    for setting in settings {
        setting.to_rust()?.apply(&mut options).map_err(|problem| JsError::new(&problem))?;
    }
    Ok(Said::from(options).into_ts()?)
}

/// There is nothing if the file is none of those. Throws if its rules cannot be read.
#[wasm_bindgen(js_name = openSaved)]
pub fn open_saved(file: &[u8]) -> Result<Option<Ts<Saved>>, JsError> {
    let Some(formats::Saved { options, is_plan, .. }) = formats::Saved::read(file)? else {
        return Ok(None);
    };
    let limits = options.as_ref().and_then(Options::limits_as_rules_file);
    Ok(Some(Saved { said: options.map(itemised), limits, is_plan }.into_ts()?))
}

/// With one word or one name in each entry, as the page's controls have them.
fn itemised(options: Options) -> Said {
    let words = options.reading.settings().into_iter().filter_map(|setting| setting.words());
    let mut said = Said::from(options);
    said.options.values = words.flatten().map(|(word, cost)| format!("{word}={cost}")).collect();
    let Rules { capacity, minimum, demand, row_minimum, .. } = &mut said.rules;
    for counts in [capacity, minimum, demand, row_minimum] {
        *counts = counts.iter().flat_map(|text| one_by_one(text)).collect();
    }
    said
}

/// The parts of `Bar=2,Door=1`. Any other text stays whole.
fn one_by_one(counts: &str) -> Vec<String> {
    let is_named = |part: &str| {
        part.split_once('=').is_some_and(|(_, count)| count.trim().parse::<usize>().is_ok())
    };
    let parts = counts.split(',').map(|part| part.trim().into());
    if counts.split(',').all(is_named) { parts.collect() } else { vec![counts.into()] }
}
