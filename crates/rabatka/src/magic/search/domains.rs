//! The values that each blank may still hold, and the rules that strike them out.

use super::pool::Pool;
use super::ranks::Ranks;
use crate::magic::board::Board;
use crate::memory::{self, OutOfMemory};

/// No completion is left. It names the line that showed so, if one did.
pub(super) struct Conflict(pub(super) Option<usize>);

const NO_RANK: u16 = u16::MAX;
/// A line of three with more pairs than this to try seldom loses a value.
const MAX_PAIRS: usize = 100;

enum Change<const WORDS: usize> {
    Narrowed { blank: usize, before: Ranks<WORDS> },
    Placed { blank: usize, rank: usize },
}

pub(super) struct Domains<'a, const WORDS: usize> {
    board: &'a Board,
    pub(super) pool: Pool,
    /// For each number up to one past the greatest value: its rank, and how many values are less.
    rank_of: Vec<u16>,
    ranks_below: Vec<u16>,
    /// An open blank may hold the ranks that are both here and `unused`. So a placement changes one
    /// set, and not every blank's.
    allowed: Vec<Ranks<WORDS>>,
    unused: Ranks<WORDS>,
    /// Each placed blank's value.
    pub(super) values: Vec<i64>,
    /// For each line, its open blanks and what they must add up to.
    pub(super) open_on: Vec<Vec<usize>>,
    pub(super) rests: Vec<i64>,
    trail: Vec<Change<WORDS>>,
    /// Work done since this was last taken.
    pub(super) work: usize,
}

impl<'a, const WORDS: usize> Domains<'a, WORDS> {
    pub(super) fn new(board: &'a Board, pool: Pool) -> Result<Self, OutOfMemory> {
        let numbers = 0..pool.values.last().map_or(1, |greatest| greatest + 2);
        let places = || numbers.clone().map(|number| pool.values.binary_search(&number));
        let all = Ranks::below(pool.values.len());
        Ok(Self {
            board,
            rank_of: memory::collected(
                places().map(|place| place.map_or(NO_RANK, |rank| rank as u16)),
            )?,
            ranks_below: memory::collected(places().map(|(Ok(rank) | Err(rank))| rank as u16))?,
            allowed: vec![all; board.blanks.len()],
            unused: all,
            values: vec![0; board.blanks.len()],
            open_on: board.blanks_on.clone(),
            rests: pool.rests.clone(),
            trail: Vec::new(),
            work: 0,
            pool,
        })
    }

    #[inline]
    pub(super) fn of(&self, blank: usize) -> Ranks<WORDS> {
        self.allowed[blank] & self.unused
    }

    pub(super) fn open(&self) -> impl Iterator<Item = usize> {
        self.open_on[..self.board.order].iter().flatten().copied()
    }

    /// A point that [`undo_to`](Self::undo_to) can return to.
    pub(super) fn mark(&self) -> usize {
        self.trail.len()
    }

    pub(super) fn undo_to(&mut self, mark: usize) {
        for change in self.trail.drain(mark..).rev() {
            match change {
                Change::Narrowed { blank, before } => self.allowed[blank] = before,
                Change::Placed { blank, rank } => {
                    self.unused.insert(rank);
                    for line in self.board.blanks[blank].lines() {
                        self.open_on[line].push(blank);
                        self.rests[line] += self.pool.values[rank];
                    }
                }
            }
        }
    }

    /// Strikes out all but `kept`.
    #[inline]
    pub(super) fn narrow(&mut self, blank: usize, kept: Ranks<WORDS>) {
        if self.of(blank) - kept != Ranks::EMPTY {
            self.trail.push(Change::Narrowed { blank, before: self.allowed[blank] });
            self.allowed[blank] = self.allowed[blank] & kept;
        }
    }

    pub(super) fn place(&mut self, blank: usize, rank: usize) -> Result<(), Conflict> {
        self.trail.push(Change::Placed { blank, rank });
        self.unused = self.unused - Ranks::only(rank);
        self.values[blank] = self.pool.values[rank];
        let mut outcome = Ok(());
        for line in self.board.blanks[blank].lines() {
            self.open_on[line].retain(|&other| other != blank);
            self.rests[line] -= self.pool.values[rank];
            if self.open_on[line].is_empty() && self.rests[line] != 0 {
                outcome = Err(Conflict(Some(line)));
            }
        }
        outcome
    }

    /// Applies the rules until they change nothing. A rule runs only once the cheaper ones are idle.
    pub(super) fn propagate(&mut self) -> Result<(), Conflict> {
        while self.narrows(|domains, line| domains.place_last(line))?
            || self.narrows(|domains, line| domains.match_pair(line))?
            || self.place_single()?
            || self.narrows(|domains, line| domains.bound(line))?
            || self.narrows(|domains, line| domains.match_triple(line))?
        {}
        Ok(())
    }

    /// Applies `rule` to each line, and tells whether that changed anything.
    #[inline]
    fn narrows(
        &mut self,
        rule: impl Fn(&mut Self, usize) -> Result<(), Conflict>,
    ) -> Result<bool, Conflict> {
        let before = self.mark();
        self.work += 2 * self.open_on.len();
        (0..self.open_on.len()).try_for_each(|line| rule(self, line))?;
        Ok(self.mark() != before)
    }

