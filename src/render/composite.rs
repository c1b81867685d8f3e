//! The picture that the window's scene is drawn into, and the pass that puts it on screen.

use bevy::math::UVec2;
use wgpu::BindingResource::TextureView;
use wgpu::TextureFormat;

use super::{Gpu, Renderer};

/// Lays the interface over the scene, which has a picture of its own for the sake of its format.
pub(super) struct Composite {
    pub scene: wgpu::TextureView,
    pipeline: wgpu::RenderPipeline,
}

impl Composite {
    pub fn new(gpu: &Gpu, renderer: &Renderer, surface: TextureFormat) -> Self {
        let module = &gpu
            .device
            .create_shader_module(wgpu::include_wgsl!("../../assets/shaders/composite.wgsl"));
        let scene = renderer.blank_target(UVec2::ONE);
        let constants = &[("ROOTED", f64::from(!scene.texture().format().is_srgb()))];
        let options = || wgpu::PipelineCompilationOptions { constants, ..Default::default() };
        let pipeline = gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("composite"),
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: options(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: options(),
                targets: &[Some(surface.into())],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        Self { scene, pipeline }
    }

    /// Makes the scene's picture this large.
    pub fn fit(&mut self, renderer: &Renderer, size: UVec2) {
        let texture = self.scene.texture();
        if UVec2::new(texture.width(), texture.height()) != size {
            self.scene = renderer.blank_target(size);
        }
    }

    pub fn draw(
        &self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        interface: &wgpu::TextureView,
        surface: wgpu::RenderPassColorAttachment,
    ) {
        let layers = [TextureView(&self.scene), TextureView(interface)];
        let color_attachments = &[Some(surface)];
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments,
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &gpu.bind(&self.pipeline.get_bind_group_layout(0), layers), &[]);
        pass.draw(0..3, 0..1);
    }
}
