//! Hands a table to the engine, in the narrowest numbers that hold its costs exactly.

use std::borrow::Cow;
use std::sync::Arc;

use rabatka::assign::{
    self, Assignment, Cost, Error, Limit, Options, Problem, SparseMatrix, Standing,
};
use rabatka::memory::{self, Grow};
use rabatka::{MatrixView, OutOfMemory};

use super::Plan;
use super::mps::Export;
use super::progress::Progress;
use super::why_not::WhyNot;
use crate::decimal::Decimal;
use crate::rules::goal::{Goal, Ties};
use crate::table::{Costs, Table};

/// What can be asked of a table's problem, whose costs are in multiples of 10^unit.
pub(super) trait Question<'a> {
    type Answer;

    fn ask<T: Cost>(
        self,
        table: &'a Table,
        problem: &Problem<'_, T>,
        unit: i16,
    ) -> Result<Self::Answer, Error>;
}

struct Optimum(Arc<Goal>);

impl<'a> Question<'a> for Optimum {
    type Answer = Plan<'a>;

    fn ask<T: Cost>(
        self,
        table: &'a Table,
        problem: &Problem<'_, T>,
        _: i16,
    ) -> Result<Plan<'a>, Error> {
        table.plan(&problem.solve()?, &self.0)
    }
}

/// Is told how far a search has come, and may ask for its best plan.
pub type PlanWatcher<'w> =
    dyn for<'a> Fn(&Progress, &dyn Fn() -> Result<Plan<'a>, Error>) + Sync + 'w;

/// Who follows a search.
#[derive(Clone, Copy)]
pub enum Watcher<'w> {
    /// It is called whenever the search gets on, and may ask how far that has come.
    OfProgress(&'w (dyn Fn(&dyn Fn() -> Progress) + Sync)),
    /// It is called likewise, once there is a plan.
    OfPlans(&'w PlanWatcher<'w>),
}

/// The same, or the best plan so far where the time runs out.
struct Watched<'w>(Arc<Goal>, Watcher<'w>);

impl<'a> Question<'a> for Watched<'_> {
    type Answer = Plan<'a>;

    fn ask<T: Cost>(
        self,
        table: &'a Table,
        problem: &Problem<'_, T>,
        unit: i16,
    ) -> Result<Plan<'a>, Error> {
        let Self(goal, watcher) = &self;
        let progress = |standing: &Standing| Progress::new(table, standing, goal.maximize, unit);
        let solved = match watcher {
            Watcher::OfProgress(tell) => {
                problem.clone().on_progress(&|standing| tell(&|| progress(standing))).solve()
            }
            Watcher::OfPlans(tell) => (problem.clone())
                .on_plan(&|standing, pairs| {
                    let progress = progress(standing);
                    tell(&progress, &|| {
                        Ok(table.plan_of(pairs()?, goal, Some(progress.clone()))?)
                    });
                })
                .solve(),
        };
        match solved {
            Err(Error::TimeLimit(search)) => match &search.best {
                Some(best) => {
                    let best = memory::collected(best.iter().copied())?;
                    Ok(table.plan_of(best, goal, Some(progress(&search.standing)))?)
                }
                None => Err(Error::TimeLimit(search)),
            },
            solved => table.plan(&solved?, goal),
        }
    }
}

struct Exported;

impl<'a> Question<'a> for Exported {
    type Answer = Export<'a>;

    fn ask<T: Cost>(
        self,
        table: &'a Table,
        problem: &Problem<'_, T>,
        unit: i16,
    ) -> Result<Export<'a>, Error> {
        Ok(Export { table, program: problem.integer_program()?, unit })
    }
}

struct Best(Arc<Goal>, usize);

impl<'a> Question<'a> for Best {
    type Answer = Vec<Plan<'a>>;

    fn ask<T: Cost>(
        self,
        table: &'a Table,
        problem: &Problem<'_, T>,
        _: i16,
    ) -> Result<Self::Answer, Error> {
        let mut plans = Vec::new();
        for assignment in problem.ranked()?.take(self.1) {
            plans.try_push(table.plan(&assignment?, &self.0)?)?;
        }
        Ok(plans)
    }
}

struct WhyNotPair(usize, usize);

impl<'a> Question<'a> for WhyNotPair {
    type Answer = WhyNot<'a>;

    fn ask<T: Cost>(
        self,
        table: &'a Table,
        problem: &Problem<'_, T>,
        unit: i16,
    ) -> Result<WhyNot<'a>, Error> {
        Ok(WhyNot::new(table, problem.why_not(self.0, self.1)?, unit))
    }
}

