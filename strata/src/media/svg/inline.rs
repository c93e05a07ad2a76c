//! Inline `<svg>` elements.
//!
//! An `<svg>` is a replaced element whose content is its subtree, written out as XML. Equal XML is
//! one [`Drawing`], which is parsed when it is first painted at a size, so icons that repeat, or that
//! are out of view, cost little.

use std::{
    borrow::Borrow,
    cell::RefCell,
    hash::{Hash, Hasher},
    rc::Rc,
    sync::Arc,
};

use resvg::usvg::roxmltree;
use rustc_hash::{FxHashMap, FxHashSet};
use strata_layout::{LayoutNode, NodeId};
use strata_render::{
    compositor::{Content, DrawCommand},
    image::VectorImage,
};
use strata_style::{
    ComputedStyle, Tag,
    geom::{Rect, Size},
    types::Overflow,
};

use super::{
    fonts::{FontCache, SvgFonts},
    serialize::Writer,
    vector,
};
use crate::{
    document::{Change, Document},
    media::{decode::Error, natural::natural_size},
    report::report,
};

/// How much XML that nothing shows is kept, so that an icon's hover colour is parsed once.
const SPARE_BYTES: usize = 256 << 10;
/// How many sizes of one drawing stay parsed.
const SIZES: usize = 8;

#[derive(Default)]
pub(in crate::media) struct InlineSvgs {
    shown: FxHashMap<NodeId, Rc<Drawing>>,
    drawings: FxHashSet<Interned>,
    /// The XML in `drawings`, and the amount at which those that nothing shows are next dropped.
    bytes: usize,
    sweep_at: usize,
    /// Those that refer to an id in another `<svg>`, such as a sprite sheet.
    borrowers: FxHashSet<NodeId>,
    dirty: Vec<NodeId>,
    xml: String,
}

impl InlineSvgs {
    pub fn update(&mut self, document: &mut Document, restyled: &[NodeId], fonts: &mut FontCache) {
        if self.collect(document, restyled) {
            self.dirty.extend(&self.borrowers);
        }
        let mut dirty = std::mem::take(&mut self.dirty);
        dirty.sort_unstable();
        dirty.dedup();
        let mut ids = None;
        for &root in &dirty {
            let em = document.tree.style(root).font_size();
            let natural = natural_size(|name| document.attribute(root, name), em);
            document.tree.set_replaced(root, Some(natural));
            self.serialize(document, root, &mut ids);
            let drawing = self.intern(|| fonts.get(document.tree.fonts()));
            if self
                .shown
                .insert(root, drawing.clone())
                .is_none_or(|old| !Rc::ptr_eq(&old, &drawing))
            {
                document.compositor.set_content(root, Some(painter(drawing)));
            }
        }
        dirty.clear();
        self.dirty = dirty;
    }

    /// Finds the roots in which something changed. Says whether a borrower may be affected.
    fn collect(&mut self, document: &Document, restyled: &[NodeId]) -> bool {
        // A new `<svg>` is among the changes, so styles matter only while one is shown.
        let restyled = if self.shown.is_empty() { &[] } else { restyled };
        let mut lends = false;
        let changed = document.changes().iter().filter_map(|change| match *change {
            Change::Created(node) | Change::Children(node) | Change::Attribute(node, _) => {
                Some(node)
            }
            Change::Text(node) => Some(node),
            Change::Removed(node) => {
                lends |= self.shown.remove(&node).is_some();
                self.borrowers.remove(&node);
                None
            }
            _ => None,
        });
        let tree = &document.tree;
        let is_drawn =
            |&node: &NodeId| tree.contains(node) && tree.tag(node).is_none_or(Tag::is_svg);
        for node in changed.chain(restyled.iter().copied()).filter(is_drawn) {
            let inside = tree.ancestors(node).take_while(is_drawn);
            let root = inside.last().filter(|&root| tree.tag(root) == Some(Tag::Svg));
            self.dirty.extend(root.filter(|root| self.dirty.last() != Some(root)));
        }
        let has_ids = |&root: &NodeId| {
            document.subtree(root).skip(1).any(|node| document.attribute(node, "id").is_some())
        };
        !self.borrowers.is_empty() && (lends || self.dirty.iter().any(has_ids))
    }

