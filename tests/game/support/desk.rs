//! The interface with no window: real widgets, found by their words and worked with made-up input.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use bevy::prelude::{App, FileDragAndDrop};
use bevy::time::TimePlugin;
use bevy_egui::egui::{
    Context, Event, Key, Modifiers, OutputCommand, PointerButton, Pos2, RawInput, Rect, Shape, vec2,
};
use blockpath::building::Target;
use blockpath::inside;
use blockpath::land::Land;
use blockpath::panel::{self, Keepsakes};
use blockpath::player::{FlightSpeed, Gait, Intent};
use blockpath::preferences::Preferences;
use blockpath::quality::Quality;
use blockpath::view::{DayLength, View};
use blockpath_worldgen::recipe::Recipe;
use blockpath_worldgen::seed::WorldSeed;

/// Only a hang should ever take this long.
const GIVE_UP: Duration = Duration::from_secs(60);

pub struct Desk {
    pub app: App,
    pub context: Context,
    /// Every piece of text that the last frame showed, and where.
    pub texts: Vec<(String, Rect)>,
    /// The middle of every dot and handle that it showed.
    pub dots: Vec<Pos2>,
    pub clipboard: String,
}

impl Desk {
    /// Seed 7 from its spawn point, with its data in `folder`.
    pub fn new(folder: &Path) -> Self {
        let land = Land::new(WorldSeed(7), Arc::default());
        let (pose, weather) = (land.spawn(), Default::default());
        let mut app = App::new();
        app.insert_resource(View { pose, weather, quality: Quality::Low, radius: 4096 })
            .insert_resource(land)
            .insert_resource(Preferences { help_seen: true, ..Preferences::default() })
            .insert_resource(Keepsakes::open(folder))
            .init_resource::<DayLength>()
            .init_resource::<FlightSpeed>()
            .insert_resource(Gait::Flying)
            .add_message::<FileDragAndDrop>()
            .init_resource::<Intent>()
            .init_resource::<Target>()
            .add_plugins((TimePlugin, inside::plugin, panel::plugin));
        let (context, texts, dots, clipboard) = Default::default();
        let mut desk = Self { app, context, texts, dots, clipboard };
        desk.rest();
        desk
    }

    pub fn land(&self) -> &Land {
        self.app.world().resource()
    }

    pub fn seed(&self) -> WorldSeed {
        self.land().generator.seed()
    }

    pub fn recipe(&self) -> &Recipe {
        self.land().generator.recipe()
    }

    pub fn view(&self) -> View {
        *self.app.world().resource()
    }

    pub fn frame(&mut self, events: Vec<Event>) {
        self.app.update();
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 720.0)));
        let input = RawInput { screen_rect, events, predicted_dt: 0.1, ..RawInput::default() };
        let mut output =
            self.context.run_ui(input, |ui| panel::show(self.app.world_mut(), ui.ctx()));
        output.textures_delta.clear();
        (self.texts, self.dots) = Default::default();
        for clipped in output.shapes {
            self.read(clipped.shape, clipped.clip_rect);
        }
        for command in output.platform_output.commands {
            if let OutputCommand::CopyText(text) = command {
                self.clipboard = text;
            }
        }
    }

    fn read(&mut self, shape: Shape, clip: Rect) {
        match shape {
            Shape::Vec(shapes) => shapes.into_iter().for_each(|shape| self.read(shape, clip)),
            Shape::Circle(circle) => self.dots.push(circle.center),
            Shape::Text(text) if clip.contains(text.visual_bounding_rect().center()) => {
                self.texts.push((text.galley.text().to_owned(), text.visual_bounding_rect()));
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
        self.drag(PointerButton::Primary, &[self.place_of(words)]);
    }

    /// Presses at the first place and releases at the last. With one place it is a click.
    pub fn drag(&mut self, button: PointerButton, path: &[Pos2]) {
        let modifiers = Modifiers::NONE;
        let event = |pos, pressed| vec![Event::PointerButton { pos, button, pressed, modifiers }];
        self.frame(vec![Event::PointerMoved(path[0])]);
        self.frame(event(path[0], true));
        path[1..].iter().for_each(|&place| self.frame(vec![Event::PointerMoved(place)]));
        self.frame(event(path[path.len() - 1], false));
        self.rest();
    }

    /// Drags the slider under a name to a share of its length, in several moves.
    pub fn slide(&mut self, name: &str, share: f32) {
        let y = self.place_of(name).y + 17.0;
        let path = [0.5, 0.4, 0.6, share].map(|share| Pos2::new(14.0 + 320.0 * share, y));
        self.drag(PointerButton::Primary, &path);
    }

    pub fn press(&mut self, key: Key) {
        let (physical_key, modifiers) = (None, Modifiers::NONE);
        let event = |pressed| Event::Key { key, physical_key, pressed, repeat: false, modifiers };
        self.frame(vec![event(true), event(false)]);
        self.rest();
    }

    /// Types into the box that shows `words`, letter by letter, and presses Enter.
    pub fn enter(&mut self, words: &str, text: &str) {
        self.click(words);
        text.chars().for_each(|letter| self.frame(vec![Event::Text(letter.into())]));
        self.press(Key::Enter);
    }
}
