//! The streamer with its real workers, and no GPU.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use bevy::math::DVec3;
use bevy::prelude::*;
use blockpath::world::land::Land;
use blockpath_terrain::{
    DrawnStacks, FloatingOrigin, Focus, Layer, Meshed, Quality, Stack, StreamingPlugin, Terrain,
    TerrainSettings,
};
use blockpath_voxel::stream::{BuiltStack, Viewpoint};
use blockpath_voxel::{ColumnPos, Footprint, Landscape, Patch, Underground};
use blockpath_worldgen::recipe::Recipe;
use blockpath_worldgen::seed::WorldSeed;

use crate::support::wait_until;

const VIEWPOINT: Viewpoint = Viewpoint {
    eye: DVec3::new(16.0, 100.0, 16.0),
    forward: DVec3::X,
    half_angle: 2.0,
    radius: 512.0,
    detail: 1.5,
    stand_off: 0.0,
    underground: false,
    fixed: true,
};

/// Counts the patches asked of it.
struct Counted(Arc<dyn Landscape>, AtomicUsize);

impl Landscape for Counted {
    fn generate(&self, footprint: Footprint, underground: Underground) -> Patch {
        self.1.fetch_add(1, Ordering::Relaxed);
        self.0.generate(footprint, underground)
    }
}

fn with_sea_level(sea_level: u32) -> Arc<Counted> {
    let land = Land::new(WorldSeed(5), Arc::new(Recipe { sea_level, ..Recipe::default() }));
    Arc::new(Counted(land.landscape(), AtomicUsize::new(0)))
}

/// An app with one terrain, whose meshes stay on their entities.
struct Viewer(App, Entity);

impl Viewer {
    fn new(landscape: Arc<dyn Landscape>) -> Self {
        let mut app = App::new();
        app.insert_resource(TerrainSettings { quality: Quality::Low, ..default() })
            .add_plugins((TaskPoolPlugin::default(), StreamingPlugin));
        let terrain = app.world_mut().spawn((Terrain::new(landscape), Focus(Some(VIEWPOINT)))).id();
        Self(app, terrain)
    }

    fn settled(mut self) -> Self {
        self.update_until(|terrain| terrain.progress().is_complete());
        self
    }

    fn update_until(&mut self, done: fn(&Terrain) -> bool) {
        wait_until("the land loads", || {
            self.0.update();
            done(&self.terrain())
        });
    }

    fn terrain(&mut self) -> Mut<'_, Terrain> {
        self.0.world_mut().get_mut(self.1).unwrap()
    }

    fn look_from(&mut self, viewpoint: Viewpoint) {
        self.0.world_mut().entity_mut(self.1).insert(Focus(Some(viewpoint)));
    }

    fn drawn(&self) -> Vec<(BuiltStack, [bool; 4])> {
        let world = self.0.world();
        let drawn = world.get::<DrawnStacks>(self.1).unwrap().seen.iter();
        drawn
            .map(|it| (world.get::<Meshed>(it.content.entity()).unwrap().0.clone(), it.seams))
            .collect()
    }
}

