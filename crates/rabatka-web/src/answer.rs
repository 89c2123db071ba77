//! The answers to a question, as forms.

use rabatka_formats::{Remedy, Setting};
use serde::Serialize;
use tsify::Tsify;

/// One way on.
#[derive(Serialize, Tsify)]
pub struct Answer {
    when: String,
    /// What it makes of one person.
    example: Option<String>,
    parts: Vec<Part>,
}

/// A flag of an answer. What is typed into its blank goes at the end of its value.
#[derive(Serialize, Tsify)]
pub struct Part {
    setting: Setting,
    blank: Option<Blank>,
}

/// Costs cross over as text, so that they stay exact.
#[derive(Serialize, Tsify)]
pub struct Blank {
    /// The word whose cost it is, if it is one's.
    word: Option<String>,
    /// It may be empty.
    suggestion: String,
}

impl Answer {
    pub(crate) fn new(remedy: &Remedy, example: Option<String>) -> Self {
        let parts = remedy.settings.iter().flat_map(parts).collect();
        Self { when: remedy.when.clone(), example: remedy.example.clone().or(example), parts }
    }

    pub(crate) fn all(remedies: &[Remedy]) -> Vec<Self> {
        remedies.iter().map(|remedy| Self::new(remedy, None)).collect()
    }
}

fn parts(setting: &Setting) -> Vec<Part> {
    let emptied = setting.filled(|_| String::new());
    let Some(words) = setting.words() else {
        let blank = (emptied != *setting).then(|| Blank { word: None, suggestion: String::new() });
        return vec![Part { setting: emptied, blank }];
    };
    // "No choice" is all that a lone forbidding word can mean.
    if matches!(&words[..], [(_, cost)] if cost == "-") {
        return vec![Part { setting: emptied, blank: None }];
    }
    let of_word = |(word, cost): (String, String)| {
        let mut setting = setting.clone();
        setting.value = Some(format!("{word}="));
        let suggestion = if cost == rabatka_formats::ANY_COST { String::new() } else { cost };
        Part { setting, blank: Some(Blank { word: Some(word), suggestion }) }
    };
    words.into_iter().map(of_word).collect()
}
