//! Building and the living world, stepped with no window.

use std::sync::Arc;

use bevy::app::AppExit;
use bevy::math::DVec3;
use bevy_rapier3d::prelude::RigidBody;
use blockpath::core::bindings::Action::{Break, Forward, Pick, Place, Throw, Undo};
use blockpath::gameplay::building::{self, Hotbar};
use blockpath::gameplay::nature::Nature;
use blockpath::gameplay::physics::{LooseBlock, Tumbling};
use blockpath::world::land::Land;
use blockpath::world::saves::{Library, SavedWorld, Saves};
use blockpath_terrain::{FloatingOrigin, Position};
use blockpath_voxel::{BlockId, BlockKind, BlockPos};
use tempfile::{TempDir, tempdir};

use crate::support::stage::{GROUND, Plain, SHORE, Stage, at, block, land, plain};

#[test]
fn clicks_break_place_pick_and_undo_across_borders_in_every_quadrant_and_far_out() {
    for (x, z) in [(-1, -1), (31, -32), (-33, 32), (99_999_999_999, 0)] {
        let mut stage = Stage::new(at(x, 0, z)).walking();
        let ahead = |y| at(x + 2, y, z);
        stage.look(90.0, -40.0);
        stage.press(Pick);
        assert_eq!(stage.all::<Hotbar>()[0].held(), block("grass"));
        stage.take("bricks");
        stage.press(Place);
        assert_eq!(stage.changed_to("bricks"), [ahead(0)]);
        stage.press(Break);
        stage.press(Break);
        assert_eq!([0, -1].map(|y| stage.block(ahead(y))), [BlockId::AIR; 2]);
        stage.press(Undo);
        stage.press(Undo);
        assert_eq!([0, -1].map(|y| stage.block(ahead(y)).name()), ["bricks", "grass"]);

        stage.look(90.0, -90.0);
        stage.press(Place);
        assert_eq!(stage.block(at(x, 0, z)), BlockId::AIR, "the player stands there");
    }
}

#[test]
fn water_outruns_lava_stops_at_its_reach_and_is_undone_whole() {
    let mut stage = Stage::new(at(0, 9, 0));
    stage.set(at(40, 0, 0), "lava");
    stage.set(at(0, 0, 0), "water");
    stage.wait(3.0);
    let (water, lava) = (stage.changed_to("water"), stage.changed_to("lava"));
    let disc = (-8..=8).flat_map(|x| (-8..=8).map(move |z| x * x + z * z)).filter(|&it| it <= 64);
    assert_eq!(water.len(), disc.count());
    assert!((5..40).contains(&lava.len()), "{}", lava.len());
    assert_eq!(stage.block(at(0, -1, 0)), block("sand"));

    stage.press(Undo);
    stage.press(Undo);
    stage.wait(4.0);
    assert_eq!(["water", "lava", "sand"].map(|name| stage.changed_to(name).len()), [0; 3]);
    assert_eq!(stage.get::<Nature>().waiting(), 0);
}

#[test]
fn the_sea_fills_a_long_canal_and_no_more_and_meets_lava_as_stone() {
    let mut stage = Stage::new(at(SHORE, 5, 0));
    stage.fill(at(SHORE + 1, -3, 0), at(SHORE + 30, -3, 0), "air");
    stage.set(at(SHORE + 31, -4, 0), "lava");
    stage.set(at(SHORE + 30, -4, 0), "air");
    stage.wait(0.5);
    assert_eq!(stage.changed_to("water"), []);
    stage.set(at(SHORE, -3, 0), "air");
    stage.wait(9.0);
    assert_eq!(stage.changed_to("water").len(), 31);
    assert_eq!(stage.changed_to("stone"), [at(SHORE + 30, -4, 0)]);
    assert_eq!(stage.get::<Nature>().waiting(), 0);
}

