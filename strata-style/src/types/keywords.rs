//! The properties whose values are keywords. The first keyword of each is its default.

use crate::read::{Read, Reader};

macro_rules! keywords {
    // Of all keywords, only `visibility` has values in between.
    (@interpolate Visibility) => {};
    (@interpolate $name:ident) => { impl crate::motion::Interpolate for $name {} };
    ($($(#[$doc:meta])* $name:ident {
        $first:ident = $first_css:literal, $($variant:ident = $css:literal,)*
    })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub enum $name {
            #[doc = concat!("`", $first_css, "`.")]
            #[default]
            $first,
            $(#[doc = concat!("`", $css, "`.")] $variant,)*
        }

        impl $name {
            /// The keyword in CSS.
            pub const fn name(self) -> &'static str {
                match self { Self::$first => $first_css, $(Self::$variant => $css,)* }
            }
        }

        impl Read for $name {
            fn read(reader: &mut Reader) -> Option<Self> {
                reader.keyword(&[($first_css, Self::$first), $(($css, Self::$variant)),*])
            }
        }

        keywords!(@interpolate $name);
    )*};
}

keywords! {
    /// A value of `display`.
    Display {
        None = "none", Contents = "contents", Block = "block", FlowRoot = "flow-root",
        Inline = "inline", InlineBlock = "inline-block", Flex = "flex", InlineFlex = "inline-flex",
        Grid = "grid", InlineGrid = "inline-grid", ListItem = "list-item", Table = "table",
        InlineTable = "inline-table", TableCaption = "table-caption", TableCell = "table-cell",
        TableColumn = "table-column", TableColumnGroup = "table-column-group",
        TableFooterGroup = "table-footer-group", TableHeaderGroup = "table-header-group",
        TableRow = "table-row", TableRowGroup = "table-row-group",
    }
    /// A value of `position`.
    Position {
        Static = "static", Relative = "relative", Absolute = "absolute", Fixed = "fixed",
        Sticky = "sticky",
    }
    /// A value of `box-sizing`.
    BoxSizing { BorderBox = "border-box", ContentBox = "content-box", }
    /// A value of `float`. The logical values compute to `Left` or `Right`.
    Float {
        None = "none", Left = "left", Right = "right", InlineStart = "inline-start",
        InlineEnd = "inline-end",
    }
    /// A value of `clear`. The logical values compute to `Left` or `Right`.
    Clear {
        None = "none", Left = "left", Right = "right", Both = "both", InlineStart = "inline-start",
        InlineEnd = "inline-end",
    }
    /// A value of `overflow-x` or `overflow-y`.
    Overflow {
        Visible = "visible", Hidden = "hidden", Clip = "clip", Scroll = "scroll", Auto = "auto",
    }
    /// A value of `overscroll-behavior-x` or `overscroll-behavior-y`.
    OverscrollBehavior { Auto = "auto", Contain = "contain", None = "none", }
    /// A value of `scroll-behavior`.
    ScrollBehavior { Auto = "auto", Smooth = "smooth", }
    /// A value of `scroll-snap-type`.
    ScrollSnapType {
        None = "none", X = "x proximity", Y = "y proximity", Both = "both proximity",
        MandatoryX = "x mandatory", MandatoryY = "y mandatory", MandatoryBoth = "both mandatory",
    }
    /// A value of `scroll-snap-align`.
    ScrollSnapAlign { None = "none", Start = "start", End = "end", Center = "center", }
    /// A value of `scroll-snap-stop`.
    ScrollSnapStop { Normal = "normal", Always = "always", }
    /// A value of `scrollbar-width`.
    ScrollbarWidth { Auto = "auto", Thin = "thin", None = "none", }
    /// A value of `visibility`.
    Visibility { Visible = "visible", Hidden = "hidden", Collapse = "collapse", }
    /// A value of `isolation`.
    Isolation { Auto = "auto", Isolate = "isolate", }
    /// A value of `direction`.
    Direction { Ltr = "ltr", Rtl = "rtl", }
    /// A value of `flex-direction`.
    FlexDirection {
        Row = "row", RowReverse = "row-reverse", Column = "column",
        ColumnReverse = "column-reverse",
    }
    /// A value of `flex-wrap`.
    FlexWrap { NoWrap = "nowrap", Wrap = "wrap", WrapReverse = "wrap-reverse", }
    /// A value of `align-*` or `justify-*`, less `safe`.
    Align {
        Auto = "auto", Normal = "normal", Start = "start", End = "end", FlexStart = "flex-start",
        FlexEnd = "flex-end", Center = "center", Baseline = "baseline", Stretch = "stretch",
        SpaceBetween = "space-between", SpaceAround = "space-around", SpaceEvenly = "space-evenly",
    }
    /// A value of `grid-auto-flow`.
    GridAutoFlow {
        Row = "row", Column = "column", RowDense = "row dense", ColumnDense = "column dense",
    }
    /// A value of `table-layout`.
    TableLayout { Auto = "auto", Fixed = "fixed", }
    /// A value of `border-collapse`.
    BorderCollapse { Separate = "separate", Collapse = "collapse", }
    /// A value of `caption-side`.
    CaptionSide { Top = "top", Bottom = "bottom", }
    /// A value of `border-style` or `outline-style`. `Auto` is the focus ring.
    BorderStyle {
        None = "none", Hidden = "hidden", Solid = "solid", Dashed = "dashed", Dotted = "dotted",
        Double = "double", Auto = "auto",
    }
    /// A value of `box-decoration-break`.
    BoxDecorationBreak { Slice = "slice", Clone = "clone", }
    /// A value of `background-clip`, `background-origin` or their mask twins.
    BoxArea {
        BorderBox = "border-box", PaddingBox = "padding-box", ContentBox = "content-box",
        Text = "text",
    }
    /// A value of `background-repeat` or `mask-repeat`, on one axis.
    Repeat { Repeat = "repeat", NoRepeat = "no-repeat", Space = "space", Round = "round", }
    /// A value of a radial gradient's size.
    RadialExtent {
        FarthestCorner = "farthest-corner", FarthestSide = "farthest-side",
        ClosestCorner = "closest-corner", ClosestSide = "closest-side",
    }
    /// A value of `mix-blend-mode` or `background-blend-mode`.
    BlendMode {
        Normal = "normal", Multiply = "multiply", Screen = "screen", Overlay = "overlay",
        Darken = "darken", Lighten = "lighten", ColorDodge = "color-dodge",
        ColorBurn = "color-burn", HardLight = "hard-light", SoftLight = "soft-light",
        Difference = "difference", Exclusion = "exclusion", Hue = "hue", Saturation = "saturation",
        Color = "color", Luminosity = "luminosity", PlusLighter = "plus-lighter",
    }
    /// A value of `mask-composite`.
    MaskComposite {
        Add = "add", Subtract = "subtract", Intersect = "intersect", Exclude = "exclude",
    }
    /// A value of `mask-mode`.
    MaskMode { MatchSource = "match-source", Alpha = "alpha", Luminance = "luminance", }
    /// A value of `backdrop-clip`, Strata's own: the shape that `backdrop-filter` fills.
    BackdropClip { BorderBox = "border-box", Text = "text", }
    /// A value of `object-fit`.
    ObjectFit {
        Fill = "fill", Contain = "contain", Cover = "cover", None = "none",
        ScaleDown = "scale-down",
    }
    /// A value of `image-rendering`.
    ImageRendering { Auto = "auto", Pixelated = "pixelated", }
    /// A value of `fill-rule` or `clip-rule`.
    FillRule { NonZero = "nonzero", EvenOdd = "evenodd", }
    /// A value of `stroke-linecap`.
    StrokeLinecap { Butt = "butt", Round = "round", Square = "square", }
    /// A value of `stroke-linejoin`.
    StrokeLinejoin { Miter = "miter", Round = "round", Bevel = "bevel", }
    /// A value of `font-style`.
    FontStyle { Normal = "normal", Italic = "italic", }
    /// A value of `text-align`.
    TextAlign {
        Start = "start", End = "end", Left = "left", Right = "right", Center = "center",
        Justify = "justify",
    }
    /// A value of `text-transform`.
    TextTransform {
        None = "none", Uppercase = "uppercase", Lowercase = "lowercase", Capitalize = "capitalize",
    }
    /// A value of `text-overflow`.
    TextOverflow { Clip = "clip", Ellipsis = "ellipsis", }
    /// A value of `text-decoration-style`.
    TextDecorationStyle {
        Solid = "solid", Double = "double", Dotted = "dotted", Dashed = "dashed", Wavy = "wavy",
    }
    /// A value of `white-space-collapse`.
    WhiteSpaceCollapse {
        Collapse = "collapse", Preserve = "preserve", PreserveBreaks = "preserve-breaks",
        BreakSpaces = "break-spaces",
    }
    /// A value of `text-wrap-mode`.
    TextWrapMode { Wrap = "wrap", NoWrap = "nowrap", }
    /// A value of `text-wrap-style`.
    TextWrapStyle { Auto = "auto", Balance = "balance", Pretty = "pretty", }
    /// A value of `word-break`.
    WordBreak { Normal = "normal", BreakAll = "break-all", KeepAll = "keep-all", }
    /// A value of `overflow-wrap`.
    OverflowWrap { Normal = "normal", BreakWord = "break-word", Anywhere = "anywhere", }
    /// A value of `hyphens`.
    Hyphens { Manual = "manual", None = "none", }
    /// A value of `list-style-type`.
    ListStyleType {
        None = "none", Disc = "disc", Circle = "circle", Square = "square", Decimal = "decimal",
        DecimalLeadingZero = "decimal-leading-zero", LowerAlpha = "lower-alpha",
        UpperAlpha = "upper-alpha", LowerRoman = "lower-roman", UpperRoman = "upper-roman",
        DisclosureClosed = "disclosure-closed", DisclosureOpen = "disclosure-open",
    }
    /// A value of `list-style-position`.
    ListStylePosition { Outside = "outside", Inside = "inside", }
    /// A value of `pointer-events`.
    PointerEvents { Auto = "auto", None = "none", }
    /// A value of `user-select`.
    UserSelect { Auto = "auto", None = "none", Text = "text", All = "all", }
    /// A value of `appearance`.
    Appearance { None = "none", Auto = "auto", }
    /// A value of `resize`.
    Resize { None = "none", Both = "both", Horizontal = "horizontal", Vertical = "vertical", }
    /// A value of `field-sizing`.
    FieldSizing { Fixed = "fixed", Content = "content", }
    /// A value of `color-scheme`.
    ColorScheme { Normal = "normal", Light = "light", Dark = "dark", LightDark = "light dark", }
    /// A value of `container-type`.
    ContainerType { Normal = "normal", InlineSize = "inline-size", Size = "size", }
    /// A value of `transition-behavior`.
    TransitionBehavior { Normal = "normal", AllowDiscrete = "allow-discrete", }
    /// A value of `animation-direction`.
    AnimationDirection {
        Normal = "normal", Reverse = "reverse", Alternate = "alternate",
        AlternateReverse = "alternate-reverse",
    }
    /// A value of `animation-fill-mode`.
    AnimationFillMode {
        None = "none", Forwards = "forwards", Backwards = "backwards", Both = "both",
    }
    /// A value of `animation-play-state`.
    AnimationPlayState { Running = "running", Paused = "paused", }
    /// A value of `cursor`.
    Cursor {
        Auto = "auto", Default = "default", None = "none", ContextMenu = "context-menu",
        Help = "help", Pointer = "pointer", Progress = "progress", Wait = "wait", Cell = "cell",
        Crosshair = "crosshair", Text = "text", VerticalText = "vertical-text", Alias = "alias",
        Copy = "copy", Move = "move", NoDrop = "no-drop", NotAllowed = "not-allowed", Grab = "grab",
        Grabbing = "grabbing", AllScroll = "all-scroll", ColResize = "col-resize",
        RowResize = "row-resize", NResize = "n-resize", EResize = "e-resize", SResize = "s-resize",
        WResize = "w-resize", NeResize = "ne-resize", NwResize = "nw-resize",
        SeResize = "se-resize", SwResize = "sw-resize", EwResize = "ew-resize",
        NsResize = "ns-resize", NeswResize = "nesw-resize", NwseResize = "nwse-resize",
        ZoomIn = "zoom-in", ZoomOut = "zoom-out",
    }
}

impl Display {
    /// Whether the box sits on a line, among text.
    pub const fn is_inline_level(self) -> bool {
        use Display::*;
        matches!(self, Inline | InlineBlock | InlineFlex | InlineGrid | InlineTable)
    }

    /// Whether its children are flex or grid items.
    pub const fn is_flex_or_grid(self) -> bool {
        matches!(self, Self::Flex | Self::InlineFlex | Self::Grid | Self::InlineGrid)
    }

    /// The block-level equivalent (CSS Display 3, 2.7).
    pub(crate) const fn blockified(self) -> Self {
        use Display::*;
        match self {
            InlineFlex => Flex,
            InlineGrid => Grid,
            InlineTable => Table,
            None | Contents | FlowRoot | Flex | Grid | ListItem | Table => self,
            _ => Block,
        }
    }
}

impl Position {
    /// Whether the box takes no room among its siblings.
    pub const fn is_out_of_flow(self) -> bool {
        matches!(self, Self::Absolute | Self::Fixed)
    }
}

impl Overflow {
    /// Whether the box can be scrolled on this axis, if only by a program.
    pub const fn is_scroll_container(self) -> bool {
        matches!(self, Self::Hidden | Self::Scroll | Self::Auto)
    }
}
