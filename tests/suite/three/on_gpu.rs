//! Draws scenes straight into a GPU target.

use strata::embed::GpuContext;
use strata_render::{
    scene3d::Scene3D,
    shared_target::{GpuRenderTarget, GpuSceneRenderer, SceneWork},
};

use crate::support::gpu;

pub const SIZE: [u32; 2] = [64, 48];

pub struct OnGpu {
    pub gpu: GpuContext,
    renderer: GpuSceneRenderer,
    target: GpuRenderTarget,
}

impl OnGpu {
    pub fn new() -> Option<Self> {
        gpu().cloned().map(Self::on)
    }

    /// On a device of its own, which panics at any error.
    pub fn limited(required_limits: wgpu::Limits) -> Option<Self> {
        let descriptor = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
        // On OpenGL, devices of one adapter share a context, and dropping one breaks the others.
        let own = gpu().map(|_| GpuContext::new().unwrap())?;
        let (device, queue) =
            pollster::block_on(own.adapter()?.request_device(&descriptor)).unwrap();
        Some(Self::on(GpuContext::from_device(device, queue)))
    }

    fn on(gpu: GpuContext) -> Self {
        Self {
            renderer: GpuSceneRenderer::new(gpu.device(), gpu.queue()),
            target: Default::default(),
            gpu,
        }
    }

    pub fn draw(&mut self, scene: &Scene3D) -> Option<SceneWork> {
        let mut encoder = self.gpu.device().create_command_encoder(&Default::default());
        let work = self.renderer.render_if_dirty(&mut self.target, &mut encoder, scene, SIZE, 1.0);
        self.gpu.queue().submit([encoder.finish()]);
        self.gpu.check().unwrap();
        work
    }

    pub fn pixels(&self) -> Vec<[u8; 4]> {
        let (device, queue) = (self.gpu.device(), self.gpu.queue());
        let Some(view) = self.target.view() else {
            return vec![[0; 4]; (SIZE[0] * SIZE[1]) as usize];
        };
        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: u64::from(SIZE[0] * SIZE[1] * 4),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(SIZE[0] * 4), ..Default::default() };
        let (texture, mut encoder) =
            (view.texture(), device.create_command_encoder(&Default::default()));
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        queue.submit([encoder.finish()]);
        let (mapped, wait) = std::sync::mpsc::channel();
        buffer.map_async(wgpu::MapMode::Read, .., move |result| mapped.send(result).unwrap());
        device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        wait.recv().unwrap().unwrap();
        buffer.get_mapped_range(..).unwrap().as_chunks().0.to_vec()
    }
}
