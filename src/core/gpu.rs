//! The graphics device, and Bevy's plugins set up for it. The window lends its own to photographs.

use std::sync::{Arc, Mutex, OnceLock};

use anyhow::bail;
use async_lock::MutexGuardArc;
use bevy::app::PluginGroupBuilder;
use bevy::audio::AudioPlugin;
use bevy::light::cluster::GlobalClusterSettings;
use bevy::pbr::PbrPlugin;
use bevy::prelude::*;
use bevy::render::error_handler::{ErrorType, RenderError, RenderErrorHandler};
use bevy::render::renderer::{
    RenderAdapter, RenderAdapterInfo, RenderDevice, RenderGraph, RenderGraphSystems,
    RenderInstance, RenderQueue, WgpuWrapper, initialize_renderer,
};
use bevy::render::settings::{RenderCreation, RenderResources, WgpuSettings};
use bevy::render::view::{create_surfaces, prepare_windows};
use bevy::render::{Render, RenderApp, RenderPlugin, RenderStartup, RenderSystems};
use bevy::tasks::block_on;

/// About what a software driver allocates for a frame. glibc ignores blocks over 32 MB.
const FRAME_SCRATCH_BYTES: usize = 24 << 20;

/// The window's device, once it has one. Opening a second crashes some drivers.
static WINDOWS_OWN: OnceLock<Gpu> = OnceLock::new();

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

    /// The window's device, or with no window, a new one.
    pub fn for_photographs() -> Result<Self, NoDriver> {
        if let Some(shared) = WINDOWS_OWN.get() {
            return Ok(shared.clone());
        }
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

    /// Whether the window draws with it too.
    pub fn is_shared(&self) -> bool {
        WINDOWS_OWN.get().is_some_and(|shared| Arc::ptr_eq(&shared.turn, &self.turn))
    }

    /// Runs work whose errors, such as running out of memory, are its own and do not end the game.
    pub fn attempt<T>(&self, work: impl FnOnce() -> T) -> anyhow::Result<T> {
        let kinds = [wgpu::ErrorFilter::Validation, wgpu::ErrorFilter::OutOfMemory];
        let [invalid, full] = kinds.map(|kind| self.device().push_error_scope(kind));
        let made = work();
        match block_on(full.pop()).or(block_on(invalid.pop())) {
            Some(why) => bail!("the graphics device could not draw it; try a smaller size. {why}"),
            None => Ok(made),
        }
    }

    /// Submits commands from outside any app's frame.
    pub fn submit(&self, commands: wgpu::CommandEncoder) {
        let _turn = self.turn.lock_blocking();
        self.queue().submit([commands.finish()]);
    }

    /// Makes an app that has no window submit its frames in turn.
    pub fn submit_in_turn(&self, app: &mut App) {
        let submitting =
            take_turn.after(RenderGraphSystems::Render).before(RenderGraphSystems::Submit);
        app.sub_app_mut(RenderApp)
            .insert_resource(self.clone())
            .add_systems(RenderGraph, submitting)
            .add_systems(
                Render,
                end_turn.after(RenderSystems::Render).before(RenderSystems::Cleanup),
            );
    }

    /// Each app that starts on a device takes its errors for itself. This takes them back for all.
    pub fn catch_faults(&self) {
        let keep = |fault: Arc<Mutex<Option<RenderError>>>| {
            move |ty, description| {
                fault.lock().unwrap().get_or_insert(RenderError { ty, description, source: None });
            }
        };
        let (lost, failed) = (keep(self.fault.clone()), keep(self.fault.clone()));
        self.device().set_device_lost_callback(move |_, why| lost(ErrorType::DeviceLost, why));
        self.device().on_uncaptured_error(Arc::new(move |error| {
            let is_full = matches!(error, wgpu::Error::OutOfMemory { .. });
            let kind = if is_full { ErrorType::OutOfMemory } else { ErrorType::Validation };
            failed(kind, error.to_string());
        }));
    }

    /// What has gone wrong with the device since [`Gpu::catch_faults`], if anything.
    pub fn fault(&self) -> Option<RenderError> {
        let fault = self.fault.lock().unwrap();
        fault.as_ref().map(|it| RenderError {
            description: it.description.clone(),
            source: None,
            ..*it
        })
    }
}

/// Bevy's plugins, less those that nothing uses yet.
pub fn engine(device: impl Into<RenderCreation>) -> PluginGroupBuilder {
    DefaultPlugins
        .set(RenderPlugin { render_creation: device.into(), ..default() })
        .set(PbrPlugin { add_default_deferred_lighting_plugin: false, ..default() })
        .disable::<AudioPlugin>()
        .disable::<GilrsPlugin>()
        .add(ClusterOnCpu)
}

/// Sorting a handful of lamps on the GPU would cost five passes a frame.
struct ClusterOnCpu;

impl Plugin for ClusterOnCpu {
    fn build(&self, _: &mut App) {}

    fn finish(&self, app: &mut App) {
        if let Some(mut settings) = app.world_mut().get_resource_mut::<GlobalClusterSettings>() {
            settings.gpu_clustering = None;
        }
    }
}

#[derive(Resource)]
struct Turn {
    _held: MutexGuardArc<()>,
}

/// It is exclusive so that it waits on the app's own thread, and not on one of a shared pool's.
fn take_turn(world: &mut World) {
    let held = world.resource::<Gpu>().turn.lock_arc_blocking();
    world.insert_resource(Turn { _held: held });
}

fn end_turn(world: &mut World) {
    world.remove_resource::<Turn>();
}

/// Makes the window's device the one that [`Gpu::for_photographs`] gives.
pub fn share_with_photographs(app: &mut App) {
    app.add_systems(First, report_fault);
    let Some(render_app) = app.get_sub_app_mut(RenderApp) else { return };
    let resizing = (
        take_turn.before(create_surfaces),
        end_turn.after(prepare_windows).before(RenderSystems::Queue),
    );
    render_app.add_systems(RenderStartup, lend_device).add_systems(Render, resizing);
}

fn lend_device(
    mut commands: Commands,
    (device, queue): (Res<RenderDevice>, Res<RenderQueue>),
    (info, adapter): (Res<RenderAdapterInfo>, Res<RenderAdapter>),
    instance: Res<RenderInstance>,
) {
    let (device, queue, info, adapter) =
        (device.clone(), queue.clone(), info.clone(), adapter.clone());
    let own = || Gpu::new(RenderResources(device, queue, info, adapter, instance.clone()));
    commands.insert_resource(WINDOWS_OWN.get_or_init(own).clone());
}

/// Hands the faults that Bevy no longer hears of to the handler that it would have called.
fn report_fault(mut commands: Commands) {
    if let Some(fault) = WINDOWS_OWN.get().and_then(Gpu::fault) {
        error!("{}", fault.description);
        commands.queue(move |world: &mut World| {
            (world.resource::<RenderErrorHandler>().0)(&fault, world, &mut World::new());
        });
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
