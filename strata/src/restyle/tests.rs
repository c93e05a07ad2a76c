//! The pass on a bare document. Expected values follow from Tailwind's CSS and the CSS specs.

mod incremental;
mod motion;

use std::{rc::Rc, time::Duration};

use strata_layout::{NodeId, Tree, text::Fonts};
use strata_style::{
    ComputedStyle, Declaration, ElementState, Environment, Tag,
    compile::{Theme, class_list, style_list},
    geom::Size,
    percent, px,
    types::{Color, Dimension, Display, FontFamily, LengthPercentage, TextAlign, VerticalAlign},
};

use super::Restyle;
use crate::document::Document;

struct Page {
    document: Document,
    restyle: Restyle,
    theme: Theme,
    root: NodeId,
    now: Duration,
}

impl Page {
    fn new() -> Self {
        let document = Document::new(Tree::new(Fonts::new()));
        let root = document.tree.root();
        let mut page = Self {
            document,
            restyle: Restyle::default(),
            theme: Theme::default(),
            root,
            now: Duration::ZERO,
        };
        page.resize(800.0);
        page
    }

    fn resize(&mut self, width: f32) {
        self.restyle.set_environment(Environment {
            viewport: Size::new(width, 600.0),
            ..Environment::default()
        });
    }

    fn add(&mut self, parent: NodeId, tag: Tag, classes: &str) -> NodeId {
        let node = self.document.create_element(tag);
        self.set_classes(node, 0, classes);
        self.document.insert(parent, node, None);
        node
    }

    fn div(&mut self, classes: &str) -> NodeId {
        self.add(self.root, Tag::Div, classes)
    }

    fn set_classes(&mut self, node: NodeId, rank: u16, classes: &str) {
        self.document.set_classes(node, rank, class_list(classes, &self.theme).unwrap());
    }

    fn hover(&mut self, node: NodeId, on: bool) {
        self.document.set_state(node, ElementState::HOVER, on);
    }

    /// Returns how many elements were styled.
    fn run(&mut self) -> u64 {
        let before = self.restyle.nodes_styled();
        self.restyle.run(&mut self.document, self.now);
        self.document.clear_changes();
        self.restyle.nodes_styled() - before
    }

    fn style(&mut self, node: NodeId) -> &ComputedStyle {
        self.run();
        self.document.tree.style(node)
    }

    /// The tests tell which rule won by the `z-*` that it sets.
    fn z(&mut self, node: NodeId) -> i32 {
        self.style(node).z_index().unwrap_or(0)
    }

    /// All text below `node`, generated text included.
    fn text(&mut self, node: NodeId) -> String {
        self.run();
        self.document.subtree(node).filter_map(|node| self.document.tree.text(node)).collect()
    }
}

#[test]
fn conflicts_resolve_by_variant_then_attribute_then_tailwinds_order() {
    let mut page = Page::new();
    let node = page.div("z-20 z-3");
    assert_eq!(page.z(node), 20);
    page.set_classes(node, 1, "z-1");
    assert_eq!(page.z(node), 1);
    page.set_classes(node, 0, "md:z-5 sm:z-6 lg:z-7 hover:z-4");
    assert_eq!(page.z(node), 5);
    page.hover(node, true);
    assert_eq!(page.z(node), 4);
    page.document.set_classes(node, 2, style_list("z-index: 8", &page.theme).unwrap());
    assert_eq!(page.z(node), 8);
    page.document.set_declaration(node, Declaration::z_index(9));
    assert_eq!(page.z(node), 9);
    page.set_classes(node, 1, "z-2!");
    assert_eq!(page.z(node), 2);
}

#[test]
fn a_parents_rules_for_its_children_keep_their_specificity() {
    let mut page = Page::new();
    let parent = page.div("space-y-2 *:z-1 [&>p]:z-2");
    let [first, second, last] = [(Tag::Div, "z-9"), (Tag::P, "mb-1"), (Tag::Div, "")]
        .map(|(tag, classes)| page.add(parent, tag, classes));
    let grandchild = page.add(first, Tag::P, "");
    assert_eq!([first, second, grandchild].map(|node| page.z(node)), [1, 2, 0]);
    let margins = [first, second, last].map(|node| page.style(node).margin_bottom());
    assert_eq!(margins, [8.0, 4.0, 0.0].map(|px| Some(LengthPercentage::Px(px))));
}

