//! The game with no window, on a plain of grass, stepped by hand.

use std::sync::{Arc, RwLock};
use std::time::Duration;

use bevy::ecs::system::RunSystemOnce;
use bevy::math::{DVec3, I64Vec3};
use bevy::prelude::*;
use blockpath::core::bindings::Action;
use blockpath::core::camera::{EYE_HEIGHT, Pose};
use blockpath::game;
use blockpath::gameplay::building::Hotbar;
use blockpath::gameplay::inside::Zoom;
use blockpath::gameplay::physics::GroundCell;
use blockpath::gameplay::player::{self, Gait, Intent};
use blockpath::world::land::{Editor, Land, Nearby};
use blockpath::world::view::View;
use blockpath_terrain::Quality;
use blockpath_voxel::edit::Author;
use blockpath_voxel::{
    BlockId, BlockPos, ColumnLook, Footprint, Landscape, Patch, Underground, Volume,
};
use blockpath_worldgen::seed::WorldSeed;

/// The height of the plain's surface. Its top block is grass, with stone under that.
pub const GROUND: i64 = 64;
/// West of this the plain's top four blocks are sea.
pub const SHORE: i64 = -200;

/// Generates nothing while a test holds its lock.
#[derive(Default)]
pub struct Plain(pub RwLock<()>);

impl Landscape for Plain {
    fn generate(&self, footprint: Footprint, _: Underground) -> Patch {
        let _turn = self.0.read();
        let top = GROUND as i32;
        let mut volume = Volume::new(footprint, top - 4..top);
        for (x, z) in footprint.cells() {
            let is_sea = footprint.column(x, z).x < SHORE;
            volume.fill(x, z, top - 4..top, if is_sea { BlockId::WATER } else { BlockId::STONE });
            volume.fill(x, z, top - 1..top, if is_sea { BlockId::WATER } else { block("grass") });
        }
        let look = ColumnLook { ground: top as f32, ..default() };
        Patch { volume, columns: vec![look; footprint.area()] }
    }
}

pub fn block(name: &str) -> BlockId {
    name.parse().unwrap()
}

/// The block at `x`, `y` above the plain's surface, and `z`.
pub fn at(x: i64, y: i64, z: i64) -> BlockPos {
    BlockPos::new(x, GROUND + y, z)
}

/// The default recipe's land of one seed.
pub fn land(seed: u64) -> Land {
    Land::new(WorldSeed(seed), Arc::default())
}

/// The land of the [`Plain`].
pub fn plain() -> Land {
    land(1).with_source(Arc::new(Plain::default()))
}

/// Every component of one type.
pub fn all<C: Component>(app: &App) -> Vec<&C> {
    let query = app.world().try_query::<&C>();
    query.map_or(Vec::new(), |mut query| query.iter(app.world()).collect())
}

/// A running game.
pub struct Stage {
    pub app: App,
    frame: Duration,
}

impl Stage {
    /// On the plain at 60 frames a second, flying with the feet in `feet` and looking east.
    pub fn new(feet: BlockPos) -> Self {
        Self::on(plain(), feet, 60)
    }

    pub fn on(land: Land, feet: BlockPos, frames_a_second: u32) -> Self {
        let pose = Pose { yaw: 90.0, ..default() };
        let view = View { pose, weather: default(), quality: Quality::Low, radius: 512 };
        let frame = Duration::from_secs(1) / frames_a_second;
        let mut stage = Self { app: game::headless(land, view, frame), frame };
        stage.teleport(feet);
        stage
    }

    pub fn walking(mut self) -> Self {
        self.set_gait(Gait::Walking);
        self.wait(0.5);
        self
    }

    pub fn get<R: Resource>(&self) -> &R {
        self.app.world().resource()
    }

    /// Every component of one type.
    pub fn all<C: Component>(&self) -> Vec<&C> {
        all(&self.app)
    }

    pub fn set_gait(&mut self, gait: Gait) {
        player::insert(self.app.world_mut(), gait);
    }

