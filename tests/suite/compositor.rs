//! Paint order, hit-testing, damage and the work that a frame costs.

mod hand_built;
mod hit;
mod order;
mod paint;
mod random_edits;
mod random_page;
mod work;

use strata::{prelude::*, testing::Harness};

const WHITE: [u8; 4] = [255, 255, 255, 255];
const BLACK: [u8; 4] = [0, 0, 0, 255];
const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

/// A settled app of 200 by 200 pixels.
fn mount(view: View) -> Harness {
    let mut app = Harness::builder().size(200, 200).mount(|| view).expect("software always mounts");
    app.settle();
    app
}
