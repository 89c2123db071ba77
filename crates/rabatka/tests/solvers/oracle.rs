//! Slow, plain solvers of the assignment problem in big integers.

use num_bigint::BigInt;

/// Each row's column, or `None` as a whole where there is no answer.
pub type Answer = Option<Vec<Option<usize>>>;

/// A cost as an exact integer, in some unit that all the costs of a problem share.
pub trait Exact: rabatka::assign::Cost + Copy {
    fn to_integer(self) -> BigInt;
}

macro_rules! exact_integer {
    ($($cost:ty),*) => {$(
        impl Exact for $cost {
            fn to_integer(self) -> BigInt {
                self.into()
            }
        }
    )*};
}

exact_integer!(i32, i64, u64, i128);

impl Exact for f64 {
    /// In units of the least subnormal.
    fn to_integer(self) -> BigInt {
        let (exponent, fraction) = (self.to_bits() >> 52 & 0x7ff, self.to_bits() & ((1 << 52) - 1));
        let magnitude = if exponent == 0 {
            BigInt::from(fraction)
        } else {
            BigInt::from(fraction | 1 << 52) << (exponent - 1)
        };
        if self < 0.0 { -magnitude } else { magnitude }
    }
}

impl Exact for f32 {
    fn to_integer(self) -> BigInt {
        f64::from(self).to_integer()
    }
}

pub struct Model {
    /// To be minimised; `None` is forbidden.
    pub costs: Vec<Vec<Option<BigInt>>>,
    pub capacity: Vec<usize>,
    pub partial: bool,
    pub limit: Option<BigInt>,
}

type List = Vec<Option<usize>>;

impl Model {
    fn if_enough_pairs(&self, list: List) -> Answer {
        let full =
            list.iter().flatten().count() == self.costs.len().min(self.capacity.iter().sum());
        (full || self.partial || self.limit.is_some()).then_some(list)
    }

    /// Tries every list in lexicographic order, and keeps the first of the best.
    pub fn exhaustive(&self) -> Answer {
        let mut best = None;
        self.extend(&mut Vec::new(), (0, BigInt::ZERO), &mut best);
        self.if_enough_pairs(best?.1)
    }

    /// The score is the rows left out, then the total; with a limit, the total alone.
    fn extend(
        &self,
        list: &mut List,
        score: (usize, BigInt),
        best: &mut Option<((usize, BigInt), List)>,
    ) {
        if best.as_ref().is_some_and(|(least, _)| score.0 > least.0) {
            return;
        }
        let Some(row) = self.costs.get(list.len()) else {
            if best.as_ref().is_none_or(|(least, _)| score < *least) {
                *best = Some((score, list.clone()));
            }
            return;
        };
        for (column, cost) in row.iter().enumerate() {
            let taken = list.iter().filter(|&&held| held == Some(column)).count();
            if let Some(cost) = cost.as_ref().filter(|_| taken < self.capacity[column]) {
                list.push(Some(column));
                self.extend(list, (score.0, &score.1 + cost), best);
                list.pop();
            }
        }
        list.push(None);
        let left_out = match &self.limit {
            Some(limit) => (0, score.1 + limit),
            None => (score.0 + 1, score.1),
        };
        self.extend(list, left_out, best);
        list.pop();
    }

    /// The textbook method, with a column for each place, an "unmatched" column for each row, and
    /// the tie rule written into the costs as low digits.
    pub fn hungarian(&self) -> Answer {
        let (rows, columns) = (self.costs.len(), self.capacity.len());
        let places: Vec<usize> =
            (0..columns).flat_map(|column| vec![column; self.capacity[column].min(rows)]).collect();
        let allowed = || self.costs.iter().flatten().flatten().chain(&self.limit);
        let shared_zeros = allowed().filter_map(BigInt::trailing_zeros).min().unwrap_or(0);
        let dear = BigInt::from(1) << (allowed().map(BigInt::bits).max().unwrap_or(0) + 20);
        let digit_bits = columns.ilog2() as usize + 1;
        let ranked = |row: usize, column: usize, cost: &BigInt| {
            ((cost >> shared_zeros) << (digit_bits * rows))
                + (BigInt::from(column) << (digit_bits * (rows - 1 - row)))
        };
        let edges: Vec<Vec<(usize, BigInt)>> = (0..rows)
            .map(|row| {
                let real = places.iter().enumerate().filter_map(|(place, &column)| {
                    Some((place, ranked(row, column, self.costs[row][column].as_ref()?)))
                });
                real.chain([(
                    places.len() + row,
                    ranked(row, columns, self.limit.as_ref().unwrap_or(&dear)),
                )])
                .collect()
            })
            .collect();
        let chosen = cheapest_places(&edges, places.len() + rows);
        self.if_enough_pairs(chosen.into_iter().map(|place| places.get(place).copied()).collect())
    }
}

fn cheapest_places(edges: &[Vec<(usize, BigInt)>], places: usize) -> Vec<usize> {
    let (mut row_price, mut place_price) =
        (vec![BigInt::ZERO; edges.len()], vec![BigInt::ZERO; places]);
    let (mut holder, mut place_of) = (vec![None; places], vec![usize::MAX; edges.len()]);
    for start in 0..edges.len() {
        let mut best: Vec<Option<(BigInt, usize)>> = vec![None; places];
        let (mut done, mut row, mut reached) = (vec![false; places], start, BigInt::ZERO);
        let mut end = loop {
            let base = &reached - &row_price[row];
            for (place, cost) in edges[row].iter().filter(|(place, _)| !done[*place]) {
                let offer = cost + &base - &place_price[*place];
                if best[*place].as_ref().is_none_or(|(known, _)| offer < *known) {
                    best[*place] = Some((offer, row));
                }
            }
            let open = (0..places).filter(|&place| !done[place]);
            let (distance, place) =
                open.filter_map(|place| Some((&best[place].as_ref()?.0, place))).min().unwrap();
            (reached, done[place]) = (distance.clone(), true);
            match holder[place] {
                Some(next) => row = next,
                None => break place,
            }
        };
        row_price[start] += &reached;
        for place in (0..places).filter(|&place| done[place] && place != end) {
            let gain = &reached - &best[place].as_ref().unwrap().0;
            row_price[holder[place].unwrap()] += &gain;
            place_price[place] -= gain;
        }
        while end != usize::MAX {
            let row = best[end].as_ref().unwrap().1;
            holder[end] = Some(row);
            end = std::mem::replace(&mut place_of[row], end);
        }
    }
    place_of
}
