//! Recipe files: opening, saving, dropping on the window, and reloading when an editor saves.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use bevy::prelude::*;
use bevy::time::common_conditions::on_real_timer;
use bevy_egui::egui::{Align2, Ui};
use blockpath_worldgen::recipe::Recipe;
use egui_file_dialog::{DialogMode, FileDialog};

use super::{Lab, Origin};
use crate::core::notice::Notice;
use crate::core::schedule::GameSystems;
use crate::io::{output, ron_file};
use crate::ui::file_dialog::show_file_dialog;

/// How often the open file is looked at.
const WATCH_PERIOD: Duration = Duration::from_millis(300);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<RecipeFile>().add_systems(Startup, adopt_first_file).add_systems(
        Update,
        (open_dropped, reload.run_if(on_real_timer(WATCH_PERIOD)))
            .chain()
            .before(GameSystems::Load),
    );
}

/// The recipe file that is open, if any.
#[derive(Resource, Default)]
pub struct RecipeFile {
    watched: Option<(PathBuf, Stamp)>,
    dialog: Option<FileDialog>,
}

/// When a file was written, and its size. `None` while there is no such file.
type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

fn origin(path: &Path, recipe: Recipe) -> Origin {
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    Origin { name, recipe: Arc::new(recipe) }
}

impl RecipeFile {
    /// The file that `--recipe` names, unless that is a preset.
    pub fn named(name_or_path: Option<&Path>) -> Self {
        let file = name_or_path.filter(|name| Recipe::preset(&name.to_string_lossy()).is_err());
        Self { watched: file.map(|path| (path.to_owned(), stamp(path))), dialog: None }
    }

    pub(in crate::ui) fn path(&self) -> Option<&Path> {
        self.watched.as_ref().map(|(path, _)| path.as_path())
    }

    pub(in crate::ui) fn close(&mut self) {
        self.watched = None;
    }

    /// Lets the player choose a file to open, or to save as.
    pub(in crate::ui) fn ask(&mut self, mode: DialogMode) {
        let mut dialog = FileDialog::new()
            .anchor(Align2::CENTER_CENTER, [0.0, 0.0])
            .add_file_filter_extensions("Recipes", vec!["ron"])
            .default_file_filter("Recipes")
            .add_save_extension("Recipe", "ron")
            .default_save_extension("Recipe")
            .default_file_name("my-world.ron");
        if let Some(folder) = self.path().and_then(Path::parent).filter(|folder| folder.is_dir()) {
            dialog = dialog.initial_directory(folder.to_owned());
        }
        match mode {
            DialogMode::SaveFile => dialog.save_file(),
            _ => dialog.pick_file(),
        }
        self.dialog = Some(dialog);
    }

    /// A wrong file is watched too, so that mending it is enough.
    fn open(&mut self, path: PathBuf, lab: &mut Lab) -> Notice {
        self.watched = Some((path.clone(), stamp(&path)));
        match Recipe::load(&path) {
            Ok(recipe) => {
                lab.start_from(origin(&path, recipe));
                Notice::info(format!("Loaded {}", lab.origin.name))
            }
            Err(error) => Notice::trouble(lab.problem.insert(error.to_string())),
        }
    }

    fn save(&mut self, path: PathBuf, lab: &mut Lab) -> Notice {
        let recipe = Recipe::clone(&lab.blueprint().recipe);
        let text = recipe.to_commented_ron();
        if let Err(error) = output::write_whole(&path, |file| Ok(file.write_all(text.as_bytes())?))
        {
            return Notice::trouble(error);
        }
        lab.origin = origin(&path, recipe);
        self.watched = Some((path.clone(), stamp(&path)));
        Notice::info(format!("Saved {}", path.display()))
    }
}

pub fn show_dialog(
    InMut(ui): InMut<Ui>,
    mut file: ResMut<RecipeFile>,
    mut lab: ResMut<Lab>,
    mut notices: MessageWriter<Notice>,
) {
    let Some(dialog) = &mut file.dialog else { return };
    show_file_dialog(ui.ctx(), dialog);
    let (Some(path), mode) = (dialog.take_picked(), dialog.mode()) else { return };
    notices.write(match mode {
        DialogMode::SaveFile => file.save(path, &mut lab),
        _ => file.open(path, &mut lab),
    });
}

/// Leaves the draft alone, so that what `--set` changed shows as changed.
fn adopt_first_file(file: Res<RecipeFile>, mut lab: ResMut<Lab>) {
    if let Some(path) = file.path()
        && let Ok(recipe) = Recipe::load(path)
    {
        lab.origin = origin(path, recipe);
    }
}

fn open_dropped(
    mut drops: MessageReader<FileDragAndDrop>,
    mut file: ResMut<RecipeFile>,
    mut lab: ResMut<Lab>,
    mut notices: MessageWriter<Notice>,
) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf: path, .. } = drop
            && ron_file::is_one(path)
        {
            notices.write(file.open(path.clone(), &mut lab));
        }
    }
}

fn reload(mut file: ResMut<RecipeFile>, mut lab: ResMut<Lab>, mut notices: MessageWriter<Notice>) {
    // Some editors remove a file for a moment while they save it.
    if let Some((path, seen)) = file.watched.clone()
        && stamp(&path).is_some_and(|now| Some(now) != seen)
    {
        notices.write(file.open(path, &mut lab));
    }
}
