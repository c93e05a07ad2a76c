//! `<img>` elements and background images.

use std::{rc::Rc, sync::LazyLock};

use rustc_hash::FxHashMap;
use strata_layout::{NodeId, Replaced};
use strata_render::{
    compositor::{Content, DrawCommand},
    image::{Image, ImageSource},
};
use strata_style::{
    Tag,
    geom::{EdgeInsets, Rect, Size},
    types::{BorderRadius, Color},
};

use super::{
    decode::Picture,
    library::{Library, State, User},
    natural::{DEFAULT_SIZE, natural_size},
    source::Source,
    svg::FontCache,
};
use crate::{
    document::{Change, Document},
    view::classes,
};

#[derive(Default)]
pub(super) struct Images {
    library: Library,
    elements: FxHashMap<NodeId, Element>,
}

#[derive(Default)]
struct Element {
    source: Option<Source>,
    /// What it shows in place of a picture.
    fallback: Option<NodeId>,
    has_picture: bool,
}

impl Images {
    pub fn update(&mut self, document: &mut Document, fonts: &mut FontCache) {
        for index in 0..document.changes().len() {
            match document.changes()[index] {
                Change::Created(node)
                | Change::Attribute(node, "src" | "alt" | "width" | "height")
                    if document.tree.contains(node)
                        && document.tree.tag(node) == Some(Tag::Img) =>
                {
                    self.load(document, node, fonts);
                }
                Change::Removed(node) => {
                    if let Some(source) =
                        self.elements.remove(&node).and_then(|element| element.source)
                    {
                        self.library.release(&source, User::Element(node));
                    }
                }
                _ => {}
            }
        }
        while let Some((state, users)) = self.library.pop_arrival() {
            users.into_iter().for_each(|user| self.show(document, user, &state));
        }
    }

    pub fn fetch(&mut self, document: &mut Document, fonts: &mut FontCache) -> bool {
        let mut found = false;
        while let Some(path) = document.compositor.pop_image_request() {
            let user = User::Background(path);
            let state =
                self.library.acquire(&Source::new(path), user, || fonts.get(document.tree.fonts()));
            self.show(document, user, &state);
            found |= matches!(state, State::Ready(_));
        }
        found
    }

    fn load(&mut self, document: &mut Document, node: NodeId, fonts: &mut FontCache) {
        let (user, text) = (User::Element(node), document.attribute(node, "src").map(str::trim));
        let source = text.filter(|text| !text.is_empty()).map(Source::new);
        let acquire =
            |source| self.library.acquire(source, user, || fonts.get(document.tree.fonts()));
        let state = source.as_ref().map_or(State::Broken, acquire);
        let element = self.elements.entry(node).or_default();
        if let Some(old) = std::mem::replace(&mut element.source, source)
            && element.source.as_ref() != Some(&old)
        {
            self.library.release(&old, user);
        }
        self.show(document, user, &state);
    }

    fn show(&mut self, document: &mut Document, user: User, state: &State) {
        match (user, state) {
            (User::Element(node), _) => {
                if let Some(element) = self.elements.get_mut(&node) {
                    element.show(document, node, state);
                }
            }
            (User::Background(path), State::Ready(Picture { image, natural, .. })) => {
                document.compositor.set_image(path, image.clone(), concrete_size(*natural));
            }
            (User::Background(_), _) => {}
        }
    }
}

/// CSS Images 3 §4.3.1, with no size specified.
fn concrete_size(Replaced { width, height, ratio }: Replaced) -> Size {
    let width = width.or(height.zip(ratio).map(|(height, ratio)| height * ratio));
    let width = width.unwrap_or(DEFAULT_SIZE.width);
    Size::new(width, height.or(ratio.map(|ratio| width / ratio)).unwrap_or(DEFAULT_SIZE.height))
}

