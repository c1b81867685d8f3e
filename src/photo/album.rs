//! A picture of every biome, and a contact sheet of them all.

use std::panic::resume_unwind;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::ensure;
use bevy::math::{UVec2, Vec2};
use blockpath_voxel::ColumnPos;
use blockpath_worldgen::find::NotFound;
use blockpath_worldgen::ground::BiomeId;
use image::{RgbImage, imageops};
use rayon::iter::Either;
use rayon::prelude::*;

use super::sheet::Sheet;
use super::{Cancelled, Metadata, Shot, Studio, Watch};
use crate::core::gpu::Gpu;
use crate::core::words::title;
use crate::io::output;
use crate::world::land::Land;

/// The name of the contact sheet, less its extension.
const INDEX: &str = "index";
/// Each picture on the contact sheet fits in this many pixels.
const THUMBNAIL: Vec2 = Vec2::new(400.0, 320.0);
/// Roughly the share of the work that goes to finding the views.
const FRAMING_SHARE: f32 = 0.1;
/// Drawing and compressing leave cores idle, so pictures are taken two at a time, up to this size.
const PAIRED_PIXELS: u32 = 3840 * 2160;

/// A finished album.
pub struct Album {
    /// Its pictures, and last its contact sheet.
    pub files: Vec<PathBuf>,
    /// Why it lacks the biomes that it does.
    pub missing: Vec<NotFound>,
}

/// One picture of an album.
struct AlbumPage<'a> {
    biome: &'a str,
    path: PathBuf,
    shot: Shot,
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
        Gpu::adapter()?;
        let land = &land.inside(None)?;
        let (pages, missing) =
            frame_biomes(land, like, near, folder, watch.between(0.0, FRAMING_SHARE))?;
        ensure!(!pages.is_empty(), "none of the recipe's biomes was found");

        let scale = (THUMBNAIL / like.size.as_vec2()).min_element().min(1.0);
        let small = (like.size.as_vec2() * scale).round().as_uvec2().max(UVec2::ONE);
        let heading = format!("Seed {}", land.generator.seed());
        let note = format!("{} of {} biomes", pages.len(), pages.len() + missing.len());
        let sheet =
            Mutex::new(Sheet::new(&heading, &note, pages.len(), columns(pages.len()), small));

        let waiting = Mutex::new(pages.iter().enumerate());
        let next = || waiting.lock().unwrap().next();
        let photographer = || -> anyhow::Result<()> {
            let mut studio = Studio::new(land.clone(), like.view.quality)?;
            while let Some((place, AlbumPage { biome, path, shot })) = next() {
                let watch = watch.between(FRAMING_SHARE, 1.0).part(place, pages.len(), biome);
                let mut thumbnail = RgbImage::new(small.x, small.y);
                let shrink =
                    |top, band: &RgbImage| shrink_into(&mut thumbnail, top, band, shot.size.y);
                output::write_whole(path, |file| studio.write(shot, file, watch, shrink))?;
                sheet.lock().unwrap().place(place, &thumbnail, &title(biome));
            }
            Ok(())
        };
        // One failure ends the album, so the other takes no more pictures.
        let photographer = || photographer().inspect_err(|_| while next().is_some() {});
        let is_paired =
            like.size.element_product() <= PAIRED_PIXELS && rayon::current_num_threads() > 1;
        std::thread::scope(|scope| {
            let second = is_paired.then(|| scope.spawn(photographer));
            let first = photographer();
            first.and(
                second.map_or(Ok(()), |it| it.join().unwrap_or_else(|panic| resume_unwind(panic))),
            )
        })?;

        let page = sheet.into_inner()?.page;
        let shots: Vec<_> = pages.iter().map(|page| page.shot).collect();
        output::write_whole(&index, |file| Metadata::of_sheet(land, &shots).write(&page, file))?;
        let files = pages.into_iter().map(|page| page.path).chain([index]).collect();
        Ok(Self { files, missing })
    }

    /// A remark on each picture that shows more edits than it carries.
    pub fn shortfalls(&self) -> impl Iterator<Item = String> {
        self.files.iter().filter_map(|file| {
            Some(format!("{}: {}", file.file_name()?.display(), Metadata::shortfall_of(file)?))
        })
    }
}

/// A page for each biome that can be found, and why the others cannot.
fn frame_biomes<'a>(
    land: &'a Land,
    like: Shot,
    near: ColumnPos,
    folder: &Path,
    watch: Watch,
) -> Result<(Vec<AlbumPage<'a>>, Vec<NotFound>), Cancelled> {
    let recipe = land.generator.recipe();
    let (biomes, begun) = (recipe.biomes_in_use(), AtomicUsize::new(0));
    let frame = |&id: &BiomeId| {
        watch
            .part(begun.fetch_add(1, Ordering::Relaxed), biomes.len(), "finding views")
            .reach(0.0)?;
        let biome = recipe.biomes.name(id.index());
        let path =
            folder.join(format!("{biome}{}.png", if biome == INDEX { "-biome" } else { "" }));
        Ok(like.framing(land, id, near).map(|shot| AlbumPage { biome, path, shot }))
    };
    let framed = biomes.par_iter().map(frame).collect::<Result<Vec<_>, Cancelled>>()?;
    Ok(framed.into_par_iter().partition_map(|page| page.map_or_else(Either::Right, Either::Left)))
}

/// The width of a nearly square grid that `count` pictures leave few gaps in.
fn columns(count: usize) -> usize {
    let square = (count as f32).sqrt().ceil() as usize;
    let gaps = |columns| count.next_multiple_of(columns) - count;
    if gaps(square + 1) < gaps(square) { square + 1 } else { square }
}

/// Fills the rows of `thumbnail` that stand for `band`, which starts at row `top` of `height`.
fn shrink_into(thumbnail: &mut RgbImage, top: u32, band: &RgbImage, height: u32) {
    let [start, end] = [top, top + band.height()].map(|row| row * thumbnail.height() / height);
    let small = imageops::thumbnail(band, thumbnail.width(), (end - start).max(1));
    imageops::replace(thumbnail, &small, 0, start.into());
}
