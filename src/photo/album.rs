//! A picture of every biome, and a contact sheet of them all.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::ensure;
use bevy::math::{UVec2, Vec2};
use blockpath_voxel::ColumnPos;
use blockpath_worldgen::find::NotFound;
use image::{RgbImage, imageops};
use rayon::prelude::*;

use super::sheet::Sheet;
use super::{Cancelled, Caption, Shot, Studio, Watch};
use crate::land::Land;
use crate::output;
use crate::panel::widgets::title;

/// The name of the contact sheet, less its extension.
const INDEX: &str = "index";
/// Each picture on the contact sheet fits in this many pixels.
const THUMBNAIL: Vec2 = Vec2::new(400.0, 320.0);
/// Roughly the share of the work that goes to finding the views.
const FRAMING_SHARE: f32 = 0.1;

/// A finished album.
pub struct Album {
    /// Its pictures, and last its contact sheet.
    pub files: Vec<PathBuf>,
    /// Why it lacks the biomes that it does.
    pub missing: Vec<NotFound>,
}

impl Album {
    /// Photographs each biome near `near` into `folder`, with the lens and the light of `like`.
    pub fn take(
        land: &Land,
        like: Shot,
        near: ColumnPos,
        folder: &Path,
        watch: Watch,
    ) -> anyhow::Result<Self> {
        let index = folder.join(format!("{INDEX}.png"));
        output::check_writable(&index)?;
        let mut studio = Studio::new(land.clone(), like.view.quality)?;
        let recipe = land.generator.recipe();

        let biomes = recipe.biomes_in_use();
        let framed = AtomicUsize::new(0);
        let frame = |&biome| {
            let done = framed.fetch_add(1, Ordering::Relaxed);
            watch
                .between(0.0, FRAMING_SHARE)
                .part(done, biomes.len(), "finding views")
                .reach(0.0)?;
            Ok(like.framing(land, biome, near))
        };
        let views = biomes.par_iter().map(frame).collect::<Result<Vec<_>, Cancelled>>()?;
        let (mut shots, mut missing) = (Vec::new(), Vec::new());
        for (biome, view) in biomes.iter().zip(views) {
            match view {
                Ok(shot) => shots.push((recipe.biomes.name(biome.index()), shot)),
                Err(why) => missing.push(why),
            }
        }
        ensure!(!shots.is_empty(), "none of the recipe's biomes was found");

        let scale = (THUMBNAIL / like.size.as_vec2()).min_element().min(1.0);
        let small = (like.size.as_vec2() * scale).round().as_uvec2().max(UVec2::ONE);
        let heading = format!("Seed {}", land.generator.seed());
        let note = format!("{} of {} biomes", shots.len(), biomes.len());
        let columns = (shots.len() as f32).sqrt().ceil() as usize;
        let mut sheet = Sheet::new(&heading, &note, shots.len(), columns, small);
        let mut files = Vec::new();
        for (place, &(name, shot)) in shots.iter().enumerate() {
            let watch = watch.between(FRAMING_SHARE, 1.0).part(place, shots.len(), name);
            let path =
                folder.join(format!("{name}{}.png", if name == INDEX { "-biome" } else { "" }));
            let mut thumbnail = RgbImage::new(small.x, small.y);
            let shrink = |top, band: &RgbImage| shrink_into(&mut thumbnail, top, band, shot.size.y);
            output::write_whole(&path, |file| studio.write(&shot, file, watch, shrink))?;
            sheet.place(place, &thumbnail, &title(name));
            files.push(path);
        }
        output::write_whole(&index, |file| {
            Caption::of_world(&land.generator).write(&sheet.page, file)
        })?;
        files.push(index);
        Ok(Self { files, missing })
    }
}

/// Fills the rows of `thumbnail` that stand for `band`, which starts at row `top` of `height`.
fn shrink_into(thumbnail: &mut RgbImage, top: u32, band: &RgbImage, height: u32) {
    let [start, end] = [top, top + band.height()].map(|row| row * thumbnail.height() / height);
    let small = imageops::thumbnail(band, thumbnail.width(), (end - start).max(1));
    imageops::replace(thumbnail, &small, 0, start.into());
}
