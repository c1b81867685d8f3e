//! Draws the scene into Bevy's window, under the panel.

use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::render::camera::{CameraRenderGraph, ExtractedCamera};
use bevy::render::extract_resource::{ExtractResource, ExtractResourcePlugin};
use bevy::render::renderer::{RenderContext, RenderDevice, RenderQueue, ViewQuery};
use bevy::render::view::ViewTarget;
use bevy_egui::render::{egui_pass, prepare_egui_pass};

use super::composite::Composite;
use super::interface_area::{InterfaceArea, find_interface};
use super::{Gpu, Renderer, Scene, Target};
use crate::core::quality::Quality;

/// Shows [`WindowScene`] in the window.
pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_camera)
        .init_resource::<super::Props>()
        .init_resource::<WindowScene>()
        .init_resource::<InterfaceArea>()
        .add_systems(Last, find_interface)
        .add_plugins(ExtractResourcePlugin::<WindowScene>::default())
        .add_plugins(ExtractResourcePlugin::<InterfaceArea>::default());
    if let Some(render_app) = app.get_sub_app_mut(RenderApp) {
        render_app.add_systems(WindowPasses, (prepare_egui_pass, egui_pass, draw_scene).chain());
    }
}

/// What the window shows this frame, and how finely. With none, only the interface is drawn anew.
#[derive(Resource, ExtractResource, Clone, Default)]
pub struct WindowScene(pub Option<(Scene, Quality)>);

/// Takes the place of Bevy's own passes, none of which this game needs.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct WindowPasses;

fn spawn_camera(mut commands: Commands) {
    commands.spawn((
        // Its own picture holds the interface alone.
        Camera { clear_color: Color::NONE.into(), ..default() },
        Projection::default(),
        CameraRenderGraph::new(WindowPasses),
        Msaa::Off,
    ));
}

impl Gpu {
    /// The device that Bevy draws the window with.
    pub fn of_window(device: &RenderDevice, queue: &RenderQueue) -> Self {
        Self { device: device.wgpu_device().clone(), queue: wgpu::Queue::clone(queue) }
    }
}

fn draw_scene(
    view: ViewQuery<(&ViewTarget, &ExtractedCamera)>,
    scene: Res<WindowScene>,
    area: Res<InterfaceArea>,
    queue: Res<RenderQueue>,
    mut kept: Local<Option<(Renderer, Composite)>>,
    mut context: RenderContext,
) {
    let (target, camera) = view.into_inner();
    let (Some(quality), Some(size), Some(format), Some(surface)) = (
        scene.0.as_ref().map(|it| it.1).or(kept.as_ref().map(|(renderer, _)| renderer.quality())),
        camera.physical_target_size,
        target.out_texture_view_format(),
        target.out_texture_color_attachment(Some(LinearRgba::BLACK)),
    ) else {
        return;
    };
    let gpu = Gpu::of_window(context.render_device(), &queue);
    kept.take_if(|(renderer, _)| renderer.quality() != quality);
    let (renderer, composite) = kept.get_or_insert_with(|| {
        let renderer = Renderer::new(gpu.clone(), quality, Renderer::window_format(quality));
        let composite = Composite::new(&gpu, &renderer, format);
        (renderer, composite)
    });
    composite.fit(renderer, size);
    let encoder = context.command_encoder();
    if let Some((scene, _)) = &scene.0 {
        let projection = scene.pose.projection(size);
        renderer.draw(encoder, scene, Target { view: &composite.scene, size, projection });
    }
    composite.draw(&gpu, encoder, target.main_texture_view(), &area, surface);
}
