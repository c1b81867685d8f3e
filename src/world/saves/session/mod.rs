//! The world that is being played among the others, each with its own seed, recipe and edits.

mod commands;
mod keeping;
mod quitting;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::ecs::system::{RunSystemOnce, SystemParam};
use bevy::prelude::*;
use bevy::tasks::{IoTaskPool, Task, block_on};
use bevy::window::ExitSystems;
use blockpath_worldgen::recipe::Recipe;
use blockpath_worldgen::seed::WorldSeed;

pub use self::commands::SaveCommand;
use self::commands::{Carrying, finish_carrying, obey};
use self::keeping::{autosave, follow_land};
pub use self::quitting::{Quit, QuitRefused};
use self::quitting::{quit, save_on_exit};
use super::contents::Summary;
use super::final_save::FinalSave;
use super::last_played::LastPlayed;
use super::library::{Entry, Library};
use super::name::WorldName;
use super::open_world::OpenWorld;
use super::player::{Player, SavedPlayer};
use super::writer::Occasion;
use crate::core::notice::Notice;
use crate::core::schedule::GameSystems;
use crate::world::land::{Airborne, Land};

/// The seconds between two records of where the player is.
const RECORD_PERIOD: f32 = 2.0;

/// The world that is being played, and the others that there are. Dropping it saves them.
#[derive(Resource)]
pub struct Saves {
    pub(crate) library: Library,
    pub(crate) current: OpenWorld,
    /// Worlds that have been left, until their last save is done.
    leaving: Vec<OpenWorld>,
    /// The last picture's world that was left unbuilt in, so that a slider can come back to it.
    left_picture: Option<OpenWorld>,
    /// The file that was last played with each seed and recipe. Other files may have the same.
    visited: Vec<(WorldSeed, Arc<Recipe>, PathBuf)>,
    /// The library's worlds, the latest first.
    pub(crate) entries: Vec<Entry>,
    listing: Option<Task<Vec<Entry>>>,
    /// The last land with edits that a new seed or recipe replaced.
    pub(crate) left_behind: Option<Land>,
    carrying: Option<Carrying>,
    /// Whether the first world's player stands where they were before.
    is_resumed: bool,
    final_save: Arc<FinalSave>,
    recording: Option<Task<()>>,
    /// The seconds until the player's place is next recorded.
    until_record: f32,
}

impl Saves {
    /// Starts in `land`, which gets a file at its first edit.
    pub fn unnamed(library: Library, land: Land) -> Self {
        Self::new(library, OpenWorld::unnamed(land, SavedPlayer::default()))
    }

    /// Starts in the land of a picture, which gets a file once more is built in it.
    pub fn of_picture(library: Library, land: Land, picture: &Path) -> Self {
        Self::new(library, OpenWorld::of_picture(land, SavedPlayer::default(), picture))
    }

    /// Leaves the world that is being played for the land of a picture, which is a new world whatever
    /// its seed and recipe. The game's land must be replaced with it in the same frame.
    pub fn enter_picture(&mut self, land: Land, picture: &Path, airborne: &mut Airborne) {
        airborne.land_at_once(&mut self.current.land);
        self.left_behind = None;
        self.switch_to(OpenWorld::of_picture(land, SavedPlayer::default(), picture));
    }

    /// Starts in the world in a file.
    pub fn open(library: Library, path: &Path) -> anyhow::Result<Self> {
        Ok(Self::new(library, OpenWorld::open(path)?))
    }

    fn new(library: Library, current: OpenWorld) -> Self {
        let (leaving, visited, entries, listing, left_behind, carrying) = default();
        Self {
            is_resumed: current.path.is_some(),
            final_save: Arc::new(FinalSave::new(library.clone())),
            left_picture: None,
            recording: None,
            until_record: 0.0,
            library,
            current,
            leaving,
            visited,
            entries,
            listing,
            left_behind,
            carrying,
        }
    }

    /// Puts the player where they last were, if that was in this land.
    pub fn resume(&mut self, last: &LastPlayed) {
        let inside = self.current.land.inside(last.player.anchor.as_ref());
        if let Some(land) = inside.ok().filter(|land| last.is_of(land)) {
            (self.current.land, self.current.player) = (land, last.player.clone());
            self.is_resumed = true;
        }
    }

