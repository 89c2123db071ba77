//! One option by the name of its flag, which is how answers, rules files and commands carry it.

use std::fmt;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::decimal::Decimal;
use crate::spelling::nearest;
use crate::text::{for_shell, quoted};

/// What an answer has in place of a count that only the table's owner knows.
pub(crate) const ANY_COUNT: &str = "N";
/// The same for a cost.
pub const ANY_COST: &str = "COST";

/// A flag with its value. It displays as it is typed on a command line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "page", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Setting {
    /// Without its dashes, as `skip-rows`.
    pub flag: String,
    /// `None` for a switch.
    pub value: Option<String>,
}

pub(crate) fn set(flag: &str, value: impl ToString) -> Setting {
    Setting { flag: flag.into(), value: Some(value.to_string()) }
}

pub(crate) fn switch(flag: &str) -> Setting {
    Setting { flag: flag.into(), value: None }
}

impl Setting {
    /// Changes `options` as the flag would: a list grows, and anything else is replaced.
    ///
    /// # Errors
    /// If the options have no such flag, or it takes no such value.
    pub fn apply<T: Declared>(&self, options: &mut T) -> Result<(), String> {
        options.set_all(&self.flag, vec![self.value.clone().unwrap_or_else(|| "true".into())])
    }

    /// The same for just one of two files of points, which `flag` names.
    pub fn for_file(&self, flag: &str) -> Self {
        let value = self.value.as_ref().map(|value| format!("={value}"));
        set(flag, self.flag.clone() + &value.unwrap_or_default())
    }

    /// The reverse, from the value of that flag.
    pub fn of_file(value: &str) -> Self {
        let value = value.trim_start_matches('-');
        value.split_once('=').map_or_else(|| switch(value), |(flag, value)| set(flag, value))
    }

    /// The words of `--values`, each with its cost. `None` for any other flag.
    pub fn words(&self) -> Option<Vec<(String, String)>> {
        Some(word_costs(self.value.as_ref().filter(|_| self.flag == "values")?).0)
    }

    /// With what `fill` gives for each `N`, `COST` and `WORD=COST`, from the word or else the flag.
    pub fn filled(&self, mut fill: impl FnMut(&str) -> String) -> Self {
        let value = match (self.words(), self.value.as_deref()) {
            (Some(words), _) => {
                let entry = |(word, cost): (String, String)| {
                    format!("{word}={}", if cost == ANY_COST { fill(&word) } else { cost })
                };
                words.into_iter().map(entry).collect::<Vec<_>>().join(",")
            }
            (_, Some(ANY_COUNT | ANY_COST)) if !self.flag.contains("column") => fill(&self.flag),
            (_, Some(value)) if self.flag == "new-job" => match value.rsplit_once('=') {
                Some((job, ANY_COUNT)) => format!("{job}={}", fill("capacity")),
                _ => return self.clone(),
            },
            _ => return self.clone(),
        };
        set(&self.flag, value)
    }
}

/// The entries of `Yes=0,No=-`, and whatever is left after them. A word may hold commas and equals
/// signs, so parts gather until one ends in a cost.
pub(crate) fn word_costs(list: &str) -> (Vec<(String, String)>, String) {
    let (mut entries, mut gathered) = (Vec::new(), Vec::new());
    let is_cost = |cost: &str| matches!(cost, "-" | ANY_COST) || cost.parse::<Decimal>().is_ok();
    for part in list.split(',') {
        let entry = part.rsplit_once('=').filter(|(_, cost)| is_cost(cost.trim()));
        gathered.push(entry.map_or(part, |(end, _)| end));
        entries.extend(entry.map(|(_, cost)| {
            (std::mem::take(&mut gathered).join(",").trim().into(), cost.trim().into())
        }));
    }
    (entries, gathered.join(",").trim().into())
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "--{}", self.flag)?;
        let Some(value) = &self.value else { return Ok(()) };
        let link = if value.starts_with('-') && self.flag != "values" { '=' } else { ' ' };
        // A file's own flag is quoted only from its value on, which is easier to read.
        match value.split_once('=').filter(|_| self.flag.starts_with("for-")) {
            Some((flag, value)) => write!(f, "{link}{}={}", for_shell(flag), for_shell(value)),
            None => write!(f, "{link}{}", for_shell(value)),
        }
    }
}

