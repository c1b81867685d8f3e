//! Opens every screen of the real window, and checks from its pixels that each shows and answers.
//!
//! A new screen adds its lines here. `TOUR_PICTURES=folder` keeps a picture of each.

use bevy::prelude::KeyCode;
use bevy_egui::egui::{pos2, vec2};
use blockpath::ui::{Tabs, theme};
use blockpath_worldgen::map::{self, MapArea, MapLayer};
use image::RgbaImage;

use crate::support::tourist::Tourist;

/// Each tab, words that it shows, something to click in it, and words that then appear.
const TABS: &[[&str; 4]] = &[
    ["Tune", "Search every setting", "Relief", "Mountain height"],
    ["Biomes", "WHERE EACH ONE LIES", "Rainforest", "RAINFOREST"],
    ["Seeds", "LOCK AND REROLL", "More rolls", "Roll 11"],
    ["Find", "SEARCH FOR A SEED", "Fly to the nearest…", "Meadow"],
    ["View", "TIME OF DAY", "Noon", "12:00"],
    ["Photo", "EXPORT THE LAND AROUND YOU", "360°", "All the way round"],
    ["Inside", "WORLDS INSIDE BLOCKS", "Paste a path, then Enter", ""],
    ["Worlds", "SAVED WORLDS", "A name", ""],
    ["Land", "Sea cover", "Open…", "Cancel"],
];

/// Each layer of the map, and its button.
const LAYERS: [(MapLayer, &str); 6] = [
    (MapLayer::Biome, "Biomes"),
    (MapLayer::Height, "Height"),
    (MapLayer::Cells, "Cells"),
    (MapLayer::Temperature, "Warmth"),
    (MapLayer::Rainfall, "Rainfall"),
    (MapLayer::Relief, "Land"),
];

/// The square in the middle of the full map that is checked: its corner and its side, in pixels.
const MAP_PATCH: ([i16; 2], u16) = ([634, 296], 128);
const BLOCKS_A_PIXEL: u32 = 16;

#[test]
fn every_screen_shows_what_it_should_and_answers_to_input() {
    let tourist = &mut Tourist::arrive();
    for name in tourist.twin.get::<Tabs>().names() {
        assert!(TABS.iter().any(|tab| tab[0] == name), "the {name} tab is not on the tour");
    }
    for layer in MapLayer::ALL {
        assert!(LAYERS.iter().any(|it| it.0 == *layer), "the {layer:?} layer is not on the tour");
    }
    for screen in [help, tabs, map, inspector, pause_menu, photo_mode, undo, palette] {
        screen(tourist);
    }
    assert_eq!(tourist.screen.log(), "");
}

fn help(tourist: &mut Tourist) {
    tourist.shows("Welcome to Blockpath").shows("Shrink and grow").picture("help");
    tourist.dismiss("Start exploring", KeyCode::Escape);
    tourist.click("Help").shows("Welcome to Blockpath").dismiss("Start exploring", KeyCode::F1);
}

fn tabs(tourist: &mut Tourist) {
    for &[name, heading, control, answer] in TABS {
        tourist.click(name).shows(heading).picture(name);
        match answer {
            // It is a text box.
            "" => tourist.write(control, "tour").shows("tour"),
            _ => tourist.click(control).shows(answer),
        };
        tourist.picture(&format!("{name}-answer"));
    }
}

