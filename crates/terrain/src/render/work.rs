//! Counts the work of a frame.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use bevy::prelude::*;
use bevy::render::render_resource::{CachedPipelineState, PipelineCache, PipelineDescriptor};
use bevy::shader::ShaderCacheError::{CreateShaderModule, ProcessShaderError};

/// What the land's passes did in one frame, shadows and the mirror included.
#[derive(Resource, Clone, Copy, Debug, Default)]
pub struct FrameWork {
    /// A multi-draw is one.
    pub draw_calls: u32,
    /// The quads that those sent to the GPU.
    pub quads: u32,
    /// The time taken to extract, cull and encode them.
    pub cpu_time: Duration,
    /// Whether all was drawn as it should be, with no shader still compiling and no shadow lagging.
    pub complete: bool,
}

/// Reports on the last frame that the render world finished.
#[derive(Resource, Clone, Default)]
pub struct LastFrame(Arc<Mutex<(FrameWork, Option<String>)>>);

impl LastFrame {
    /// Its work.
    pub fn work(&self) -> FrameWork {
        self.0.lock().unwrap().0
    }

    /// Why a shader cannot be compiled, if one cannot. No frame that needs it will ever be complete.
    pub fn failure(&self) -> Option<String> {
        self.0.lock().unwrap().1.clone()
    }
}

pub(super) fn publish_work(
    mut work: ResMut<FrameWork>,
    pipelines: Res<PipelineCache>,
    last: Res<LastFrame>,
) {
    work.complete &= pipelines.waiting_pipelines().next().is_none();
    let failure = pipelines.pipelines().find_map(|pipeline| match &pipeline.state {
        // Bevy compiles compute shaders for effects that no camera has.
        _ if matches!(pipeline.descriptor, PipelineDescriptor::ComputePipelineDescriptor(_)) => {
            None
        }
        CachedPipelineState::Err(error @ (ProcessShaderError(_) | CreateShaderModule(_))) => {
            Some(format!("{error}: {error:?}"))
        }
        _ => None,
    });
    *last.0.lock().unwrap() = (std::mem::take(&mut work), failure);
}