#[test]
fn dragging_a_slider_mid_load_never_empties_the_screen_and_ends_as_a_fresh_start_does() {
    let mut viewer = Viewer::new(with_sea_level(90)).settled();
    for sea_level in 91..=120 {
        viewer.terrain().show(with_sea_level(sea_level));
        viewer.0.update();
        assert!(!viewer.drawn().is_empty());
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    assert!(viewer.settled().drawn() == Viewer::new(with_sea_level(120)).settled().drawn());
}

#[test]
fn a_landscape_replaced_while_it_waits_is_never_generated_and_a_still_camera_asks_for_nothing() {
    let (skipped, last) = (with_sea_level(91), with_sea_level(92));
    let mut viewer = Viewer::new(skipped.clone());
    viewer.terrain().show(last.clone());
    let mut viewer = viewer.settled();
    assert_eq!(skipped.1.load(Ordering::Relaxed), 0);

    let list =
        |viewer: &Viewer| viewer.0.world().get::<DrawnStacks>(viewer.1).unwrap().seen.clone();
    let (drawn, asked) = (list(&viewer), last.1.load(Ordering::Relaxed));
    viewer.0.update();
    assert!(viewer.terrain().progress().is_complete() && Arc::ptr_eq(&drawn, &list(&viewer)));
    assert_eq!(last.1.load(Ordering::Relaxed), asked);
}

#[test]
fn an_edit_shows_in_the_very_next_update() {
    let mut viewer = Viewer::new(with_sea_level(90)).settled();
    let (edited, column) = (with_sea_level(130), ColumnPos::new(16, 16));
    let under_camera = |viewer: &Viewer| {
        let mut stacks = viewer.drawn().into_iter().map(|(stack, _)| stack);
        stacks.find(|stack| stack.job.key.footprint().locate(column).is_some()).unwrap()
    };
    let before = under_camera(&viewer);
    viewer.terrain().edit(edited.clone(), &[column]);
    viewer.0.update();
    let after = under_camera(&viewer);
    assert!(after != before && after == under_camera(&Viewer::new(edited).settled()));
}

#[test]
fn a_new_landscape_is_shown_even_to_a_camera_that_outruns_its_finest_levels() {
    let mut viewer = Viewer::new(with_sea_level(90)).settled();
    viewer.terrain().show(with_sea_level(120));
    let mut viewpoint = Viewpoint { radius: 32_768.0, fixed: false, ..VIEWPOINT };
    wait_until("it is shown", || {
        viewpoint.eye.x += 200.0;
        viewer.look_from(viewpoint);
        viewer.0.update();
        viewer.terrain().progress().current
    });
}

#[test]
fn each_stack_is_an_entity_in_its_place_until_nothing_needs_it() {
    let mut viewer = Viewer::new(with_sea_level(90)).settled();
    viewer.look_from(Viewpoint { eye: VIEWPOINT.eye + DVec3::X * 5000.0, ..VIEWPOINT });
    viewer.terrain().show(with_sea_level(95));
    let mut viewer = viewer.settled();

    let wanted = viewer.terrain().progress().wanted;
    let world = viewer.0.world_mut();
    let origin = *world.resource::<FloatingOrigin>();
    let stacks: Vec<_> = world.query::<(&Stack, &Transform)>().iter(world).collect();
    assert_eq!(stacks.len(), wanted);
    for (Stack(key), transform) in stacks {
        assert_eq!(origin.position(transform.translation), key.min_corner().as_dvec3());
    }
    world.despawn(viewer.1);
    viewer.0.update();
    let world = viewer.0.world_mut();
    assert_eq!(world.query::<&Stack>().iter(world).count(), 0);
}

#[test]
fn stacks_that_were_not_drawn_when_their_layer_moved_back_are_in_place_when_they_next_are() {
    let mut viewer = Viewer::new(with_sea_level(90)).settled();
    let shrunk = Layer { offset: DVec3::splat(40.0), scale: 32.0, hole: None };
    for (layer, detail) in [(shrunk, 1.5), (shrunk, 3.0), (default(), 3.0), (default(), 1.5)] {
        viewer.0.world_mut().entity_mut(viewer.1).insert(layer);
        viewer.look_from(Viewpoint { detail, ..VIEWPOINT });
        viewer = viewer.settled();
        let world = viewer.0.world();
        for drawn in world.get::<DrawnStacks>(viewer.1).unwrap().seen.iter() {
            let corner = world.get::<Transform>(drawn.content.entity()).unwrap().translation;
            assert_eq!(layer.locate(corner.as_dvec3()), drawn.key.min_corner().as_dvec3());
        }
    }
}

#[test]
fn the_mirror_gets_far_fewer_stacks_over_the_same_ground() {
    let mut viewer = Viewer::new(with_sea_level(90));
    viewer.0.insert_resource(TerrainSettings { quality: Quality::High, ..default() });
    viewer.look_from(Viewpoint { detail: 4.0, ..VIEWPOINT });
    let viewer = viewer.settled();
    let DrawnStacks { seen, mirrored } = viewer.0.world().get(viewer.1).cloned().unwrap();
    let mirrored = mirrored.unwrap();
    assert!(mirrored.len() * 2 < seen.len(), "{} of {}", mirrored.len(), seen.len());
    for stack in seen.iter() {
        let over = mirrored
            .iter()
            .filter(|it| it.key.footprint().locate(stack.key.footprint().min).is_some());
        assert_eq!(over.count(), 1);
    }
}
