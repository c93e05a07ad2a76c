//! Each kind of content at a usual size and at ten times that: its first frame, and a change.

use std::{io::Cursor, sync::Arc, time::Instant};

use strata::{embed::App, prelude::*};
use strata_render::{
    compositor::{DisplayList, DrawCommand},
    swapchain::SwapchainCompositor,
};
use strata_style::{
    geom::EdgeInsets,
    types::{BorderRadius, FontWeight},
};

use crate::screen::{Screen, Target, milliseconds, point, wheel};

const SIZE: [u32; 2] = [1920, 1080];
const TURNS: u32 = 15;

struct Case {
    name: &'static str,
    count: usize,
    /// Its second argument is the turn.
    view: fn(usize, Signal<u32>) -> View,
    change: Change,
}

#[derive(Clone, Copy, Debug)]
enum Change {
    Value,
    Resize,
    Scroll,
    ScrollAt4k,
    Theme,
    Hover,
}

impl Change {
    fn apply(self, app: &mut App, turn: u32, value: Signal<u32>) {
        match self {
            Self::Value => value.set(turn),
            Self::Resize => app.resize(SIZE[0] - turn * 9, SIZE[1], 1.0),
            Self::Scroll | Self::ScrollAt4k => wheel(app, 23.0),
            Self::Theme => app.set_dark(turn % 2 == 1),
            Self::Hover => point(app, 300.0, turn as f32 * 41.0),
        }
    }
}

const fn case(
    name: &'static str,
    count: usize,
    view: fn(usize, Signal<u32>) -> View,
    change: Change,
) -> Case {
    Case { name, count, view, change }
}

const CASES: [Case; 15] = [
    case("nested flex boxes", 50, nest, Change::Value),
    case("words in a paragraph", 3000, paragraph, Change::Resize),
    case("CJK characters", 3000, cjk, Change::Resize),
    case("table rows", 200, table, Change::Value),
    case("shadows", 200, |n, _| cards(n, classes!("shadow-xl")), Change::Scroll),
    case("backdrop blurs", 20, |n, _| cards(n, classes!("backdrop-blur-md")), Change::Scroll),
    case("cards under a blurred page", 200, modal, Change::Value),
    case("lines on a gradient", 200, gradient, Change::Resize),
    case("rounded clips", 200, |n, _| cards(n, classes!("overflow-hidden")), Change::Scroll),
    case("SVG icons", 300, icons, Change::Scroll),
    case("images", 200, images, Change::Scroll),
    case("cards", 200, |n, _| cards(n, Classes::default()), Change::Theme),
    case("cards", 200, |n, _| cards(n, Classes::default()), Change::Resize),
    case("cards", 200, |n, _| cards(n, Classes::default()), Change::ScrollAt4k),
    case("rows with group-* and has-*", 300, groups, Change::Hover),
];

fn nest(depth: usize, turn: Signal<u32>) -> View {
    (0..depth).fold(rsx! { <p>{turn.get().pow(3)}</p> }, |inner, level| {
        rsx! { <div class="flex items-start border-l pl-px" class:flex-col={level % 2 == 0}>{inner}</div> }
    })
}

fn word(random: &mut fastrand::Rng) -> String {
    // A vocabulary of 2,000 words, of which the first are the most frequent.
    let mut letters = fastrand::Rng::with_seed((random.f32().powi(3) * 2000.0) as u64);
    (0..letters.usize(2..10)).map(|_| letters.lowercase()).collect()
}

fn paragraph(words: usize, _: Signal<u32>) -> View {
    let mut random = fastrand::Rng::with_seed(1);
    let text: String = (0..words).map(|_| word(&mut random) + " ").collect();
    rsx! { <p class="p-4">{text}</p> }
}

fn cjk(characters: usize, _: Signal<u32>) -> View {
    let mut random = fastrand::Rng::with_seed(1);
    let text: String = (0..characters).map(|_| random.char('\u{4e00}'..'\u{5500}')).collect();
    rsx! { <p class="p-4">{text}</p> }
}

fn table(rows: usize, turn: Signal<u32>) -> View {
    rsx! {
        <table class="w-full text-sm">
            {for row in 0..rows {
                <tr class="*:border *:px-2 odd:bg-slate-50">
                    <td>{if row == 3 { turn.get() as usize } else { row }}</td>
                    {for column in 1..8 { <td>{row * column * 131 % 9973} kPa</td> }}
                </tr>
            }}
        </table>
    }
}

fn cards(count: usize, class: Classes) -> View {
    rsx! {
        <div class="flex min-h-[200vh] flex-wrap content-start gap-4 bg-slate-100 p-4 pt-96 dark:bg-slate-950">
            {for card in 0..count {
                <div class="w-44 grow rounded-xl border border-slate-300 bg-white/70 text-slate-900 dark:border-slate-700 dark:bg-slate-900 dark:text-white" class={class}>
                    <h3 class="bg-sky-500/20 px-3 py-1 font-medium">Pump {card}</h3>
                    <p class="px-3 py-2 text-sm opacity-70">{card * 131 % 997} litres a minute</p>
                </div>
            }}
        </div>
    }
}

fn modal(count: usize, turn: Signal<u32>) -> View {
    rsx! {
        {cards(count, Classes::default())}
        <div class="fixed inset-0 grid place-items-center bg-black/30 backdrop-blur-sm">
            <p class="size-96 rounded-xl bg-white p-4 shadow-2xl">{turn}</p>
        </div>
    }
}

