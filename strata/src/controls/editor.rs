//! A text with a selection and a history. It knows nothing of layout.

use std::{collections::VecDeque, ops::Range};

use unicode_segmentation::{GraphemeCursor, UnicodeSegmentation};

/// As many steps as Chromium keeps.
const HISTORY: usize = 1000;

/// How far one key moves or deletes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Unit {
    Grapheme,
    Word,
    All,
}

/// What made an edit. A run of typing, or of deleting, is undone as one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Cause {
    Typing,
    Deleting,
    Other,
}

/// Undoes an edit: puts `text` back in place of `range`.
struct Step {
    range: Range<usize>,
    text: String,
    selection: (usize, usize),
}

#[derive(Default)]
pub(super) struct Editor {
    text: String,
    anchor: usize,
    head: usize,
    /// The part of the text that an input method has not committed. The history never holds it.
    composition: Option<Range<usize>>,
    undo: VecDeque<Step>,
    redo: Vec<Step>,
    run: Option<Cause>,
    /// How many bytes at the start and at the end no edit has touched since this was last taken.
    untouched: Option<(usize, usize)>,
}

impl Editor {
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The end of the selection that moves, where the caret is.
    pub fn head(&self) -> usize {
        self.head
    }

    pub fn selection(&self) -> Range<usize> {
        self.anchor.min(self.head)..self.anchor.max(self.head)
    }

    pub fn composition(&self) -> Option<Range<usize>> {
        self.composition.clone()
    }

    pub fn take_untouched(&mut self) -> Option<(usize, usize)> {
        self.untouched.take()
    }

    /// Starts over with another text, and the caret at its end.
    pub fn reset(&mut self, text: &str) {
        let end = text.len();
        *self = Self {
            text: text.to_owned(),
            anchor: end,
            head: end,
            untouched: Some((0, 0)),
            ..Self::default()
        };
    }

    pub fn move_to(&mut self, offset: usize, extend: bool) {
        self.finish_composition();
        self.head = self.text.floor_char_boundary(offset);
        self.anchor = if extend { self.anchor } else { self.head };
        self.run = None;
    }

    pub fn select(&mut self, range: Range<usize>) {
        self.move_to(range.start, false);
        self.move_to(range.end, true);
    }

    pub fn step(&mut self, unit: Unit, forward: bool, extend: bool) {
        let selection = self.selection();
        let collapses = unit == Unit::Grapheme && !extend && !selection.is_empty();
        let edge = if forward { selection.end } else { selection.start };
        self.move_to(if collapses { edge } else { self.next_stop(unit, forward) }, extend);
    }

    fn next_stop(&self, unit: Unit, forward: bool) -> usize {
        let (text, head) = (self.text.as_str(), self.head);
        let is_word = |(_, part): &(usize, &str)| part.chars().any(|c| !c.is_whitespace());
        let mut cursor = GraphemeCursor::new(head, text.len(), true);
        let stop = match (unit, forward) {
            (Unit::Grapheme, true) => cursor.next_boundary(text, 0).ok().flatten(),
            (Unit::Grapheme, false) => cursor.prev_boundary(text, 0).ok().flatten(),
            (Unit::Word, true) => text[head..]
                .split_word_bound_indices()
                .find(is_word)
                .map(|(at, word)| head + at + word.len()),
            (Unit::Word, false) => {
                text[..head].split_word_bound_indices().rfind(is_word).map(|(at, _)| at)
            }
            (Unit::All, _) => None,
        };
        stop.unwrap_or(if forward { text.len() } else { 0 })
    }

    /// Deletes the selection, or else one unit next to the caret.
    pub fn delete(&mut self, unit: Unit, forward: bool) {
        match self.selection() {
            selection if selection.is_empty() => {
                let stop = self.next_stop(unit, forward);
                self.edit(stop.min(self.head)..stop.max(self.head), "", Cause::Deleting);
            }
            selection => self.edit(selection, "", Cause::Other),
        }
    }

    /// Puts `text` in place of the selection, or of what is being composed.
    pub fn insert(&mut self, text: &str, cause: Cause) {
        self.compose("", None);
        self.edit(self.selection(), text, cause);
    }

    /// Shows an input method's unfinished text at the caret. Empty text withdraws it.
    pub fn compose(&mut self, text: &str, caret: Option<usize>) {
        let range = match self.composition.take() {
            Some(range) => range,
            None if text.is_empty() => return,
            None => {
                self.edit(self.selection(), "", Cause::Typing);
                self.head..self.head
            }
        };
        self.splice(range.clone(), text);
        self.head = range.start + text.floor_char_boundary(caret.unwrap_or(text.len()));
        self.anchor = self.head;
        self.composition = (!text.is_empty()).then(|| range.start..range.start + text.len());
    }

