//! The body, stepped with no window.

use std::sync::Arc;

use bevy_rapier3d::prelude::{Collider, RapierContextColliders};
use blockpath::core::bindings::Action::{Down, Forward, Sprint, Up, Walk};
use blockpath::core::preferences::Preferences;
use blockpath::gameplay::player::Gait;
use blockpath_terrain::FloatingOrigin;
use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use crate::support::stage::{GROUND, Plain, SHORE, Stage, at, land, plain};

fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected}");
}

fn without_auto_step(stage: &mut Stage) {
    stage.app.world_mut().resource_mut::<Preferences>().controls.auto_step = false;
}

#[test]
fn speed_is_constant_over_chunk_borders_along_a_wall_and_as_the_origin_moves() {
    let mut stage = Stage::new(at(190, 0, 0)).walking();
    stage.fill(at(180, 0, 1), at(330, 2, 1), "stone");
    stage.look(110.0, 0.0);
    stage.hold(&[Forward, Sprint], 1.5);
    let stride = 7.5 * 20_f64.to_radians().cos() / 60.0;
    for _ in 0..1000 {
        let before = stage.feet();
        stage.hold(&[Forward, Sprint], 1.0 / 60.0);
        assert_near(stage.feet().x - before.x, stride, 1e-3);
        assert_near(stage.feet().y, 0.01, 0.005);
    }
    assert_ne!(*stage.get::<FloatingOrigin>(), FloatingOrigin::default());
    stage.set_gait(Gait::Flying);
    stage.wait(3.0);
    assert_eq!(stage.all::<Collider>().len(), 0);
    assert_eq!(stage.all::<RapierContextColliders>()[0].colliders.len(), 0);
}

#[test]
fn a_run_and_a_jump_are_the_same_at_any_frame_rate_and_far_from_the_origin() {
    let run = |x: i64, rate| {
        let mut stage = Stage::on(plain(), at(x, 0, 0), rate).walking();
        stage.fill(at(x + 4, 0, -2), at(x + 30, 0, 2), "stone");
        stage.wait(0.5);
        stage.hold(&[Forward], 2.0);
        stage.hold(&[Forward, Up], 0.3);
        stage.feet().with_x(stage.feet().x - x as f64)
    };
    let usual = run(0, 60);
    assert!(usual.x > 10.0 && usual.y > 2.1, "{usual}");
    for x in [100_000_000_000, 999_999_999_000] {
        assert!(run(x, 60).distance(usual) < 1e-3, "{x}");
    }
    for rate in [10, 240] {
        assert!(run(0, rate).distance(usual) < 0.1, "{rate}");
    }
}

#[test]
fn a_jump_clears_one_block_and_not_two() {
    let mut stage = Stage::new(at(0, 0, 0)).walking();
    without_auto_step(&mut stage);
    stage.fill(at(3, 0, -2), at(9, 0, 2), "stone");
    stage.fill(at(6, 1, -2), at(9, 2, 2), "stone");
    stage.hold(&[Forward], 1.5);
    assert_near(stage.feet().x, 2.7, 0.02);
    stage.hold(&[Forward, Up], 3.0);
    stage.wait(1.0);
    assert_near(stage.feet().x, 5.7, 0.02);
    assert_near(stage.feet().y, 1.0, 0.02);
}

#[test]
fn sneaking_stops_at_an_edge() {
    let mut stage = Stage::new(at(0, 5, 0));
    stage.set(at(0, 4, 0), "stone");
    let mut stage = stage.walking();
    stage.look(120.0, 0.0);
    stage.hold(&[Forward, Down], 3.0);
    stage.wait(1.0);
    assert!(stage.feet().x > 1.2 && stage.feet().y > 4.99, "{}", stage.feet());
    stage.hold(&[Forward], 1.5);
    assert_near(stage.feet().y, 0.0, 0.02);
}

#[test]
fn a_swimmer_sinks_slowly_rises_and_climbs_a_bank() {
    let mut stage = Stage::new(at(SHORE - 6, -2, 0)).walking();
    assert!((-2.6..-2.0).contains(&stage.feet().y), "{}", stage.feet());
    stage.fill(at(SHORE, 0, -3), at(SHORE + 20, 0, 3), "stone");
    stage.hold(&[Forward, Up], 4.0);
    stage.wait(1.0);
    assert!(stage.feet().x > SHORE as f64, "{}", stage.feet());
    assert_near(stage.feet().y, 1.0, 0.02);
}

