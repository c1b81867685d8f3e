//! Sets trees, shrubs and rocks into the land one by one.

use std::ops::Range;

use blockpath_voxel::{BlockId, BlockKind, BlockPos, CHUNK_SIDE, ColumnPos, Level};
use rand::Rng;

use super::model::{MODELS, Run};
use super::settings::{Form, Habitat, Species};
use super::stand::{Groves, draw_lot};
use super::{Plants, Storey};
use crate::canvas::{Canvas, chunks_under};
use crate::field::share;
use crate::ground::{BiomeId, Column};
use crate::seed::{Layer, scramble, step_number};

/// A chunk has this many tiles along each side, and each tile one place for a plant.
const TILES: i64 = 5;
/// The area of a tile, in blocks.
pub(super) const TILE_AREA: f32 = (CHUNK_SIDE * CHUNK_SIDE) as f32 / (TILES * TILES) as f32;
/// How far a place strays in its tile, in blocks. The rest of the tile keeps trunks apart.
const STRAY: f32 = 5.0;
/// The most blocks by which one tree's trunk is longer than its model's.
pub(super) const MOST_LIFT: i32 = 2;
/// One run of leaves in this many is a block longer than its model's.
const SPRIG_RARITY: u64 = 8;

const SAPLINGS: Layer = Layer::named("saplings");

/// What makes one plant of a species unlike the others.
#[derive(Clone, Copy)]
struct Individual {
    model: usize,
    /// Its turn and mirroring, the length of its trunk and its stray sprigs.
    quirks: u64,
}

impl Individual {
    fn new(bits: u64, vigour: f32) -> Self {
        let size = share(bits) * (0.2 + 0.8 * vigour);
        Self { model: (size * MODELS as f32) as usize, quirks: bits >> 16 }
    }

    /// Its runs, as the column beside the root's, the heights above the root, and the block.
    #[inline]
    fn runs<'a>(
        self,
        species: &Species,
        model: &'a [Run],
        level: Level,
    ) -> impl Iterator<Item = ((i64, i64), Range<i32>, BlockId)> + use<'a> {
        let flag = move |bit: u32| self.quirks >> bit & 1 == 1;
        let has_trunk = matches!(species.form, Form::Broadleaf | Form::Conifer | Form::Palm);
        let most_lift = if has_trunk && species.bare >= 0.2 { MOST_LIFT } else { 0 };
        let lift = (share(self.quirks >> 3) * (most_lift + 1) as f32) as i32;
        let lift = lift / level.voxel_height() as i32;
        let has_sprigs = level == Level::BLOCKS && species.form == Form::Broadleaf;
        let mut sprigs = scramble(self.quirks);
        model.iter().map(move |run| {
            let (x, z) = if flag(0) { (run.z, run.x) } else { (run.x, run.z) };
            let (x, z) = (if flag(1) { -x } else { x }, if flag(2) { -z } else { z });
            let (mut low, high) = (i32::from(run.heights.start), i32::from(run.heights.end));
            // What stands on the ground is stretched by the lift; the rest is raised.
            low += if low == 0 { 0 } else { lift };
            sprigs = sprigs.rotate_right(5);
            let sprig = has_sprigs && !run.block.is_opaque() && sprigs.is_multiple_of(SPRIG_RARITY);
            ((x.into(), z.into()), low - i32::from(sprig && low > 1)..high + lift, run.block)
        })
    }
}

impl Plants {
    /// Grows one storey over the canvas, from the path seeds of every chunk that can reach it.
    pub(super) fn grow_storey(
        &self,
        storey: Storey,
        canvas: &mut Canvas,
        is_hollow: &impl Fn(usize) -> bool,
    ) {
        let ground = canvas.ground;
        let (footprint, level) = (canvas.footprint(), ground.footprint.level);
        let groves = self.groves(storey, level);
        let layer = Layer::named(if storey == Storey::Trees { "trees" } else { "shrubs" });
        let around = footprint.grown(self.margin(level));
        for chunk in chunks_under(around) {
            let mut random = self.seeds.column(chunk).stream(layer);
            for tile in 0..TILES * TILES {
                let bits = random.next_u64();
                let offset =
                    |tile: i64, bits: u64| tile * CHUNK_SIDE / TILES + (share(bits) * STRAY) as i64;
                let (x, z) = (offset(tile % TILES, bits), offset(tile / TILES, bits >> 16));
                let place = chunk.min_block().column().offset(x, z);
                let Some((x, z)) = ground.footprint.locate(place) else { continue };
                let column = ground.column(x, z);
                let contenders = self.contenders(&groves[column.biome.index()], place, column);
                if let Some(stand) = draw_lot(contenders, share(bits >> 32))
                    && !is_hollow(ground.footprint.index(x, z))
                {
                    let plant = Individual::new(scramble(bits), self.vigour(stand.habitat, column));
                    self.set(stand.plant, plant, place, column, canvas);
                }
            }
        }
    }

