//! Seeded nonsense for what Strata parses, and for paths. `STRATA_FUZZ=100` runs 100 times as much.
//!
//! Markup is scrambled in `strata-macros`, and glTF in `three/models.rs`.

use fastrand::Rng;
use strata::{prelude::*, testing::Harness};
use strata_style::compile::{Theme, class_list, style_list};

use crate::support::Reports;

const ODD_NUMBERS: [f32; 9] =
    [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, -1e20, 1e9, 1e-30, 0.0, -3.0];

const THEME: &str = "@import 'tailwindcss';
/* The brand. */
@theme {
  --color-*: initial;
  --color-brand: oklch(70% 0.1 200 / 50%);
  --color-ink: color-mix(in oklab, var(--color-brand) 40%, #123456);
  --spacing: calc(1px * 3);
  --breakpoint-wall: 120rem;
  --text-huge: 50px;
  --text-huge--line-height: 2;
  --font-display: 'Open Sans', serif;
  --animate-shake: shake 400ms cubic-bezier(0, 0, 1, 1) 2;
  @keyframes shake { 25%, 50% { translate: -4px 0; } to { opacity: 0.5; } }
}
@utility card { padding: --spacing(3); }
";
const THEMED: &str = "card bg-brand/50 text-ink text-huge font-display wall:p-2 animate-shake";

fn seeds(count: u64) -> impl Iterator<Item = Rng> {
    let factor = std::env::var("STRATA_FUZZ").map_or(1, |factor| factor.parse().unwrap());
    (0..count * factor).map(Rng::with_seed)
}

/// Replaces, drops or repeats a few short stretches.
fn mangle(text: &str, random: &mut Rng) -> String {
    const PIECES: &str = "[ ] ( ) { } : ; / - ! _ & , \\ ' \" é \u{feff} \0 \r % * @ # . + > ~ = 0 -1 1e39 \
        99999999999 NaN -- var( calc( min( url( /* */ group- not- has- nth- @theme initial";
    let (mut text, pieces): (Vec<char>, Vec<_>) =
        (text.chars().collect(), PIECES.split(' ').collect());
    for _ in 0..random.usize(1..4) {
        let start = random.usize(..=text.len());
        let end = random.usize(start..=text.len().min(start + 6));
        let new: Vec<char> = match random.u8(..4) {
            0 => Vec::new(),
            1 => text[start..end].repeat(random.usize(2..5)),
            _ => random.choice(&pieces).unwrap().chars().collect(),
        };
        text.splice(start..end, new);
    }
    text.into_iter().collect()
}

#[test]
fn a_theme_with_a_byte_order_mark_or_crlf_means_the_same() {
    let compiled = |css: &str| {
        let class = class_list(THEMED, &Theme::parse(css).unwrap()).unwrap();
        let view = || rsx! { <p class={class}>a</p> };
        Harness::builder().size(60, 120).mount(view).unwrap().screenshot()
    };
    assert_eq!(compiled(&format!("\u{feff}{}", THEME.replace('\n', "\r\n"))), compiled(THEME));
}

#[test]
fn a_mangled_theme_parses_or_names_its_place() {
    let mut parsed = 0;
    for mut random in seeds(400) {
        let css = mangle(THEME, &mut random);
        match Theme::parse(&css) {
            Ok(theme) => parsed += usize::from(class_list(THEMED, &theme).is_ok()),
            Err(error) => assert!(css.get(error.range).is_some(), "{css}"),
        }
    }
    assert!(parsed > 20, "{parsed}");
}

#[test]
fn a_mangled_class_is_an_error_or_can_be_drawn() {
    let written: Vec<_> =
        include_str!("../../strata-style/reference/written.txt").split_whitespace().collect();
    let (_reports, class, theme) = (Reports::listen(), signal(Classes::EMPTY), Theme::default());
    let view = move || {
        rsx! {
            <div class="h-8 overflow-hidden"><p class={class.get()}>a <b>b</b></p></div>
            <div class="fixed top-8 z-[2147483647] size-4 bg-[#0f0]" />
        }
    };
    let (mut app, mut drawn) = (Harness::builder().size(48, 48).mount(view).unwrap(), 0);
    for mut random in seeds(1000) {
        let text = mangle(random.choice(&written).unwrap(), &mut random);
        match class_list(&text, &theme)
            .or_else(|errors| style_list(text.trim_matches(['[', ']']), &theme).map_err(|_| errors))
        {
            Ok(list) => {
                class.set(list);
                assert_eq!(app.screenshot().pixel(8, 40), [0, 255, 0, 255], "{text}");
                drawn += 1;
            }
            Err(errors) => assert!(errors.into_iter().all(|error| text.get(error.range).is_some())),
        }
    }
    assert!(drawn > 20, "{drawn}");
}

#[test]
fn endless_nesting_in_a_class_or_a_theme_is_an_error() {
    let nested = |open: &str, inside: &str, close: &str| {
        format!("{}{inside}{}", open.repeat(5000), close.repeat(5000))
    };
    for class in [
        format!("w-[{}]", nested("calc(", "1px", ")")),
        format!("w-[calc({})]", nested("(", "1px", ")")),
        format!("w-[{}]", nested("var(--a,", "1px", ")")),
        format!("bg-[{}]", nested("color-mix(in_srgb,red,", "blue", ")")),
        format!("[&{}]:flex", nested(":not(", "a", ")")),
        format!("[@media{}]:flex", nested("(", "width>1px", ")")),
        nested("not-", "hover:flex", ""),
        nested("group-has-", "hover:flex", ""),
    ] {
        assert!(class_list(&class, &Theme::default()).is_err(), "{class:.30}");
    }
    let doubling: String =
        (1..60).map(|n| format!("--a{n}: var(--a{0}) var(--a{0});", n - 1)).collect();
    for css in [nested("@theme {", "", "}"), format!("@theme {{ --a0: 1px; {doubling} }}")] {
        assert!(Theme::parse(&css).is_err(), "{css:.30}");
    }
}

fn random_path(random: &mut Rng) -> Path2D {
    let mut path = Path2D::new();
    for _ in 0..random.usize(..8) {
        let [a, b, c, d, e, f] = [(); 6].map(|()| number(random));
        path = match random.u8(..9) {
            0 => path.move_to(a, b),
            1 | 2 => path.line_to(a, b),
            3 => path.quad_to((a, b), c, d),
            4 => path.cubic_to((a, b), (c, d), e, f),
            5 => path.elliptical_arc(a, b, (c, d), e, f),
            6 => path.circle(a, b, c),
            7 => path.rounded_rect(Rect::new(a, b, c, d), e),
            _ => path.close(),
        };
    }
    path
}

fn number(random: &mut Rng) -> f32 {
    if random.u8(..8) == 0 { random.choice(ODD_NUMBERS).unwrap() } else { random.f32() * 40.0 }
}

#[test]
fn wild_paths_leave_later_drawing_alone() {
    let (_reports, seed) = (Reports::listen(), signal(0));
    let data = move || {
        let mut random = Rng::with_seed(seed.get());
        let clean = format!(
            "M1 2 L30 {} c1 2 3 4 5 6 s1-2.5.5 3 Q1 2 3 4 t5 6 A9 {} 30 1 0 8 8 h9 V3z",
            number(&mut random),
            number(&mut random)
        );
        mangle(&clean, &mut random)
    };
    let view = move || {
        rsx! {
            <Canvas2D class="size-10" draw={move |canvas| {
                let random = &mut Rng::with_seed(seed.get());
                let path = random_path(random);
                path.contains(number(random), number(random));
                canvas.scoped(|canvas| {
                    canvas.rotate(number(random));
                    canvas.fill(&path, Color::BLACK);
                    let dashes = [number(random), number(random)];
                    canvas.stroke(&path, StrokeStyle::new(number(random)).dashes(&dashes[..random.usize(..3)], number(random)), Color::BLACK);
                });
                canvas.fill(&Path2D::new().circle(20.0, 20.0, 5.0), Color::rgb(0, 255, 0));
            }} />
            <svg class="size-10"><path d={data()} stroke="red" stroke-dasharray="2" /><circle cx="20" cy="20" r="5" fill="#0f0" /></svg>
        }
    };
    let mut app = Harness::builder().size(40, 80).mount(view).unwrap();
    for random in seeds(300) {
        seed.set(random.get_seed());
        let screen = app.screenshot();
        assert_eq!(
            [20, 60].map(|y| screen.pixel(20, y)),
            [[0, 255, 0, 255]; 2],
            "seed {}: {}",
            seed.peek(),
            data()
        );
    }
}

#[test]
fn a_shape_that_overflows_the_rasteriser_is_the_only_one_lost() {
    let reports = Reports::listen();
    let file =
        br#"<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40" viewBox="0 0 20 20">
        <path d="M1 2 L30 -1e20 c1 2 3 4 5 6 A9 9 30 1 0 8 8 h9 V3z" />
        <path d="M1 2 L30 -1e9 L4 9z" /><path d="M1 2 c1 2 3 4e6 -4e6 6z" />
        <rect x="10" y="10" width="5" height="5" fill="lime" /></svg>"#;
    let mut app = Harness::builder().size(40, 40).mount(|| rsx! { <img src={file}> }).unwrap();
    app.settle();
    let is_green = |at| app.screenshot().pixel(at, at) == [0, 255, 0, 255];
    assert_eq!([19, 20, 29, 30].map(is_green), [false, true, true, false]);
    reports.expect_one("a shape in an SVG was left out");
}

#[test]
fn an_arc_of_millions_of_curves_is_refused_at_once() {
    let reports = Reports::listen();
    let file = br#"<svg xmlns="http://www.w3.org/2000/svg"><path d="M0 0 A1e38 1e38 0 1 0 1e30 0" /></svg>"#;
    let view = || {
        rsx! {
            <svg class="size-10">
                <path d="M0 0 A1e-4 1e11 0 1 0 1e11 0" /><rect width="9" height="9" fill="lime" />
            </svg>
            <img src={file}>
        }
    };
    let mut app = Harness::builder().size(40, 40).mount(view).unwrap();
    app.settle();
    assert_eq!(app.screenshot().pixel(4, 4), [0, 255, 0, 255]);
    reports.expect_one("an arc with a radius over the limit");
}