#[test]
fn a_long_fall_ends_on_a_thin_roof() {
    let mut stage = Stage::on(plain(), at(0, 400, 0), 5);
    stage.set(at(0, 40, 0), "planks");
    let mut stage = stage.walking();
    stage.wait(10.0);
    assert_near(stage.feet().y, 41.0, 0.02);
}

#[test]
fn the_player_waits_for_ground_that_is_not_loaded() {
    let plain = Arc::new(Plain::default());
    let mut stage = Stage::on(land(1).with_source(plain.clone()), at(0, 0, 0), 60).walking();
    let stalled = plain.0.write().unwrap();
    stage.teleport(at(5000, 2, 0));
    (0..200).for_each(|_| stage.app.update());
    assert_near(stage.feet().y, 2.0, 0.02);
    drop(stalled);
    stage.wait(1.0);
    assert_near(stage.feet().y, 0.0, 0.02);
}

#[test]
fn the_ground_holds_on_coming_straight_back_from_the_edge_of_the_world() {
    let mut stage = Stage::on(plain(), at(0, 0, 0), 4).walking();
    stage.teleport(at(999_999_999_999, 0, -999_999_999_999));
    stage.wait(0.5);
    assert_near(stage.feet().y, 0.01, 0.005);
    stage.teleport(at(0, 0, 0));
    for _ in 0..4 {
        stage.hold(&[Forward], 0.25);
        assert_near(stage.feet().y, 0.01, 0.005);
    }
    assert!((2.0..5.0).contains(&stage.feet().x), "{}", stage.feet());
}

#[test]
fn a_tap_of_the_jump_key_between_two_ticks_is_one_jump() {
    for wait in 0..4 {
        let mut stage = Stage::on(plain(), at(0, 0, 0), 240).walking();
        stage.wait(wait as f32 / 240.0);
        stage.press(Up);
        stage.wait(0.3);
        assert!(stage.feet().y > 1.0, "{}", stage.feet());
        stage.wait(0.5);
        assert_near(stage.feet().y, 0.01, 0.005);
    }
}

#[test]
fn nobody_stays_in_rock_after_a_teleport_or_a_new_seed() {
    let mut stage = Stage::new(at(0, 0, 0)).walking();
    stage.teleport(at(40, -60, 0));
    stage.wait(1.0);
    assert_near(stage.feet().y, 0.0, 0.02);

    stage.teleport(at(40, 3 - GROUND, 0));
    stage.app.insert_resource(land(7));
    stage.wait(3.0);
    let head = stage.view().pose.block();
    assert!(!stage.block(head).is_firm() && !stage.block(head.offset(0, -1, 0)).is_firm());
}

#[test]
fn a_ramble_over_real_land_never_sinks_into_it_or_leaps() {
    let (land, mut random) = (land(7), Pcg64Mcg::new(1));
    let start = land.spawn().block();
    let mut stage = Stage::on(land, start, 60).walking();
    let (mut lowest, mut highest) = (f64::MAX, f64::MIN);
    for _ in 0..40 {
        stage.look(random.random_range(0.0..360.0), 0.0);
        let keys = [Forward, [Sprint, Up, Down, Forward][random.random_range(0..4)]];
        for _ in 0..45 {
            let before = stage.feet();
            stage.hold(&keys, 1.0 / 60.0);
            // Being lifted out of a block would show as a jump to its middle, or above it.
            let moved = stage.feet() - before;
            assert!(moved.with_y(0.0).length() < 0.13 && moved.y < 0.5, "{before} by {moved}");
            (lowest, highest) = (lowest.min(before.y), highest.max(before.y));
        }
    }
    assert!(highest - lowest > 3.0, "the land is too flat to prove anything");
}

#[test]
fn a_flight_starts_from_rest_however_the_last_one_ended() {
    let mut stage = Stage::new(at(0, 0, 0));
    stage.hold(&[Forward], 0.5);
    stage.press(Walk);
    stage.wait(0.5);
    let landed = stage.feet();
    stage.press(Walk);
    stage.wait(0.5);
    assert_eq!(stage.feet(), landed);
}
