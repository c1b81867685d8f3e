//! The colours of maps, and their legends.

use blockpath_voxel::{BlockId, Rgb, Texture};
use glam::Vec3;

use super::MapLayer;
use crate::biome::Zone;
use crate::blocks::FROST;
use crate::curves::{ramp, soft_clip};
use crate::ground::{Column, Ground};
use crate::recipe::Recipe;

/// Evenly spaced colours, blended between.
type Scale = &'static [[u8; 3]];

const DEPTHS: Scale = &[[18, 38, 84], [40, 88, 150], [134, 190, 220]];
const HEIGHTS: Scale =
    &[[84, 140, 88], [168, 184, 112], [214, 190, 128], [170, 126, 92], [150, 136, 132], [250; 3]];
const TEMPERATURES: Scale =
    &[[52, 76, 160], [132, 184, 220], [244, 240, 208], [240, 160, 84], [176, 40, 44]];
const RAINFALLS: Scale =
    &[[150, 100, 44], [224, 200, 140], [196, 224, 192], [72, 160, 160], [24, 72, 128]];
const BORDER: Rgb = Rgb([30, 32, 38]);
/// Water is at its darkest from this depth on, in blocks.
const DARKEST_DEPTH: f32 = 70.0;
/// What is left of deep water's colour.
const DEEP_WATER: Vec3 = Vec3::new(0.4, 0.52, 0.7);
/// What slopes that face the light and away from it multiply their colour by, at most.
const SUNLIT: Vec3 = Vec3::new(1.36, 1.31, 1.16);
const SHADED: Vec3 = Vec3::new(0.36, 0.41, 0.56);

/// What the colours of a layer mean, in the order in which to list them.
pub fn legend(recipe: &Recipe, layer: MapLayer) -> Vec<(String, Rgb)> {
    let palette = Palette::new(recipe);
    let steps = |scale: Scale, [low, high]: [&str; 2]| {
        let step = |step: u8| {
            let (share, word) = (f32::from(step) / 4.0, [low, "", "", "", high][usize::from(step)]);
            (format!("{share:.2} {word}").trim().to_owned(), rgb(along(scale, share)))
        };
        (0..=4).rev().map(step).collect()
    };
    let used = || recipe.biomes_in_use().into_iter().map(|biome| biome.index());
    let biomes = || used().map(|i| (recipe.biomes.name(i).to_owned(), recipe.biomes[i].color));
    match layer {
        MapLayer::Biome | MapLayer::Cells => biomes().collect(),
        MapLayer::Temperature => steps(TEMPERATURES, ["frozen", "hot"]),
        MapLayer::Rainfall => steps(RAINFALLS, ["arid", "drenched"]),
        MapLayer::Height => {
            let (sea, room) = (recipe.sea_level, recipe.height - recipe.sea_level);
            let land = (0..=5).rev().map(|step| sea + room * step * step / 25);
            let heights = land.chain([sea - 2, sea / 2, 0]);
            heights.map(|y| (format!("y = {y}"), rgb(palette.height(y as f32 + 1.0)))).collect()
        }
        MapLayer::Relief => {
            let sea = used().map(|i| &recipe.biomes[i]).find(|biome| biome.zone == Zone::Sea);
            let water = sea.unwrap_or(&recipe.biomes[0]).water_color;
            let waters = [("shallow water", 3.0), ("deep water", DARKEST_DEPTH)]
                .map(|(name, depth)| (name.to_owned(), rgb(deepened(water, depth))));
            let blocks = ["snow", "stone", "terracotta", "grass", "sand", "ice"].into_iter();
            let swatch = |block: BlockId| (block.name().to_owned(), block.block().texture.1);
            blocks.filter_map(BlockId::named).map(swatch).chain(waters).collect()
        }
    }
}

/// The colour of a cell: its biome's, lightened by chance so that neighbours differ.
pub(super) fn cell(biome: Rgb, chance: u64, on_border: bool) -> Rgb {
    let lightness = 0.1 + 0.4 * f32::from(chance as u8) / 255.0;
    if on_border { BORDER } else { rgb(vector(biome).lerp(Vec3::splat(255.0), lightness)) }
}