impl Element {
    fn show(&mut self, document: &mut Document, node: NodeId, state: &State) {
        // As in a browser, the old picture stays until the new one is there.
        if self.has_picture && matches!(state, State::Loading) {
            return;
        }
        self.has_picture = matches!(state, State::Ready(_));
        self.fallback.take().into_iter().for_each(|fallback| document.remove(fallback));
        let stated = natural_size(|name| document.attribute(node, name), 16.0);
        let reserved = Replaced {
            width: stated.width.or(Some(0.0)),
            height: stated.height.or(Some(0.0)),
            ..stated
        };
        let (natural, content) = match state {
            State::Loading => (Some(reserved), None),
            State::Ready(picture) => {
                (Some(picture.natural), Some(Content::Image(picture.image.clone())))
            }
            // HTML §15.4.2
            State::Broken => match document.attribute(node, "alt").map(str::to_owned) {
                Some(alt) if !alt.is_empty() => {
                    let height = stated.ratio.and(stated.height);
                    self.fallback = Some(alt_text(document, node, &alt, height));
                    (None, None)
                }
                None if stated.ratio.is_none() && self.source.is_some() => {
                    (Some(Size::new(ICON_SIZE, ICON_SIZE).into()), Some(frame()))
                }
                _ => (Some(reserved), Some(frame())),
            },
        };
        document.tree.set_replaced(node, natural);
        document.compositor.set_content(node, content);
    }
}

const ICON_SIZE: f32 = 16.0;

/// A small landscape with a corner torn off.
static ICON: LazyLock<Option<ImageSource>> = LazyLock::new(|| {
    const SIDE: i32 = 32;
    let color = |x: i32, y: i32| match () {
        _ if !(2..SIDE - 2).contains(&x) || x + y > 48 => [0; 4],
        _ if !(4..SIDE - 4).contains(&x) || !(2..SIDE - 2).contains(&y) => [150, 150, 150, 255],
        _ if y > 18 + (x - 12).abs() / 2 => [88, 174, 57, 255],
        _ => [198, 216, 244, 255],
    };
    let pixels = (0..SIDE * SIDE).flat_map(|at| color(at % SIDE, at / SIDE)).collect();
    Image::from_rgba(SIDE as u32, SIDE as u32, pixels).ok().map(ImageSource::from)
});

/// Puts the icon and `alt` into the image. They are generated content, which queries pass over.
fn alt_text(document: &mut Document, image: NodeId, alt: &str, height: Option<f32>) -> NodeId {
    let holder = document.create_element(Tag::Placeholder);
    let (icon, text) = (document.create_element(Tag::Span), document.tree.create_text(alt));
    document.set_classes(icon, 0, classes!("float-start size-4"));
    document.tree.set_replaced(icon, Some(Size::new(ICON_SIZE, ICON_SIZE).into()));
    document.compositor.set_content(icon, ICON.clone().map(Content::Image));
    document.set_classes(
        holder,
        0,
        classes!("static inline-block align-top whitespace-normal text-inherit"),
    );
    if let Some(height) = height {
        document
            .set_declaration(holder, strata_style::Declaration::height(strata_style::px(height)));
    }
    document.insert(holder, icon, None);
    document.insert(holder, text, None);
    document.insert(image, holder, None);
    holder
}

/// What an image without a picture or a text shows: the icon, in a frame if there is room.
fn frame() -> Content {
    Content::Painter(Rc::new(|layout, _, commands| {
        let bounds = layout.content_box();
        let room = bounds.width.min(bounds.height) - ICON_SIZE;
        let inset = if room >= 2.0 { 2.0 } else { 0.0 };
        if inset > 0.0 {
            let (widths, color) = (EdgeInsets::all(1.0), Color::rgb(192, 192, 192));
            commands.push(DrawCommand::DrawBorder {
                bounds,
                widths,
                color,
                border_radius: BorderRadius::all(0.0),
            });
        }
        if let Some(image) = ICON.clone().filter(|_| room >= 0.0) {
            let icon = Rect::new(bounds.x + inset, bounds.y + inset, ICON_SIZE, ICON_SIZE);
            commands.push(DrawCommand::DrawImage {
                shape: icon.into(),
                tile: icon.into(),
                image,
                pixelated: false,
            });
        }
    }))
}
