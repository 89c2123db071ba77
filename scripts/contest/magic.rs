//! The magic square task, from Rabatka (MIT OR Apache-2.0).

#![allow(warnings)]

#[path = "backports.rs"]
mod backports;
#[path = "../../crates/rabatka-formats/src/error.rs"]
mod error;
#[path = "../../crates/rabatka-formats/src/limits.rs"]
mod limits;
#[path = "../../crates/rabatka/src/memory.rs"]
mod memory;
#[path = "../../crates/rabatka-formats/src/tokens.rs"]
mod tokens;
#[path = "../../crates/rabatka/src/matrix.rs"]
mod matrix;

use matrix::Matrix;

mod rabatka {
    pub(crate) use crate::Matrix;
    pub(crate) use crate::memory::{self, OutOfMemory};

    pub mod magic {
        #[path = "../../crates/rabatka/src/magic/error.rs"]
        mod error;
        #[path = "../../crates/rabatka/src/magic/line.rs"]
        mod line;
        #[path = "../../crates/rabatka/src/magic/one_per_line.rs"]
        mod one_per_line;
        #[path = "../../crates/rabatka/src/magic/values.rs"]
        mod values;

        pub use self::line::MAX_VALUE;
        pub(crate) use self::one_per_line::fill;
    }
}

mod tasks {
    #[path = "../../crates/rabatka-formats/src/tasks/magic.rs"]
    pub mod magic;
    #[path = "../../crates/rabatka-formats/src/tasks/numbers.rs"]
    mod numbers;
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut square = tasks::magic::read(std::io::stdin())?;
    if !rabatka::magic::fill(&mut square).map_err(|error| error.to_string())? {
        return Err("two blanks share a row or a column, which the task rules out".into());
    }
    Ok(tasks::magic::write(&square, std::io::stdout())?)
}
