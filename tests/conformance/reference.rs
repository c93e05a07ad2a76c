//! A case's `.json`: how Chromium was set up, and what it measured.

use std::path::Path;

use serde_json::Value;
use strata::prelude::Rect;

pub enum Step {
    Hover(String),
    Click(String),
    Press(String),
    Scroll(String, f32, f32),
}

#[derive(Default)]
pub struct Reference {
    pub is_scene: bool,
    pub size: (u32, u32),
    pub scale: f32,
    pub dark: bool,
    pub steps: Vec<Step>,
    /// Selectors, and the border boxes of their elements.
    pub boxes: Vec<(String, Rect)>,
    pub text: Vec<Rect>,
    /// Controls in the browser's own look.
    pub ignored: Vec<Rect>,
}

impl Reference {
    /// A case with no `.json` is a 3D scene.
    pub fn beside(case: &Path) -> Self {
        let Ok(text) = std::fs::read_to_string(case.with_extension("json")) else {
            return Self { is_scene: true, size: (400, 300), scale: 1.0, ..Self::default() };
        };
        let json: Value = serde_json::from_str(&text).expect("the reference is JSON");
        let list = |key: &str| json[key].as_array().into_iter().flatten();
        let boxes = json["boxes"].as_object().into_iter().flatten();
        Self {
            is_scene: false,
            size: (number(&json["width"]) as u32, number(&json["height"]) as u32),
            scale: number(&json["scale"]),
            dark: json["dark"] == true,
            steps: list("steps").map(step).collect(),
            boxes: boxes.map(|(id, value)| (format!("#{id}"), rect(value))).collect(),
            text: list("text").map(rect).collect(),
            ignored: list("ignored").map(rect).collect(),
        }
    }
}

fn number(value: &Value) -> f32 {
    value.as_f64().or_else(|| value.as_str()?.parse().ok()).expect("a number") as f32
}

fn rect(value: &Value) -> Rect {
    Rect::new(number(&value[0]), number(&value[1]), number(&value[2]), number(&value[3]))
}

fn step(value: &Value) -> Step {
    let target = value[1].as_str().expect("a step has a target");
    let selector = format!("#{target}");
    match value[0].as_str() {
        Some("hover") => Step::Hover(selector),
        Some("click") => Step::Click(selector),
        Some("press") => Step::Press(target.to_owned()),
        Some("scroll") => Step::Scroll(selector, number(&value[2]), number(&value[3])),
        other => panic!("unknown step {other:?}"),
    }
}
