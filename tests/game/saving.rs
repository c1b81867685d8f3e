//! Saved worlds in the running game, and on the command line.

use std::path::Path;

use bevy::prelude::*;
use blockpath::core::bindings::Action;
use blockpath::core::notice::Notice;
use blockpath::core::schedule::GameSystems;
use blockpath::gameplay::player::Gait;
use blockpath::photo::Metadata;
use blockpath::world::land::Land;
use blockpath::world::saves::{LastPlayed, Library, SaveCommand, SavedWorld, Saves, WorldName};
use blockpath_terrain::Quality;
use blockpath_voxel::{BlockPos, ColumnPos};
use blockpath_worldgen::boxes::BlockBox;
use blockpath_worldgen::recipe::Recipe;
use blockpath_worldgen::seed::WorldSeed;
use tempfile::tempdir;

use crate::support::stage::{Stage, at, block, land};
use crate::support::{blockpath, succeed, wait_until};

/// High above any land.
pub const SKY: BlockPos = BlockPos::new(-3, 900, 5);

pub fn play(saves: Saves) -> Stage {
    let mut stage = Stage::on(saves.land().clone(), SKY.offset(0, 0, 4), 10);
    saves.install(&mut stage.app);
    stage
}

pub fn play_new(folder: &Path) -> Stage {
    play(Saves::unnamed(Library(folder.to_owned()), land(1)))
}

pub fn names(folder: &Path) -> Vec<String> {
    let files = Library(folder.to_owned()).files();
    let mut names: Vec<_> = files.iter().map(|it| WorldName::of_file(&it.1).to_string()).collect();
    names.sort();
    names
}

/// Gives saves their due time, and then waits for the disk alone.
pub fn let_save(stage: &mut Stage) {
    stage.wait(1.2);
    wait_until("the save is done", || {
        stage.app.update();
        stage.get::<Saves>().are_up_to_date()
    });
}

pub fn order(stage: &mut Stage, order: SaveCommand) {
    stage.app.world_mut().write_message(order);
    stage.wait(0.2);
}

#[test]
fn a_world_is_saved_from_its_first_edit_and_on_exit_and_is_found_as_it_was_left() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("Seed 1.blockpath");
    let mut stage = play_new(folder.path());
    let_save(&mut stage);
    assert!(names(folder.path()).is_empty());

    stage.set(SKY, "bricks");
    let_save(&mut stage);
    assert_eq!(SavedWorld::read(&path).unwrap().land().block(SKY), block("bricks"));

    stage.set(SKY.offset(0, 50, 0), "sand");
    stage.set_gait(Gait::Walking);
    stage.wait(0.3);
    stage.app.world_mut().write_message(AppExit::Success);
    stage.app.update();
    let eye = stage.view().pose.eye;
    drop(stage);

    let saves = Saves::open(Library(folder.path().to_owned()), &path).unwrap();
    assert_eq!(saves.player().unwrap().at, eye.to_array());
    let stage = play(saves);
    assert_eq!(stage.all::<Gait>(), [&Gait::Walking]);
    assert_eq!(stage.changed_to("sand"), [SKY.offset(0, 1, 0)], "it was falling");
}

#[test]
fn a_reloaded_world_generates_unvisited_land_by_its_own_seed_and_recipe() {
    let folder = tempdir().unwrap();
    let library = Library(folder.path().to_owned());
    let recipe = Recipe::preset("canyons").unwrap().with(&["sea_level=41".parse().unwrap()]);
    let before = Land::new(WorldSeed(u64::MAX - 7), recipe.unwrap().into());
    let mut saves = Saves::unnamed(library.clone(), before.clone());
    saves.keep_as("odd".parse().unwrap(), default()).unwrap();
    let path = saves.path().unwrap().to_owned();
    drop(saves);

    let unvisited = BlockBox::new(BlockPos::new(70_000, 0, 0), BlockPos::new(70_031, 511, 31));
    let unvisited = unvisited.unwrap();
    let digest = |land: &Land| unvisited.digest(&*land.landscape(), drop);
    assert_eq!(digest(Saves::open(library, &path).unwrap().land()), digest(&before));
    let line = "digest --open odd.blockpath --from 70000,0,0 --to 70031,511,31";
    assert_eq!(succeed(folder.path(), line).trim(), format!("{:016x}", digest(&before)));
}

#[test]
fn edits_that_could_not_be_saved_are_kept_and_saved_once_the_disk_allows() {
    let home = tempdir().unwrap();
    let folder = home.path().join("worlds");
    std::fs::write(&folder, "in the way").unwrap();
    let mut stage = play_new(&folder);
    stage.set(SKY, "bricks");
    wait_until("the player is told", || {
        stage.app.update();
        let mut notices = stage.app.world_mut().resource_mut::<Messages<Notice>>();
        notices.drain().any(|notice| notice.is_trouble)
    });
    assert!(!stage.get::<Saves>().are_up_to_date());

    std::fs::remove_file(&folder).unwrap();
    let_save(&mut stage);
    let saved = SavedWorld::read(&folder.join("Seed 1.blockpath")).unwrap();
    assert_eq!(saved.land().block(SKY), block("bricks"));
}

