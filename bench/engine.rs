//! The engine on the seven families as `i64`, on each back end: `cargo bench -p rabatka-bench`.

use std::time::Duration;

use criterion::{Criterion, SamplingMode};
use rabatka::Matrix;
use rabatka::assign::{Backend, Problem};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const SIZE: usize = 1000;
/// Float costs are multiplied by this and rounded down.
const SCALE: f64 = 1e6;

fn families() -> [(&'static str, Matrix<i64>); 7] {
    let mut random = ChaCha8Rng::seed_from_u64(2026);
    let mut points = || -> Vec<[f64; 4]> { (0..SIZE).map(|_| random.random()).collect() };
    let (left, right) = (points(), points());
    let squared_distance = |row: usize, column: usize| {
        (0..2).map(|axis| (left[row][axis] - right[column][axis]).powi(2)).sum::<f64>()
    };
    let dot_product = |row: usize, column: usize| {
        (0..4).map(|axis| left[row][axis] * right[column][axis]).sum::<f64>()
    };
    let scaled = |cost: &dyn Fn(usize, usize) -> f64| {
        Matrix::from_fn(SIZE, SIZE, |row, column| (SCALE * cost(row, column)) as i64)
    };
    let mut uniform = |end: i64| Matrix::from_fn(SIZE, SIZE, |_, _| random.random_range(0..end));
    [
        ("int1000", uniform(1001)),
        ("float", uniform(SCALE as i64)),
        ("euclid", scaled(&|row, column| squared_distance(row, column).sqrt())),
        ("sqeuclid", scaled(&squared_distance)),
        ("machol", Matrix::from_fn(SIZE, SIZE, |row, column| (row * column) as i64)),
        ("lowrank", scaled(&dot_product)),
        ("ties10", uniform(10)),
    ]
}

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(600))
        .configure_from_args();
    for (family, costs) in families() {
        let mut group = criterion.benchmark_group(family);
        group.sampling_mode(SamplingMode::Flat);
        for backend in Backend::available() {
            let problem = Problem::new(&costs).backend(backend).threads(1);
            group.bench_function(backend.name(), |bencher| bencher.iter(|| problem.solve()));
        }
        group.finish();
    }
    criterion.final_summary();
}
