use std::{cell::Cell, f32::consts::PI, rc::Rc};

use strata::{charts::Image, prelude::*, testing::Harness};

use super::{RED, WHITE, is_red, mount};
use crate::support::backends;

#[test]
fn it_redraws_for_what_it_read_and_for_its_own_size_and_colour() {
    let (width, other, wide) = (signal(10.0), signal(0), signal(false));
    let runs = Rc::new(Cell::new(0));
    let mut app = mount(100, 60, || {
        rsx! {
            <Canvas2D class="h-5 w-10 p-1 text-[#f00] hover:bg-black/1 dark:text-[#00f]" class:w-20={wide} draw={move |canvas| {
                runs.set(runs.get() + 1);
                let size = canvas.size();
                canvas.fill_rect(Rect::new(size.width - width.get(), 0.0, 500.0, 500.0), canvas.color());
            }} />
            <p>{other}</p>
        }
    });
    let row = |app: &mut Harness| {
        let shot = app.screenshot();
        let mut red = (0..100).filter(|&x| shot.pixel(x, 10) == RED);
        (red.next(), red.next_back())
    };
    assert_eq!((row(&mut app), runs.get()), ((Some(26), Some(35)), 1));
    other.set(1);
    app.hover("canvas");
    assert_eq!((row(&mut app), runs.get()), ((Some(26), Some(35)), 1));
    width.set(20.0);
    assert_eq!(row(&mut app), (Some(16), Some(35)));
    wide.set(true);
    assert_eq!(row(&mut app), (Some(56), Some(75)));
    app.app().set_dark(true);
    assert_eq!((app.screenshot().pixel(60, 10), runs.get()), ([0, 0, 255, 255], 4));
    assert!(app.is_idle());
}

#[test]
fn a_circle_has_its_area_and_a_sharp_edge_at_any_scale() {
    for backend in backends() {
        for scale in [1.0, 3.0] {
            let draw = |canvas: &mut Context2D| {
                canvas.fill(&Path2D::new().circle(25.0, 25.0, 20.0), "#f00")
            };
            let builder = Harness::builder().size(50, 50).scale(scale).backend(backend);
            let shot = builder.mount(|| rsx! { <Canvas2D draw={draw} /> }).unwrap().screenshot();
            let cover = shot.pixels().iter().map(|pixel| 1.0 - f32::from(pixel[1]) / 255.0);
            let radius = 20.0 * scale;
            assert!((cover.clone().sum::<f32>() / (PI * radius * radius) - 1.0).abs() < 0.02);
            // A curve of length L touches about 4L/π pixels.
            assert!(cover.filter(|part| *part > 0.0 && *part < 1.0).count() as f32 <= 8.5 * radius);
        }
    }
}

#[test]
fn caps_dashes_gradients_pictures_transforms_and_clips_land_where_the_web_puts_them() {
    let picture = Image::from_rgba(1, 1, RED.to_vec()).unwrap();
    let draw = move |canvas: &mut Context2D| {
        let line = |y| Path2D::through([(10.0, y), (50.0, y)]);
        canvas.stroke(&line(5.0), 6.0, "#f00");
        canvas.stroke(&line(15.0), StrokeStyle::new(6.0).cap(LineCap::Square), "#f00");
        canvas.stroke(&line(25.0), StrokeStyle::new(6.0).dashes(&[10.0], 5.0), "#f00");
        let stops = [(1.0, Color::WHITE), (0.0, Color::BLACK)];
        canvas.stroke(&line(35.0), 6.0, Paint::linear((10.5, 0.0), (50.5, 0.0), &stops));
        canvas.scoped(|canvas| {
            canvas.translate(90.0, 0.0);
            canvas.rotate(PI / 2.0);
            canvas.clip(&Path2D::new().rect(Rect::new(0.0, 0.0, 20.0, 10.0)));
            canvas.image(&picture, Rect::new(0.0, 0.0, 40.0, 40.0));
        });
        // A quarter turn clockwise from the right passes through the lower right.
        canvas.stroke(&Path2D::new().arc(70.0, 30.0, 20.0, 0.0, PI / 2.0), 4.0, "#f00");
        let broken = [(0.0, 55.0), (10.0, 55.0), (f32::NAN, 0.0), (30.0, 55.0), (40.0, 55.0)];
        canvas.stroke(&Path2D::through(broken), 4.0, "#f00");
    };
    for backend in backends() {
        let builder = Harness::builder().size(100, 60).backend(backend);
        let shot = builder.mount(|| rsx! { <Canvas2D draw={draw} /> }).unwrap().screenshot();
        for (x, y) in [(10, 5), (7, 15), (12, 25), (30, 25), (85, 15), (84, 44), (5, 55), (35, 55)]
        {
            assert_eq!(shot.pixel(x, y), RED, "{backend:?} at {x}, {y}");
        }
        for (x, y) in [(9, 5), (6, 15), (20, 25), (75, 15), (85, 25), (56, 44), (20, 55)] {
            assert_eq!(shot.pixel(x, y), WHITE, "{backend:?} at {x}, {y}");
        }
        assert!(shot.pixel(20, 35)[0].abs_diff(64) <= 2, "{backend:?}");
    }
}

