//! The textures behind pictures and offscreen surfaces.

use glam::{IVec2, UVec2};
use wgpu::{BindGroup, BindGroupLayout, Device, Queue, TextureFormat, TextureUsages, TextureView};

use super::instance::Located;
use crate::image::{Image, ImageId};
use crate::lower::{Cache, PixelRect, Plan, Source};
use crate::swapchain::RenderStats;

const IMAGE_BUDGET: usize = 128 << 20;
/// Small pictures share pages of this size, and so draw calls.
const PAGE_SIDE: u32 = 1024;
const MAX_SHARED_HEIGHT: u32 = 128;
/// One live picture keeps a whole page alive. After this many pages, all pictures start afresh.
const MAX_PAGES: u32 = 8;
/// Offscreen textures are given back when they hold this many pixels more than a frame needs.
const SPARE_SLOT_PIXELS: u64 = 8 << 20;
/// Their sides are multiples of this, so that a layer that changes a little keeps its texture.
const SLOT_STEP: u32 = 64;

pub fn create_texture(
    device: &Device,
    [width, height]: [u32; 2],
    format: TextureFormat,
) -> TextureView {
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: Some("strata"),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: TextureUsages::RENDER_ATTACHMENT
            | TextureUsages::TEXTURE_BINDING
            | TextureUsages::COPY_SRC
            | TextureUsages::COPY_DST,
        view_formats: &[],
    });
    texture.create_view(&Default::default())
}

pub fn texture_size(view: &TextureView) -> [u32; 2] {
    [view.texture().width(), view.texture().height()]
}

/// A texture, and the means for a shader to read it.
#[derive(Clone)]
pub struct Bound {
    pub view: TextureView,
    pub binding: BindGroup,
}

/// Makes textures.
pub struct Maker {
    device: Device,
    layout: BindGroupLayout,
}

impl Maker {
    pub fn create(&self, size: [u32; 2], format: TextureFormat) -> Bound {
        self.bind(create_texture(&self.device, size, format))
    }

    pub fn bind(&self, view: TextureView) -> Bound {
        let entries = &[wgpu::BindGroupEntry {
            binding: 0,
            resource: wgpu::BindingResource::TextureView(&view),
        }];
        let binding = self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("strata"),
            layout: &self.layout,
            entries,
        });
        Bound { view, binding }
    }
}

/// Fills pages shelf by shelf, and never takes anything off them.
#[derive(Default)]
struct Atlas {
    page: Option<Bound>,
    /// The next free place on each shelf of the open page, and the shelf's height.
    shelves: Vec<(UVec2, u32)>,
    pages: u32,
}

impl Atlas {
    fn place(&mut self, maker: &Maker, size: UVec2) -> (Bound, UVec2) {
        if size.x > PAGE_SIDE || size.y > MAX_SHARED_HEIGHT {
            return (maker.create(size.into(), TextureFormat::Rgba8Unorm), UVec2::ZERO);
        }
        let height = size.y.next_power_of_two();
        let fitting = self
            .shelves
            .iter()
            .position(|&(free, shelf)| shelf == height && free.x + size.x <= PAGE_SIDE);
        let shelf = fitting.unwrap_or_else(|| {
            let mut top = self.shelves.last().map_or(0, |(free, shelf)| free.y + shelf);
            if top + height > PAGE_SIDE {
                (top, self.page) = (0, None);
                self.shelves.clear();
            }
            self.shelves.push((UVec2::new(0, top), height));
            self.shelves.len() - 1
        });
        let page = self.page.get_or_insert_with(|| {
            self.pages += 1;
            maker.create([PAGE_SIDE; 2], TextureFormat::Rgba8Unorm)
        });
        let place = self.shelves[shelf].0;
        self.shelves[shelf].0.x += size.x;
        (page.clone(), place)
    }
}

pub struct Textures {
    pub maker: Maker,
    queue: Queue,
    images: Cache<ImageId, Located>,
    atlas: Atlas,
    #[cfg(feature = "3d")]
    pub scenes: super::scenes::Scenes,
    pub slots: Vec<Bound>,
    /// Stands in for a source with no pixels.
    blank: Option<Bound>,
}

