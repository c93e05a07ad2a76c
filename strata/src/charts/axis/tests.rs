use super::*;

fn labels(axis: Axis, values: &[f64]) -> Vec<String> {
    let positions = values.iter().map(|&value| axis.scale().position(value));
    let extent = axis.fit(positions.fold(Extremes::NONE, Extremes::with), Some(5.0));
    let ticks = axis.plan_fitted(extent, 5.0).ticks().into_iter();
    let shown = ticks.filter(|tick| (-1e-6..=1.000001).contains(&extent.fraction(tick.position)));
    shown.map(|tick| tick.label).collect()
}

#[test]
fn ticks_are_round_in_the_unit_that_they_are_written_in() {
    let linear = Axis::linear();
    assert_eq!(labels(linear, &[0.03, 0.97]), ["0", "0.2", "0.4", "0.6", "0.8", "1.0"]);
    assert_eq!(labels(linear, &[-12e3, 21e3]), ["-20k", "-10k", "0", "10k", "20k", "30k"]);
    let bytes = labels(linear.min(0.0).unit(Unit::BYTES), &[3e6]);
    assert_eq!(bytes, ["0 B", "1 MiB", "2 MiB", "3 MiB"]);
    let ratio = labels(linear.range(0.0..=1.0).unit(Unit::RATIO), &[]);
    assert_eq!(ratio, ["0%", "20%", "40%", "60%", "80%", "100%"]);
    let seconds = labels(Axis::log().unit(Unit::SECONDS), &[0.002, 7.0]);
    assert_eq!(seconds, ["1 ms", "10 ms", "100 ms", "1 s", "10 s"]);
}

#[test]
fn empty_constant_and_non_positive_data_have_an_axis() {
    assert_eq!(labels(Axis::linear(), &[]), ["0", "0.2", "0.4", "0.6", "0.8", "1.0"]);
    assert_eq!(labels(Axis::linear(), &[50.0]), ["44", "46", "48", "50", "52", "54", "56"]);
    assert_eq!(labels(Axis::linear().min(0.0), &[0.0]), labels(Axis::linear(), &[]));
    assert_eq!(labels(Axis::log().min(0.0), &[0.0, -4.0]), ["1", "2", "5", "10"]);
}

#[test]
fn any_range_has_a_few_distinct_rising_ticks() {
    let mut rng = fastrand::Rng::with_seed(7);
    let odd = [0.0, f64::NAN, f64::INFINITY, f64::MAX, f64::MIN, f64::MIN_POSITIVE, 5e-324, 1.8e9];
    let units = [Unit::NONE, Unit::BYTES, Unit::SECONDS, Unit::RATIO, Unit::si("W")];
    for _ in 0..3000 {
        let unit = units[rng.usize(..units.len())];
        let axis = [Axis::linear().unit(unit), Axis::log().unit(unit), Axis::utc()][rng.usize(..3)];
        let mut number = || {
            let reach = [4.0, 24.0, 600.0][rng.usize(..3)];
            let any =
                10f64.powf((rng.f64() - 0.5) * reach) * if rng.u8(..4) == 0 { -1.0 } else { 1.0 };
            odd.get(rng.usize(..30)).copied().unwrap_or(any)
        };
        let start = number();
        let ends = [start, start + number()];
        let data = ends.map(|end| axis.scale().position(end)).into_iter();
        let parts = rng.bool().then_some(8.0);
        let extent = axis.fit(data.fold(Extremes::NONE, Extremes::with), parts);
        assert!(extent.length() > 0.0 && extent.length().is_finite(), "{axis:?} {ends:?}");

        let ticks = axis.plan(extent, 8.0).ticks();
        assert!((1..=30).contains(&ticks.len()), "{axis:?} {extent:?} {ticks:?}");
        for pair in ticks.windows(2) {
            let differ = pair[0].position < pair[1].position && pair[0].label != pair[1].label;
            assert!(differ, "{axis:?} {extent:?} {pair:?}");
        }
    }
}
