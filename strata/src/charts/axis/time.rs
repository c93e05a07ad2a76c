//! Round moments along a time axis, by the clock and the calendar of a time zone.

use std::fmt::Display;

use jiff::{Timestamp, ToSpan, civil, tz::TimeZone};

use super::{
    Extent,
    ticks::{Tick, round_step},
};

/// The moments that the calendar can name, in Unix seconds: the years 1 to 9000.
pub(super) const RANGE: Extent = Extent { start: -62_135_000_000.0, end: 221_845_000_000.0 };

const SECOND: i64 = 1000;
const MINUTE: i64 = 60 * SECOND;
const HOUR: i64 = 60 * MINUTE;
const DAY: f64 = 86_400.0;

/// In milliseconds. Each divides a day.
#[rustfmt::skip]
const CLOCK_STEPS: &[i64] = &[
    1, 2, 5, 10, 20, 50, 100, 200, 500,
    SECOND, 2 * SECOND, 5 * SECOND, 10 * SECOND, 15 * SECOND, 30 * SECOND,
    MINUTE, 2 * MINUTE, 5 * MINUTE, 10 * MINUTE, 15 * MINUTE, 30 * MINUTE,
    HOUR, 2 * HOUR, 3 * HOUR, 6 * HOUR, 12 * HOUR,
];

fn timestamp(milliseconds: i64) -> Timestamp {
    let [first, last] = [RANGE.start, RANGE.end].map(|end| end as i64 * SECOND);
    Timestamp::from_millisecond(milliseconds.clamp(first, last)).unwrap_or_default()
}

/// Ticks that are at least `spacing` seconds apart.
pub(super) fn ticks(extent: Extent, spacing: f64, zone: &TimeZone) -> Vec<Tick> {
    let extent = Extent { start: extent.start.max(RANGE.start), end: extent.end.min(RANGE.end) };
    match CLOCK_STEPS.iter().find(|&&step| step as f64 >= spacing * 1000.0) {
        Some(&step) => by_clock(extent, step, zone),
        None => by_calendar(extent, spacing / DAY, zone),
    }
}

/// Walks real time, so that an hour which the clocks repeat gets its ticks twice.
fn by_clock(extent: Extent, step: i64, zone: &TimeZone) -> Vec<Tick> {
    let offset = |at: i64| i64::from(zone.to_offset(timestamp(at)).seconds()) * SECOND;
    let next = |after: i64, offset: i64| ((after + offset).div_euclid(step) + 1) * step - offset;
    let (mut ticks, mut at) = (Vec::new(), (extent.start * 1000.0).ceil() as i64 - 1);
    loop {
        let unchanged = next(at, offset(at));
        let changed = next(at, offset(unchanged));
        at = if offset(changed) == offset(unchanged) { changed.min(unchanged) } else { unchanged };
        if at as f64 > extent.end * 1000.0 {
            return ticks;
        }
        if (at + offset(at)) % step == 0 {
            let local = zone.to_datetime(timestamp(at));
            let pattern = match step {
                ..SECOND => "%H:%M:%S%.3f",
                SECOND..MINUTE => "%H:%M:%S",
                _ if local.time() == civil::Time::midnight() => "%b %-d",
                _ => "%H:%M",
            };
            ticks.push(Tick {
                position: at as f64 / 1000.0,
                label: local.strftime(pattern).to_string(),
            });
        }
    }
}

