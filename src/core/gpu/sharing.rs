//! Lets photographs draw with the window's device, each with errors of its own.

use std::sync::{Arc, Mutex, OnceLock};

use anyhow::bail;
use async_lock::MutexGuardArc;
use bevy::prelude::*;
use bevy::render::error_handler::{ErrorType, RenderError, RenderErrorHandler};
use bevy::render::renderer::{
    RenderAdapter, RenderAdapterInfo, RenderDevice, RenderGraph, RenderGraphSystems,
    RenderInstance, RenderQueue,
};
use bevy::render::settings::RenderResources;
use bevy::render::view::{create_surfaces, prepare_windows};
use bevy::render::{Render, RenderApp, RenderStartup, RenderSystems};
use bevy::tasks::block_on;

use super::{Gpu, NoDriver};

/// The window's device, once it has one. Opening a second crashes some drivers.
static WINDOWS_OWN: OnceLock<Gpu> = OnceLock::new();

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

impl Gpu {
    /// The window's device, or with no window, a new one.
    pub fn for_photographs() -> Result<Self, NoDriver> {
        WINDOWS_OWN.get().cloned().map_or_else(Self::open, Ok)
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
