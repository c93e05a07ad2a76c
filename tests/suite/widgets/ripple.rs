use strata::{event::Button, prelude::*, testing::Harness};

use super::ms;

const WHITE: [u8; 4] = [255; 4];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const RED: [u8; 4] = [255, 0, 0, 255];

fn pill() -> View {
    rsx! {
        <button class="flex h-20 w-60 items-center justify-around rounded-full bg-[#00f] outline-none"
                ref={tinted_ripple(Color::rgb(255, 0, 0))}>
            <span class="size-10 bg-white" />
            <span class="relative size-10 bg-white" />
        </button>
    }
}

#[test]
fn a_wave_spreads_from_the_press_over_the_children_and_stays_inside_the_corners() {
    for backend in crate::support::backends() {
        let mut app = Harness::builder().size(300, 100).backend(backend).mount(pill).unwrap();
        let before = app.screenshot();
        app.move_mouse(20.0, 40.0);
        app.mouse_down(Button::Primary);
        app.advance(ms(50));
        let early = app.screenshot();
        assert_eq!(
            [early.pixel(20, 40), early.pixel(60, 40), early.pixel(130, 40)],
            [RED, RED, BLUE]
        );

        app.settle();
        assert!(app.is_idle(), "a wave that is held needs no frames");
        let held = app.screenshot();
        assert_eq!([held.pixel(236, 40), held.pixel(180, 40)], [RED; 2]);
        assert_eq!([held.pixel(3, 3), held.pixel(236, 76), held.pixel(242, 40)], [WHITE; 3]);

        app.mouse_up(Button::Primary);
        app.advance(ms(100));
        let fading = app.frame();
        assert_eq!((fading.nodes_laid_out, fading.bindings_run), (0, 0));
        assert!(fading.pixels_damaged < 245 * 85, "{fading:?}");
        app.settle();
        assert!(app.screenshot() == before && app.is_idle());
    }
}

#[test]
fn a_key_starts_a_wave_in_the_middle() {
    let mut app = Harness::builder().size(300, 100).mount(pill).unwrap();
    app.press("Tab");
    app.press("Enter");
    app.advance(ms(30));
    let picture = app.screenshot();
    assert_eq!([picture.pixel(120, 40), picture.pixel(20, 40)], [RED, BLUE]);
    app.settle();
    assert_eq!(app.screenshot().pixel(120, 40), BLUE);
}
