//! Local search where values are plentiful, so that a typical solution of the equations has few
//! repeats: find one in real numbers, round it to the lattice, and step along the lattice until no
//! value is out of range or taken.

use std::collections::HashMap;

use crate::magic::board::Board;
use crate::magic::effort::{Effort, Stop};
use crate::magic::lattice::{Direction, Lattice};
use crate::magic::random::Random;
use crate::memory::{self, Grow, OutOfMemory};

/// Repair gives up after this many steps in a row that mend nothing.
const PATIENCE: usize = 3000;

/// Values for the blanks, with a magic sum near `sum`. More `sweeps` reach into thinner corners.
pub(super) fn spread(
    board: &Board,
    lattice: &Lattice,
    sum: i128,
    sweeps: usize,
    random: &mut Random,
    effort: &mut Effort<'_>,
) -> Result<Option<Vec<u64>>, Stop> {
    let mut target = scale_to_fit(board, sum, sweeps, random, effort)?;
    target.try_push(sum)?;
    let mut point = effort.collect(lattice.origin.iter().copied())?;
    for direction in &lattice.directions {
        effort.spend(32 + 4 * direction.terms.len())?;
        let (lead, step) = (direction.lead, direction.coefficient(direction.lead));
        let times = (target[lead] - point[lead]) / step;
        direction.add_to(&mut point, times);
    }
    Repair::new(board, point, effort)?.run(lattice, random, effort)
}

/// Sinkhorn's method: scales each line in turn to its sum, from random values. It uses only the
/// arithmetic that IEEE 754 defines to the bit.
fn scale_to_fit(
    board: &Board,
    sum: i128,
    sweeps: usize,
    random: &mut Random,
    effort: &mut Effort<'_>,
) -> Result<Vec<i128>, Stop> {
    // Counted from just below the least value, so that a float has digits for what matters.
    let [least, greatest] = board.extremes();
    let (base, greatest) = (least - 1, (greatest - least + 1) as f64);
    let mut values = effort.collect(board.blanks.iter().map(|_| random.fraction()))?;
    for sweep in 0..sweeps {
        let mut is_fitted = true;
        for (blanks, given) in board.blanks_on.iter().zip(&board.given_sum) {
            effort.spend(16 + 2 * blanks.len())?;
            let wanted = (sum - given - base * blanks.len() as i128) as f64;
            let held: f64 = blanks.iter().map(|&blank| values[blank]).sum();
            is_fitted &= (wanted - held).abs() < 0.5 + wanted * 1e-14;
            // At first the values are fractions, which the floor would make all alike.
            let (scale, floor) = (wanted / held, if sweep == 0 { 1e-9 } else { 1.0 });
            for &blank in blanks {
                values[blank] = (values[blank] * scale).clamp(floor, greatest);
            }
        }
        if is_fitted {
            break;
        }
    }
    effort.collect(values.into_iter().map(|value| base + value.round() as i128))
}

struct Repair<'a> {
    board: &'a Board,
    point: Vec<i128>,
    /// How many blanks hold each value that is in range.
    holders: HashMap<u64, u32>,
    /// The repeats, plus the distances by which values are out of range.
    fault: i128,
}

impl<'a> Repair<'a> {
    fn new(board: &'a Board, point: Vec<i128>, effort: &mut Effort<'_>) -> Result<Self, Stop> {
        let mut holders = HashMap::new();
        holders.try_reserve(point.len()).map_err(OutOfMemory::from)?;
        let mut repair = Self { board, point, holders, fault: 0 };
        for blank in 0..board.blanks.len() {
            effort.watch(64)?;
            repair.hold(blank);
        }
        Ok(repair)
    }

    fn run(
        mut self,
        lattice: &Lattice,
        random: &mut Random,
        effort: &mut Effort<'_>,
    ) -> Result<Option<Vec<u64>>, Stop> {
        let count = self.board.blanks.len();
        let (mut suspects, mut idle) = (Vec::new(), 0);
        while self.fault > 0 {
            if suspects.is_empty() {
                effort.spend(32 * count)?;
                for blank in 0..count {
                    effort.watch(32)?;
                    suspects.try_extend(self.is_faulty(blank).then_some(blank))?;
                }
            }
            let place = random.below(suspects.len());
            let blank = suspects[place];
            if !self.is_faulty(blank) {
                suspects.swap_remove(place);
                continue;
            }
            let direction = &lattice.directions[random.pick(&lattice.changed_by[blank]) as usize];
            effort.spend(150 * direction.terms.len())?;
            // Steps of every size, up to one that would bring the blank back or well past its run
            // of taken values.
            let reach = self.distance_outside(blank) + self.board.square.cells().len() as i128;
            let size =
                ((reach >> random.below(reach.ilog2() as usize + 1)) as f64) * random.fraction();
            let times = (size as i128 + 1) * random.pick(&[-1, 1]);
            let before = self.fault;
            self.holders.try_reserve(direction.terms.len()).map_err(OutOfMemory::from)?;
            self.step(direction, times);
            idle = if self.fault < before { 0 } else { idle + 1 };
            if self.fault > before {
                self.step(direction, -times);
            } else {
                let moved = direction.terms.iter().map(|term| term.0);
                suspects.try_extend(
                    moved.filter(|&other| other != blank && other < count && self.is_faulty(other)),
                )?;
            }
            if idle > PATIENCE {
                return Ok(None);
            }
        }
        Ok(Some(memory::collected(self.point[..count].iter().map(|&value| value as u64))?))
    }

    fn step(&mut self, direction: &Direction, times: i128) {
        let count = self.board.blanks.len();
        let blanks =
            || direction.terms.iter().map(|term| term.0).filter(|&unknown| unknown < count);
        blanks().for_each(|blank| self.release(blank));
        direction.add_to(&mut self.point, times);
        blanks().for_each(|blank| self.hold(blank));
    }

    fn distance_outside(&self, blank: usize) -> i128 {
        let (value, [least, greatest]) = (self.point[blank], self.board.extremes());
        (least - value).max(value - greatest).max(0)
    }

    /// The fault of a blank that owes nothing to the other blanks.
    fn own_fault(&self, blank: usize) -> i128 {
        match self.distance_outside(blank) {
            0 => self.board.given.contains(self.point[blank] as u64).into(),
            distance => distance + 1,
        }
    }

    fn is_faulty(&self, blank: usize) -> bool {
        self.own_fault(blank) > 0 || self.holders[&(self.point[blank] as u64)] > 1
    }

    fn hold(&mut self, blank: usize) {
        let mut fault = self.own_fault(blank);
        if fault == 0 {
            let holders = self.holders.entry(self.point[blank] as u64).or_default();
            fault = (*holders > 0).into();
            *holders += 1;
        }
        self.fault += fault;
    }

    fn release(&mut self, blank: usize) {
        let (mut fault, value) = (self.own_fault(blank), self.point[blank] as u64);
        if fault == 0
            && let Some(holders @ 2..) = self.holders.remove(&value)
        {
            self.holders.insert(value, holders - 1);
            fault = 1;
        }
        self.fault -= fault;
    }
}
