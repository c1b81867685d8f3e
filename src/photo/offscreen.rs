//! The game's scene in a Bevy app of its own, which draws into a texture when it is told to.

use std::sync::mpsc::channel;
use std::time::Duration;

use anyhow::{Context, bail};
use bevy::app::{PanicHandlerPlugin, PluginsState, TerminalCtrlCHandlerPlugin};
use bevy::camera::{CameraUpdateSystems, ManualTextureViewHandle, RenderTarget};
use bevy::ecs::component::Mutable;
use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::light::SimulationLightSystems;
use bevy::log::LogPlugin;
use bevy::pbr::PbrPlugin;
use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::texture::{ManualTextureView, ManualTextureViews};
use bevy::time::TimeUpdateStrategy;
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;
use blockpath_terrain::{FrameWork, LastFrame, OriginFocus, Progress, Terrain, TerrainCamera};
use image::RgbaImage;

use crate::core::gpu::{self, Gpu};
use crate::core::job::start_workers;
use crate::world::land::Land;
use crate::world::scene::{self, OpenedBoxes};
use crate::world::view::View;

const TARGET: ManualTextureViewHandle = ManualTextureViewHandle(0);
/// How long the workers are left alone between the frames that load the land.
const LOADING_PAUSE: Duration = Duration::from_millis(12);
/// Minutes of them. Bevy would wait for ever for a shader whose import is missing.
const MOST_FRAMES: usize = 20_000;
/// How often the device is asked whether it has finished. Waiting on it would stall the window.
const POLLING_PAUSE: Duration = Duration::from_micros(250);

/// It has its own stacks and a clock that stands still, and works on any thread.
pub struct Offscreen {
    /// Its [`Land`] and [`View`] say what it shows.
    pub app: App,
    /// The entity with the [`TerrainCamera`].
    pub camera: Entity,
    gpu: Gpu,
    target: wgpu::Texture,
}

impl Offscreen {
    /// Only `with_meshes` does it draw Bevy's materials, which take a while to set up.
    pub fn new(gpu: Gpu, land: Land, view: View, with_meshes: bool) -> anyhow::Result<Self> {
        start_workers(rayon::current_num_threads());
        let windows = WindowPlugin {
            primary_window: None,
            exit_condition: ExitCondition::DontExit,
            ..default()
        };
        let engine = gpu::engine(gpu.resources.clone())
            .set(windows)
            .disable::<WinitPlugin>()
            .disable::<PipelinedRenderingPlugin>()
            // These belong to the whole process.
            .disable::<LogPlugin>()
            .disable::<PanicHandlerPlugin>()
            .disable::<TerminalCtrlCHandlerPlugin>();
        let mut app = App::new();
        app.insert_resource(land)
            .insert_resource(view)
            .add_plugins(if with_meshes { engine } else { engine.disable::<PbrPlugin>() })
            .add_plugins((crate::core::plugin, scene::plugin))
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
        let cascades = SimulationLightSystems::UpdateDirectionalLightCascades;
        app.add_systems(PostUpdate, widen_lens.after(CameraUpdateSystems).before(cascades));
        gpu.submit_in_turn(&mut app);
        while app.plugins_state() == PluginsState::Adding {
            std::thread::yield_now();
        }
        app.finish();
        app.cleanup();
        gpu.catch_faults();
        // On one thread it keeps out of the window's frames, and its errors are its own to catch.
        keep_to_one_thread(app.sub_app_mut(RenderApp).world_mut());
        let world = app.world_mut();
        keep_to_one_thread(world);

        let camera = world.query_filtered::<Entity, With<TerrainCamera>>().single(world);
        let camera = camera.expect("the scene has one camera");
        world.entity_mut(camera).insert((OriginFocus, RenderTarget::TextureView(TARGET)));
        let target = new_target(&gpu, world, UVec2::ONE)?;
        Ok(Self { app, camera, gpu, target })
    }

