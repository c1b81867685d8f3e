//! `blockpath gallery`: a picture of every biome, and a contact sheet.

use std::io::Write;
use std::path::PathBuf;

use blockpath_voxel::ColumnPos;

use super::with_progress;
use crate::cli::{LightArgs, ShotArgs, WorldArgs};
use crate::core::coordinates::column_position;
use crate::io::terminal::note;
use crate::photo::Album;

#[derive(clap::Args)]
pub struct Args {
    /// The folder for <biome>.png and index.png
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Where to look for the biomes from [default: 0,0, or where the opened picture or world stands]
    #[arg(long, value_name = "X,Z", value_parser = column_position, allow_hyphen_values = true)]
    near: Option<ColumnPos>,
    #[command(flatten)]
    picture: ShotArgs,
    #[command(flatten)]
    light: LightArgs,
}

pub fn run(world: &WorldArgs, args: Args) -> anyhow::Result<()> {
    let like = args.picture.shot(args.light.picture_view(world)?, world.opened_shot())?;
    let land = world.land()?;
    let near = world.place(args.near, &land)?;
    let album = with_progress("photographing", |watch| {
        Album::take(&land, like, near, &args.output, watch)
    })?;
    album.missing.iter().for_each(|why| note(format_args!("left out: {why}")));
    album.shortfalls().for_each(note);
    Ok(album.files.iter().try_for_each(|file| writeln!(std::io::stdout(), "{}", file.display()))?)
}
