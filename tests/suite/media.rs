//! `<img>`, background images and inline `<svg>`.

use std::{cell::RefCell, io::Cursor, path::PathBuf, rc::Rc};

use image::{ImageEncoder, ImageFormat, RgbImage};
use strata::{prelude::*, testing::Harness};

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const WHITE: [u8; 4] = [255; 4];

type Reports = Rc<RefCell<Vec<String>>>;

fn mount(view: View) -> (Harness, Reports) {
    let reports = Reports::default();
    let log = reports.clone();
    let root = || {
        strata::report::on_report(move |report| log.borrow_mut().push(report.to_string()));
        view
    };
    let mut app = Harness::builder().size(400, 200).mount(root).unwrap();
    app.settle();
    (app, reports)
}

fn size(app: &mut Harness, id: &str) -> (f32, f32) {
    app.bounds(id).map(|bounds| (bounds.width, bounds.height)).unwrap()
}

/// Red on the left and blue on the right.
fn halves(width: u32, height: u32) -> RgbImage {
    RgbImage::from_fn(width, height, |x, _| {
        image::Rgb(if x < width / 2 { [255, 0, 0] } else { [0, 0, 255] })
    })
}

fn encoded(image: &RgbImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn file(name: &str, bytes: &[u8]) -> PathBuf {
    let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(&path, bytes).unwrap();
    path
}

#[track_caller]
fn assert_near(found: [u8; 4], expected: [u8; 4]) {
    assert!(
        found.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 4),
        "{found:?} is not {expected:?}"
    );
}

#[test]
fn every_format_is_recognised_by_its_content() {
    let svg = r#"<svg xmlns="http://www.w3.org/2000/svg" width="64" height="32">
        <rect width="32" height="32" fill="red" /><rect x="32" width="32" height="32" fill="blue" /></svg>"#;
    let rasters = [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP, ImageFormat::Gif];
    let files = rasters.map(|format| encoded(&halves(64, 32), format));
    for bytes in files.into_iter().chain([format!("\u{feff}{svg}").into()]) {
        let path = file("misnamed.txt", &bytes);
        let (mut app, reports) = mount(rsx! { <img id="a" src={path}><img src={bytes}> });
        assert_eq!((size(&mut app, "#a"), reports.take()), ((64.0, 32.0), vec![]));
        let screen = app.screenshot();
        for y in [16, 48] {
            assert_near(screen.pixel(8, y), RED);
            assert_near(screen.pixel(56, y), BLUE);
        }
    }
}

#[test]
fn exif_rotation_is_applied() {
    // A TIFF header and one entry: orientation 6, a quarter turn clockwise.
    let exif = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let mut bytes = Vec::new();
    let mut encoder = image::codecs::jpeg::JpegEncoder::new(&mut bytes);
    encoder.set_exif_metadata(exif.to_vec()).unwrap();
    halves(64, 32).write_with_encoder(encoder).unwrap();
    let (mut app, _) = mount(rsx! { <img id="a" src={bytes}> });
    assert_eq!(size(&mut app, "#a"), (32.0, 64.0));
    assert_near(app.screenshot().pixel(16, 8), RED);
    assert_near(app.screenshot().pixel(16, 56), BLUE);
}

#[test]
fn a_picture_is_read_once_for_all_its_users() {
    let (path, count) = (file("shared.png", &encoded(&halves(8, 8), ImageFormat::Png)), signal(1));
    let (mut app, reports) = mount(rsx! { {for _ in 0..count.get() { <img src={path}> }} });
    std::fs::remove_file(path).unwrap();
    count.set(3);
    app.settle();
    assert_eq!((app.screenshot().pixel(1, 20), reports.take()), (RED, vec![]));
}

#[test]
fn a_live_source_and_a_background_load_too() {
    let source = signal(
        "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2 1'/%3E"
            .to_owned(),
    );
    let (mut app, reports) = mount(rsx! {
        <div class="h-8 w-16 bg-[url(tests/conformance/assets/avatar.png)] bg-cover" />
        <img id="a" src={source} class="w-20">
    });
    assert_eq!(size(&mut app, "#a"), (80.0, 40.0));
    assert_ne!(app.screenshot().pixel(32, 16), WHITE);
    source.set(file("tall.png", &encoded(&halves(8, 16), ImageFormat::Png)).display().to_string());
    app.settle();
    assert_eq!((size(&mut app, "#a"), reports.take()), ((80.0, 160.0), vec![]));
}

/// The sizes are Chromium's.
#[test]
fn a_missing_picture_shows_its_alt_text_and_is_reported_once() {
    let (mut app, reports) = mount(rsx! {
        <div id="all">
            <img id="text" src="nowhere.png" alt="Plain alt">
            <img id="sized" src="nowhere.png" alt="Attrs" width="120" height="40">
            <img id="empty" src="nowhere.png" alt="" class="size-10">
        </div>
    });
    let sizes = ["#text", "#sized", "#empty"].map(|id| size(&mut app, id));
    assert_eq!(sizes, [(400.0, 24.0), (120.0, 40.0), (40.0, 40.0)]);
    let screen = app.screenshot();
    assert!((20..80).any(|x| screen.pixel(x, 12)[0] < 100), "the text is drawn");
    assert_eq!(app.text("#all"), "");
    let reports = reports.take();
    assert!(
        matches!(&reports[..], [one] if one.contains("nowhere.png") && one.contains("os error")),
        "{reports:?}"
    );
}

