//! Date and time inputs: a row of numbers that are typed or stepped one at a time. The value is in
//! ISO form, and empty until every number is there (HTML §4.10.5.1.7).

use jiff::civil::Date;
use strata_layout::NodeId;
use strata_macros::classes;
use strata_style::{Tag, geom::Point};

use super::{add_part, add_text, form, icons};
use crate::{
    document::{Document, Host},
    event::Keystroke,
};

pub(super) const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];

/// A narrow space that does not break.
const THIN: &str = "\u{202f}";

#[derive(Clone, Copy, PartialEq)]
enum Unit {
    Year,
    Month,
    Day,
    /// On a clock of twelve.
    Hour,
    Minute,
    /// 0 before noon, and 1 after.
    Half,
}

use Unit::*;

impl Unit {
    fn limits(self) -> (i16, i16) {
        match self {
            Year => (1, 9999),
            Month | Hour => (1, 12),
            Day => (1, 31),
            Minute => (0, 59),
            Half => (0, 1),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    Date,
    Time,
    DateAndTime,
    Month,
}

impl Form {
    pub fn of(document: &Document, node: NodeId) -> Option<Self> {
        Some(match document.attribute(node, "type")? {
            "date" => Self::Date,
            "time" => Self::Time,
            "datetime-local" => Self::DateAndTime,
            "month" => Self::Month,
            _ => return None,
        })
    }

    /// The numbers in the order of US English, each with the text in front of it.
    fn units(self) -> &'static [(&'static str, Unit)] {
        match self {
            Self::Date => &Self::DateAndTime.units()[..3],
            Self::Time => &[("", Hour), (":", Minute), (THIN, Half)],
            Self::Month => &[("", Month), (" ", Year)],
            Self::DateAndTime => {
                &[("", Month), ("/", Day), ("/", Year), (", ", Hour), (":", Minute), (THIN, Half)]
            }
        }
    }

    /// Text as wide as Chromium makes room for, which allows for years of six digits.
    fn widest(self) -> &'static str {
        match self {
            Self::Date => "mm/44/444444",
            Self::Time => "44:44\u{202f}AM",
            Self::DateAndTime => "mm/44/444444, 44:44\u{202f}AM",
            Self::Month => "September 444444",
        }
    }

    fn text(self, unit: Unit, number: Option<i16>) -> String {
        match (unit, number) {
            (Month, Some(month @ 1..=12)) if self == Self::Month => {
                MONTHS[month as usize - 1].into()
            }
            (Month, _) if self == Self::Month => "---------".into(),
            (Year, None) if self == Self::Month => "----".into(),
            (Year, None) => "yyyy".into(),
            (Month, None) => "mm".into(),
            (Day, None) => "dd".into(),
            (_, None) => "--".into(),
            (Half, Some(half)) => if half == 0 { "AM" } else { "PM" }.into(),
            (Year, Some(year)) => format!("{year:04}"),
            (_, Some(number)) => format!("{number:02}"),
        }
    }

    /// The numbers of a value, by [`Unit`]. A value that names no real moment has none.
    fn parse(self, value: &str) -> Numbers {
        let mut written = value.split(['-', 'T', ' ', ':']).map(|part| part.parse::<i16>().ok());
        let mut next = |is_there: bool| if is_there { written.next().flatten() } else { None };
        let has_time = matches!(self, Self::Time | Self::DateAndTime);
        let (year, month) = (next(self != Self::Time), next(self != Self::Time));
        let day = next(matches!(self, Self::Date | Self::DateAndTime));
        let (hour, minute) = (next(has_time).filter(|hour| *hour < 24), next(has_time));
        let on_clock = hour.map(|hour| (hour + 11) % 12 + 1);
        let numbers = [year, month, day, on_clock, minute, hour.map(|hour| hour / 12)];
        if self.value(numbers).is_some() { numbers } else { Numbers::default() }
    }

    fn value(self, numbers: Numbers) -> Option<String> {
        let get = |unit: Unit| {
            let (least, most) = unit.limits();
            numbers[unit as usize].filter(|number| (least..=most).contains(number))
        };
        let date = || Date::new(get(Year)?, get(Month)? as i8, get(Day)? as i8).ok();
        let time = || Some(format!("{:02}:{:02}", get(Hour)? % 12 + 12 * get(Half)?, get(Minute)?));
        Some(match self {
            Self::Date => date()?.to_string(),
            Self::Time => time()?,
            Self::DateAndTime => format!("{}T{}", date()?, time()?),
            Self::Month => format!("{:04}-{:02}", get(Year)?, get(Month)?),
        })
    }
}

