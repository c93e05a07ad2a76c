//! What the shaders are told of each quad. `plain.wgsl` and `stages.wgsl` unpack it.

use bytemuck::{Pod, Zeroable};
use glam::{IVec2, Vec2, Vec4, Vec4Swizzles, vec4};
use strata_style::types::Color;

use super::pipelines::Shader;
use crate::lower::{
    ClipId, Dashes, Draw, Item, Outline, Paint, PixelRect, Plan, Quad, Space, TraceKind,
};

/// One quad, in device pixels. What does not fit here, such as a transform, a shaped clip or a
/// gradient, goes in a side buffer.
#[derive(Debug, Clone, Copy, PartialEq, Default, Pod, Zeroable)]
#[repr(C)]
pub struct GpuQuadInstance {
    /// The x, y, width and height.
    pub bounds: [f32; 4],
    /// The fill's red, green, blue and alpha, from 0 to 1 and not premultiplied.
    pub color: [f32; 4],
    /// The corners' radii, clockwise from the top left.
    pub border_radius: [f32; 4],
    /// The border's top, right, bottom and left widths.
    pub border_width: [f32; 4],
    /// The border's colour, in the form of `color`.
    pub border_color: [f32; 4],
    /// The x, y, width and height of the only pixels that the quad may change.
    pub clip_rect: [f32; 4],
}

/// The side buffer's entry for a quad, or for a shaped clip.
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Detail {
    to_local: [f32; 4],
    translation: Vec2,
    density: Vec2,
    edges: Vec4,
    radii_x: Vec4,
    radii_y: Vec4,
    curvature: f32,
    clip: i32,
    options: [i32; 2],
    values: [Vec4; 10],
}

/// Where a source's pixels are on the GPU.
#[derive(Debug, Clone, Default)]
pub struct Located {
    pub binding: Option<wgpu::BindGroup>,
    /// The numbers of the source's columns and rows.
    pub bounds: PixelRect,
    /// The place of its first pixel in the texture.
    pub origin: IVec2,
}

/// The shader that draws an item.
#[inline]
pub fn shader_for(plan: &Plan, item: &Item) -> Shader {
    let quad = match item.draw {
        Draw::Clear(color) if !color.is_opaque() => return Shader::Clear,
        Draw::Clear(_) | Draw::Fill(..) => return Shader::Solid,
        Draw::Glyphs(..) => return Shader::Text,
        Draw::Quad(index) => &plan.quads[index as usize],
    };
    match &quad.paint {
        Paint::Box(paint) => {
            let Quad { outline, space, clip, .. } = quad;
            let circular = outline.curvature == 1.0 && outline.radii_x == outline.radii_y;
            let even =
                paint.side_colors == [paint.side_colors[0]; 4] && paint.dashes == Dashes::default();
            if circular && even && clip.is_none() && *space == Space::DEVICE {
                Shader::Plain
            } else {
                Shader::Box
            }
        }
        Paint::Shadow(_) => Shader::Shadow,
        Paint::Wave(_) => Shader::Wave,
        Paint::Trace(_) => Shader::Trace,
        Paint::Gradient(_) => Shader::Gradient,
        Paint::Picture(_) => Shader::Picture,
        Paint::Blur(_) => Shader::Blur,
        Paint::Recolor(_) => Shader::Recolor,
        Paint::Blend(_) => Shader::Blend,
        Paint::Mask(_) => Shader::Mask,
    }
}

fn place_and_size(edges: Vec4) -> [f32; 4] {
    Vec4::from((edges.xy(), edges.zw() - edges.xy())).into()
}

impl GpuQuadInstance {
    #[inline]
    pub(super) fn of(plan: &Plan, item: &Item) -> Self {
        let clip_rect = place_and_size(item.pixels.edges());
        let filled = |edges, color: Color| Self {
            bounds: place_and_size(edges),
            color: color.to_f32(),
            clip_rect,
            ..Self::default()
        };
        match item.draw {
            Draw::Clear(color) | Draw::Glyphs(_, color) => filled(item.pixels.edges(), color),
            Draw::Fill(bounds, color) => filled(bounds.edges(), color),
            Draw::Quad(index) => match &plan.quads[index as usize] {
                Quad { outline, paint: Paint::Box(paint), .. } => Self {
                    border_radius: outline.radii_x.into(),
                    border_width: paint.widths.yzwx().into(),
                    border_color: paint.side_colors[0].to_f32(),
                    ..filled(outline.edges, paint.color)
                },
                Quad { paint: Paint::Shadow(paint), .. } => filled(paint.shape.edges, paint.color),
                Quad { outline, paint: Paint::Wave(paint), .. } => {
                    filled(outline.edges, paint.color)
                }
                Quad { outline, .. } => filled(outline.edges, Color::WHITE),
            },
        }
    }
}

