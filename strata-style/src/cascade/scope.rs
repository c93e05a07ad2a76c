//! What an element hands down to its children.

use std::rc::Rc;

use super::{Subject, variables::Inherited};
use crate::{
    Classes, ComputedStyle,
    compiled::{Extra, Rule},
    types::{ContainerType, Display, List},
};

#[derive(Clone, Copy, PartialEq)]
enum Reach {
    Own,
    Children,
    Descendants,
    Document,
}

/// Rules of one sheet that are tried on the same elements.
#[derive(Clone, Copy)]
pub(super) struct Reaching {
    pub rules: &'static [Rule],
    /// The sheet id that `&` stands for.
    pub host: u64,
    pub is_author: bool,
    pub classes: Classes,
    reach: Reach,
}

impl Reaching {
    #[inline]
    pub fn own(classes: Classes, is_author: bool) -> Self {
        Self { rules: classes.0.rules.0, host: classes.0.id, is_author, classes, reach: Reach::Own }
    }

    /// The sheet's rules for other elements.
    pub fn extras(classes: Classes, is_author: bool) -> impl Iterator<Item = Self> + Clone {
        let own = Self::own(classes, is_author);
        classes.0.extras.0.iter().filter_map(move |extra| match *extra {
            Extra::ForChildren(rules) => {
                Some(Self { rules: rules.0, reach: Reach::Children, ..own })
            }
            Extra::ForDescendants(rules) => {
                Some(Self { rules: rules.0, reach: Reach::Descendants, ..own })
            }
            Extra::ForDocument(host, rules) => {
                Some(Self { rules: rules.0, reach: Reach::Document, host, ..own })
            }
            Extra::Keyframes(..) | Extra::FontFace(..) => None,
        })
    }

    pub fn is_global(&self) -> bool {
        self.reach == Reach::Document
    }
}

impl PartialEq for Reaching {
    fn eq(&self, other: &Self) -> bool {
        (self.host, self.reach, self.is_author) == (other.host, other.reach, other.is_author)
    }
}

/// All that a child's style takes from its ancestors. While an element's scope stays equal, its
/// children need no restyling. The default is what the root inherits.
#[derive(Clone, Default, PartialEq)]
pub struct Scope {
    /// The inherited properties, with the others at their initial values.
    pub(super) style: ComputedStyle,
    pub(super) variables: Inherited,
    /// The ancestors' rules for their children and descendants.
    pub(super) reaching: List<Reaching>,
    /// How often an ancestor has added to `reaching`. One more that adds the same rules is one more
    /// element that `&` matches.
    hosts: usize,
    /// Whether the children are flex or grid items.
    pub(super) blockifies: bool,
    hidden: bool,
    /// Queries look for their container in the tree; this only makes them look again.
    containers: List<(ContainerType, Option<&'static str>)>,
}

impl Scope {
    /// A scope that inherits from `parent` and from nothing else.
    pub(crate) fn below(parent: &ComputedStyle) -> Self {
        let blockifies = parent.display().is_flex_or_grid();
        Self { style: ComputedStyle::inheriting(parent), blockifies, ..Self::default() }
    }

    pub(super) fn of(subject: &Subject, style: &ComputedStyle, variables: Inherited) -> Rc<Self> {
        let parent = subject.scope;
        let defaults =
            subject.defaults.iter().flat_map(|&classes| Reaching::extras(classes, false));
        let authored = subject.classes.iter().flat_map(|&classes| Reaching::extras(classes, true));
        let own = defaults.chain(authored).filter(|own| !own.is_global());
        let handed_down =
            parent.reaching.iter().copied().filter(|rules| rules.reach == Reach::Descendants);
        let is_new =
            |rules: &Reaching| rules.reach == Reach::Children || !parent.reaching.contains(rules);
        let container = (style.container_type(), style.container_name());
        let scope = Self {
            style: ComputedStyle::inheriting(style),
            variables,
            hosts: parent.hosts + own.clone().filter(|own| own.reach == Reach::Descendants).count(),
            reaching: handed_down.chain(own.filter(is_new)).collect(),
            blockifies: match style.display() {
                Display::Contents => parent.blockifies,
                display => display.is_flex_or_grid(),
            },
            hidden: parent.hidden || style.display() == Display::None,
            containers: match container.0 {
                ContainerType::Normal => parent.containers.clone(),
                _ => parent.containers.iter().copied().chain([container]).collect(),
            },
        };
        if scope == **parent { parent.clone() } else { Rc::new(scope) }
    }

    /// This scope with the inherited properties of `style`, which an animation has changed.
    pub fn animated(self: &Rc<Self>, style: &ComputedStyle) -> Rc<Self> {
        let style = ComputedStyle::inheriting(style);
        if style == self.style {
            self.clone()
        } else {
            Rc::new(Self { style, ..Self::clone(self) })
        }
    }

    /// Whether the element or an ancestor is `display: none`.
    #[inline]
    pub fn is_hidden(&self) -> bool {
        self.hidden
    }

    /// Carries an animation of the colour over to the lines along the text. This is the scope of
    /// the element's parent.
    pub fn redecorate(&self, style: &mut ComputedStyle) {
        if !style.text_decoration_line().is_empty() {
            style.propagate_decorations(&self.style);
        }
    }
}
