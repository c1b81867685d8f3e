//! The seed lab, through its real widgets.

use bevy::prelude::{DetectChangesMut, Entity, FileDragAndDrop, KeyCode};
use bevy_egui::egui::{Event, FontId, Pos2, pos2, vec2};
use blockpath::cli::{LightArgs, PoseArgs, WorldArgs};
use blockpath::core::preferences::Preferences;
use blockpath::world::land::Land;
use blockpath::world::view::View;
use blockpath_terrain::Quality;
use blockpath_voxel::edit::Author;
use blockpath_voxel::{BlockPath, ColumnPos};
use blockpath_worldgen::recipe::Recipe;
use blockpath_worldgen::seed::WorldSeed;
use clap::Parser;

use crate::support::desk::{Desk, desk};

const UNDO: &str = "⮪";
const REDO: &str = "⮫";

#[derive(Parser)]
struct Play {
    #[command(flatten)]
    world: WorldArgs,
    #[command(flatten)]
    pose: PoseArgs,
    #[command(flatten)]
    light: LightArgs,
}

#[test]
fn a_drag_or_a_typed_seed_is_one_step_to_undo_and_redo() {
    let (mut desk, _folder) = desk();
    desk.slide("Sea cover", 0.0);
    desk.until("the sea is gone", |desk| desk.recipe().relief.sea_share == 0.0);
    assert!(desk.shows("Sea cover •"));
    let (column, glacier) = (desk.view().pose.block().column(), "glacier".parse().unwrap());
    desk.enter("7", "glacier");
    desk.until("the seed is new", |desk| desk.seed() == glacier);
    assert_eq!(desk.view().pose.block().column(), column);

    desk.click(UNDO);
    desk.until("the seed is back", |desk| desk.seed() == WorldSeed(7));
    assert_eq!(desk.recipe().relief.sea_share, 0.0);
    desk.click(UNDO);
    desk.until("the sea is back", |desk| *desk.recipe() == Recipe::default());
    desk.click(REDO);
    desk.click(REDO);
    desk.until("both are redone", |it| it.seed() == glacier && it.recipe().relief.sea_share == 0.0);
    desk.click("↺");
    desk.until("the sea is reset", |desk| *desk.recipe() == Recipe::default());
}

#[test]
fn rising_land_lifts_the_camera() {
    let (mut desk, _folder) = desk();
    let before = desk.view().pose;
    desk.slide("Sea level", 1.0);
    desk.until("the sea has risen", |desk| desk.recipe().sea_level == 192);
    let ground = desk.land().ground_height(before.block().column());
    assert!(before.eye.y < ground && ground < desk.view().pose.eye.y);
}

#[test]
fn a_camera_is_lifted_out_of_a_new_tree() {
    let (mut desk, _folder) = desk();
    let next = Land::new(WorldSeed(8), Default::default());
    let start = next.spawn().block();
    let mut columns = (0..4000).map(|x| start.offset(x, 0, 0).column());
    let in_tree = columns.find_map(|column| {
        let at = column.at(next.ground_height(column) as i64 + 6);
        next.block(at).name().contains("leaves").then_some(at)
    });
    let eye = bevy::math::I64Vec3::from(in_tree.unwrap()).as_dvec3() + 0.5;
    desk.app.world_mut().resource_mut::<View>().pose.eye = eye;
    desk.enter("7", "8");
    desk.until("the seed is new", |desk| desk.seed() == WorldSeed(8));
    let lifted = desk.view().pose.block();
    assert!(lifted.column() == in_tree.unwrap().column() && !next.block(lifted).is_firm());
}

