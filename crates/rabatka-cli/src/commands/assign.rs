pub(super) mod points;
pub(super) mod questions;
pub(super) mod report;
mod rules;

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Arg;
use rabatka::assign::{Error, Side, Terms};
use rabatka_formats::{Earlier, Goal, Options, Plan, PlanFormat, Table, Watcher, write_plan_svg};

use crate::failure::Failure;
use crate::input::Input;
use crate::output::Output;
use crate::plan_format::{self, Format};
use crate::progress::Progress;
use crate::staged::{Staged, is_same};
use report::Report;
use rules::RulesFiles;

/// How long a search takes unless the options say otherwise.
const TIME_LIMIT: Duration = Duration::from_secs(60);

/// Pair rows with columns at the least total cost
///
/// The input is CSV, TSV, xlsx, xls, ods, npy, Matrix Market or PrefLib; or numbers between white space, either a
/// row a line or after a line that holds only n. A table may be a grid of costs, a list of pairs, or
/// a form's choices or ticks. In a grid, names are optional; an empty cell, `-` or
/// `inf` forbids a pair; and rows named `capacity` and `minimum` and a column named `demand` give
/// those quotas. Standard error says how the table was read, and who has no place. With --points,
/// the costs are the distances between two sets of points.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  printf '4 1 3\\n2 0 5\\n' | rabatka assign --format json
  rabatka assign shifts.xlsx --ties lottery --seed 7 -o plan.xlsx --picture plan.svg
  rabatka assign responses.csv --repeats last --limits electives.csv --by column
  rabatka assign responses.csv --rules plan.xlsx --prefer plan.xlsx -o plan-2.xlsx
  rabatka assign shifts.xlsx --demand 2 --minimum Bar=1 --fix Ola=Door --why-not Jan=Bar
  rabatka assign camp.csv --periods Morning,Afternoon --limits jobs.csv --together-by Team --by person
  rabatka assign --points before.csv after.csv --metric euclidean --within 5 --picture moves.svg")]
#[command(mut_arg("output", |flag| flag.help("Write the plan to a .csv, .json or .xlsx file")))]
#[command(args_override_self = true, mut_args = for_points_only)]
pub(crate) struct Assign {
    #[command(flatten)]
    input: Input,
    /// The most threads to use on a large table [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    threads: Option<u32>,
    /// How to print the plan [default: table on a terminal, otherwise csv]
    #[arg(long)]
    format: Option<Format>,
    /// Print a hand-out, with a line for every person, every job or every change
    #[arg(long, conflicts_with_all = ["best", "why_not"])]
    by: Option<By>,
    /// Do not say how the table was read, or who has no place
    #[arg(short, long)]
    quiet: bool,
    #[command(flatten)]
    output: Output,
    /// Also draw the table as a heat map with the chosen cells marked, or points with their pairs
    #[arg(long, value_name = "FILE.svg", value_parser = crate::picture::path_ending_in("svg"))]
    picture: Option<PathBuf>,
    /// Say what it would take to add this pair to the plan, instead of printing that
    #[arg(long, value_name = "ROW=COLUMN", conflicts_with_all = ["best", "picture"])]
    why_not: Option<String>,
    /// Print the K best plans, numbered from 1
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u32).range(1..))]
    best: Option<u32>,
    /// An earlier plan in CSV, JSON or xlsx, of which to keep as much as an optimal plan can
    #[arg(long, value_name = "PLAN")]
    prefer: Option<PathBuf>,
    /// Write the problem for an integer-programming solver, instead of solving it
    #[arg(
        long,
        value_name = "FILE.mps",
        value_parser = crate::picture::path_ending_in("mps"),
        conflicts_with_all = ["best", "why_not", "by", "picture", "output", "format"],
    )]
    export: Option<PathBuf>,
    /// In place of FILE, two tables or npy files with a line for each point: the rows, then the columns
    #[arg(
        long,
        num_args = 2,
        value_names = ["A", "B"],
        action = clap::ArgAction::Set,
        conflicts_with_all = ["file", "layout", "values", "unlisted", "limits", "capacity_row", "minimum_row", "keep_spellings", "periods"],
    )]
    points: Vec<PathBuf>,
    #[command(flatten)]
    files: RulesFiles,
    #[command(flatten)]
    flags: Options,
}

