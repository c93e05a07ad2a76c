//! Materials that draw with an app's own shader.

use std::{cell::RefCell, sync::Arc};

use rustc_hash::FxHashMap;
use strata_render::{
    custom_shader::{self, CustomShaderPipeline, FaceCullMode, ShaderSource},
    scene3d::{AlphaMode, Material},
};
use strata_style::types::Color;

use super::material::{dress, tinted};
use crate::{
    View3D, component,
    reactive::{Live, Signal, binding, memo, on_cleanup, provide_context, signal, use_context},
    report::report,
};

/// The context of a [`Uniform`]: the values for the enclosing element's pipeline.
#[derive(Clone, Copy)]
struct Uniforms(Signal<FxHashMap<&'static str, custom_shader::Uniform>>);

/// Compiles each shader in the program's text once, however many materials use it.
fn compiled(code: (&'static str, Option<&'static str>)) -> ShaderSource {
    thread_local! {
        static COMPILED: RefCell<FxHashMap<(&'static str, Option<&'static str>), ShaderSource>> = RefCell::default();
    }
    let compile = || match code {
        (vertex, Some(fragment)) => ShaderSource::glsl(vertex, fragment),
        (wgsl, None) => wgsl.into(),
    };
    COMPILED.with_borrow_mut(|compiled| compiled.entry(code).or_insert_with(compile).clone())
}

/// A pipeline, with the values of the [`Uniform`]s among the current component's children.
pub(super) fn with_uniforms(
    pipeline: impl Fn() -> Option<CustomShaderPipeline> + 'static,
) -> Live<Option<Arc<CustomShaderPipeline>>> {
    let uniforms = signal(FxHashMap::default());
    provide_context(Uniforms(uniforms));
    memo(move || {
        let mut pipeline = pipeline()?;
        uniforms.with(|uniforms| {
            uniforms.iter().for_each(|(name, &value)| pipeline.set_uniform(name, value))
        });
        Some(Arc::new(pipeline))
    })
}

/// A surface that a shader draws, given as `wgsl`, as `vertex` and `fragment`, or as `pipeline`.
/// [`custom_shader`] says what a shader is given. A string literal is checked when the app compiles.
///
/// Shadows and picking use the mesh's own vertices. Where the shader cannot run, as on the software
/// backend, that is reported once and the surface is drawn in `fallback`.
#[component]
pub fn ShaderMaterial(
    /// A WGSL module with a vertex and a fragment entry point.
    wgsl: Option<&'static str>,
    /// A vertex shader in GLSL.
    vertex: Option<&'static str>,
    /// The fragment shader that goes with `vertex`.
    fragment: Option<&'static str>,
    /// A shader with its topology, culling, buffers and compute passes.
    pipeline: Option<Live<CustomShaderPipeline>>,
    /// The colour of the matte surface that stands in for it.
    #[prop(into, default = Color::rgb(0x94, 0xa3, 0xb8))]
    fallback: Live<Color>,
    /// Whether it is drawn after opaque meshes, from far to near, so that it can blend with them.
    #[prop(default)]
    transparent: Live<bool>,
    /// Whether back faces are drawn too.
    #[prop(default)]
    double_sided: Live<bool>,
    /// [`Uniform`]s.
    children: View3D,
) -> View3D {
    let pipeline = match (wgsl, vertex, fragment, pipeline) {
        (Some(wgsl), None, None, None) => {
            Some(Live::constant(CustomShaderPipeline::new(compiled((wgsl, None)))))
        }
        (None, Some(vertex), Some(_), None) => {
            Some(Live::constant(CustomShaderPipeline::new(compiled((vertex, fragment)))))
        }
        (None, None, None, Some(_)) => pipeline,
        _ => {
            report("a <ShaderMaterial> needs `wgsl`, or `vertex` and `fragment`, or `pipeline`");
            None
        }
    };
    let shader = with_uniforms(move || {
        let mut pipeline = pipeline?.get();
        if double_sided.get() {
            pipeline.cull_mode = FaceCullMode::None;
        }
        Some(pipeline)
    });
    dress(move || {
        let mut material = Material {
            shader: shader.get(),
            double_sided: double_sided.get(),
            ..tinted(fallback.get(), 1.0)
        };
        if transparent.get() {
            material.alpha_mode = AlphaMode::Blend { depth_write: false };
        }
        material
    });
    children
}

/// Binds a uniform of the enclosing [`ShaderMaterial`] or [`Points`](super::Points). A new value builds
/// no new pipeline.
#[component]
pub fn Uniform(
    /// The name of its field or variable in the shader.
    name: &'static str,
    /// An `f32`, `i32` or `u32`, an array or vector of two to four `f32`, or a `Mat4`.
    #[prop(into)]
    value: Live<custom_shader::Uniform>,
) -> View3D {
    match use_context() {
        Some(Uniforms(uniforms)) => binding(move || {
            let value = value.get();
            uniforms.update(|uniforms| _ = uniforms.insert(name, value));
            on_cleanup(move || {
                if uniforms.is_alive()
                    && uniforms.peek_with(|uniforms| uniforms.get(name) == Some(&value))
                {
                    uniforms.update(|uniforms| _ = uniforms.remove(name));
                }
            });
        }),
        None => {
            report("a <Uniform> must be inside a <ShaderMaterial>, or <Points> with a `pipeline`")
        }
    }
    View3D::default()
}
