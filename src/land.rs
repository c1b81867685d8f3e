//! The world being shown.

use std::sync::Arc;

use bevy::math::{DVec3, I64Vec3};
use bevy::prelude::Resource;
use blockpath_voxel::{BlockPos, ColumnPos, Footprint, Landscape};
use blockpath_worldgen::generator::Generator;
use blockpath_worldgen::recipe::Recipe;
use blockpath_worldgen::seed::WorldSeed;

use crate::camera::{EYE_HEIGHT, Pose};
use crate::render::Dive;

/// The world being shown. Replacing this resource redraws the world in place.
#[derive(Resource, Clone)]
pub struct Land {
    /// What makes its blocks.
    pub generator: Arc<Generator>,
}

/// What a camera is in.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Surroundings {
    /// Whether it is under the ground.
    pub underground: bool,
    /// The water over it.
    pub dive: Option<Dive>,
}

impl Land {
    /// The world of a seed and a valid recipe.
    pub fn new(seed: WorldSeed, recipe: Arc<Recipe>) -> Self {
        Self { generator: Arc::new(Generator::new(seed, recipe)) }
    }

    /// A seed drawn at random, short enough to read out.
    pub fn random_seed() -> WorldSeed {
        WorldSeed(rand::random_range(0..1_000_000_000))
    }

    /// The source of its voxels.
    pub fn landscape(&self) -> Arc<dyn Landscape> {
        self.generator.clone()
    }

    /// A safe place to start, with a fine view.
    pub fn spawn(&self) -> Pose {
        let spawn = self.generator.spawn();
        let eye = I64Vec3::from(spawn.feet).as_dvec3() + DVec3::new(0.5, EYE_HEIGHT, 0.5);
        Pose { eye, yaw: spawn.yaw, pitch: spawn.pitch, ..Pose::default() }
    }

    /// The height of the ground, or of the water over it.
    pub fn ground_height(&self, column: ColumnPos) -> f64 {
        let column = self.generator.ground(Footprint::of_blocks(column, 1, 1)).columns[0];
        column.height.max(column.water.into()).into()
    }

    /// What a camera at `eye` is in.
    pub fn surroundings(&self, eye: DVec3) -> Surroundings {
        let footprint = Footprint::of_blocks(BlockPos::containing(eye).column(), 1, 1);
        let column = self.generator.ground(footprint).columns[0];
        let underground = eye.y < f64::from(column.height) - 1.0;
        let dive = Dive {
            surface: f32::from(column.water) - Dive::SURFACE_DROP,
            color: column.water_color,
        };
        let submerged = !underground && eye.y < f64::from(dive.surface);
        Surroundings { underground, dive: submerged.then_some(dive) }
    }
}
