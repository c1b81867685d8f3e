//! `blockpath shot`: one finished picture.

use std::path::PathBuf;

use bevy::math::UVec2;

use super::progress_bar;
use crate::cli::{LightArgs, PoseArgs, WorldArgs, picture_size};
use crate::output;
use crate::photo::Studio;
use crate::quality::Quality;

#[derive(clap::Args)]
pub struct Args {
    /// The picture to write
    #[arg(short, long, value_name = "F.png")]
    output: PathBuf,
    /// Its size in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = picture_size)]
    size: UVec2,
    #[command(flatten)]
    pose: PoseArgs,
    #[command(flatten)]
    light: LightArgs,
}

pub fn run(world: &WorldArgs, args: Args) -> anyhow::Result<()> {
    let land = world.land()?;
    let view = args.light.view(args.pose.pose(&land), Quality::High);
    let bar = progress_bar("loading", 100);
    let mut studio = Studio::new(land, view.quality)?;
    let picture = studio
        .take(&view, args.size, |progress| bar.set_position((progress.share() * 100.0) as u64))?;
    output::write_whole(&args.output, |file| Ok(picture.write_to(file, image::ImageFormat::Png)?))
}