impl Textures {
    pub fn new(device: &Device, queue: &Queue, layout: &BindGroupLayout) -> Self {
        Self {
            maker: Maker { device: device.clone(), layout: layout.clone() },
            queue: queue.clone(),
            images: Cache::new(IMAGE_BUDGET),
            atlas: Atlas::default(),
            #[cfg(feature = "3d")]
            scenes: super::scenes::Scenes::new(device, queue),
            slots: Vec::new(),
            blank: None,
        }
    }

    /// Uploads the plan's pictures that the GPU lacks.
    pub fn upload_images(&mut self, plan: &Plan, stats: &mut RenderStats) {
        if self.atlas.pages > MAX_PAGES {
            (self.atlas, self.images) = (Atlas::default(), Cache::new(IMAGE_BUDGET));
        }
        self.images.start_frame();
        for image in &plan.images {
            self.images.get_or_insert(image.id(), || {
                let size = UVec2::new(image.width(), image.height());
                let (texture, origin) = self.atlas.place(&self.maker, size);
                upload(&self.queue, image, &texture.view, origin);
                stats.bytes_uploaded += size_of_val(image.pixels()) as u64;
                let bounds = PixelRect::of_size(size.into());
                (
                    Located { binding: Some(texture.binding), bounds, origin: origin.as_ivec2() },
                    size_of_val(image.pixels()),
                )
            });
        }
    }

    /// Sees that each of the plan's slots has a large enough texture.
    pub fn fit_slots(&mut self, plan: &Plan, format: TextureFormat) {
        let area = |size| PixelRect::of_size(size).area();
        let padded = |size: [u32; 2]| size.map(|side| side.next_multiple_of(SLOT_STEP));
        let needed: u64 = plan.slots.iter().map(|size| area(padded(*size))).sum();
        let held: u64 = self.slots.iter().map(|slot| area(texture_size(&slot.view))).sum();
        if held > 2 * needed + SPARE_SLOT_PIXELS
            || self.slots.first().is_some_and(|slot| slot.view.texture().format() != format)
        {
            self.slots.clear();
        }
        for (index, &size) in plan.slots.iter().enumerate() {
            let held =
                UVec2::from(self.slots.get(index).map_or([0, 0], |slot| texture_size(&slot.view)));
            if held.cmplt(size.into()).any() {
                let limit = UVec2::splat(self.maker.device.limits().max_texture_dimension_2d);
                let texture =
                    self.maker.create(held.max(padded(size).into()).min(limit).into(), format);
                match self.slots.get_mut(index) {
                    Some(slot) => *slot = texture,
                    None => self.slots.push(texture),
                }
            }
        }
    }

    pub fn locate(&mut self, plan: &Plan, source: Source) -> Located {
        let whole = |texture: &Bound, bounds| Located {
            binding: Some(texture.binding.clone()),
            bounds,
            origin: IVec2::ZERO,
        };
        let found = match source {
            Source::Image(index) => self.images.get(&plan.images[index].id()).cloned(),
            #[cfg(feature = "3d")]
            Source::Scene(index) => (self.scenes.picture(plan, index))
                .map(|texture| whole(texture, PixelRect::of_size(texture_size(&texture.view)))),
            #[cfg(not(feature = "3d"))]
            Source::Scene(_) => None,
            Source::Surface(id) => {
                plan.surfaces[id.0].slot.map(|slot| whole(&self.slots[slot], plan.bounds(id)))
            }
        };
        found.unwrap_or_else(|| {
            whole(
                self.blank
                    .get_or_insert_with(|| self.maker.create([1, 1], TextureFormat::Rgba8Unorm)),
                PixelRect::EMPTY,
            )
        })
    }
}

fn upload(queue: &Queue, image: &Image, view: &TextureView, origin: UVec2) {
    let origin = wgpu::Origin3d { x: origin.x, y: origin.y, z: 0 };
    queue.write_texture(
        wgpu::TexelCopyTextureInfo { origin, ..view.texture().as_image_copy() },
        image.pixels().as_flattened(),
        wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(4 * image.width()),
            ..Default::default()
        },
        wgpu::Extent3d { width: image.width(), height: image.height(), depth_or_array_layers: 1 },
    );
}
