//! Who gets the keys and the mouse: the player, or the interface.

use bevy::input::ButtonState;
use bevy::input::keyboard::KeyboardFocusLost;
use bevy::prelude::{KeyCode, Messages, Window};
use bevy::window::{CursorGrabMode, CursorOptions};
use bevy_egui::egui::{Event, Pos2, pos2};
use blockpath::core::bindings::{Action, Binding};
use blockpath::core::modes::{Menu, PanelHidden};
use blockpath::core::preferences::Preferences;
use blockpath::gameplay::inside::Resize;
use blockpath::gameplay::physics::Tumbling;
use blockpath::gameplay::player::FlightSpeed;
use blockpath::world::land::{Editor, Nearby};
use blockpath::world::view::View;
use blockpath_voxel::edit::Author;
use blockpath_voxel::{BlockId, BlockPos};

use crate::support::stage::all;
use crate::support::ui_harness::{UiHarness, ui_harness};

const ON_LAND: Pos2 = pos2(800.0, 500.0);
/// High above any land.
const SKY: BlockPos = BlockPos::new(0, 900, 0);

const CTRL: (KeyCode, Option<&str>) = (KeyCode::ControlLeft, None);
const SHIFT: (KeyCode, Option<&str>) = (KeyCode::ShiftLeft, None);
const Z: (KeyCode, Option<&str>) = (KeyCode::KeyZ, Some("z"));

fn build_in_the_sky(mut editor: Editor) {
    let cause = editor.history.begin(SKY);
    editor.set(SKY, BlockId::STONE, Author::Player, cause);
}

/// Moves the pointer in the same frame as the keys that were sent, and tells whether they shrink.
fn shrinks_at(harness: &mut UiHarness, place: Pos2) -> bool {
    let mut requests = harness.get::<Messages<Resize>>().get_cursor_current();
    harness.frame(vec![Event::PointerMoved(place)]);
    let shrinks = requests.read(harness.get()).any(|request| matches!(request, Resize::Shrink));
    harness.rest();
    shrinks
}

fn w_moves(harness: &mut UiHarness) -> bool {
    let before = harness.view().pose;
    harness.press(KeyCode::KeyW);
    harness.view().pose != before
}

fn mouse_turns(harness: &mut UiHarness) -> bool {
    let before = harness.view().pose;
    harness.push_mouse();
    harness.view().pose != before
}

#[test]
fn typing_in_the_panel_or_scrolling_over_it_leaves_the_player_alone() {
    let (mut harness, _folder) = ui_harness();
    let speed = |harness: &UiHarness| all::<FlightSpeed>(&harness.app)[0].0;
    let usual = speed(&harness);
    harness.scroll_at(harness.place_of("Sea cover"));
    assert_eq!(speed(&harness), usual);
    harness.scroll_at(ON_LAND);
    assert!(speed(&harness) > usual);

    harness.click("7");
    assert!(!w_moves(&mut harness));
    harness.press(KeyCode::Enter);
    assert!(w_moves(&mut harness));
}

#[test]
fn keys_reach_neither_the_player_nor_the_map_under_a_file_dialog() {
    let (mut harness, _folder) = ui_harness();
    harness.click("Open…");
    harness.press(KeyCode::KeyM);
    assert!(!w_moves(&mut harness) && !harness.shows("Mark where I am"));
    harness.press(KeyCode::Escape);
    assert!(w_moves(&mut harness));
}

#[test]
fn under_the_full_map_the_player_neither_moves_nor_throws() {
    let (mut harness, _folder) = ui_harness();
    let q_throws = |harness: &mut UiHarness| {
        harness.press(KeyCode::KeyQ);
        !all::<Tumbling>(&harness.app).is_empty()
    };
    harness.until("the blocks are there", |harness| {
        harness.get::<Nearby>().get(harness.view().pose.block()).is_some()
    });
    harness.press(KeyCode::KeyM);
    assert!(!w_moves(&mut harness) && !q_throws(&mut harness));
    harness.press(KeyCode::Escape);
    assert!(q_throws(&mut harness) && w_moves(&mut harness));
}

#[test]
fn a_click_on_the_land_takes_the_mouse_and_esc_or_losing_focus_gives_it_back() {
    let (mut harness, _folder) = ui_harness();
    let is_free = |harness: &mut UiHarness| {
        let CursorOptions { visible, grab_mode, .. } = *harness.cursor();
        assert_eq!(grab_mode, if visible { CursorGrabMode::None } else { CursorGrabMode::Locked });
        assert_eq!(mouse_turns(harness), !visible);
        visible
    };
    harness.click("Tune");
    assert!(is_free(&mut harness));
    harness.drag(&[ON_LAND]);
    assert!(!is_free(&mut harness));
    harness.press(KeyCode::Escape);
    assert!(is_free(&mut harness) && *harness.get::<Menu>() == Menu::Pause);

    harness.drag(&[ON_LAND]);
    assert!(!is_free(&mut harness));
    harness.app.world_mut().get_mut::<Window>(harness.window).unwrap().focused = false;
    harness.rest();
    assert!(is_free(&mut harness));
}

#[test]
fn the_mouse_still_turns_the_camera_where_the_system_refuses_the_grab() {
    let (mut harness, _folder) = ui_harness();
    harness.drag(&[ON_LAND]);
    // This is how Bevy reports a refusal.
    let mut cursor = harness.app.world_mut().get_mut::<CursorOptions>(harness.window).unwrap();
    cursor.grab_mode = CursorGrabMode::None;
    assert!(mouse_turns(&mut harness));
    harness.press(KeyCode::Escape);
    assert!(harness.cursor().visible);
}

