//! A whole problem for a judge, which runs there without Rabatka.
//!
//! `blueprint` says what a task's package holds, and `flip`, `garden` and `magic` fill it in.
//! `draw`, `programs` and `statement` make the parts, which `sio2` and `kattis` lay out as files.

mod blueprint;
mod draw;
mod flip;
mod garden;
mod kattis;
mod magic;
mod programs;
mod sio2;
mod statement;

use std::io;

use super::task::Task;
use blueprint::{Blueprint, Program};

/// A format of packages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Judge {
    /// That of SIO2 and Szkopuł, which `sinol-make` verifies.
    Sio2,
    /// The legacy format of Kattis, which `verifyproblem` verifies.
    Kattis,
}

/// Makes the files of a package: statements, limits, tests in groups, a validator, a checker, the
/// model solution, and wrong and slow ones.
///
/// ```
/// use rabatka_formats::judge::{Judge, Package, Task};
///
/// let mut paths = Vec::new();
/// Package::new(Task::Garden, Judge::Sio2).seed(7).write(|path, _| {
///     paths.push(path.to_owned());
///     Ok(())
/// })?;
/// assert!(paths.contains(&"config.yml".into()));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Package {
    task: Task,
    judge: Judge,
    seed: u64,
    any_optimum: bool,
}

/// Takes a file's path and content.
type Store<'a> = dyn FnMut(&str, &[u8]) -> io::Result<()> + 'a;

impl Package {
    /// The package with the tests of the seed 0.
    pub fn new(task: Task, judge: Judge) -> Self {
        Self { task, judge, seed: 0, any_optimum: false }
    }

    /// Another seed gives other tests. Both judges get the same ones.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Makes the garden's statement and checker accept every cheapest plan.
    pub fn any_optimum(self, any_optimum: bool) -> Self {
        Self { any_optimum: any_optimum && self.task == Task::Garden, ..self }
    }

    /// Hands `store` one file at a time: its relative path, with `/` between names, and its content.
    ///
    /// # Errors
    /// The first of `store`.
    pub fn write(&self, mut store: impl FnMut(&str, &[u8]) -> io::Result<()>) -> io::Result<()> {
        match self.judge {
            Judge::Sio2 => sio2::write(self, &mut store),
            Judge::Kattis => kattis::write(self, &mut store),
        }
    }

    fn blueprint(&self) -> &'static Blueprint {
        match self.task {
            Task::Garden => &garden::BLUEPRINT,
            Task::Magic => &magic::BLUEPRINT,
            Task::Flip => &flip::BLUEPRINT,
        }
    }

    /// The model solution, and then the others.
    fn programs(&self) -> impl Iterator<Item = &'static Program> {
        let blueprint = self.blueprint();
        let wrong_on_ties = if self.any_optimum { &[] } else { blueprint.wrong_on_ties };
        blueprint.programs.iter().chain(wrong_on_ties)
    }

    /// The command that makes this package again.
    fn command(&self) -> String {
        let Self { task, seed, .. } = self;
        let judge = match self.judge {
            Judge::Sio2 => "sio2",
            Judge::Kattis => "kattis",
        };
        let ties = if self.any_optimum { " --any-optimum" } else { "" };
        format!("rabatka package {task} --judge {judge} --seed {seed}{ties}")
    }
}

/// Puts each value in place of its `@NAME@`, in order, so a value may hold the later names.
fn filled(template: &str, values: &[(&str, &str)]) -> String {
    let fill = |text: String, &(name, value): &(&str, &str)| {
        text.replace(&format!("@{name}@"), value.trim_end())
    };
    values.iter().fold(template.into(), fill)
}
