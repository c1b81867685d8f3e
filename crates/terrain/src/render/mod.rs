//! Draws the land, water and sky as passes within Bevy's 3D pipeline.
//!
//! ```text
//! ours     shadow maps → mirror → land, sky → shade on meshes ─┐         ┌→ water ─┐
//! Bevy's   shadows of meshes ───────↑                          └→ meshes ┘         └→ the rest
//! ```
//!
//! | step | module |
//! | --- | --- |
//! | upload each stack | `arena` |
//! | extract what the camera shows | `scene` |
//! | decide the passes | `frame`, with `shadows` and `mirror` |
//! | cull each into batches | `planner`, with `culling`, `draw_list` and `batches` |
//! | encode them | `passes` |
//!
//! Every point is measured from the eye, so precision is the same anywhere in the world.

mod arena;
mod batches;
mod bindings;
mod culling;
mod draw_list;
mod frame;
mod mirror;
mod passes;
mod pipelines;
mod planner;
mod scene;
mod shadows;
mod textures;
mod uniforms;
mod work;

use bevy::asset::embedded_asset;
use bevy::core_pipeline::core_3d::{main_opaque_pass_3d, main_transparent_pass_3d};
use bevy::core_pipeline::{Core3d, Core3dSystems};
use bevy::prelude::*;
use bevy::render::{Render, RenderApp, RenderStartup, RenderSystems};
use bevy::shader::load_shader_library;

pub use self::work::{FrameWork, LastFrame};
use crate::streaming::{Streaming, StreamingSystems};

pub(crate) fn plugin(app: &mut App) {
    if app.get_sub_app(RenderApp).is_none() {
        return;
    }
    load_shader_library!(app, "shaders/frame.wgsl");
    load_shader_library!(app, "shaders/air.wgsl");
    load_shader_library!(app, "shaders/quads.wgsl");
    load_shader_library!(app, "shaders/light.wgsl");
    load_shader_library!(app, "shaders/surface.wgsl");
    embedded_asset!(app, "shaders/land.wgsl");
    embedded_asset!(app, "shaders/land_low.wgsl");
    embedded_asset!(app, "shaders/sky.wgsl");
    embedded_asset!(app, "shaders/water.wgsl");
    embedded_asset!(app, "shaders/shade_meshes.wgsl");

    let last_frame = LastFrame::default();
    app.insert_resource(last_frame.clone())
        .init_resource::<arena::MeshArena>()
        .add_systems(Streaming, arena::upload_stacks.in_set(StreamingSystems::Upload));
    app.sub_app_mut(RenderApp)
        .insert_resource(last_frame)
        .init_resource::<FrameWork>()
        .init_resource::<scene::ExtractedScene>()
        .init_resource::<frame::Frame>()
        .init_resource::<shadows::Shadows>()
        .add_systems(RenderStartup, (pipelines::init_pipelines, textures::init_textures))
        .add_systems(ExtractSchedule, scene::extract_scene)
        .add_systems(
            Render,
            (
                frame::prepare_frame.in_set(RenderSystems::PrepareBindGroups),
                work::publish_work.in_set(RenderSystems::Cleanup),
            ),
        )
        .add_systems(
            Core3d,
            (
                passes::before_meshes.before(main_opaque_pass_3d),
                passes::after_meshes.after(main_opaque_pass_3d).before(main_transparent_pass_3d),
            )
                .in_set(Core3dSystems::MainPass),
        );
}