#[test]
fn a_typed_seed_is_the_one_that_the_command_line_and_a_file_read_in_the_same_text() {
    let (mut desk, _folder) = desk();
    let mut shown = "7";
    for text in ["0", "-1", "0xFF", "18446744073709551616", " 12 ", "two words", "cafe\u{301}"] {
        let given = Play::parse_from(["play", "--seed", text]).world.seed.unwrap();
        assert_eq!(ron::from_str(&ron::to_string(text).unwrap()), Ok(given));
        desk.enter(shown, text);
        desk.until(text, |desk| desk.seed() == given);
        shown = text;
    }
    assert_eq!(Ok(desk.seed()), "caf\u{e9}".parse());
}

#[test]
fn the_copied_command_opens_the_same_world_and_view() {
    let (mut desk, _folder) = desk();
    desk.click("Biomes");
    let dots = desk.dots.iter().filter(|dot| dot.x < 348.0);
    let corner = *dots.clone().nth(3).unwrap();
    desk.drag(&[corner, corner - vec2(9.0, -9.0), corner - vec2(20.0, -20.0)]);
    desk.until("a biome has shrunk", |desk| desk.recipe().biomes != Recipe::default().biomes);
    desk.click("View");
    desk.click("Dusk");
    desk.click("Medium");
    assert_eq!(desk.get::<Preferences>().quality, Some(Quality::Medium));
    let copy = |desk: &mut Desk| {
        desk.click("Copy command");
        Play::parse_from(&shlex::split(&desk.clipboard).unwrap()[1..])
    };

    let generator = copy(&mut desk).world.land().unwrap().generator;
    assert!(desk.clipboard.contains("continents@"), "it must name its edition");
    desk.until("it is that world", |desk| {
        desk.land().is_from(generator.seed(), generator.recipe())
    });
    // The new land may have lifted the camera since.
    let play = copy(&mut desk);
    let (view, shown) = (play.light.view(None, Quality::High, None).unwrap(), desk.view());
    let pose = play.pose.pose(view.pose, None);
    assert_eq!(View { pose: shown.pose, ..view }, shown);
    assert!(pose.eye.abs_diff_eq(shown.pose.eye, 1e-3));
    assert!(pose.forward().abs_diff_eq(shown.pose.forward(), 1e-3));
}

#[test]
fn a_dropped_recipe_follows_its_file_and_a_wrong_one_leaves_the_last_good_world() {
    let (mut desk, folder) = desk();
    let path = folder.path().join("mine.ron");
    let write = |setting| std::fs::write(&path, format!("(base: \"continents\",\n{setting})"));
    write("sea_level: 70").unwrap();
    let drop = FileDragAndDrop::DroppedFile { window: Entity::PLACEHOLDER, path_buf: path.clone() };
    desk.send(drop);
    desk.until("it is loaded", |desk| desk.recipe().sea_level == 70);

    write("sea_levell: 60").unwrap();
    desk.until("the fault shows", |desk| desk.shows("line 2") && desk.shows("last good world"));
    assert_eq!(desk.recipe().sea_level, 70);
    write("sea_level: 60").unwrap();
    desk.until("it is reloaded", |it| it.recipe().sea_level == 60 && !it.shows("last good world"));

    desk.slide("Sea cover", 0.0);
    desk.click("Save…");
    desk.until("the dialog is ready", |desk| desk.shows("my-world.ron"));
    desk.rest();
    desk.press(KeyCode::Enter);
    desk.until("it is saved", |desk| desk.shows("Saved "));
    let saved = Recipe::load(&folder.path().join("my-world.ron")).unwrap();
    assert_eq!((saved.sea_level, saved.relief.sea_share), (60, 0.0));
}

#[test]
fn a_click_adds_a_point_to_a_curve_and_a_whole_table_can_be_reset() {
    let (mut desk, _folder) = desk();
    let points = |desk: &Desk| desk.recipe().biomes.get("meadow").unwrap().shape.curve.points.len();
    let before = points(&desk);
    desk.click("Tune");
    desk.enter("🔍 Search every setting", "meadow.shape.curve");
    desk.drag(&[desk.place_of("Curve") + vec2(60.0, 30.0)]);
    desk.until("the curve has another point", |desk| points(desk) == before + 1);

    desk.click("meadow.shape.curve");
    desk.press(KeyCode::End);
    (0..20).for_each(|_| desk.press(KeyCode::Backspace));
    desk.rest();
    desk.click("Biomes •");
    desk.click("×");
    desk.click("↺ Reset all of these");
    desk.until("all is as it was", |desk| *desk.recipe() == Recipe::default());
    assert!(!desk.shows("•"));
}

