//! The panel's tab of saved worlds.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use bevy::prelude::*;
use bevy_egui::egui::{
    Button, ColorImage, Image, Key, Label, RichText, Sense, TextEdit, TextureHandle,
    TextureOptions, Ui, vec2,
};

use crate::ui::side::AddTab;
use crate::ui::theme::{ACCENT, TROUBLE, WELL};
use crate::ui::widgets::{hint, section, wide};
use crate::world::saves::{Entry, SaveCommand, Saves, WorldName, thumbnail};

/// In points.
const THUMBNAIL: [f32; 2] = [108.0, 72.0];

pub(super) fn plugin(app: &mut App) {
    app.add_tab("💾", "Worlds", show);
}

/// What the tab remembers from frame to frame.
#[derive(Default)]
struct WorldsTab {
    /// The name that is being typed for the world that has none.
    new_name: String,
    question: Option<(PathBuf, Question)>,
    /// Each with the time of the save that it is from.
    thumbnails: HashMap<PathBuf, (SystemTime, Option<TextureHandle>)>,
    command: Option<SaveCommand>,
}

enum Question {
    NewName(String),
    ReallyDelete,
}

fn show(
    InMut(ui): InMut<Ui>,
    saves: Option<Res<Saves>>,
    mut commands: Commands,
    mut tab: Local<WorldsTab>,
) {
    let Some(saves) = saves else { return };
    tab.this_world(ui, &saves);
    section(ui, "Saved worlds");
    if saves.entries.is_empty() {
        hint(ui, "There are none yet.");
    }
    for entry in &saves.entries {
        ui.push_id(&entry.path, |ui| tab.entry(ui, entry, saves.path() == Some(&entry.path)));
    }
    hint(ui, format!("They are in {}", saves.library.0.display()));
    if let Some(command) = tab.command.take() {
        commands.write_message(command);
    }
}

impl WorldsTab {
    fn this_world(&mut self, ui: &mut Ui, saves: &Saves) {
        section(ui, "This world");
        if let Some(name) = saves.current.name() {
            ui.add(Label::new(RichText::new(name.to_string()).heading()).truncate());
            hint(ui, "It saves itself as you play.");
        } else {
            hint(ui, "It is saved at your first edit, or now if you name it.");
            if let Some(name) = ask_name(ui, &mut self.new_name, "Save") {
                (self.command, self.new_name) = (Some(SaveCommand::Keep(name)), String::new());
            }
        }
        if let Some(trouble) = &saves.current.trouble {
            ui.colored_label(TROUBLE, format!("The latest edits are not saved yet: {trouble}"));
        }
        if saves.are_carrying() {
            ui.spinner();
        } else if saves.left_behind.is_some() {
            hint(
                ui,
                "Your builds are in the land that you left. They can be copied onto this one.",
            );
            if wide(ui, Button::new("Carry my blocks over")).clicked() {
                self.command = Some(SaveCommand::CarryOver);
            }
        }
    }

    fn entry(&mut self, ui: &mut Ui, entry: &Entry, is_current: bool) {
        let name = WorldName::of_file(&entry.path).to_string();
        ui.horizontal_top(|ui| {
            let (rect, picture) = ui.allocate_exact_size(THUMBNAIL.into(), Sense::CLICK);
            ui.painter().rect_filled(rect, 5.0, WELL);
            if let Some(texture) = self.thumbnail(ui, entry).filter(|_| ui.is_rect_visible(rect)) {
                Image::new(texture).corner_radius(5).paint_at(ui, rect);
            }
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing = vec2(4.0, 2.0);
                let title = RichText::new(&name).strong();
                ui.add(Label::new(if is_current { title.color(ACCENT) } else { title }).truncate());
                match &entry.summary {
                    Ok(summary) => {
                        let played = jiff::Zoned::try_from(entry.played).unwrap_or_default();
                        let when = played.strftime("%-d %b %Y, %H:%M");
                        hint(
                            ui,
                            format!(
                                "{when}\nSeed {}, edited chunks: {}",
                                summary.seed, summary.chunks
                            ),
                        );
                    }
                    Err(why) => _ = ui.colored_label(TROUBLE, format!("Cannot be opened: {why}")),
                }
                ui.horizontal(|ui| {
                    ui.spacing_mut().button_padding.x = 5.0;
                    let (path, readable) = (entry.path.clone(), entry.summary.is_ok());
                    let mut button = |text, enabled| {
                        ui.add_enabled(enabled, Button::new(RichText::new(text).small())).clicked()
                    };
                    if button("Continue", readable && !is_current) || picture.clicked() {
                        self.command = Some(SaveCommand::Continue(path.clone()));
                    }
                    if button("Rename", readable) {
                        self.question = Some((path.clone(), Question::NewName(name.clone())));
                    }
                    if button("Copy", readable) {
                        self.command = Some(SaveCommand::Copy(path.clone()));
                    }
                    if button("Delete", true) {
                        self.question = Some((path, Question::ReallyDelete));
                    }
                });
            });
        });
        self.ask(ui, &entry.path);
    }

    fn ask(&mut self, ui: &mut Ui, about: &Path) {
        let Some((path, question)) = self.question.as_mut().filter(|it| it.0 == about) else {
            return;
        };
        let command = match question {
            Question::NewName(text) => {
                ask_name(ui, text, "Rename").map(|name| SaveCommand::Rename(path.clone(), name))
            }
            Question::ReallyDelete => {
                ui.label("Delete this world and all that is built in it? This cannot be undone.");
                let delete = Button::new(RichText::new("Delete for good").color(TROUBLE));
                wide(ui, delete).clicked().then(|| SaveCommand::Delete(path.clone()))
            }
        };
        if wide(ui, Button::new("Cancel")).clicked() || command.is_some() {
            let changes_nothing = matches!(&command, Some(SaveCommand::Rename(_, name)) if *name == WorldName::of_file(about));
            (self.command, self.question) = (command.filter(|_| !changes_nothing), None);
        }
    }

    fn thumbnail(&mut self, ui: &Ui, entry: &Entry) -> Option<&TextureHandle> {
        let load = || {
            let picture = thumbnail::read(&entry.summary.as_ref().ok()?.thumbnail)?;
            let size = [picture.width(), picture.height()].map(|side| side as usize);
            let picture = ColorImage::from_rgb(size, &picture);
            Some(ui.ctx().load_texture("world", picture, TextureOptions::LINEAR))
        };
        if self.thumbnails.get(&entry.path).is_none_or(|(played, _)| *played != entry.played) {
            self.thumbnails.insert(entry.path.clone(), (entry.played, load()));
        }
        self.thumbnails[&entry.path].1.as_ref()
    }
}

/// A box for a name, and a button that takes it.
fn ask_name(ui: &mut Ui, text: &mut String, verb: &str) -> Option<WorldName> {
    let name = text.parse::<WorldName>();
    let line = ui.horizontal(|ui| {
        let width = ui.available_width() - 80.0;
        let field = ui.add(TextEdit::singleline(text).hint_text("A name").desired_width(width));
        let entered = field.lost_focus() && ui.input(|it| it.key_pressed(Key::Enter));
        ui.add_enabled(name.is_ok(), Button::new(verb)).clicked() || entered
    });
    if let (Err(why), false) = (&name, text.trim().is_empty()) {
        ui.colored_label(TROUBLE, why);
    }
    name.ok().filter(|_| line.inner)
}
