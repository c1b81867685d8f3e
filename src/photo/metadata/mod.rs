//! The world that a PNG carries in its text chunks. docs/photographs.md gives the format.

mod camera;
mod edits;
mod panorama;
mod reading;
mod shown;
mod sight;
mod writing;

use std::sync::Arc;

use blockpath_voxel::BlockPath;
use blockpath_worldgen::GENERATOR_VERSION;
use blockpath_worldgen::generator::Generator;
use blockpath_worldgen::recipe::Recipe;
use blockpath_worldgen::seed::WorldSeed;

pub use self::edits::CarriedEdits;
pub use self::reading::Unreadable;
use super::shot::Shot;
use crate::world::land::Land;

/// The version of the format. It rises only when older programs would misread a picture.
const FORMAT: u32 = 1;
/// Every keyword starts with this.
const PREFIX: &str = "blockpath:";

/// What a picture says about itself.
#[derive(Clone, Debug, PartialEq)]
pub struct Metadata {
    /// Its world's seed.
    pub seed: WorldSeed,
    /// Its world's recipe.
    pub recipe: Arc<Recipe>,
    /// The version of the generator that made it.
    pub generator: u32,
    /// How it was taken. Maps and contact sheets have no one camera.
    pub shot: Option<Shot>,
    /// The block that the camera had shrunk into, from whose corner its place counts.
    pub inside: Option<BlockPath>,
    /// The biome that the camera was in.
    pub biome: Option<String>,
    /// The edits that it shows.
    pub edits: CarriedEdits,
}

impl Metadata {
    /// The metadata of a photograph of `land`.
    pub fn new(land: &Land, shot: Shot) -> Self {
        Self::of_series(land, shot, &[shot])
    }

    /// The metadata of several photographs on one page, which opens as `first`.
    pub(super) fn of_series(land: &Land, first: Shot, all: &[Shot]) -> Self {
        let (inside, biome) = (land.nest().path(), Self::biome_of(land, first).to_owned());
        Self { shot: Some(first), inside, biome: Some(biome), ..Self::of_sheet(land, all) }
    }

    /// The metadata of several photographs on one page, which has no one camera.
    pub(super) fn of_sheet(land: &Land, shots: &[Shot]) -> Self {
        Self { edits: CarriedEdits::shown_in(land, shots), ..Self::of_world(&land.generator) }
    }

    /// The metadata of a picture of the land as it is generated.
    pub fn of_world(generator: &Generator) -> Self {
        let (seed, recipe) = (generator.seed(), generator.recipe().clone());
        let (shot, inside, biome, edits) = Default::default();
        Self { seed, recipe, generator: GENERATOR_VERSION, shot, inside, biome, edits }
    }

    /// The name of the biome that a camera is in.
    pub(super) fn biome_of(land: &Land, shot: Shot) -> &str {
        let biome = land.generator.biome_at(shot.view.in_world(land).pose.block().column());
        land.generator.recipe().biomes.name(biome.index())
    }

    /// What to tell whoever opens it, if the land may not be as it was.
    pub fn warning(&self) -> Option<String> {
        let older = self.generator;
        let changed = (older < GENERATOR_VERSION).then(|| {
            format!(
                "This is from generator {older}, not {GENERATOR_VERSION}, so the land may differ."
            )
        });
        changed.into_iter().chain(self.edits.tally().shortfall()).reduce(|a, b| format!("{a} {b}"))
    }
}
