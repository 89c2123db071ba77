use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use rabatka_formats::judge::{Checker, Task, Verdict};

use crate::failure::Failure;
use crate::input::Input;
use crate::output::print;

/// Judge a program's output by the rules of a task
///
/// The status is 0 for a right output and 1 for a wrong or malformed one, whose first fault is
/// printed. Any valid magic square is right. ANSWER, a model output, is not needed; if it is given
/// and not empty, it must be right too. A bad INPUT or ANSWER is status 2.
#[derive(clap::Args)]
#[command(
    override_usage = "rabatka check [--protocol <PROTOCOL>] <TASK> <INPUT> <OUTPUT> [ANSWER]
       rabatka check --protocol kattis <TASK> <INPUT> <ANSWER> <FEEDBACK_DIR> < OUTPUT",
    after_help = "Examples:
  ./my-program < test.in | rabatka check garden test.in -
  oj test -c ./my-program -d tests --judge-command 'rabatka check magic'"
)]
pub(crate) struct Check {
    /// The task whose rules hold
    #[arg(value_parser = crate::task::by_name())]
    task: Task,
    /// The files, in the order above; one of them may be `-` for standard input
    // Counted here and not by clap, whose status 2 would blame the contestant under testlib.
    files: Vec<PathBuf>,
    /// The judge to answer to
    #[arg(long, default_value = "plain")]
    protocol: Protocol,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Protocol {
    /// Status 0 right, 1 wrong; suits online-judge-tools
    Plain,
    /// Prints OK or WRONG, then a comment; status 0 for both
    Sio2,
    /// Status 0 right, 1 wrong, 2 presentation error, 3 judge's fault
    Testlib,
    /// Status 42 right, 43 wrong; the comment goes to FEEDBACK_DIR/judgemessage.txt
    Kattis,
}

impl Check {
    pub(crate) fn run(self) -> Result<u8, Failure> {
        let verdict = match self.judge() {
            Err(Failure::Invalid(fault)) if self.protocol == Protocol::Testlib => {
                return Ok(tell_testlib(3, "FAIL", &fault));
            }
            verdict => verdict?,
        };
        let (right, comment) = (matches!(verdict, Verdict::Right(_)), comment(&verdict));
        match self.protocol {
            Protocol::Plain if right => tell(0, format!("right: {comment}\n")),
            Protocol::Plain => tell(1, format!("wrong: {comment}\n")),
            Protocol::Sio2 => {
                tell(0, format!("{}\n{comment}\n", if right { "OK" } else { "WRONG" }))
            }
            Protocol::Testlib => Ok(match verdict {
                Verdict::Right(_) => tell_testlib(0, "ok", comment),
                Verdict::Malformed(_) => tell_testlib(2, "wrong output format", comment),
                _ => tell_testlib(1, "wrong answer", comment),
            }),
            Protocol::Kattis => {
                let path = self.files[2].join("judgemessage.txt");
                fs::write(&path, format!("{comment}\n"))
                    .map_err(|error| Failure::invalid(path.display(), error))?;
                Ok(if right { 42 } else { 43 })
            }
        }
    }

    fn judge(&self) -> Result<Verdict, Failure> {
        let standard_input = PathBuf::from("-");
        let (input, output, answer) = match (self.protocol, &self.files[..]) {
            (Protocol::Kattis, [input, answer, _]) => (input, &standard_input, Some(answer)),
            (Protocol::Kattis, _) => return Err(self.miscounted("INPUT ANSWER FEEDBACK_DIR")),
            (_, [input, output]) => (input, output, None),
            (_, [input, output, answer]) => (input, output, Some(answer)),
            _ => return Err(self.miscounted("INPUT OUTPUT [ANSWER]")),
        };
        let files = [Some(input), Some(output), answer];
        if files.iter().filter(|&&file| file == Some(&standard_input)).count() > 1 {
            return Err(Failure::invalid("check", "only one file can be standard input"));
        }

        let checker = Input::from(input).read(|input| Checker::read(self.task, input))?;
        if let Some(answer) = answer {
            check_model(&checker, &Input::from(answer))?;
        }
        if self.protocol == Protocol::Testlib && output != &standard_input && is_missing(output) {
            // Under testlib it is the contestant's program that creates this file.
            return Ok(Verdict::Malformed(format!("{} was not written", output.display())));
        }
        Input::from(output).read(|output| checker.check(output))
    }

    fn miscounted(&self, expected: &str) -> Failure {
        let found = self.files.len();
        Failure::invalid("check", format_args!("expected {expected} after the task, found {found}"))
    }
}

/// Some judges insist on an answer file, so an empty one stands for none.
fn check_model(checker: &Checker, answer: &Input) -> Result<(), Failure> {
    let verdict = answer.read(|answer| {
        let mut first = Vec::new();
        answer.take(1).read_to_end(&mut first)?;
        (!first.is_empty()).then(|| checker.check(first.chain(answer))).transpose()
    })?;
    match verdict {
        None | Some(Verdict::Right(_)) => Ok(()),
        Some(verdict) => Err(Failure::invalid(
            answer,
            format!("the model answer is wrong: {}", comment(&verdict)),
        )),
    }
}

fn is_missing(path: &Path) -> bool {
    path.try_exists().is_ok_and(|exists| !exists)
}

fn comment(verdict: &Verdict) -> &str {
    match verdict {
        Verdict::Right(comment) | Verdict::Wrong(comment) | Verdict::Malformed(comment) => comment,
        _ => "",
    }
}

fn tell(status: u8, text: String) -> Result<u8, Failure> {
    print(text).map(|()| status)
}

/// testlib's checkers comment on standard error, and only the status counts.
fn tell_testlib(status: u8, label: &str, comment: &str) -> u8 {
    let _ = writeln!(io::stderr(), "{label} {comment}");
    status
}