/// A struct whose fields are flags.
pub trait Declared: Serialize + DeserializeOwned {
    /// Takes the fields of `other`, and keeps what is no flag.
    fn replace(&mut self, other: Self);

    /// Changes it as giving `flag` with each of `values` would.
    ///
    /// # Errors
    /// If there is no such flag, or it takes no such value.
    fn set_all(&mut self, flag: &str, values: Vec<String>) -> Result<(), String> {
        let (mut fields, flag) =
            (fields(self), if flag == "coordinates" { "cost-columns" } else { flag });
        let Some(key) = fields.keys().find(|key| flag_of(key) == flag).cloned() else {
            let flags: Vec<String> = fields.keys().map(|key| flag_of(key)).collect();
            let nearest = nearest(flag, flags.iter().map(String::as_str)).unwrap_or_default();
            return Err(format!("there is no key {}; the nearest is `{nearest}`", quoted(flag)));
        };
        let ways: Vec<Value> = match (fields[&key].take(), &values[..]) {
            (Value::Array(items), _) if flag.ends_with("-columns") => {
                vec![
                    items
                        .into_iter()
                        .chain(values.iter().flat_map(|list| list.split(',')).map(Value::from))
                        .collect(),
                ]
            }
            (Value::Array(items), _) => {
                vec![items.into_iter().chain(values.into_iter().map(Value::from)).collect()]
            }
            (Value::Bool(_), [text]) => {
                vec![text.parse().map_or(text.as_str().into(), Value::Bool)]
            }
            (_, [text]) => [text.as_str().into()]
                .into_iter()
                .chain(text.parse::<u64>().ok().map(Value::from))
                .collect(),
            _ => return Err(format!("`{flag}` takes one value")),
        };
        let tried = ways.into_iter().map(|value| {
            fields.insert(key.clone(), value);
            serde_json::from_value::<Self>(fields.clone().into())
        });
        let changed = tried.reduce(|first, second| first.or(second)).expect("there is a way");
        self.replace(changed.map_err(|error| format!("`{flag}`: {error}"))?);
        Ok(())
    }

    /// The flags that are not at their defaults, in the order of the fields.
    fn settings(&self) -> Vec<Setting> {
        let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
        let of_field = |(key, value): (String, Value)| match (flag_of(&key), value) {
            (_, Value::Null | Value::Bool(false)) => Vec::new(),
            (flag, Value::Bool(true)) => vec![switch(&flag)],
            (flag, Value::Array(items)) if flag.ends_with("-columns") && !items.is_empty() => {
                vec![set(&flag, items.iter().map(text).collect::<Vec<_>>().join(","))]
            }
            (flag, Value::Array(items)) => {
                items.iter().map(|item| set(&flag, text(item))).collect()
            }
            (flag, value) => vec![set(&flag, text(&value))],
        };
        fields(self).into_iter().flat_map(of_field).collect()
    }
}

impl Declared for crate::options::ReadOptions {
    fn replace(&mut self, other: Self) {
        let rule_columns = std::mem::take(&mut self.rule_columns);
        *self = Self { jobs: self.jobs.take(), rule_columns, ..other };
    }
}

fn fields(options: &impl Serialize) -> Map<String, Value> {
    match serde_json::to_value(options) {
        Ok(Value::Object(fields)) => fields,
        _ => unreachable!("options are a struct of plain values"),
    }
}

/// `skip-rows` for the field that the page calls `skipRows`.
fn flag_of(key: &str) -> String {
    let spell = |letter: char| {
        letter.is_ascii_uppercase().then_some('-').into_iter().chain([letter.to_ascii_lowercase()])
    };
    key.chars().flat_map(spell).collect()
}
