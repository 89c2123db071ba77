use std::io::{self, IsTerminal};

use rabatka::assign::Error;
use rabatka_formats::{Goal, PlanFormat, Table};

use crate::failure::Failure;
use crate::input::Input;

/// Pair rows with columns at the least total cost
///
/// The input is one matrix row a line, or a line holding only n and then n × n costs in any
/// wrapping. Decimals are exact, and `inf` forbids a pair.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  printf '4 1 3\\n2 0 5\\n' | rabatka assign --format json")]
pub(crate) struct Assign {
    #[command(flatten)]
    input: Input,
    /// Seek the greatest total instead of the least
    #[arg(long)]
    maximize: bool,
    /// How to print the plan [default: table on a terminal, otherwise csv]
    #[arg(long)]
    format: Option<Format>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Table,
    Csv,
    Json,
}

impl Assign {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let table = self.input.read(|input| Table::read_plain(input, self.maximize))?;
        let mut goal = Goal::default();
        goal.maximize = self.maximize;
        let plan = table.solve(&goal).map_err(|error| match error {
            Error::Infeasible(_) => Failure::impossible(&self.input, error),
            _ => Failure::invalid(&self.input, error),
        })?;
        let format = match self.format {
            Some(Format::Table) => PlanFormat::Table,
            Some(Format::Json) => PlanFormat::Json,
            None if io::stdout().is_terminal() => PlanFormat::Table,
            Some(Format::Csv) | None => PlanFormat::Csv,
        };
        plan.write(format, io::stdout().lock()).map_err(Failure::of_output)
    }
}