    /// One of the camera's components.
    pub fn camera_mut<C: Component<Mutability = Mutable>>(&mut self) -> Mut<'_, C> {
        self.app.world_mut().get_mut(self.camera).expect("the camera has it")
    }

    /// One of the terrain's components.
    pub fn terrain_mut<C: Component<Mutability = Mutable>>(&mut self) -> Mut<'_, C> {
        let world = self.app.world_mut();
        let terrain = world.query_filtered::<Entity, With<Terrain>>().single(world);
        world.get_mut(terrain.expect("the scene has one terrain")).expect("the terrain has it")
    }

    /// The resource that says what the camera sees.
    pub fn view_mut(&mut self) -> Mut<'_, View> {
        self.app.world_mut().resource_mut()
    }

    /// Draws at this size from now on.
    pub fn resize(&mut self, size: UVec2) -> anyhow::Result<()> {
        if size != UVec2::new(self.target.width(), self.target.height()) {
            self.target = new_target(&self.gpu, self.app.world_mut(), size)?;
        }
        Ok(())
    }

    /// Loads all that the camera needs, without drawing, unless `report` fails.
    pub fn load(
        &mut self,
        mut report: impl FnMut(Progress) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        self.camera_mut::<Camera>().is_active = false;
        let outcome = (|| loop {
            self.frame()?;
            let progress = self.terrain_mut::<Terrain>().progress();
            report(progress)?;
            if progress.is_complete() && !self.app.world().resource::<OpenedBoxes>().is_loading() {
                return Ok(());
            }
            std::thread::sleep(LOADING_PAUSE);
        })();
        self.camera_mut::<Camera>().is_active = true;
        outcome
    }

    /// Runs one frame, and waits until the device has drawn it.
    pub fn frame(&mut self) -> anyhow::Result<FrameWork> {
        self.gpu.attempt(|| self.app.update())?;
        self.finish_work()?;
        let last = self.app.world().resource::<LastFrame>();
        last.failure().map_or(Ok(last.work()), |why| bail!("a shader did not compile: {why}"))
    }

    /// Runs frames until one has everything in it as it should be, unless `go_on` fails.
    pub fn finished_frame(&mut self, go_on: impl Fn() -> anyhow::Result<()>) -> anyhow::Result<()> {
        for _ in 0..MOST_FRAMES {
            if self.frame()?.complete {
                return Ok(());
            }
            go_on()?;
            std::thread::sleep(LOADING_PAUSE);
        }
        bail!("the picture's shaders never became ready")
    }

    /// What the last frame drew.
    pub fn picture(&self) -> anyhow::Result<RgbaImage> {
        let (width, height, device) =
            (self.target.width(), self.target.height(), self.gpu.device());
        let row_bytes = (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let descriptor = wgpu::BufferDescriptor {
            label: Some("read back"),
            size: u64::from(row_bytes) * u64::from(height),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        };
        let buffer = self.gpu.attempt(|| device.create_buffer(&descriptor))?;
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row_bytes), ..default() };
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        let mut encoder = device.create_command_encoder(&default());
        encoder.copy_texture_to_buffer(
            self.target.as_image_copy(),
            destination,
            self.target.size(),
        );
        let (sender, mapped) = channel();
        encoder
            .map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., move |it| _ = sender.send(it));
        self.gpu.attempt(|| self.gpu.submit(encoder))?;

        self.finish_work()?;
        mapped.recv()??;
        let padded = buffer.get_mapped_range(..);
        let rows: Vec<_> =
            padded.chunks(row_bytes as usize).map(|row| &row[..width as usize * 4]).collect();
        RgbaImage::from_raw(width, height, rows.concat()).context("the picture came back short")
    }

    fn finish_work(&self) -> anyhow::Result<()> {
        let (sender, done) = channel();
        self.gpu.queue().on_submitted_work_done(move || _ = sender.send(()));
        let poll = match self.gpu.is_shared() {
            true => wgpu::PollType::Poll,
            false => wgpu::PollType::wait_indefinitely(),
        };
        loop {
            self.gpu.device().poll(poll.clone())?;
            if let Some(fault) = self.gpu.fault() {
                bail!("the graphics device failed: {}", fault.description);
            }
            if done.recv_timeout(POLLING_PAUSE).is_ok() {
                return Ok(());
            }
        }
    }
}

/// Bevy fits its shadow maps to a lens that has the shape of the crop, which would miss the sides.
fn widen_lens(camera: Single<(&Camera, &mut Projection)>) {
    let (camera, mut lens) = camera.into_inner();
    if let Some(whole) = camera.sub_camera_view.map(|crop| crop.full_size.as_vec2()) {
        lens.update(whole.x, whole.y);
    }
}

fn keep_to_one_thread(world: &mut World) {
    for (_, schedule) in world.resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
}

fn new_target(gpu: &Gpu, world: &mut World, size: UVec2) -> anyhow::Result<wgpu::Texture> {
    let descriptor = wgpu::TextureDescriptor {
        label: Some("picture"),
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba8UnormSrgb,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
        view_formats: &[],
    };
    let texture = gpu.attempt(|| gpu.device().create_texture(&descriptor))?;
    let view = ManualTextureView::with_default_format(texture.create_view(&default()).into(), size);
    world.resource_mut::<ManualTextureViews>().insert(TARGET, view);
    Ok(texture)
}
