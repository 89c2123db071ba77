//! Many problems at once, on all cores.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{RecvTimeoutError, channel};

use pyo3::prelude::*;
use rabatka::assign::Error;
use rabatka::{OutOfMemory, memory};

use crate::answer::{Assignment, Solution};
use crate::errors::{self, memory_error};
use crate::interrupt::{self, Cancelled};
use crate::job::{Job, Options};
use crate::lists::listed;

/// About the cells that can be solved in the time that a thread takes to start.
const CELLS_PER_THREAD: usize = 50_000;

/// Like `solve`, for each item; `prepare` is also told the item's index. The error raised is that
/// of the first item that fails.
#[pyfunction]
pub(crate) fn solve_batch(
    py: Python<'_>,
    items: &Bound<'_, PyAny>,
    options: Option<Options>,
    prepare: &Bound<'_, PyAny>,
    threads: usize,
) -> PyResult<Vec<Assignment>> {
    let mut indices = 0_usize..;
    let jobs = listed(items, |item| {
        let index = indices.next();
        Job::new(&item, options.as_ref(), || prepare.call1((&item, index)))
    })?;
    let results = interrupt::detached(py, |cancelled| run_all(&jobs, threads, cancelled))?
        .map_err(memory_error)?;
    let mut assignments = memory::reserved(jobs.len()).map_err(memory_error)?;
    for (index, (job, result)) in jobs.into_iter().zip(results).enumerate() {
        let solution = result.into_inner().unwrap_or(Err(Error::Cancelled));
        let solution =
            solution.map_err(|error| errors::of_assignment(py, &error, &job, Some(index)))?;
        assignments.push(Assignment::new(py, solution, job)?);
    }
    Ok(assignments)
}

/// Threads are started for each call and joined in it: a pool would hang in a forked child, which
/// is where data loaders run.
fn run_all(
    jobs: &[Job<'_>],
    threads: usize,
    cancelled: &Cancelled<'_>,
) -> Result<Vec<OnceLock<Result<Solution, Error>>>, OutOfMemory> {
    let cells: usize = jobs.iter().map(Job::cells).sum();
    let workers = match jobs.len().min(cells / CELLS_PER_THREAD) {
        0 | 1 => 1,
        useful if threads == 0 => {
            useful.min(std::thread::available_parallelism().map_or(1, usize::from))
        }
        useful => useful.min(threads),
    };
    let results = memory::collected(jobs.iter().map(|_| OnceLock::new()))?;
    let (next, stride) = (AtomicUsize::new(0), (jobs.len() / (16 * workers)).clamp(1, 16));
    let work = || {
        while !cancelled() {
            let first = next.fetch_add(stride, Ordering::Relaxed);
            if first >= jobs.len() {
                break;
            }
            for (job, result) in jobs[first..].iter().zip(&results[first..]).take(stride) {
                result.get_or_init(|| {
                    job.run(true, if workers == 1 { threads } else { 1 }, cancelled)
                });
            }
        }
    };
    std::thread::scope(|scope| {
        let (running, all_done) = channel::<()>();
        for _ in 1..workers {
            let running = running.clone();
            // If no thread can be had, the others do its share.
            let _ = std::thread::Builder::new().spawn_scoped(scope, || {
                work();
                drop(running);
            });
        }
        drop(running);
        work();
        while all_done.recv_timeout(interrupt::BETWEEN_CHECKS) == Err(RecvTimeoutError::Timeout) {
            cancelled();
        }
    });
    Ok(results)
}
