//! Forests from afar, where a voxel is wider than a tree.

use std::f32::consts::PI;

use blockpath_voxel::BlockId;

use super::model::USUAL_SIZE;
use super::settings::{Form, Habitat, Species};
use super::stand::draw_lot;
use super::trees::TILE_AREA;
use super::{Plants, Storey};
use crate::canvas::Canvas;
use crate::curves::{lerp, soft_clip};
use crate::field::ValueNoise;

/// The width of a clump of trees, and of a stand of one colour, in voxels.
const CLUMP_SIZES: [f32; 2] = [2.2, 3.5];

/// What a species adds to a canopy.
struct Crown {
    block: BlockId,
    /// The land under one, in tiles.
    area: f32,
    /// The height of its bulk, in blocks.
    height: f32,
}

impl Crown {
    fn of(species: &Species) -> Self {
        // How much of the circle of its spread a form fills, and how much of its height.
        let (fullness, tallness) = match species.form {
            _ if species.habitat == Habitat::Seabed || species.leaves == BlockId::AIR => (0.0, 0.0),
            Form::Broadleaf => (0.95, 0.9),
            Form::Conifer => (1.0, 0.7),
            Form::Palm => (0.25, 0.9),
            Form::Candelabra | Form::Boulder | Form::Hoodoo | Form::Arch => (0.0, 0.0),
        };
        let spread = species.spread_at(USUAL_SIZE);
        Self {
            block: species.leaves,
            area: fullness * PI * spread * spread / TILE_AREA,
            height: tallness * USUAL_SIZE * species.height,
        }
    }
}

impl Plants {
    /// Raises columns of leaves over as much of the land as the trees would cover.
    pub(super) fn spread_canopy(&self, canvas: &mut Canvas) {
        let footprint = canvas.footprint();
        let (level, voxel_height) = (footprint.level, footprint.level.voxel_height() as f32);
        let crowns: Vec<_> = self.models.iter().map(|it| Crown::of(&it.species)).collect();
        let mut groves = self.groves(Storey::Trees, level);
        groves.iter_mut().for_each(|list| list.retain(|it| crowns[it.stand.plant].area > 0.0));
        let drift =
            |name, size| ValueNoise::new(self.seeds.field(name), size * level.stride() as f32);
        let (clumps, kinds) = (drift("clumps", CLUMP_SIZES[0]), drift("kinds", CLUMP_SIZES[1]));
        let mut shades = Vec::new();
        for (x, z) in footprint.cells() {
            let (place, mut voxels) = (footprint.column(x, z), canvas.column(x, z));
            let column = voxels.ground;
            let (mut free, mut shade) = (1.0, 0.0);
            shades.clear();
            for (stand, density) in self.contenders(&groves[column.biome.index()], place, column) {
                let taken = density.min(free);
                free -= taken;
                shade += taken * crowns[stand.plant].area;
                shades.push((stand, taken * crowns[stand.plant].area));
            }
            // Crowns overlap more as they crowd.
            if shade == 0.0 || clumps.at(place) >= soft_clip(shade) * 1.08 {
                continue;
            }
            let lot = 0.999 * shade * kinds.at(place);
            let Some(stand) = draw_lot(shades.iter().copied(), lot) else { continue };
            let crown = &crowns[stand.plant];
            let height = crown.height * lerp(0.75, 1.0, self.vigour(stand.habitat, column));
            let ground = column.ground_voxels(level);
            let top = ((column.height + height) / voxel_height + 0.5) as i32;
            let top = top.max(ground).max(column.water_voxels(level));
            // Trees lower than a voxel still give it their colour.
            voxels.span(ground.min(top - 1)..top).fill(crown.block);
        }
    }
}
