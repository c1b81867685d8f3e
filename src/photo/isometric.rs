//! The land from a corner, with no perspective.
//!
//! The eye is put on the ground in the middle of the picture, so that shadows and detail, which are
//! finest near the eye, are finest there. The lens takes in what lies behind the eye as well.

use std::f64::consts::PI;

use bevy::camera::{OrthographicProjection, ScalingMode};
use bevy::math::{I64Vec2, Rect, Vec2, Vec3, Vec3Swizzles};
use blockpath_voxel::stream::Viewpoint;
use blockpath_voxel::{ColumnPos, Footprint, Level};
use blockpath_worldgen::ground::Column;

use super::Shot;
use crate::core::camera::Pose;
use crate::world::land::Land;
use crate::world::view::{VIEW_RADII, View};

/// The pitch at which the three axes look equally long, in degrees.
const PITCH: f32 = -35.264_39;
/// Haze and fine detail are those of a plain picture of this focal length, in pixels, taken from
/// where blocks would look as large.
const LIKE_FOCAL_LENGTH: f32 = 420.0;
/// That distance is at most this, in blocks, so that a wide view stays clear.
const FURTHEST: f32 = 700.0;
/// Land is loaded this far past the picture's edge, in blocks, for its trees and its shadows.
const VERGE: f32 = 160.0;
/// The ground is sampled about this many times each way, to learn how far the picture reaches.
const SURVEY_SAMPLES: f32 = 48.0;

/// How to load and draw one isometric picture.
pub(super) struct Isometric {
    pub view: View,
    pub viewpoint: Viewpoint,
    pub lens: OrthographicProjection,
    /// See `TerrainCamera::apparent_distance`.
    pub apparent_distance: f32,
}

impl Isometric {
    pub fn new(land: &Land, shot: &Shot) -> Self {
        let camera = shot.view.pose;
        let pose = Pose {
            eye: camera.eye.with_y(land.ground_height(camera.block().column())),
            yaw: (camera.yaw / 90.0).floor() * 90.0 + 45.0,
            pitch: PITCH,
            ..camera
        };
        let pixels_per_block = shot.size.x as f32 / shot.span as f32;
        // A very tall picture is narrowed, or it would reach across half a continent.
        let pixels_per_block = pixels_per_block.max(shot.size.y as f32 / *Shot::SPANS.end() as f32);
        let half = shot.size.as_vec2() / 2.0 / pixels_per_block;
        let reach = reach(land, pose, half);
        let radius = reach + VERGE;
        let depth = 2.0 * (radius + land.generator.recipe().height as f32);
        let viewpoint = Viewpoint {
            eye: pose.eye.with_y(0.0),
            half_angle: PI,
            radius: radius.into(),
            // So few levels are needed all round that it can afford what a plain picture can.
            detail: shot.detail((reach * pixels_per_block).into(), 1.0),
            fixed: true,
            ..shot.view.viewpoint(shot.size, false)
        };
        Self {
            // Nothing here is far off, so the haze need hide no rim.
            view: View { pose, radius: *VIEW_RADII.end(), ..shot.view },
            viewpoint,
            lens: OrthographicProjection {
                scaling_mode: ScalingMode::Fixed { width: 2.0 * half.x, height: 2.0 * half.y },
                area: Rect::from_center_half_size(Vec2::ZERO, half),
                near: -depth,
                far: depth,
                ..OrthographicProjection::default_3d()
            },
            apparent_distance: (LIKE_FOCAL_LENGTH / pixels_per_block).min(FURTHEST),
        }
    }
}

/// How far along the ground the furthest land in the picture is. Peaks lean in from a long way off.
fn reach(land: &Land, pose: Pose, half: Vec2) -> f32 {
    let (sin, cos) = (-PITCH).to_radians().sin_cos();
    let most = (half.length() + cos * land.generator.recipe().height as f32) / sin;
    let level = Level((most / SURVEY_SAMPLES).log2().ceil() as i32);
    let middle = pose.block().column();
    let columns = (most / level.stride() as f32).ceil() as usize;
    let footprint = Footprint::covering(middle, middle, level).grown(columns);
    let (ground, turn) = (land.generator.ground(footprint), pose.rotation().inverse());
    let in_picture = |((x, z), column): (_, &Column)| {
        let ColumnPos { x, z } = footprint.column(x, z);
        let away = I64Vec2::new(x - middle.x, z - middle.z).as_vec2();
        let point = Vec3::new(away.x, column.height - pose.eye.y as f32, away.y);
        let shows = (turn * point).xy().abs().cmple(half + level.stride() as f32).all();
        shows.then(|| away.length())
    };
    footprint.cells().zip(&ground.columns).filter_map(in_picture).fold(half.length(), f32::max)
}
