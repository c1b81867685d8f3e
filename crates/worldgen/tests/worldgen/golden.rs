//! The blocks of each preset, pinned.
//!
//! If this fails, old saves and pictures would open on different land. Put the change behind a
//! setting that older recipes read as off. Only where that cannot be done, raise
//! `GENERATOR_VERSION` and paste in the digests that the failure prints.

use std::sync::Arc;

use blockpath_voxel::ColumnPos;
use blockpath_worldgen::GENERATOR_VERSION;
use blockpath_worldgen::boxes::BlockBox;
use blockpath_worldgen::generator::Generator;
use blockpath_worldgen::recipe::Recipe;
use blockpath_worldgen::seed::WorldSeed;

use crate::PLACES;

const VERSION: u32 = 1;
const DIGESTS: [(&str, &str); 5] = [
    ("alpine", "06484d6cc6956b94"),
    ("canyons", "89dd7da7111518c9"),
    ("continents", "59d055a918765f48"),
    ("grown", "5854ecb4a43e5d05"),
    ("islands", "1df8c56738a29338"),
];

/// Around the spawn point, which is on land, and at places near and far.
fn digest(preset: &str) -> String {
    let world = Generator::new(WorldSeed(2027), Arc::new(Recipe::preset(preset).unwrap()));
    let around = |place: ColumnPos| {
        let bounds = BlockBox::new(place.offset(-100, -100).at(0), place.offset(99, 99).at(1023));
        bounds.unwrap().digest(&world, drop)
    };
    let places = PLACES.into_iter().chain([world.spawn().feet.column()]);
    format!("{:016x}", places.map(around).fold(0, u64::wrapping_add))
}

#[test]
fn every_preset_gives_the_blocks_that_this_version_of_the_generator_always_gave() {
    let mut presets: Vec<_> = Recipe::preset_names().map(|name| (name, digest(name))).collect();
    presets.sort();
    assert_eq!(presets, DIGESTS.map(|(name, digest)| (name, digest.to_owned())));
    assert_eq!(GENERATOR_VERSION, VERSION);
}
