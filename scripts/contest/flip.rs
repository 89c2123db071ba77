//! The flip task, from Rabatka (MIT OR Apache-2.0).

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

mod rabatka {
    #[path = "../../crates/rabatka/src/matrix.rs"]
    mod matrix;

    pub use self::matrix::Matrix;
    pub(crate) use crate::memory::{self, OutOfMemory};

    pub mod flip {
        #[path = "../../crates/rabatka/src/flip/backlog.rs"]
        mod backlog;
        #[path = "../../crates/rabatka/src/flip/difference.rs"]
        mod difference;
        #[path = "../../crates/rabatka/src/flip/grid.rs"]
        mod grid;

        pub use self::difference::*;
        pub use self::grid::*;
    }
}

mod tasks {
    #[path = "../../crates/rabatka-formats/src/tasks/flip.rs"]
    pub mod flip;
    #[path = "../../crates/rabatka-formats/src/tasks/numbers.rs"]
    mod numbers;
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let grid = tasks::flip::read(std::io::stdin())?.finish();
    Ok(tasks::flip::write(&grid, std::io::stdout())?)
}
