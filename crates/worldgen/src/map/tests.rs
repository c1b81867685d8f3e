use std::sync::Arc;

use blockpath_voxel::{BlockKind, ColumnPos, Landscape, Underground};

use super::*;
use crate::recipe::Recipe;
use crate::seed::WorldSeed;

fn world(preset: &str) -> Generator {
    Generator::new(WorldSeed(5), Arc::new(Recipe::preset(preset).unwrap()))
}

#[test]
fn each_pixel_is_the_generated_column_that_the_formula_names() {
    let near = [(0, 5, 9), (-77, 100, 9), (1024, 32, 8), (3, 400, 20), (-901, 900, 9)];
    let views = [&near[..], &[(-4096, 8192, 8), (1 << 39, 500_001, 5)]].concat();
    for generator in ["continents", "islands", "grown"].map(world) {
        for &(center, span, size) in &views {
            let area = MapArea::new(ColumnPos::new(center, -center), span, size);
            let [heights, biomes] =
                [MapLayer::Height, MapLayer::Biome].map(|layer| values(&generator, layer, &area));
            let (span, size) = (i64::from(span), i64::from(size));
            for pixel in 0..size * size {
                let along = |center, i| center - span / 2 + i * span / size;
                let column =
                    ColumnPos::new(along(center, pixel % size), along(-center, pixel / size));
                let expected = generator.column_at(column);
                assert_eq!(heights[pixel as usize], expected.top_y().into());
                assert_eq!(biomes[pixel as usize], expected.biome.0.into());
            }
        }
    }
}

#[test]
fn a_height_map_shows_the_top_of_the_blocks_and_a_biome_picture_their_biome() {
    let bare = ["plants.trees=0", "plants.undergrowth=0", "underground.tunnels=0", "grown.woods=0"];
    let bare = bare.map(|change| change.parse().unwrap());
    for preset in ["continents", "islands", "grown"] {
        let recipe = Arc::new(Recipe::preset(preset).unwrap().with(&bare).unwrap());
        let generator = Generator::new(WorldSeed(5), recipe.clone());
        // Only continents have the same biomes at every level.
        let span = if preset == "continents" { 4096 } else { 16 };
        let area = MapArea::new(ColumnPos::new(-2048, 1 << 30), span, 16);
        for (column, color) in area.columns().zip(paint(&generator, MapLayer::Biome, &area)) {
            assert_eq!(color, recipe.biomes[generator.column_at(column).biome.index()].color);
        }
        let area = MapArea::new(ColumnPos::new(-2048, 1 << 30), 9000, 12);
        for (column, height) in area.columns().zip(values(&generator, MapLayer::Height, &area)) {
            let one = Footprint::of_blocks(column, 1, 1);
            let volume = generator.generate(one, Underground::Whole).volume;
            let top = volume.column(0, 0).iter().rposition(|it| it.kind() >= BlockKind::Solid);
            let is_under_ice = generator.column_at(column).ice > 0;
            assert!(is_under_ice || top == Some(height as usize), "{preset} at {column:?}");
        }
    }
}

#[test]
fn tiles_show_what_the_whole_map_shows() {
    let generator = world("continents");
    for (&layer, span) in MapLayer::ALL.iter().zip([3000, 20, 640, 70_000, 500_000, 4000]) {
        let area = MapArea::new(ColumnPos::new(-901, 333), span, 40);
        let whole = paint(&generator, layer, &area);
        for tile in area.tiles(17) {
            let row = |z| tile.across.clone().map(move |x| (z * 40 + x) as usize);
            let expected: Vec<_> = tile.down.clone().flat_map(row).map(|i| whole[i]).collect();
            assert_eq!(paint(&generator, layer, &tile), expected, "{layer:?}");
        }
    }
}

#[test]
fn the_legend_names_every_colour_of_a_biome_map() {
    for generator in Recipe::preset_names().map(world) {
        let legend = legend(generator.recipe(), MapLayer::Biome);
        let area = MapArea::new(ColumnPos::default(), 16_384, 64);
        for color in paint(&generator, MapLayer::Biome, &area) {
            assert!(legend.iter().any(|(_, listed)| *listed == color));
        }
    }
}