#[test]
fn the_first_edit_is_saved_with_no_time_passing() {
    let folder = tempdir().unwrap();
    let mut stage = play_new(folder.path());
    stage.set(SKY, "bricks");
    wait_until("the world has a file", || names(folder.path()) == ["Seed 1"]);
}

#[test]
fn visited_worlds_get_no_file_and_the_last_is_recorded_before_any_ending() {
    let folder = tempdir().unwrap();
    let library = Library(folder.path().to_owned());
    let mut stage = play_new(folder.path());
    let recipe = Recipe::default().with(&["sea_level=41".parse().unwrap()]).unwrap();
    let tuned = Land::new(WorldSeed(4), recipe.into());
    for visited in [land(2), land(3), tuned.clone()] {
        stage.app.insert_resource(visited);
        stage.wait(0.5);
    }
    stage.teleport(SKY.offset(500, 0, 0));
    let eye = stage.view().pose.eye.to_array();
    wait_until("a start would return there", || {
        stage.wait(0.5);
        LastPlayed::read(&library).unwrap().is_some_and(|last| {
            let mut saves = Saves::unnamed(library.clone(), last.land());
            saves.resume(&last);
            saves.land().is_like(&tuned) && saves.player().unwrap().at == eye
        })
    });
    drop(stage);
    assert!(names(folder.path()).is_empty());
}

#[test]
fn a_block_that_was_saved_in_flight_leaves_the_file_if_it_never_lands() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("Seed 1.blockpath");
    let mut stage = Stage::new(at(0, 30, 0));
    let saves = Saves::unnamed(Library(folder.path().to_owned()), stage.get::<Land>().clone());
    saves.install(&mut stage.app);
    stage.take("bricks");
    stage.wait(0.1);
    stage.press(Action::Throw);
    let chunks = || SavedWorld::read(&path).unwrap().edits.len();
    wait_until("it is saved", || path.exists());
    assert_eq!((chunks(), stage.changed_to("bricks").len()), (1, 0));

    stage.press(Action::Undo);
    let_save(&mut stage);
    assert_eq!(chunks(), 0);
}

#[test]
fn edits_stay_with_their_seed_come_back_with_it_and_can_be_carried_over() {
    let folder = tempdir().unwrap();
    let mut stage = play_new(folder.path());
    stage.set(SKY, "bricks");
    for saved_between in [false, true] {
        stage.app.insert_resource(land(2));
        if saved_between {
            let_save(&mut stage)
        } else {
            stage.app.update()
        }
        assert!(stage.get::<Land>().edits.is_empty());
        stage.app.insert_resource(land(1)).update();
        assert_eq!(stage.changed_to("bricks"), [SKY]);
    }

    stage.app.insert_resource(land(2)).update();
    order(&mut stage, SaveCommand::CarryOver);
    let_save(&mut stage);
    let ground = |seed| land(seed).ground_height(ColumnPos::new(SKY.x, SKY.z)).round() as i64;
    assert_eq!(stage.changed_to("bricks"), [SKY.offset(0, ground(2) - ground(1), 0)]);
    assert_eq!(names(folder.path()), ["Seed 1", "Seed 2"]);
}

#[test]
fn a_land_that_is_replaced_at_any_step_of_a_frame_leaves_the_old_world_whole() {
    for step in [GameSystems::Input, GameSystems::Live, GameSystems::Compose] {
        let folder = tempdir().unwrap();
        let mut stage = play_new(folder.path());
        stage.set(SKY, "bricks");
        let_save(&mut stage);
        let replace = |mut shown: ResMut<Land>| *shown = land(2);
        stage.app.add_systems(Update, replace.run_if(run_once).in_set(step));
        let_save(&mut stage);
        let left = SavedWorld::read(&folder.path().join("Seed 1.blockpath")).unwrap();
        assert_eq!(left.land().block(SKY), block("bricks"), "{step:?}");
        assert_eq!(stage.get::<Saves>().path(), None);
    }
}

#[test]
fn going_back_or_starting_again_returns_to_the_world_that_was_played_and_not_to_its_copy() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("Seed 1.blockpath");
    let mut stage = play_new(folder.path());
    stage.set(SKY, "bricks");
    order(&mut stage, SaveCommand::Copy(path.clone()));
    assert_eq!(names(folder.path()).len(), 2);
    for seed in [2, 1] {
        stage.app.insert_resource(land(seed));
        let_save(&mut stage);
    }
    assert_eq!(stage.get::<Saves>().path(), Some(&*path));

    order(&mut stage, SaveCommand::Copy(path.clone()));
    stage.app.world_mut().write_message(AppExit::Success);
    stage.app.update();
    assert_eq!(Library(folder.path().to_owned()).files()[0].1, path);
}

