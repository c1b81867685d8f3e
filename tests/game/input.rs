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

use crate::support::desk::{Desk, desk};
use crate::support::stage::all;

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
fn shrinks_at(desk: &mut Desk, place: Pos2) -> bool {
    let mut requests = desk.get::<Messages<Resize>>().get_cursor_current();
    desk.frame(vec![Event::PointerMoved(place)]);
    let shrinks = requests.read(desk.get()).any(|request| matches!(request, Resize::Shrink));
    desk.rest();
    shrinks
}

fn w_moves(desk: &mut Desk) -> bool {
    let before = desk.view().pose;
    desk.press(KeyCode::KeyW);
    desk.view().pose != before
}

fn mouse_turns(desk: &mut Desk) -> bool {
    let before = desk.view().pose;
    desk.push_mouse();
    desk.view().pose != before
}

#[test]
fn typing_in_the_panel_or_scrolling_over_it_leaves_the_player_alone() {
    let (mut desk, _folder) = desk();
    let speed = |desk: &Desk| all::<FlightSpeed>(&desk.app)[0].0;
    let usual = speed(&desk);
    desk.scroll_at(desk.place_of("Sea cover"));
    assert_eq!(speed(&desk), usual);
    desk.scroll_at(ON_LAND);
    assert!(speed(&desk) > usual);

    desk.click("7");
    assert!(!w_moves(&mut desk));
    desk.press(KeyCode::Enter);
    assert!(w_moves(&mut desk));
}

#[test]
fn keys_reach_neither_the_player_nor_the_map_under_a_file_dialog() {
    let (mut desk, _folder) = desk();
    desk.click("Open…");
    desk.press(KeyCode::KeyM);
    assert!(!w_moves(&mut desk) && !desk.shows("Mark where I am"));
    desk.press(KeyCode::Escape);
    assert!(w_moves(&mut desk));
}

#[test]
fn under_the_full_map_the_player_neither_moves_nor_throws() {
    let (mut desk, _folder) = desk();
    let q_throws = |desk: &mut Desk| {
        desk.press(KeyCode::KeyQ);
        !all::<Tumbling>(&desk.app).is_empty()
    };
    desk.until("the blocks are there", |desk| {
        desk.get::<Nearby>().get(desk.view().pose.block()).is_some()
    });
    desk.press(KeyCode::KeyM);
    assert!(!w_moves(&mut desk) && !q_throws(&mut desk));
    desk.press(KeyCode::Escape);
    assert!(q_throws(&mut desk) && w_moves(&mut desk));
}

#[test]
fn a_click_on_the_land_takes_the_mouse_and_esc_or_losing_focus_gives_it_back() {
    let (mut desk, _folder) = desk();
    let is_free = |desk: &mut Desk| {
        let CursorOptions { visible, grab_mode, .. } = *desk.cursor();
        assert_eq!(grab_mode, if visible { CursorGrabMode::None } else { CursorGrabMode::Locked });
        assert_eq!(mouse_turns(desk), !visible);
        visible
    };
    desk.click("Tune");
    assert!(is_free(&mut desk));
    desk.drag(&[ON_LAND]);
    assert!(!is_free(&mut desk));
    desk.press(KeyCode::Escape);
    assert!(is_free(&mut desk) && *desk.get::<Menu>() == Menu::Pause);

    desk.drag(&[ON_LAND]);
    assert!(!is_free(&mut desk));
    desk.app.world_mut().get_mut::<Window>(desk.window).unwrap().focused = false;
    desk.rest();
    assert!(is_free(&mut desk));
}

#[test]
fn the_mouse_still_turns_the_camera_where_the_system_refuses_the_grab() {
    let (mut desk, _folder) = desk();
    desk.drag(&[ON_LAND]);
    // This is how Bevy reports a refusal.
    let mut cursor = desk.app.world_mut().get_mut::<CursorOptions>(desk.window).unwrap();
    cursor.grab_mode = CursorGrabMode::None;
    assert!(mouse_turns(&mut desk));
    desk.press(KeyCode::Escape);
    assert!(desk.cursor().visible);
}

