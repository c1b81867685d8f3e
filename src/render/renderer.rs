//! Records the passes of one picture.

use bevy::math::{DVec3, Mat4, UVec2, Vec3, Vec4};
use image::RgbaImage;
use wgpu::BindingResource::{Sampler, TextureView};
use wgpu::{BufferUsages, CommandEncoder, TextureFormat, TextureUsages};

use super::daylight::Daylight;
use super::draw_list::{DrawList, QUADS_PER_DRAW};
use super::gpu::{Gpu, TextureShape, whole};
use super::pipelines::{Conditions, DEPTH_FORMAT, Kind, Pipelines};
use super::shadows::{ShadowPass, Shadows};
use super::sight::Purpose;
use super::textures::Textures;
use super::uniforms::{FrameUniform, PassView, Picture};
use super::{Layer, Scene};
use crate::core::quality::Quality;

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

impl Renderer {
    /// The format of the pictures that [`Renderer::photograph`] returns.
    pub const PHOTO_FORMAT: TextureFormat = TextureFormat::Rgba8UnormSrgb;

    /// The format in which frames are quickest. Encoding sRGB for every fragment is a quarter of a
    /// software driver's work.
    pub fn window_format(quality: Quality) -> TextureFormat {
        if quality == Quality::Low { TextureFormat::Bgra8Unorm } else { Self::PHOTO_FORMAT }
    }