#[test]
fn structural_variants_match_as_their_selectors_do() {
    use Tag::{B, I};
    for (variant, expected) in [
        ("first", "10000"),
        ("not-last", "11110"),
        ("odd", "10101"),
        ("nth-[3n+2]", "01001"),
        ("nth-[-n+2]", "11000"),
        ("nth-last-2", "00010"),
        ("first-of-type", "11000"),
        ("nth-last-of-type-2", "01010"),
        ("[b+&]", "01001"),
        ("[&:has(+b)]", "00110"),
    ] {
        let mut page = Page::new();
        let nodes = [B, I, I, B, B].map(|tag| page.add(page.root, tag, &format!("{variant}:z-1")));
        assert_eq!(nodes.map(|node| page.z(node).to_string()).concat(), expected, "{variant}");
    }
}

#[test]
fn relational_variants_follow_the_element_that_they_name() {
    let mut page = Page::new();
    let outer = page.div("group/outer has-checked:z-1");
    let inner = page.add(outer, Tag::Div, "group");
    let before = page.add(inner, Tag::Div, "peer-checked:z-1");
    let peer = page.add(inner, Tag::Input, "peer");
    let after = page.add(inner, Tag::Div, "peer-checked:z-1");
    let leaf = page.add(after, Tag::Div, "group-hover:z-1 group-data-[tone=warm]/outer:z-2");
    page.hover(outer, true);
    assert_eq!(page.z(leaf), 0);
    page.hover(inner, true);
    assert_eq!(page.z(leaf), 1);
    page.document.set_attribute(outer, "data-tone", Some("warm"));
    assert_eq!(page.z(leaf), 2);
    page.document.set_state(peer, ElementState::CHECKED, true);
    assert_eq!([outer, before, after].map(|node| page.z(node)), [1, 0, 1]);
}

#[test]
fn variables_are_inherited_and_slots_are_not() {
    let mut page = Page::new();
    let parent = page.div("ring-red-500");
    let child = page.add(parent, Tag::Div, "bg-(--accent) w-[calc(var(--share,1)*10px)] ring-2");
    assert_eq!(page.style(child).background_color(), Color::TRANSPARENT);
    assert_eq!(page.style(child).box_shadow()[0].shadow.color, Color::BLACK);
    page.document.set_declaration(parent, Declaration::variable("--accent", Color::rgb(1, 2, 3)));
    page.document.set_declaration(parent, Declaration::variable("--share", 2.5));
    assert_eq!(page.style(child).background_color(), Color::rgb(1, 2, 3));
    assert_eq!(page.style(child).width(), Dimension::Length(LengthPercentage::Px(25.0)));
}

#[test]
fn bad_live_values_give_a_sane_style() {
    let mut page = Page::new();
    let node = page.div("w-4");
    for (value, expected) in [(f32::NAN, 16.0), (-5.0, 0.0), (f32::INFINITY, 33_554_432.0)] {
        page.document.set_declaration(node, Declaration::width(px(value)));
        assert_eq!(page.style(node).width(), Dimension::Length(LengthPercentage::Px(expected)));
    }
}

#[test]
fn generated_boxes_come_and_go_with_their_rules() {
    let mut page = Page::new();
    let node = page.div("before:content-[attr(data-step)] hover:after:content-['!']");
    page.document.set_attribute(node, "data-step", Some("1"));
    page.hover(node, true);
    assert_eq!(page.text(node), "1!");
    let text = page.document.tree.create_text("-");
    page.document.insert(node, text, None);
    page.document.set_attribute(node, "data-step", Some("2"));
    assert_eq!(page.text(node), "2-!");
    page.hover(node, false);
    assert_eq!(page.text(node), "2-");
}

#[test]
fn list_items_are_numbered() {
    let mut page = Page::new();
    let list = page.add(page.root, Tag::Ol, "list-decimal marker:z-3");
    let items = [(); 3].map(|()| page.add(list, Tag::Li, ""));
    assert_eq!(page.text(list), "1. 2. 3. ");
    assert_eq!(page.z(page.document.tree.first_child(items[0]).unwrap()), 3);
    page.document.remove(items[0]);
    page.document.set_attribute(list, "start", Some("5"));
    assert_eq!(page.text(list), "5. 6. ");
    page.document.set_attribute(items[1], "value", Some("9"));
    page.document.set_attribute(list, "reversed", Some(""));
    assert_eq!(page.text(list), "9. 8. ");
}

