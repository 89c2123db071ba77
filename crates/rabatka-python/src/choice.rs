//! Reads an option that is one of a few words.

use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::errors::value_error;

/// The meaning of the word that is given for `option`.
pub(crate) fn choice<T: Copy>(
    option: &str,
    given: &Bound<'_, PyAny>,
    choices: &[(&str, T)],
) -> PyResult<T> {
    let word = given.cast::<PyString>().ok().and_then(|text| text.to_str().ok());
    if let Some(&(_, meaning)) = choices.iter().find(|(name, _)| Some(*name) == word) {
        return Ok(meaning);
    }
    let mut names: Vec<String> = choices.iter().map(|(name, _)| format!("'{name}'")).collect();
    let last = names.pop().unwrap_or_default();
    Err(value_error(format_args!(
        "{option} is {}; expected {} or {last}",
        given.repr()?,
        names.join(", ")
    )))
}
