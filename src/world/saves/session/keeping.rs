//! The systems that keep every edit, with the land that it was made in.

use bevy::prelude::*;
use bevy::tasks::futures::check_ready;

use super::Game;
use crate::core::modes::CameraMode;
use crate::core::notice::Notice;
use crate::world::saves::name::WorldName;
use crate::world::saves::open_world::OpenWorld;

/// Whoever replaces the land need not think of edits: here it gets those that belong to it.
pub(super) fn follow_land(Game { mut saves, mut land, mut airborne, player, mut notices }: Game) {
    if !land.is_changed() {
        return;
    }
    airborne.land_at_once(&mut saves.current.land);
    saves.current.airborne.clear();
    if !land.is_like(&saves.current.land) {
        let found = saves.find(&land).unwrap_or_else(|error| {
            notices.write(Notice::trouble(error));
            None
        });
        if let Some(name) = found.as_ref().and_then(OpenWorld::name) {
            notices.write(Notice::info(format!("You are back in “{name}”.")));
        } else if !saves.current.land.edits.is_empty() {
            let text = "Your builds stay in the land that they were made in. The Worlds tab can \
                        take you back, or carry them over.";
            notices.write(Notice::info(text));
        }
        let left = Some(saves.current.land.clone()).filter(|left| !left.edits.is_empty());
        saves.left_behind = left.or(saves.left_behind.take()).filter(|left| !left.is_like(&land));
        saves.switch_to(
            found.unwrap_or_else(|| OpenWorld::unnamed(land.unedited(), player.saved(&land))),
        );
        *land = land.with_edits(saves.current.land.edits.clone());
    }
    land.edits = saves.current.land.edits.clone();
}

pub(super) fn autosave(time: Res<Time<Real>>, camera: Res<CameraMode>, mut game: Game) {
    let saves = &mut *game.saves;
    // A land that came in during this frame is another world's, and must not reach this one's file.
    if game.land.is_like(&saves.current.land) {
        saves.current.land = game.land.clone();
        saves.current.airborne.clone_from(&game.airborne.blocks);
        // Photo mode only borrows the camera.
        if *camera == CameraMode::Player {
            saves.current.player = game.player.saved(&game.land);
        }
    }
    if let Some(entries) = saves.listing.as_mut().and_then(check_ready) {
        (saves.entries, saves.listing) = (entries, None);
    }

    let (mut saved, mut is_list_stale) = (Vec::new(), false);
    for world in saves.leaving.iter_mut().chain([&mut saves.current]) {
        let (path, was_failing) = (world.path.clone(), world.trouble.is_some());
        match world.autosave(time.delta_secs(), &saves.library) {
            Some(Ok(entry)) => {
                if world.warning.is_none() && (was_failing || path.as_ref() != Some(&entry.path)) {
                    let name = WorldName::of_file(&entry.path);
                    game.notices.write(Notice::info(format!("Saved as “{name}”.")));
                }
                saved.push(entry);
            }
            Some(Err(error)) => {
                let text =
                    format!("{error:#}. Your edits are kept, and saving will be tried again.");
                game.notices.write(Notice::trouble(text));
            }
            None => {}
        }
        is_list_stale |= world.warning.is_some();
        game.notices.write_batch(world.warning.take().map(Notice::trouble));
    }
    saves.leaving.retain(|world| !world.is_saved());
    saved.into_iter().for_each(|entry| saves.note(entry));
    if is_list_stale {
        saves.list();
    }
    saves.publish();
    saves.record_place(time.delta_secs());
}
