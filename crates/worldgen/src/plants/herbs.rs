//! Grass, flowers, reeds and seaweed.

use std::ops::Range;

use blockpath_voxel::{BlockId, CHUNK_SIDE, ColumnPos, Level};
use rand::Rng;

use super::drift::{hash, share};
use super::stand::draw_lot;
use super::{Plants, Storey};
use crate::canvas::{Canvas, chunks_under};
use crate::seed::Layer;

const HERBS: Layer = Layer::named("herbs");

impl Plants {
    /// Sows herbs on whatever ground the trees and caves have left open.
    pub(super) fn sow_herbs(&self, canvas: &mut Canvas) {
        let footprint = canvas.footprint();
        let groves = self.groves(Storey::Herbs, Level::BLOCKS);
        for chunk in chunks_under(footprint) {
            let seed = self.seeds.column(chunk).stream(HERBS).next_u64();
            let corner = chunk.min_block().column();
            let clip = |start: i64, blocks: Range<i64>| {
                blocks.start.max(start)..blocks.end.min(start + CHUNK_SIDE)
            };
            for z in clip(corner.z, footprint.z_range()) {
                for x in clip(corner.x, footprint.x_range()) {
                    let local = ColumnPos::new(x - corner.x, z - corner.z);
                    let (place, bits) = (corner.offset(local.x, local.z), hash(seed, local));
                    let Some(mut shaft) = canvas.at(place) else { continue };
                    let column = shaft.ground;
                    // Each herb keeps its own part of the lot, so only the winner's drift is read.
                    let mut lot = share(bits);
                    let shares =
                        groves[column.biome.index()].iter().map(|it| (it, it.stand.density));
                    let Some(groves) = draw_lot(shares, lot) else { continue };
                    lot = share(bits >> 16) * groves.stand.density;
                    if !self.suits(&groves.stand, column) || lot >= groves.density(place) {
                        continue;
                    }
                    let (herb, top) = (&self.herbs[groves.stand.plant], column.top_y());
                    if shaft.voxel(top).is_none_or(|ground| *ground != column.top) {
                        continue;
                    }
                    let mut end = top + 2 + (share(bits >> 32) * herb.height as f32) as i32;
                    let mut medium = BlockId::AIR;
                    if herb.block.is_wet() {
                        (medium, end) = (BlockId::WATER, end.min(i32::from(column.water) - 1));
                    }
                    let open = shaft.span(top + 1..end).iter_mut().take_while(|it| **it == medium);
                    open.for_each(|voxel| *voxel = herb.block);
                }
            }
        }
    }
}
