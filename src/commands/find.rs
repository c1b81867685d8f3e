//! `blockpath find`: the nearest place well inside a biome.

use std::io::Write;

use blockpath_voxel::{BlockPos, ColumnPos};
use blockpath_worldgen::find::{NotFound, find};

use crate::cli::{BadInput, WorldArgs, column_position};

#[derive(clap::Args)]
pub struct Args {
    /// The biome to look for
    #[arg(long, value_name = "NAME")]
    biome: String,
    /// Where to look from
    #[arg(long, value_name = "X,Z", default_value = "0,0", value_parser = column_position, allow_hyphen_values = true)]
    near: ColumnPos,
    /// Prints the place as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(world: &WorldArgs, args: Args) -> anyhow::Result<()> {
    let generator = world.land()?.generator;
    let biome = generator.recipe().biome_named(&args.biome)?;
    let BlockPos { x, y, z } = match find(&generator, biome, args.near) {
        Err(unused @ NotFound::Unused(..)) => Err(BadInput(unused.to_string()))?,
        found => found?,
    };
    let name = generator.recipe().biomes.name(biome.index());
    let line = if args.json {
        serde_json::json!({ "biome": name, "x": x, "y": y, "z": z }).to_string()
    } else {
        let distance = ((x - args.near.x) as f64).hypot((z - args.near.z) as f64);
        format!("{name} at {x},{y},{z}, {distance:.0} blocks away")
    };
    Ok(writeln!(std::io::stdout(), "{line}")?)
}