fn gradient(lines: usize, _: Signal<u32>) -> View {
    rsx! {
        <div class="bg-linear-to-br from-sky-400 via-white to-rose-400 p-8">
            {for line in 0..lines { <p>Pump {line}</p> }}
        </div>
    }
}

fn icons(count: usize, _: Signal<u32>) -> View {
    rsx! {
        <div class="flex min-h-[200vh] flex-wrap content-start gap-6 pt-96 text-sky-700">
            {for icon in 0..count {
                <svg class="size-6 fill-none stroke-current" viewBox="0 0 24 24" stroke-width="1.5">
                    <circle cx="12" cy="12" r="10" />
                    <path d={format!("M5 12l{} {}l7 -8", icon % 7, icon % 11)} />
                </svg>
            }}
        </div>
    }
}

fn images(count: usize, _: Signal<u32>) -> View {
    let png = |seed: u32| {
        let pixel = |x, y| image::Rgb([x as u8, y as u8, (seed * 13) as u8]);
        let mut file = Cursor::new(Vec::new());
        let picture = image::RgbImage::from_fn(256, 192, pixel);
        picture.write_to(&mut file, image::ImageFormat::Png).expect("a PNG in memory");
        Arc::<[u8]>::from(file.into_inner())
    };
    let files = stored((0..20).map(png).collect::<Vec<_>>());
    rsx! {
        <div class="flex min-h-[200vh] flex-wrap content-start gap-2">
            {for n in 0..count {
                <img src={files.with(|files| files[n % 20].clone())} alt="" class="size-28 rounded-lg object-cover">
            }}
        </div>
    }
}

fn groups(count: usize, _: Signal<u32>) -> View {
    rsx! {
        <ul class="has-[a:hover]:text-slate-600">
            {for row in 0..count {
                <li class="group flex h-10 items-center gap-2 has-[a:hover]:bg-sky-50">
                    <a href="#" class="w-96 group-hover:underline">Pump {row}</a>
                    <span class="invisible group-hover:visible">Open</span>
                </li>
            }}
        </ul>
    }
}

/// The milliseconds of a case's first frame and of its change, until drawn.
fn time(target: &Target, case: &Case, count: usize) -> [f64; 2] {
    let (page, value) = (signal(None::<View>), signal(0));
    let mut screen = Screen::new(target, SIZE, || rsx! { {page.get()} });
    if matches!(case.change, Change::ScrollAt4k) {
        screen.frame(|app| app.resize(SIZE[0] * 2, SIZE[1] * 2, 2.0));
    }
    let view = screen.app.run(|| (case.view)(count, value));
    screen.frame(|_| page.set(Some(view)));
    let first = screen.frames.pop().map_or(0.0, |frame| milliseconds(frame.until_drawn));
    // Pictures arrive from other threads.
    std::thread::sleep(std::time::Duration::from_millis(200));
    screen.frame(|app| point(app, 300.0, 10.0));
    screen.frames.clear();
    (1..=TURNS).for_each(|turn| screen.frame(|app| case.change.apply(app, turn, value)));
    [first, milliseconds(screen.percentile(50, |frame| frame.until_drawn))]
}

/// The milliseconds to build and draw a list of tiles by hand, and to redraw one tile.
fn time_list(target: &Target, count: usize) -> [f64; 2] {
    let tile = |n: usize| Rect::new((n % 97 * 19) as f32, (n / 97 * 17 % 1060) as f32, 40.0, 16.0);
    let (mut presenter, mut list) = (target.presenter(), DisplayList::new());
    let mut swapchain = SwapchainCompositor::new(SIZE[0], SIZE[1], 1.0);
    let mut draw = |list: &DisplayList, damage: Rect| {
        swapchain.damage_tracker.add_damage(damage);
        swapchain.render_and_present(list, &mut *presenter, false).expect("the list was drawn");
        target.finish();
    };
    let whole = Rect::new(0.0, 0.0, SIZE[0] as f32, SIZE[1] as f32);
    draw(&list, whole);
    let started = Instant::now();
    for (n, bounds) in (0..count / 2).map(tile).enumerate() {
        list.push(DrawCommand::DrawRoundedRect {
            bounds,
            color: Color::rgb(30, 41, 59),
            border_radius: BorderRadius::all(4.0),
            border_width: EdgeInsets::all(1.0),
            border_color: Some(Color::WHITE),
        });
        list.push(DrawCommand::DrawText {
            origin: (bounds.x + 2.0, bounds.y),
            text: n.to_string(),
            font_size: 11.0,
            line_height: 16.0,
            font_weight: FontWeight::default(),
            color: Color::WHITE,
        });
    }
    draw(&list, whole);
    let (first, started) = (milliseconds(started.elapsed()), Instant::now());
    (0..TURNS as usize).for_each(|turn| draw(&list, tile(turn * 61)));
    [first, milliseconds(started.elapsed()) / f64::from(TURNS)]
}

pub fn run(target: &Target) {
    println!("| Content | Change | First frame, ms | x10 | Change, ms | x10 |");
    let row = |name: &str, count: usize, change: Change, time: &dyn Fn(usize) -> [f64; 2]| {
        let ([first, next], [first_10, next_10]) = (time(count), time(count * 10));
        println!(
            "| {count} {name} | {change:?} | {first:.1} | {first_10:.1} | {next:.2} | {next_10:.2} |"
        );
    };
    for case in &CASES {
        row(case.name, case.count, case.change, &|count| time(target, case, count));
    }
    row("hand-built commands", 2000, Change::Value, &|count| time_list(target, count));
}
