//! A stack as an entity: all the voxels over one square of land, at one level of detail.

use std::sync::{Arc, Mutex, Weak};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use blockpath_voxel::NodeKey;
use blockpath_voxel::stream::BuiltStack;

use crate::origin::Position;

/// A loaded stack. Its `Transform` is at its lowest corner, and scales its blocks.
#[derive(Component, Clone, Copy, Debug)]
#[require(Position)]
pub struct Stack(pub NodeKey);

/// A stack's mesh, until it has gone to the GPU.
#[derive(Component, Debug, Deref)]
pub struct Meshed(pub BuiltStack);

/// Keeps a stack's entity alive, as a `Handle` keeps an asset.
#[derive(Clone, Debug)]
pub struct StackHandle {
    /// A copy, since thousands are read each frame and the shared one would miss the cache.
    entity: Entity,
    _held: Arc<Held>,
}

#[derive(Debug)]
struct Held {
    entity: Entity,
    released: Weak<Mutex<Vec<Entity>>>,
}

/// The stacks whose last handle has been dropped.
#[derive(Resource, Default)]
pub(crate) struct Released(Arc<Mutex<Vec<Entity>>>);

/// Turns meshes into entities.
#[derive(SystemParam)]
pub struct StackSpawner<'w, 's> {
    commands: Commands<'w, 's>,
    released: Res<'w, Released>,
}

impl StackSpawner<'_, '_> {
    /// The stack shows once it is among the [`DrawnStacks`](crate::DrawnStacks) of a layer.
    pub fn spawn(&mut self, built: BuiltStack) -> StackHandle {
        let key = built.job.key;
        let stack = (Stack(key), Position(key.min_corner().as_dvec3()), Meshed(built));
        let entity = self.commands.spawn(stack).id();
        let released = Arc::downgrade(&self.released.0);
        StackHandle { entity, _held: Arc::new(Held { entity, released }) }
    }
}

impl StackHandle {
    /// The entity.
    pub fn entity(&self) -> Entity {
        self.entity
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        if let Some(released) = self.released.upgrade() {
            released.lock().unwrap().push(self.entity);
        }
    }
}

pub(crate) fn despawn_stacks(mut commands: Commands, released: Res<Released>) {
    for stack in released.0.lock().unwrap().drain(..) {
        commands.entity(stack).despawn();
    }
}
