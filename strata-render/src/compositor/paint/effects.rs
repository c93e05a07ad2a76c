//! Filters, backdrops, masks and blending, which apply to a box with all that it holds.

use std::sync::Arc;

use strata_style::{
    geom::EdgeInsets,
    types::{BackdropClip, BlendMode, ClipPath, MaskMode},
};

use super::{Brush, Subject, Surface, clip_path::polygon_mask};
use crate::compositor::{Backdrop, Effects, Mask, drawings::Pictures};

/// A box's effects. `kept` are its old ones, if their backdrop and masks still hold.
pub(in crate::compositor) fn effects(
    subject: &Subject,
    kept: Option<&Arc<Effects>>,
    pictures: &mut Pictures,
) -> Option<Arc<Effects>> {
    let style = subject.style;
    let (filters, blend) = (style.filter(), style.mix_blend_mode());
    let has_backdrop = !style.backdrop_filter().is_empty()
        && style.backdrop_clip() == BackdropClip::BorderBox
        && subject.is_visible();
    if filters.is_empty()
        && blend == BlendMode::Normal
        && !has_backdrop
        && style.mask_image().is_empty()
        && !matches!(style.clip_path(), [ClipPath::Polygon { .. }])
    {
        return None;
    }
    if let Some(kept) = kept.filter(|kept| kept.filters == filters && kept.blend == blend) {
        return Some(kept.clone());
    }

    let shape = subject.shape();
    let (border, padding) = subject
        .layout
        .map_or((EdgeInsets::ZERO, EdgeInsets::ZERO), |layout| (layout.border, layout.padding));
    // A mask is cut to a rectangle, whatever the corners are.
    let surface = Surface { subject, shape: shape.bounds.into(), border, padding };
    let masks = style.mask_layers().map(|layer| {
        let mut commands = Vec::new();
        let mut brush = Brush { out: &mut commands, pictures };
        brush.image_layer(
            &layer,
            style,
            surface.area(layer.origin).bounds,
            surface.area(layer.clip),
        );
        Mask { commands, luminance: layer.mode == MaskMode::Luminance, composite: layer.composite }
    });
    let polygon =
        style.clip_path().first().and_then(|path| polygon_mask(path, subject.border_box()));
    Some(Arc::new(Effects {
        backdrop: has_backdrop
            .then(|| Backdrop { shape, filters: style.backdrop_filter().to_vec() }),
        filters: filters.to_vec(),
        masks: polygon.into_iter().chain(masks).collect(),
        blend,
        raster_corner: None,
    }))
}
