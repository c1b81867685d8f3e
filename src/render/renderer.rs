//! Records the passes of one picture.

use bevy::math::{Mat4, UVec2, Vec3, Vec4};
use image::RgbaImage;
use wgpu::BindingResource::{Sampler, TextureView};
use wgpu::{BufferUsages, CommandEncoder, TextureFormat, TextureUsages};

use super::Scene;
use super::draw_list::{DrawList, Purpose, QUADS_PER_DRAW};
use super::gpu::{Gpu, TextureShape, whole};
use super::pipelines::{DEPTH_FORMAT, Pipelines};
use super::shadows::Shadows;
use super::textures::{self, Textures};
use super::uniforms::{FrameUniform, PassView};
use crate::quality::Quality;

/// Draws scenes at one quality.
pub struct Renderer {
    gpu: Gpu,
    quality: Quality,
    format: TextureFormat,
    pipelines: Pipelines,
    textures: Textures,
    shadows: Shadows,
    shadow_group: wgpu::BindGroup,
    quad_indices: wgpu::Buffer,
    /// Made again whenever the target's size changes.
    canvases: Option<Canvases>,
}

/// Where a picture goes.
pub struct Target<'a> {
    /// The texture, in the renderer's format.
    pub view: &'a wgpu::TextureView,
    /// Its size in pixels.
    pub size: UVec2,
    /// From the camera's space to the target's clip space, with depth 1 nearest.
    pub projection: Mat4,
}

struct Canvases {
    main: Canvas,
    mirror: Canvas,
    mirrored: wgpu::TextureView,
    mirror_group: wgpu::BindGroup,
}

/// The working textures behind one target.
struct Canvas {
    size: UVec2,
    depth: wgpu::TextureView,
    multisampled: Option<wgpu::TextureView>,
}

/// What every pass of one picture shares.
#[derive(Clone, Copy)]
struct Picture<'a> {
    scene: &'a Scene,
    size: UVec2,
    mirror_height: Option<f32>,
}

impl Renderer {
    /// The format of the pictures that [`Renderer::photograph`] returns.
    pub const PHOTO_FORMAT: TextureFormat = TextureFormat::Rgba8UnormSrgb;

