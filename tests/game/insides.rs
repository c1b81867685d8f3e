//! Shrinking into blocks: in the running game, in pictures and on the command line.

use bevy::app::AppExit;
use bevy::math::{DVec3, UVec2};
use bevy::prelude::{Camera, PostUpdate, Single, Without, default};
use blockpath::core::bindings::Action::{Grow, Shrink};
use blockpath::core::camera::EYE_HEIGHT;
use blockpath::gameplay::inside::{Resize, Zoom};
use blockpath::gameplay::player::Gait;
use blockpath::photo::{Offscreen, Shot, Studio, Watch};
use blockpath::world::land::Land;
use blockpath::world::openings::Openings;
use blockpath::world::saves::{Library, Saves};
use blockpath::world::view::View;
use blockpath_terrain::{DrawnStacks, Layer, Quality, Terrain};
use blockpath_voxel::edit::Author;
use blockpath_voxel::{BlockId, BlockPath, BlockPos};
use tempfile::tempdir;

use crate::support::rig::{MAGENTA, magenta_pixels};
use crate::support::stage::{Stage, block, land};
use crate::support::ui_harness::ui_harness;
use crate::support::{run, succeed, wait_until};

/// Longer than one zoom, in seconds.
const ZOOM: f32 = 2.0;

/// A player at the spawn point who looks at the ground.
fn at_spawn() -> Stage {
    let mut stage = Stage::on(land(1), land(1).generator.spawn().feet, 10);
    stage.look(40.0, -60.0);
    stage
}

/// The land `depth` levels under the spawn point.
fn under_spawn(depth: usize) -> Land {
    let land = land(1);
    let ground = land.nest().enter(land.generator.spawn().feet.offset(0, -1, 0)).unwrap();
    land.at_depth_of(ground.descend(depth - 1).unwrap())
}

fn eye_in_world(stage: &Stage) -> DVec3 {
    stage.get::<View>().in_world(stage.get()).pose.eye
}

#[test]
fn a_zoom_glides_with_no_jump_down_three_levels_and_back() {
    let mut stage = at_spawn();
    let start = eye_in_world(&stage);
    for (action, depth) in [(Shrink, 1), (Shrink, 2), (Shrink, 3), (Grow, 2), (Grow, 1), (Grow, 0)]
    {
        let mut trail = vec![eye_in_world(&stage)];
        stage.press(action);
        for _ in 0..20 {
            stage.wait(0.1);
            trail.push(eye_in_world(&stage));
        }
        let whole = trail[0].distance(trail[20]);
        assert!(trail.windows(2).all(|step| step[0].distance(step[1]) < whole / 4.0), "{trail:?}");
        assert_eq!((stage.get::<Land>().depth(), stage.get::<Zoom>().focus()), (depth, None));
        assert!(!stage.block(stage.get::<View>().pose.block()).is_firm(), "at depth {depth}");
        stage.look(40.0, -60.0);
    }
    assert!(eye_in_world(&stage).distance(start) < 4.0);

    stage.press(Grow);
    stage.look(0.0, 90.0);
    stage.view().pose.eye.y = 2000.0;
    stage.press(Shrink);
    stage.wait(ZOOM);
    assert_eq!(stage.get::<Land>().depth(), 0, "there is nothing larger, and nothing to aim at");
}

#[test]
fn a_small_player_walks_builds_and_finds_it_all_again_after_growing_and_quitting() {
    let folder = tempdir().unwrap();
    let library = || Library(folder.path().to_owned());
    let mut stage = at_spawn();
    Saves::unnamed(library(), stage.get::<Land>().clone()).install(&mut stage.app);
    let path = under_spawn(300).nest().path().unwrap();
    stage.app.world_mut().write_message(Resize::Enter(path.clone()));
    stage.wait(0.1);

    // A room far under the anchor's corner, where heights are negative.
    let floor = BlockPos::new(-40, -70, 3);
    stage.teleport(floor.offset(0, 3, 0));
    stage.fill(floor.offset(-2, 0, -2), floor.offset(2, 6, 2), "bricks");
    stage.fill(floor.offset(-1, 1, -1), floor.offset(1, 5, 1), "air");
    stage.set_gait(Gait::Walking);
    stage.wait(1.0);
    let eye = stage.get::<View>().pose.eye;
    assert!((eye.y - EYE_HEIGHT - (floor.y + 1) as f64).abs() < 0.05, "{eye}");
    stage.app.world_mut().write_message(AppExit::Success);
    stage.app.update();
    let file = stage.get::<Saves>().path().unwrap().to_owned();
    drop(stage);

    let saves = Saves::open(library(), &file).unwrap();
    assert_eq!(saves.player().unwrap().anchor.as_ref(), Some(&path));
    let mut stage = Stage::on(saves.land().clone(), floor.offset(0, 1, 0), 10);
    saves.install(&mut stage.app);
    assert_eq!(stage.block(floor), block("bricks"));
    stage.app.world_mut().write_message(Resize::GrowTo(0));
    stage.wait(ZOOM);
    assert_eq!(stage.get::<Land>().depth(), 0);
    stage.set(path.block().unwrap().offset(0, 1, 0), "planks");
    assert_eq!(stage.get::<Land>().inside(Some(&path)).unwrap().block(floor), block("bricks"));
}