fn map(tourist: &mut Tourist) {
    tourist.dismiss("Cancel", KeyCode::Escape);
    tourist.press(KeyCode::KeyM).shows("Drag to pan").shows("Mark where I am");
    let (generator, place) = (&tourist.twin.land().generator, tourist.twin.view().pose.block());
    let side = u32::from(MAP_PATCH.1);
    let area = MapArea::new(place.column(), side * BLOCKS_A_PIXEL, side);
    let painted = LAYERS.map(|(layer, _)| map::paint(generator, layer, &area));
    for (index, (_, button)) in LAYERS.into_iter().enumerate() {
        tourist.click(button).until(&format!("the map shows {button}"), |tourist| {
            let patch = map_patch(tourist);
            let errors = painted.each_ref().map(|colors| {
                let pairs = patch.pixels().zip(colors).flat_map(|(a, b)| a.0.into_iter().zip(b.0));
                pairs.map(|(a, b)| u32::from(a.abs_diff(b))).sum::<u32>() / (3 * side)
            });
            errors.iter().min() == Some(&errors[index]) && errors[index] < 10 * side
        });
        tourist.picture(&format!("map-{button}"));
    }

    for [story, first, last] in
        [["Relaxation", "The start", "Round 6"], ["Islands", "Noise", "Beaches"]]
    {
        let before = map_patch(tourist);
        tourist.click(story).until("it plays", |tourist| tourist.twin.shows("Pause"));
        let rail = tourist.twin.place_of("Pause").y;
        tourist.until("its picture is drawn", |tourist| {
            let patch = map_patch(tourist);
            patch != before && patch.pixels().any(|pixel| pixel.0 != theme::WELL.to_array())
        });
        tourist.hold_at(pos2(1030.0, rail)).reads(last).let_go().picture(&format!("map-{story}"));
        let at_last = map_patch(tourist);
        tourist.hold_at(pos2(436.0, rail)).shows(first).let_go();
        tourist.until("the picture follows", |tourist| map_patch(tourist) != at_last);
    }
    tourist.dismiss("Mark where I am", KeyCode::KeyM);
}

fn map_patch(tourist: &Tourist) -> RgbaImage {
    tourist.screen.part(MAP_PATCH.0, [MAP_PATCH.1; 2])
}

fn inspector(tourist: &mut Tourist) {
    let (ground, sky) = (pos2(640.0, 715.0), pos2(640.0, 2.0));
    tourist.point_at(ground).press(KeyCode::KeyI).shows("COUNTRY").picture("inspector");
    tourist.point_at(sky).shows("Point at a block").dismiss("Point at a block", KeyCode::KeyI);
}

fn pause_menu(tourist: &mut Tourist) {
    tourist.press(KeyCode::Escape).shows("Paused").shows("Save and quit").picture("pause");
    tourist.click("Options").shows("Mouse sensitivity").picture("pause-options");
    tourist.click("Keys").shows("Jump, or fly up").click("Space").shows("Press a key");
    tourist.picture("pause-keys").dismiss("Press a key", KeyCode::KeyJ);
    tourist.click("J").shows("Press a key").dismiss("Press a key", KeyCode::Escape);
    tourist.dismiss("Paused", KeyCode::Escape);
}

fn photo_mode(tourist: &mut Tourist) {
    tourist.press(KeyCode::KeyP).shows("Take the picture").shows("Exposure").picture("photo-mode");
    tourist.click("Picture").shows("Supersampling").click("Plain").click("1:1");
    tourist.shows("1920 × 1920 pixels").until("the frame is square", |tourist| {
        tourist.screen.part([1020, 300], [200, 100]).pixels().all(|pixel| pixel[1] < 80)
    });
    tourist.picture("photo-mode-frame").press(KeyCode::KeyP).shows("Sea cover");
}

/// xdotool presses and releases both keys within one frame.
fn undo(tourist: &mut Tourist) {
    tourist.click("Continents").click("Canyons").shows("Canyons");
    tourist.twin.send_chord(&[(KeyCode::ControlLeft, None), (KeyCode::KeyZ, Some("z"))]);
    tourist.xdotool("key ctrl+z").shows("Continents");
}

fn palette(tourist: &mut Tourist) {
    tourist.press(KeyCode::KeyE).shows("Click a block to put it").picture("palette");
    let first_block = tourist.twin.place_of("Blocks") + vec2(-8.0, 55.0);
    let first_slot = |tourist: &Tourist| tourist.screen.part([460, 675], [16, 16]);
    let before = first_slot(tourist);
    tourist.click_at(first_block).until("the hotbar has that block", |it| first_slot(it) != before);
    tourist.dismiss("Click a block to put it", KeyCode::KeyE).until("the crosshair shows", |it| {
        it.screen.part([633, 359], [14, 2]).pixels().all(|pixel| pixel.0 == [255; 4])
    });
    tourist.picture("hud");
}