    /// What saves when the game can no longer run.
    pub fn final_save(&self) -> Arc<FinalSave> {
        self.final_save.clone()
    }

    /// The land that is being played.
    pub fn land(&self) -> &Land {
        &self.current.land
    }

    /// The player as they are saved, if this world has a file or has been resumed.
    pub fn player(&self) -> Option<&SavedPlayer> {
        (self.is_resumed || self.path().is_some()).then_some(&self.current.player)
    }

    /// The file of the world that is being played.
    pub fn path(&self) -> Option<&Path> {
        self.current.path.as_deref()
    }

    /// Whether every edit is in a file.
    pub fn are_up_to_date(&self) -> bool {
        self.leaving.is_empty() && self.current.is_saved() && self.carrying.is_none()
    }

    /// Whether blocks are on their way from the land that was left behind.
    pub(crate) fn are_carrying(&self) -> bool {
        self.carrying.is_some()
    }

    /// Gives an unnamed world its file now.
    pub fn keep_as(&mut self, name: WorldName, player: SavedPlayer) -> anyhow::Result<()> {
        self.current.player = player;
        self.current.save_as(&self.library, Some(name))
    }

    /// Lets `app`, whose land must be [`Saves::land`], save.
    pub fn install(self, app: &mut App) {
        if let Some(saved) = self.player().cloned() {
            let equip = move |mut player: Player| player.equip(&saved);
            app.world_mut().run_system_once(equip).expect("the game has a player");
        }
        app.insert_resource(self)
            .add_message::<SaveCommand>()
            .add_message::<Quit>()
            .add_systems(Startup, |mut saves: ResMut<Self>| saves.list())
            .add_systems(
                Update,
                (follow_land, obey, finish_carrying).chain().before(GameSystems::Load),
            )
            .add_systems(Update, (autosave, quit).chain().after(GameSystems::Compose))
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
        // They are in its land by now.
        left.airborne.clear();
        left.start_saving(&self.library);
        let generator = &left.land.generator;
        self.visited.retain(|(seed, recipe, _)| !left.land.is_from(*seed, recipe));
        let visit = |path| (generator.seed(), generator.recipe().clone(), path);
        self.visited.extend(left.path.clone().map(visit));
        self.left_picture.take_if(|picture| picture.land.is_like(&left.land));
        if left.is_only_a_picture() {
            self.left_picture = Some(left);
        } else if !left.is_saved() {
            self.leaving.push(left);
        }
        self.carrying = None;
    }

    /// The world that was last played with this land's seed and recipe.
    fn find(&mut self, land: &Land) -> anyhow::Result<Option<OpenWorld>> {
        if let Some(picture) = self.left_picture.take_if(|picture| picture.land.is_like(land)) {
            return Ok(Some(picture));
        }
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
        self.leaving.iter_mut().try_for_each(|world| world.save_now(&self.library))?;
        self.leaving.clear();
        self.current.save_now(&self.library)
    }

    /// Hands the worlds as they are now to the final save.
    fn publish(&self) {
        let worlds = self.leaving.iter().chain([&self.current]);
        self.final_save.watch(worlds.map(OpenWorld::writer).collect());
    }

    /// Lets time pass, and records the player's place when that is due.
    fn record_place(&mut self, seconds: f32) {
        self.until_record -= seconds;
        if self.until_record <= 0.0 && self.recording.as_ref().is_none_or(Task::is_finished) {
            let final_save = self.final_save();
            let record = async move { final_save.record_place(Occasion::Autosave) };
            self.recording = Some(IoTaskPool::get().spawn(record));
            self.until_record = RECORD_PERIOD;
        }
    }
}

/// Bevy ends without an [`AppExit`] at Cmd+Q on macOS, and writes one too late for any system when
/// the graphics device is lost. Either way it drops its resources.
impl Drop for Saves {
    fn drop(&mut self) {
        self.leaving.iter_mut().chain([&mut self.current]).for_each(OpenWorld::wait);
        if let Some(task) = self.recording.take() {
            block_on(task);
        }
        self.final_save.run();
    }
}

/// What changes with the world.
#[derive(SystemParam)]
struct Game<'w, 's> {
    saves: ResMut<'w, Saves>,
    land: ResMut<'w, Land>,
    airborne: ResMut<'w, Airborne>,
    player: Player<'w, 's>,
    notices: MessageWriter<'w, Notice>,
}