fn by_calendar(extent: Extent, days: f64, zone: &TimeZone) -> Vec<Tick> {
    let from = zone.to_datetime(timestamp((extent.start * 1000.0) as i64)).date();
    let every = |steps: &[i16], days_each: f64| {
        steps.iter().copied().find(|&step| f64::from(step) * days_each >= days)
    };
    let dates: Box<dyn Iterator<Item = (civil::Date, &str)>> =
        if let Some(step) = every(&[1, 2, 7, 14], 1.0) {
            // Counted from the first of the month, and not too near to the next first.
            let is_round = move |date: &civil::Date| {
                let (day, last) = (i16::from(date.day()), i16::from(date.days_in_month()));
                (day - 1) % step == 0 && day + step - 1 <= last
            };
            Box::new(from.series(1.day()).filter(is_round).map(|date| (date, "%b %-d")))
        } else if let Some(step) = every(&[1, 2, 3, 6], 30.0) {
            let named = |date: civil::Date| (date, if date.month() == 1 { "%Y" } else { "%b" });
            Box::new(from.first_of_year().series(step.months()).map(named))
        } else {
            let step = round_step((days / 365.0).clamp(1.0, 5000.0)) as i16;
            let first = civil::date(from.year() / step * step, 1, 1);
            Box::new(first.series(step.years()).map(|date| (date, "%Y")))
        };
    let tick = |(date, pattern): (civil::Date, &str)| {
        let midnight = zone.to_timestamp(date.into()).ok()?;
        let label = date.strftime(pattern).to_string();
        Some(Tick { position: midnight.as_second() as f64, label })
    };
    let ticks = dates.map_while(tick).skip_while(|tick| tick.position < extent.start);
    ticks.take_while(|tick| tick.position <= extent.end).collect()
}

/// A moment in full. It has its milliseconds unless they are zero.
pub(super) fn display(seconds: f64, zone: &TimeZone) -> impl Display + use<> {
    let local = zone.to_datetime(timestamp((seconds * 1000.0).round() as i64));
    let pattern = if local.millisecond() == 0 { "%F %H:%M:%S" } else { "%F %H:%M:%S%.3f" };
    local.strftime(pattern)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(start: &str, end: &str, spacing: f64, zone: &TimeZone) -> Vec<String> {
        let seconds = |text: &str| text.parse::<Timestamp>().unwrap().as_duration().as_secs_f64();
        let extent = Extent { start: seconds(start), end: seconds(end) };
        ticks(extent, spacing, zone).into_iter().map(|tick| tick.label).collect()
    }

    #[test]
    fn unix_times_keep_their_milliseconds() {
        let (start, end) = ("2024-05-01T12:30:15.2485Z", "2024-05-01T12:30:15.2515Z");
        let expected = ["12:30:15.249", "12:30:15.250", "12:30:15.251"];
        assert_eq!(labels(start, end, 0.0005, &TimeZone::UTC), expected);
        assert_eq!(
            display(1_714_566_615.251, &TimeZone::UTC).to_string(),
            "2024-05-01 12:30:15.251"
        );
    }

    #[test]
    fn ticks_stay_round_when_the_clocks_change() {
        let berlin = TimeZone::posix("CET-1CEST,M3.5.0,M10.5.0/3").unwrap();
        let spring = labels("2024-03-30T22:00Z", "2024-03-31T11:00Z", 5.0 * 3600.0, &berlin);
        assert_eq!(spring, ["Mar 31", "06:00", "12:00"]);
        let autumn = labels("2024-10-27T00:00Z", "2024-10-27T02:00Z", 1800.0, &berlin);
        assert_eq!(autumn, ["02:00", "02:30", "02:00", "02:30", "03:00"]);
        let long_day = labels("2024-10-26T21:00Z", "2024-10-27T12:00Z", 5.0 * 3600.0, &berlin);
        assert_eq!(long_day, ["Oct 27", "06:00", "12:00"]);
    }

    #[test]
    fn long_spans_follow_the_calendar() {
        let utc = &TimeZone::UTC;
        let weeks = labels("2024-02-10T00:00Z", "2024-03-09T00:00Z", 5.0 * DAY, utc);
        assert_eq!(weeks, ["Feb 15", "Feb 22", "Mar 1", "Mar 8"]);
        let quarters = labels("2023-08-10T00:00Z", "2024-05-01T00:00Z", 80.0 * DAY, utc);
        assert_eq!(quarters, ["Oct", "2024", "Apr"]);
        let decades = labels("1965-01-01T00:00Z", "1999-01-01T00:00Z", 3000.0 * DAY, utc);
        assert_eq!(decades, ["1970", "1980", "1990"]);
    }
}
