//! First prices, from a search on a like problem without quotas. They affect only the speed.

use num_traits::ToPrimitive;

use super::reading::Reading;
use crate::assign::context::Stop;
use crate::assign::lane::least;
use crate::assign::limit::Binary;
use crate::assign::optimum::{Found, Want};
use crate::assign::reader::Reader;
use crate::assign::rules::{Due, Rules};
use crate::assign::search::search;
use crate::assign::simd::scattered;
use crate::assign::source::SourceLane;
use crate::assign::task::Task;
use crate::memory::{self, Grow, OutOfMemory};

/// A problem is not worth a search if its rows would have to be repeated more often than this, on
/// average over its rows and columns.
const MOST_REPEATS: usize = 8;

pub(super) struct Warm {
    /// One for each column, measured like a cost as it is read. None is below zero.
    pub(super) prices: Vec<f64>,
    /// The column with which each row's ties begin.
    pub(super) firsts: Vec<u32>,
    /// Where some rows must go without, the value at which they do.
    pub(super) unmatched: Option<f64>,
}

impl Warm {
    /// Rows begin their ties all over the columns, so as not to crowd the first.
    pub(super) fn cold(rules: &Rules) -> Result<Self, OutOfMemory> {
        let firsts = (0..rules.rows).map(|row| scattered(row, rules.columns) as u32);
        let prices = memory::filled(0.0, rules.columns)?;
        Ok(Self { prices, firsts: memory::collected(firsts)?, unmatched: None })
    }
}

/// A repeated row could take one column several times. So demands and capacities are both divided
/// by as much as is usual for them, and rows are repeated only for what is left.
pub(super) fn start(reading: &Reading<'_>) -> Result<Warm, Stop> {
    let (Reading { costs, rules, context, survey, .. }, mut warm) =
        (reading, Warm::cold(reading.rules)?);
    let Rules { rows, columns, ref bounds, .. } = **rules;
    let counts = |bounds: &[[i64; 2]], most: usize| {
        memory::collected(bounds.iter().map(|[_, count]| (*count as usize).min(most)))
    };
    let demands = counts(&bounds[..rows], columns)?;
    let capacities = counts(&bounds[rows..rows + columns], rows)?;
    let share = median(&demands)?.min(median(&capacities)?).max(1);
    let repeats = divided(&demands, share)?;
    let mut capacity = divided(&capacities, share)?;
    let [wanted, places] = [&repeats, &capacity]
        .map(|counts| counts.iter().map(|&count| count as usize).sum::<usize>());
    if wanted == 0 || places == 0 || wanted > MOST_REPEATS * (rows + columns) {
        return Ok(warm);
    }
    let copies = |row: usize| std::iter::repeat_n(row as u32, repeats[row] as usize);
    let source_rows = memory::collected((0..rows).flat_map(copies))?;
    let (unmatched, room) = match &rules.due {
        Due::Fewest => return Ok(warm),
        Due::Within(limit) => match limit.to_f64() {
            Some(limit) if limit.is_finite() => (Some(Binary::Float(limit)), wanted + 1),
            _ => return Ok(warm),
        },
        _ => ((wanted > places).then_some(Binary::Float(0.0)), wanted.saturating_sub(places)),
    };
    capacity.try_extend(unmatched.as_ref().map(|_| room as u32))?;
    let task = Task {
        source: *costs,
        source_rows: repeats.iter().any(|&count| count != 1).then_some(&source_rows),
        unmatched: unmatched.as_ref(),
        capacity: capacity.iter().any(|&count| count != 1).then_some(&capacity),
    };
    let lists = f64::rows(*costs).lists(survey.scale, task.unmatched_in(survey.scale)?)?;
    let reader = &mut Reader::new(task, lists.as_deref(), context.backend, survey.scale);
    let optimum = match search(reader, task.capacity, None, Want::Prices, context) {
        Ok(Found::Optimum(optimum)) => optimum,
        Err(stop @ (Stop::Cancelled | Stop::OutOfMemory)) => return Err(stop),
        _ => return Ok(warm),
    };
    let (floor, most) = (least(&optimum.prices[..columns]), survey.size * rules.nodes() as f64);
    let floor = if let Due::Within(_) = rules.due { least(&optimum.prices) } else { floor };
    for (price, found) in warm.prices.iter_mut().zip(&optimum.prices) {
        *price = (found - floor).min(most);
    }
    if rules.wanted() > rules.places() && !matches!(rules.due, Due::Within(_)) {
        warm.unmatched =
            optimum.prices.get(columns).map(|price| (price - floor).clamp(-most, most));
    }
    for (copy, &row) in source_rows.iter().enumerate() {
        let column = optimum.matching.held_by(copy);
        if column < columns {
            warm.firsts[row as usize] = column as u32;
        }
    }
    Ok(warm)
}

fn median(counts: &[usize]) -> Result<usize, OutOfMemory> {
    let mut counts = memory::collected(counts.iter().copied())?;
    let middle = counts.len() / 2;
    Ok(if counts.is_empty() { 0 } else { *counts.select_nth_unstable(middle).1 })
}

/// Each count's remainder goes to the next, which keeps their sum right. Only zero becomes zero.
fn divided(counts: &[usize], share: usize) -> Result<Vec<u32>, OutOfMemory> {
    let mut rest = 0;
    memory::collected(counts.iter().map(|&count| {
        let whole = ((count + rest) / share).max(1).min(count);
        rest = (count + rest).saturating_sub(whole * share);
        whole as u32
    }))
}
