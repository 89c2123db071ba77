use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use rabatka::magic::{Error, Puzzle};
use rabatka::{Matrix, OutOfMemory};
use rabatka_contest::explain;
use rabatka_contest::pictures::write_square_svg;
use rabatka_contest::tasks::magic;
use rabatka_formats::limits::MAX_EMPTY_ORDER;
use rabatka_formats::squares;

use crate::failure::Failure;
use crate::input::Input;
use crate::output::Output;
use crate::progress::Progress;
use crate::staged::Staged;
use crate::terminal;

/// Fill the blanks of a magic square
///
/// Values are distinct integers from 1 to 10^18, and all rows, columns and both diagonals share one
/// sum. The input is a row a line, or n and then n × n cells. Spaces, tabs, commas or semicolons
/// part the cells, and a blank is `0`, `_`, `.`, `?` or an empty cell. If nothing is free but the
/// sum, the smallest is taken.
#[derive(clap::Args)]
#[command(after_help = r"Examples:
  echo '3  0 7 6  9 0 1  4 3 0' | rabatka magic
  printf '2 7 _\n_ _ _\n_ _ _\n' | rabatka magic --normal --count
  rabatka magic --empty 6 --sum 2026 --picture square.svg

Exit status: 0 solved, 1 proven impossible, 2 bad input or usage, 3 time limit reached.")]
pub(crate) struct Magic {
    #[command(flatten)]
    input: Input,
    /// The format of the input
    #[arg(long, value_enum, value_name = "FORMAT", default_value_t = Format::Square)]
    from: Format,
    /// Read nothing, and start from an empty square of this order
    #[arg(long, value_name = "N", conflicts_with_all = ["file", "from"])]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=MAX_EMPTY_ORDER as i64))]
    empty: Option<u16>,
    /// Use each of the values 1 to n² once
    #[arg(long)]
    normal: bool,
    /// The sum that every line must have
    #[arg(long, value_name = "S")]
    sum: Option<u128>,
    /// Print the number of completions; rotations and reflections count apart
    #[arg(long, conflicts_with_all = ["all", "picture"])]
    count: bool,
    /// Print every completion, with an empty line between them
    #[arg(long, conflicts_with = "picture")]
    all: bool,
    /// Chooses among the completions; the same seed gives the same square
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Give up after searching this long; `inf` never does
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = parse_seconds)]
    time_limit: Duration,
    /// Show which line fixes the sum, or why it is free, on standard error
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    output: Output,
    /// Also draw the square, as an SVG
    #[arg(long, value_name = "FILE.svg", value_parser = crate::picture::path_ending_in("svg"))]
    picture: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// The cells, row by row
    Square,
    /// n, k, then k clues `row column value`, from 1; implies --normal
    Csplib,
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0);
    let seconds = seconds.ok_or("expected a number of seconds above 0, or `inf`")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

impl Magic {
    pub(crate) fn run(self) -> Result<(), Failure> {
        self.output.check(&self.input, self.picture.as_deref())?;
        let too_large = |error: OutOfMemory| Failure::invalid(self.source(), error);
        let clues = match (self.empty, self.from) {
            (Some(order), _) => {
                Matrix::try_from_fn(order.into(), order.into(), |_, _| 0).map_err(too_large)?
            }
            (None, Format::Square) => self.input.read(|input| squares::read(input))?,
            (None, Format::Csplib) => self.input.read(|input| squares::read_csplib(input))?,
        };
        let to_draw = self.picture.as_deref().map(|path| Ok((path, clues.view().to_matrix()?)));
        let to_draw = to_draw.transpose().map_err(too_large)?;
        let normal = self.normal || self.from == Format::Csplib;
        let reasoning = self.explain.then(|| explain::Magic::new(&clues, normal, self.sum));
        let explain = |square: Option<&Matrix<u64>>| {
            if let Some(reasoning) = reasoning {
                terminal::tell(reasoning.explain(square));
            }
        };
        let puzzle = Puzzle::new(clues).normal(normal).sum(self.sum).seed(self.seed);
        if self.count || self.all {
            explain(None);
            return self.enumerate(puzzle);
        }

        let progress = Progress::new();
        let watch = watcher(&progress, || "searching".into());
        let mut puzzle = puzzle.time_limit(self.time_limit).cancel_when(&watch);
        let filled = puzzle.fill();
        progress.clear();
        let square = puzzle.square();
        explain(filled.is_ok().then_some(square));
        filled.map_err(|error| self.failure(&error, square, 0))?;
        let picture = to_draw.map(|(path, clues)| {
            Staged::write(path, |output| write_square_svg(&clues, square, output))
        });
        self.output.write(picture.transpose()?, |output| magic::write(square, output))
    }

    /// Counts first even for `--all`: a list cut short by the time limit would look complete, and
    /// the squares may be too many to hold back in memory.
    fn enumerate(&self, puzzle: Puzzle<'_>) -> Result<(), Failure> {
        let (progress, found) = (Progress::new(), AtomicU64::new(0));
        let watch =
            watcher(&progress, || format!("counting: {} so far", found.load(Ordering::Relaxed)));
        let puzzle = puzzle.time_limit(self.time_limit).cancel_when(&watch);
        let counted = puzzle.for_each(|_| {
            found.fetch_add(1, Ordering::Relaxed);
            ControlFlow::Continue(())
        });
        progress.clear();
        let found = found.load(Ordering::Relaxed);
        if self.count && matches!(counted, Ok(()) | Err(Error::Impossible(_))) {
            self.output.write(None, |output| writeln!(output, "{found}"))?;
        }
        counted.map_err(|error| self.failure(&error, puzzle.square(), found))?;
        if self.all {
            let puzzle = puzzle.time_limit(None).cancel_when(&|| false);
            self.output.write(None, |output| write_all(&puzzle, output))?;
        }
        Ok(())
    }

    /// What errors begin with.
    fn source(&self) -> String {
        self.empty.map_or_else(|| self.input.to_string(), |order| format!("order {order}"))
    }

    fn failure(&self, error: &Error, clues: &Matrix<u64>, found: u64) -> Failure {
        let source = self.source();
        match error {
            Error::Impossible(_) => Failure::impossible(source, explain::impossible(error, clues)),
            Error::TimeLimit => {
                let known = match found {
                    0 => "no square was found, and none is ruled out".into(),
                    _ => format!("the count is at least {found}"),
                };
                let seconds = self.time_limit.as_secs_f64();
                Failure::TimeLimit(format!(
                    "{source}: --time-limit of {seconds} s reached: {known}"
                ))
            }
            Error::Endless => {
                Failure::invalid(source, format_args!("{error}; give --sum or --normal"))
            }
            _ => Failure::invalid(source, error),
        }
    }
}

/// A test for cancelling that never says yes, and shows `activity` whenever it is asked.
fn watcher(progress: &Progress, activity: impl Fn() -> String + Sync) -> impl Fn() -> bool + Sync {
    move || {
        progress.show(&activity);
        false
    }
}

fn write_all(puzzle: &Puzzle<'_>, output: impl Write) -> io::Result<()> {
    let mut output = BufWriter::new(output);
    let (mut text, mut written) = (Vec::new(), Ok(()));
    let listed = puzzle.for_each(|square| {
        written = magic::write(square, &mut text).and_then(|()| output.write_all(&text));
        text.splice(.., [b'\n']);
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    listed.map_err(io::Error::other)?;
    written.and_then(|()| output.flush())
}