#[test]
fn a_setting_that_breaks_the_recipe_says_why_and_can_be_taken_back() {
    let (mut desk, _folder) = desk();
    desk.click("Continents");
    desk.click("Islands");
    desk.until("there are islands", |desk| desk.land().generator.islands().is_some());
    let good = desk.recipe().clone();
    desk.click("Tune");
    desk.enter("🔍 Search every setting", "islands.shallows");
    desk.enter(&good.islands.shallows, "xx");
    assert!(desk.shows("last good world") && desk.shows("xx"));
    desk.click(UNDO);
    assert!(!desk.shows("last good world") && !desk.shows("xx"));
    assert_eq!(*desk.recipe(), good);
}

#[test]
fn a_reroll_keeps_what_is_locked() {
    let (mut desk, _folder) = desk();
    let mountains = |desk: &Desk| {
        let terms =
            |x: i64| desk.land().generator.continents().height_terms(ColumnPos::new(x * 900, 0));
        Vec::from_iter((0..8).map(terms).map(|terms| (terms.continent, terms.plateau)))
    };
    let before = mountains(&desk);
    desk.click("Seeds");
    desk.click("Roll 4");
    desk.until("the climate is new", |desk| desk.recipe().seeds.climate == 4);
    assert_eq!((desk.seed(), mountains(&desk)), (WorldSeed(7), before));
}

#[test]
fn favourites_and_waypoints_come_back_beside_a_damaged_file_which_is_kept() {
    let (mut desk, folder) = desk();
    desk.enter("7", "fjord");
    desk.until("the seed is new", |desk| desk.seed() == "fjord".parse().unwrap());
    desk.click("☆");
    desk.press(KeyCode::KeyM);
    desk.click("Mark where I am");
    let damaged = folder.path().join("favourites/0.ron");
    std::fs::write(damaged, "(name: \"cut sh").unwrap();

    let mut desk = Desk::new(folder.path());
    desk.until("the damage is told", |desk| desk.shows("0.ron"));
    desk.click("☆");
    desk.click("Seeds");
    desk.click("fjord");
    desk.until("the favourite is open", |desk| desk.seed() == "fjord".parse().unwrap());
    desk.press(KeyCode::KeyM);
    desk.place_of("Go");
    let files = folder.path().join("favourites").read_dir().unwrap();
    let mut texts = files.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap());
    assert!(texts.any(|text| text == "(name: \"cut sh"));
}

#[test]
fn the_map_travels_to_where_it_reads_out_or_is_told_and_leads_back() {
    let (mut desk, _folder) = desk();
    let (start, point) = (desk.view().pose, pos2(500.0, 200.0));
    desk.press(KeyCode::KeyM);
    desk.frame(vec![Event::PointerMoved(point)]);
    desk.until("there is a read-out", |desk| desk.shows("height "));
    let readout = desk.texts.iter().find(|(text, _)| text.contains("height ")).unwrap().0.clone();
    desk.drag(&[point]);
    desk.until("the camera has jumped", |desk| desk.view().pose != start);
    let (first, home) = (desk.view().pose.block(), start.block());
    assert!(readout.contains(&format!(" {}, {} ", first.x, first.z)), "{readout} {first:?}");
    assert!(first.x < home.x && first.z < home.z);

    desk.press(KeyCode::KeyM);
    desk.enter("x, z and Enter", "-99000000000 40");
    let far = ColumnPos::new(-99_000_000_000, 40);
    desk.until("it is far out", |desk| desk.view().pose.block().column() == far);
    desk.rest();
    desk.click("⮪ Go back");
    desk.until("it is one jump back", |desk| desk.view().pose.block() == first);
    desk.click("⮪ Go back");
    desk.until("it is at the start", |desk| desk.view().pose == start);
}

