//! 3D: the render targets, and the elements in markup. The reference pictures are in `conformance`.

mod devices;
mod elements;
pub mod gltf;
mod gltf_rules;
mod interaction;
mod layers;
mod models;
mod on_gpu;
mod points;
mod shaders;
mod targets;

use std::{cell::RefCell, rc::Rc};

use strata::{
    prelude::*,
    report::on_report,
    testing::{Backend, Harness},
};

const BLACK: [u8; 4] = [0, 0, 0, 255];
const WHITE: [u8; 4] = [255; 4];
const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

/// What has been reported or logged, oldest first.
#[derive(Clone, Default)]
struct Log(Rc<RefCell<Vec<String>>>);

impl Log {
    fn push(&self, entry: impl Into<String>) {
        self.0.borrow_mut().push(entry.into());
    }

    fn take(&self) -> Vec<String> {
        self.0.take()
    }

    /// Checks that there has been one entry since the last look, and that it has these words.
    #[track_caller]
    fn expect_one(&self, words: &str) {
        let entries = self.take();
        assert!(
            entries.len() == 1 && entries[0].contains(words),
            "{words:?} is not alone in {entries:?}"
        );
    }
}

/// Shows content on a black canvas of 100 by 100 pixels, with ten pixels to a unit and the origin in
/// the middle, as seen from 10 along +Z. Unlit colours come out as they are written.
fn stage(backend: Backend, content: impl FnOnce() -> View3D) -> (Harness, Log) {
    mount(backend, || {
        let content = content();
        rsx! {
            <Canvas3D id="canvas" class="size-[100px] bg-black" environment="none" tone_mapping="none">
                <OrthographicCamera height=10.0 position={[0.0, 0.0, 10.0]} />
                {content}
            </Canvas3D>
        }
    })
}

/// A settled app, and its reports.
fn mount(backend: Backend, view: impl FnOnce() -> View) -> (Harness, Log) {
    let reports = Log::default();
    let sink = reports.clone();
    let view = move || {
        on_report(move |report| sink.push(&report.message));
        view()
    };
    let mut app = Harness::builder().size(400, 200).backend(backend).mount(view).unwrap();
    app.settle();
    (app, reports)
}

/// The colour on a [`stage`] just right of and below a point.
fn color_at(app: &mut Harness, x: f32, y: f32) -> [u8; 4] {
    app.screenshot().pixel((50.0 + x * 10.0) as u32, (50.0 - y * 10.0) as u32)
}

#[track_caller]
fn assert_near(found: [u8; 4], expected: [u8; 4], tolerance: u8) {
    let is_near =
        found.iter().zip(expected).all(|(found, expected)| found.abs_diff(expected) <= tolerance);
    assert!(is_near, "{found:?} is not {expected:?}");
}

/// An unlit square, two units wide, that faces the camera.
#[component]
fn Card(#[prop(into)] color: Live<Color>, #[prop(into, default)] position: Live<Vec3>) -> View3D {
    rsx! {
        <Mesh position={position}>
            <PlaneGeometry width=2.0 height=2.0 />
            <BasicMaterial color={color} />
        </Mesh>
    }
}
