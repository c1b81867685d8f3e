//! The picture that the window's scene is drawn into, and the pass that puts it on screen.

use bevy::math::UVec2;
use wgpu::BindingResource::TextureView;
use wgpu::TextureFormat;

use super::interface_area::InterfaceArea;
use super::{Gpu, Renderer};

/// Lays the interface over the scene, which has a picture of its own for the sake of its format.
pub(super) struct Composite {
    pub scene: wgpu::TextureView,
    /// For the scene alone, and for the scene with the interface.
    pipelines: [wgpu::RenderPipeline; 2],
}

impl Composite {
    pub fn new(gpu: &Gpu, renderer: &Renderer, surface: TextureFormat) -> Self {
        let module = &gpu
            .device
            .create_shader_module(wgpu::include_wgsl!("../../assets/shaders/composite.wgsl"));
        let scene = renderer.blank_target(UVec2::ONE);
        let is_rooted = !scene.texture().format().is_srgb();
        let pipelines = [false, true].map(|overlaid| {
            let constants = &[("ROOTED", is_rooted.into()), ("OVERLAID", overlaid.into())];
            let options = || wgpu::PipelineCompilationOptions { constants, ..Default::default() };
            gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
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
            })
        });
        Self { scene, pipelines }
    }

    /// Makes the scene's picture this large.
    pub fn fit(&mut self, renderer: &Renderer, size: UVec2) {
        if self.size() != size {
            self.scene = renderer.blank_target(size);
        }
    }

    pub fn draw(
        &self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        interface: &wgpu::TextureView,
        area: &InterfaceArea,
        surface: wgpu::RenderPassColorAttachment,
    ) {
        let color_attachments = &[Some(surface)];
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments,
            ..Default::default()
        });
        let strips = area.strips(self.size());
        for (pipeline, overlaid) in self.pipelines.iter().zip([false, true]) {
            let layers = [TextureView(&self.scene), TextureView(interface)];
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, &gpu.bind(&pipeline.get_bind_group_layout(0), layers), &[]);
            for (strip, _) in strips.iter().filter(|strip| strip.1 == overlaid) {
                pass.set_scissor_rect(strip.min.x, strip.min.y, strip.width(), strip.height());
                pass.draw(0..3, 0..1);
            }
        }
    }

    fn size(&self) -> UVec2 {
        UVec2::new(self.scene.texture().width(), self.scene.texture().height())
    }
}
