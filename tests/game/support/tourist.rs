//! Reads and works the real window by its words.
//!
//! The interface with no window gets the same input as the real one, and tells where each word lies
//! and how it looks. Whether the word shows is then judged from the screen's pixels alone.

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use bevy::prelude::KeyCode;
use bevy_egui::egui::epaint::TextShape;
use bevy_egui::egui::{Context, Event, Pos2, vec2};
use blockpath::world::saves::{Library, Saves};
use image::RgbaImage;
use tempfile::TempDir;

use super::GIVE_UP;
use super::screen::Screen;
use super::ui_harness::{UiHarness, ui_harness};

/// A glyph is there if the brightness of the screen correlates with its ink at least this well.
const LEGIBLE: f32 = 0.88;

/// A visitor to seed 7, at the game's first start.
pub struct Tourist {
    pub screen: Screen,
    /// The same game with no window.
    pub twin: UiHarness,
    /// The screen as it was before the latest input.
    before: RgbaImage,
    /// Where pictures go, if anywhere.
    folder: Option<PathBuf>,
    pictures: usize,
    _homes: [TempDir; 2],
}

/// How a text looks on the screen.
#[derive(Default)]
struct Stencil {
    /// The pixels of each glyph's box. Boxes overlap.
    glyphs: Vec<Vec<[u32; 2]>>,
    ink: HashMap<[u32; 2], f32>,
}

impl Tourist {
    pub fn arrive() -> Self {
        let (home, (mut twin, twins_home)) = (tempfile::tempdir().unwrap(), ui_harness());
        let screen =
            Screen::play(home.path(), &["--seed", "7", "--quality", "low", "--view", "128"]);
        let library = Library(twins_home.path().join("worlds"));
        Saves::unnamed(library, twin.land().clone()).install(&mut twin.app);
        twin.press(KeyCode::F1);
        let folder = std::env::var_os("TOUR_PICTURES").map(PathBuf::from);
        let before = RgbaImage::new(1280, 720);
        Self { screen, twin, before, folder, pictures: 0, _homes: [home, twins_home] }
    }

    /// Presses a letter, a digit, or a key that X11 and Bevy call alike.
    pub fn press(&mut self, key: KeyCode) -> &mut Self {
        let name = format!("{key:?}");
        let letter = name.strip_prefix("Key").or(name.strip_prefix("Digit"));
        self.xdotool(&format!("key {}", letter.map_or(name.clone(), str::to_lowercase)));
        self.twin.press(key);
        self
    }

    /// Clicks the text box that shows `prompt`, and types once its white rim says that it listens.
    pub fn write(&mut self, prompt: &str, word: &str) -> &mut Self {
        let place = self.click(prompt).twin.place_of(prompt);
        self.until("the box has the keys", |Self { screen, .. }| {
            let across = screen.part([place.x as i16, place.y as i16 - 14], [1, 28]);
            across.pixels().any(|pixel| pixel.0 == [255; 4])
        });
        self.xdotool(&format!("type {word}"));
        self.twin.frame(vec![Event::Text(word.to_owned())]);
        self
    }

    pub fn point_at(&mut self, place: Pos2) -> &mut Self {
        self.xdotool(&format!("mousemove {:.0} {:.0}", place.x, place.y));
        self.twin.frame(vec![Event::PointerMoved(place)]);
        self
    }

    pub fn click_at(&mut self, place: Pos2) -> &mut Self {
        self.xdotool(&format!("mousemove {:.0} {:.0} click 1", place.x, place.y));
        self.twin.drag(&[place]);
        self
    }

    /// Holds the button down, as a slider needs, until [`Tourist::let_go`].
    pub fn hold_at(&mut self, place: Pos2) -> &mut Self {
        self.xdotool(&format!("mousemove {:.0} {:.0} mousedown 1", place.x, place.y));
        self.twin.drag(&[place]);
        self
    }

    pub fn let_go(&mut self) -> &mut Self {
        self.screen.xdotool("mouseup 1");
        self
    }

    /// Waits for a text that is exactly `words`, and clicks it.
    pub fn click(&mut self, words: &str) -> &mut Self {
        self.find(words, |text| text == words);
        self.click_at(self.twin.place_of(words))
    }

    /// Waits for a text with `words` in it.
    pub fn reads(&mut self, words: &str) -> &mut Self {
        self.find(words, |text| text.contains(words));
        self
    }

    /// Waits for a text with `words` in it, which the latest input must have brought.
    pub fn shows(&mut self, words: &str) -> &mut Self {
        let stencil = self.find(words, |text| text.contains(words));
        assert!(!stencil.is_in(&self.before, [0, 0]), "`{words}` showed before the input");
        self
    }

