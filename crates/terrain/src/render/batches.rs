//! Gathers the draws of a frame into a few multi-draws, over buffers that all its passes share.

use std::ops::Range;

use bevy::prelude::*;
use bevy::render::render_resource::{
    BindGroup, DynamicUniformBuffer, RawBufferVec, RenderPipeline,
};
use bevy::render::renderer::{RenderDevice, RenderQueue};
use wgpu::BufferUsages;
use wgpu::util::DrawIndexedIndirectArgs;

use super::draw_list::{Draws, NodeInstance};
use super::textures::{QUADS_PER_DRAW, Textures};
use super::uniforms::FrameUniform;
use super::work::FrameWork;

/// One draw call.
pub(super) struct Batch {
    pipeline: RenderPipeline,
    uniform_offset: u32,
    /// A page, and the draws from it. With none, it is a triangle over the whole target.
    quads: Option<(BindGroup, Range<u32>)>,
}

pub(super) struct FrameBuffers {
    pub uniforms: DynamicUniformBuffer<FrameUniform>,
    pub nodes: RawBufferVec<NodeInstance>,
    draws: RawBufferVec<DrawIndexedIndirectArgs>,
    /// A few old GPUs cannot start an indirect draw at a given instance.
    can_multi_draw: bool,
}

impl Default for FrameBuffers {
    fn default() -> Self {
        Self {
            uniforms: default(),
            nodes: RawBufferVec::new(BufferUsages::VERTEX),
            draws: RawBufferVec::new(BufferUsages::INDIRECT),
            can_multi_draw: false,
        }
    }
}

impl Batch {
    pub fn full_screen(pipeline: RenderPipeline, uniform_offset: u32) -> Self {
        Self { pipeline, uniform_offset, quads: None }
    }
}

impl FrameBuffers {
    pub fn clear(&mut self) {
        self.uniforms.clear();
        self.nodes.clear();
        self.draws.clear();
    }

    /// Adds to `pass` a batch for each run of `draws` that lies in one page.
    pub fn batch(
        &mut self,
        pass: &mut Vec<Batch>,
        draws: &Draws,
        pipeline: &RenderPipeline,
        uniform_offset: u32,
    ) {
        for run in draws.list.chunk_by(|first, second| std::ptr::eq(first.page, second.page)) {
            let start = self.draws.len() as u32;
            for draw in run {
                for first in draw.quads.clone().step_by(QUADS_PER_DRAW as usize) {
                    self.draws.push(DrawIndexedIndirectArgs {
                        index_count: (draw.quads.end - first).min(QUADS_PER_DRAW) * 6,
                        instance_count: 1,
                        first_index: 0,
                        base_vertex: first as i32 * 4,
                        first_instance: draw.instance,
                    });
                }
            }
            let quads = Some((run[0].page.bind_group.clone(), start..self.draws.len() as u32));
            pass.push(Batch { pipeline: pipeline.clone(), uniform_offset, quads });
        }
    }

    pub fn upload(&mut self, device: &RenderDevice, queue: &RenderQueue) {
        self.can_multi_draw = device.features().contains(wgpu::Features::INDIRECT_FIRST_INSTANCE);
        // Room to spare, or each frame with more in view would make new buffers.
        self.nodes.reserve(self.nodes.len().next_power_of_two(), device);
        self.draws.reserve(self.draws.len().next_power_of_two(), device);
        self.uniforms.write_buffer(device, queue);
        self.nodes.write_buffer(device, queue);
        self.draws.write_buffer(device, queue);
    }

    pub fn encode(
        &self,
        pass: &mut wgpu::RenderPass,
        batches: &[Batch],
        (frame_group, textures): (&BindGroup, &Textures),
        work: &mut FrameWork,
    ) {
        let (Some(nodes), Some(draws)) = (self.nodes.buffer(), self.draws.buffer()) else { return };
        pass.set_index_buffer(*textures.quad_indices.slice(..), wgpu::IndexFormat::Uint16);
        pass.set_vertex_buffer(0, *nodes.slice(..));
        let mut bound_offset = None;
        for batch in batches {
            pass.set_pipeline(&batch.pipeline);
            if bound_offset.replace(batch.uniform_offset) != Some(batch.uniform_offset) {
                pass.set_bind_group(0, &**frame_group, &[batch.uniform_offset]);
            }
            let Some((page, range)) = &batch.quads else {
                pass.draw(0..3, 0..1);
                work.draw_calls += 1;
                continue;
            };
            pass.set_bind_group(1, &**page, &[]);
            let each = &self.draws.values()[range.start as usize..range.end as usize];
            work.quads += each.iter().map(|draw| draw.index_count / 6).sum::<u32>();
            if self.can_multi_draw {
                let offset = u64::from(range.start) * size_of::<DrawIndexedIndirectArgs>() as u64;
                pass.multi_draw_indexed_indirect(draws, offset, each.len() as u32);
                work.draw_calls += 1;
                continue;
            }
            for &DrawIndexedIndirectArgs { index_count, base_vertex, first_instance, .. } in each {
                pass.draw_indexed(0..index_count, base_vertex, first_instance..first_instance + 1);
                work.draw_calls += 1;
            }
        }
    }
}
