//! The TASK argument of `check`, `validate` and `generate`.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use rabatka_formats::judge::Task;

pub(crate) fn by_name() -> impl TypedValueParser<Value = Task> {
    PossibleValuesParser::new(Task::ALL.iter().map(|task| task.name())).try_map(|name| {
        Task::ALL.iter().copied().find(|task| task.name() == name).ok_or("no such task")
    })
}
