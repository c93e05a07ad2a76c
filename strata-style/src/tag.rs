//! The kinds of element.

macro_rules! tags {
    (
        html { $($html:ident = $html_name:literal,)* }
        svg { $($svg:ident = $svg_name:literal,)* }
        generated { $($(#[$doc:meta])* $generated:ident = $generated_name:literal,)* }
    ) => {
        /// The kind of an element: an HTML or SVG tag, or a box that Strata generates.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Tag {
            $(#[doc = concat!("`<", $html_name, ">`.")] $html,)*
            $(#[doc = concat!("SVG's `<", $svg_name, ">`.")] $svg,)*
            $($(#[$doc])* $generated,)*
        }

        impl Tag {
            /// Every tag that markup can name.
            pub const ALL: &[Self] = &[$(Self::$html,)* $(Self::$svg,)*];

            /// The name in markup or in a selector.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$html => $html_name,)*
                    $(Self::$svg => $svg_name,)*
                    $(Self::$generated => $generated_name,)*
                }
            }

            /// Whether it is `<svg>` or belongs inside one.
            pub const fn is_svg(self) -> bool {
                matches!(self, $(Self::$svg)|*)
            }
        }
    };
}

tags! {
    html {
        A = "a", Abbr = "abbr", Address = "address", Article = "article", Aside = "aside", B = "b",
        Bdi = "bdi", Blockquote = "blockquote", Br = "br", Button = "button", Canvas = "canvas",
        Caption = "caption", Cite = "cite", Code = "code", Col = "col", Colgroup = "colgroup",
        Data = "data", Datalist = "datalist", Dd = "dd", Del = "del", Details = "details",
        Dfn = "dfn", Dialog = "dialog",
        Div = "div", Dl = "dl", Dt = "dt", Em = "em", Fieldset = "fieldset",
        Figcaption = "figcaption", Figure = "figure", Footer = "footer", Form = "form", H1 = "h1",
        H2 = "h2", H3 = "h3", H4 = "h4", H5 = "h5", H6 = "h6", Header = "header", Hgroup = "hgroup",
        Hr = "hr", I = "i", Img = "img", Input = "input", Ins = "ins", Kbd = "kbd", Label = "label",
        Legend = "legend", Li = "li", Main = "main", Mark = "mark", Menu = "menu", Meter = "meter",
        Nav = "nav", Ol = "ol", Optgroup = "optgroup", Option = "option", Output = "output",
        P = "p", Picture = "picture", Pre = "pre", Progress = "progress", Q = "q", S = "s",
        Samp = "samp", Search = "search", Section = "section", Select = "select", Small = "small",
        Span = "span", Strong = "strong", Sub = "sub", Summary = "summary", Sup = "sup",
        Table = "table", Tbody = "tbody", Td = "td", Textarea = "textarea", Tfoot = "tfoot",
        Th = "th", Thead = "thead", Time = "time", Tr = "tr", U = "u", Ul = "ul", Var = "var",
        Wbr = "wbr",
    }
    svg {
        Svg = "svg", Circle = "circle", ClipPath = "clipPath", Defs = "defs", Desc = "desc",
        Ellipse = "ellipse", FeBlend = "feBlend", FeColorMatrix = "feColorMatrix",
        FeComposite = "feComposite", FeDropShadow = "feDropShadow", FeFlood = "feFlood",
        FeGaussianBlur = "feGaussianBlur", FeMerge = "feMerge", FeMergeNode = "feMergeNode",
        FeMorphology = "feMorphology", FeOffset = "feOffset", Filter = "filter", G = "g",
        Line = "line", LinearGradient = "linearGradient", Mask = "mask", Path = "path",
        Pattern = "pattern", Polygon = "polygon", Polyline = "polyline",
        RadialGradient = "radialGradient", Rect = "rect", Stop = "stop", Symbol = "symbol",
        FeComponentTransfer = "feComponentTransfer", FeDisplacementMap = "feDisplacementMap",
        FeFuncA = "feFuncA", FeFuncB = "feFuncB", FeFuncG = "feFuncG", FeFuncR = "feFuncR",
        FeTurbulence = "feTurbulence", SvgMarker = "marker", TextPath = "textPath",
        Text = "text", Title = "title", Tspan = "tspan", Use = "use",
    }
    generated {
        /// The root of the tree.
        Page = "html",
        /// The `::before` box: its element's first child, after any marker.
        Before = "::before",
        /// The `::after` box: its element's last child.
        After = "::after",
        /// A list item's bullet or number: its first child.
        Marker = "::marker",
        /// What covers the page behind a modal dialog: the dialog's previous sibling.
        Backdrop = "::backdrop",
        /// The hint in an empty text field.
        Placeholder = "::placeholder",
        /// The selected part of an element's text.
        Selection = "::selection",
        /// The button of a file input.
        FileButton = "::file-selector-button",
        /// The groove of a slider that has no native look.
        SliderTrack = "::-webkit-slider-runnable-track",
        /// The knob of such a slider.
        SliderThumb = "::-webkit-slider-thumb",
        /// The groove of a progress bar that has no native look.
        ProgressBar = "::-webkit-progress-bar",
        /// The filled share of such a bar.
        ProgressValue = "::-webkit-progress-value",
        /// The arrows of a number field.
        SpinButton = "::-webkit-inner-spin-button",
        /// The cross that empties a search field.
        ClearButton = "::-webkit-search-cancel-button",
        /// The icon that opens a field's calendar or suggestions.
        PickerIcon = "::-webkit-calendar-picker-indicator",
        /// The margin around a colour input's sample.
        SwatchFrame = "::-webkit-color-swatch-wrapper",
        /// That sample.
        Swatch = "::-webkit-color-swatch",
        /// An inner part of a form control.
        Part = "::part",
    }
}

impl Tag {
    /// The tag that markup calls `name`.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|tag| tag.name() == name)
    }

    /// Whether it never has children or a closing tag.
    pub const fn is_void(self) -> bool {
        matches!(self, Self::Br | Self::Col | Self::Hr | Self::Img | Self::Input | Self::Wbr)
    }

    /// Whether it is a pseudo-element, which selectors, queries and text content pass over.
    pub const fn is_pseudo(self) -> bool {
        self as u8 > Self::Page as u8
    }
}