impl Detail {
    /// The details of clips start at `first_clip`.
    pub fn of_outline(
        outline: &Outline,
        space: &Space,
        clip: Option<ClipId>,
        first_clip: usize,
    ) -> Self {
        Self {
            to_local: space.to_local.matrix2.to_cols_array(),
            translation: space.to_local.translation,
            density: space.density,
            edges: outline.edges,
            radii_x: outline.radii_x,
            radii_y: outline.radii_y,
            curvature: outline.curvature,
            clip: clip.map_or(0, |clip| first_clip as i32 + clip.0 as i32),
            ..Self::zeroed()
        }
    }

    pub fn of_quad(quad: &Quad, sources: &[Located; 2], first_clip: usize) -> Self {
        let mut detail = Self::of_outline(&quad.outline, &quad.space, quad.clip, first_clip);
        for (values, source) in detail.values[6..].chunks_exact_mut(2).zip(sources) {
            values.copy_from_slice(&[
                source.bounds.edges(),
                (source.origin.as_vec2(), Vec2::ZERO).into(),
            ]);
        }
        let mut set = |options: [i32; 2], values: &[Vec4]| {
            detail.options = options;
            detail.values[..values.len()].copy_from_slice(values);
        };
        let pair = |first: f32, second: f32| vec4(first, second, 0.0, 0.0);
        match quad.paint {
            Paint::Box(paint) => {
                let Outline { edges, radii_x, radii_y, .. } = paint.inner;
                let [left, top, right, bottom] =
                    paint.side_colors.map(|color| color.premultiplied().into());
                let Dashes { periods, lengths, round } = paint.dashes;
                set(
                    [0, 0],
                    &[edges, radii_x, radii_y, left, top, right, bottom, periods, lengths, round],
                );
            }
            Paint::Shadow(paint) => {
                let Outline { edges, radii_x, radii_y, curvature } = paint.shape;
                set(
                    [paint.inset.into(), 0],
                    &[edges, radii_x, radii_y, pair(paint.deviation, 0.0)],
                );
                detail.curvature = curvature;
            }
            Paint::Wave(paint) => set([0, 0], &[pair(paint.thickness, paint.wavelength)]),
            Paint::Trace(paint) => {
                let style = match paint.kind {
                    TraceKind::Line { half_width } => {
                        vec4(0.0, half_width, paint.column_width, 0.0)
                    }
                    TraceKind::Area { baseline } => vec4(1.0, baseline, paint.column_width, 0.0),
                };
                let [color, baseline_color] =
                    paint.colors.map(|color| color.premultiplied().into());
                set([paint.first as i32, paint.count as i32], &[style, color, baseline_color]);
            }
            Paint::Gradient(paint) => set(
                [paint.kind as i32, paint.repeating.into()],
                &[
                    (paint.tile_origin, paint.tile_period).into(),
                    (paint.start, paint.slope).into(),
                    pair(paint.range.x, paint.range.y),
                ],
            ),
            Paint::Picture(paint) => set(
                paint.extend.map(|extend| extend as i32),
                &[
                    (paint.scale, paint.offset).into(),
                    paint.window.edges(),
                    (paint.origin, f32::from(paint.sampling as u8), 0.0).into(),
                    paint.tint,
                ],
            ),
            Paint::Blur(paint) => {
                set(paint.step.into(), &[pair(paint.deviation, paint.radius as f32)])
            }
            Paint::Recolor(paint) => {
                let [red, green, blue] =
                    [0, 1, 2].map(|column| paint.matrix.col(column).extend(0.0));
                set([0, 0], &[red, green, blue, paint.offset.extend(paint.opacity)]);
            }
            Paint::Blend(paint) => set([paint.mode as i32, 0], &[pair(paint.opacity, 0.0)]),
            Paint::Mask(paint) => set([paint.composite as i32, paint.luminance.into()], &[]),
        }
        detail
    }
}

#[cfg(test)]
mod tests {
    use std::mem::offset_of;

    use super::*;

    #[test]
    fn a_detail_has_the_layout_that_the_shaders_declare() {
        let module = naga::front::wgsl::parse_str(strata_shaders::ui::QUADS).unwrap();
        let (_, detail) =
            module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some("Detail")).unwrap();
        let naga::TypeInner::Struct { members, span } = &detail.inner else {
            panic!("not a struct")
        };
        macro_rules! offsets {
            ($($field:ident)*) => { [$((stringify!($field), offset_of!(Detail, $field))),*] };
        }
        let declared: Vec<_> = members
            .iter()
            .map(|member| (member.name.as_deref().unwrap(), member.offset as usize))
            .collect();
        assert_eq!(
            declared,
            offsets!(to_local translation density edges radii_x radii_y curvature clip options values)
        );
        assert_eq!(*span as usize, size_of::<Detail>());
        assert_eq!(size_of::<GpuQuadInstance>(), 96);
    }
}
