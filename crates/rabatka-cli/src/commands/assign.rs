mod reading;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use rabatka::assign::{Error, Side};
use rabatka_formats::pictures::write_plan_svg;
use rabatka_formats::{self as formats, Decimal, Goal, PlanFormat, Table, limits};

use crate::failure::Failure;
use crate::input::Input;
use crate::output::Output;
use crate::progress::Progress;
use crate::staged::Staged;

/// Pair rows with columns at the least total cost
///
/// The input is CSV, TSV, xlsx, ods or npy; or numbers between white space, either a row a line or
/// after a line that holds only n. Names in the first row and column are optional. An empty cell,
/// `-` or `inf` forbids a pair, and a row named `capacity` says how many rows each column takes.
/// In a Matrix Market coordinate file, only the listed pairs are allowed.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  printf '4 1 3\\n2 0 5\\n' | rabatka assign --format json
  rabatka assign shifts.xlsx --ties lottery --seed 7 -o plan.xlsx --picture plan.svg")]
#[command(mut_arg("output", |flag| flag.help("Write the plan to a .csv, .json or .xlsx file")))]
pub(crate) struct Assign {
    #[command(flatten)]
    input: Input,
    /// Seek the greatest total instead of the least
    #[arg(long)]
    maximize: bool,
    /// Make as many pairs as the forbidden ones allow
    #[arg(long)]
    partial: bool,
    /// Make any number of pairs, at the best sum of (cost − LIMIT)
    #[arg(long, conflicts_with = "partial", allow_hyphen_values = true)]
    limit: Option<Decimal>,
    /// How many rows each column takes, in place of the table's row: one number, or one for each
    #[arg(long, value_name = "N,...", value_delimiter = ',')]
    capacity: Option<Vec<usize>>,
    /// Whom equally good plans favour
    #[arg(long, default_value = "order")]
    ties: Ties,
    /// The number that decides the lottery
    #[arg(long, required_if_eq("ties", "lottery"))]
    seed: Option<u64>,
    /// The most threads to use on a large table [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    threads: Option<u32>,
    /// How to print the plan [default: table on a terminal, otherwise csv]
    #[arg(long)]
    format: Option<Format>,
    #[command(flatten)]
    output: Output,
    /// Also draw the table as a heat map, with the chosen cells marked
    #[arg(long, value_name = "FILE.svg", value_parser = crate::picture::path_ending_in("svg"))]
    picture: Option<PathBuf>,
    #[command(flatten)]
    reading: reading::Reading,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Table,
    Csv,
    Json,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Ties {
    /// Early rows, with early columns
    Order,
    /// The same by name, however the table is sorted
    Name,
    /// A draw that --seed repeats
    Lottery,
}

impl Assign {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let (goal, format) = (self.goal()?, self.plan_format()?);
        self.output.check(&self.input, self.picture.as_deref())?;
        self.input.check_size(limits::MAX_FILE_BYTES)?;
        let options = self.reading.options(self.maximize);
        let read = || self.input.read(|input| Table::read(input, &options));
        let table = if self.input.is_typed() { read() } else { Progress::during("reading", read) }?;
        if io::stderr().is_terminal() {
            // A note that cannot be shown is no reason to fail.
            let _ = writeln!(io::stderr(), "Read {}.", table.summary());
        }
        let plan = Progress::during("solving", || table.solve(&goal));
        let plan = plan.map_err(|error| self.explain(&error, &table))?;
        let draw = |path| Staged::write(path, |output| write_plan_svg(&plan, output));
        let picture = self.picture.as_deref().map(draw).transpose()?;
        self.output.write(picture, |output| plan.write(format, output))
    }

    fn goal(&self) -> Result<Goal, Failure> {
        let mut goal = Goal::default();
        (goal.maximize, goal.partial) = (self.maximize, self.partial);
        (goal.limit, goal.capacity) = (self.limit.clone(), self.capacity.clone());
        goal.threads = self.threads.map_or(0, |threads| threads as usize);
        goal.ties = match (self.ties, self.seed) {
            (Ties::Order, None) => formats::Ties::Order,
            (Ties::Name, None) => formats::Ties::Name,
            (Ties::Lottery, Some(seed)) => formats::Ties::Lottery { seed },
            _ => return Err(Failure::invalid("--seed", "it goes with --ties lottery")),
        };
        Ok(goal)
    }

    fn plan_format(&self) -> Result<PlanFormat, Failure> {
        let asked = self.format.map(|format| match format {
            Format::Table => PlanFormat::Table,
            Format::Csv => PlanFormat::Csv,
            Format::Json => PlanFormat::Json,
        });
        let Some(path) = self.output.path() else {
            return Ok(asked.unwrap_or(if io::stdout().is_terminal() {
                PlanFormat::Table
            } else {
                PlanFormat::Csv
            }));
        };
        let extension =
            path.extension().map(|extension| extension.to_string_lossy().to_lowercase());
        let named = match extension.as_deref() {
            Some("csv") => Some(PlanFormat::Csv),
            Some("json") => Some(PlanFormat::Json),
            Some("xlsx") => Some(PlanFormat::Xlsx),
            _ => None,
        };
        match (named, asked) {
            (Some(named), Some(asked)) if named != asked => Err(Failure::invalid(
                path.display(),
                "the name promises another format than --format",
            )),
            (Some(format), _) | (_, Some(format)) => Ok(format),
            (None, None) => Err(Failure::invalid(
                path.display(),
                "expected a name that ends in .csv, .json or .xlsx, or else --format",
            )),
        }
    }

    fn explain(&self, error: &Error, table: &Table) -> Failure {
        match error {
            Error::Infeasible(blame) => {
                let story = blame
                    .describe(table.row_names(), table.column_names())
                    .replace(char::is_control, " ");
                Failure::impossible(
                    &self.input,
                    format_args!(
                        "no full assignment exists: {story}. Pass --partial for as many pairs as possible."
                    ),
                )
            }
            Error::Names(side) => {
                let side = if *side == Side::Rows { "rows" } else { "columns" };
                Failure::invalid(
                    &self.input,
                    format_args!("--ties name needs names, and the {side} have none"),
                )
            }
            Error::InvalidCost { .. } => {
                Failure::invalid(&self.input, format_args!("{error}; write inf to forbid a pair"))
            }
            Error::CapacityLength { .. } => Failure::invalid("--capacity", error),
            _ => Failure::invalid(&self.input, error),
        }
    }
}