#[test]
fn soil_follows_the_light_and_plants_need_ground_and_air() {
    let mut stage = Stage::new(at(0, 9, 0));
    stage.set(at(0, 0, 0), "dirt");
    stage.set(at(4, 6, 0), "planks");
    stage.set(at(8, 0, 0), "poppy");
    stage.set(at(8, -1, 0), "air");
    stage.set(at(-15, 0, 0), "poppy");
    stage.set(at(-15, 1, 0), "water");
    stage.wait(3.5);
    let seen = [at(0, 0, 0), at(0, -1, 0), at(4, -1, 0), at(5, -1, 0), at(8, 0, 0), at(-15, 0, 0)];
    let expected = ["grass", "dirt", "dirt", "grass", "air", "water"];
    assert_eq!(seen.map(|it| stage.block(it).name()), expected);
}

#[test]
fn a_column_of_sand_and_gravel_falls_in_order_and_loses_nothing() {
    let mut stage = Stage::new(at(3, 9, 0));
    stage.set(at(0, 20, 0), "stone");
    stage.fill(at(0, 21, 0), at(0, 23, 0), "sand");
    stage.set(at(0, 24, 0), "gravel");
    stage.wait(0.5);
    assert_eq!(stage.block(at(0, 21, 0)), block("sand"));
    stage.set(at(0, 20, 0), "air");
    stage.wait(2.5);
    assert_eq!(stage.changed_to("sand"), [0, 1, 2].map(|y| at(0, y, 0)));
    assert_eq!(stage.changed_to("gravel"), [at(0, 3, 0)]);
}

#[test]
fn a_sapling_falls_and_grows_on_grass_alone() {
    let mut stage = Stage::new(at(0, 30, 0));
    stage.set(at(30, -1, 0), "stone");
    stage.set(at(30, 4, 0), "sapling");
    stage.set(at(0, 4, 0), "sapling");
    stage.wait(5.0);
    assert_eq!(stage.changed_to("sapling"), [at(30, 0, 0)]);
    let leaves = BlockId::all().filter(|block| block.kind() == BlockKind::Leaves);
    assert!(leaves.flat_map(|block| stage.changed_to(block.name())).count() > 10);
}

#[test]
fn generated_land_does_nothing_until_it_is_touched() {
    let land = land(7);
    let feet = land.spawn().block().offset(0, -1, 0);
    let mut stage = Stage::on(land, feet, 20).walking();
    stage.hold(&[Forward], 5.0);
    assert!(stage.get::<Land>().edits.is_empty());
    assert_eq!(stage.get::<Nature>().waiting(), 0);
}

#[test]
fn a_thrown_block_bounces_off_a_wall_and_sets_on_the_ground() {
    let mut stage = Stage::new(at(0, 0, 0));
    stage.fill(at(6, 0, -9), at(6, 9, 9), "stone");
    stage.take("bricks");
    stage.press(Throw);
    stage.wait(6.0);
    let bricks = stage.changed_to("bricks");
    assert!(matches!(bricks[..], [it] if it.y == GROUND && (0..6).contains(&it.x)), "{bricks:?}");
}

fn throw_bricks(stage: &mut Stage) {
    stage.take("bricks");
    stage.wait(0.1);
    stage.press(Throw);
}

/// Where the one thrown block is shown.
fn thrown_at(stage: &mut Stage) -> DVec3 {
    let world = stage.app.world_mut();
    world.query::<(&Position, &Tumbling)>().single(world).unwrap().0.0
}

#[test]
fn a_throw_is_the_same_far_out_and_while_the_origin_jumps() {
    let flight = |x: i64, step_aside: i64| {
        let mut stage = Stage::new(at(x, 0, 0));
        throw_bricks(&mut stage);
        stage.wait(0.2);
        let origin = *stage.get::<FloatingOrigin>();
        stage.teleport(at(x, 0, step_aside));
        let trail = [(); 40].map(|()| {
            stage.wait(1.0 / 60.0);
            thrown_at(&mut stage) - DVec3::X * x as f64
        });
        assert_eq!(origin != *stage.get(), step_aside != 0);
        trail
    };
    let usual = flight(0, 0);
    assert!(usual[39].x > 8.0 && usual.iter().all(|it| it.y > GROUND as f64), "{usual:?}");
    for (x, step_aside) in [(0, 300), (999_999_999_008, 0), (999_999_999_008, -300)] {
        for (found, usual) in flight(x, step_aside).into_iter().zip(usual) {
            assert!(found.distance(usual) < 0.05, "at {x}, {step_aside}: {found} is not {usual}");
        }
    }
}