#[test]
fn elements_start_from_the_user_agents_style() {
    let mut page = Page::new();
    let table = page.add(page.root, Tag::Table, "");
    let row = page.add(table, Tag::Tr, "");
    let header = page.add(row, Tag::Th, "");
    assert_eq!(page.style(header).text_align(), TextAlign::Center);
    assert_eq!(page.style(header).vertical_align(), VerticalAlign::Middle);
    page.set_classes(table, 0, "text-left border-spacing-x-2");
    page.set_classes(row, 0, "align-top");
    assert_eq!(page.style(table).border_spacing_y(), 0.0);
    assert_eq!(page.style(header).text_align(), TextAlign::Left);
    assert_eq!(page.style(header).vertical_align(), VerticalAlign::Top);

    let details = page.add(page.root, Tag::Details, "");
    let [summary, body] = [Tag::Summary, Tag::P].map(|tag| page.add(details, tag, "flex"));
    assert_eq!(
        [summary, body].map(|node| page.style(node).display()),
        [Display::Flex, Display::None]
    );
    page.document.set_state(details, ElementState::OPEN, true);
    page.document.set_attribute(summary, "hidden", Some(""));
    assert_eq!(
        [summary, body].map(|node| page.style(node).display()),
        [Display::None, Display::Flex]
    );
}

#[test]
fn a_theme_reaches_the_whole_page() {
    let mut page = Page::new();
    let css = "@theme { --font-sans: Brand; --color-brand: red } :root { --pad: 3px }
        @custom-variant dark (&:where(.dark, .dark *));";
    page.theme = Theme::parse(css).unwrap();
    let plain = page.div("");
    let node = page.add(plain, Tag::Div, "p-(--pad) bg-brand dark:z-1");
    assert_eq!(page.style(plain).font_family(), [FontFamily::Named("Brand")]);
    assert_eq!(page.style(node).padding_top(), LengthPercentage::Px(3.0));
    page.set_classes(plain, 0, "dark [--color-brand:blue]");
    assert_eq!((page.z(node), page.style(node).background_color()), (1, Color::rgb(0, 0, 255)));
}

#[test]
fn a_change_among_a_thousand_rows_restyles_only_what_reads_it() {
    let mut page = Page::new();
    let list = page.div("divide-y");
    let add_row = |page: &mut Page| {
        let row = page.add(list, Tag::Div, "group text-sm odd:bg-gray-50 hover:bg-white");
        [row, page.add(row, Tag::Span, "group-hover:underline"), page.add(row, Tag::Span, "")]
    };
    let rows: Vec<_> = (0..1000).map(|_| add_row(&mut page)).collect();
    page.div("lg:flex");
    page.div("w-[50vw]");
    assert_eq!(page.run(), 3004);
    assert!(page.restyle.cascade.computed < 20);
    assert!(Rc::ptr_eq(
        page.document.tree.style(rows[1][1]),
        page.document.tree.style(rows[901][1])
    ));
    assert_eq!(page.run(), 0);

    let [row, _, bar] = rows[500];
    page.hover(row, true);
    assert_eq!(page.run(), 2, "the row and its `group-hover:`");
    page.hover(list, true);
    assert_eq!(page.run(), 0);
    page.set_classes(row, 1, "ring-2");
    assert_eq!(page.run(), 1);
    add_row(&mut page);
    assert_eq!(page.run(), 4, "the new row, and the one that was last");
    page.resize(900.0);
    assert_eq!(page.run(), 1, "the `vw`");
    page.resize(1100.0);
    assert_eq!(page.run(), 2, "the `vw` and the `lg:`");

    let computed = page.restyle.cascade.computed;
    let mut addresses = std::collections::HashSet::new();
    for step in 0..50_u8 {
        page.document.set_declaration(bar, Declaration::width(percent(step.into())));
        assert_eq!(page.run(), 1);
        addresses.insert(Rc::as_ptr(page.document.tree.style(bar)));
    }
    assert_eq!(page.restyle.cascade.computed, computed);
    assert!(addresses.len() <= 3, "styles are recycled");
}

#[test]
fn a_very_deep_tree_needs_no_deep_stack() {
    let mut page = Page::new();
    let top = page.div("group");
    let leaf = (0..5000).fold(top, |parent, _| page.add(parent, Tag::Span, "text-[100%]"));
    page.set_classes(leaf, 1, "group-hover:z-1");
    assert_eq!(page.z(leaf), 0);
    page.hover(top, true);
    assert_eq!(page.z(leaf), 1);
}
