//! The world that is being played among the others, each with its own seed, recipe and edits.

mod keeping;
mod orders;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::tasks::{IoTaskPool, Task, block_on};
use bevy::window::ExitSystems;
use blockpath_worldgen::recipe::Recipe;
use blockpath_worldgen::seed::WorldSeed;

use self::keeping::{autosave, follow_land, save_on_exit};
pub use self::orders::Order;
use self::orders::{Carrying, finish_carrying, obey};
use super::open_world::OpenWorld;
use super::player::Player;
use super::{Entry, Library, SavedPlayer, Summary, WorldName};
use crate::core::notice::Notice;
use crate::core::schedule::GameSystems;
use crate::gameplay::nature::Airborne;
use crate::world::land::Land;

/// The world that is being played, and the others that there are.
#[derive(Resource)]
pub struct Saves {
    pub(crate) library: Library,
    pub(crate) current: OpenWorld,
    /// Worlds that have been left, until their last save is done.
    leaving: Vec<OpenWorld>,
    /// The file that was last played with each seed and recipe. Other files may have the same.
    visited: Vec<(WorldSeed, Arc<Recipe>, PathBuf)>,
    /// The library's worlds, the latest first.
    pub(crate) entries: Vec<Entry>,
    listing: Option<Task<Vec<Entry>>>,
    /// The last land with edits that a new seed or recipe replaced.
    pub(crate) left_behind: Option<Land>,
    carrying: Option<Carrying>,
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

    /// Whether blocks are on their way from the land that was left behind.
    pub(crate) fn are_carrying(&self) -> bool {
        self.carrying.is_some()
    }

    /// Gives an unnamed world its file now.
    pub fn keep_as(&mut self, name: WorldName, player: SavedPlayer) -> anyhow::Result<()> {
        self.current.player = player;
        self.current.save_now(&self.library, Some(name))
    }

    /// Lets `app`, whose land must be [`Saves::land`], save.
    pub fn install(self, app: &mut App) {
        if let Some(player) = self.player() {
            crate::gameplay::player::insert(app.world_mut(), (player.gait, player.hotbar.clone()));
        }
        app.insert_resource(self)
            .add_message::<Order>()
            .add_message::<Notice>()
            .add_systems(Startup, |mut saves: ResMut<Self>| saves.list())
            .add_systems(
                Update,
                (follow_land, obey, finish_carrying).chain().before(GameSystems::Load),
            )
            .add_systems(Update, autosave.after(GameSystems::Compose))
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
struct Game<'w, 's> {
    saves: ResMut<'w, Saves>,
    land: ResMut<'w, Land>,
    falling: Airborne<'w, 's>,
    player: Player<'w, 's>,
    notices: MessageWriter<'w, Notice>,
}