    /// Keeps what is being composed, as if it had been typed.
    pub fn finish_composition(&mut self) {
        if let Some(range) = self.composition() {
            let composed = self.text[range].to_owned();
            self.insert(&composed, Cause::Typing);
        }
    }

    pub fn undo(&mut self) {
        self.finish_composition();
        if let Some(step) = self.undo.pop_back() {
            let end = step.range.end;
            let redo = Step { selection: (end, end), ..self.apply(step) };
            self.redo.push(redo);
        }
    }

    pub fn redo(&mut self) {
        self.finish_composition();
        let redone = self.redo.pop().map(|step| self.apply(step));
        self.undo.extend(redone);
    }

    /// Returns the step that reverses this one.
    fn apply(&mut self, step: Step) -> Step {
        let range = step.range.start..step.range.start + step.text.len();
        let reverse = Step {
            range,
            text: self.splice(step.range, &step.text),
            selection: (self.anchor, self.head),
        };
        ((self.anchor, self.head), self.run) = (step.selection, None);
        reverse
    }

    fn edit(&mut self, range: Range<usize>, text: &str, cause: Cause) {
        if range.is_empty() && text.is_empty() {
            return;
        }
        let (end, continues) =
            (range.start + text.len(), self.run == Some(cause) && cause != Cause::Other);
        let step = self.apply(Step { range, text: text.to_owned(), selection: (end, end) });
        match self.undo.back_mut().filter(|_| continues) {
            Some(last) if cause == Cause::Typing => last.range.end = end,
            Some(last) if end < last.range.start => {
                (last.range, last.text) = (end..end, step.text + &last.text)
            }
            Some(last) => last.text += &step.text,
            None => self.undo.push_back(step),
        }
        if self.undo.len() > HISTORY {
            self.undo.pop_front();
        }
        self.redo.clear();
        self.run = Some(cause);
    }

    /// Returns what was there.
    fn splice(&mut self, range: Range<usize>, text: &str) -> String {
        let (start, end) = self.untouched.unwrap_or((usize::MAX, usize::MAX));
        self.untouched = Some((start.min(range.start), end.min(self.text.len() - range.end)));
        let old = self.text[range.clone()].to_owned();
        self.text.replace_range(range, text);
        old
    }
}

/// The word, or the run of spaces, that a double click at `offset` selects.
pub(crate) fn word_around(text: &str, offset: usize) -> Range<usize> {
    let line = text[..text.floor_char_boundary(offset)].rfind('\n').map_or(0, |at| at + 1);
    let words =
        text[line..].split_word_bound_indices().map(|(at, word)| line + at..line + at + word.len());
    words.take_while(|word| word.start <= offset).last().unwrap_or(offset..offset)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_treat_a_grapheme_as_one_character() {
        let mut editor = Editor::default();
        editor.reset("a👨‍👩‍👧e\u{301}");
        editor.delete(Unit::Grapheme, false);
        editor.step(Unit::Grapheme, false, false);
        assert_eq!((editor.text(), editor.head()), ("a👨‍👩‍👧", 1));
    }

    #[test]
    fn random_edits_undo_and_redo_exactly_and_report_what_they_touched() {
        for seed in 0..300 {
            let mut random = fastrand::Rng::with_seed(seed);
            let (mut editor, first) = (Editor::default(), "one twö\nthree");
            editor.reset(first);
            for _ in 0..40 {
                let before = editor.text().to_owned();
                editor.take_untouched();
                let text = ["a", " ", "é", "日本", "\n", ""][random.usize(..6)];
                let unit = [Unit::Grapheme, Unit::Grapheme, Unit::Word][random.usize(..3)];
                match random.u8(..8) {
                    0 | 1 => editor.insert(text, Cause::Typing),
                    2 => editor.compose(text, None),
                    3 | 4 if editor.composition().is_none() => editor.delete(unit, random.bool()),
                    5 => editor.undo(),
                    _ => editor.step(unit, random.bool(), random.bool()),
                }
                let after = editor.text();
                let (start, end) = editor.untouched.unwrap_or((after.len().max(before.len()), 0));
                assert_eq!(before[..start], after[..start], "seed {seed}");
                assert_eq!(before[before.len() - end..], after[after.len() - end..], "seed {seed}");
            }
            editor.finish_composition();
            let (last, steps) = (editor.text().to_owned(), editor.undo.len());
            (0..steps).for_each(|_| editor.undo());
            assert_eq!(editor.text(), first, "seed {seed}");
            (0..steps).for_each(|_| editor.redo());
            assert_eq!(editor.text(), last, "seed {seed}");
        }
    }
}