#[test]
fn bad_files_are_refused_with_their_cause() {
    let png = encoded(&halves(64, 64), ImageFormat::Png);
    let huge = file("huge.svg", b"<svg");
    std::fs::File::options().write(true).open(&huge).unwrap().set_len(65 << 20).unwrap();
    let deep = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg">{}{}</svg>"#,
        "<g>".repeat(50_000),
        "</g>".repeat(50_000)
    );
    for (path, cause) in [
        (file("cut.png", &png[..png.len() / 2]), "cut.png"),
        (file("words.png", b"not a picture"), "not PNG, JPEG"),
        (file("wide.png", &encoded(&halves(40_000, 1), ImageFormat::Png)), "40000x1"),
        (file("deep.svg", deep.as_bytes()), "deep.svg"),
        (huge, "64 MiB"),
        (env!("CARGO_TARGET_TMPDIR").into(), "not a regular file"),
        ("https://example.invalid/a.png".into(), "only files"),
    ] {
        let reports = mount(rsx! { <img src={path}> }).1.take();
        assert!(matches!(&reports[..], [one] if one.contains(cause)), "{reports:?}");
    }
}

#[test]
fn an_svg_file_reads_no_other_file() {
    let other = file("other.png", &encoded(&halves(8, 8), ImageFormat::Png));
    let svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><image href="{}" width="8" height="8" /></svg>"#,
        other.display()
    );
    let (mut app, _) = mount(rsx! { <img id="a" src={svg.into_bytes()}> });
    assert_eq!((size(&mut app, "#a"), app.screenshot().pixel(1, 1)), ((8.0, 8.0), WHITE));
}

#[test]
fn an_svg_follows_its_attributes_classes_and_children() {
    let (width, dots) = (signal(10), signal(0));
    let (mut app, _) = mount(rsx! {
        <svg id="a" class="group size-10 text-[#f00]" viewBox="0 0 40 40" fill="currentColor">
            <rect class="group-hover:fill-[#00f]" width={width} height="10" />
            {for n in 0..dots.get() { <circle cx={5 + 10 * n} cy="30" r="4" /> }}
        </svg>
    });
    let probe =
        |app: &mut Harness| [(5, 5), (25, 5), (15, 30)].map(|(x, y)| app.screenshot().pixel(x, y));
    assert_eq!(probe(&mut app), [RED, WHITE, WHITE]);
    width.set(30);
    dots.set(2);
    assert_eq!(probe(&mut app), [RED, RED, RED]);
    app.hover("#a");
    assert_eq!(probe(&mut app), [BLUE, BLUE, RED]);
}

#[test]
fn an_svg_can_use_a_symbol_of_another() {
    let color = signal("red");
    let (mut app, _) = mount(rsx! {
        <svg class="size-10"><use href="#square" /></svg>
        <svg class="hidden"><symbol id="square" viewBox="0 0 1 1"><rect width="1" height="1" fill={color} /></symbol></svg>
    });
    assert_eq!(app.screenshot().pixel(20, 20), RED);
    color.set("blue");
    assert_eq!(app.screenshot().pixel(20, 20), BLUE);
}

#[test]
fn svg_properties_work_in_a_style_attribute() {
    let (mut app, _) = mount(rsx! {
        <svg class="size-10">
            <linearGradient id="g"><stop stop-color="red" style="stop-color: blue;" /></linearGradient>
            <rect width="40" height="40" fill="red" style="fill: url(#g); opacity: 1" />
            <path d="M0 5H40" stroke="red" style="stroke-width: 4; stroke-dasharray: 10 20" />
        </svg>
    });
    let screen = app.screenshot();
    assert_eq!([5, 20, 35].map(|x| screen.pixel(x, 5)), [RED, BLUE, RED]);
}

#[test]
fn an_svg_is_sharp_at_any_scale() {
    let view = || rsx! { <svg class="size-3" viewBox="0 0 36 36"><rect x="1" width="1" height="36" fill="red" /></svg> };
    let screen = Harness::builder().size(20, 20).scale(3.0).mount(view).unwrap().screenshot();
    assert_eq!([0, 1, 2].map(|x| screen.pixel(x, 5)), [WHITE, RED, WHITE]);
}

#[test]
fn svg_text_is_drawn_and_is_only_ever_text() {
    let label = signal("");
    let (mut app, reports) =
        mount(rsx! { <svg><text y="30" class="text-3xl" fill="red">{label}</text></svg> });
    assert!(!app.screenshot().pixels().contains(&RED));
    label.set("</text>&\0\"H");
    assert!(app.screenshot().pixels().contains(&RED));
    assert_eq!(reports.take(), [""; 0]);
}

#[test]
fn bad_numbers_in_an_svg_leave_the_rest_drawn() {
    for bad in [f32::NAN, f32::INFINITY, -5.0, 1e30] {
        let (mut app, _) = mount(rsx! {
            <svg width="20" height="20" viewBox={format!("0 0 {bad} 0")}>
                <circle r={bad} stroke="blue" stroke-width={bad} stroke-dasharray={bad} />
                <rect width="20" height="20" fill="red" />
            </svg>
        });
        assert_eq!(app.screenshot().pixel(10, 10), RED, "{bad}");
    }
}