type Numbers = [Option<i16>; 6];

pub(super) struct Moment {
    form: Form,
    numbers: Numbers,
    /// The attribute that the numbers stand for. Only another value replaces them.
    value: String,
    root: NodeId,
    /// The box and the text of each number.
    cells: Vec<(NodeId, NodeId)>,
    icon: NodeId,
    /// The cell that takes keys, and how many digits it has taken.
    at: usize,
    digits: u8,
}

fn build(document: &mut Document, node: NodeId, form: Form) -> Moment {
    let root = add_part(document, node, Tag::Part, classes!("flex items-center whitespace-pre"));
    let text = add_part(document, root, Tag::Part, classes!("min-w-0 grow overflow-clip"));
    let row = add_part(document, text, Tag::Part, Default::default());
    let cell = |&(before, _): &(&str, Unit)| {
        add_text(document, row, before);
        let cell = add_part(document, row, Tag::Part, classes!("inline px-px"));
        (cell, add_text(document, cell, ""))
    };
    let cells = form.units().iter().map(cell).collect();
    // Chromium rounds up the width of each number.
    let room = match form {
        Form::Month => classes!("invisible h-0 overflow-clip pe-[0.4px]"),
        Form::Date | Form::Time => classes!("invisible h-0 overflow-clip pe-[1.7px]"),
        Form::DateAndTime => classes!("invisible h-0 overflow-clip pe-[3.4px]"),
    };
    let room = add_part(document, text, Tag::Part, room);
    add_text(document, room, form.widest());
    let (look, outline) = match form {
        Form::Time => (classes!("ms-2 size-[1.05em] p-[3px]"), icons::CLOCK),
        _ => (classes!("size-[1em] p-0.5"), icons::CALENDAR),
    };
    let icon = add_part(document, root, Tag::PickerIcon, look);
    icons::draw_outline(document, icon, outline);
    let (numbers, value) = Default::default();
    Moment { form, numbers, value, root, cells, icon, at: 0, digits: 0 }
}

pub(super) fn refresh(document: &mut Document, node: NodeId) {
    let Some(form) = Form::of(document, node) else { return };
    let mut known = document.controls.moments.remove(&node);
    if let Some(other) = known.take_if(|known| known.form != form) {
        document.remove(other.root);
    }
    let mut moment = known.unwrap_or_else(|| build(document, node, form));
    let value = document.attribute(node, "value").unwrap_or_default();
    if value != moment.value {
        (moment.numbers, moment.value) = (form.parse(value), value.to_owned());
    }
    for (index, (&(cell, text), &(_, unit))) in moment.cells.iter().zip(form.units()).enumerate() {
        document.tree.set_text(text, &form.text(unit, moment.numbers[unit as usize]));
        let marked = classes!("[input:focus_&]:bg-[#99c8ff] [input:focus_&]:text-black");
        document.set_classes(cell, 1, if index == moment.at { marked } else { Default::default() });
    }
    document.controls.moments.insert(node, moment);
}

/// The value, or nothing if the attribute names no real moment.
pub(super) fn value(document: &Document, node: NodeId) -> Option<String> {
    let form = Form::of(document, node)?;
    form.value(form.parse(document.attribute(node, "value")?))
}

/// Whether `min` and `max` allow a value. ISO forms sort as text.
pub(super) fn is_in_range(document: &Document, node: NodeId, value: &str) -> bool {
    let limit = |name| document.attribute(node, name).filter(|limit| !limit.is_empty());
    match (limit("min"), limit("max")) {
        // Such a range of times passes midnight (HTML §4.10.5.3.7).
        (Some(min), Some(max)) if max < min && Form::of(document, node) == Some(Form::Time) => {
            value >= min || value <= max
        }
        (min, max) => min.is_none_or(|min| value >= min) && max.is_none_or(|max| value <= max),
    }
}