    /// Paints the textures. Targets must have this `format`. Unless it is sRGB, they get the
    /// square roots of colours.
    pub fn new(gpu: Gpu, quality: Quality, format: TextureFormat) -> Self {
        gpu.keep_freed_memory();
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

    /// A texture that it can draw into.
    pub fn blank_target(&self, size: UVec2) -> wgpu::TextureView {
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        whole(&self.gpu.texture("picture", TextureShape::new(size, self.format, usage)))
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
        let view = &self.blank_target(size);
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        self.record(&mut encoder, scene, Target { view, size, projection }, false);
        self.gpu.read_back(encoder, view.texture())
    }

    fn record(&mut self, encoder: &mut CommandEncoder, scene: &Scene, target: Target, hurry: bool) {
        let kept = self.canvases.take().filter(|canvases| canvases.main.size == target.size);
        let canvases = kept.unwrap_or_else(|| self.canvases_for(target.size));
        let mirror_height =
            (self.quality == Quality::High).then(|| scene.mirror_height()).flatten();
        let picture = Picture { scene, size: target.size, quality: self.quality, mirror_height };
        for shadow in self.shadows.refresh(scene, hurry) {
            self.draw_shadows(encoder, picture, shadow);
        }

        let clip_from_point = target.projection * Mat4::from_quat(scene.pose.rotation().inverse());
        let view = PassView {
            shift: DVec3::ZERO,
            clip_from_point,
            ray_from_clip: clip_from_point.inverse(),
        };
        if let Some(height) = mirror_height {
            let mut pass = canvases.mirror.begin(encoder, &canvases.mirrored, scene);
            let above = scene.layers[0].eye.y - f64::from(height);
            self.draw_dry(&mut pass, picture, mirrored(view, above), 0.0);
        }
        let mut pass = canvases.main.begin(encoder, target.view, scene);
        let lists = self.draw_dry(&mut pass, picture, view, self.quality.plant_reach());
        self.draw_props(&mut pass, picture, view);
        pass.set_bind_group(3, &canvases.mirror_group, &[]);
        for (layer, list) in scene.layers.iter().zip(lists).rev() {
            self.bind(&mut pass, picture, view, layer, &list.instances);
            list.water.draw(&mut pass, || self.pipeline(Kind::Water, scene, layer));
        }
        self.canvases = Some(canvases);
    }

    fn draw_shadows(&self, encoder: &mut CommandEncoder, picture: Picture, shadow: ShadowPass) {
        let mut pass = begin(encoder, &[], &shadow.target, wgpu::StoreOp::Store);
        for layer in &picture.scene.layers {
            let purpose =
                Purpose::Shadow { light: shadow.light, texel: shadow.texel / layer.scale };
            let list = DrawList::new(layer, shadow.view, purpose);
            self.bind(&mut pass, picture, shadow.view, layer, &list.instances);
            let conditions = Conditions { hollow: layer.hole.is_some(), ..Conditions::default() };
            list.plain.draw(&mut pass, || self.pipelines.get(Kind::SolidShadow, conditions));
            list.cut_out.draw(&mut pass, || self.pipelines.get(Kind::LeafShadow, conditions));
        }
    }

    /// Draws the land and the sky. Returns each layer's list, whose water is still to draw.
    fn draw_dry<'a>(
        &self,
        pass: &mut wgpu::RenderPass,
        picture: Picture<'a>,
        view: PassView,
        plant_reach: f32,
    ) -> Vec<DrawList<'a>> {
        let scene = picture.scene;
        pass.set_bind_group(2, &self.shadow_group, &[]);
        let draw_layer = |layer| {
            let purpose = Purpose::Picture {
                plant_reach,
                texture_reach: self.quality.texture_reach(),
                sight: scene.parallel_sight,
                underground: scene.underground,
            };
            let list = DrawList::new(layer, view, purpose);
            self.bind(pass, picture, view, layer, &list.instances);
            if self.quality > Quality::Low {
                list.cut_out.draw(pass, || self.pipeline(Kind::CutOutDepth, scene, layer));
            }
            list.textured.draw(pass, || self.pipeline(Kind::Textured, scene, layer));
            list.cut_out.draw(pass, || self.pipeline(Kind::CutOut, scene, layer));
            list.plain.draw(pass, || self.pipeline(Kind::Plain, scene, layer));
            list
        };
        let lists = scene.layers.iter().map(draw_layer).collect();
        if let Some(world) = scene.layers.last().filter(|_| scene.backdrop.is_none()) {
            pass.set_pipeline(&self.pipeline(Kind::Sky, scene, world));
            pass.draw(0..3, 0..1);
        }
        lists
    }

    fn draw_props(&self, pass: &mut wgpu::RenderPass, picture: Picture, view: PassView) {
        let scene = picture.scene;
        let props = scene.props.instances(scene.pose.eye, scene.underground);
        // Props share the land's shader, which wants some page of column maps.
        if let Some(layer) = scene.layers.first().filter(|_| !props.is_empty())
            && let Some(stack) = layer.stacks.first()
        {
            self.bind(pass, picture, view, layer, &props);
            pass.set_bind_group(1, &stack.content.page.bind_group, &[]);
            pass.set_pipeline(&self.pipeline(Kind::Props, scene, layer));
            pass.draw_indexed(0..6 * 6, 0, 0..props.len() as u32);
        }
    }

    fn pipeline(&self, kind: Kind, scene: &Scene, layer: &Layer) -> wgpu::RenderPipeline {
        let starry = Daylight::at(scene.weather.hour).starlight() > 0.0;
        self.pipelines.get(
            kind,
            Conditions { diving: scene.dive.is_some(), starry, hollow: layer.hole.is_some() },
        )
    }

    fn bind<T: bytemuck::Pod>(
        &self,
        pass: &mut wgpu::RenderPass,
        picture: Picture,
        view: PassView,
        layer: &Layer,
        instances: &[T],
    ) {
        let frame = FrameUniform::new(picture, view, layer, &self.shadows);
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
        if !instances.is_empty() {
            pass.set_vertex_buffer(0, self.gpu.buffer(BufferUsages::VERTEX, instances).slice(..));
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
        let [r, g, b] =
            scene.backdrop.map_or(Vec3::ZERO, blockpath_voxel::Rgb::linear).as_dvec3().into();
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

/// The view from as far under the water as the camera is `above` it.
fn mirrored(view: PassView, above: f64) -> PassView {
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