#[test]
fn find_goes_to_a_biome_and_a_searched_seed_opens() {
    let (mut desk, _folder) = desk();
    let meadow = desk.recipe().biome_named("meadow").unwrap();
    desk.click("Find");
    desk.click("Fly to the nearest…");
    desk.click("Meadow");
    desk.click("Land");
    desk.until("it is found", |desk| desk.shows("from where you were"));
    assert_eq!(desk.land().generator.biome_at(desk.view().pose.block().column()), meadow);

    desk.click("Find");
    desk.click("Ocean");
    desk.click("Search");
    desk.until("seeds are found", |desk| desk.shows("Found 6"));
    desk.rest();
    let mut numbers =
        desk.texts.iter().filter(|(text, _)| text.parse::<u64>().is_ok_and(|it| it > 7));
    let seed = numbers.next().unwrap().0.clone();
    desk.click(&seed);
    desk.until("it is open at the origin", |desk| {
        desk.seed().to_string() == seed && desk.view().pose.block().column() == ColumnPos::default()
    });
}

#[test]
fn the_inspector_names_the_block_below_from_near_and_from_far() {
    let (mut desk, _folder) = desk();
    let column = ColumnPos::new(-5000, 300);
    let land = desk.land().clone();
    let top = column.at((land.ground_height(column) + 0.5) as i64 - 1);
    desk.press(KeyCode::KeyI);
    for (place, height) in [(top.offset(0, -9, 0), -8.5), (top, 900.0)] {
        let pose = &mut desk.app.world_mut().resource_mut::<View>().into_inner().pose;
        (pose.eye, pose.pitch) = ([-4999.5, top.y as f64 + height, 300.5].into(), -90.0);
        // From inside the ground it is the first block of another kind.
        let mut below = (0..).map(|down| place.offset(0, -down, 0));
        let other = below.find(|&it| height > 0.0 || land.block(it) != land.block(place)).unwrap();
        let path = BlockPath::of_block(other).unwrap().to_string();
        desk.until("it is named", |desk| desk.shows(&path));
    }

    let place = desk.view().pose.block().offset(0, -100, 0);
    let mut shown = desk.app.world_mut().resource_mut::<Land>();
    shown.bypass_change_detection().set(place, "bricks".parse().unwrap(), Author::Player);
    desk.until("a block that has come in between is named", |desk| desk.shows("Bricks"));
}

#[test]
fn every_tab_fits_the_panel_and_uses_only_glyphs_that_the_fonts_have() {
    let (mut desk, _folder) = desk();
    desk.slide("Sea cover", 0.2);
    let check = |desk: &Desk| {
        for (text, rect) in &desk.texts {
            let is_in_tab = rect.left() < 348.0 && rect.top() > 90.0;
            assert!(!is_in_tab || rect.right() < 335.0, "`{text}` sticks out");
            let width = |letter| {
                desk.context
                    .fonts_mut(|fonts| fonts.glyph_width(&FontId::proportional(14.0), letter))
            };
            assert!(text.chars().all(|it| it.is_ascii() || width(it) > 0.0), "{text}");
        }
        assert!(desk.dots.iter().all(|dot: &Pos2| dot.is_finite()));
    };
    for tab in
        ["Tune", "Relief •", "Seeds", "Biomes", "Find", "View", "Inside", "Land", "Help", "Map"]
    {
        desk.click(tab);
        check(&desk);
    }
    for (story, step) in [("Relaxation", "Round 6"), ("Islands", "Beaches")] {
        desk.click(story);
        desk.until("it has played to its end", |desk| desk.shows(step));
        check(&desk);
    }
}
