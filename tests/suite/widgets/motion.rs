use std::f64::consts::TAU;

use strata::{prelude::*, testing::Harness, widgets::Animate};
use strata_render::math3d::{Quat, Vec3};

use super::{mount, ms};

fn moving<T: Animate>(
    start: T,
    follow: impl FnOnce(Signal<T>) -> Live<T>,
) -> (Harness, (Signal<T>, Live<T>)) {
    mount(|| {
        let target = signal(start);
        ((target, follow(target)), View::default())
    })
}

fn linear<T: Animate>(target: Signal<T>) -> Live<T> {
    Tween::linear(ms(1000)).follow(move || target.get())
}

#[test]
fn a_spring_follows_the_equation_of_motion_through_an_interruption() {
    for bounce in [0.0, 0.4] {
        let config = Spring { period: ms(500), bounce };
        let (mut app, (target, value)) = moving(0.0, |to| config.follow(move || to.get()));
        let (frequency, damping) = (TAU / 0.5, 1.0 - f64::from(bounce));
        let (mut position, mut velocity) = (0.0, 0.0);
        for (goal, milliseconds) in [(100.0, 90), (-40.0, 35), (-40.0, 200), (10.0, 120)] {
            target.set(goal);
            app.advance(ms(milliseconds));
            for _ in 0..milliseconds * 1000 {
                let force = frequency * (frequency * (goal - position) - 2.0 * damping * velocity);
                velocity += force * 1e-6;
                position += velocity * 1e-6;
            }
            assert!((value.peek() - position).abs() < 0.01, "{} for {position}", value.peek());
        }
    }
}

#[test]
fn settle_waits_for_motion_which_ends_on_its_target_and_asks_for_no_more_frames() {
    let (mut app, width) = mount(|| {
        let width = signal(10.0);
        let (sprung, eased) = (spring(move || width.get()), tween(ms(3000), move || width.get()));
        (width, rsx! { <p style:width={px(sprung.get())} style:height={px(eased.get())} /> })
    });
    app.frame();
    assert!(app.is_idle());
    width.set(200.0);
    assert_eq!(app.bounds("p").unwrap().size(), Size::new(10.0, 10.0));
    assert!(!app.is_idle());
    app.settle();
    assert_eq!(app.bounds("p").unwrap().size(), Size::new(200.0, 200.0));
    assert!(app.is_idle());
}

#[test]
fn a_spring_comes_to_rest_after_a_change_as_small_as_a_rounding_error() {
    let (mut app, (target, value)) = moving(0.3f64, |to| spring(move || to.get()));
    target.set(0.1 + 0.2);
    app.advance(ms(2000));
    app.frame();
    assert!(app.is_idle() && value.peek() == 0.1 + 0.2);
}

#[test]
fn an_interrupted_tween_sets_out_from_where_it_is() {
    let (mut app, (target, value)) = moving(Vec3::ZERO, linear);
    target.set(Vec3::new(100.0, 0.0, 8.0));
    app.advance(ms(250));
    assert!(value.peek().abs_diff_eq(Vec3::new(25.0, 0.0, 2.0), 1e-3));
    target.set(Vec3::new(5.0, 10.0, 2.0));
    app.advance(ms(500));
    assert!(value.peek().abs_diff_eq(Vec3::new(15.0, 5.0, 2.0), 1e-3));
}

#[test]
fn a_colour_fades_without_darkening() {
    let (mut app, (target, value)) = moving(Color::rgb(255, 100, 0), linear);
    target.set(Color::TRANSPARENT);
    app.advance(ms(400));
    assert_eq!(value.peek(), Color::rgba(255, 100, 0, 153));
}

#[test]
fn a_rotation_turns_the_shorter_way() {
    let turn = |degrees: f32| Quat::from_rotation_y(degrees.to_radians());
    let (mut app, (target, value)) = moving(turn(10.0), linear);
    target.set(turn(250.0));
    app.advance(ms(250));
    assert!(value.peek().angle_between(turn(-20.0)) < 2e-3);

    let (mut app, (target, value)) = moving(turn(10.0), |to| spring(move || to.get()));
    target.set(turn(350.0));
    for _ in 0..20 {
        app.advance(ms(30));
        assert!(value.peek().is_normalized() && value.peek().angle_between(turn(0.0)) < 0.18);
    }
    app.settle();
    assert_eq!(value.peek(), turn(350.0));
}

#[test]
fn what_has_no_path_jumps() {
    let follows: [fn(Signal<f32>) -> Live<f32>; 4] = [
        linear,
        |to| spring(move || to.get()),
        |to| tween(ms(0), move || to.get()),
        |to| Spring { period: ms(0), bounce: f32::NAN }.follow(move || to.get()),
    ];
    for follow in follows {
        let (mut app, (target, value)) = moving(0.0, follow);
        for goal in [f32::NAN, 1.0, f32::INFINITY, 2.0] {
            target.set(goal);
            app.frame();
            assert_eq!(value.peek().to_bits(), goal.to_bits());
            assert!(app.is_idle());
        }
        target.set(3.0);
        app.settle();
        assert_eq!(value.peek(), 3.0);
    }
}

#[test]
fn motion_ends_with_its_component() {
    #[component]
    fn Needle(target: Live<f32>) -> View {
        let angle = tween(ms(60_000), move || target.get());
        rsx! { {angle} }
    }
    let (mut app, target) = mount(|| {
        let target = signal(1.0);
        (target, rsx! { {if target.get() > 0.0 { <Needle target={target} /> }} })
    });
    target.set(2.0);
    app.advance(ms(50));
    target.set(0.0);
    app.frame();
    assert!(app.is_idle());
}
