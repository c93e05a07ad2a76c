//! Strata's compositor, and its GPU and software renderers for 2D and 3D.
//!
//! The [`compositor`] turns a laid-out tree into a retained display list and its [`damage`]. A
//! [`swapchain`] hands both to a presenter, which fills the damaged pixels in software
//! ([`rasterizer`]) or with wgpu ([`gpu`]). A [`scene3d`] is drawn into a [`shared_target`] first.

pub mod canvas2d;
pub mod compositor;
#[cfg(feature = "3d")]
pub mod custom_shader;
pub mod damage;
pub mod gpu;
pub mod image;
mod lower;
pub mod math3d;
pub mod prelude;
pub mod rasterizer;
#[cfg_attr(not(feature = "3d"), path = "no_scene3d.rs")]
pub mod scene3d;
#[cfg(feature = "3d")]
pub mod shared_target;
pub mod swapchain;
pub mod workers;
