//! Resources that are kept in the settings folder, each in a RON file of its own.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;

use anyhow::Context;
use bevy::prelude::*;
use directories::ProjectDirs;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::core::notice::Notice;
use crate::io::ron_file;

/// This platform's folders for the game's settings and data.
pub fn folders() -> anyhow::Result<ProjectDirs> {
    ProjectDirs::from("", "", "Blockpath").context("this user has no home folder")
}

/// A resource that is remembered from one start to the next.
pub trait SettingsFile:
    Resource + Clone + Default + PartialEq + Serialize + DeserializeOwned
{
    /// The name of its file.
    const FILE_NAME: &str;

    /// Refuses values that the game could not have written.
    fn check(&self) -> Result<(), String> {
        Ok(())
    }

    /// The value in `folder`, or the default. A damaged file is set aside, and `notices` says so.
    fn load(folder: &Path, notices: &mut Vec<Notice>) -> Self {
        let found = ron_file::read_or_set_aside(&folder.join(Self::FILE_NAME), Self::check);
        found
            .map_err(|error| notices.push(Notice::trouble(error)))
            .ok()
            .flatten()
            .unwrap_or_default()
    }

    /// Puts it in `app`, and has each later change written to `folder`.
    fn keep_in(self, folder: &Path, app: &mut App) {
        let writer = Writer::start(folder.join(Self::FILE_NAME), self.clone());
        app.insert_resource(self).insert_resource(writer).add_systems(Last, write_changes::<Self>);
    }
}

/// Writes on a thread, so that no frame waits for the disk. Dropping it waits for the last write.
#[derive(Resource)]
struct Writer<T: SettingsFile> {
    sent: T,
    thread: Option<(Sender<T>, JoinHandle<()>)>,
    failures: Mutex<Receiver<anyhow::Error>>,
}

impl<T: SettingsFile> Writer<T> {
    fn start(path: PathBuf, sent: T) -> Self {
        let ((values, queue), (report, failures)) = (mpsc::channel::<T>(), mpsc::channel());
        let thread = std::thread::spawn(move || {
            while let Ok(value) = queue.recv() {
                if let Err(error) =
                    ron_file::write(&path, &queue.try_iter().last().unwrap_or(value))
                {
                    _ = report.send(error);
                }
            }
        });
        Self { sent, thread: Some((values, thread)), failures: Mutex::new(failures) }
    }
}

impl<T: SettingsFile> Drop for Writer<T> {
    fn drop(&mut self) {
        if let Some((values, thread)) = self.thread.take() {
            drop(values);
            _ = thread.join();
        }
    }
}

fn write_changes<T: SettingsFile>(
    value: Res<T>,
    mut writer: ResMut<Writer<T>>,
    mut notices: MessageWriter<Notice>,
) {
    let Writer { sent, thread, failures } = &mut *writer;
    if let Some((values, _)) = thread.as_ref().filter(|_| value.is_changed() && *value != *sent) {
        sent.clone_from(&value);
        _ = values.send(value.clone());
    }
    notices.write_batch(failures.get_mut().unwrap().try_iter().map(Notice::trouble));
}
