//! Random pages as plain data, random edits to them, and the markup that shows them.

use std::{fmt, rc::Rc};

use fastrand::Rng;
use strata::prelude::*;

type Look = (&'static str, Classes);

/// Each list is one aspect of an element, with the percentage of elements that have it.
macro_rules! aspects {
    ($($percent:literal: [$($classes:tt),* $(,)?]),* $(,)?) => {
        [$(($percent, &[("", classes!("")), $(($classes, classes!($classes))),*])),*]
    };
}

const ASPECTS: [(u32, &[Look]); 9] = aspects![
    70: [
        "bg-red-300", "bg-sky-400", "bg-lime-300/60", "bg-slate-800 text-white",
        "bg-amber-200 hover:bg-fuchsia-500", "bg-white dark:bg-black dark:text-white",
        "bg-linear-to-r from-red-500 to-blue-500/50", "bg-radial from-white to-teal-600",
        "bg-linear-to-b from-pink-500 to-blue-600 bg-clip-text text-transparent",
        "group bg-teal-200", "group-hover:bg-indigo-500 odd:bg-orange-300",
    ],
    55: [
        "w-24", "h-12 w-32", "size-16", "h-6", "w-1/3", "h-40", "w-fit", "min-h-8 max-w-40",
        "h-[37.3px] w-[71.6px]", "h-96", "w-96", "max-h-20", "flex-1", "size-0",
    ],
    40: [
        "flex", "flex flex-col", "flex flex-wrap gap-1", "flex items-center justify-center",
        "flex flex-row-reverse items-baseline", "grid grid-cols-2 gap-1", "grid grid-cols-[auto_1fr]",
        "inline", "inline", "inline-block", "inline-flex", "block", "contents", "hidden",
        "float-left", "float-right", "table", "table-row", "table-cell", "list-item list-disc",
        "table border-separate border-spacing-1", "space-y-1 divide-y",
        "table *:table-row *:*:table-cell", "table-row-group", "table-column", "table-caption",
    ],
    40: [
        "relative", "relative top-2 -left-3", "relative z-10", "relative -z-10", "absolute",
        "absolute top-3 left-5", "absolute right-0 bottom-0 z-20", "absolute -top-4 left-1/2 -z-20",
        "fixed top-10 left-10", "fixed right-2 bottom-2 z-10", "sticky top-1", "sticky bottom-0 z-10",
        "z-10", "order-first", "sr-only",
    ],
    40: ["p-1", "px-3 py-2", "m-2", "-mt-4", "ml-10", "mt-40", "-ml-3 p-2", "mx-auto", "p-[3.3px]"],
    40: [
        "border", "border-4 border-blue-700/50", "rounded-2xl border-2", "rounded-full",
        "border-b-2 border-dashed", "shadow-lg shadow-black", "rounded-lg ring-4 ring-red-500",
        "inset-shadow-sm inset-shadow-black", "outline-2 outline-offset-2", "hover:ring-2",
        "border-2 hover:border-red-500 dark:border-lime-500", "corner-bevel rounded-xl border-2",
    ],
    25: [
        "overflow-hidden", "overflow-hidden rounded-xl", "max-h-24 overflow-auto",
        "h-20 overflow-auto rounded-lg", "overflow-x-clip", "truncate", "line-clamp-2",
    ],
    25: [
        "opacity-50", "opacity-80", "opacity-0", "rotate-12", "scale-125", "scale-0", "translate-x-4",
        "-translate-y-1/3", "skew-x-12 opacity-70", "isolate", "invisible", "visible", "blur-xs",
        "drop-shadow-lg", "grayscale", "backdrop-blur-xs", "backdrop-invert", "mix-blend-multiply",
        "mix-blend-difference", "mask-b-from-20%", "pointer-events-none",
        "backdrop-clip-text backdrop-invert text-transparent", "[clip-path:inset(3px_round_9px)]",
    ],
    30: [
        "text-xs", "text-2xl font-bold", "text-center", "text-right italic", "font-mono",
        "underline", "line-through decoration-wavy", "text-red-600", "hover:text-green-600",
        "leading-none", "whitespace-nowrap", "text-shadow-lg", "uppercase tracking-widest",
        "text-stroke-1", "before:content-['>'] after:content-['<']",
    ],
];

const TEXTS: [&str; 8] = [
    "",
    "",
    " ",
    "7",
    "42.5",
    "jumpy fig",
    "Quiet racks hum along the long cold aisle",
    "a\u{a0}b ",
];
const MOST_ELEMENTS: usize = 60;

#[derive(Clone, Default, PartialEq)]
pub struct Element {
    /// An index into each aspect.
    looks: [usize; ASPECTS.len()],
    /// Before and after the children.
    texts: [&'static str; 2],
    children: Vec<usize>,
    pub scroll: Option<(f32, f32)>,
}

impl Element {
    fn random(random: &mut Rng) -> Self {
        let looks = std::array::from_fn(|aspect| random_look(random, aspect));
        let texts = [TEXTS[random.usize(..TEXTS.len())], TEXTS[random.usize(..4)]];
        Self { looks, texts, ..Self::default() }
    }
}

fn random_look(random: &mut Rng, aspect: usize) -> usize {
    let (percent, looks) = ASPECTS[aspect];
    if random.u32(..100) < percent { random.usize(1..looks.len()) } else { 0 }
}

#[derive(Clone, PartialEq)]
pub struct Page {
    /// The first holds the rest. One that it does not reach is not mounted.
    pub elements: Vec<Element>,
    pub size: (u32, u32),
    pub scroll: f32,
    pub mouse: Option<(f32, f32)>,
    pub dark: bool,
}

impl Page {
    pub fn random(random: &mut Rng) -> Self {
        let elements = vec![Element::default(); MOST_ELEMENTS];
        let mut page = Self { elements, size: (200, 160), scroll: 0.0, mouse: None, dark: false };
        // Some pages start as one long list, most of which is out of sight.
        let is_list = random.u32(..4) == 0;
        for count in 0..if is_list { 45 } else { random.usize(4..20) } {
            let parent = if is_list && count % 4 > 0 { 0 } else { page.pick(random) };
            page.insert(random, parent);
        }
        page
    }

    /// An element and all below it.
    pub fn subtree(&self, id: usize) -> Vec<usize> {
        let below = self.elements[id].children.iter().flat_map(|&child| self.subtree(child));
        std::iter::once(id).chain(below).collect()
    }

    fn pick(&self, random: &mut Rng) -> usize {
        random.choice(self.subtree(0)).unwrap_or(0)
    }

    fn insert(&mut self, random: &mut Rng, parent: usize) {
        let mounted = self.subtree(0);
        if let Some(id) = (0..MOST_ELEMENTS).find(|id| !mounted.contains(id)) {
            self.elements[id] = Element::random(random);
            self.attach(random, parent, id);
        }
    }

    fn attach(&mut self, random: &mut Rng, parent: usize, id: usize) {
        let children = &mut self.elements[parent].children;
        children.insert(random.usize(..=children.len()), id);
    }

    fn detach(&mut self, id: usize) {
        self.elements.iter_mut().for_each(|parent| parent.children.retain(|&child| child != id));
    }

    pub fn edit(&mut self, random: &mut Rng) {
        let id = self.pick(random);
        let mut length = |limit: u32| random.u32(..limit * 4) as f32 / 4.0;
        let (x, y) = (length(self.size.0), length(self.size.1));
        match random.u32(..20) {
            0..7 => {
                let aspect = random.usize(..ASPECTS.len());
                self.elements[id].looks[aspect] = random_look(random, aspect);
            }
            7..10 => {
                self.elements[id].texts[random.usize(..2)] = TEXTS[random.usize(..TEXTS.len())]
            }
            10..12 => self.insert(random, id),
            12 => self.detach(id),
            13 => {
                let parent = self.pick(random);
                if !self.subtree(id).contains(&parent) {
                    self.detach(id);
                    self.attach(random, parent, id);
                }
            }
            14 => random.shuffle(&mut self.elements[id].children),
            15 => {
                let clips = |&id: &usize| self.elements[id].looks[6] > 0;
                let scroller =
                    random.choice(self.subtree(0).into_iter().filter(clips).collect::<Vec<_>>());
                self.elements[scroller.unwrap_or(id)].scroll = Some((x / 4.0, y / 2.0));
            }
            16 => self.scroll = y * random.u32(..5) as f32,
            17 => self.size = (random.u32(120..260), random.u32(100..200)),
            18 => self.mouse = Some((x, y)),
            _ => self.dark = !self.dark,
        }
    }

    /// How many ways [`Self::simplify`] has.
    pub const SIMPLIFICATIONS: usize = MOST_ELEMENTS * Self::WAYS;
    const WAYS: usize = ASPECTS.len() + 5;

    /// Takes one thing away, to make a failing case easier to read.
    pub fn simplify(&mut self, which: usize) {
        let id = which / Self::WAYS;
        match which % Self::WAYS {
            0 if id == 0 => (self.mouse, self.dark) = (None, false),
            1 if id == 0 => self.scroll = 0.0,
            _ if !self.subtree(0).contains(&id) => {}
            0 => self.detach(id),
            1 => {
                let children = std::mem::take(&mut self.elements[id].children);
                for parent in &mut self.elements {
                    if let Some(at) = parent.children.iter().position(|&child| child == id) {
                        parent.children.splice(at..=at, children.iter().copied());
                    }
                }
            }
            2 => self.elements[id].scroll = None,
            text @ (3 | 4) => self.elements[id].texts[text - 3] = "",
            aspect => self.elements[id].looks[aspect - 5] = 0,
        }
    }

    fn write_element(&self, f: &mut fmt::Formatter<'_>, id: usize) -> fmt::Result {
        let Element { looks, texts: [before, after], children, scroll } = &self.elements[id];
        let names = ASPECTS.iter().zip(looks).filter(|(_, look)| **look > 0);
        let classes: Vec<_> = names.map(|((_, looks), &look)| looks[look].0).collect();
        let scroll = scroll.map_or(String::new(), |offset| format!(" data-scroll=\"{offset:?}\""));
        write!(f, "<div id=\"e{id}\" class=\"{}\"{scroll}>{before}", classes.join(" "))?;
        children.iter().try_for_each(|&child| self.write_element(f, child))?;
        write!(f, "{after}</div>")
    }
}

impl fmt::Display for Page {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { size, scroll, mouse, dark, .. } = self;
        writeln!(f, "<!-- {size:?}, scroll {scroll}, mouse {mouse:?}, dark {dark} -->")?;
        self.write_element(f, 0)
    }
}

#[component]
pub fn Shown(elements: Rc<[Signal<Element>]>, index: usize) -> View {
    let element = elements[index];
    let look = move |aspect: usize| ASPECTS[aspect].1[element.with(|own| own.looks[aspect])].1;
    rsx! {
        <div id={format!("e{index}")} class={look(0)} class={look(1)} class={look(2)} class={look(3)}
             class={look(4)} class={look(5)} class={look(6)} class={look(7)} class={look(8)}>
            {element.with(|own| own.texts[0])}
            {for child in element.with(|own| own.children.clone()), key = *child {
                <Shown elements={elements} index={child.peek()} />
            }}
            {element.with(|own| own.texts[1])}
        </div>
    }
}