    /// Compiles the shaders and paints the textures. Targets must have this sRGB `format`.
    pub fn new(gpu: Gpu, quality: Quality, format: TextureFormat) -> Self {
        let pipelines = Pipelines::new(&gpu, quality, format);
        let shadows = Shadows::new(&gpu, quality);
        let comparison = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            compare: Some(wgpu::CompareFunction::GreaterEqual),
            ..Default::default()
        });
        let corners = |quad: u32| [0, 1, 2, 0, 2, 3].map(|corner| (quad * 4 + corner) as u16);
        let indices: Vec<_> = (0..QUADS_PER_DRAW).map(corners).collect();
        Self {
            shadow_group: gpu
                .bind(&pipelines.shadow_layout, [TextureView(&shadows.maps), Sampler(&comparison)]),
            quad_indices: gpu.buffer(BufferUsages::INDEX, &indices),
            textures: Textures::new(&gpu, quality),
            canvases: None,
            gpu,
            quality,
            format,
            pipelines,
            shadows,
        }
    }

    /// The quality that it was made for.
    pub fn quality(&self) -> Quality {
        self.quality
    }

    /// Draws one frame of many. Far shadows may lag a few frames behind.
    pub fn draw(&mut self, encoder: &mut CommandEncoder, scene: &Scene, target: Target) {
        self.record(encoder, scene, target, true);
    }

    /// Draws a finished picture and waits for it. The renderer must be for [`Self::PHOTO_FORMAT`].
    pub fn photograph(
        &mut self,
        scene: &Scene,
        size: UVec2,
        projection: Mat4,
    ) -> anyhow::Result<RgbaImage> {
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        let texture = self.gpu.texture("photograph", TextureShape::new(size, self.format, usage));
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        self.record(
            &mut encoder,
            scene,
            Target { view: &whole(&texture), size, projection },
            false,
        );
        self.gpu.read_back(encoder, &texture)
    }

    fn record(&mut self, encoder: &mut CommandEncoder, scene: &Scene, target: Target, hurry: bool) {
        let kept = self.canvases.take().filter(|canvases| canvases.main.size == target.size);
        let canvases = kept.unwrap_or_else(|| self.canvases_for(target.size));
        let mirror_height =
            (self.quality == Quality::High).then(|| scene.mirror_height()).flatten();
        let picture = Picture { scene, size: target.size, mirror_height };

        for shadow in self.shadows.refresh(scene, hurry) {
            let purpose = Purpose::Shadow { light: shadow.light, texel: shadow.texel };
            let list = DrawList::new(&scene.stacks, shadow.view, purpose);
            let mut pass = begin(encoder, &[], &shadow.target, wgpu::StoreOp::Store);
            self.bind(&mut pass, picture, shadow.view, &list);
            list.textured.draw(&mut pass, &self.pipelines.solid_shadow);
            list.plain.draw(&mut pass, &self.pipelines.solid_shadow);
            list.cut_out.draw(&mut pass, &self.pipelines.leaf_shadow);
        }

        let clip_from_point = target.projection * Mat4::from_quat(scene.pose.rotation().inverse());
        let view = PassView {
            eye: scene.pose.eye,
            clip_from_point,
            ray_from_clip: clip_from_point.inverse(),
        };
        if let Some(height) = mirror_height {
            let mut pass = canvases.mirror.begin(encoder, &canvases.mirrored, scene);
            self.draw_dry(&mut pass, picture, mirrored(view, height), 0.0);
        }
        let mut pass = canvases.main.begin(encoder, target.view, scene);
        let list = self.draw_dry(&mut pass, picture, view, self.quality.plant_reach());
        pass.set_bind_group(3, &canvases.mirror_group, &[]);
        list.water.draw(&mut pass, &self.pipelines.water);
        self.canvases = Some(canvases);
    }

    /// Draws all but the water.
    fn draw_dry<'a>(
        &self,
        pass: &mut wgpu::RenderPass,
        picture: Picture<'a>,
        view: PassView,
        plant_reach: f32,
    ) -> DrawList<'a> {
        let list = DrawList::new(&picture.scene.stacks, view, Purpose::Picture { plant_reach });
        self.bind(pass, picture, view, &list);
        pass.set_bind_group(2, &self.shadow_group, &[]);
        list.textured.draw(pass, &self.pipelines.textured);
        list.cut_out.draw(pass, &self.pipelines.cut_out);
        list.plain.draw(pass, &self.pipelines.plain);
        if picture.scene.backdrop.is_none() {
            pass.set_pipeline(&self.pipelines.sky);
            pass.draw(0..3, 0..1);
        }
        list
    }

    fn bind(&self, pass: &mut wgpu::RenderPass, picture: Picture, view: PassView, list: &DrawList) {
        let Picture { scene, size, mirror_height } = picture;
        let frame =
            FrameUniform::new(scene, view, &self.shadows, self.quality, size, mirror_height);
        let frame = self.gpu.buffer(BufferUsages::UNIFORM, &[frame]);
        let Textures { noise, smooth_sampler, blocks, pictures, picture_sampler } = &self.textures;
        let resources = [
            frame.as_entire_binding(),
            TextureView(noise),
            Sampler(smooth_sampler),
            blocks.as_entire_binding(),
            TextureView(pictures),
            Sampler(picture_sampler),
        ];
        pass.set_bind_group(0, &self.gpu.bind(&self.pipelines.frame_layout, resources), &[]);
        pass.set_index_buffer(self.quad_indices.slice(..), wgpu::IndexFormat::Uint16);
        if !list.instances.is_empty() {
            pass.set_vertex_buffer(
                0,
                self.gpu.buffer(BufferUsages::VERTEX, &list.instances).slice(..),
            );
        }
    }

    fn canvases_for(&self, size: UVec2) -> Canvases {
        let samples = self.quality.samples();
        let attachment = |size, format, samples| {
            let shape = TextureShape::new(size, format, TextureUsages::RENDER_ATTACHMENT);
            whole(&self.gpu.texture("canvas", TextureShape { samples, ..shape }))
        };
        let canvas = |size| Canvas {
            size,
            depth: attachment(size, DEPTH_FORMAT, samples),
            multisampled: (samples > 1).then(|| attachment(size, self.format, samples)),
        };
        // Ripples blur the mirror anyway.
        let mirror_size = if self.quality == Quality::High { (size + 1) / 2 } else { UVec2::ONE };
        let mirrored = attachment(mirror_size, self.format, 1);
        let mirror_group = self.gpu.bind(&self.pipelines.mirror_layout, [TextureView(&mirrored)]);
        Canvases { main: canvas(size), mirror: canvas(mirror_size), mirrored, mirror_group }
    }
}

impl Canvas {
    fn begin<'a>(
        &self,
        encoder: &'a mut CommandEncoder,
        target: &wgpu::TextureView,
        scene: &Scene,
    ) -> wgpu::RenderPass<'a> {
        let [r, g, b] = scene.backdrop.map_or(Vec3::ZERO, textures::linear).as_dvec3().into();
        let color = wgpu::RenderPassColorAttachment {
            view: self.multisampled.as_ref().unwrap_or(target),
            resolve_target: self.multisampled.as_ref().map(|_| target),
            depth_slice: None,
            ops: wgpu::Operations {
                load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 }),
                store: if self.multisampled.is_some() {
                    wgpu::StoreOp::Discard
                } else {
                    wgpu::StoreOp::Store
                },
            },
        };
        begin(encoder, &[Some(color)], &self.depth, wgpu::StoreOp::Discard)
    }
}

fn begin<'a>(
    encoder: &'a mut CommandEncoder,
    color_attachments: &[Option<wgpu::RenderPassColorAttachment>],
    depth: &wgpu::TextureView,
    store: wgpu::StoreOp,
) -> wgpu::RenderPass<'a> {
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments,
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: depth,
            depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store }),
            stencil_ops: None,
        }),
        ..Default::default()
    })
}

/// The view from as far under the water at `height` as the camera is above it.
fn mirrored(view: PassView, height: f32) -> PassView {
    let above = view.eye.y - f64::from(height);
    // Flipping x as well keeps the winding of faces, and so the pipelines, the same.
    let flip = |axis: Vec3| Mat4::from_scale(Vec3::ONE - 2.0 * axis);
    let plain = flip(Vec3::X) * view.clip_from_point * flip(Vec3::Y);
    // Depth is 1 on the water itself, which clips away all that lies under it.
    let mut rows = plain.transpose();
    rows.z_axis = rows.w_axis - 0.25 * Vec4::new(0.0, 1.0, 0.0, -above as f32);
    PassView {
        eye: view.eye.with_y(f64::from(height) - above),
        clip_from_point: rows.transpose(),
        ray_from_clip: plain.inverse(),
    }
}
