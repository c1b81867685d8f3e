//! `blockpath shot`: one finished picture.

use std::path::PathBuf;

use blockpath_voxel::ColumnPos;

use super::{extension_among, with_progress};
use crate::cli::{LightArgs, PoseArgs, ShotArgs, WorldArgs};
use crate::core::coordinates::column_position;
use crate::io::output;
use crate::io::terminal::note;
use crate::photo::{Metadata, Props, Studio, Sweep};

#[derive(clap::Args)]
pub struct Args {
    /// The picture to write
    #[arg(short, long, value_name = "F.png")]
    output: PathBuf,
    /// Finds this biome and frames it
    #[arg(long, value_name = "NAME", conflicts_with_all = ["at", "inside"])]
    biome: Option<String>,
    /// Where to look for the biome from [default: 0,0, or where the opened picture or world stands]
    #[arg(long, value_name = "X,Z", value_parser = column_position, allow_hyphen_values = true, requires = "biome")]
    near: Option<ColumnPos>,
    /// Takes a labelled strip, each picture of --size, as a number of the recipe changes; or as
    /// time, haze, clouds, exposure or fov does
    #[arg(long, value_name = "KEY=FROM..TO")]
    sweep: Option<Sweep>,
    /// How many pictures the strip has
    #[arg(long, value_name = "N", default_value_t = Sweep::USUAL_STEPS, requires = "sweep")]
    #[arg(value_parser = clap::value_parser!(u32).range(2..=32))]
    steps: u32,
    #[command(flatten)]
    picture: ShotArgs,
    #[command(flatten)]
    pose: PoseArgs,
    #[command(flatten)]
    light: LightArgs,
}

pub fn run(world: &WorldArgs, args: Args) -> anyhow::Result<()> {
    extension_among(&args.output, &["png"])?;
    let (land, opened) = (world.land()?, world.opened_shot());
    let land = args.pose.enter(&land, world.metadata().filter(|_| args.biome.is_none()))?;
    let biome = args.biome.map(|name| land.generator.recipe().biome_named(&name)).transpose()?;
    let mut shot = args.picture.shot(args.light.picture_view(world)?, opened)?;
    output::check_writable(&args.output)?;

    if let Some(biome) = biome {
        shot = shot.framing(&land, biome, world.place(args.near, &land)?)?;
    }
    let is_placed = biome.is_some() || opened.is_some() && args.pose.inside.is_none();
    shot.view.pose = args.pose.pose(shot.view.pose, (!is_placed).then_some(&land));

    let strip = args.sweep.map(|sweep| sweep.strip(&land, shot, args.steps)).transpose()?;
    with_progress("photographing", |watch| {
        output::write_whole(&args.output, |file| match strip {
            Some(strip) => strip.write(&Props::default(), file, watch),
            None => Studio::new(land, shot.view.quality)?.write(&shot, file, watch, |_, _| {}),
        })
    })?;
    Metadata::shortfall_of(&args.output).iter().for_each(note);
    Ok(())
}