    #[inline]
    fn rank(&self, value: i64) -> usize {
        usize::from(*self.rank_of.get(value as usize).unwrap_or(&NO_RANK))
    }

    #[inline]
    fn between(&self, least: i64, most: i64) -> Ranks<WORDS> {
        let last = self.ranks_below.len() as i64 - 1;
        let below =
            |value: i64| Ranks::below(self.ranks_below[value.clamp(0, last) as usize].into());
        below(most + 1) - below(least)
    }

    fn place_last(&mut self, line: usize) -> Result<(), Conflict> {
        let [blank] = self.open_on[line][..] else { return Ok(()) };
        let rank = self.rank(self.rests[line]);
        if self.of(blank).contains(rank) {
            self.place(blank, rank)
        } else {
            Err(Conflict(Some(line)))
        }
    }

    /// Keeps the values whose partner the other blank can hold.
    fn match_pair(&mut self, line: usize) -> Result<(), Conflict> {
        let [first, second] = self.open_on[line][..] else { return Ok(()) };
        let (mut kept, partners) = ([Ranks::EMPTY; 2], self.of(second));
        for rank in self.of(first).iter() {
            let partner = self.rank(self.rests[line] - self.pool.values[rank]);
            if partner != rank && partners.contains(partner) {
                kept[0].insert(rank);
                kept[1].insert(partner);
            }
            self.work += 3;
        }
        self.work += 8 * WORDS;
        if kept[0] == Ranks::EMPTY {
            return Err(Conflict(Some(line)));
        }
        self.narrow(first, kept[0]);
        self.narrow(second, kept[1]);
        Ok(())
    }

    /// Keeps the values for which the other two blanks can hold a pair that meets the sum.
    fn match_triple(&mut self, line: usize) -> Result<(), Conflict> {
        let Ok(blanks) = <[usize; 3]>::try_from(&self.open_on[line][..]) else { return Ok(()) };
        let mut sized = blanks.map(|blank| (self.of(blank).len(), blank));
        sized.sort_unstable();
        let (pairs, blanks) = (sized[0].0 * sized[1].0, sized.map(|(_, blank)| blank));
        let [firsts, seconds, thirds] = blanks.map(|blank| self.of(blank));
        if pairs > MAX_PAIRS {
            return Ok(());
        }
        self.work += 2 * pairs;
        let mut kept = [Ranks::EMPTY; 3];
        for first in firsts.iter() {
            let rest = self.rests[line] - self.pool.values[first];
            for second in (seconds - Ranks::only(first)).iter() {
                let third = self.rank(rest - self.pool.values[second]);
                if thirds.contains(third) && third != first && third != second {
                    kept.iter_mut()
                        .zip([first, second, third])
                        .for_each(|(kept, rank)| kept.insert(rank));
                }
            }
        }
        if kept[0] == Ranks::EMPTY {
            return Err(Conflict(Some(line)));
        }
        blanks.into_iter().zip(kept).for_each(|(blank, kept)| self.narrow(blank, kept));
        Ok(())
    }

    /// Keeps the values with which the other blanks' least and greatest can still meet the sum.
    fn bound(&mut self, line: usize) -> Result<(), Conflict> {
        if self.open_on[line].len() < 3 {
            return Ok(());
        }
        let extremes = |domains: &Self, blank: usize| {
            let ranks = domains.of(blank);
            let ends = ranks.first().zip(ranks.last()).ok_or(Conflict(Some(line)))?;
            Ok((domains.pool.values[ends.0], domains.pool.values[ends.1]))
        };
        let (mut can_rise, mut can_fall, mut widest) = (self.rests[line], -self.rests[line], 0);
        for &blank in &self.open_on[line] {
            let (least, most) = extremes(self, blank)?;
            (can_rise, can_fall) = (can_rise - least, can_fall + most);
            widest = widest.max(most - least);
        }
        self.work += (4 + 2 * WORDS) * self.open_on[line].len();
        if can_rise < 0 || can_fall < 0 {
            return Err(Conflict(Some(line)));
        }
        if widest > can_rise.min(can_fall) {
            for index in 0..self.open_on[line].len() {
                let blank = self.open_on[line][index];
                let (least, most) = extremes(self, blank)?;
                self.narrow(blank, self.between(most - can_fall, least + can_rise));
            }
        }
        Ok(())
    }

    /// Places a blank that has one value left or, if no value is spare, a value that has one blank.
    fn place_single(&mut self) -> Result<bool, Conflict> {
        let (mut once, mut twice, mut count) = (Ranks::EMPTY, Ranks::EMPTY, 0);
        let mut single = None;
        for blank in self.open() {
            let ranks = self.of(blank);
            if ranks.first() == ranks.last() {
                single = Some((blank, ranks));
                break;
            }
            (once, twice, count) = (once | ranks, twice | once & ranks, count + 1);
        }
        self.work += (3 + WORDS) * count;
        if single.is_none() {
            if once.len() < count {
                return Err(Conflict(None));
            }
            if once.len() == count && once != twice {
                let mut claims = self.open().map(|blank| (blank, self.of(blank) - twice));
                single = claims.find(|claim| claim.1 != Ranks::EMPTY);
            }
        }
        let Some((blank, ranks)) = single else { return Ok(false) };
        self.place(blank, ranks.first().ok_or(Conflict(None))?).map(|()| true)
    }
}