#[test]
fn the_tab_takes_a_path_keeps_its_depth_in_a_new_seed_and_leads_back_up() {
    let (mut harness, _folder) = ui_harness();
    harness.click("Inside");
    let path = "0/3.0.3/4.20.4/1.2.3/4.5.6";
    harness.enter("Paste a path, then Enter", path);
    harness.until("the player is inside", |harness| harness.shows("30.52 µm"));
    harness.click("Copy");
    assert_eq!(harness.clipboard, path);

    harness.enter("7", "8");
    harness.until("the seed is new", |harness| harness.seed().0 == 8);
    assert_eq!(harness.land().depth(), 3);
    assert!(!harness.land().block(harness.view().pose.block()).is_firm());
    harness.click("The world");
    harness.until("the player has grown", |harness| harness.land().depth() == 0);

    harness.enter("Paste a path, then Enter", "0/1.2.3/4.5");
    assert!(harness.shows("step 2"));
}

#[test]
fn boxes_that_follow_a_moving_camera_and_its_edits_equal_fresh_ones() {
    let (mut land, mut eye) = (under_spawn(2), DVec3::new(16.0, 40.0, 16.0));
    let (mut followed, mut meshed) = (Openings::default(), 0);
    let mut settle = |openings: &mut Openings<_>, land: &Land, eye| {
        let before = meshed;
        wait_until("the boxes are built", || {
            openings.update(land, eye, Quality::Low, |built| {
                meshed += 1;
                built
            });
            !openings.is_loading()
        });
        meshed - before
    };
    settle(&mut followed, &land, eye);
    assert_eq!(settle(&mut followed, &land, eye + 20.0 * DVec3::X), 0, "swaying starts no work");
    eye += DVec3::new(32.0, 0.0, -64.0);
    settle(&mut followed, &land, eye);
    land.set(BlockPos::containing(eye), BlockId::LAVA, Author::Player);
    assert!((1..=9).contains(&settle(&mut followed, &land, eye)));

    let mut fresh = Openings::default();
    settle(&mut fresh, &land, eye);
    assert!(!fresh.stacks(2).is_empty() && fresh.stacks(2) == followed.stacks(2));
}

#[test]
fn no_backdrop_shows_between_the_levels() {
    let size = UVec2::new(240, 160);
    let mut studio = Studio::new(land(1), Quality::Low).unwrap();
    for depth in [40, 2, 1] {
        let land = under_spawn(depth);
        let mut pose = land.spawn();
        // From above, with a lens wide enough to see the rim of the box.
        (pose.eye.y, pose.pitch, pose.field_of_view) = (70.0, -90.0, 150.0);
        let view = View { pose, weather: Default::default(), quality: Quality::Low, radius: 256 };
        studio.show(land);
        studio.picture(&Shot::new(view, size), Watch::none()).unwrap();
        let scene = &mut studio.scene;
        let world = scene.app.world_mut();
        assert_eq!(world.query::<&Layer>().iter(world).count(), depth.min(2) + 1);
        scene.camera_mut::<Camera>().clear_color = MAGENTA.into();
        let gaps = |scene: &mut Offscreen| {
            scene.frame().unwrap();
            magenta_pixels(&scene.picture().unwrap())
        };
        assert_eq!(gaps(scene), 0, "at depth {depth}");
        if depth == 1 {
            let empty =
                |mut inside: Single<&mut DrawnStacks, Without<Terrain>>| **inside = default();
            scene.app.add_systems(PostUpdate, empty);
            assert!(gaps(scene) > 100, "the box is what fills the hole");
        }
    }
}

#[test]
fn a_path_names_the_same_inside_to_every_command_and_a_picture_reopens_there() {
    let folder = tempdir().unwrap();
    let home = folder.path();
    let land = under_spawn(1000);
    let path = land.nest().path().unwrap();
    succeed(home, &format!("export --seed 1 -o inside.npy --inside {path}"));
    let array = std::fs::read(home.join("inside.npy")).unwrap();
    let chunk = land.chunk(Default::default());
    for (at, &number) in array[array.len() - 32 * 32 * 32..].iter().enumerate() {
        assert_eq!(usize::from(number), chunk.column(at >> 10, at & 31)[at >> 5 & 31].index());
    }
    let digest = |path: &BlockPath, threads| {
        succeed(home, &format!("digest --seed 1 --threads {threads} --inside {path}"))
    };
    assert_eq!(digest(&path, 1), digest(&path, 3));
    assert_ne!(digest(&path, 1), digest(&path.nearby(1, 0, 0).unwrap(), 1));

    succeed(
        home,
        &format!("shot --seed 1 -o a.png --size 96x54 --view 128 --quality low --inside {path}"),
    );
    succeed(home, "shot --open a.png -o b.png");
    assert!(
        std::fs::read(home.join("a.png")).unwrap() == std::fs::read(home.join("b.png")).unwrap()
    );

    for (flags, fault) in [
        ("digest --inside 0/1.2.3/4.32.6", "step 2"),
        ("digest --inside 0/1.2.3", "short of a block"),
        ("digest --inside 0/1.2.3/4.5.6 --from 0,0,0", "cannot be used with"),
        ("shot -o c.png --at 0,-5,0", "under the world"),
    ] {
        let (status, _, message) = run(home, flags);
        assert!(status == Some(2) && message.contains(fault), "{flags}: {message}");
    }
}
