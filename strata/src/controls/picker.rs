//! What drops from an `<input>`: a calendar, months, times, colours, or the options of its `list`.

use jiff::{ToSpan, civil::Date};
use strata_layout::NodeId;
use strata_macros::classes;
use strata_style::{Classes, Declaration, Tag, px, types::Color};

use super::{
    Kind, add_part, add_text, form,
    moment::{self, Form, MONTHS},
    overlay::{self, Purpose},
    select,
};
use crate::{
    document::{Document, Host},
    event::{Keystroke, on},
    reactive::use_context,
};

/// The open picker.
pub(super) struct Picker {
    input: NodeId,
    popup: NodeId,
    columns: usize,
    /// The cells that can be chosen, each with its value.
    cells: Vec<(NodeId, String)>,
    highlighted: Option<usize>,
}

fn host() -> Host {
    use_context().expect("input is dispatched inside its app")
}

/// Opens the input's picker afresh, if it has one.
pub(super) fn open(document: &mut Document, input: NodeId) {
    let value = moment::value(document, input).unwrap_or_default();
    let day = value.get(..7).and_then(|month| format!("{month}-01").parse().ok());
    open_at(document, input, day);
}

/// A calendar shows the month or the year of `day`, or else today's.
fn open_at(document: &mut Document, input: NodeId, day: Option<Date>) {
    let (kind, form) = (Kind::of(document, input), Form::of(document, input));
    let suggestions = suggestions(document, input);
    select::close_popup(document, input);
    let has_choices = matches!(kind, Some(Kind::Moment | Kind::Color)) || !suggestions.is_empty();
    if !has_choices
        || document.focused() != Some(input)
        || document.has_attribute(input, "readonly")
    {
        return;
    }
    let popup = select::add_popup(document);
    let mut picker = Picker { input, popup, columns: 1, cells: Vec::new(), highlighted: None };
    let day = || day.unwrap_or_else(|| jiff::ZonedDateTime::now().date());
    match form {
        Some(Form::Time) => picker.times(document),
        Some(Form::Month) => picker.months(document, day().first_of_year()),
        Some(form) => picker.calendar(document, day().first_of_month(), form),
        None if kind == Some(Kind::Color) => picker.colors(document),
        None => {
            let width = document.bounds(input).map_or(0.0, |bounds| bounds.width);
            document.set_declaration(popup, Declaration::min_width(px(width)));
            suggestions.into_iter().for_each(|value| _ = picker.add(document, &value, &value));
        }
    }
    let value = document.attribute(input, "value").filter(|_| kind != Some(Kind::Line));
    let current = picker.cells.iter().position(|cell| Some(&*cell.1) == value);
    document.controls.picker = Some(picker);
    overlay::raise(document, popup, Purpose::List, Some(input));
    highlight(document, current);
    document.controls.notices.push(super::Notice::Listed(input));
}

/// The values in the input's `<datalist>` that contain what has been typed.
fn suggestions(document: &Document, input: NodeId) -> Vec<String> {
    let list = document.attribute(input, "list").and_then(|id| document.by_id(id));
    let Some(list) = list.filter(|_| Kind::of(document, input) == Some(Kind::Line)) else {
        return Vec::new();
    };
    let typed = document.attribute(input, "value").unwrap_or_default().to_lowercase();
    select::options(document, list)
        .filter(|&option| select::is_offered(document, option))
        .map(|option| select::value_of(document, option))
        .filter(|value| value.to_lowercase().contains(&typed))
        .collect()
}

impl Picker {
    fn label(&self, document: &mut Document, text: &str, look: Classes) -> NodeId {
        let cell = add_part(document, self.popup, Tag::Part, look);
        add_text(document, cell, text);
        cell
    }

    fn add(&mut self, document: &mut Document, text: &str, value: &str) -> NodeId {
        let look = match self.columns {
            1 => classes!("px-3 py-1 whitespace-pre"),
            _ => classes!("min-h-7 min-w-7 rounded-sm p-1 text-center"),
        };
        let (cell, index) = (self.label(document, text, look), self.cells.len());
        if moment::is_in_range(document, self.input, value) {
            document
                .listen(cell, on::pointermove, move |_| highlight(&mut host().edit(), Some(index)));
            document.listen(cell, on::click, move |_| choose(&host(), index));
            self.cells.push((cell, value.to_owned()));
        } else {
            document.set_classes(cell, 1, classes!("opacity-40"));
        }
        cell
    }

    fn make_grid(&mut self, document: &mut Document, columns: usize, look: Classes) {
        self.columns = columns;
        document.set_classes(self.popup, 1, classes!("grid px-1"));
        document.set_classes(self.popup, 2, look);
    }

    /// A title between arrows, which turn the page by `months`.
    fn heading(&self, document: &mut Document, title: &str, shown: Date, months: i32) {
        let input = self.input;
        let arrow = |document: &mut Document, text, months: i32| {
            let cell = self.label(
                document,
                text,
                classes!("rounded-sm p-1 text-center hover:bg-current/10"),
            );
            let day = shown.checked_add(months.months()).ok().filter(|day| day.year() > 0);
            let turn = move |_| open_at(&mut host().edit(), input, day.or(Some(shown)));
            document.listen(cell, on::click, turn);
        };
        arrow(document, "‹", -months);
        self.label(document, title, classes!("col-[2/-2] p-1 text-center font-semibold"));
        arrow(document, "›", months);
    }