    fn serialize(
        &mut self,
        document: &Document,
        root: NodeId,
        ids: &mut Option<FxHashMap<String, NodeId>>,
    ) {
        self.xml.clear();
        self.borrowers.remove(&root);
        let mut writer = Writer::root(document, root, &mut self.xml);
        while let Some(id) = writer.pop_missing() {
            self.borrowers.insert(root);
            let ids = ids.get_or_insert_with(|| {
                let in_svg = document
                    .subtree(document.tree.root())
                    .filter(|&node| document.tree.tag(node).is_some_and(Tag::is_svg));
                in_svg
                    .filter_map(|node| Some((document.attribute(node, "id")?.to_owned(), node)))
                    .collect()
            });
            ids.get(id).into_iter().for_each(|&node| writer.define(node));
        }
    }

    fn intern(&mut self, fonts: impl FnOnce() -> Arc<SvgFonts>) -> Rc<Drawing> {
        if let Some(Interned(drawing)) = self.drawings.get(self.xml.as_str()) {
            return drawing.clone();
        }
        if self.bytes > self.sweep_at {
            self.drawings.retain(|Interned(drawing)| Rc::strong_count(drawing) > 1);
            self.bytes = self.drawings.iter().map(|Interned(drawing)| drawing.xml.len()).sum();
            self.sweep_at = 2 * self.bytes + SPARE_BYTES;
        }
        self.bytes += self.xml.len();
        let drawing =
            Rc::new(Drawing { xml: self.xml.clone(), fonts: fonts(), sizes: RefCell::default() });
        self.drawings.insert(Interned(drawing.clone()));
        drawing
    }
}

/// A drawing, known by its XML.
struct Interned(Rc<Drawing>);

impl Borrow<str> for Interned {
    fn borrow(&self) -> &str {
        &self.0.xml
    }
}

impl PartialEq for Interned {
    fn eq(&self, other: &Self) -> bool {
        self.0.xml == other.0.xml
    }
}

impl Eq for Interned {}

impl Hash for Interned {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.xml.hash(state);
    }
}

/// The size of the content box, and whether what lies outside it shows.
type Viewport = (Size, bool);
/// A picture, and where it lies in the content box.
type Placed = Option<(VectorImage, Rect)>;

struct Drawing {
    /// What follows the root's size.
    xml: String,
    fonts: Arc<SvgFonts>,
    /// Percentages and `preserveAspectRatio` make each size a picture of its own. Oldest first.
    sizes: RefCell<Vec<(Viewport, Placed)>>,
}

fn painter(drawing: Rc<Drawing>) -> Content {
    Content::Painter(Rc::new(move |layout: &LayoutNode, style: &ComputedStyle, commands| {
        let content = layout.content_box();
        if !content.is_empty()
            && let Some((image, area)) =
                drawing.at((content.size(), style.overflow_x() == Overflow::Visible))
        {
            let area = area.translate(content.origin());
            let (shape, tile) = (area.into(), area.into());
            commands.push(DrawCommand::DrawImage {
                shape,
                tile,
                image: image.into(),
                pixelated: false,
            });
        }
    }))
}

impl Drawing {
    fn at(&self, viewport: Viewport) -> Placed {
        let mut sizes = self.sizes.borrow_mut();
        if let Some((_, placed)) = sizes.iter().find(|(other, _)| *other == viewport) {
            return placed.clone();
        }
        let placed = self.parse(viewport).map_err(|error| {
            if sizes.is_empty() {
                report(format_args!("can't draw an `<svg>`: {error}"));
            }
        });
        if sizes.len() == SIZES {
            sizes.remove(0);
        }
        sizes.push((viewport, placed.clone().ok()));
        placed.ok()
    }

    fn parse(&self, (size, overflows): Viewport) -> Result<(VectorImage, Rect), Error> {
        let Size { width, height } = size;
        let xml = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"{}</svg>"#,
            self.xml
        );
        let tree = vector::parse(&roxmltree::Document::parse(&xml)?, &self.fonts, 0)?;
        let mut area = Rect::new(0.0, 0.0, width, height);
        if let Some(ink) = tree.root().abs_layer_bounding_box().filter(|_| overflows) {
            let ink = Rect::new(ink.x(), ink.y(), ink.width(), ink.height()).round_out();
            // The compositor expects a painter to stay this near its box.
            area = ink
                .intersect(area.inflate(width.max(height).floor()))
                .map_or(area, |ink| ink.union(area));
        }
        Ok((vector::picture(tree, area), area))
    }
}
