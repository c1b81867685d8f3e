//! How much work a picture may take.

use blockpath_voxel::Level;
use blockpath_voxel::mesh::{MeshStyle, Occlusion};
use serde::{Deserialize, Serialize};

/// How much work a picture may take.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, clap::ValueEnum,
)]
pub enum Quality {
    /// For drawing in software: coarse distance, solid leaves, no shadows.
    Low,
    /// For graphics built into a processor: adds shadows and cut-out leaves.
    Medium,
    /// For a graphics card: adds fine distance, smooth edges, reflections and deep clouds.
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

    /// See [`blockpath_voxel::stream::Viewpoint::detail`].
    pub fn detail(self) -> f64 {
        match self {
            Self::Low => 1.25,
            Self::Medium => 3.5,
            Self::High => 6.0,
        }
    }

    /// See [`blockpath_voxel::stream::Viewpoint::stand_off`].
    pub fn stand_off(self) -> f64 {
        if self == Self::Low { 44.0 } else { 0.0 }
    }

    /// How far the pictures of blocks show, in blocks. Beyond it each is one colour.
    pub fn texture_reach(self) -> f32 {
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
    pub fn culls_finely(self) -> bool {
        self == Self::Low
    }

    /// How far grass and flowers show, in blocks.
    pub fn plant_reach(self) -> f32 {
        match self {
            Self::Low => 28.0,
            Self::Medium => 90.0,
            Self::High => 170.0,
        }
    }

    /// Samples for each pixel.
    pub fn samples(self) -> u32 {
        if self == Self::High { 4 } else { 1 }
    }
}
