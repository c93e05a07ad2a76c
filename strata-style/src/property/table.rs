//! The one table of properties.
//!
//! A row gives the property's variant, its accessor (the CSS name with underscores), its computed
//! type, its initial value, what a change dirties and, where the type alone does not say how a
//! value is read, the function that does. A type in square brackets is a list; with a number, it
//! holds that many items without allocating. How a property interpolates follows from its type.
//!
//! Rows are stored in groups that styles share until one differs, so properties that change
//! together sit together.

use super::*;

const ZERO: LengthPercentage = LengthPercentage::ZERO;

properties! {
    inherited font: FontGroup {
        Direction direction: Direction = Direction::Ltr => BOX_TREE | TEXT;
        /// Empty for the default family.
        FontFamily font_family: [FontFamily] = List::EMPTY => TEXT;
        FontSize font_size: f32 = 16.0 => TEXT, read::font_size;
        FontWeight font_weight: FontWeight = FontWeight::NORMAL => TEXT;
        FontStyle font_style: FontStyle = FontStyle::Normal => TEXT;
        /// See [`font_features`](Self::font_features).
        FontVariantNumeric font_variant_numeric: [FontFeature] = List::EMPTY => TEXT, read::numeric_variants;
        /// See [`font_features`](Self::font_features).
        FontFeatureSettings font_feature_settings: [FontFeature] = List::EMPTY => TEXT, read::feature_settings;
        LineHeight line_height: LineHeight = LineHeight::Number(1.5) => TEXT;
        LetterSpacing letter_spacing: f32 = 0.0 => TEXT, read::spacing;
        WordSpacing word_spacing: f32 = 0.0 => TEXT, read::spacing;
        TextTransform text_transform: TextTransform = TextTransform::None => TEXT;
        TextAlign text_align: TextAlign = TextAlign::Start => LAYOUT, read::text_align;
        TextIndent text_indent: LengthPercentage = ZERO => LAYOUT;
        WhiteSpaceCollapse white_space_collapse: WhiteSpaceCollapse = WhiteSpaceCollapse::Collapse => BOX_TREE | TEXT;
        TextWrapMode text_wrap_mode: TextWrapMode = TextWrapMode::Wrap => TEXT;
        TextWrapStyle text_wrap_style: TextWrapStyle = TextWrapStyle::Auto => LAYOUT;
        WordBreak word_break: WordBreak = WordBreak::Normal => TEXT;
        OverflowWrap overflow_wrap: OverflowWrap = OverflowWrap::Normal => TEXT;
        Hyphens hyphens: Hyphens = Hyphens::Manual => TEXT;
        /// In spaces.
        TabSize tab_size: f32 = 4.0 => TEXT, read::factor;
    }
    inherited ink: InkGroup {
        Color color: Color = Color::BLACK => PAINT;
        ImageRendering image_rendering: ImageRendering = ImageRendering::Auto => PAINT;
        Visibility visibility: Visibility = Visibility::Visible => PAINT;
        PointerEvents pointer_events: PointerEvents = PointerEvents::Auto => PAINT;
        Cursor cursor: Cursor = Cursor::Auto => NONE;
        UserSelect user_select: UserSelect = UserSelect::Auto => NONE;
        /// Topmost first.
        TextShadow text_shadow: [BoxShadow] = List::EMPTY => PAINT;
        TextUnderlineOffset text_underline_offset: (Option<f32>) = None => PAINT, read::font_length;
        /// The width of the line centred on each glyph's outline.
        TextStrokeWidth text_stroke_width: f32 = 0.0 => PAINT, read::size;
        /// `None` is the text's `color`.
        TextStrokeColor text_stroke_color: (Option<Color>) = None => PAINT;
        /// `None` leaves the shape's own attribute, or black.
        Fill fill: (Option<SvgPaint>) = None => PAINT;
        /// `None` leaves the shape's own attribute, or no stroke.
        Stroke stroke: (Option<SvgPaint>) = None => PAINT;
        /// `None` leaves the shape's own attribute, or 1.
        StrokeWidth stroke_width: (Option<f32>) = None => PAINT, read::stroke_width;
    }
    inherited widget: WidgetGroup {
        /// Like the SVG properties that follow, `None` leaves the shape's own attribute.
        FillOpacity fill_opacity: (Option<f32>) = None => PAINT, read::svg_opacity;
        FillRule fill_rule: (Option<FillRule>) = None => PAINT;
        ClipRule clip_rule: (Option<FillRule>) = None => PAINT;
        StrokeOpacity stroke_opacity: (Option<f32>) = None => PAINT, read::svg_opacity;
        StrokeLinecap stroke_linecap: (Option<StrokeLinecap>) = None => PAINT;
        StrokeLinejoin stroke_linejoin: (Option<StrokeLinejoin>) = None => PAINT;
        StrokeMiterlimit stroke_miterlimit: (Option<f32>) = None => PAINT, read::stroke_width;
        /// Empty leaves the shape's own attribute.
        StrokeDasharray stroke_dasharray: [f32] = List::EMPTY => PAINT, read::dashes;
        StrokeDashoffset stroke_dashoffset: (Option<f32>) = None => PAINT, read::svg_length;
        /// `None` is the text's `color`.
        CaretColor caret_color: (Option<Color>) = None => PAINT;
        AccentColor accent_color: (Option<Color>) = None => PAINT;
        ColorScheme color_scheme: ColorScheme = ColorScheme::Normal => PAINT;
        ScrollbarThumbColor scrollbar_thumb_color: (Option<Color>) = None => PAINT;
        ScrollbarTrackColor scrollbar_track_color: (Option<Color>) = None => PAINT;
        ListStyleType list_style_type: ListStyleType = ListStyleType::Disc => NONE;
        ListStylePosition list_style_position: ListStylePosition = ListStylePosition::Outside => BOX_TREE;
        BorderCollapse border_collapse: BorderCollapse = BorderCollapse::Separate => LAYOUT | PAINT;
        BorderSpacingX border_spacing_x: f32 = 0.0 => LAYOUT, read::size;
        BorderSpacingY border_spacing_y: f32 = 0.0 => LAYOUT, read::size;
        CaptionSide caption_side: CaptionSide = CaptionSide::Top => LAYOUT;
    }
    reset flow: FlowGroup {
        /// Already blockified for flex and grid items, floats and out-of-flow boxes.
        Display display: Display = Display::Inline => BOX_TREE | STACKING;
        Position position: Position = Position::Static => BOX_TREE | STACKING;
        Float float: Float = Float::None => BOX_TREE | STACKING;
        Clear clear: Clear = Clear::None => LAYOUT;
        BoxSizing box_sizing: BoxSizing = BoxSizing::BorderBox => LAYOUT;
        OverflowX overflow_x: Overflow = Overflow::Visible => LAYOUT | PAINT | STACKING;
        OverflowY overflow_y: Overflow = Overflow::Visible => LAYOUT | PAINT | STACKING;
        ZIndex z_index: (Option<i32>) = None => STACKING;
        Order order: i32 = 0 => BOX_TREE | STACKING;
        VerticalAlign vertical_align: VerticalAlign = VerticalAlign::Baseline => LAYOUT;
        FlexDirection flex_direction: FlexDirection = FlexDirection::Row => LAYOUT | STACKING;
        FlexWrap flex_wrap: FlexWrap = FlexWrap::NoWrap => LAYOUT;
        FlexGrow flex_grow: f32 = 0.0 => LAYOUT, read::factor;
        FlexShrink flex_shrink: f32 = 1.0 => LAYOUT, read::factor;
        FlexBasis flex_basis: Dimension = Dimension::Auto => LAYOUT;
        AlignContent align_content: Alignment = Alignment::NORMAL => LAYOUT;
        AlignItems align_items: Alignment = Alignment::NORMAL => LAYOUT;
        AlignSelf align_self: Alignment = Alignment::AUTO => LAYOUT;
        JustifyContent justify_content: Alignment = Alignment::NORMAL => LAYOUT;
        JustifyItems justify_items: Alignment = Alignment::NORMAL => LAYOUT;
        JustifySelf justify_self: Alignment = Alignment::AUTO => LAYOUT;
        RowGap row_gap: LengthPercentage = ZERO => LAYOUT, read::extent;
        /// `None` is `normal`.
        ColumnGap column_gap: LengthOrAuto = None => LAYOUT, read::column_gap;
        ColumnCount column_count: (Option<i32>) = None => BOX_TREE, read::column_count;
        ColumnWidth column_width: (Option<f32>) = None => BOX_TREE, read::column_width;
    }
    reset size: SizeGroup {
        Width width: Dimension = Dimension::Auto => LAYOUT;
        Height height: Dimension = Dimension::Auto => LAYOUT;
        MinWidth min_width: Dimension = Dimension::Auto => LAYOUT;
        MinHeight min_height: Dimension = Dimension::Auto => LAYOUT;
        MaxWidth max_width: Dimension = Dimension::Auto => LAYOUT;
        MaxHeight max_height: Dimension = Dimension::Auto => LAYOUT;
        /// Width over height.
        AspectRatio aspect_ratio: (Option<f32>) = None => LAYOUT, read::ratio;
    }
    reset offset: OffsetGroup {
        Top top: LengthOrAuto = None => LAYOUT;
        Right right: LengthOrAuto = None => LAYOUT;
        Bottom bottom: LengthOrAuto = None => LAYOUT;
        Left left: LengthOrAuto = None => LAYOUT;
    }
    reset spacing: SpacingGroup {
        MarginTop margin_top: LengthOrAuto = Some(ZERO) => LAYOUT;
        MarginRight margin_right: LengthOrAuto = Some(ZERO) => LAYOUT;
        MarginBottom margin_bottom: LengthOrAuto = Some(ZERO) => LAYOUT;
        MarginLeft margin_left: LengthOrAuto = Some(ZERO) => LAYOUT;
        PaddingTop padding_top: LengthPercentage = ZERO => LAYOUT, read::extent;
        PaddingRight padding_right: LengthPercentage = ZERO => LAYOUT, read::extent;
        PaddingBottom padding_bottom: LengthPercentage = ZERO => LAYOUT, read::extent;
        PaddingLeft padding_left: LengthPercentage = ZERO => LAYOUT, read::extent;
    }
    reset grid: GridGroup {
        GridTemplateColumns grid_template_columns: [TemplateTrack] = List::EMPTY => LAYOUT, read::sequence;
        GridTemplateRows grid_template_rows: [TemplateTrack] = List::EMPTY => LAYOUT, read::sequence;
        GridAutoColumns grid_auto_columns: [TrackSize] = List::EMPTY => LAYOUT, read::sequence;
        GridAutoRows grid_auto_rows: [TrackSize] = List::EMPTY => LAYOUT, read::sequence;
        GridAutoFlow grid_auto_flow: GridAutoFlow = GridAutoFlow::Row => LAYOUT;
        GridColumnStart grid_column_start: GridLine = GridLine::Auto => LAYOUT;
        GridColumnEnd grid_column_end: GridLine = GridLine::Auto => LAYOUT;
        GridRowStart grid_row_start: GridLine = GridLine::Auto => LAYOUT;
        GridRowEnd grid_row_end: GridLine = GridLine::Auto => LAYOUT;
    }
    reset border: BorderGroup {
        BorderTopWidth border_top_width: f32 = 0.0 => LAYOUT | PAINT, read::size;
        BorderRightWidth border_right_width: f32 = 0.0 => LAYOUT | PAINT, read::size;
        BorderBottomWidth border_bottom_width: f32 = 0.0 => LAYOUT | PAINT, read::size;
        BorderLeftWidth border_left_width: f32 = 0.0 => LAYOUT | PAINT, read::size;
        BorderTopStyle border_top_style: BorderStyle = BorderStyle::Solid => PAINT;
        BorderRightStyle border_right_style: BorderStyle = BorderStyle::Solid => PAINT;
        BorderBottomStyle border_bottom_style: BorderStyle = BorderStyle::Solid => PAINT;
        BorderLeftStyle border_left_style: BorderStyle = BorderStyle::Solid => PAINT;
        /// `None` is the text's `color`; [`border_colors`](Self::border_colors) resolves it.
        BorderTopColor border_top_color: (Option<Color>) = None => PAINT;
        BorderRightColor border_right_color: (Option<Color>) = None => PAINT;
        BorderBottomColor border_bottom_color: (Option<Color>) = None => PAINT;
        BorderLeftColor border_left_color: (Option<Color>) = None => PAINT;
        BorderTopLeftRadius border_top_left_radius: LengthPair = LengthPair::ZERO => PAINT, read::radius;
        BorderTopRightRadius border_top_right_radius: LengthPair = LengthPair::ZERO => PAINT, read::radius;
        BorderBottomRightRadius border_bottom_right_radius: LengthPair = LengthPair::ZERO => PAINT, read::radius;
        BorderBottomLeftRadius border_bottom_left_radius: LengthPair = LengthPair::ZERO => PAINT, read::radius;
        /// The K of `superellipse(K)`, always finite.
        CornerShape corner_shape: f32 = 1.0 => PAINT, read::corner_shape;
    }
    reset surface: SurfaceGroup {
        BackgroundColor background_color: Color = Color::TRANSPARENT => PAINT;
        /// Topmost first, without the layers that paint nothing.
        BoxShadow box_shadow: [ShadowLayer] = List::EMPTY => PAINT, read::box_shadow;
        OutlineWidth outline_width: f32 = 3.0 => PAINT, read::size;
        OutlineStyle outline_style: BorderStyle = BorderStyle::None => PAINT;
        /// `None` is the text's `color`.
        OutlineColor outline_color: (Option<Color>) = None => PAINT;
        OutlineOffset outline_offset: f32 = 0.0 => PAINT, read::length;
    }
    reset background: BackgroundGroup {
        /// See [`background_layers`](Self::background_layers).
        BackgroundImage background_image: [Image] = List::EMPTY => PAINT;
        BackgroundSize background_size: [ImageSize] = List::EMPTY => PAINT;
        BackgroundPosition background_position: [LengthPair] = List::EMPTY => PAINT;
        BackgroundRepeat background_repeat: [ImageRepeat] = List::EMPTY => PAINT;
        BackgroundOrigin background_origin: [BoxArea] = List::EMPTY => PAINT, read::boxes;
        /// See [`background_area`](Self::background_area).
        BackgroundClip background_clip: [BoxArea] = List::EMPTY => PAINT, read::background_clip;
        BackgroundBlendMode background_blend_mode: BlendMode = BlendMode::Normal => PAINT;
    }
    reset placement: PlacementGroup {
        Opacity opacity: f32 = 1.0 => COMPOSITE, read::opacity;
        /// See [`transform_matrix`](Self::transform_matrix).
        Translate translate: (Option<LengthPair>) = None => COMPOSITE, read::translate;
        Rotate rotate: (Option<Angle>) = None => COMPOSITE, read::rotate;
        Scale scale: (Option<Point>) = None => COMPOSITE, read::scale;
        Transform transform: [TransformFunction; 1] = SmallVec::new() => COMPOSITE, read::sequence;
        TransformOrigin transform_origin: LengthPair = LengthPair::CENTER => COMPOSITE;
    }
    reset effects: EffectsGroup {
        Isolation isolation: Isolation = Isolation::Auto => COMPOSITE;
        MixBlendMode mix_blend_mode: BlendMode = BlendMode::Normal => COMPOSITE;
        Filter filter: [Filter] = List::EMPTY => COMPOSITE, read::sequence;
        BackdropFilter backdrop_filter: [Filter] = List::EMPTY => COMPOSITE | PAINT, read::sequence;
        BackdropClip backdrop_clip: BackdropClip = BackdropClip::BorderBox => COMPOSITE | PAINT;
        /// One shape, or none.
        ClipPath clip_path: [ClipPath] = List::EMPTY => COMPOSITE | PAINT, read::clip_path;
        /// See [`mask_layers`](Self::mask_layers).
        MaskImage mask_image: [Image] = List::EMPTY => COMPOSITE | PAINT;
        MaskSize mask_size: [ImageSize] = List::EMPTY => COMPOSITE | PAINT;
        MaskPosition mask_position: [LengthPair] = List::EMPTY => COMPOSITE | PAINT;
        MaskRepeat mask_repeat: [ImageRepeat] = List::EMPTY => COMPOSITE | PAINT;
        MaskOrigin mask_origin: [BoxArea] = List::EMPTY => COMPOSITE | PAINT, read::boxes;
        MaskClip mask_clip: [BoxArea] = List::EMPTY => COMPOSITE | PAINT, read::boxes;
        MaskComposite mask_composite: MaskComposite = MaskComposite::Add => COMPOSITE | PAINT;
        MaskMode mask_mode: MaskMode = MaskMode::MatchSource => COMPOSITE | PAINT;
    }
    reset prose: ProseGroup {
        /// See [`text_decorations`](Self::text_decorations).
        TextDecorationLine text_decoration_line: TextDecorationLine = TextDecorationLine::empty() => PAINT;
        TextDecorationStyle text_decoration_style: TextDecorationStyle = TextDecorationStyle::Solid => PAINT;
        TextDecorationColor text_decoration_color: (Option<Color>) = None => PAINT;
        TextDecorationThickness text_decoration_thickness: (Option<f32>) = None => PAINT, read::font_length;
        TextOverflow text_overflow: TextOverflow = TextOverflow::Clip => LAYOUT;
        /// The number of lines after which text is cut with an ellipsis.
        LineClamp line_clamp: (Option<i32>) = None => LAYOUT, read::line_clamp;
        BoxDecorationBreak box_decoration_break: BoxDecorationBreak = BoxDecorationBreak::Slice => LAYOUT | PAINT;
        /// Empty where there is no generated box.
        Content content: [Content] = List::EMPTY => NONE, read::sequence;
    }
    reset misc: MiscGroup {
        TableLayout table_layout: TableLayout = TableLayout::Auto => LAYOUT;
        StopColor stop_color: (Option<SvgPaint>) = None => PAINT;
        StopOpacity stop_opacity: (Option<f32>) = None => PAINT, read::svg_opacity;
        ObjectFit object_fit: ObjectFit = ObjectFit::Fill => PAINT;
        ObjectPosition object_position: LengthPair = LengthPair::CENTER => PAINT;
        Appearance appearance: Appearance = Appearance::None => LAYOUT | PAINT;
        Resize resize: Resize = Resize::None => PAINT;
        FieldSizing field_sizing: FieldSizing = FieldSizing::Fixed => LAYOUT;
        /// A container's size on the contained axes does not depend on its content.
        ContainerType container_type: ContainerType = ContainerType::Normal => BOX_TREE;
        ContainerName container_name: (Option<&'static str>) = None => NONE, read::name;
    }
    reset scroll: ScrollGroup {
        ScrollBehavior scroll_behavior: ScrollBehavior = ScrollBehavior::Auto => NONE;
        ScrollSnapType scroll_snap_type: ScrollSnapType = ScrollSnapType::None => NONE;
        ScrollSnapAlign scroll_snap_align: ScrollSnapAlign = ScrollSnapAlign::None => NONE;
        ScrollSnapStop scroll_snap_stop: ScrollSnapStop = ScrollSnapStop::Normal => NONE;
        TouchAction touch_action: TouchAction = TouchAction::all() => NONE;
        ScrollbarWidth scrollbar_width: ScrollbarWidth = ScrollbarWidth::Auto => PAINT;
        OverscrollBehaviorX overscroll_behavior_x: OverscrollBehavior = OverscrollBehavior::Auto => NONE;
        OverscrollBehaviorY overscroll_behavior_y: OverscrollBehavior = OverscrollBehavior::Auto => NONE;
        ScrollMarginTop scroll_margin_top: f32 = 0.0 => NONE, read::length;
        ScrollMarginRight scroll_margin_right: f32 = 0.0 => NONE, read::length;
        ScrollMarginBottom scroll_margin_bottom: f32 = 0.0 => NONE, read::length;
        ScrollMarginLeft scroll_margin_left: f32 = 0.0 => NONE, read::length;
        ScrollPaddingTop scroll_padding_top: f32 = 0.0 => NONE, read::size;
        ScrollPaddingRight scroll_padding_right: f32 = 0.0 => NONE, read::size;
        ScrollPaddingBottom scroll_padding_bottom: f32 = 0.0 => NONE, read::size;
        ScrollPaddingLeft scroll_padding_left: f32 = 0.0 => NONE, read::size;
    }
    reset motion: MotionGroup {
        /// Empty for `all`.
        TransitionProperty transition_property: [PropertySet] = List::EMPTY => NONE, read::comma_separated;
        TransitionDuration transition_duration: [Seconds] = List::EMPTY => NONE;
        TransitionTimingFunction transition_timing_function: [Easing] = List::EMPTY => NONE;
        TransitionDelay transition_delay: [Seconds] = List::EMPTY => NONE;
        TransitionBehavior transition_behavior: TransitionBehavior = TransitionBehavior::Normal => NONE;
        AnimationDuration animation_duration: [Seconds] = List::EMPTY => NONE;
        AnimationTimingFunction animation_timing_function: [Easing] = List::EMPTY => NONE;
        AnimationDelay animation_delay: [Seconds] = List::EMPTY => NONE;
        AnimationIterationCount animation_iteration_count: [Iterations] = List::EMPTY => NONE;
        AnimationDirection animation_direction: [AnimationDirection] = List::EMPTY => NONE;
        AnimationFillMode animation_fill_mode: [AnimationFillMode] = List::EMPTY => NONE, read::comma_separated;
        AnimationPlayState animation_play_state: [AnimationPlayState] = List::EMPTY => NONE;
        AnimationName animation_name: [&'static str] = List::EMPTY => NONE;
    }
}
