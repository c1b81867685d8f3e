//! Quits when the player asks to, unless that would lose edits.

use std::path::PathBuf;

use bevy::prelude::*;

use super::Saves;
use crate::io::terminal::note;
use crate::world::saves::library::Library;
use crate::world::saves::rescue::is_rescued;

/// The player wants to end the game.
#[derive(Message, Clone, Debug)]
pub enum Quit {
    /// Once every edit is saved.
    Saving,
    /// Once the worlds that cannot be saved are in this folder instead.
    SavingIn(PathBuf),
    /// Without the edits that cannot be saved.
    Discarding,
}

/// Why a [`Quit`] was refused. It is there until the player has chosen what to do.
#[derive(Resource, Debug)]
pub struct QuitRefused(pub String);

pub(super) fn quit(
    mut wishes: MessageReader<Quit>,
    mut saves: ResMut<Saves>,
    mut commands: Commands,
) {
    let Some(wish) = wishes.read().last() else { return };
    match saves.prepare_to(wish) {
        Ok(()) => _ = commands.write_message(AppExit::Success),
        Err(error) => commands.insert_resource(QuitRefused(format!("{error:#}"))),
    }
}

/// The save that dropping [`Saves`] makes comes too late to set the exit status.
pub(super) fn save_on_exit(mut saves: ResMut<Saves>, mut exit: MessageWriter<AppExit>) {
    _ = saves.flush();
    saves.current.warning.take().inspect(|text| note(text));
    saves.publish();
    saves.final_save.run();
    if !saves.final_save.went_well() {
        exit.write(AppExit::error());
    }
}

impl Saves {
    fn prepare_to(&mut self, wish: &Quit) -> anyhow::Result<()> {
        for world in self.leaving.iter_mut().chain([&mut self.current]) {
            let is_stranded = world.path.as_deref().is_some_and(is_rescued);
            let saved = match is_stranded {
                true => world.save_as(&self.library, None),
                false => world.save_now(&self.library),
            };
            let Err(error) = saved else { continue };
            match wish {
                _ if !is_stranded && !world.has_unsaved_edits() => {}
                Quit::Saving => return Err(error),
                Quit::SavingIn(folder) => {
                    world.save_as(&Library(folder.clone()), None)?;
                    world
                        .path
                        .as_ref()
                        .inspect(|path| note(format_args!("saved {}", path.display())));
                }
                Quit::Discarding => self.final_save.discard_unsaved(),
            }
        }
        Ok(())
    }
}
