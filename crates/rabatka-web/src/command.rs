//! The command line that gives the page's plan.

use rabatka::assign::Objective;
use rabatka_formats::{Goal, Table, Ties, for_shell};
use serde::Deserialize;
use serde_json::Value;
use tsify::Tsify;
use wasm_bindgen::JsError;

use crate::options::Options;
use crate::reading::label;

/// What the command's inputs are called.
#[derive(Deserialize, Tsify)]
pub struct FileNames {
    table: String,
    #[serde(default)]
    limits: Option<String>,
    #[serde(default)]
    earlier: Option<String>,
}

struct Command(String);

pub(crate) fn command(
    files: FileNames,
    mut options: Options,
    table: &Table,
    goal: &Goal,
) -> Result<String, JsError> {
    // A name that starts with a dash would be taken for a flag.
    let path = |name: String| if name.starts_with('-') { format!("./{name}") } else { name };
    let mut command = Command(format!("rabatka assign {}", for_shell(&path(files.table))));
    options.limits = files.limits.or(options.limits);
    command.add_options(options)?;
    command.add_goal(table, goal)?;
    if let Some(earlier) = files.earlier {
        command.add("prefer", path(earlier));
    }
    Ok(command.0)
}

impl Command {
    fn switch(&mut self, flag: &str) {
        self.0 += &format!(" --{flag}");
    }

    fn add(&mut self, flag: &str, value: impl ToString) {
        let value = value.to_string();
        let link = if value.starts_with('-') { '=' } else { ' ' };
        self.0 += &format!(" --{flag}{link}{}", for_shell(&value));
    }

    fn add_options(&mut self, mut options: Options) -> Result<(), JsError> {
        for value in std::mem::take(&mut options.values) {
            self.add("values", format!("{}={}", value.word, value.cost));
        }
        let fields = serde_json::to_value(options)?;
        for (field, value) in fields.as_object().into_iter().flatten() {
            let flag = &kebab_case(field);
            match value {
                Value::Bool(true) => self.switch(flag),
                Value::Number(number) => self.add(flag, number),
                Value::String(text) => self.add(flag, text),
                Value::Array(texts) if !texts.is_empty() => {
                    self.add(flag, between_commas(texts.iter().filter_map(Value::as_str)));
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn add_goal(&mut self, table: &Table, goal: &Goal) -> Result<(), JsError> {
        let (people, jobs, quotas) = (table.row_names(), table.column_names(), table.quotas(goal)?);
        for (flag, all, own, each, names) in [
            ("capacity", &goal.capacity, &goal.capacity_of, quotas.capacity, jobs),
            ("minimum", &goal.minimum, &goal.minimum_of, quotas.minimum, jobs),
            ("demand", &goal.demand, &goal.demand_of, quotas.demand, people),
        ] {
            // In a list, a name with these signs can be read in two ways.
            if own.iter().any(|&(index, _)| label(names, index).contains([',', '='])) {
                self.add(flag, between_commas(each));
            } else if all.is_some() || !own.is_empty() {
                let own =
                    own.iter().map(|&(index, count)| format!("{}={count}", label(names, index)));
                self.add(
                    flag,
                    between_commas(all.iter().flatten().map(usize::to_string).chain(own)),
                );
            }
        }
        for (flag, pairs) in [("fix", &goal.fixed), ("forbid", &goal.forbidden)] {
            for &(row, column) in pairs {
                self.add(flag, format!("{}={}", label(people, row), label(jobs, column)));
            }
        }
        if goal.objective == Objective::Worst {
            self.add("objective", "worst");
        }
        if goal.partial {
            self.switch("partial");
        }
        if let Some(limit) = &goal.limit {
            self.add("limit", limit);
        }
        match goal.ties {
            Ties::Name => self.add("ties", "name"),
            Ties::Lottery { seed } => {
                self.add("ties", "lottery");
                self.add("seed", seed);
            }
            _ => {}
        }
        Ok(())
    }
}

fn kebab_case(camel_case: &str) -> String {
    let spell = |letter: char| {
        letter.is_ascii_uppercase().then_some('-').into_iter().chain([letter.to_ascii_lowercase()])
    };
    camel_case.chars().flat_map(spell).collect()
}

fn between_commas(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(",")
}
