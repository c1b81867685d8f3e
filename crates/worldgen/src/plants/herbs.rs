//! Grass, flowers, reeds and seaweed.

use blockpath_voxel::{BlockId, CHUNK_SIDE, ColumnPos, Level};
use rand::Rng;

use super::settings::Herb;
use super::stand::Groves;
use super::{Plants, Storey};
use crate::canvas::{Canvas, CanvasColumn, chunks_under};
use crate::field::{hash, share};
use crate::ground::Column;
use crate::seed::{Layer, scramble};

const HERBS: Layer = Layer::named("herbs");
/// Each herb of a list reads its lot this many bits further along a column's random bits.
const LOT_BITS: u32 = 11;

impl Plants {
    /// Sows herbs on whatever ground the trees and caves have left open.
    pub(super) fn sow_herbs(&self, canvas: &mut Canvas) {
        let (ground, footprint) = (canvas.ground, canvas.footprint());
        let groves = self.groves(Storey::Herbs, Level::BLOCKS);
        for chunk in chunks_under(footprint) {
            let seed = self.seeds.column(chunk).stream(HERBS).next_u64();
            let corner = chunk.min_block().column();
            let clip = |start: i64, count: usize| {
                start.max(0) as usize..((start + CHUNK_SIDE) as usize).min(count)
            };
            for z in clip(corner.z - footprint.min.z, footprint.depth) {
                for x in clip(corner.x - footprint.min.x, footprint.width) {
                    let (place, column) =
                        (footprint.column(x, z), &ground.columns[canvas.index(x, z)]);
                    let bits = hash(seed, place.offset(-corner.x, -corner.z));
                    if let Some(herb) =
                        self.herb_for(&groves[column.biome.index()], place, column, bits)
                    {
                        plant(herb, share(scramble(bits)), canvas.column(x, z));
                    }
                }
            }
        }
    }

    /// The first herb whose lot wins this column.
    #[inline]
    fn herb_for(
        &self,
        groves: &[Groves],
        place: ColumnPos,
        column: &Column,
        bits: u64,
    ) -> Option<&Herb> {
        let lot = |number: u32| share(bits.rotate_right(LOT_BITS * number));
        // Most lots fail before ground or drift is read, and are weeded out here without a branch.
        let in_the_running =
            |(number, it): (u32, &Groves)| u64::from(lot(number) < it.stand.density) << number;
        let mut hopefuls: u64 = (0..u64::BITS).zip(groves).map(in_the_running).sum();
        while hopefuls != 0 {
            let number = hopefuls.trailing_zeros();
            let groves = &groves[number as usize];
            if self.suits(&groves.stand, column) && lot(number) < groves.density(place) {
                return Some(&self.herbs[groves.stand.plant]);
            }
            hopefuls &= hopefuls - 1;
        }
        None
    }
}

/// Grows a herb to a share of its full height, if its ground is still there and it has room.
#[inline]
fn plant(herb: &Herb, growth: f32, mut voxels: CanvasColumn) {
    let (column, top) = (voxels.ground, voxels.ground.top_y());
    if voxels.voxel(top).is_none_or(|ground| *ground != column.top) {
        return;
    }
    let (mut medium, mut end) = (BlockId::AIR, top + 2 + (growth * herb.height as f32) as i32);
    if herb.block.is_wet() {
        (medium, end) = (BlockId::WATER, end.min(i32::from(column.water) - 1));
    }
    let open = voxels.span(top + 1..end).iter_mut().take_while(|voxel| **voxel == medium);
    open.for_each(|voxel| *voxel = herb.block);
}
