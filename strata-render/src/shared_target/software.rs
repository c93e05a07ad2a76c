//! Draws a prepared scene without a GPU.
//!
//! [`binning`] sorts triangles into tiles. Each row of tiles is then a task for one thread, which
//! draws its [`tile`]s in turn with four samples in each pixel. Shadow maps take the same path.

mod binning;
mod coverage;
mod formulas;
mod interpolate;
mod lanes;
mod lighting;
mod tile;
#[cfg(test)]
mod twins;
mod vertex;

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use binning::Bins;
pub(super) use coverage::MAX_SIZE;
use coverage::TILE;
use lighting::Lighting;
use tile::Tile;
use vertex::Shot;

use crate::scene3d::SceneGraph;
use crate::scene3d::microfacet::SPECULAR_ALBEDO;
use crate::scene3d::prepare::PreparedScene;

/// What is kept between frames: the shadow maps, and memory.
#[derive(Debug, Default)]
pub(super) struct Rasterizer {
    bins: Bins,
    /// One for each row of tiles.
    tiles: Vec<Tile>,
    shadow_maps: Vec<Vec<f32>>,
}

impl Rasterizer {
    /// Fills `pixels`, which has `size` rows and columns.
    pub fn draw(
        &mut self,
        graph: &SceneGraph,
        prepared: &PreparedScene,
        size: [u32; 2],
        pixels: &mut [[u8; 4]],
    ) {
        let level = Level::new();
        let batches = &prepared.batches[..prepared.visible];
        let meshes = batches.iter().map(|batch| graph.mesh_at(batch.mesh));
        for mesh in meshes.filter(|mesh| mesh.material.shader.is_some()) {
            graph.report(match mesh.geometry.shape.buffer {
                Some(_) => "compute passes need a GPU, so their points are drawn as they start",
                None => {
                    "custom shaders need a GPU, so their materials are drawn with their fallback"
                }
            });
        }
        let shot = Shot {
            graph,
            prepared,
            batches,
            view_projection: prepared.globals.view_projection,
            size,
        };
        self.shadow_maps.resize_with(prepared.shadows.len(), Vec::new);
        for (index, batches) in &prepared.stale_shadows {
            let view = &prepared.shadows[*index];
            let (batches, side) = (&prepared.batches[batches.clone()], view.size as usize);
            let shot = Shot {
                batches,
                view_projection: view.view_projection,
                size: [side as u32; 2],
                ..shot
            };
            let map = &mut self.shadow_maps[*index];
            map.resize(side * side + 1, 0.0);
            self.bins.fill(&shot);
            for_each_tile(
                &self.bins,
                &mut self.tiles,
                &mut map[..side * side],
                side,
                |tile, rows| {
                    let depth = dispatch!(level, simd => tile.draw_depth(simd, &shot));
                    rows.zip(depth.chunks(TILE))
                        .for_each(|(row, depth)| row.copy_from_slice(depth));
                },
            );
        }

        let lighting = Lighting {
            prepared,
            shadow_maps: &self.shadow_maps,
            environment: graph.surroundings.map().map(|map| &*map.0),
            albedo_table: &*SPECULAR_ALBEDO,
        };
        self.bins.fill(&shot);
        for_each_tile(&self.bins, &mut self.tiles, pixels, size[0] as usize, |tile, rows| {
            dispatch!(level, simd => tile.draw(simd, &shot, &lighting));
            rows.enumerate().for_each(|(index, row)| tile.resolve(index, row));
        });
    }
}

/// Has `draw` fill the rows of each tile that has triangles, in parallel, and clears the others.
fn for_each_tile<T: Copy + Default + Send>(
    bins: &Bins,
    tiles: &mut Vec<Tile>,
    picture: &mut [T],
    width: usize,
    draw: impl Fn(&mut Tile, &mut dyn Iterator<Item = &mut [T]>) + Sync,
) {
    tiles.resize_with(tiles.len().max(picture.len().div_ceil(width * TILE)), Tile::default);
    let bands = picture.par_chunks_mut(width * TILE).zip(tiles).enumerate().with_max_len(1);
    crate::workers::run(|| {
        bands.for_each(|(row, (band, tile))| {
            for (column, left) in (0..width).step_by(TILE).enumerate() {
                let mut rows =
                    band.chunks_mut(width).map(|row| &mut row[left..width.min(left + TILE)]);
                match tile.load(bins, column, row) {
                    true => draw(tile, &mut rows),
                    false => rows.for_each(|row| row.fill(T::default())),
                }
            }
        })
    });
}
