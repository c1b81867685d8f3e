//! Keeps each land's edits with its own seed and recipe, and carries out the player's orders.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, IoTaskPool, Task, block_on};
use bevy::window::ExitSystems;
use blockpath_voxel::edit::Edits;
use blockpath_worldgen::recipe::Recipe;
use blockpath_worldgen::seed::WorldSeed;

use super::carry::carry;
use super::open_world::OpenWorld;
use super::player::Player;
use super::{
    Entry, Library, SaveError, SaveFile, SavedPlayer, SavedWorld, Snapshot, Summary, WorldName,
};
use crate::game::Step;
use crate::land::Land;
use crate::nature::Airborne;
use crate::panel::Notice;
use crate::photo::{PhotoMode, is_photographing};

/// The world that is being played, and the others that there are.
#[derive(Resource)]
pub struct Saves {
    pub(super) library: Library,
    pub(super) current: OpenWorld,
    /// Worlds that have been left, until their last save is done.
    leaving: Vec<OpenWorld>,
    /// The file that was last played with each seed and recipe. Other files may have the same.
    visited: Vec<(WorldSeed, Arc<Recipe>, PathBuf)>,
    /// The library's worlds, the latest first.
    pub(super) entries: Vec<Entry>,
    listing: Option<Task<Vec<Entry>>>,
    /// The last land with edits that a new seed or recipe replaced.
    pub(super) left_behind: Option<Land>,
    /// The work of carrying blocks over from there, and the edits that it started from.
    pub(super) carrying: Option<(Task<(Land, usize)>, Edits)>,
}

/// Something that the player asks of the saved worlds.
#[derive(Message, Clone, Debug)]
pub enum Order {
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

impl Saves {
    /// Starts in `land`, which gets a file at its first edit.
    pub fn unnamed(library: Library, land: Land) -> Self {
        Self::new(library, OpenWorld::unnamed(land, SavedPlayer::default()))
    }

    /// Starts in the world in a file.
    pub fn open(library: Library, path: &Path) -> anyhow::Result<Self> {
        Ok(Self::new(library, OpenWorld::open(path)?))
    }

    fn new(library: Library, current: OpenWorld) -> Self {
        let (leaving, visited, entries, listing, left_behind, carrying) = default();
        Self { library, current, leaving, visited, entries, listing, left_behind, carrying }
    }

    /// The land that is being played.
    pub fn land(&self) -> &Land {
        &self.current.land
    }

    /// The player as they are saved, if this world has a file.
    pub fn player(&self) -> Option<&SavedPlayer> {
        self.current.path.as_ref().map(|_| &self.current.player)
    }

    /// The file of the world that is being played.
    pub fn path(&self) -> Option<&Path> {
        self.current.path.as_deref()
    }

    /// Whether every edit is in a file.
    pub fn are_up_to_date(&self) -> bool {
        self.leaving.is_empty() && self.current.is_saved() && self.carrying.is_none()
    }

    /// Gives an unnamed world its file now.
    pub fn keep_as(&mut self, name: WorldName, player: SavedPlayer) -> anyhow::Result<()> {
        self.current.player = player;
        self.current.save_now(&self.library, Some(name))
    }

    /// Lets `app`, whose land must be [`Saves::land`], save.
    pub fn install(self, app: &mut App) {
        if let Some(player) = self.player() {
            app.insert_resource(player.gait).insert_resource(player.hotbar.clone());
        }
        app.insert_resource(self)
            .add_message::<Order>()
            .add_message::<Notice>()
            .add_systems(Startup, |mut saves: ResMut<Self>| saves.list())
            .add_systems(Update, (follow_land, obey, finish_carrying).chain().before(Step::Load))
            .add_systems(Update, autosave.after(Step::Compose))
            .add_systems(Last, save_on_exit.after(ExitSystems).run_if(on_message::<AppExit>));
    }

    fn list(&mut self) {
        let library = self.library.clone();
        self.listing = Some(IoTaskPool::get().spawn(async move { library.entries().collect() }));
    }

