//! Matrices shaped like users' work. The digests depend on every bit of them, so they use no
//! library's random numbers, and only arithmetic that rounds alike on every machine.

use rabatka::Matrix;

/// SplitMix64.
pub struct Random(pub u64);

impl Random {
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ bits >> 31
    }

    pub fn below(&mut self, bound: usize) -> usize {
        (self.next() % bound as u64) as usize
    }

    /// From 0 up to 1.
    pub fn share(&mut self) -> f64 {
        (self.next() >> 11) as f64 / (1_u64 << 53) as f64
    }

    fn shares(&mut self, count: usize) -> Vec<f64> {
        (0..count).map(|_| self.share()).collect()
    }

    /// From 2^−reach to 2^reach.
    fn power_of_two(&mut self, reach: usize) -> f64 {
        f64::from_bits(((1023 + self.below(reach + 1) - self.below(reach + 1)) as u64) << 52)
    }
}

type Kind = fn(&mut Random, usize, usize) -> Matrix<f64>;

/// An infinite cost is a forbidden pair.
pub const KINDS: [(&str, Kind); 14] = [
    ("uniform", |random, rows, columns| Matrix::from_fn(rows, columns, |_, _| random.share())),
    ("tenths", |random, rows, columns| {
        let values = [2, 10, 30, 100][random.below(4)];
        Matrix::from_fn(rows, columns, |_, _| random.below(values) as f64 / 10.0)
    }),
    ("gated", gated),
    ("choices", choices),
    ("ratings", |random, rows, columns| {
        let liking = random.shares(columns);
        Matrix::from_fn(rows, columns, |_, column| {
            (3.0 * liking[column] + 2.0 * random.share()).round()
        })
    }),
    ("huge lines", huge_lines),
    ("repeats", repeats),
    ("line", |random, rows, columns| {
        let gate = [0.02, 0.2, 2.0][random.below(3)];
        of_sides(random, rows, columns, |[a, _], [x, _]| {
            let distance = (a * a - x / 3.0 - 0.2).abs();
            if distance < gate { distance } else { f64::INFINITY }
        })
    }),
    ("plane", |random, rows, columns| {
        of_sides(random, rows, columns, |[a, b], [x, y]| {
            ((a - x) * (a - x) + (b - y) * (b - y)).sqrt()
        })
    }),
    ("city blocks", |random, rows, columns| {
        let apart = random.below(2) as f64;
        of_sides(random, rows, columns, |[a, b], [x, y]| {
            (a - x - apart).abs() + (b - y - apart).abs()
        })
    }),
    ("row plus column", |random, rows, columns| {
        of_sides(random, rows, columns, |[a, _], [x, _]| a + x)
    }),
    ("products", |_, rows, columns| {
        Matrix::from_fn(rows, columns, |row, column| (row * column) as f64)
    }),
    ("wide exponents", |random, rows, columns| {
        let (reach, sign) = ([30, 100, 400][random.below(3)], [-1.0, 1.0][random.below(2)]);
        Matrix::from_fn(rows, columns, |_, _| sign * random.share() * random.power_of_two(reach))
    }),
    ("own scales", |random, rows, columns| {
        let scales: Vec<_> = (0..columns).map(|_| random.power_of_two(30)).collect();
        Matrix::from_fn(rows, columns, |_, column| random.share() * scales[column])
    }),
];

/// Each row and each column is a point in a square.
fn of_sides(
    random: &mut Random,
    rows: usize,
    columns: usize,
    cost: impl Fn([f64; 2], [f64; 2]) -> f64,
) -> Matrix<f64> {
    let (left, right) = (random.shares(2 * rows), random.shares(2 * columns));
    Matrix::from_fn(rows, columns, |row, column| {
        cost(left.as_chunks().0[row], right.as_chunks().0[column])
    })
}

fn gated(random: &mut Random, rows: usize, columns: usize) -> Matrix<f64> {
    let stand_in = [1.0, 1.0, 1e5, 1e18, f64::MAX, f64::INFINITY][random.below(6)];
    let a_row = [1.0, 3.0, 3.0, 20.0, 0.4 * columns as f64][random.below(5)];
    Matrix::from_fn(rows, columns, |_, _| {
        if random.share() * (columns as f64) < a_row { random.share() } else { stand_in }
    })
}

fn choices(random: &mut Random, rows: usize, columns: usize) -> Matrix<f64> {
    let unlisted = [6.0, 1000.0, 1e9, f64::INFINITY][random.below(4)];
    let mut costs = Matrix::from_fn(rows, columns, |_, _| unlisted);
    for row in 0..rows {
        for rank in (1..=5).rev() {
            costs[(row, (random.share() * random.share() * columns as f64) as usize)] =
                f64::from(rank);
        }
    }
    costs
}

fn huge_lines(random: &mut Random, rows: usize, columns: usize) -> Matrix<f64> {
    let huge = [1e9, 1e17, f64::from(f32::MAX), f64::MAX, -1e30][random.below(5)];
    let (bad_row, bad_column) = (random.below(2 * rows), random.below(columns + columns / 3));
    Matrix::from_fn(rows, columns, |row, column| {
        random.share() + if row == bad_row || column == bad_column { huge } else { 0.0 }
    })
}

fn repeats(random: &mut Random, rows: usize, columns: usize) -> Matrix<f64> {
    let mut kinds = |count: usize| -> Vec<_> {
        let different = [1, 10, 10, count / 3 + 1, 1000][random.below(5)];
        (0..count).map(|_| random.below(different)).collect()
    };
    let (left, right, seed) = (kinds(rows), kinds(columns), random.next());
    Matrix::from_fn(rows, columns, |row, column| {
        Random(seed ^ (left[row] << 20 | right[column]) as u64).share()
    })
}
