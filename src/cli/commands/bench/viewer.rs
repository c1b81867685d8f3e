//! The streaming systems with nothing drawn, for the rows that leave out the GPU.

use std::time::Duration;

use bevy::prelude::*;
use blockpath_terrain::{
    DrawnStacks, Focus, Meshed, Progress, Streaming, StreamingPlugin, Terrain,
};
use blockpath_voxel::NodeKey;

use super::stage::viewpoint;
use crate::core::job::start_workers;
use crate::world::land::Land;
use crate::world::view::View;

/// How long the workers are left alone between plans.
const PAUSE: Duration = Duration::from_millis(8);

/// One terrain, whose meshes stay in main memory.
pub struct Viewer {
    pub app: App,
    terrain: Entity,
}

impl Viewer {
    /// Nothing loads until it is updated.
    pub fn new(land: &Land, view: &View) -> Self {
        start_workers(rayon::current_num_threads());
        let mut app = App::new();
        app.insert_resource(view.settings()).add_plugins(StreamingPlugin);
        let terrain = (Terrain::new(land.landscape()), Focus(Some(viewpoint(view))));
        Self { terrain: app.world_mut().spawn(terrain).id(), app }
    }

    pub fn terrain(&mut self) -> Mut<'_, Terrain> {
        self.app.world_mut().get_mut(self.terrain).expect("it is a terrain")
    }

    pub fn look_from(&mut self, view: &View) {
        self.app.world_mut().entity_mut(self.terrain).insert(Focus(Some(viewpoint(view))));
    }

    /// One frame's streaming.
    pub fn update(&mut self) {
        self.app.world_mut().run_schedule(Streaming);
    }

    pub fn update_until(&mut self, done: fn(Progress) -> bool) {
        self.update();
        while !done(self.terrain().progress()) {
            std::thread::sleep(PAUSE);
            self.update();
        }
    }

    pub fn draws(&self, stack: NodeKey) -> bool {
        let drawn = self.app.world().get::<DrawnStacks>(self.terrain);
        drawn.is_some_and(|drawn| drawn.seen.iter().any(|it| it.key == stack))
    }

    /// The memory that every stack held would take on the GPU.
    pub fn bytes(&mut self) -> usize {
        let world = self.app.world_mut();
        world.query::<&Meshed>().iter(world).map(|meshed| meshed.bytes()).sum()
    }
}
