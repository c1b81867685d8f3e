//! Where a player starts.

use blockpath_voxel::{BlockId, BlockKind, Landscape, Underground};
use blockpath_worldgen::generator::Generator;
use blockpath_worldgen::recipe::Recipe;

use crate::{preset, square, tweaked, world};

/// The block under the spawn point, which must itself have room for a player.
fn footing(world: &Generator) -> BlockId {
    let feet = world.spawn().feet;
    let volume = world.generate(square(feet.column(), 0, 1), Underground::Whole).volume;
    let block = |up| volume.block(feet.offset(0, up, 0)).unwrap();
    for up in [0, 1] {
        assert!(matches!(block(up).kind(), BlockKind::Air | BlockKind::Plant), "{feet:?}");
    }
    block(-1)
}

#[test]
fn a_player_starts_on_dry_ground_on_any_seed_and_preset() {
    for seed in 0..24 {
        assert_eq!(footing(&world(seed)).kind(), BlockKind::Solid, "seed {seed}");
    }
    for (name, seed) in Recipe::preset_names().flat_map(|name| [(name, 30), (name, 31)]) {
        assert_eq!(footing(&preset(name, seed)).kind(), BlockKind::Solid, "{name}, seed {seed}");
    }
}

#[test]
fn a_player_starts_on_land_even_when_it_is_far_or_steep() {
    for seed in 0..4 {
        let wide_seas =
            tweaked(seed, |it| (it.relief.sea_share, it.relief.continent_size) = (0.85, 4.0));
        let crags = tweaked(seed, |it| {
            (it.height, it.relief.mountain_share, it.relief.erosion) = (1024, 1.0, 1.0)
        });
        assert_eq!([wide_seas, crags].map(|it| footing(&it).kind()), [BlockKind::Solid; 2]);
    }
}

#[test]
fn a_player_never_starts_on_lava_however_wide_it_lies() {
    for (seed, scale) in (0..24).zip([1500.0, 8000.0, 32_768.0].into_iter().cycle()) {
        let world = tweaked(seed, |recipe| {
            *recipe = Recipe::preset("grown").unwrap();
            (recipe.grown.basins.scale, recipe.grown.isle_share) = (scale, 0.0);
        });
        assert_ne!(footing(&world), BlockId::LAVA, "seed {seed}");
    }
}

#[test]
fn with_no_land_a_player_starts_on_top_of_the_water() {
    let ocean = tweaked(1, |it| (it.relief.sea_share, it.climate.warmth) = (1.0, 0.3));
    assert_eq!(footing(&ocean), BlockId::WATER);
}
