//! Carries out what the player asks of the saved worlds.

use std::path::{Path, PathBuf};

use anyhow::Context;
use bevy::prelude::*;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task};
use blockpath_voxel::edit::Edits;

use super::{Game, Saves};
use crate::core::notice::Notice;
use crate::world::land::Land;
use crate::world::saves::carry::carry;
use crate::world::saves::contents::SavedWorld;
use crate::world::saves::error::SaveError;
use crate::world::saves::file::SaveFile;
use crate::world::saves::library::Library;
use crate::world::saves::name::WorldName;
use crate::world::saves::open_world::OpenWorld;

/// Something that the player asks of the saved worlds.
#[derive(Message, Clone, Debug)]
pub enum SaveCommand {
    /// Plays the world in this file, from where it was left.
    Continue(PathBuf),
    /// Gives the world that is being played a file, although it has no edits.
    Keep(WorldName),
    /// Renames the world in this file.
    Rename(PathBuf, WorldName),
    /// Copies the world in this file.
    Copy(PathBuf),
    /// Deletes this file for good.
    Delete(PathBuf),
    /// Copies the player's blocks here from the land that was left behind.
    CarryOver,
}

/// The work of carrying blocks over from the land that was left behind.
pub(super) struct Carrying {
    /// Gives the land with those blocks, and their number.
    task: Task<(Land, usize)>,
    began_with: Edits,
}

pub(super) fn obey(mut commands: MessageReader<SaveCommand>, mut game: Game) {
    for command in commands.read() {
        if let Err(error) = game.obey(command) {
            game.notices.write(Notice::trouble(error));
        }
        game.saves.list();
    }
}

impl Game<'_, '_> {
    fn obey(&mut self, command: &SaveCommand) -> anyhow::Result<()> {
        let saves = &mut *self.saves;
        let is_current = |saves: &Saves, path: &Path| saves.path() == Some(path);
        let failed = |verb, path: &Path| format!("cannot {verb} “{}”", WorldName::of_file(path));
        match command {
            SaveCommand::Continue(path) if is_current(saves, path) => {}
            SaveCommand::Continue(path) => {
                let left = saves.leaving.iter().position(|world| world.path.as_ref() == Some(path));
                let world =
                    left.map_or_else(|| OpenWorld::open(path), |at| Ok(saves.leaving.remove(at)))?;
                self.airborne.land_at_once(&mut saves.current.land);
                self.player.restore(&world.player);
                (*self.land, saves.left_behind) = (world.land.clone(), None);
                saves.switch_to(world);
            }
            SaveCommand::Keep(name) => {
                saves.keep_as(name.clone(), self.player.saved(&self.land))?
            }
            SaveCommand::Rename(path, name) => {
                saves.flush()?;
                let target = path.with_file_name(name.file_name());
                let renamed = match is_current(saves, path) {
                    true => saves.current.rename(&target),
                    false => SaveFile::open(path).and_then(|(mut file, _)| file.rename(&target)),
                };
                renamed.with_context(|| failed("rename", path))?;
            }
            SaveCommand::Copy(path) => {
                saves.flush()?;
                copy(&saves.library, path).with_context(|| failed("copy", path))?;
            }
            SaveCommand::Delete(path) => {
                // Deleting is how a full disk gets room, so a failed save must not stop it.
                _ = saves.flush();
                saves.leaving.retain(|world| world.path.as_ref() != Some(path));
                if is_current(saves, path) {
                    *self.land = self.land.unedited();
                    saves.current =
                        OpenWorld::unnamed(self.land.clone(), self.player.saved(&self.land));
                }
                delete(path).with_context(|| failed("delete", path))?;
            }
            SaveCommand::CarryOver => saves.start_carrying(&self.land),
        }
        Ok(())
    }
}

impl Saves {
    fn start_carrying(&mut self, land: &Land) {
        self.carrying = self.left_behind.clone().map(|from| {
            let to = land.at_full_size();
            let task = AsyncComputeTaskPool::get().spawn(async move { carry(&from, to) });
            Carrying { task, began_with: land.edits.clone() }
        });
    }
}

fn copy(library: &Library, path: &Path) -> Result<(), SaveError> {
    library.add(&WorldName::of_file(path), &SavedWorld::read(path)?.into()).map(drop)
}

fn delete(path: &Path) -> Result<(), SaveError> {
    match SaveFile::open(path) {
        Err(SaveError::InUse) => Err(SaveError::InUse),
        _ => Ok(std::fs::remove_file(path)?),
    }
}

pub(super) fn finish_carrying(Game { mut saves, mut land, mut notices, .. }: Game) {
    let Some(Carrying { task, began_with }) = &mut saves.carrying else { return };
    let Some((carried, count)) = check_ready(task) else { return };
    if !land.edits.is_same(began_with) {
        return saves.start_carrying(&land);
    }
    *land = land.with_edits(carried.edits);
    (saves.current.land, saves.carrying, saves.left_behind) = (land.clone(), None, None);
    notices.write(Notice::info(format!("{count} blocks were carried over.")));
}