    /// The stands of one storey in every biome.
    pub(super) fn groves(&self, storey: Storey, level: Level) -> Vec<Vec<Groves>> {
        let stands = self.flora.iter().map(|flora| &flora[storey as usize]);
        stands.map(|stands| stands.iter().map(|stand| stand.at(level)).collect()).collect()
    }

    fn set(
        &self,
        kind: usize,
        plant: Individual,
        place: ColumnPos,
        site: &Column,
        canvas: &mut Canvas,
    ) {
        let (species_models, footprint) = (&self.models[kind], canvas.footprint());
        let (species, level) = (&species_models.species, footprint.level);
        let reach = i64::from(species.reach()) + level.stride() - 1;
        let reaches =
            |blocks: Range<i64>, at| (blocks.start - reach..blocks.end + reach).contains(&at);
        if !reaches(footprint.x_range(), place.x)
            || !reaches(footprint.z_range(), place.z)
            || site.top_y() + species.top() + MOST_LIFT >= self.world_height
        {
            return;
        }
        let (root, submerged) = (site.ground_voxels(level), species.habitat == Habitat::Seabed);
        let runs = plant.runs(species, species_models.model(plant.model, level), level);
        for ((x, z), heights, block) in runs {
            let Some(mut voxels) = canvas.at(place.offset(x << level.0, z << level.0)) else {
                continue;
            };
            let (mut low, high) = (root + heights.start, root + heights.end);
            if !block.is_opaque() {
                let medium = if block.is_wet() { BlockId::WATER } else { BlockId::AIR };
                voxels.paint(low..high, block, |old| old == medium);
                continue;
            }
            if heights.start == 0 {
                // A foot reaches down to its own ground, and grass dies under it.
                let ground = voxels.ground.ground_voxels(level);
                low = low.min(ground);
                if high > ground {
                    voxels.paint(ground - 1..ground, self.dirt, |old| old == self.grass);
                }
            }
            if submerged {
                // The top block of water stays, so that the surface is unbroken.
                let surface = voxels.ground.water_voxels(level) - 1;
                voxels.paint(low..high.min(surface), block, BlockId::is_wet);
            } else {
                voxels.paint(low..high, block, |old| !old.is_opaque());
                voxels.paint(low - 1..low, self.dirt, |old| old == self.grass);
            }
        }
    }

    /// Grows one of a biome's trees with its lowest block at `root`, as a sapling there would, and
    /// hands each of its blocks to `put`. The same place always gives the same tree.
    ///
    /// A biome with no trees gets the recipe's first. False if the recipe has none at all.
    pub fn grow_tree(
        &self,
        biome: BiomeId,
        root: BlockPos,
        mut put: impl FnMut(BlockPos, BlockId),
    ) -> bool {
        let is_tree = |kind: &usize| {
            let species = &self.models[*kind].species;
            species.leaves.kind() == BlockKind::Leaves && species.habitat != Habitat::Snow
        };
        let stands =
            self.flora.get(biome.index()).map_or(&[][..], |it| &it[Storey::Trees as usize]);
        let shares = stands.iter().map(|stand| (stand.plant, stand.density * stand.range));
        let shares = shares.filter(|(kind, _)| is_tree(kind));
        let layer = SAPLINGS.numbered(step_number(root.local()));
        let bits = self.seeds.chunk(root.chunk()).stream(layer).next_u64();
        let lot = share(bits) * shares.clone().map(|(_, share)| share).sum::<f32>();
        let fallback = || (0..self.models.len()).find(is_tree);
        let Some(kind) = draw_lot(shares, lot).or_else(fallback) else { return false };
        let (species_models, plant) = (&self.models[kind], Individual::new(scramble(bits), 1.0));
        let model = species_models.model(plant.model, Level::BLOCKS);
        for ((x, z), heights, block) in plant.runs(&species_models.species, model, Level::BLOCKS) {
            heights.for_each(|y| put(root.offset(x, y.into(), z), block));
        }
        true
    }
}