    /// Puts a world that has just been saved at the top of the list.
    fn note(&mut self, entry: Entry) {
        self.entries.retain(|other| other.path != entry.path);
        self.entries.insert(0, entry);
        if self.listing.is_some() {
            self.list();
        }
    }

    /// Plays `world`. The one that is left goes on saving.
    fn switch_to(&mut self, world: OpenWorld) {
        let mut left = std::mem::replace(&mut self.current, world);
        left.start_saving(&self.library);
        let generator = &left.land.generator;
        self.visited.retain(|(seed, recipe, _)| !left.land.is_from(*seed, recipe));
        let visit = |path| (generator.seed(), generator.recipe().clone(), path);
        self.visited.extend(left.path.clone().map(visit));
        self.leaving.extend((!left.is_saved()).then_some(left));
        self.carrying = None;
    }

    /// The world that was last played with this land's seed and recipe.
    fn find(&mut self, land: &Land) -> anyhow::Result<Option<OpenWorld>> {
        let visit = self.visited.iter().find(|(seed, recipe, _)| land.is_from(*seed, recipe));
        let visited = visit.map(|(.., path)| path).filter(|path| path.exists());
        let is_wanted = |world: &OpenWorld| {
            world.land.is_like(land) && visited.is_none_or(|it| world.path.as_ref() == Some(it))
        };
        if let Some(index) = self.leaving.iter().rposition(is_wanted) {
            return Ok(Some(self.leaving.remove(index)));
        }
        // Another world may have been given its name since.
        let is_there = |path: &&PathBuf| Summary::read(path).is_ok_and(|it| it.is_of(land));
        if let Some(path) = visited.filter(is_there) {
            return OpenWorld::open(path).map(Some);
        }
        if let Some(listing) = self.listing.take() {
            self.entries = block_on(listing);
        }
        let entry = self.entries.iter().find(|entry| entry.is_of(land));
        entry.map(|entry| OpenWorld::open(&entry.path)).transpose()
    }

    /// Finishes every save, so that the files can be handled.
    fn flush(&mut self) -> anyhow::Result<()> {
        self.leaving.iter_mut().try_for_each(|world| world.save_now(&self.library, None))?;
        self.leaving.clear();
        self.current.save_now(&self.library, None)
    }
}

/// What changes with the world.
#[derive(SystemParam)]
struct Game<'w> {
    saves: ResMut<'w, Saves>,
    land: ResMut<'w, Land>,
    falling: Airborne<'w>,
    player: Player<'w>,
    notices: MessageWriter<'w, Notice>,
}

