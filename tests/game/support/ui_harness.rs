//! The interface with no window: real widgets, found by their words and worked with made-up input.

use std::path::Path;
use std::time::{Duration, Instant};

use bevy::input::keyboard::{Key, KeyboardInput, NativeKey};
use bevy::input::mouse::{MouseButtonInput, MouseMotion, MouseScrollUnit, MouseWheel};
use bevy::input::touch::TouchPhase;
use bevy::input::{ButtonState, InputPlugin};
use bevy::prelude::{
    App, Entity, FileDragAndDrop, KeyCode, Message, MouseButton, Resource, Window,
};
use bevy::window::{CursorOptions, PrimaryWindow};
use bevy_egui::egui::epaint::TextShape;
use bevy_egui::egui::{
    Context, Event, Modifiers, OutputCommand, PointerButton, Pos2, RawInput, Rect, Shape, vec2,
};
use bevy_egui::input::{EguiWantsInput, write_egui_wants_input_system};
use bevy_egui::{EguiContext, EguiInput};
use blockpath::core::preferences::Preferences;
use blockpath::gameplay::player;
use blockpath::ui::{self, Bookmarks};
use blockpath::world::land::Land;
use blockpath::world::view::{DayLength, View};
use blockpath::{game, photo};
use blockpath_terrain::Quality;
use blockpath_worldgen::recipe::Recipe;
use blockpath_worldgen::seed::WorldSeed;
use tempfile::{TempDir, tempdir};

use super::GIVE_UP;
use super::stage::land;

/// The game's clock counts frames, so that nothing times out on a busy machine.
const FRAME: Duration = Duration::from_millis(20);

pub struct UiHarness {
    pub app: App,
    pub context: Context,
    pub window: Entity,
    /// Every piece of text that the last frame showed, and where.
    pub texts: Vec<(String, Rect)>,
    /// The glyphs of each of those.
    pub glyphs: Vec<TextShape>,
    /// The middle of every dot and handle that it showed.
    pub dots: Vec<Pos2>,
    pub clipboard: String,
}

/// A harness with a folder of its own.
pub fn ui_harness() -> (UiHarness, TempDir) {
    let folder = tempdir().unwrap();
    (UiHarness::new(folder.path()), folder)
}

impl UiHarness {
    /// Seed 7 from its spawn point, with its data in `folder`.
    pub fn new(folder: &Path) -> Self {
        let land = land(7);
        let (pose, weather) = (land.spawn(), Default::default());
        let view = View { pose, weather, quality: Quality::Low, radius: 4096 };
        let mut app = game::headless(land, view, FRAME);
        app.insert_resource(Preferences { help_seen: true, ..Preferences::default() })
            .insert_resource(Bookmarks::open(folder))
            .init_resource::<DayLength>()
            .init_resource::<EguiWantsInput>()
            .add_message::<FileDragAndDrop>()
            .add_plugins((InputPlugin, player::window_plugin, photo::plugin, ui::plugin));
        let mut egui = EguiContext::default();
        let context = egui.get_mut().clone();
        let parts = (Window::default(), PrimaryWindow, egui, EguiInput::default());
        let window = app.world_mut().spawn(parts).id();
        let (texts, glyphs, dots, clipboard) = Default::default();
        let mut harness = Self { app, context, window, texts, glyphs, dots, clipboard };
        harness.rest();
        harness
    }

    pub fn get<R: Resource>(&self) -> &R {
        self.app.world().resource()
    }

    pub fn cursor(&self) -> &CursorOptions {
        self.app.world().get(self.window).unwrap()
    }

    pub fn send(&mut self, message: impl Message) {
        self.app.world_mut().write_message(message);
    }

    pub fn land(&self) -> &Land {
        self.get()
    }

    pub fn seed(&self) -> WorldSeed {
        self.land().generator.seed()
    }

    pub fn recipe(&self) -> &Recipe {
        self.land().generator.recipe()
    }

    pub fn view(&self) -> View {
        *self.get()
    }

