//! The files that the player can ask for, and where in their pictures folder each goes.

use std::path::PathBuf;

use anyhow::Context;
use blockpath_voxel::mesh::{MeshStyle, Occlusion};
use blockpath_voxel::{BlockPos, CHUNK_SIDE, ColumnPos, Footprint, MAX_HEIGHT};
use blockpath_worldgen::boxes::BlockBox;
use blockpath_worldgen::nest::Opening;
use directories::UserDirs;

use crate::io::export::{Format, Model};
use crate::io::output;
use crate::photo::props::Props;
use crate::photo::{Album, Metadata, Shot, Studio, Sweep, Watch};
use crate::world::land::Land;

/// A model reaches this many blocks under its lowest ground, and over its highest for the trees.
const MODEL_MARGINS: (i64, i64) = (8, 64);

/// The share of an export that is done once its blocks are read.
const MODEL_READ: f32 = 0.7;

/// What to make.
pub enum Work {
    Picture(Shot),
    /// Every biome near a place, taken like this shot.
    Album(Shot, ColumnPos),
    Sweep(Shot, Sweep),
    /// The land in a square of this side around a block of the player's size.
    Model(BlockPos, usize, Format),
}

/// Work, with the land, its meshes and the time at which it was asked for.
pub struct PhotoJob {
    work: Work,
    land: Land,
    props: Props,
    time: jiff::Zoned,
}

/// The folder that the game's pictures go to. It may not exist yet.
pub fn folder() -> anyhow::Result<PathBuf> {
    let user = UserDirs::new().context("this user has no home folder")?;
    let pictures =
        user.picture_dir().map_or_else(|| user.home_dir().join("Pictures"), PathBuf::from);
    Ok(pictures.join("Blockpath"))
}

impl PhotoJob {
    pub fn new(work: Work, land: &Land, props: Props) -> Self {
        Self { work, land: land.clone(), props, time: jiff::Zoned::now() }
    }

    /// What to call it while it is being made.
    pub fn title(&self) -> &'static str {
        match self.work {
            Work::Picture(..) => "Taking the picture",
            Work::Album(..) => "Taking the album",
            Work::Sweep(..) => "Taking the sweep",
            Work::Model(..) => "Exporting",
        }
    }

    /// Does the work, and says where the result is.
    pub fn fill(&self, watch: Watch) -> anyhow::Result<String> {
        let land = &self.land;
        let (path, remarks) = match &self.work {
            Work::Picture(shot) => {
                let biome = Metadata::biome_of(land, *shot);
                let path = output::write_new(&self.path(biome, "png")?, |file| {
                    Studio::with_props(land.clone(), shot.view.quality, &self.props)?.write(
                        shot,
                        file,
                        watch,
                        |_, _| {},
                    )
                });
                (path?, Vec::new())
            }
            Work::Album(like, near) => {
                let folder = output::new_folder(&self.path("album", "")?)?;
                let album = Album::take(&land.at_full_size(), *like, *near, &folder, watch);
                // This removes it only if it is empty.
                let album = album.inspect_err(|_| _ = std::fs::remove_dir(&folder))?;
                let missing = album.missing.iter().map(|missing| format!("But {missing}."));
                (folder, missing.chain(album.shortfalls()).collect())
            }
            Work::Sweep(shot, sweep) => {
                let strip = sweep.strip(land, *shot, Sweep::USUAL_STEPS)?;
                let path = self.path(&format!("sweep_{}", sweep.key.replace('.', "-")), "png")?;
                (
                    output::write_new(&path, |file| strip.write(&self.props, file, watch))?,
                    Vec::new(),
                )
            }
            &Work::Model(middle, side, format) => {
                let model = match land.depth() {
                    0 => Model::cut(land_around(land, middle, side)?, &*land.landscape(), drop)?,
                    _ => small_land_around(land, middle, side)?,
                };
                watch.reach(MODEL_READ)?;
                let path = self.path("model", if format == Format::Vox { "vox" } else { "glb" })?;
                (output::write_new(&path, |file| Ok(model.write(format, file)?))?, Vec::new())
            }
        };
        let remarks = remarks.into_iter().chain(Metadata::shortfall_of(&path));
        let remarks: String = remarks.map(|remark| format!("\n{remark}")).collect();
        Ok(format!("Saved {}{remarks}", path.display()))
    }

    fn path(&self, subject: &str, extension: &str) -> anyhow::Result<PathBuf> {
        let (seed, time) = (self.land.generator.seed(), self.time.strftime("%Y-%m-%d_%H-%M-%S"));
        Ok(folder()?.join(format!("{subject}_{seed}_{time}")).with_extension(extension))
    }
}

/// A square around `middle`, from under the lowest ground to over the highest. It takes in `middle`.
fn land_around(land: &Land, middle: BlockPos, side: usize) -> anyhow::Result<BlockBox> {
    let first = middle.column().offset(-(side as i64) / 2, -(side as i64) / 2);
    let last = first.offset(side as i64 - 1, side as i64 - 1);
    let ground = land.generator.ground(Footprint::of_blocks(first, side, side));
    let beds = ground.columns.iter().map(|column| column.height as i64);
    let tops = ground.columns.iter().map(|column| column.height.max(column.water.into()) as i64);
    let heights = [
        beds.fold(middle.y, i64::min) - MODEL_MARGINS.0,
        tops.fold(middle.y, i64::max) + MODEL_MARGINS.1,
    ];
    let [bottom, top] = heights.map(|y| y.clamp(0, MAX_HEIGHT - 1));
    Ok(BlockBox::new(BlockPos::new(first.x, bottom, first.z), BlockPos::new(last.x, top, last.z))?)
}

/// A cube around `middle`, for a player inside a block.
fn small_land_around(land: &Land, middle: BlockPos, side: usize) -> anyhow::Result<Model> {
    let (half, style) =
        (side as i64 / 2, MeshStyle { occlusion: Occlusion::Off, cut_out_leaves: false });
    let radius = (half + CHUNK_SIDE - 1) / CHUNK_SIDE;
    let opening = Opening::new(&land.edited_nest(), middle.chunk(), radius as i32, style);
    let opening = opening.context("the player is not inside a block")?;
    let first = middle.offset(-half, -half - opening.floor(), -half);
    let last = side as i64 - 1;
    Ok(Model::cut(BlockBox::new(first, first.offset(last, last, last))?, &opening, drop)?)
}

#[cfg(test)]
mod tests {
    use blockpath_voxel::edit::Author;
    use blockpath_voxel::{BlockId, BlockPath};
    use blockpath_worldgen::seed::WorldSeed;

    use super::*;

    #[test]
    fn inside_a_block_a_model_holds_the_small_blocks_round_the_player() {
        let sky = BlockPath::of_block(BlockPos::new(0, 900, 0));
        let mut land = Land::new(WorldSeed(1), Default::default()).inside(sky.as_ref()).unwrap();
        let middle = BlockPos::new(-70, -5, 31);
        for step in [-33, -32, 31, 32] {
            land.set(middle.offset(step, step, step), BlockId::STONE, Author::Player);
        }
        let mut bytes = Vec::new();
        small_land_around(&land, middle, 64).unwrap().write(Format::Vox, &mut bytes).unwrap();
        let voxels = &dot_vox::load_bytes(&bytes).unwrap().models[0].voxels;
        let places: Vec<_> = voxels.iter().map(|it| [it.x, it.y, it.z]).collect();
        assert_eq!(places, [[0, 63, 0], [63, 0, 63]]);
    }
}