#[test]
fn text_has_the_canvas_s_font_and_is_aligned() {
    let measured = signal(Size::ZERO);
    let mut app = mount(200, 60, || {
        rsx! {
            <Canvas2D class="font-mono text-[20px] text-[#f00]" draw={move |canvas| {
                measured.set(canvas.measure("HHHH", TextStyle::default()));
                canvas.text("HHHH", 100.0, 30.0, TextStyle::CENTERED);
            }} />
        }
    });
    // JetBrains Mono's glyphs are 0.6 em wide.
    assert!((measured.get().width - 48.0).abs() < 0.01);
    let shot = app.screenshot();
    let ink: Vec<_> = (0..200 * 60)
        .map(|n| (n % 200, n / 200))
        .filter(|&(x, y)| is_red(shot.pixel(x, y)))
        .collect();
    let (x, y) = ink.iter().fold((0, 0), |sum, at| (sum.0 + at.0, sum.1 + at.1));
    assert!((x / ink.len() as u32).abs_diff(100) <= 1 && (y / ink.len() as u32).abs_diff(30) <= 1);
}

#[test]
fn paths_of_any_numbers_are_harmless() {
    let odd = [f32::NAN, f32::INFINITY, f32::MAX, -1.0, 0.0, 1e-40, 20.0];
    let draw = move |canvas: &mut Context2D| {
        let mut rng = fastrand::Rng::with_seed(4);
        let mut n = || odd[rng.usize(..odd.len())];
        for _ in 0..100 {
            let path = Path2D::new().close().arc(n(), n(), n(), n(), n()).circle(n(), n(), n());
            let path =
                path.rounded_rect(Rect::new(n(), n(), n(), n()), n()).quad_to((n(), n()), n(), n());
            path.contains(n(), n());
            canvas.fill(&path, Paint::radial((n(), n()), n(), &[(n(), Color::BLACK)]));
            canvas.stroke(
                &path,
                StrokeStyle::new(n()).dashes(&[n()], n()),
                Paint::conic((n(), n()), n(), &[]),
            );
            canvas.text("x", n(), n(), TextStyle { size: Some(n()), ..TextStyle::CENTERED });
        }
        canvas.fill_rect(Rect::new(0.0, 0.0, 5.0, 5.0), "#f00");
    };
    assert_eq!(mount(30, 30, || rsx! { <Canvas2D draw={draw} /> }).screenshot().pixel(2, 2), RED);
}

#[test]
fn a_path_knows_what_it_covers() {
    let wedge =
        Path2D::new().move_to(0.0, 0.0).arc(0.0, 0.0, 10.0, 0.0, PI / 2.0).circle(30.0, 0.0, 5.0);
    let covered = [(5.0, 5.0), (8.0, 8.0), (-1.0, 5.0), (31.0, 1.0), (20.0, 1.0)]
        .map(|(x, y)| wedge.contains(x, y));
    assert_eq!(covered, [true, false, false, true, false]);
}
