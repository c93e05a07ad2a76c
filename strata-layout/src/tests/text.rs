//! Shaping, fonts and carets.

use strata_style::{
    geom::Point,
    types::{FontFamily, FontWeight},
};

use super::Page;
use crate::{
    FragmentKind, NodeId, Rect,
    text::{FontRequest, Fonts},
};

const MONO: &[u8] = include_bytes!("../../fonts/JetBrainsMono-Regular.ttf");

/// A paragraph in which every character is 12 pixels wide, on lines 30 pixels high.
fn monospaced(classes: &str, text: &str) -> (Page, NodeId, NodeId) {
    let mut page = Page::new(800.0, 600.0);
    let block = page.add(page.root(), &format!("block font-mono text-[20px] {classes}"));
    let text = page.add_text(block, text);
    page.work();
    (page, block, text)
}

fn line_widths(classes: &str, text: &str) -> Vec<u32> {
    let (page, block, _) = monospaced(classes, text);
    page.tree
        .fragments(block)
        .iter()
        .map(|fragment| (fragment.rect.width / 12.0).round() as u32)
        .collect()
}

#[test]
fn cached_pieces_add_up_to_the_text_shaped_whole() {
    let fonts = Fonts::new();
    let mut shaper = fonts.shaper();
    let mut random = fastrand::Rng::with_seed(7);
    let words = ["AV", "To", "y.", "ms", "%", ".", ",", ":", " ", " ", "f", "(", ")", "é", "/s"];
    for family in [FontFamily::SansSerif, FontFamily::Monospace] {
        let request =
            FontRequest { families: [family].into(), weight: 600, ..FontRequest::default() };
        let font = shaper.select(&request);
        for _ in 0..200 {
            let text: String = (0..3)
                .map(|_| format!("{}{}", random.u32(..2000), words[random.usize(..words.len())]))
                .collect();
            let mut pieces = Vec::new();
            shaper.shape(font, 1.0, &text, 0..text.len(), false, &mut pieces);
            assert_eq!(pieces, shaper.shape_whole(font, &text), "{text}");
        }
    }
}

#[test]
fn text_is_kerned_across_nodes_but_not_against_a_space_that_vanishes() {
    let width = |parts: &[(&str, &str)]| {
        let mut page = Page::new(800.0, 600.0);
        let block = page.add(page.root(), "block w-fit text-5xl");
        for (classes, text) in parts {
            let span = page.add(block, classes);
            page.add_text(span, text);
        }
        page.rect(block).width
    };
    let whole = width(&[("", "now.")]);
    assert_eq!(width(&[("underline", "now"), ("", ". "), ("", " ")]), whole);
    assert!(width(&[("pr-px", "now"), ("", ".")]) > whole + 2.0);
}

#[test]
fn lines_break_where_browsers_break_them() {
    assert_eq!(line_widths("w-0", "one  two\nthree"), [3, 3, 5]);
    assert_eq!(line_widths("w-0", "/usr/local/bin a.b,c"), [14, 5]);
    assert_eq!(line_widths("w-0", "well-known -5 10-20"), [5, 5, 2, 3, 2]);
    assert_eq!(line_widths("w-0", "no\u{a0}break"), [8]);
    assert_eq!(line_widths("w-12 break-all", "a bcdefg"), [4, 4]);
    assert_eq!(line_widths("w-12 wrap-break-word", "a bcdefg"), [1, 4, 2]);
    assert_eq!(line_widths("w-0 whitespace-pre-line", "a  b \n c"), [1, 1, 1]);
    assert_eq!(line_widths("whitespace-pre", "a\tb\n\n  c"), [1, 3, 1, 0, 3]);
    assert_eq!(line_widths("w-15", "soft\u{ad}ware"), [4, 1, 4]);
    assert_eq!(line_widths("w-15 truncate", "truncated"), [4, 1]);
}

#[test]
fn carets_count_in_the_original_text() {
    let (page, block, text) = monospaced("w-15 uppercase", "  ab   cd é=>f");
    let caret = |offset| {
        let (holder, rect) = page.tree.caret(text, offset).unwrap();
        assert_eq!(holder, block);
        ((rect.x / 12.0).round() as u32, (rect.y / 30.0) as u32)
    };
    assert_eq!([0, 2, 3, 4, 7, 9].map(caret), [(0, 0), (0, 0), (1, 0), (2, 0), (3, 0), (5, 0)]);
    assert_eq!([10, 12, 13, 15].map(caret), [(0, 1), (1, 1), (2, 1), (4, 1)]);
    assert_eq!(page.tree.offset_at(block, Point::new(50.0, 5.0)), Some((text, 8)));
    assert_eq!(page.tree.offset_at(block, Point::new(500.0, 500.0)), Some((text, 15)));

    let mut selected = Vec::new();
    page.tree.selection_rects(text, 8..12, |_, rect| {
        selected.push((rect.x.round(), rect.width.round()))
    });
    assert_eq!(selected, [(48.0, 12.0), (0.0, 12.0)]);
}

#[test]
fn a_right_to_left_override_reverses_carets() {
    let (page, _, text) = monospaced("whitespace-pre", "a\u{202e}bcd\u{202c}e");
    let x = |offset| (page.tree.caret(text, offset).unwrap().1.x / 12.0).round();
    assert_eq!([0, 5, 6, 11].map(x), [0.0, 3.0, 2.0, 5.0]);
}

#[test]
fn an_added_font_applies_from_the_next_layout() {
    let fonts = Fonts::new();
    let mut page = Page::with_fonts(fonts.clone(), 800.0, 600.0);
    let block = page.add(page.root(), "block w-fit text-[20px]");
    page.add_text(block, "iiiii");
    assert!(page.rect(block).width < 30.0);
    fonts.set_default(MONO).unwrap();
    assert_eq!(page.rect(block), Rect::new(0.0, 0.0, 60.0, 30.0));
    assert_eq!(fonts.files().iter().filter(|(family, _)| family == "sans-serif").count(), 1);
}

#[test]
fn a_broken_font_is_an_error_that_names_its_family() {
    let fonts = Fonts::new();
    for bytes in [&b"not a font"[..], &[], &MONO[..200]] {
        assert!(fonts.add("Brand", bytes).unwrap_err().to_string().contains("`Brand`"));
    }
}

#[test]
fn a_family_without_bold_or_italic_gets_synthetic_ones() {
    let fonts = Fonts::new();
    fonts.add("Brand", MONO).unwrap();
    let mut page = Page::with_fonts(fonts, 800.0, 600.0);
    for (classes, synthetic) in [("font-[Brand]", true), ("font-mono", false), ("", false)] {
        let block = page.add(page.root(), &format!("block font-bold italic {classes}"));
        page.add_text(block, "x");
        page.work();
        let FragmentKind::Text { shaped, .. } = &page.tree.fragments(block)[0].kind else {
            panic!("no text")
        };
        let (face, _) = shaped.runs().next().unwrap();
        assert_eq!(
            (face.synthetic_bold(), face.synthetic_italic()),
            (synthetic, synthetic),
            "{classes}"
        );
    }
}

#[test]
fn odd_sizes_and_characters_give_finite_text() {
    let fonts = Fonts::new();
    for size in [0.0, -4.0, f32::NAN, f32::INFINITY, 16.0] {
        for text in ["", "a\u{2029}\u{202e}b\n\0", "\u{301}"] {
            let (shaped, baseline) = fonts.shape_line(text, size, size, FontWeight(0));
            assert!(
                shaped.width().is_finite()
                    && baseline.is_finite()
                    && shaped.ink_bounds().area().is_finite()
            );
        }
    }
}