    pub fn frame(&mut self, events: Vec<Event>) {
        self.egui_input().events = events;
        self.app.update();
        let events = std::mem::take(&mut self.egui_input().events);
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 720.0)));
        let input = RawInput { screen_rect, events, predicted_dt: 0.1, ..RawInput::default() };
        let mut output = self.context.run_ui(input, |ui| ui::show(self.app.world_mut(), ui.ctx()));
        self.app.world_mut().run_system_cached(write_egui_wants_input_system).unwrap();
        output.textures_delta.clear();
        (self.texts, self.glyphs, self.dots) = Default::default();
        for clipped in output.shapes {
            self.read(clipped.shape, clipped.clip_rect);
        }
        for command in output.platform_output.commands {
            if let OutputCommand::CopyText(text) = command {
                self.clipboard = text;
            }
        }
    }

    fn egui_input(&mut self) -> &mut RawInput {
        &mut self.app.world_mut().get_mut::<EguiInput>(self.window).unwrap().into_inner().0
    }

    fn read(&mut self, shape: Shape, clip: Rect) {
        match shape {
            Shape::Vec(shapes) => shapes.into_iter().for_each(|shape| self.read(shape, clip)),
            Shape::Circle(circle) => self.dots.push(circle.center),
            Shape::Text(text) if clip.contains(text.visual_bounding_rect().center()) => {
                self.texts.push((text.galley.text().to_owned(), text.visual_bounding_rect()));
                self.glyphs.push(text);
            }
            _ => {}
        }
    }

    /// Lets things that open or move come to rest.
    pub fn rest(&mut self) {
        (0..4).for_each(|_| self.frame(Vec::new()));
    }

    pub fn until(&mut self, what: &str, condition: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !condition(self) {
            assert!(start.elapsed() < GIVE_UP, "gave up waiting until {what}: {:?}", self.texts);
            std::thread::sleep(Duration::from_millis(5));
            self.frame(Vec::new());
        }
    }

    pub fn shows(&self, words: &str) -> bool {
        self.texts.iter().any(|(text, _)| text.contains(words))
    }

    /// The middle of the topmost text that is exactly `words`.
    pub fn place_of(&self, words: &str) -> Pos2 {
        let found = self.texts.iter().rfind(|(text, _)| text == words);
        found.unwrap_or_else(|| panic!("no `{words}` among {:?}", self.texts)).1.center()
    }

    pub fn click(&mut self, words: &str) {
        self.drag(&[self.place_of(words)]);
    }

    /// Presses at the first place and releases at the last. With one place it is a click.
    pub fn drag(&mut self, path: &[Pos2]) {
        self.frame(vec![Event::PointerMoved(path[0])]);
        self.button(path[0], ButtonState::Pressed);
        path[1..].iter().for_each(|&place| self.frame(vec![Event::PointerMoved(place)]));
        self.button(path[path.len() - 1], ButtonState::Released);
        self.rest();
    }

    fn button(&mut self, pos: Pos2, state: ButtonState) {
        self.send(MouseButtonInput { button: MouseButton::Left, state, window: self.window });
        let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
        self.frame(vec![Event::PointerButton {
            pos,
            button,
            pressed: state.is_pressed(),
            modifiers,
        }]);
    }

    /// Pushes the mouse to the right, which the game alone sees.
    pub fn push_mouse(&mut self) {
        self.send(MouseMotion { delta: [100.0, 0.0].into() });
        self.rest();
    }

    /// Turns the wheel by a notch, which the game alone sees, with the pointer at `place`.
    pub fn scroll_at(&mut self, place: Pos2) {
        self.frame(vec![Event::PointerMoved(place)]);
        let (unit, phase) = (MouseScrollUnit::Line, TouchPhase::Moved);
        self.send(MouseWheel { unit, x: 0.0, y: 1.0, window: self.window, phase });
        self.rest();
    }

    /// Drags the slider under a name to a share of its length, in several moves.
    pub fn slide(&mut self, name: &str, share: f32) {
        let y = self.place_of(name).y + 17.0;
        let path = [0.5, 0.4, 0.6, share].map(|share| Pos2::new(14.0 + 320.0 * share, y));
        self.drag(&path);
    }

    /// Holds a key down for a frame. It types nothing.
    pub fn press(&mut self, key: KeyCode) {
        for state in [ButtonState::Pressed, ButtonState::Released] {
            self.send_key(key, None, state);
            self.frame(Vec::new());
        }
        self.rest();
    }

    /// Presses keys in turn and lets them go, each with the letter on it, before the next frame.
    pub fn send_chord(&mut self, keys: &[(KeyCode, Option<&str>)]) {
        for &(key, letter) in keys {
            self.send_key(key, letter, ButtonState::Pressed);
        }
        for &(key, letter) in keys.iter().rev() {
            self.send_key(key, letter, ButtonState::Released);
        }
    }

    /// One event of the key at the position `key_code`, for the next frame.
    pub fn send_key(&mut self, key_code: KeyCode, letter: Option<&str>, state: ButtonState) {
        let logical_key = match (key_code, letter) {
            (_, Some(letter)) => Key::Character(letter.into()),
            (KeyCode::ControlLeft, _) => Key::Control,
            (KeyCode::SuperLeft, _) => Key::Super,
            (KeyCode::ShiftLeft, _) => Key::Shift,
            (KeyCode::AltLeft, _) => Key::Alt,
            _ => Key::Unidentified(NativeKey::Unidentified),
        };
        let (text, repeat, window) = (letter.map(Into::into), false, self.window);
        self.send(KeyboardInput { key_code, logical_key, state, text, repeat, window });
    }

    /// Types into the box that shows `words`, letter by letter, and presses Enter.
    pub fn enter(&mut self, words: &str, text: &str) {
        self.click(words);
        text.chars().for_each(|letter| self.frame(vec![Event::Text(letter.into())]));
        self.press(KeyCode::Enter);
    }
}
