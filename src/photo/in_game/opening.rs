//! Takes the player into the world and the view of a picture.

use std::path::{Path, PathBuf};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::mode::PhotoMode;
use crate::core::modes::PanelHidden;
use crate::core::notice::Notice;
use crate::core::schedule::LandChangeSystems;
use crate::gameplay::player::Gait;
use crate::io::ron_file;
use crate::photo::metadata::Metadata;
use crate::world::land::{Airborne, Land};
use crate::world::saves::{self, Saves};
use crate::world::view::{DayLength, View};

/// Opens the pictures that are asked for or dropped. It needs no window.
pub fn plugin(app: &mut App) {
    app.add_message::<OpenPicture>()
        .add_systems(PreUpdate, (catch_drops, open).chain().in_set(LandChangeSystems::Picture));
}

/// The player asks to stand in the picture at this path.
#[derive(Message)]
pub struct OpenPicture(pub PathBuf);

fn catch_drops(
    mut drops: MessageReader<FileDragAndDrop>,
    mut requests: MessageWriter<OpenPicture>,
) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop
            && !ron_file::is_one(path_buf)
        {
            requests.write(OpenPicture(path_buf.clone()));
        }
    }
}

/// What opening a picture changes.
#[derive(SystemParam)]
struct Stage<'w, 's> {
    land: ResMut<'w, Land>,
    view: ResMut<'w, View>,
    day: ResMut<'w, DayLength>,
    gait: Single<'w, 's, &'static mut Gait>,
    mode: ResMut<'w, PhotoMode>,
    panel: ResMut<'w, PanelHidden>,
    airborne: ResMut<'w, Airborne>,
    saves: Option<ResMut<'w, Saves>>,
}

fn open(
    mut requests: MessageReader<OpenPicture>,
    mut stage: Stage,
    mut notices: MessageWriter<Notice>,
    mut commands: Commands,
) {
    let Some(OpenPicture(path)) = requests.read().last() else { return };
    if saves::is_world_file(path) {
        stage.mode.abandon(&mut stage.panel);
        commands.write_message(saves::SaveCommand::Continue(path.clone()));
        return;
    }
    let name = path.file_name().unwrap_or_default().display();
    notices.write(match Metadata::open(path) {
        Ok(metadata) => {
            stage.enter(&metadata, path);
            let opened = format!("Opened {name} as a new world.");
            match metadata.warning() {
                Some(warning) => Notice::trouble(format!("{opened} {warning}")),
                None => Notice::info(opened),
            }
        }
        Err(error) => Notice::trouble(format!("Cannot open {name}: {error}")),
    });
}

impl Stage<'_, '_> {
    /// The quality and the view distance stay, since they suit this machine.
    fn enter(&mut self, metadata: &Metadata, path: &Path) {
        self.mode.abandon(&mut self.panel);
        let land =
            Land::new(metadata.seed, metadata.recipe.clone()).with_edits(metadata.edits.to_edits());
        *self.land = land.inside(metadata.inside.as_ref()).expect("a picture names only blocks");
        if let Some(saves) = &mut self.saves {
            saves.enter_picture(self.land.clone(), path, &mut self.airborne);
        }
        match metadata.shot {
            Some(shot) => {
                (self.view.pose, self.view.weather) = (shot.view.pose, shot.view.weather);
                // The sun stands still and the camera floats, so that the view stays as it was taken.
                (self.day.0, **self.gait) = (None, Gait::Flying);
            }
            None => self.view.pose = self.land.spawn(),
        }
    }
}

#[cfg(test)]
mod tests {
    use blockpath_terrain::{Quality, Weather};
    use blockpath_worldgen::recipe::Recipe;
    use blockpath_worldgen::seed::WorldSeed;
    use image::RgbImage;

    use super::*;
    use crate::core::camera::Pose;
    use crate::photo::Shot;

    #[test]
    fn a_dropped_picture_brings_its_world_and_view_and_any_other_file_only_a_notice() {
        let weather = Weather::default();
        let here = View { pose: Pose::default(), weather, quality: Quality::Low, radius: 512 };
        let mut app = App::new();
        app.insert_resource(Land::new(WorldSeed(1), default()))
            .insert_resource(here)
            .insert_resource(DayLength(Some(20.0)))
            .init_resource::<Airborne>()
            .init_resource::<PhotoMode>()
            .init_resource::<PanelHidden>()
            .add_message::<Notice>()
            .add_message::<FileDragAndDrop>()
            .add_plugins(plugin);
        let player = app.world_mut().spawn(Gait::Walking).id();
        let mut drop_file = |bytes: &[u8]| {
            let file = tempfile::NamedTempFile::new().unwrap();
            std::fs::write(&file, bytes).unwrap();
            let (window, path_buf) = (Entity::PLACEHOLDER, file.path().to_owned());
            app.world_mut().write_message(FileDragAndDrop::DroppedFile { window, path_buf });
            app.update();
            let notice = app.world_mut().resource_mut::<Messages<Notice>>().drain().last();
            let (land, view) = (app.world().resource::<Land>(), app.world().resource::<View>());
            (Metadata::new(land, Shot::new(*view, UVec2::ONE)), notice.unwrap().is_trouble)
        };

        let (unchanged, is_trouble) = drop_file(b"a letter");
        assert!(is_trouble && unchanged.seed.0 == 1 && unchanged.shot.unwrap().view == here);

        let land = Land::new(WorldSeed(2), Recipe::preset("islands").unwrap().into());
        let pose = Pose { roll: 12.0, field_of_view: 30.0, ..land.spawn() };
        let there = View { pose, weather: Weather { haze: 3.0, ..weather }, ..here };
        let (metadata, mut png) = (Metadata::new(&land, Shot::new(there, UVec2::ONE)), Vec::new());
        metadata.write(&RgbImage::new(1, 1), &mut png).unwrap();
        assert!(drop_file(&png) == (metadata, false));
        assert_eq!(app.world().resource::<DayLength>().0, None);
        assert_eq!(app.world().get(player), Some(&Gait::Flying));
    }
}
