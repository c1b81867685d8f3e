//! Which water mirrors the land, and the view from under it.

use bevy::math::{DVec3, Mat4, Vec3, Vec3A, Vec4};
use blockpath_voxel::CHUNK_SIDE;

use super::culling::PassView;
use super::scene::Scene;
use crate::camera::Dive;

/// The height of the water that fills most of the view. It is among the first layer's blocks.
pub(super) fn mirror_height(scene: &Scene) -> Option<f32> {
    let is_off = scene.lighting.dive.is_some() || scene.parallel_sight.is_some();
    let layer = scene.layers.first().filter(|_| scene.settings.quality.mirrors() && !is_off)?;
    let mut areas = std::collections::BTreeMap::new();
    for stack in layer.seen.iter() {
        let Some((surface, share)) = stack.water else { continue };
        let width = stack.voxel_size.x * CHUNK_SIDE as f32;
        let corner = (stack.translation - Vec3A::from(scene.translation)) / layer.placement.scale;
        let centre = corner + Vec3A::new(width / 2.0, surface.into(), width / 2.0);
        let distance = centre.length().max(width / 2.0);
        // Water seen at a glancing angle is small on screen but mirrors the most.
        let in_view = (Vec3A::from(scene.forward).dot(centre / distance) + 0.2).max(0.0).powi(2);
        let slant = (-centre.y / distance).clamp(0.0, 0.3);
        *areas.entry(surface).or_insert(0.0) +=
            share * in_view * slant * (width / distance).powi(2);
    }
    let (surface, area) = areas.into_iter().max_by(|first, second| first.1.total_cmp(&second.1))?;
    (area > 1e-4).then_some(f32::from(surface) - Dive::SURFACE_DROP)
}

/// The view from as far under the water at `height` as the camera is above it.
pub(super) fn mirrored_view(scene: &Scene, view: PassView, height: f32) -> PassView {
    let above = scene.layers[0].placement.locate(scene.eye).y - f64::from(height);
    // Flipping x as well keeps the winding of faces, and so the pipelines, the same.
    let flip = |axis: Vec3| Mat4::from_scale(Vec3::ONE - 2.0 * axis);
    let plain = flip(Vec3::X) * view.clip_from_point * flip(Vec3::Y);
    // Depth is 1 on the water itself, which clips away all that lies under it.
    let mut rows = plain.transpose();
    rows.z_axis = rows.w_axis - 0.25 * Vec4::new(0.0, 1.0, 0.0, -above as f32);
    PassView {
        shift: DVec3::NEG_Y * 2.0 * above,
        clip_from_point: rows.transpose(),
        ray_from_clip: plain.inverse(),
    }
}
