use super::*;
use crate::charts::series::{Ring, Sample};

const STRAIGHT: Line = Line { scale: Scale::Linear, steps: false, max_gap: f64::INFINITY };

fn ring_of(samples: impl IntoIterator<Item = (f64, f64)>, capacity: usize) -> Ring {
    let mut ring = Ring::new(capacity);
    samples.into_iter().for_each(|sample| ring.push(sample.into()));
    ring
}

fn grid(start: f64, end: f64, columns: usize) -> Grid {
    Grid::covering(Extent { start, end }, Scale::Linear, columns, None)
}

fn bits(columns: &[Column]) -> Vec<[u64; 4]> {
    let all = |c: &Column| [c.enter, c.min, c.max, c.exit].map(f64::to_bits);
    columns.iter().map(all).collect()
}

/// The extremes of the whole line in each column: every sample, and every segment cut at the edges.
fn drawn_in_full(samples: &[Sample], grid: &Grid, line: Line) -> Vec<Extremes> {
    let of_column = |column| {
        let edges = [column, column + 1];
        let [left, right] = edges.map(|edge| grid.edge(edge));
        let inside = samples.iter().filter(|sample| (left..right).contains(&sample.x));
        let mut found = inside.fold(Extremes::NONE, |all, s| all.with(line.scale.position(s.y)));
        for pair in samples.windows(2).filter(|pair| pair[1].x - pair[0].x <= line.max_gap) {
            let [x0, x1] = [0, 1].map(|end| grid.scale.position(pair[end].x));
            let [y0, y1] = [0, 1].map(|end| line.scale.position(pair[end].y));
            for (edge, x) in edges.into_iter().zip([left, right]) {
                if pair[0].x < x && x <= pair[1].x {
                    let sloped = y0 + (y1 - y0) * (grid.position(edge) - x0) / (x1 - x0);
                    found = found.with(if line.steps { y0 } else { sloped });
                }
            }
        }
        found
    };
    (0..grid.columns).map(of_column).collect()
}

#[test]
fn every_column_has_the_extremes_of_the_full_line() {
    for seed in 0..40 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let scale = |log| if log { Scale::Log } else { Scale::Linear };
        let x_scale = scale(rng.u8(..5) == 0);
        let max_gap = if rng.bool() { f64::INFINITY } else { 20.0 };
        let line = Line { scale: scale(rng.u8(..4) == 0), steps: rng.u8(..4) == 0, max_gap };
        let mut ring = Ring::new([3, 50, 700, 3000][rng.usize(..4)]);
        let (mut decimator, mut previous) = (Decimator::default(), None);
        let mut now = if x_scale == Scale::Log { -3.0 } else { [1.8e9, -500.0][rng.usize(..2)] };
        let (mut length, columns) = (100.0, rng.usize(2..40));
        for _ in 0..8 {
            let most = [4, 60, 2500][rng.usize(..3)];
            for _ in 0..rng.usize(..most) {
                now += if rng.u8(..) == 0 { 50.0 } else { f64::from(rng.u8(..3)) * 0.25 };
                let odd = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, 0.0, 1e6];
                let y = odd.get(rng.usize(..100)).copied().unwrap_or_else(|| rng.f64() - 0.1);
                let lateness = if rng.u16(..2000) == 0 { 30.0 } else { 0.0 };
                ring.push(Sample { x: now - lateness, y });
            }
            if rng.u8(..3) == 0 {
                length = 10f64.powf(rng.f64() * 4.0 - 0.5);
            }
            let end = now + length * (0.2 - rng.f64() * 0.5);
            let view = x_scale.extent(end - length, end);
            let grid = *previous.insert(Grid::covering(view, x_scale, columns, previous));

            let samples = ring.samples(line.scale);
            let all: Vec<_> = (0..samples.len()).map(|index| samples.at(index)).collect();
            let decimated = decimator.columns(samples, &grid, line);
            for (column, full) in decimated.iter().zip(drawn_in_full(&all, &grid, line)) {
                let near = |a: f64, b: f64| (a - b).abs() <= 1e-8;
                let same = near(column.min, full.min) && near(column.max, full.max);
                assert!(same || full.is_empty() && column.min.is_nan(), "seed {seed}");
            }
            let fresh = bits(Decimator::default().columns(samples, &grid, line));
            assert_eq!(bits(decimated), fresh, "seed {seed}");
        }
    }
}