pub(super) fn for_points_only(flag: Arg) -> Arg {
    match flag.get_id().as_str() {
        "metric" | "within" | "for_a" | "for_b" => flag.requires("points").conflicts_with("file"),
        _ => flag,
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum By {
    /// Every person, placed or not, with the carried columns
    #[value(alias = "person")]
    Row,
    /// Every job, with its people and its filled and free places
    #[value(alias = "job")]
    Column,
    /// Everybody who has moved, joined or left since the plan of --keep or --prefer
    Change,
}

impl Assign {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let (format, stored) = (self.plan_format()?, self.files.stored()?);
        let mut options = stored.clone();
        options.override_with(self.flags.clone()).map_err(Failure::Invalid)?;
        options.rules.tie_rule()?;
        if matches!(self.by, Some(By::Change))
            && self.prefer.is_none()
            && options.rules.keep.is_none()
        {
            return Err(Failure::invalid(
                "--by change",
                "it needs the earlier plan, in --keep or --prefer",
            ));
        }
        self.check_optional()?;
        self.check_outputs(&options)?;
        rules::load_limits(&mut options)?;

        questions::until_answered(options, &self.inputs(), |options| {
            self.attempt(options.clone(), &stored, format)
        })
    }

    fn point_files(&self) -> Option<&[PathBuf; 2]> {
        self.points.as_slice().try_into().ok()
    }

    /// The table, or the two files of points.
    fn inputs(&self) -> Vec<Input> {
        self.point_files().map_or_else(
            || vec![self.input.clone()],
            |paths| paths.iter().map(Input::from).collect(),
        )
    }

    /// `--optional FILE` would leave the command waiting for its input.
    fn check_optional(&self) -> Result<(), Failure> {
        let lacks_file = !self.inputs().iter().all(Input::is_stored);
        match self.flags.rules.optional.iter().find(|jobs| lacks_file && Path::new(jobs).is_file())
        {
            Some(file) => Err(Failure::invalid(
                file,
                "--optional has taken this file for a job; name the file first",
            )),
            None => Ok(()),
        }
    }

    fn check_outputs(&self, options: &Options) -> Result<(), Failure> {
        let inputs: Vec<Input> =
            self.inputs().into_iter().chain(rules::limits_file(options)).collect();
        for input in inputs.iter().chain(&self.files.text_input()) {
            self.output.check(input, self.picture.as_deref().or(self.export.as_deref()))?;
        }
        let Some(path) = self.files.save_rules.as_deref() else { return Ok(()) };
        let mut others = self
            .output
            .path()
            .into_iter()
            .chain(self.picture.as_deref())
            .chain(self.prefer.as_deref())
            .chain(self.export.as_deref())
            .chain(options.rules.keep.as_deref().map(Path::new));
        let is_table = path.extension().is_some_and(|extension| {
            ["xlsx", "csv"].iter().any(|table| extension.eq_ignore_ascii_case(table))
        });
        if is_table
            || others.any(|other| is_same(other, path))
            || inputs.iter().any(|input| input.is_file(path))
        {
            return Err(Failure::invalid(
                path.display(),
                "the rules need a file of their own, such as rules.toml",
            ));
        }
        Staged::check(path)
    }

    /// `stored` are those of the options that came from a rules file.
    fn attempt(
        &self,
        mut options: Options,
        stored: &Options,
        format: PlanFormat,
    ) -> Result<(), Failure> {
        let report = Report::new(self.quiet);
        let table = match self.point_files() {
            Some(paths) => points::read(paths, &options, self.picture.is_some(), report)?,
            None => {
                let table =
                    self.input.read_table(|input| Table::read(input, &options.for_reading()))?;
                report.reading(&self.input, &table, options.reading.maximize);
                table
            }
        };
        if format == PlanFormat::Xlsx {
            table.check_for_workbook().map_err(|error| Failure::invalid(self.source(), error))?;
        }
        for name in options.rules.pass_over_strangers(&stored.rules, &table, &[Side::Rows]) {
            report.say(format_args!(
                "The rules about {name} are passed over, as the table has nobody of that name."
            ));
        }
        let mut goal = self.goal(&options, &table, report)?;
        let is_saved = format == PlanFormat::Xlsx || self.files.save_rules.is_some();
        goal.rules_file = is_saved.then(|| options.to_rules_file(&table));
        // Whoever has answered the questions keeps the answers, even if there is no plan yet.
        if let Some((path, text)) = self.files.save_rules.as_ref().zip(goal.rules_file.as_ref()) {
            Staged::write(path, |output| output.write_all(text.as_bytes()))?.commit()?;
        }
        if let Some(path) = &self.export {
            let export =
                table.export(&goal).map_err(|error| self.explain(&error, &table, &goal))?;
            return Staged::write(path, |output| export.write(output))?.commit();
        }
        match &self.why_not {
            Some(pair) => self.answer_why_not(pair, &table, &goal, format),
            None => self.write_plans(&table, &goal, format, report),
        }
    }

    fn goal(&self, options: &Options, table: &Table, report: Report) -> Result<Goal, Failure> {
        let mut goal = options.goal(table)?;
        table.check_capacities(&goal).map_err(|error| Failure::unread(self.source(), &error))?;
        goal.threads = self.threads.map_or(0, |threads| threads as usize);
        goal.time_limit.get_or_insert(TIME_LIMIT);
        let keep = options.rules.keep.as_ref().map(PathBuf::from);
        for (path, pairs) in [(&self.prefer, &mut goal.prefer), (&keep, &mut goal.keep)] {
            let Some(path) = path else { continue };
            let earlier = Input::from(path).read_table(|plan| Earlier::read(plan, table))?;
            if let Some(doubt) = &earlier.doubt {
                report.say(format_args!("{doubt}."));
            }
            (*pairs, goal.earlier) = (earlier.pairs(), Some(earlier.into()));
            if pairs.is_empty() {
                report.say(format_args!("No pair of {} is in this table.", path.display()));
            }
        }
        Ok(goal)
    }

    fn write_plans(
        &self,
        table: &Table,
        goal: &Goal,
        format: PlanFormat,
        report: Report,
    ) -> Result<(), Failure> {
        let plans = Progress::during("solving", |progress| match self.best {
            Some(count) => table.best(goal, count as usize),
            None => {
                let watcher =
                    |search: &dyn Fn() -> _| progress.update(|| format!("searching: {}", search()));
                table.solve_watched(goal, Watcher::OfProgress(&watcher)).map(|plan| vec![plan])
            }
        });
        let plans = plans.map_err(|error| self.explain(&error, table, goal))?;
        let draw = |path| Staged::write(path, |output| write_plan_svg(&plans[0], output));
        let picture = self.picture.as_deref().map(draw).transpose()?;
        self.output.write(picture, |output| match (self.best, self.by) {
            (Some(_), _) => Plan::write_all(&plans, format, output),
            (_, Some(By::Row)) => plans[0].write_by(Side::Rows, format, output),
            (_, Some(By::Column)) => plans[0].write_by(Side::Columns, format, output),
            (_, Some(By::Change)) => plans[0].write_changes(format, output),
            _ => plans[0].write(format, output),
        })?;
        report.plans(&plans);
        plans[0].doubt().map_or(Ok(()), |doubt| Err(self.out_of_time(goal, doubt)))
    }

    fn answer_why_not(
        &self,
        pair: &str,
        table: &Table,
        goal: &Goal,
        format: PlanFormat,
    ) -> Result<(), Failure> {
        let (row, column) = table.find_pair("--why-not", pair)?;
        let answer = Progress::during("solving", |_| table.why_not(goal, row, column));
        let answer = answer.map_err(|error| self.explain(&error, table, goal))?;
        let text = if format == PlanFormat::Json { answer.to_json() } else { answer.to_string() };
        self.output.write(None, |output| writeln!(output, "{text}"))
    }

    fn plan_format(&self) -> Result<PlanFormat, Failure> {
        if let Some(path) = self.output.path().filter(|_| self.why_not.is_some()) {
            match (plan_format::named(path), self.format) {
                (Some(PlanFormat::Csv | PlanFormat::Xlsx), _) => {
                    let problem = "--why-not writes sentences or JSON; name a .txt or .json file";
                    return Err(Failure::invalid(path.display(), problem));
                }
                (None, None) => return Ok(PlanFormat::Table),
                _ => {}
            }
        }
        let format = plan_format::chosen(self.format, self.output.path())?;
        let is_handed_out = self.by.is_some() && self.output.path().is_some();
        Ok(if is_handed_out && format == PlanFormat::Csv { PlanFormat::ExcelCsv } else { format })
    }

    /// What errors about the table begin with.
    fn source(&self) -> String {
        self.point_files().map_or_else(|| self.input.to_string(), points::name)
    }

    fn out_of_time(&self, goal: &Goal, known: impl Display) -> Failure {
        let (source, seconds) =
            (self.source(), goal.time_limit.unwrap_or(TIME_LIMIT).as_secs_f64());
        Failure::TimeLimit(format!("{source}: --time-limit of {seconds} s reached: {known}"))
    }

    fn explain(&self, error: &Error, table: &Table, goal: &Goal) -> Failure {
        let (rows, columns) = (table.row_names(), table.column_names());
        let source = self.source();
        let on_one_line = |text: String| text.replace(char::is_control, " ");
        match error {
            Error::Infeasible(blame) => {
                let no_plan = table.no_plan(goal, blame, &Terms::MATRIX);
                let reason = format_args!("no full assignment exists: {}.", no_plan.story);
                Failure::impossible(&source, reason).with_remedies(no_plan.remedies)
            }
            Error::Rule(error) => {
                Failure::invalid(&source, on_one_line(error.describe(rows, columns)))
            }
            Error::TimeLimit(_) if self.why_not.is_some() => {
                self.out_of_time(goal, "the question is still open")
            }
            Error::TimeLimit(_) => {
                self.out_of_time(goal, "no plan was found, and one may or may not exist")
            }
            Error::Names(side) => {
                let side = if *side == Side::Rows { "rows" } else { "columns" };
                Failure::invalid(
                    &source,
                    format_args!("--ties name needs names, and the {side} have none"),
                )
            }
            Error::InvalidCost { .. } => {
                Failure::invalid(&source, format_args!("{error}; write inf to forbid a pair"))
            }
            Error::CapacityLength { .. } => Failure::invalid("--capacity", error),
            _ => Failure::invalid(&source, error),
        }
    }
}
