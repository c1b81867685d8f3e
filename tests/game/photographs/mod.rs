//! Pictures, and the worlds that they carry.

mod commands;
mod edits;
mod metadata;
mod models;
mod opening;
mod studio;
#[cfg(target_os = "linux")]
mod window;

use std::path::Path;

use blockpath::core::camera::Pose;
use blockpath::world::view::View;
use blockpath_terrain::Quality;
use image::RgbaImage;

/// Flags that make a picture quick to take.
const QUICK: &str = "--size 96x54 --view 256 --quality low";
/// How far a colour can differ with where its stack happens to lie in graphics memory.
const ROUNDING: u8 = 2;

/// A level view to the north.
fn view_from(eye: [f64; 3]) -> View {
    let pose = Pose { eye: eye.into(), ..Pose::default() };
    View { pose, weather: Default::default(), quality: Quality::Low, radius: 512 }
}

fn pixels(path: impl AsRef<Path>) -> RgbaImage {
    image::open(path).unwrap().into_rgba8()
}

/// The names in a folder, in order. A missing folder has none.
fn names_in(folder: &Path) -> Vec<String> {
    let entries = folder.read_dir().into_iter().flatten();
    let mut names: Vec<_> =
        entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}