    pub fn view(&mut self) -> Mut<'_, View> {
        self.app.world_mut().resource_mut()
    }

    pub fn teleport(&mut self, feet: BlockPos) {
        self.view().pose.eye =
            I64Vec3::from(feet).as_dvec3() + DVec3::new(0.5, EYE_HEIGHT + 0.01, 0.5);
    }

    /// Where the feet are, with y counted from the plain's surface.
    pub fn feet(&self) -> DVec3 {
        self.get::<View>().pose.eye - DVec3::Y * (EYE_HEIGHT + GROUND as f64)
    }

    pub fn block(&self, at: BlockPos) -> BlockId {
        self.get::<Land>().block(at)
    }

    /// One frame. Time then stands still until the workers are done, so their speed never counts.
    pub fn step(&mut self, intent: Intent) {
        self.app.insert_resource(intent).update();
        self.app.insert_resource(Intent::default());
        self.app.world_mut().resource_mut::<Time<Virtual>>().pause();
        while self.is_waiting() {
            std::thread::sleep(Duration::from_millis(1));
            self.app.update();
        }
        self.app.world_mut().resource_mut::<Time<Virtual>>().unpause();
    }

    fn is_waiting(&self) -> bool {
        self.get::<Nearby>().is_loading()
            || self.all().into_iter().any(GroundCell::is_loading)
            || self.get::<Zoom>().is_planning()
    }

    /// Holds keys down. [`Action::Forward`] moves.
    pub fn hold(&mut self, actions: &[Action], seconds: f32) {
        let travel = if actions.contains(&Action::Forward) { Vec3::NEG_Z } else { Vec3::ZERO };
        for _ in 0..(seconds / self.frame.as_secs_f32()).round() as u32 {
            self.step(Intent { travel, held: actions.to_vec(), ..default() });
        }
    }

    pub fn wait(&mut self, seconds: f32) {
        self.hold(&[], seconds);
    }

    pub fn press(&mut self, action: Action) {
        self.step(Intent { begun: vec![action], held: vec![action], ..default() });
    }

    pub fn look(&mut self, yaw: f32, pitch: f32) {
        let pose = &mut self.view().into_inner().pose;
        (pose.yaw, pose.pitch) = (yaw, pitch);
        self.step(default());
    }

    pub fn take(&mut self, name: &str) {
        let world = self.app.world_mut();
        world.query::<&mut Hotbar>().single_mut(world).unwrap().take(block(name));
    }

    /// Fills a box as one undo step.
    pub fn fill(&mut self, first: BlockPos, last: BlockPos, name: &str) {
        // The first frame after a teleport loads nothing.
        (0..2).for_each(|_| self.step(default()));
        let block = block(name);
        let fill = move |mut editor: Editor| {
            let cause = editor.history.begin(first);
            blocks_between(first, last)
                .for_each(|at| _ = editor.set(at, block, Author::Player, cause));
        };
        self.app.world_mut().run_system_once(fill).unwrap();
        self.step(default());
    }

    pub fn set(&mut self, at: BlockPos, name: &str) {
        self.fill(at, at, name);
    }

    /// Where the edited chunks hold a block that the generator did not put there.
    pub fn changed_to(&self, name: &str) -> Vec<BlockPos> {
        let mut found = Vec::new();
        for (path, chunk) in self.get::<Land>().edits.iter() {
            let chunk = chunk.open().unwrap();
            let places = chunk.changes().filter(|change| change.1.name() == name);
            found.extend(places.map(|(place, _)| path.chunk().unwrap().block(place)));
        }
        found
    }
}

fn blocks_between(first: BlockPos, last: BlockPos) -> impl Iterator<Item = BlockPos> {
    let columns = (first.x..=last.x).flat_map(move |x| (first.z..=last.z).map(move |z| (x, z)));
    columns.flat_map(move |(x, z)| (first.y..=last.y).map(move |y| BlockPos::new(x, y, z)))
}
