//! What a user does, as the harness does it.

use strata_style::geom::Point;

use super::{Harness, Query};
use crate::{
    embed::Input,
    event::{Button, Keystroke, Modifiers, PointerType::Mouse},
    input::{parse_keystroke, scroll},
};

impl Harness {
    /// Moves the mouse to a point of the window, in logical pixels.
    pub fn move_mouse(&mut self, x: f32, y: f32) {
        self.app.input(Input::PointerMove(Mouse, Point::new(x, y)));
        self.app.update();
    }

    /// Presses a button where the mouse is.
    pub fn mouse_down(&mut self, button: Button) {
        self.app.input(Input::PointerDown(Mouse, button));
    }

    /// Releases a button where the mouse is.
    pub fn mouse_up(&mut self, button: Button) {
        self.app.input(Input::PointerUp(Mouse, button));
    }

    /// Moves the mouse to the middle of an element, scrolling there first if it is out of sight.
    #[track_caller]
    pub fn hover(&mut self, query: impl Into<Query>) {
        let query = query.into();
        let node = self.get(query.clone());
        let mut document = self.app.host.edit();
        let Some(mut bounds) = document.bounds(node) else { panic!("{query} is not displayed") };
        let window = strata_layout::Rect::from_origin_size(Point::ZERO, document.tree.viewport());
        let hit = document.element_at(bounds.center());
        if !window.contains(bounds.center()) || !document.is_within(hit, node) {
            scroll::into_view(&mut document, node, scroll::Align::Nearest);
            bounds =
                document.bounds(node).and_then(|bounds| bounds.intersect(window)).unwrap_or(bounds);
        }
        drop(document);
        self.move_mouse(bounds.center().x, bounds.center().y);
    }

    /// Clicks the middle of an element, and so whatever is on top there.
    #[track_caller]
    pub fn click(&mut self, query: impl Into<Query>) {
        self.hover(query);
        // The clock stands still, so every further click would count as a double one.
        self.app.forget_clicks();
        self.mouse_down(Button::Primary);
        self.mouse_up(Button::Primary);
    }

    /// Clicks the middle of an element twice, quickly.
    #[track_caller]
    pub fn double_click(&mut self, query: impl Into<Query>) {
        self.click(query);
        self.mouse_down(Button::Primary);
        self.mouse_up(Button::Primary);
    }

    /// Turns the wheel where the mouse is, by logical pixels to the right and down.
    pub fn wheel(&mut self, delta_x: f32, delta_y: f32) {
        self.app.input(Input::Wheel(Point::new(delta_x, delta_y)));
    }

    /// Sets how far an element's content is scrolled. `"html"` is the page.
    #[track_caller]
    pub fn scroll_to(&mut self, query: impl Into<Query>, left: f32, top: f32) {
        let node = self.get(query);
        scroll::scroll_to(&mut self.app.host.edit(), node, Point::new(left, top));
    }

    /// Presses and releases a key, by its DOM name: `"Tab"`, `"Shift+Tab"`, `"Ctrl+a"`, `"Space"`.
    #[track_caller]
    pub fn press(&mut self, keys: &str) {
        match parse_keystroke(keys) {
            Ok(key) => self.strike(key),
            Err(why) => panic!("{why}"),
        }
    }

    /// Types text, key by key.
    pub fn type_text(&mut self, text: &str) {
        for character in text.chars() {
            let key = match character {
                '\n' => "Enter".to_owned(),
                '\t' => "Tab".to_owned(),
                _ => character.to_string(),
            };
            self.strike(Keystroke { key, ..Keystroke::default() });
        }
    }

    fn strike(&mut self, key: Keystroke) {
        let text = (key.key.chars().count() == 1).then(|| key.key.clone());
        self.app.input(Input::Modifiers(key.modifiers));
        self.app.input(Input::KeyDown(key.clone(), text));
        self.app.input(Input::KeyUp(key));
        self.app.input(Input::Modifiers(Modifiers::default()));
    }
}
