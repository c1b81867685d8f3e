//! How much work a picture may take.

use bevy::math::DVec3;
use bevy::prelude::*;
use blockpath_voxel::Level;
use blockpath_voxel::mesh::{MeshStyle, Occlusion};
use blockpath_voxel::stream::Viewpoint;
use serde::{Deserialize, Serialize};

/// How far and how finely the land is drawn. Changing it takes effect at once.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct TerrainSettings {
    /// How much work a picture may take.
    pub quality: Quality,
    /// How far the camera sees, in the world's blocks.
    pub view_radius: u32,
}

impl Default for TerrainSettings {
    fn default() -> Self {
        Self { quality: Quality::Medium, view_radius: Quality::Medium.view_radius() }
    }
}

impl TerrainSettings {
    /// What to load for a camera that may move. The arguments are [`Viewpoint`]'s own fields.
    pub fn viewpoint(
        self,
        eye: DVec3,
        forward: Vec3,
        half_angle: f32,
        underground: bool,
    ) -> Viewpoint {
        Viewpoint {
            eye,
            forward: forward.as_dvec3(),
            half_angle: half_angle.into(),
            radius: self.view_radius.into(),
            detail: self.quality.detail(),
            // Coarse levels have no caves.
            stand_off: if underground { 0.0 } else { self.quality.stand_off() },
            underground,
            fixed: false,
        }
    }
}

/// How much work a picture may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
pub enum Quality {
    /// For drawing in software: coarse distance, solid leaves, no shadows.
    Low,
    /// For graphics built into a processor: adds shadows, smooth edges and cut-out leaves.
    Medium,
    /// For a graphics card: adds fine distance, reflections and deep clouds.
    High,
}

impl Quality {
    /// The quality that an adapter can be expected to draw smoothly.
    pub fn suiting(adapter: wgpu::DeviceType) -> Self {
        match adapter {
            wgpu::DeviceType::DiscreteGpu => Self::High,
            wgpu::DeviceType::Cpu => Self::Low,
            _ => Self::Medium,
        }
    }

    /// The radius of the view unless the player chooses one, in blocks.
    pub fn view_radius(self) -> u32 {
        if self == Self::Low { 4096 } else { 32_768 }
    }

    /// See [`Viewpoint::detail`].
    pub fn detail(self) -> f64 {
        match self {
            Self::Low => 1.25,
            Self::Medium => 3.5,
            Self::High => 6.0,
        }
    }

    /// See [`Viewpoint::stand_off`].
    pub(crate) fn stand_off(self) -> f64 {
        if self == Self::Low { 44.0 } else { 0.0 }
    }

    /// How far the textures of blocks show, in blocks. Beyond it each is one colour.
    pub(crate) fn texture_reach(self) -> f32 {
        if self == Self::Low { 40.0 } else { 600.0 }
    }

    /// How stacks of one level are meshed.
    pub fn mesh_style(self, level: Level) -> MeshStyle {
        MeshStyle {
            occlusion: match (self, level) {
                (Self::Low, Level::BLOCKS) => Occlusion::Solids,
                (Self::Low, _) => Occlusion::Off,
                _ => Occlusion::Cubes,
            },
            cut_out_leaves: self > Self::Low && level == Level::BLOCKS,
        }
    }

    /// Whether to look for unseen faces within nodes and behind hills. That pays where nodes are
    /// few and each spans half the screen.
    pub(crate) fn culls_finely(self) -> bool {
        self == Self::Low
    }

    /// How far grass and flowers show, in blocks.
    pub(crate) fn plant_reach(self) -> f32 {
        match self {
            Self::Low => 28.0,
            Self::Medium => 90.0,
            Self::High => 170.0,
        }
    }

    /// Whether water mirrors the land.
    pub(crate) fn mirrors(self) -> bool {
        self == Self::High
    }
}
