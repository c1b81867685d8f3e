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

use crate::support::ui_harness::{UiHarness, ui_harness};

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
    let (mut harness, _folder) = ui_harness();
    harness.slide("Sea cover", 0.0);
    harness.until("the sea is gone", |harness| harness.recipe().relief.sea_share == 0.0);
    assert!(harness.shows("Sea cover •"));
    let (column, glacier) = (harness.view().pose.block().column(), "glacier".parse().unwrap());
    harness.enter("7", "glacier");
    harness.until("the seed is new", |harness| harness.seed() == glacier);
    assert_eq!(harness.view().pose.block().column(), column);

    harness.click(UNDO);
    harness.until("the seed is back", |harness| harness.seed() == WorldSeed(7));
    assert_eq!(harness.recipe().relief.sea_share, 0.0);
    harness.click(UNDO);
    harness.until("the sea is back", |harness| *harness.recipe() == Recipe::default());
    harness.click(REDO);
    harness.click(REDO);
    harness
        .until("both are redone", |it| it.seed() == glacier && it.recipe().relief.sea_share == 0.0);
    harness.click("↺");
    harness.until("the sea is reset", |harness| *harness.recipe() == Recipe::default());
}

#[test]
fn rising_land_lifts_the_camera() {
    let (mut harness, _folder) = ui_harness();
    let before = harness.view().pose;
    harness.slide("Sea level", 1.0);
    harness.until("the sea has risen", |harness| harness.recipe().sea_level == 192);
    let ground = harness.land().ground_height(before.block().column());
    assert!(before.eye.y < ground && ground < harness.view().pose.eye.y);
}

#[test]
fn a_camera_is_lifted_out_of_a_new_tree() {
    let (mut harness, _folder) = ui_harness();
    let next = Land::new(WorldSeed(8), Default::default());
    let start = next.spawn().block();
    let mut columns = (0..4000).map(|x| start.offset(x, 0, 0).column());
    let in_tree = columns.find_map(|column| {
        let at = column.at(next.ground_height(column) as i64 + 6);
        next.block(at).name().contains("leaves").then_some(at)
    });
    let eye = bevy::math::I64Vec3::from(in_tree.unwrap()).as_dvec3() + 0.5;
    harness.app.world_mut().resource_mut::<View>().pose.eye = eye;
    harness.enter("7", "8");
    harness.until("the seed is new", |harness| harness.seed() == WorldSeed(8));
    let lifted = harness.view().pose.block();
    assert!(lifted.column() == in_tree.unwrap().column() && !next.block(lifted).is_firm());
}

#[test]
fn a_typed_seed_is_the_one_that_the_command_line_and_a_file_read_in_the_same_text() {
    let (mut harness, _folder) = ui_harness();
    let mut shown = "7";
    for text in ["0", "-1", "0xFF", "18446744073709551616", " 12 ", "two words", "cafe\u{301}"] {
        let given = Play::parse_from(["play", "--seed", text]).world.seed.unwrap();
        assert_eq!(ron::from_str(&ron::to_string(text).unwrap()), Ok(given));
        harness.enter(shown, text);
        harness.until(text, |harness| harness.seed() == given);
        shown = text;
    }
    assert_eq!(Ok(harness.seed()), "caf\u{e9}".parse());
}

#[test]
fn the_copied_command_opens_the_same_world_and_view() {
    let (mut harness, _folder) = ui_harness();
    harness.click("Biomes");
    let dots = harness.dots.iter().filter(|dot| dot.x < 348.0);
    let corner = *dots.clone().nth(3).unwrap();
    harness.drag(&[corner, corner - vec2(9.0, -9.0), corner - vec2(20.0, -20.0)]);
    harness
        .until("a biome has shrunk", |harness| harness.recipe().biomes != Recipe::default().biomes);
    harness.click("View");
    harness.click("Dusk");
    harness.click("Medium");
    assert_eq!(harness.get::<Preferences>().quality, Some(Quality::Medium));
    let copy = |harness: &mut UiHarness| {
        harness.click("Copy command");
        Play::parse_from(&shlex::split(&harness.clipboard).unwrap()[1..])
    };

    let generator = copy(&mut harness).world.land().unwrap().generator;
    assert!(harness.clipboard.contains("continents@"), "it must name its edition");
    harness.until("it is that world", |harness| {
        harness.land().is_from(generator.seed(), generator.recipe())
    });
    // The new land may have lifted the camera since.
    let play = copy(&mut harness);
    let (view, shown) = (play.light.view(None, Quality::High, None).unwrap(), harness.view());
    let pose = play.pose.pose(view.pose, None);
    assert_eq!(View { pose: shown.pose, ..view }, shown);
    assert!(pose.eye.abs_diff_eq(shown.pose.eye, 1e-3));
    assert!(pose.forward().abs_diff_eq(shown.pose.forward(), 1e-3));
}