/// Whoever replaces [`Land`] need not think of edits: here it gets those that belong to it.
fn follow_land(Game { mut saves, mut land, mut falling, player, mut notices }: Game) {
    if !land.is_changed() {
        return;
    }
    falling.land_at_once(&mut saves.current.land);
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

fn obey(mut orders: MessageReader<Order>, mut game: Game) {
    for order in orders.read() {
        if let Err(error) = game.obey(order) {
            game.notices.write(Notice::trouble(error));
        }
        game.saves.list();
    }
}

impl Game<'_> {
    fn obey(&mut self, order: &Order) -> anyhow::Result<()> {
        let saves = &mut *self.saves;
        let is_current = |saves: &Saves, path: &Path| saves.path() == Some(path);
        let failed = |verb, path: &Path| format!("cannot {verb} “{}”", WorldName::of_file(path));
        match order {
            Order::Continue(path) if is_current(saves, path) => {}
            Order::Continue(path) => {
                let left = saves.leaving.iter().position(|world| world.path.as_ref() == Some(path));
                let world =
                    left.map_or_else(|| OpenWorld::open(path), |at| Ok(saves.leaving.remove(at)))?;
                self.falling.land_at_once(&mut saves.current.land);
                self.player.restore(&world.player);
                (*self.land, saves.left_behind) = (world.land.clone(), None);
                saves.switch_to(world);
            }
            Order::Keep(name) => saves.keep_as(name.clone(), self.player.saved(&self.land))?,
            Order::Rename(path, name) => {
                saves.flush()?;
                let target = path.with_file_name(name.file_name());
                let renamed = match is_current(saves, path) {
                    true => saves.current.rename(&target),
                    false => SaveFile::open(path).and_then(|(mut file, _)| file.rename(&target)),
                };
                renamed.with_context(|| failed("rename", path))?;
            }
            Order::Copy(path) => {
                saves.flush()?;
                copy(&saves.library, path).with_context(|| failed("copy", path))?;
            }
            Order::Delete(path) => {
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
            Order::CarryOver => saves.start_carrying(&self.land),
        }
        Ok(())
    }
}

impl Saves {
    fn start_carrying(&mut self, land: &Land) {
        self.carrying = self.left_behind.clone().map(|from| {
            let to = land.at_full_size();
            (AsyncComputeTaskPool::get().spawn(async move { carry(&from, to) }), land.edits.clone())
        });
    }
}

fn copy(library: &Library, path: &Path) -> Result<(), SaveError> {
    let world = SavedWorld::read(path)?;
    let (land, summary) = (world.land(), world.summary);
    let snapshot = Snapshot { land, player: summary.player, thumbnail: Some(summary.thumbnail) };
    library.add(&WorldName::of_file(path), &snapshot).map(drop)
}

fn delete(path: &Path) -> Result<(), SaveError> {
    match SaveFile::open(path) {
        Err(SaveError::InUse) => Err(SaveError::InUse),
        _ => Ok(std::fs::remove_file(path)?),
    }
}

fn finish_carrying(Game { mut saves, mut land, mut notices, .. }: Game) {
    let Some((task, began_with)) = &mut saves.carrying else { return };
    let Some((carried, count)) = check_ready(task) else { return };
    if !land.edits.is_same(began_with) {
        return saves.start_carrying(&land);
    }
    *land = land.with_edits(carried.edits);
    (saves.current.land, saves.carrying, saves.left_behind) = (land.clone(), None, None);
    notices.write(Notice::info(format!("{count} blocks were carried over.")));
}

fn autosave(time: Res<Time<Real>>, photo: Option<Res<PhotoMode>>, mut game: Game) {
    let saves = &mut *game.saves;
    // A land that came in during this frame is another world's, and must not reach this one's file.
    if game.land.is_like(&saves.current.land) {
        saves.current.land = game.land.clone();
        // Photo mode only borrows the camera.
        if !is_photographing(photo) {
            saves.current.player = game.player.saved(&game.land);
        }
    }
    if let Some(entries) = saves.listing.as_mut().and_then(check_ready) {
        (saves.entries, saves.listing) = (entries, None);
    }

    let mut saved = Vec::new();
    for world in saves.leaving.iter_mut().chain([&mut saves.current]) {
        let (path, was_failing) = (world.path.clone(), world.trouble.is_some());
        match world.autosave(time.delta_secs(), game.falling.is_empty(), &saves.library) {
            Some(Ok(entry)) => {
                if was_failing || path.as_ref() != Some(&entry.path) {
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
    }
    saves.leaving.retain(|world| !world.is_saved());
    saved.into_iter().for_each(|entry| saves.note(entry));
}

fn save_on_exit(Game { mut saves, mut falling, .. }: Game, mut exit: MessageWriter<AppExit>) {
    let Saves { library, current, leaving, .. } = &mut *saves;
    falling.land_at_once(&mut current.land);
    for world in leaving.iter_mut().chain([&mut *current]) {
        let Err(error) = world.save_now(library, None) else { continue };
        // The folder for temporary files is often on another disk.
        let mut spare = OpenWorld::unnamed(world.land.clone(), world.player.clone());
        match spare.save_now(&Library(std::env::temp_dir()), world.name()).ok().and(spare.path) {
            Some(path) => error!("{error:#}. It is in {} instead.", path.display()),
            None => error!("{error:#}. Its last autosave is unharmed."),
        }
        exit.write(AppExit::error());
    }
    current.mark_as_latest();
}
