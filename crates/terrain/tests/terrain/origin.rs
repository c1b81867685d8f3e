//! The floating origin, with no window.

use bevy::math::{DVec3, I64Vec3};
use bevy::prelude::*;
use blockpath_terrain::{FloatingOrigin, FloatingOriginPlugin, OriginFocus, Position};

const STARTS: [DVec3; 3] =
    [DVec3::ZERO, DVec3::new(1e12, 70.0, -1e12), DVec3::new(-1e12, -99_999.0, 1e12)];

struct Scene {
    app: App,
    focus: Entity,
}

impl Scene {
    fn at(start: DVec3) -> Self {
        let mut app = App::new();
        app.add_plugins((TaskPoolPlugin::default(), TransformPlugin, FloatingOriginPlugin));
        let focus = app.world_mut().spawn((OriginFocus, Position(start))).id();
        app.update();
        Self { app, focus }
    }

    fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.app.world_mut().spawn(bundle).id()
    }

    fn move_focus(&mut self, to: DVec3) {
        self.app.world_mut().entity_mut(self.focus).insert(Position(to));
        self.app.update();
    }

    fn origin(&self) -> FloatingOrigin {
        *self.app.world().resource()
    }

    /// Where an entity is drawn.
    fn translation(&self, entity: Entity) -> Vec3 {
        self.app.world().get::<GlobalTransform>(entity).unwrap().translation()
    }
}

#[test]
fn nothing_moves_against_the_focus_as_the_origin_follows_it() {
    const OFFSET: Vec3 = Vec3::new(1.25, -2.5, 3.125);
    for start in STARTS {
        let mut scene = Scene::at(start);
        let place = start + OFFSET.as_dvec3();
        let exact = scene.spawn(Position(place));
        let plain = scene.spawn(Transform::from_translation(scene.origin().translation(place)));
        let parent = scene.spawn(Position(start));
        let child = scene.spawn((Transform::from_translation(OFFSET), ChildOf(parent)));

        let mut origins = vec![scene.origin()];
        for step in 0..100 {
            let way = Vec3::new(-10.25, 0.5, 7.0) * step as f32;
            scene.move_focus(start + way.as_dvec3());
            let focus = scene.translation(scene.focus);
            assert!(focus.abs().max_element() <= 256.0, "{focus}");
            assert_eq!(scene.origin().position(focus), start + way.as_dvec3());
            for entity in [exact, plain, child] {
                assert_eq!(scene.translation(entity) - focus, OFFSET - way, "from {start}");
            }
            assert_eq!(I64Vec3::from(scene.origin().block()) % 32, I64Vec3::ZERO);
            origins.push(scene.origin());
        }
        origins.dedup();
        assert!((4..=5).contains(&origins.len()), "{origins:?}");
    }
}

#[test]
fn a_position_is_exact_after_a_trip_to_the_edge_of_the_world() {
    let mut scene = Scene::at(DVec3::ZERO);
    let thing = scene.spawn(Position(DVec3::splat(0.1)));
    for stop in STARTS.into_iter().rev() {
        scene.move_focus(stop);
        assert!(scene.translation(scene.focus).length() < 64.0);
    }
    assert_eq!(scene.translation(thing), Vec3::splat(0.1));
}

#[test]
fn a_transform_is_written_only_when_its_position_or_the_origin_changes() {
    let mut scene = Scene::at(DVec3::ZERO);
    let thing = scene.spawn(Position(DVec3::X));
    let mut is_written_at = |x| {
        let written = |scene: &Scene| {
            scene.app.world().entity(thing).get_ref::<Transform>().unwrap().last_changed()
        };
        let before = written(&scene);
        scene.move_focus(DVec3::X * x);
        written(&scene) != before
    };
    let written = [0.0, 200.0, 300.0, 250.0, 300.0].map(&mut is_written_at);
    assert_eq!(written, [true, false, true, false, false]);
}