#[test]
fn a_lone_spike_shows_wherever_it_is() {
    const COUNT: u32 = 100_000;
    for spike in [0, 1, 4095, 4096, 54_321, COUNT - 1] {
        let sample = |n| (1.8e9 + f64::from(n) / 1000.0, f64::from(n == spike));
        let mut ring = ring_of((0..COUNT).map(sample), COUNT as usize);
        for columns in [2, 77, 1600] {
            let grid = grid(sample(0).0, sample(COUNT - 1).0, columns);
            let mut decimator = Decimator::default();
            let all = decimator.columns(ring.samples(Scale::Linear), &grid, STRAIGHT);
            assert!(all.iter().any(|column| column.max == 1.0), "{spike} in {columns} columns");
        }
    }
}

#[test]
fn scrolling_moves_whole_columns_and_computes_only_the_ends() {
    let mut rng = fastrand::Rng::with_seed(1);
    let time = |n: u32| 1.8e9 + f64::from(n) / 997.0;
    let mut ring = ring_of((0..20_000).map(|n| (time(n), rng.f64())), 20_000);
    let (mut decimator, mut before) = (Decimator::default(), None::<(Grid, Vec<[u64; 4]>)>);
    for newest in (20_000..21_000).step_by(37) {
        (newest - 36..=newest).for_each(|n| ring.push(Sample { x: time(n), y: rng.f64() }));
        let view = Extent { start: time(newest) - 10.0, end: time(newest) };
        let grid = Grid::covering(view, Scale::Linear, 500, before.as_ref().map(|b| b.0));
        decimator.computed = 0;
        let now = bits(decimator.columns(ring.samples(Scale::Linear), &grid, STRAIGHT));
        if let Some((old_grid, old)) =
            before.replace((grid, now.clone())).filter(|_| newest > 20_037)
        {
            let shift = (grid.first - old_grid.first) as usize;
            assert_eq!(now[..499 - shift], old[shift..499]);
            assert!(decimator.computed <= shift + 1, "{} columns", decimator.computed);
        }
    }
}

#[test]
fn a_value_that_is_not_finite_breaks_the_line_and_removes_no_neighbour() {
    let values = [1.0, 2.0, f64::NAN, 3.0, f64::INFINITY, 4.0, 5.0];
    let mut ring = ring_of((0..).map(f64::from).zip(values), 7);
    let grid = grid(0.0, 6.0, 61);
    let mut decimator = Decimator::default();
    let columns = decimator.columns(ring.samples(Scale::Linear), &grid, STRAIGHT);
    let runs = columns.split(|column| column.min.is_nan()).filter(|run| !run.is_empty());
    let ends: Vec<_> = runs.map(|run| (run[0].enter, run[run.len() - 1].exit)).collect();
    assert_eq!(ends, [(1.0, 2.0), (3.0, 3.0), (4.0, 5.0)]);
}

#[test]
fn several_threads_give_the_columns_that_one_does() {
    let mut rng = fastrand::Rng::with_seed(4);
    let mut ring = ring_of((0..UNCACHED).map(|n| (n as f64, rng.f64())), UNCACHED);
    let (samples, grid) = (ring.samples(Scale::Linear), grid(-900.0, 4e5, 1601));
    let mut alone = vec![Column::GAP; grid.columns];
    STRAIGHT.fill(samples, &grid, 0, &mut alone);
    assert_eq!(bits(Decimator::default().columns(samples, &grid, STRAIGHT)), bits(&alone));
}
