//! A device, with shorthands for making things on it that count the work.

use std::sync::{Arc, Mutex, PoisonError, Weak};

use rustc_hash::FxHashMap;
use wgpu::{
    BindingResource, BindingType, BufferUsages, ShaderStages, TextureFormat, TextureUsages,
};

use super::SceneWork;

const LABEL: wgpu::Label = Some("strata 3d");
/// Sizes of buffers and of writes are multiples of this.
const WORD: usize = wgpu::COPY_BUFFER_ALIGNMENT as usize;

#[derive(Debug)]
pub(super) struct Gpu {
    pub device: wgpu::Device,
    pub limits: wgpu::Limits,
    queue: wgpu::Queue,
    work: Mutex<SceneWork>,
}

impl Gpu {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        Self {
            device: device.clone(),
            limits: device.limits(),
            queue: queue.clone(),
            work: Mutex::default(),
        }
    }

    pub fn count(&self, add: impl FnOnce(&mut SceneWork)) {
        add(&mut self.work.lock().unwrap_or_else(PoisonError::into_inner));
    }

    pub fn take_work(&self) -> SceneWork {
        std::mem::take(&mut self.work.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub fn shader(&self, wgsl: &str) -> wgpu::ShaderModule {
        let source = wgpu::ShaderSource::Wgsl(wgsl.into());
        self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: LABEL, source })
    }

    /// The size of the largest buffer that can be bound whole.
    pub fn largest_buffer(&self, usage: BufferUsages) -> u64 {
        let is_storage = usage.contains(BufferUsages::STORAGE);
        let binding =
            if is_storage { self.limits.max_storage_buffer_binding_size } else { u64::MAX };
        self.limits.max_buffer_size.min(binding) & !(WORD as u64 - 1)
    }

    /// A buffer with contents, which must fit the device. wgpu's `create_buffer_init` would panic on
    /// a device that is lost or out of memory.
    pub fn buffer(&self, contents: &[u8], usage: BufferUsages) -> wgpu::Buffer {
        self.count(|work| work.bytes_uploaded += contents.len() as u64);
        let buffer = self.empty_buffer(contents.len().next_multiple_of(WORD) as u64, usage);
        let (words, rest) = contents.split_at(contents.len() / WORD * WORD);
        self.queue.write_buffer(&buffer, 0, words);
        if !rest.is_empty() {
            let mut last = [0; WORD];
            last[..rest.len()].copy_from_slice(rest);
            self.queue.write_buffer(&buffer, words.len() as u64, &last);
        }
        buffer
    }

    /// Replaces `buffer` by an empty one if it cannot hold `size` bytes, which must fit the device,
    /// and says whether it did.
    pub fn reserve(
        &self,
        buffer: &mut Option<wgpu::Buffer>,
        size: usize,
        usage: BufferUsages,
    ) -> bool {
        // A binding must hold at least one element of its array.
        let size = size.max(1024) as u64;
        if buffer.as_ref().is_some_and(|buffer| buffer.size() >= size) {
            return false;
        }
        *buffer = Some(
            self.empty_buffer(size.next_power_of_two().min(self.largest_buffer(usage)), usage),
        );
        true
    }

    fn empty_buffer(&self, size: u64, usage: BufferUsages) -> wgpu::Buffer {
        let usage = usage | BufferUsages::COPY_DST;
        let descriptor =
            wgpu::BufferDescriptor { label: LABEL, size, usage, mapped_at_creation: false };
        self.device.create_buffer(&descriptor)
    }

    /// Writes `items` into a buffer of their type, from the index `first`.
    pub fn write<T: bytemuck::Pod>(
        &self,
        buffer: &Option<wgpu::Buffer>,
        first: usize,
        items: &[T],
    ) {
        if let Some(buffer) = buffer.as_ref().filter(|_| !items.is_empty()) {
            self.count(|work| work.bytes_uploaded += size_of_val(items) as u64);
            self.queue.write_buffer(
                buffer,
                (first * size_of::<T>()) as u64,
                bytemuck::cast_slice(items),
            );
        }
    }

    /// A texture to render into.
    pub fn attachment(
        &self,
        size: [u32; 3],
        format: TextureFormat,
        samples: u32,
        usage: TextureUsages,
    ) -> wgpu::Texture {
        self.texture(size, format, 1, samples, usage | TextureUsages::RENDER_ATTACHMENT)
    }

    /// A texture to sample, from its mip levels.
    pub fn image<T: bytemuck::Pod>(
        &self,
        format: TextureFormat,
        levels: &[([u32; 2], &[T])],
    ) -> wgpu::TextureView {
        let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
        let [width, height] = levels[0].0;
        let texture = self.texture([width, height, 1], format, levels.len() as u32, 1, usage);
        for (mip_level, &([width, height], texels)) in (0..).zip(levels) {
            self.count(|work| work.bytes_uploaded += size_of_val(texels) as u64);
            self.queue.write_texture(
                wgpu::TexelCopyTextureInfo { mip_level, ..texture.as_image_copy() },
                bytemuck::cast_slice(texels),
                wgpu::TexelCopyBufferLayout {
                    bytes_per_row: Some(width * size_of::<T>() as u32),
                    ..Default::default()
                },
                wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            );
        }
        texture.create_view(&Default::default())
    }

    fn texture(
        &self,
        size: [u32; 3],
        format: TextureFormat,
        levels: u32,
        samples: u32,
        usage: TextureUsages,
    ) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: LABEL,
            size: wgpu::Extent3d {
                width: size[0],
                height: size[1],
                depth_or_array_layers: size[2],
            },
            mip_level_count: levels,
            sample_count: samples,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
        })
    }

    pub fn group_layout(
        &self,
        entries: impl IntoIterator<Item = (u32, (ShaderStages, BindingType))>,
    ) -> wgpu::BindGroupLayout {
        let entry = |(binding, (visibility, ty))| wgpu::BindGroupLayoutEntry {
            binding,
            visibility,
            ty,
            count: None,
        };
        let entries: Vec<_> = entries.into_iter().map(entry).collect();
        self.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: LABEL,
            entries: &entries,
        })
    }

    pub fn group<'a>(
        &self,
        layout: &wgpu::BindGroupLayout,
        entries: impl IntoIterator<Item = (u32, BindingResource<'a>)>,
    ) -> wgpu::BindGroup {
        let entries: Vec<_> = entries
            .into_iter()
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
            .collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: LABEL,
            layout,
            entries: &entries,
        })
    }

    pub fn pipeline_layout(
        &self,
        groups: &[Option<&wgpu::BindGroupLayout>],
    ) -> wgpu::PipelineLayout {
        let descriptor = wgpu::PipelineLayoutDescriptor {
            label: LABEL,
            bind_group_layouts: groups,
            immediate_size: 0,
        };
        self.device.create_pipeline_layout(&descriptor)
    }

    /// Runs `make`, and returns what wgpu objected to instead of raising it. A valid shader that the
    /// backend or the driver cannot compile is an internal error.
    pub fn checked<T>(&self, make: impl FnOnce() -> T) -> Result<T, String> {
        let outer = self.device.push_error_scope(wgpu::ErrorFilter::Internal);
        let inner = self.device.push_error_scope(wgpu::ErrorFilter::Validation);
        let made = make();
        let [invalid, internal] = [inner, outer].map(|scope| pollster::block_on(scope.pop()));
        internal.or(invalid).map_or(Ok(made), |error| Err(error.to_string()))
    }
}

/// Something made from each `Arc<K>`, kept for as long as anybody holds that.
pub(super) struct WeakCache<K, V>(FxHashMap<usize, (Weak<K>, V)>);

impl<K, V> std::fmt::Debug for WeakCache<K, V> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "WeakCache({} entries)", self.0.len())
    }
}

impl<K, V> Default for WeakCache<K, V> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<K, V> WeakCache<K, V> {
    pub fn get(&mut self, key: &Arc<K>, make: impl FnOnce() -> V) -> &mut V {
        // The weak reference keeps the address from being used again.
        &mut self
            .0
            .entry(Arc::as_ptr(key) as usize)
            .or_insert_with(|| (Arc::downgrade(key), make()))
            .1
    }

    pub fn drop_unused(&mut self) {
        self.0.retain(|_, (key, _)| key.strong_count() > 0);
    }
}
