//! Finds and opens the graphics device.

mod engine;
mod sharing;

use std::sync::{Arc, Mutex, OnceLock};

use bevy::prelude::*;
use bevy::render::error_handler::RenderError;
use bevy::render::renderer::{
    RenderAdapter, RenderAdapterInfo, RenderInstance, RenderQueue, WgpuWrapper, initialize_renderer,
};
use bevy::render::settings::{RenderResources, WgpuSettings};
use bevy::tasks::block_on;

pub use self::engine::engine;
pub use self::sharing::share_with_photographs;

/// About what a software driver allocates for a frame. glibc ignores blocks over 32 MB.
const FRAME_SCRATCH_BYTES: usize = 24 << 20;

/// There is nothing to draw with.
#[derive(Clone, Debug, thiserror::Error)]
#[error(
    "no graphics driver was found. Install one for Vulkan, Metal or DirectX 12; on Debian and \
     Ubuntu, `apt install mesa-vulkan-drivers libvulkan1` also works without a GPU. \
     `blockpath map` makes pictures with no driver at all."
)]
pub struct NoDriver;

/// A graphics device that several Bevy apps can draw with.
#[derive(Resource, Clone)]
pub struct Gpu {
    /// What a `RenderPlugin` takes.
    pub resources: RenderResources,
    /// wgpu fails if one thread submits work while another resizes the window's surface.
    turn: Arc<async_lock::Mutex<()>>,
    fault: Arc<Mutex<Option<RenderError>>>,
}

impl Gpu {
    /// The fastest adapter of this machine. Bevy would panic if there were none.
    pub fn adapter() -> Result<&'static wgpu::AdapterInfo, NoDriver> {
        static FOUND: OnceLock<Option<wgpu::AdapterInfo>> = OnceLock::new();
        let find = || {
            let settings = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
            let power_preference = WgpuSettings::default().power_preference;
            let options = wgpu::RequestAdapterOptions { power_preference, ..default() };
            Some(block_on(wgpu::Instance::new(settings).request_adapter(&options)).ok()?.get_info())
        };
        FOUND.get_or_init(find).as_ref().ok_or(NoDriver)
    }

    /// Whether that adapter draws in software.
    pub fn is_software() -> bool {
        Self::adapter().is_ok_and(|adapter| adapter.device_type == wgpu::DeviceType::Cpu)
    }

    /// How to open a device.
    pub fn settings() -> WgpuSettings {
        let mut settings = WgpuSettings::default();
        // Our indirect draws are in range. Only DirectX needs this check for more than that.
        if !cfg!(windows) {
            settings.instance_flags.remove(wgpu::InstanceFlags::VALIDATION_INDIRECT_CALL);
        }
        if Self::is_software() {
            keep_freed_memory();
            // Otherwise Bevy compiles two dozen compute shaders at every start.
            let limits = wgpu::Limits {
                max_storage_textures_per_shader_stage: 0,
                max_texture_dimension_2d: 16_384,
                ..default()
            };
            settings.constrained_limits = Some(limits);
        }
        settings
    }

    /// A new one. A process with a window must not open any: see [`Gpu::for_photographs`].
    fn open() -> Result<Self, NoDriver> {
        Self::adapter()?;
        let settings = Self::settings();
        let backends = settings.backends.ok_or(NoDriver)?;
        Ok(Self::new(block_on(initialize_renderer(backends, None, &settings))))
    }

    /// A device that checks and encodes commands, and runs none of them. It needs no driver.
    pub fn without_driver() -> anyhow::Result<Self> {
        let mut settings = wgpu::InstanceDescriptor::new_without_display_handle();
        (settings.backends, settings.backend_options.noop.enable) = (wgpu::Backends::NOOP, true);
        settings.flags = wgpu::InstanceFlags::empty();
        let instance = wgpu::Instance::new(settings);
        let adapter = block_on(instance.request_adapter(&default()))?;
        let required_features = wgpu::Features::INDIRECT_FIRST_INSTANCE;
        let wanted = wgpu::DeviceDescriptor { required_features, ..default() };
        let (device, queue) = block_on(adapter.request_device(&wanted))?;
        Ok(Self::new(RenderResources(
            device.into(),
            RenderQueue(Arc::new(WgpuWrapper::new(queue))),
            RenderAdapterInfo(WgpuWrapper::new(adapter.get_info())),
            RenderAdapter(Arc::new(WgpuWrapper::new(adapter))),
            RenderInstance(Arc::new(WgpuWrapper::new(instance))),
        )))
    }

    fn new(resources: RenderResources) -> Self {
        Self { resources, turn: default(), fault: default() }
    }

    /// Makes buffers and textures.
    pub fn device(&self) -> &wgpu::Device {
        self.resources.0.wgpu_device()
    }

    /// Takes commands.
    pub fn queue(&self) -> &wgpu::Queue {
        &self.resources.1
    }
}

/// Spares a software driver its page faults, which can be a sixth of its work.
///
/// It allocates and frees some 20 MB a frame, which glibc would hand back to the system and fault
/// in again. Once glibc has seen a block freed, it keeps twice that much: see `M_MMAP_THRESHOLD` in
/// mallopt(3).
fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(FRAME_SCRATCH_BYTES)));
}