#[test]
fn a_dropped_recipe_follows_its_file_and_a_wrong_one_leaves_the_last_good_world() {
    let (mut harness, folder) = ui_harness();
    let path = folder.path().join("mine.ron");
    let write = |setting| std::fs::write(&path, format!("(base: \"continents\",\n{setting})"));
    write("sea_level: 70").unwrap();
    let drop = FileDragAndDrop::DroppedFile { window: Entity::PLACEHOLDER, path_buf: path.clone() };
    harness.send(drop);
    harness.until("it is loaded", |harness| harness.recipe().sea_level == 70);

    write("sea_levell: 60").unwrap();
    harness.until("the fault shows", |harness| {
        harness.shows("line 2") && harness.shows("last good world")
    });
    assert_eq!(harness.recipe().sea_level, 70);
    write("sea_level: 60").unwrap();
    harness
        .until("it is reloaded", |it| it.recipe().sea_level == 60 && !it.shows("last good world"));

    harness.slide("Sea cover", 0.0);
    harness.click("Save…");
    harness.until("the dialog is ready", |harness| harness.shows("my-world.ron"));
    harness.rest();
    harness.press(KeyCode::Enter);
    harness.until("it is saved", |harness| harness.shows("Saved "));
    let saved = Recipe::load(&folder.path().join("my-world.ron")).unwrap();
    assert_eq!((saved.sea_level, saved.relief.sea_share), (60, 0.0));
}

#[test]
fn a_click_adds_a_point_to_a_curve_and_a_whole_table_can_be_reset() {
    let (mut harness, _folder) = ui_harness();
    let points = |harness: &UiHarness| {
        harness.recipe().biomes.get("meadow").unwrap().shape.curve.points.len()
    };
    let before = points(&harness);
    harness.click("Tune");
    harness.enter("🔍 Search every setting", "meadow.shape.curve");
    harness.drag(&[harness.place_of("Curve") + vec2(60.0, 30.0)]);
    harness.until("the curve has another point", |harness| points(harness) == before + 1);

    harness.click("meadow.shape.curve");
    harness.press(KeyCode::End);
    (0..20).for_each(|_| harness.press(KeyCode::Backspace));
    harness.rest();
    harness.click("Biomes •");
    harness.click("×");
    harness.click("↺ Reset all of these");
    harness.until("all is as it was", |harness| *harness.recipe() == Recipe::default());
    assert!(!harness.shows("•"));
}

#[test]
fn a_setting_that_breaks_the_recipe_says_why_and_can_be_taken_back() {
    let (mut harness, _folder) = ui_harness();
    harness.click("Continents");
    harness.click("Islands");
    harness.until("there are islands", |harness| harness.land().generator.islands().is_some());
    let good = harness.recipe().clone();
    harness.click("Tune");
    harness.enter("🔍 Search every setting", "islands.shallows");
    harness.enter(&good.islands.shallows, "xx");
    assert!(harness.shows("last good world") && harness.shows("xx"));
    harness.click(UNDO);
    assert!(!harness.shows("last good world") && !harness.shows("xx"));
    assert_eq!(*harness.recipe(), good);
}

#[test]
fn a_reroll_keeps_what_is_locked() {
    let (mut harness, _folder) = ui_harness();
    let mountains = |harness: &UiHarness| {
        let terms =
            |x: i64| harness.land().generator.continents().height_terms(ColumnPos::new(x * 900, 0));
        Vec::from_iter((0..8).map(terms).map(|terms| (terms.continent, terms.plateau)))
    };
    let before = mountains(&harness);
    harness.click("Seeds");
    harness.click("Roll 4");
    harness.until("the climate is new", |harness| harness.recipe().seeds.climate == 4);
    assert_eq!((harness.seed(), mountains(&harness)), (WorldSeed(7), before));
}

#[test]
fn favourites_and_waypoints_come_back_beside_a_damaged_file_which_is_kept() {
    let (mut harness, folder) = ui_harness();
    harness.enter("7", "fjord");
    harness.until("the seed is new", |harness| harness.seed() == "fjord".parse().unwrap());
    harness.click("☆");
    harness.press(KeyCode::KeyM);
    harness.click("Mark where I am");
    let damaged = folder.path().join("favourites/0.ron");
    std::fs::write(damaged, "(name: \"cut sh").unwrap();

    let mut harness = UiHarness::new(folder.path());
    harness.until("the damage is told", |harness| harness.shows("0.ron"));
    harness.click("☆");
    harness.click("Seeds");
    harness.click("fjord");
    harness.until("the favourite is open", |harness| harness.seed() == "fjord".parse().unwrap());
    harness.press(KeyCode::KeyM);
    harness.place_of("Go");
    let files = folder.path().join("favourites").read_dir().unwrap();
    let mut texts = files.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap());
    assert!(texts.any(|text| text == "(name: \"cut sh"));
}