    /// Presses a key, and waits until the text with `words` in it has gone.
    pub fn dismiss(&mut self, words: &str, key: KeyCode) -> &mut Self {
        let stencil = self.find(words, |text| text.contains(words));
        self.press(key).until(&format!("`{words}` has gone"), |it| !stencil.is_on(&it.screen))
    }

    /// Waits for anything else. The screen at a failure is among the pictures.
    pub fn until(&mut self, what: &str, mut condition: impl FnMut(&Self) -> bool) -> &mut Self {
        let start = Instant::now();
        while !condition(self) {
            if start.elapsed() > GIVE_UP {
                self.picture("failure");
                panic!("gave up waiting until {what}\n{}", self.screen.log());
            }
            std::thread::sleep(Duration::from_millis(40));
            self.twin.frame(Vec::new());
        }
        self
    }

    /// Writes the screen to the folder that `TOUR_PICTURES` names, if it is set.
    pub fn picture(&mut self, name: &str) -> &mut Self {
        if let Some(folder) = &self.folder {
            // Cards fade in, and thumbnails come late. No check depends on this.
            std::thread::sleep(Duration::from_secs(1));
            self.pictures += 1;
            std::fs::create_dir_all(folder).unwrap();
            let file = format!("{:02}-{}.png", self.pictures, name.to_lowercase());
            self.screen.picture().save(folder.join(file)).unwrap();
        }
        self
    }

    /// Gives input to the real window alone.
    pub fn xdotool(&mut self, arguments: &str) -> &mut Self {
        self.before = self.screen.picture();
        self.screen.xdotool(arguments);
        self
    }

    /// Waits until the screen shows the topmost text that is wanted.
    fn find(&mut self, words: &str, is_wanted: impl Fn(&str) -> bool) -> Stencil {
        let mut found = None;
        self.twin.rest();
        self.until(&format!("the screen shows `{words}`"), |Self { screen, twin, .. }| {
            let text = twin.glyphs.iter().rfind(|text| is_wanted(text.galley.text()));
            found = text.map(|text| Stencil::of(text, &twin.context));
            found.as_ref().is_some_and(|stencil| stencil.is_on(screen))
        });
        found.unwrap()
    }
}

impl Stencil {
    fn of(text: &TextShape, context: &Context) -> Self {
        let (atlas, mut stencil) = (context.fonts(|fonts| fonts.image()), Self::default());
        for row in &text.galley.rows {
            let corners = &row.visuals.mesh.vertices[row.visuals.glyph_vertex_range.clone()];
            for [first, _, _, last] in corners.as_chunks::<4>().0 {
                let corner = (text.pos.round() + row.pos.to_vec2() + first.pos.to_vec2()).round();
                let (size, mut pixels) = (last.uv - first.uv, Vec::new());
                let ([left, top], width) = ([corner.x as u32, corner.y as u32], size.x as u32);
                for y in 0..size.y as u32 {
                    // A margin of a pixel gives the solid box of an "I" something to stand out from.
                    pixels.extend((left - 1..=left + width).map(|x| [x, top + y]));
                    for x in 0..width {
                        let texel = first.uv + vec2(x as f32, y as f32);
                        let ink = atlas[(texel.x as usize, texel.y as usize)].a();
                        *stencil.ink.entry([left + x, top + y]).or_default() += f32::from(ink);
                    }
                }
                stencil.glyphs.push(pixels);
            }
        }
        stencil
    }

    fn is_on(&self, screen: &Screen) -> bool {
        let along = |axis: usize| self.glyphs.iter().flatten().map(move |at| at[axis]);
        let corner = [0, 1].map(|axis| along(axis).min().unwrap());
        let size = [0, 1].map(|axis| (along(axis).max().unwrap() + 1 - corner[axis]) as u16);
        self.is_in(&screen.part(corner.map(|it| it as i16), size), corner)
    }

    /// Whether every glyph shows, light on dark, in a picture of the screen from `corner` onwards.
    fn is_in(&self, picture: &RgbaImage, corner: [u32; 2]) -> bool {
        let green = |&[x, y]: &[u32; 2]| f32::from(picture[(x - corner[0], y - corner[1])][1]);
        self.glyphs.iter().all(|pixels| {
            let ink = pixels.iter().map(|at| self.ink.get(at).copied().unwrap_or(0.0));
            correlation(pixels.iter().map(green).collect(), ink.collect()) > LEGIBLE
        })
    }
}

/// Pearson's coefficient, or 0 if either series is flat.
fn correlation(mut first: Vec<f32>, mut second: Vec<f32>) -> f32 {
    for series in [&mut first, &mut second] {
        let mean = series.iter().sum::<f32>() / series.len() as f32;
        series.iter_mut().for_each(|value| *value -= mean);
    }
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    dot(&first, &second) / (dot(&first, &first) * dot(&second, &second)).sqrt().max(1.0)
}