#[test]
fn a_thrown_block_moves_in_every_frame_between_ticks() {
    let mut stage = Stage::on(plain(), at(0, 20, 0), 240);
    throw_bricks(&mut stage);
    stage.wait(0.1);
    for _ in 0..20 {
        let before = thrown_at(&mut stage);
        stage.wait(1.0 / 240.0);
        let speed = (thrown_at(&mut stage).x - before.x) * 240.0;
        assert!((15.0..17.0).contains(&speed), "{speed}");
    }
}

#[test]
fn a_thrown_block_waits_for_its_ground_and_sets_where_it_was_when_the_player_leaves() {
    let plain = Arc::new(Plain::default());
    let mut stage = Stage::on(land(1).with_source(plain.clone()), at(0, 200, 0), 60);
    throw_bricks(&mut stage);
    let stalled = plain.0.write().unwrap();
    (0..600).for_each(|_| stage.app.update());
    let held = thrown_at(&mut stage);
    (0..60).for_each(|_| stage.app.update());
    assert_eq!(thrown_at(&mut stage), held);
    drop(stalled);
    stage.wait(0.2);
    let last = thrown_at(&mut stage);
    assert!(last.y < held.y - 1.0, "{last} is not under {held}");

    stage.teleport(at(-1_000_000_000_000, 0, 0));
    stage.wait(5.0);
    let bricks = stage.changed_to("bricks");
    let is_under = |it: BlockPos| it.y == GROUND && (it.x as f64 - last.x).abs() < 2.0;
    assert!(matches!(bricks[..], [it] if is_under(it)), "{bricks:?} from {last}");
    assert!(stage.all::<RigidBody>().is_empty() && stage.all::<LooseBlock>().is_empty());
}

/// A game that saves, in which a block of bricks has just been thrown from this height.
fn just_thrown(height: i64) -> (Stage, TempDir) {
    let (mut stage, folder) = (Stage::new(at(0, height, 0)), tempdir().unwrap());
    let saves = Saves::unnamed(Library(folder.path().to_owned()), stage.get::<Land>().clone());
    saves.install(&mut stage.app);
    throw_bricks(&mut stage);
    stage.wait(0.2);
    assert_eq!(stage.changed_to("bricks"), []);
    (stage, folder)
}

/// Quits, and gives the heights of the bricks in the file.
fn saved_bricks(mut stage: Stage) -> Vec<i64> {
    stage.app.world_mut().write_message(AppExit::Success);
    stage.app.update();
    let Some(file) = stage.get::<Saves>().path() else { return Vec::new() };
    let saved = SavedWorld::read(file).unwrap().land();
    stage.app.insert_resource(saved);
    stage.changed_to("bricks").iter().map(|at| at.y).collect()
}

#[test]
fn a_block_in_the_air_is_kept_on_quitting_or_leaving_the_land_unless_it_is_undone() {
    for height in [20, 3000] {
        let (stage, _folder) = just_thrown(height);
        assert_eq!(saved_bricks(stage), [GROUND], "from {height}");
    }

    let (mut stage, _folder) = just_thrown(20);
    for seed in [2, 1] {
        stage.app.insert_resource(land(seed));
        stage.wait(0.1);
    }
    assert_eq!(stage.changed_to("bricks").len(), 1);

    let (mut stage, _folder) = just_thrown(20);
    stage.press(Undo);
    assert!(saved_bricks(stage).is_empty());
}

#[test]
fn chips_have_the_light_of_the_place_where_their_block_was() {
    let mut stage = Stage::new(at(0, 0, 0));
    stage.app.add_plugins(building::effects_plugin);
    stage.fill(at(10, 0, -2), at(24, 4, 2), "stone");
    let mut light_on_breaking = |first, last| {
        stage.wait(1.0);
        stage.fill(first, last, "air");
        stage.all::<LooseBlock>().last().expect("there are chips").sky_light
    };
    assert_eq!(light_on_breaking(at(5, -1, 0), at(5, -1, 0)), 1.0);
    assert_eq!(light_on_breaking(at(12, 1, 0), at(12, 1, 0)), 0.0);
    assert_eq!(light_on_breaking(at(10, 1, 0), at(11, 1, 0)), 5.0 / 7.0);
}