#[test]
fn the_map_travels_to_where_it_reads_out_or_is_told_and_leads_back() {
    let (mut harness, _folder) = ui_harness();
    let (start, point) = (harness.view().pose, pos2(500.0, 200.0));
    harness.press(KeyCode::KeyM);
    harness.frame(vec![Event::PointerMoved(point)]);
    harness.until("there is a read-out", |harness| harness.shows("height "));
    let readout =
        harness.texts.iter().find(|(text, _)| text.contains("height ")).unwrap().0.clone();
    harness.drag(&[point]);
    harness.until("the camera has jumped", |harness| harness.view().pose != start);
    let (first, home) = (harness.view().pose.block(), start.block());
    assert!(readout.contains(&format!(" {}, {} ", first.x, first.z)), "{readout} {first:?}");
    assert!(first.x < home.x && first.z < home.z);

    harness.press(KeyCode::KeyM);
    harness.enter("x, z and Enter", "-99000000000 40");
    let far = ColumnPos::new(-99_000_000_000, 40);
    harness.until("it is far out", |harness| harness.view().pose.block().column() == far);
    harness.rest();
    harness.click("⮪ Go back");
    harness.until("it is one jump back", |harness| harness.view().pose.block() == first);
    harness.click("⮪ Go back");
    harness.until("it is at the start", |harness| harness.view().pose == start);
}

#[test]
fn find_goes_to_a_biome_and_a_searched_seed_opens() {
    let (mut harness, _folder) = ui_harness();
    let meadow = harness.recipe().biome_named("meadow").unwrap();
    harness.click("Find");
    harness.click("Fly to the nearest…");
    harness.click("Meadow");
    harness.click("Land");
    harness.until("it is found", |harness| harness.shows("from where you were"));
    assert_eq!(harness.land().generator.biome_at(harness.view().pose.block().column()), meadow);

    harness.click("Find");
    harness.click("Ocean");
    harness.click("Search");
    harness.until("seeds are found", |harness| harness.shows("Found 6"));
    harness.rest();
    let mut numbers =
        harness.texts.iter().filter(|(text, _)| text.parse::<u64>().is_ok_and(|it| it > 7));
    let seed = numbers.next().unwrap().0.clone();
    harness.click(&seed);
    harness.until("it is open at the origin", |harness| {
        harness.seed().to_string() == seed
            && harness.view().pose.block().column() == ColumnPos::default()
    });
}

#[test]
fn the_inspector_names_the_block_below_from_near_and_from_far() {
    let (mut harness, _folder) = ui_harness();
    let column = ColumnPos::new(-5000, 300);
    let land = harness.land().clone();
    let top = column.at((land.ground_height(column) + 0.5) as i64 - 1);
    harness.press(KeyCode::KeyI);
    for (place, height) in [(top.offset(0, -9, 0), -8.5), (top, 900.0)] {
        let pose = &mut harness.app.world_mut().resource_mut::<View>().into_inner().pose;
        (pose.eye, pose.pitch) = ([-4999.5, top.y as f64 + height, 300.5].into(), -90.0);
        // From inside the ground it is the first block of another kind.
        let mut below = (0..).map(|down| place.offset(0, -down, 0));
        let other = below.find(|&it| height > 0.0 || land.block(it) != land.block(place)).unwrap();
        let path = BlockPath::of_block(other).unwrap().to_string();
        harness.until("it is named", |harness| harness.shows(&path));
    }

    let place = harness.view().pose.block().offset(0, -100, 0);
    let mut shown = harness.app.world_mut().resource_mut::<Land>();
    shown.bypass_change_detection().set(place, "bricks".parse().unwrap(), Author::Player);
    harness.until("a block that has come in between is named", |harness| harness.shows("Bricks"));
}

#[test]
fn every_tab_fits_the_panel_and_uses_only_glyphs_that_the_fonts_have() {
    let (mut harness, _folder) = ui_harness();
    harness.slide("Sea cover", 0.2);
    let check = |harness: &UiHarness| {
        for (text, rect) in &harness.texts {
            let is_in_tab = rect.left() < 348.0 && rect.top() > 90.0;
            assert!(!is_in_tab || rect.right() < 335.0, "`{text}` sticks out");
            let width = |letter| {
                harness
                    .context
                    .fonts_mut(|fonts| fonts.glyph_width(&FontId::proportional(14.0), letter))
            };
            assert!(text.chars().all(|it| it.is_ascii() || width(it) > 0.0), "{text}");
        }
        assert!(harness.dots.iter().all(|dot: &Pos2| dot.is_finite()));
    };
    for tab in
        ["Tune", "Relief •", "Seeds", "Biomes", "Find", "View", "Inside", "Land", "Help", "Map"]
    {
        harness.click(tab);
        check(&harness);
    }
    for (story, step) in [("Relaxation", "Round 6"), ("Islands", "Beaches")] {
        harness.click(story);
        harness.until("it has played to its end", |harness| harness.shows(step));
        check(&harness);
    }
}