#[test]
fn worlds_are_copied_renamed_continued_and_deleted_and_none_is_overwritten() {
    let folder = tempdir().unwrap();
    let name = |text: &str| text.parse::<WorldName>().unwrap();
    let path = |text| folder.path().join(name(text).file_name());
    let mut stage = play_new(folder.path());
    order(&mut stage, SaveCommand::Keep(name("a/b")));
    stage.set(SKY, "bricks");
    order(&mut stage, SaveCommand::Copy(path("a/b")));
    order(&mut stage, SaveCommand::Rename(path("a/b"), name("a/b 2")));
    assert_eq!(names(folder.path()), ["a/b", "a/b 2"]);

    order(&mut stage, SaveCommand::Rename(path("a/b"), name("Île")));
    stage.set(SKY, "planks");
    order(&mut stage, SaveCommand::Continue(path("a/b 2")));
    assert_eq!(stage.block(SKY), block("bricks"));
    order(&mut stage, SaveCommand::Delete(path("a/b 2")));
    let_save(&mut stage);
    assert_eq!(names(folder.path()), ["Île"]);
    assert_eq!(SavedWorld::read(&path("Île")).unwrap().land().block(SKY), block("planks"));
}

/// On a disk that ignores case, this needs `TMPDIR` to be there.
#[test]
fn a_name_can_change_its_case_but_never_take_that_of_another_world() {
    let folder = tempdir().unwrap();
    let path = |name: &str| folder.path().join(format!("{name}.blockpath"));
    let mut stage = play_new(folder.path());
    order(&mut stage, SaveCommand::Keep("home".parse().unwrap()));
    order(&mut stage, SaveCommand::Rename(path("home"), "Home".parse().unwrap()));
    assert_eq!(names(folder.path()), ["Home"]);

    if !path("home").exists() {
        std::fs::write(path("home"), "another world").unwrap();
        std::fs::hard_link(path("Home"), path("HOME")).unwrap();
        for taken in ["home", "HOME"] {
            order(&mut stage, SaveCommand::Rename(path("Home"), taken.parse().unwrap()));
            assert_eq!(stage.get::<Saves>().path(), Some(&*path("Home")));
        }
        assert_eq!(std::fs::read(path("home")).unwrap(), b"another world");
    }
}

#[test]
fn the_command_line_reads_a_world_in_play_and_refuses_another_seed_and_a_second_player() {
    let home = tempdir().unwrap();
    let library = home.path().join(".local/share/blockpath/worlds");
    let mut stage = play_new(&library);
    stage.set(SKY, "bricks");
    let_save(&mut stage);
    std::fs::hard_link(library.join("Seed 1.blockpath"), home.path().join("w.blockpath")).unwrap();
    let run = |line: &str| {
        let output = blockpath(home.path()).args(shlex::split(line).unwrap()).output().unwrap();
        (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    };

    let digest = |world, y| run(&format!("digest --from -9,{y},0 --to 9,{},9 {world}", y + 200));
    assert_eq!(digest("--open w.blockpath", 0), digest("--seed 1", 0));
    assert_ne!(digest("--open w.blockpath", 800), digest("--seed 1", 800));
    assert_eq!(run("export -o b.npy --from -3,900,5 --to -3,900,5 --open w.blockpath").0, Some(0));
    let exported = std::fs::read(home.path().join("b.npy")).unwrap();
    assert_eq!(exported.last().map(|&it| it.into()), Some(block("bricks").index()));
    let shot = |world| {
        let flags = "--at -2.5,900.5,8 --look 0,0 --size 32x32 --view 64 --quality low";
        assert_eq!(run(&format!("shot -o s.png {flags} {world}")).0, Some(0));
        *image::open(home.path().join("s.png")).unwrap().into_rgb8().get_pixel(16, 16)
    };
    assert_ne!(shot("--open w.blockpath"), shot("--seed 1"));
    assert_eq!(run("shot -o s.png --open w.blockpath --size 8x8 --quality low").0, Some(0));
    let taken = Metadata::open(&home.path().join("s.png")).unwrap().shot.unwrap();
    assert_eq!(taken.view.radius, Quality::Low.view_radius());

    let mut refusals = vec![
        ("recipe --open w.blockpath --set sea_level=50", 2, "recipe"),
        ("digest --from 0,0,0 --to 0,0,0 --open w.blockpath --seed 2", 2, "seed 1"),
    ];
    if cfg!(target_os = "linux") {
        refusals.push(("play --world 'Seed 1' --seed 2", 2, "seed 1"));
        refusals.push(("play --world 'Seed 1'", 1, "another copy of the game"));
    }
    for (line, status, words) in refusals {
        let (found, text) = run(line);
        assert!(found == Some(status) && text.contains(words), "{line}: {text}");
    }
}