fn move_to(document: &mut Document, node: NodeId, at: usize) {
    if let Some(moment) = document.controls.moments.get_mut(&node) {
        (moment.at, moment.digits) = (at.min(moment.cells.len() - 1), 0);
        refresh(document, node);
    }
}

pub(super) fn rewind(document: &mut Document, node: NodeId) {
    move_to(document, node, 0);
}

/// Chooses the number under a press. Returns whether the press was on the icon instead.
pub(super) fn pressed(document: &mut Document, node: NodeId, point: Point) -> bool {
    let Some(moment) = document.controls.moments.get(&node) else { return false };
    let parts: Vec<_> = moment.cells.iter().map(|cell| cell.0).chain([moment.icon]).collect();
    let mut is_under = |part| {
        document.bounds(part).is_some_and(|bounds| (bounds.x..bounds.right()).contains(&point.x))
    };
    let at = parts.iter().position(|&part| is_under(part));
    let on_icon = at == Some(parts.len() - 1);
    move_to(document, node, at.filter(|_| !on_icon).unwrap_or(0));
    on_icon
}

/// Returns whether the input used the key.
pub(super) fn key_down(host: &Host, node: NodeId, key: &Keystroke, text: Option<&str>) -> bool {
    if key.key == "Enter" {
        return form::submit_implicitly(host, node);
    }
    let mut document = host.edit();
    let is_writable = !document.has_attribute(node, "readonly") && !key.modifiers.command();
    let Some(moment) = document.controls.moments.get_mut(&node) else { return false };
    let (at, last) = (moment.at, moment.cells.len() - 1);
    let unit = moment.form.units()[at].1;
    let (number, (least, most)) = (&mut moment.numbers[unit as usize], unit.limits());
    let digit = text.and_then(|text| text.parse::<u8>().ok()).filter(|digit| *digit < 10);
    let next = match (key.key.as_str(), digit.map(i16::from)) {
        ("ArrowLeft", _) => Some(at.saturating_sub(1)),
        ("ArrowRight", _) => Some(at + 1),
        ("Tab", _) if key.modifiers.shift && at > 0 => Some(at - 1),
        ("Tab", _) if !key.modifiers.shift && at < last => Some(at + 1),
        _ if !is_writable => return false,
        (name @ ("ArrowUp" | "ArrowDown"), _) => {
            let step = if name == "ArrowUp" { 1 } else { -1 };
            *number = Some(match *number {
                Some(old) => least + (old + step - least).rem_euclid(most - least + 1),
                None if unit == Year => jiff::ZonedDateTime::now().year(),
                None if step > 0 => least,
                None => most,
            });
            Some(at)
        }
        ("Backspace" | "Delete", _) => {
            *number = None;
            Some(at)
        }
        (letter @ ("a" | "A" | "p" | "P"), _) if unit == Half => {
            *number = Some(letter.eq_ignore_ascii_case("p").into());
            Some(at)
        }
        (_, Some(digit)) if unit != Half => {
            let typed = number.filter(|_| moment.digits > 0).unwrap_or(0) * 10 + digit;
            (*number, moment.digits) = (Some(typed.min(most)), moment.digits + 1);
            let is_whole = typed > most / 10 || moment.digits == if unit == Year { 4 } else { 2 };
            is_whole.then_some(at + 1)
        }
        _ => return false,
    };
    let is_edit = !matches!(key.key.as_str(), "ArrowLeft" | "ArrowRight" | "Tab");
    let value = moment.form.value(moment.numbers).unwrap_or_default();
    let changed = is_edit && value != std::mem::replace(&mut moment.value, value.clone());
    if changed {
        document.set_attribute(node, "value", Some(&value));
    }
    match next {
        Some(next) => move_to(&mut document, node, next),
        None => refresh(&mut document, node),
    }
    drop(document);
    if changed {
        form::edited(host, node);
        form::commit(host, node);
    }
    true
}
