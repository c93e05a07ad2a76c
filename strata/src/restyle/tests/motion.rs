//! CSS Transitions 1 and CSS Animations 1.

use super::*;
use crate::restyle::Activity;

impl Page {
    /// The style at `millis` on the clock.
    fn at(&mut self, millis: u64, node: NodeId) -> &ComputedStyle {
        self.now = Duration::from_millis(millis);
        self.style(node)
    }

    #[track_caller]
    fn expect_opacity(&mut self, node: NodeId, expected: &[(u64, f32)]) {
        for &(millis, expected) in expected {
            let opacity = self.at(millis, node).opacity();
            assert!((opacity - expected).abs() < 1e-3, "{opacity} at {millis} ms");
        }
    }
}

#[test]
fn a_transition_waits_out_its_delay_and_then_follows_its_easing() {
    let mut page = Page::new();
    let node = page
        .div("transition-opacity duration-1000 delay-100 ease-[ease] hover:opacity-0 hover:z-5");
    page.run();
    assert_eq!(page.restyle.activity(), Activity::Idle);
    page.hover(node, true);
    assert_eq!(page.z(node), 5, "a property that is not listed jumps");
    // `ease` is at 0.8024 half-way.
    page.expect_opacity(node, &[(0, 1.0), (100, 1.0), (600, 1.0 - 0.8024)]);
    assert_eq!(page.restyle.activity(), Activity::Finite);
    page.expect_opacity(node, &[(1100, 0.0)]);
    assert_eq!(page.restyle.activity(), Activity::Idle);
    page.now *= 2;
    assert_eq!(page.run(), 0);
}

#[test]
fn a_reversed_transition_takes_as_long_as_it_has_run() {
    let mut page = Page::new();
    let node = page.div("transition duration-1000 ease-linear hover:opacity-0");
    page.run();
    page.hover(node, true);
    page.expect_opacity(node, &[(0, 1.0), (400, 0.6)]);
    page.hover(node, false);
    page.expect_opacity(node, &[(400, 0.6), (600, 0.8)]);
    page.set_classes(node, 1, "opacity-30");
    page.expect_opacity(node, &[(600, 0.8), (1100, 0.55), (1600, 0.3)]);
}

#[test]
fn children_inherit_a_moving_colour_and_a_ring_grows_beside_a_shadow() {
    let mut page = Page::new();
    let node =
        page.div("shadow-xs transition duration-100 ease-linear hover:text-white hover:ring-4");
    let child = page.add(node, Tag::Span, "");
    let shadow = page.style(node).box_shadow()[0];
    page.hover(node, true);
    page.run();
    assert_eq!(page.at(20, child).color(), Color::rgb(51, 51, 51));
    let layers = page.at(50, node).box_shadow();
    assert_eq!((layers[0].shadow.spread_radius.round(), layers[1]), (2.0, shadow));
}

#[test]
fn only_a_starting_style_makes_an_element_that_appears_move() {
    let mut page = Page::new();
    let plain = page.div("hidden transition duration-100 opacity-0 hover:block hover:opacity-100");
    let entering = page.div("transition duration-100 ease-linear starting:opacity-0");
    page.expect_opacity(entering, &[(0, 0.0), (50, 0.5)]);
    page.hover(plain, true);
    page.expect_opacity(plain, &[(50, 1.0)]);
}

#[test]
fn an_endless_animation_runs_until_it_is_hidden() {
    let mut page = Page::new();
    let parent = page.div("");
    let node = page.add(parent, Tag::Div, "animate-pulse");
    page.restyle.hold_endless(true);
    page.expect_opacity(node, &[(0, 1.0), (1000, 1.0)]);
    assert_eq!(page.restyle.activity(), Activity::Idle);
    page.restyle.hold_endless(false);
    page.expect_opacity(node, &[(1000, 1.0), (1500, 0.75), (2000, 0.5), (5000, 1.0)]);
    assert_eq!(page.restyle.activity(), Activity::Endless);
    page.set_classes(parent, 0, "hidden");
    page.run();
    assert_eq!(page.restyle.activity(), Activity::Idle);
}

#[test]
fn an_animation_alternates_pauses_and_fills() {
    let mut page = Page::new();
    page.theme =
        Theme::parse("@keyframes fade { from { opacity: 0.2 } to { opacity: 0.6 } }").unwrap();
    let node = page
        .div("animate-[fade_1s_linear_100ms_2_alternate_both] hover:[animation-play-state:paused]");
    page.expect_opacity(node, &[(0, 0.2), (350, 0.3), (1350, 0.5)]);
    page.hover(node, true);
    page.expect_opacity(node, &[(1350, 0.5), (2350, 0.5)]);
    assert_eq!(page.restyle.activity(), Activity::Idle);
    page.hover(node, false);
    page.expect_opacity(node, &[(2350, 0.5), (2600, 0.4), (9000, 0.2)]);
    assert_eq!(page.restyle.activity(), Activity::Idle);
}

#[test]
fn a_discrete_transition_keeps_an_element_shown_while_it_fades() {
    let mut page = Page::new();
    let fading = "transition duration-100 ease-linear hover:hidden hover:opacity-0";
    let nodes = [page.div(fading), page.div(&format!("{fading} transition-discrete"))];
    page.run();
    nodes.into_iter().for_each(|node| page.hover(node, true));
    page.expect_opacity(nodes[1], &[(0, 1.0), (90, 0.1)]);
    assert_eq!(nodes.map(|node| page.style(node).display()), [Display::None, Display::Block]);
    assert_eq!(page.at(100, nodes[1]).display(), Display::None);
    assert_eq!(page.restyle.activity(), Activity::Idle);
}