    fn calendar(&mut self, document: &mut Document, first: Date, form: Form) {
        self.make_grid(document, 7, classes!("grid-cols-7"));
        let title = format!("{} {}", MONTHS[first.month() as usize - 1], first.year());
        self.heading(document, &title, first, 1);
        let blanks = std::iter::repeat_n("", first.weekday().to_sunday_zero_offset() as usize);
        for name in ["Su", "Mo", "Tu", "We", "Th", "Fr", "Sa"].into_iter().chain(blanks) {
            self.label(document, name, classes!("p-1 text-center opacity-60"));
        }
        let value = moment::value(document, self.input).unwrap_or_default();
        let time = if form == Form::Date { "" } else { value.get(10..).unwrap_or("T00:00") };
        for day in first.series(1.day()).take(first.days_in_month() as usize) {
            self.add(document, &day.day().to_string(), &format!("{day}{time}"));
        }
    }

    fn months(&mut self, document: &mut Document, first: Date) {
        self.make_grid(document, 4, classes!("grid-cols-4"));
        self.heading(document, &first.year().to_string(), first, 12);
        for (month, name) in (1..).zip(MONTHS) {
            self.add(document, &name[..3], &format!("{:04}-{month:02}", first.year()));
        }
    }

    fn times(&mut self, document: &mut Document) {
        for (hour, minute) in (0..24).flat_map(|hour| [(hour, 0), (hour, 30)]) {
            let half = if hour < 12 { "AM" } else { "PM" };
            let text = format!("{:02}:{minute:02} {half}", (hour + 11) % 12 + 1);
            self.add(document, &text, &format!("{hour:02}:{minute:02}"));
        }
    }

    /// Greys and eight hues, each from light to dark.
    fn colors(&mut self, document: &mut Document) {
        const HUES: [u32; 9] = [
            0x808080, 0xef4444, 0xf97316, 0xeab308, 0x22c55e, 0x06b6d4, 0x3b82f6, 0x8b5cf6,
            0xec4899,
        ];
        self.make_grid(document, HUES.len(), classes!("grid-cols-9 gap-1"));
        for tint in [1.0_f32, 0.5, 0.0, -0.5, -1.0] {
            for (index, hue) in HUES.into_iter().enumerate() {
                let share = tint.abs() * if index == 0 { 1.0 } else { 0.7 };
                let end = if tint > 0.0 { 255.0 } else { 0.0 };
                let mix =
                    |level: u8| (f32::from(level) * (1.0 - share) + end * share).round() as u8;
                let [_, r, g, b] = hue.to_be_bytes().map(mix);
                let cell = self.add(document, "", &format!("#{r:02x}{g:02x}{b:02x}"));
                document.set_declaration(cell, Declaration::background_color(Color::rgb(r, g, b)));
            }
        }
    }
}

fn open_picker(document: &Document) -> Option<&Picker> {
    document.controls.picker.as_ref().filter(|picker| document.tree.contains(picker.popup))
}

/// The highlighted cell, if the open picker is this input's.
pub(super) fn highlighted(document: &Document, input: NodeId) -> Option<NodeId> {
    let picker = open_picker(document).filter(|picker| picker.input == input)?;
    Some(picker.cells.get(picker.highlighted?)?.0)
}

fn highlight(document: &mut Document, index: Option<usize>) {
    let Some(picker) = &mut document.controls.picker else { return };
    let old = std::mem::replace(&mut picker.highlighted, index);
    let [old, new] = [old, index].map(|index| Some(picker.cells.get(index?)?.0));
    let marked = classes!("bg-blue-600 text-white inset-ring-2 inset-ring-blue-600");
    for (cell, look) in [(old, Classes::EMPTY), (new, marked)] {
        cell.into_iter().for_each(|cell| document.set_classes(cell, 1, look));
    }
}

fn choose(host: &Host, index: usize) {
    let mut document = host.edit();
    let Some(Picker { input, cells, .. }) = document.controls.picker.take() else { return };
    select::close_popup(&mut document, input);
    let old = document.attribute(input, "value");
    if let Some((_, value)) = cells.get(index).filter(|cell| Some(&*cell.1) != old) {
        document.set_attribute(input, "value", Some(value));
        drop(document);
        form::edited(host, input);
        form::commit(host, input);
    }
}

/// Returns whether the key opened the input's picker or worked it.
pub(super) fn key_down(host: &Host, input: NodeId, key: &Keystroke) -> bool {
    let mut document = host.edit();
    let Some(picker) = open_picker(&document).filter(|picker| picker.input == input) else {
        let opens = match (Kind::of(&document, input), key.key.as_str()) {
            (Some(Kind::Moment), name) => name == " " || name == "ArrowDown" && key.modifiers.alt,
            (Some(Kind::Line), "ArrowDown") => document.has_attribute(input, "list"),
            _ => false,
        };
        if opens {
            open(&mut document, input);
        }
        return opens;
    };
    let (columns, at, count) = (picker.columns as isize, picker.highlighted, picker.cells.len());
    let step = match (key.key.as_str(), at) {
        ("Enter", Some(at)) => {
            drop(document);
            choose(host, at);
            return true;
        }
        ("ArrowDown", _) => columns,
        ("ArrowUp", _) => -columns,
        ("ArrowRight", _) if columns > 1 => 1,
        ("ArrowLeft", _) if columns > 1 => -1,
        _ => return false,
    };
    let next = at.map_or(Some(0), |at| at.checked_add_signed(step)).filter(|next| *next < count);
    highlight(&mut document, next.or(at));
    select::reveal_highlight(&mut document, input);
    true
}
