//! What an eye sees along one bearing: one upright slice of a picture.

use blockpath_voxel::ColumnPos;
use glam::Vec2;

use super::heightmap::{Heightmap, Top};

/// Each step along a line of sight is this much longer than the way already come.
const STEP_GROWTH: f32 = 0.07;

/// A piece of land that shows above everything nearer.
pub(super) struct VisibleSample {
    /// The angle of its top over the horizontal, in degrees.
    pub elevation: f32,
    /// In blocks.
    pub distance: f32,
    pub top: Top,
}

/// Fills `visible` from the bottom of the picture up to the skyline. `heightmaps` are finest first.
pub(super) fn look(
    heightmaps: &[&Heightmap],
    (place, height): (ColumnPos, f32),
    ahead: Vec2,
    visible: &mut Vec<VisibleSample>,
) {
    visible.clear();
    let (mut distance, mut steepest) = (1.0_f32, f32::MIN);
    for heightmap in heightmaps {
        let shortest_step = (0.25 * heightmap.footprint.level.stride() as f32).max(1.0);
        loop {
            let away = ahead * distance + 0.5;
            let Some(&top) = heightmap.at(place.offset(floor(away.x), floor(away.y))) else {
                break;
            };
            let rise = (top.height - height) / distance;
            if rise > steepest {
                steepest = rise;
                visible.push(VisibleSample {
                    elevation: libm::atanf(rise).to_degrees(),
                    distance,
                    top,
                });
            }
            distance += (STEP_GROWTH * distance).max(shortest_step.min(distance));
        }
    }
}

#[inline]
fn floor(value: f32) -> i64 {
    value as i64 - i64::from(value < 0.0)
}