#[test]
fn one_key_takes_back_a_seed_on_the_panel_and_a_block_on_the_land_whatever_is_printed_on_it() {
    let (mut harness, _folder) = ui_harness();
    let undo_at = |harness: &mut UiHarness, place, (code, printed)| {
        harness.send_chord(&[CTRL, (code, Some(printed))]);
        harness.frame(vec![Event::PointerMoved(place)]);
        harness.rest();
    };
    // On a German keyboard, Y and Z have changed places.
    let (usual, other) = ((KeyCode::KeyZ, "y"), (KeyCode::KeyY, "z"));
    for (bound, unbound) in [(usual, other), (other, usual)] {
        let mut preferences = harness.app.world_mut().resource_mut::<Preferences>();
        preferences.controls.keys.bind(Action::Undo, Binding::Key(bound.0));
        // So that the unbound key does nothing else.
        preferences.controls.keys.bind(Action::Shrink, Binding::Key(KeyCode::KeyK));
        harness.enter("7", "8");
        harness.until("the seed is new", |harness| harness.seed().0 == 8);
        harness.app.world_mut().run_system_cached(build_in_the_sky).unwrap();
        harness.press(KeyCode::F1);
        let (card, panel) =
            (harness.place_of("Welcome to Blockpath"), harness.place_of("Sea cover"));

        for (place, key) in [(ON_LAND, unbound), (panel, unbound), (card, bound)] {
            undo_at(&mut harness, place, key);
        }
        assert_eq!(harness.land().block(SKY), BlockId::STONE);
        harness.press(KeyCode::F1);
        undo_at(&mut harness, ON_LAND, bound);
        assert_eq!(harness.land().block(SKY), BlockId::AIR);
        harness.place_of("8");
        undo_at(&mut harness, panel, bound);
        harness.until("the seed is back", |harness| harness.seed().0 == 7);
    }
}

#[test]
fn shortcuts_within_one_frame_undo_and_redo_on_the_panel_and_never_shrink() {
    let (mut harness, _folder) = ui_harness();
    harness.enter("7", "8");
    harness.enter("8", "9");
    let panel = harness.place_of("Sea cover");
    harness.frame(vec![Event::PointerMoved(ON_LAND)]);
    let (undo, redo) = ([CTRL, Z].as_slice(), [CTRL, SHIFT, Z].as_slice());
    for (chords, seed) in
        [([undo].as_slice(), 8), (&[redo], 9), (&[undo, undo], 7), (&[redo, undo, redo], 8)]
    {
        chords.iter().for_each(|chord| harness.send_chord(chord));
        assert!(!shrinks_at(&mut harness, panel));
        harness.until("the seed follows", |harness| harness.seed().0 == seed);
    }
}

#[test]
fn on_the_land_z_undoes_only_if_ctrl_came_before_it() {
    let (mut harness, _folder) = ui_harness();
    // Nothing is in reach up there, so the player asks to shrink but keeps their size.
    harness.app.world_mut().resource_mut::<View>().pose.eye.y = 5000.0;
    harness.app.world_mut().run_system_cached(build_in_the_sky).unwrap();
    let outcome =
        |harness: &mut UiHarness| (shrinks_at(harness, ON_LAND), harness.land().block(SKY));

    harness.send_chord(&[Z, CTRL]);
    assert_eq!(outcome(&mut harness), (true, BlockId::STONE));
    harness.send_chord(&[CTRL]);
    harness.send_chord(&[Z]);
    assert_eq!(outcome(&mut harness), (true, BlockId::STONE));
    harness.send_chord(&[CTRL, SHIFT, Z]);
    assert_eq!(outcome(&mut harness), (false, BlockId::STONE));

    // Ctrl is let go in another window.
    harness.send_key(CTRL.0, None, ButtonState::Pressed);
    harness.send(KeyboardFocusLost);
    harness.rest();
    harness.send_chord(&[Z]);
    assert_eq!(outcome(&mut harness), (true, BlockId::STONE));

    harness.send_chord(&[CTRL, Z]);
    assert_eq!(outcome(&mut harness), (false, BlockId::AIR));

    // Ctrl is held from an earlier frame, and let go in the frame of the Z.
    harness.app.world_mut().run_system_cached(build_in_the_sky).unwrap();
    harness.send_key(CTRL.0, None, ButtonState::Pressed);
    harness.rest();
    harness.send_chord(&[Z]);
    harness.send_key(CTRL.0, None, ButtonState::Released);
    assert_eq!(outcome(&mut harness), (false, BlockId::AIR));
}

#[test]
fn quick_shortcuts_work_in_a_text_box_and_a_quick_alt_tab_leaves_the_panel() {
    let (mut harness, _folder) = ui_harness();
    let command = if cfg!(target_os = "macos") { (KeyCode::SuperLeft, None) } else { CTRL };
    harness.click("7");
    harness.send_chord(&[(KeyCode::Digit4, Some("4"))]);
    harness.send_chord(&[(KeyCode::Digit2, Some("2"))]);
    harness.send_chord(&[command, (KeyCode::KeyA, Some("a"))]);
    harness.send_chord(&[command, (KeyCode::KeyC, Some("c"))]);
    harness.rest();
    assert_eq!(harness.clipboard, "42");
    harness.press(KeyCode::Enter);

    harness.send_chord(&[(KeyCode::AltLeft, None), (KeyCode::Tab, None)]);
    harness.rest();
    assert!(!harness.get::<PanelHidden>().0);
    harness.press(KeyCode::Tab);
    assert!(harness.get::<PanelHidden>().0);
}
