//! Encodes the frame's passes, on either side of Bevy's opaque one.

use std::time::Instant;

use bevy::ecs::system::SystemParam;
use bevy::pbr::ShadowView;
use bevy::prelude::*;
use bevy::render::render_resource::{BindGroup, Texture};
use bevy::render::renderer::{RenderContext, ViewQuery};
use bevy::render::view::{ViewDepthTexture, ViewTarget};
use wgpu::{
    CommandEncoder, LoadOp, Operations, RenderPassColorAttachment as Color,
    RenderPassDepthStencilAttachment as Depth, StoreOp,
};

use super::batches::{Batch, FrameBuffers};
use super::frame::{Frame, MirrorPass, Passes};
use super::textures::Textures;
use super::work::FrameWork;

#[derive(SystemParam)]
pub(super) struct PassParams<'w, 's> {
    view: ViewQuery<'w, 's, (&'static ViewTarget, &'static ViewDepthTexture)>,
    frame: Res<'w, Frame>,
    textures: Res<'w, Textures>,
    work: ResMut<'w, FrameWork>,
    context: RenderContext<'w, 's>,
}

struct Recorder<'a> {
    encoder: CommandEncoder,
    target: &'a ViewTarget,
    depth: &'a ViewDepthTexture,
    buffers: &'a FrameBuffers,
    textures: &'a Textures,
    work: &'a mut FrameWork,
}

/// The land reads Bevy's shadow maps while they hold only meshes. Then it adds its own shadows to
/// them, for the meshes to read.
pub(super) fn before_meshes(params: PassParams, sun_views: Query<&ShadowView>) {
    params.record(|recorder, passes| {
        if passes.gamma_target.is_some() {
            return;
        }
        let groups = &passes.groups;
        for shadow in &passes.shadows {
            let load = if shadow.clears { LoadOp::Clear(0.0) } else { LoadOp::Load };
            let depth = depth_attachment(&shadow.target, load, StoreOp::Store);
            recorder.pass("land shadows", None, depth, &groups.with_no_maps, &[&shadow.batches]);
        }
        if let Some(MirrorPass { color, multisampled, depth, batches }) = &passes.mirror {
            let store = if multisampled.is_some() { StoreOp::Discard } else { StoreOp::Store };
            let color = Color {
                resolve_target: multisampled.as_ref().map(|_| &**color),
                ops: Operations { load: LoadOp::Clear(wgpu::Color::BLACK), store },
                ..color_attachment(multisampled.as_ref().unwrap_or(color))
            };
            let depth = depth_attachment(depth, LoadOp::Clear(0.0), StoreOp::Discard);
            recorder.pass("mirror", Some(color), depth, &groups.with_land_shadows, &[batches]);
        }
        // Bevy's own pass resolves the samples next.
        let color = Color { resolve_target: None, ..recorder.target.get_color_attachment() };
        let depth = recorder.depth.get_attachment(StoreOp::Store);
        recorder.pass("land", Some(color), depth, &groups.with_all, &[&passes.land]);
        for (sun_view, batch) in &passes.shade_meshes {
            let Ok(map) = sun_views.get(*sun_view) else { continue };
            let (depth, batch) =
                (map.depth_attachment.get_attachment(StoreOp::Store), std::slice::from_ref(batch));
            recorder.pass("shade meshes", None, depth, &groups.with_land_shadows, &[batch]);
        }
    });
}

/// Water blends over land and meshes alike. With no shadows to share, `low` draws the land here too.
pub(super) fn after_meshes(params: PassParams) {
    params.record(|recorder, Passes { land, water, groups, gamma_target, .. }| {
        let (target, depth) = (recorder.target, recorder.depth.get_attachment(StoreOp::Store));
        if let Some(gamma) = gamma_target {
            recorder.copy(target.main_texture(), &gamma.texture);
            let color = color_attachment(&gamma.default_view);
            recorder.pass("land and water", Some(color), depth, &groups.with_all, &[land, water]);
            recorder.copy(&gamma.texture, target.main_texture());
        } else if !water.is_empty() {
            let color = target.get_color_attachment();
            recorder.pass("water", Some(color), depth, &groups.with_all, &[water]);
        }
    });
}

impl PassParams<'_, '_> {
    /// Does nothing for other cameras. It finishes its own commands, so that their cost is counted.
    fn record(mut self, passes: impl FnOnce(&mut Recorder, &Passes)) {
        let (start, Frame { buffers, passes: planned }) = (Instant::now(), &*self.frame);
        let Some(planned) = planned.as_ref().filter(|it| it.camera == self.view.entity()) else {
            return;
        };
        let encoder = self.context.render_device().create_command_encoder(&default());
        let ((target, depth), textures, work) =
            (self.view.into_inner(), &*self.textures, &mut *self.work);
        let mut recorder = Recorder { encoder, target, depth, buffers, textures, work };
        passes(&mut recorder, planned);
        self.context.add_command_buffer(recorder.encoder.finish());
        self.work.cpu_time += start.elapsed();
    }
}

impl Recorder<'_> {
    fn pass(
        &mut self,
        label: &str,
        color: Option<Color>,
        depth: Depth,
        group: &BindGroup,
        batches: &[&[Batch]],
    ) {
        let color_attachments = Vec::from_iter(color.map(Some));
        let mut pass = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(label),
            color_attachments: &color_attachments,
            depth_stencil_attachment: Some(depth),
            ..default()
        });
        for batches in batches {
            self.buffers.encode(&mut pass, batches, (group, self.textures), self.work);
        }
    }

    fn copy(&mut self, from: &Texture, to: &Texture) {
        self.encoder.copy_texture_to_texture(from.as_image_copy(), to.as_image_copy(), from.size());
    }
}

fn color_attachment(view: &wgpu::TextureView) -> Color<'_> {
    let ops = Operations { load: LoadOp::Load, store: StoreOp::Store };
    Color { view, depth_slice: None, resolve_target: None, ops }
}

fn depth_attachment(view: &wgpu::TextureView, load: LoadOp<f32>, store: StoreOp) -> Depth<'_> {
    Depth { view, depth_ops: Some(Operations { load, store }), stencil_ops: None }
}
