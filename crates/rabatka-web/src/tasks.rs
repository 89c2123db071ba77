//! The three contest tasks: an input's text in, and its answer and picture out.

use rabatka::magic::Puzzle;
use rabatka_contest::explain::{self, Flips};
use rabatka_contest::judge::{self, Generator};
use rabatka_contest::pictures::{write_grid_png, write_square_svg};
use rabatka_contest::tasks::{flip, garden, magic};
use rabatka_formats::squares;
use rabatka_formats::write_matrix_svg;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// Plain backtracking takes exponential time, so only its start is shown.
const MOST_MOVES: usize = 10_000;

#[derive(Clone, Copy, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Task {
    Garden,
    Magic,
    Flip,
}

/// A family of generated inputs.
#[derive(Serialize, Tsify)]
pub struct Kind {
    name: String,
    purpose: String,
}

/// A garden, with the two ways to search it.
#[derive(Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Searches {
    costs: Vec<Vec<String>>,
    /// The row of each column in the best plan, and its total.
    best: Vec<usize>,
    total: String,
    solver: Vec<Move>,
    plain: Vec<Move>,
    is_plain_cut_short: bool,
}

#[derive(Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Move {
    column: usize,
    row: usize,
    action: Action,
    reason: String,
}

#[derive(Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Action {
    Take,
    Cut,
    Return,
}

/// A task's answer.
#[derive(Default)]
#[wasm_bindgen(getter_with_clone)]
pub struct Solved {
    /// What the command prints.
    pub output: Vec<u8>,
    /// A PNG for the flips, and otherwise an SVG.
    pub picture: Vec<u8>,
    /// The reasoning, for people.
    pub explanation: String,
    searches: Option<Searches>,
}

#[wasm_bindgen]
impl Solved {
    /// Only a garden within the task's limits has any.
    pub fn searches(&self) -> Result<Option<Ts<Searches>>, JsError> {
        Ok(self.searches.as_ref().map(Tsify::into_ts).transpose()?)
    }
}

impl From<Task> for judge::Task {
    fn from(task: Task) -> Self {
        match task {
            Task::Garden => Self::Garden,
            Task::Magic => Self::Magic,
            Task::Flip => Self::Flip,
        }
    }
}

impl From<explain::Move> for Move {
    fn from(explain::Move { column, row, action, reason, .. }: explain::Move) -> Self {
        let action = match action {
            explain::Action::Take => Action::Take,
            explain::Action::Cut => Action::Cut,
            explain::Action::Return => Action::Return,
        };
        Self { column, row, action, reason }
    }
}

/// The kinds of input that can be generated.
#[wasm_bindgen(js_name = taskKinds)]
pub fn task_kinds(task: Ts<Task>) -> Result<Vec<Ts<Kind>>, JsError> {
    let kind = |kind: &judge::Kind| {
        Ok(Kind { name: kind.name().into(), purpose: kind.purpose().into() }.into_ts()?)
    };
    judge::Kind::all(task.to_rust()?.into()).iter().map(kind).collect()
}

/// The input that `rabatka generate` prints.
#[wasm_bindgen(js_name = generateTask)]
pub fn generate_task(
    task: Ts<Task>,
    kind: &str,
    size: usize,
    seed: u32,
) -> Result<String, JsError> {
    let generator = Generator::new(task.to_rust()?.into(), size).kind(kind).seed(seed.into());
    Ok(String::from_utf8(generator.generate()?)?)
}

/// Throws for a malformed or impossible input. There is no time limit, as the page can cancel.
#[wasm_bindgen(js_name = solveTask)]
pub fn solve_task(task: Ts<Task>, input: &[u8]) -> Result<Solved, JsError> {
    match task.to_rust()? {
        Task::Garden => solve_garden(input),
        Task::Magic => solve_magic(input),
        Task::Flip => solve_flip(input),
    }
}

fn solve_garden(input: &[u8]) -> Result<Solved, JsError> {
    let (costs, mut steps, mut solved) = (garden::read(input)?, Vec::new(), Solved::default());
    let rows = rabatka::garden::solve_watched(&costs, |step| steps.push(step))?;
    garden::write(&rows, &mut solved.output)?;
    write_matrix_svg(&costs, &rows, &mut solved.picture)?;
    solved.explanation = explain::garden(&costs, &steps, &rows);
    solved.searches = (!steps.is_empty()).then(|| {
        let texts = |row| costs.row(row).iter().map(i64::to_string).collect();
        let mut plain = explain::Move::of_plain_search(&costs).map(Move::from);
        Searches {
            costs: (0..costs.rows()).map(texts).collect(),
            best: rows.clone(),
            total: (0..)
                .zip(&rows)
                .map(|(column, &row)| costs[(row, column)])
                .sum::<i64>()
                .to_string(),
            solver: steps.iter().map(|step| explain::Move::of_solver(step).into()).collect(),
            plain: plain.by_ref().take(MOST_MOVES).collect(),
            is_plain_cut_short: plain.next().is_some(),
        }
    });
    Ok(solved)
}

fn solve_magic(input: &[u8]) -> Result<Solved, JsError> {
    let (clues, mut solved) = (squares::read(input)?, Solved::default());
    let square = Puzzle::new(clues.view().to_matrix()?).solve();
    let square = square.map_err(|error| JsError::new(&explain::impossible(&error, &clues)))?;
    magic::write(&square, &mut solved.output)?;
    write_square_svg(&clues, &square, &mut solved.picture)?;
    solved.explanation = explain::Magic::new(&clues, false, None).explain(Some(&square));
    Ok(solved)
}

fn solve_flip(input: &[u8]) -> Result<Solved, JsError> {
    let (mut flips, mut solved) = (Flips::default(), Solved::default());
    let grid = flips.read(input, false)?.finish();
    flip::write(&grid, &mut solved.output)?;
    write_grid_png(&grid, &mut solved.picture)?;
    solved.explanation = flips.explain(&grid);
    Ok(solved)
}