/// Colours the ground of one recipe.
pub(super) struct Palette<'a> {
    recipe: &'a Recipe,
    /// By block number: its average colour, and how far the grass colour replaces that.
    blocks: Vec<(Vec3, f32)>,
    ice: Vec3,
}

impl<'a> Palette<'a> {
    pub fn new(recipe: &'a Recipe) -> Self {
        let average = |block: BlockId| {
            let Texture(_, main, accent) = block.block().texture;
            (vector(main).lerp(vector(accent), 0.3), block.block().tint)
        };
        let ice = average(FROST.sheet).0;
        Self { recipe, blocks: BlockId::all().map(average).collect(), ice }
    }

    /// The colour of each column. The outermost ones are not shaded properly.
    pub fn paint(&self, layer: MapLayer, ground: &Ground) -> Vec<Rgb> {
        let Ground { footprint, columns } = ground;
        let (level, width) = (footprint.level, footprint.width);
        // Slopes flatten out when they are sampled coarsely, so they are steepened to make up.
        let steepening = (0.4 + 0.03 * (level.0 * level.0) as f32) / level.stride() as f32;
        let is_sea = |column: &Column| column.height < self.recipe.sea_level as f32;
        let color = |(index, column): (usize, &Column)| {
            let beside = |index: usize| columns.get(index).unwrap_or(column);
            let rise = |step| beside(index + step).height - beside(index.wrapping_sub(step)).height;
            let facing = soft_clip((rise(1) + rise(width)) * steepening);
            let climate = |scale, share| {
                let is_coast =
                    [1, width].iter().any(|to| is_sea(beside(index + to)) != is_sea(column));
                (along(scale, share) * if is_coast { 0.6 } else { 1.0 }, 0.2)
            };
            let (color, shading) = match layer {
                MapLayer::Height => (self.height(column.top_y() as f32 + 1.0), 0.35),
                MapLayer::Temperature => climate(TEMPERATURES, column.temperature),
                MapLayer::Rainfall => climate(RAINFALLS, column.rainfall),
                _ => (self.surface(column), if column.is_wet() { 0.15 } else { 1.0 }),
            };
            let light = if facing > 0.0 { SUNLIT } else { SHADED };
            rgb(color * Vec3::ONE.lerp(light, facing.abs() * shading))
        };
        columns.iter().enumerate().map(color).collect()
    }

    fn surface(&self, column: &Column) -> Vec3 {
        if column.ice > 0 {
            return self.ice;
        }
        let biome = &self.recipe.biomes[column.biome.index()];
        // The biome's own colour stands in for whatever grows on its grass.
        let growth = vector(column.grass_color).lerp(vector(biome.color), 0.4);
        let color = |block: BlockId| {
            let (own, tint) = self.blocks[block.index()];
            own.lerp(growth, tint)
        };
        // Patches at their full strength would speckle the map.
        let is_patch = biome.cover.patches.contains(&column.top);
        let land =
            color(column.top).lerp(color(biome.cover.top), if is_patch { 0.65 } else { 0.0 });
        if !column.is_wet() {
            return land;
        }
        let depth = f32::from(column.water) - column.height;
        deepened(column.water_color, depth).lerp(land, 0.3 * ramp(7.0, 0.0, depth))
    }

    fn height(&self, height: f32) -> Vec3 {
        let sea = self.recipe.sea_level as f32;
        if height < sea {
            return along(DEPTHS, height / sea);
        }
        // Most land is low, so the low colours are spread more widely.
        along(HEIGHTS, ramp(sea, self.recipe.height as f32, height).sqrt())
    }
}

fn deepened(water: Rgb, depth: f32) -> Vec3 {
    vector(water) * Vec3::splat(1.12).lerp(DEEP_WATER, ramp(0.0, DARKEST_DEPTH, depth).sqrt())
}

fn along(scale: Scale, share: f32) -> Vec3 {
    let place = share.clamp(0.0, 1.0) * (scale.len() - 1) as f32;
    let below = (place as usize).min(scale.len() - 2);
    vector(Rgb(scale[below])).lerp(vector(Rgb(scale[below + 1])), place - below as f32)
}

fn vector(color: Rgb) -> Vec3 {
    color.0.map(f32::from).into()
}

fn rgb(color: Vec3) -> Rgb {
    Rgb(color.to_array().map(|channel| (channel + 0.5) as u8))
}