impl Table {
    /// The canonical optimal plan.
    ///
    /// # Errors
    /// Those of [`Problem::solve`].
    pub fn solve(&self, goal: &Goal) -> Result<Plan<'_>, Error> {
        self.ask(goal, Optimum(goal.clone().into()))
    }

    /// The same, but a search that runs out of time gives its best plan, with a [`doubt`](Plan::doubt).
    ///
    /// # Errors
    /// Those of [`Problem::solve`].
    #[doc(hidden)]
    pub fn solve_watched(&self, goal: &Goal, watcher: Watcher<'_>) -> Result<Plan<'_>, Error> {
        self.ask(goal, Watched(goal.clone().into(), watcher))
    }

    /// The problem for an integer-programming solver.
    ///
    /// # Errors
    /// Those of [`Problem::integer_program`].
    #[doc(hidden)]
    pub fn export(&self, goal: &Goal) -> Result<Export<'_>, Error> {
        self.ask(goal, Exported)
    }

    /// The first `count` plans of [`Problem::ranked`], or all if they are fewer.
    ///
    /// # Errors
    /// Those of [`Problem::solve`].
    pub fn best(&self, goal: &Goal, count: usize) -> Result<Vec<Plan<'_>>, Error> {
        self.ask(goal, Best(goal.clone().into(), count))
    }

    /// What it would take to add a pair to the optimal plan.
    ///
    /// # Errors
    /// Those of [`Problem::why_not`].
    #[doc(hidden)]
    pub fn why_not(&self, goal: &Goal, row: usize, column: usize) -> Result<WhyNot<'_>, Error> {
        self.ask(goal, WhyNotPair(row, column))
    }

    pub(super) fn ask<'a, Q: Question<'a>>(
        &'a self,
        goal: &Goal,
        question: Q,
    ) -> Result<Q::Answer, Error> {
        let cells = match &self.costs {
            Costs::Decimals(cells) => cells,
            Costs::Floats(floats) => return self.ask_in(goal, question, floats, 0, None),
            Costs::Points(distances) => {
                let mask = distances.mask(&goal.forbidden)?;
                let problem = match &mask {
                    Some(mask) => Problem::points(&distances.points).forbidden(self.view(mask)),
                    None => Problem::points(&distances.points),
                };
                return self.ask_of(problem, goal, question, 0);
            }
        };
        let (unit, forbidden) = (cells.unit(), cells.forbidden());
        if let Some(units) = cells.narrow(unit)? {
            self.ask_in(goal, question, &units, unit, forbidden)
        } else if let Some(units) = cells.in_units::<i128>(unit)? {
            self.ask_in(goal, question, &units, unit, forbidden)
        } else {
            self.ask_in(goal, question, &cells.wide(unit)?, unit, forbidden)
        }
    }

    /// `costs` are the table's, in multiples of 10^unit.
    fn ask_in<'a, T: Cost, Q: Question<'a>>(
        &'a self,
        goal: &Goal,
        question: Q,
        costs: &[T],
        unit: i16,
        forbidden: Option<&[bool]>,
    ) -> Result<Q::Answer, Error> {
        let mut forbidden = forbidden.map(Cow::Borrowed);
        for index in goal.forbidden.iter().filter_map(|&(row, column)| self.index(row, column)) {
            let mask = forbidden
                .take()
                .map_or_else(|| memory::filled(false, costs.len()), |mask| Ok(mask.into_owned()));
            forbidden.insert(mask?.into()).to_mut()[index] = true;
        }
        let forbidden = forbidden.as_deref();
        let listed = self.places.as_ref().map(|places| listed(places, costs, forbidden));
        let listed = listed.transpose()?;
        let problem = match (&listed, forbidden) {
            (Some(listed), _) => Problem::sparse(listed),
            (None, Some(mask)) => Problem::new(self.view(costs)).forbidden(self.view(mask)),
            (None, None) => Problem::new(self.view(costs)),
        };
        self.ask_of(problem, goal, question, unit)
    }

    /// Adds the goal's options to a problem whose costs are in multiples of 10^unit.
    fn ask_of<'a, T: Cost, Q: Question<'a>>(
        &'a self,
        problem: Problem<'_, T>,
        goal: &Goal,
        question: Q,
        unit: i16,
    ) -> Result<Q::Answer, Error> {
        let rows = memory::collected(self.row_names.iter().map(String::as_str))?;
        let columns = memory::collected(self.column_names.iter().map(String::as_str))?;
        let mut options = Options::default();
        options.maximize = goal.maximize;
        options.partial = goal.partial;
        options.limit = goal.limit.as_ref().map(|limit| limit_in_units(limit, unit));
        options.capacity = self.capacities(goal)?;
        options.minimum = self.minimums(goal)?;
        options.demand = self.demands(goal)?;
        options.row_minimum = self.row_minimums(goal)?;
        let sets = self.sets(goal)?;
        (options.groups, options.clashes) = (sets.groups.into(), sets.clashes.into());
        (options.together, options.optional) = (sets.together.into(), sets.optional.into());
        (options.apart, options.mix) = (goal.apart[..].into(), goal.mix[..].into());
        options.priority = goal.priority.as_deref().map(Cow::Borrowed);
        options.keep = Cow::Borrowed(&goal.keep);
        options.time_limit = goal.time_limit;
        options.fixed = Cow::Borrowed(&goal.fixed);
        options.prefer = Cow::Borrowed(&goal.prefer);
        options.objective = goal.objective;
        options.ties = match goal.ties {
            Ties::Order => assign::Ties::Order,
            Ties::Name => assign::Ties::Name { rows: &rows, columns: &columns },
            Ties::Lottery { seed } => assign::Ties::Lottery { seed },
        };
        options.threads = goal.threads;
        question.ask(self, &problem.options(options), unit)
    }

    fn plan<T: Cost>(
        &self,
        assignment: &Assignment<T>,
        goal: &Arc<Goal>,
    ) -> Result<Plan<'_>, Error> {
        let pairs = memory::collected(assignment.pairs().map(|pair| (pair.row, pair.column)))?;
        Ok(self.plan_of(pairs, goal, None)?)
    }

    /// The plan of the `pairs` that a solve of `goal` has found, by row and then by column.
    ///
    /// # Errors
    /// If memory runs out.
    #[doc(hidden)]
    pub fn plan_of(
        &self,
        pairs: Vec<(usize, usize)>,
        goal: &Arc<Goal>,
        unproved: Option<Progress>,
    ) -> Result<Plan<'_>, OutOfMemory> {
        let mut plan = Plan {
            table: self,
            goal: Arc::clone(goal),
            total: 0.into(),
            unmatched_rows: others(pairs.iter().map(|pair| pair.0), self.rows)?,
            unmatched_columns: others(pairs.iter().map(|pair| pair.1), self.columns)?,
            pairs,
            withdrawn: self.withdrawn(goal)?,
            not_running: self.sets(goal)?.optional,
            unproved,
        };
        plan.not_running.retain(|column| plan.unmatched_columns.binary_search(column).is_ok());
        if let Costs::Decimals(_) = self.costs {
            return Ok(Plan { total: exact_sum(&plan), ..plan });
        }
        let chosen = plan.pairs.iter().filter_map(|&(row, column)| self.float(row, column));
        let total = Decimal::shortest(f64::total(&memory::collected(chosen)?));
        // JSON has no infinity, so a total past the largest float is that of the printed costs.
        Ok(Plan { total: total.unwrap_or_else(|| exact_sum(&plan)), ..plan })
    }

    fn view<'a, T>(&self, cells: &'a [T]) -> MatrixView<'a, T> {
        MatrixView::new(self.rows, self.columns, cells).expect("a table has whole rows")
    }
}

/// The indices below `count` that are not `taken`.
fn others(taken: impl Iterator<Item = usize>, count: usize) -> Result<Vec<usize>, OutOfMemory> {
    let mut is_free = memory::filled(true, count)?;
    taken.for_each(|index| is_free[index] = false);
    memory::collected((0..count).filter(|&index| is_free[index]))
}

fn listed<T: Clone>(
    places: &SparseMatrix<u32>,
    costs: &[T],
    forbidden: Option<&[bool]>,
) -> Result<SparseMatrix<T>, OutOfMemory> {
    places.filter_map(|&index| {
        let is_allowed = forbidden.is_none_or(|forbidden| !forbidden[index as usize]);
        is_allowed.then(|| costs[index as usize].clone())
    })
}

/// `limit` ÷ 10^unit, which need not be whole.
fn limit_in_units(limit: &Decimal, unit: i16) -> Limit {
    let finest = unit.min(limit.exponent);
    Limit::ratio(limit.in_units(finest), Decimal::from_units(1, unit).in_units(finest))
        .expect("a power of ten is not zero")
}

fn exact_sum(plan: &Plan<'_>) -> Decimal {
    Decimal::sum(plan.entries().map(|(.., cost)| cost))
}