#[test]
fn one_key_takes_back_a_seed_on_the_panel_and_a_block_on_the_land_whatever_is_printed_on_it() {
    let (mut desk, _folder) = desk();
    let undo_at = |desk: &mut Desk, place, (code, printed)| {
        desk.send_chord(&[CTRL, (code, Some(printed))]);
        desk.frame(vec![Event::PointerMoved(place)]);
        desk.rest();
    };
    // On a German keyboard, Y and Z have changed places.
    let (usual, other) = ((KeyCode::KeyZ, "y"), (KeyCode::KeyY, "z"));
    for (bound, unbound) in [(usual, other), (other, usual)] {
        let mut preferences = desk.app.world_mut().resource_mut::<Preferences>();
        preferences.controls.keys.bind(Action::Undo, Binding::Key(bound.0));
        // So that the unbound key does nothing else.
        preferences.controls.keys.bind(Action::Shrink, Binding::Key(KeyCode::KeyK));
        desk.enter("7", "8");
        desk.until("the seed is new", |desk| desk.seed().0 == 8);
        desk.app.world_mut().run_system_cached(build_in_the_sky).unwrap();
        desk.press(KeyCode::F1);
        let (card, panel) = (desk.place_of("Welcome to Blockpath"), desk.place_of("Sea cover"));

        for (place, key) in [(ON_LAND, unbound), (panel, unbound), (card, bound)] {
            undo_at(&mut desk, place, key);
        }
        assert_eq!(desk.land().block(SKY), BlockId::STONE);
        desk.press(KeyCode::F1);
        undo_at(&mut desk, ON_LAND, bound);
        assert_eq!(desk.land().block(SKY), BlockId::AIR);
        desk.place_of("8");
        undo_at(&mut desk, panel, bound);
        desk.until("the seed is back", |desk| desk.seed().0 == 7);
    }
}

#[test]
fn shortcuts_within_one_frame_undo_and_redo_on_the_panel_and_never_shrink() {
    let (mut desk, _folder) = desk();
    desk.enter("7", "8");
    desk.enter("8", "9");
    let panel = desk.place_of("Sea cover");
    desk.frame(vec![Event::PointerMoved(ON_LAND)]);
    let (undo, redo) = ([CTRL, Z].as_slice(), [CTRL, SHIFT, Z].as_slice());
    for (chords, seed) in
        [([undo].as_slice(), 8), (&[redo], 9), (&[undo, undo], 7), (&[redo, undo, redo], 8)]
    {
        chords.iter().for_each(|chord| desk.send_chord(chord));
        assert!(!shrinks_at(&mut desk, panel));
        desk.until("the seed follows", |desk| desk.seed().0 == seed);
    }
}

#[test]
fn on_the_land_z_undoes_only_if_ctrl_came_before_it() {
    let (mut desk, _folder) = desk();
    // Nothing is in reach up there, so the player asks to shrink but keeps their size.
    desk.app.world_mut().resource_mut::<View>().pose.eye.y = 5000.0;
    desk.app.world_mut().run_system_cached(build_in_the_sky).unwrap();
    let outcome = |desk: &mut Desk| (shrinks_at(desk, ON_LAND), desk.land().block(SKY));

    desk.send_chord(&[Z, CTRL]);
    assert_eq!(outcome(&mut desk), (true, BlockId::STONE));
    desk.send_chord(&[CTRL]);
    desk.send_chord(&[Z]);
    assert_eq!(outcome(&mut desk), (true, BlockId::STONE));
    desk.send_chord(&[CTRL, SHIFT, Z]);
    assert_eq!(outcome(&mut desk), (false, BlockId::STONE));

    // Ctrl is let go in another window.
    desk.send_key(CTRL.0, None, ButtonState::Pressed);
    desk.send(KeyboardFocusLost);
    desk.rest();
    desk.send_chord(&[Z]);
    assert_eq!(outcome(&mut desk), (true, BlockId::STONE));

    desk.send_chord(&[CTRL, Z]);
    assert_eq!(outcome(&mut desk), (false, BlockId::AIR));

    // Ctrl is held from an earlier frame, and let go in the frame of the Z.
    desk.app.world_mut().run_system_cached(build_in_the_sky).unwrap();
    desk.send_key(CTRL.0, None, ButtonState::Pressed);
    desk.rest();
    desk.send_chord(&[Z]);
    desk.send_key(CTRL.0, None, ButtonState::Released);
    assert_eq!(outcome(&mut desk), (false, BlockId::AIR));
}

#[test]
fn quick_shortcuts_work_in_a_text_box_and_a_quick_alt_tab_leaves_the_panel() {
    let (mut desk, _folder) = desk();
    let command = if cfg!(target_os = "macos") { (KeyCode::SuperLeft, None) } else { CTRL };
    desk.click("7");
    desk.send_chord(&[(KeyCode::Digit4, Some("4"))]);
    desk.send_chord(&[(KeyCode::Digit2, Some("2"))]);
    desk.send_chord(&[command, (KeyCode::KeyA, Some("a"))]);
    desk.send_chord(&[command, (KeyCode::KeyC, Some("c"))]);
    desk.rest();
    assert_eq!(desk.clipboard, "42");
    desk.press(KeyCode::Enter);

    desk.send_chord(&[(KeyCode::AltLeft, None), (KeyCode::Tab, None)]);
    desk.rest();
    assert!(!desk.get::<PanelHidden>().0);
    desk.press(KeyCode::Tab);
    assert!(desk.get::<PanelHidden>().0);
}
