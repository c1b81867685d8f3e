//! `blockpath find`: the nearest place well inside a biome.

use std::io::Write;

use blockpath_voxel::{BlockPos, ColumnPos};
use blockpath_worldgen::find::find;

use crate::cli::WorldArgs;
use crate::core::coordinates::column_position;

#[derive(clap::Args)]
pub struct Args {
    /// The biome to look for
    #[arg(long, value_name = "NAME")]
    biome: String,
    /// Where to look from [default: 0,0, or where the opened picture or world stands]
    #[arg(long, value_name = "X,Z", value_parser = column_position, allow_hyphen_values = true)]
    near: Option<ColumnPos>,
    /// Prints the place as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(world: &WorldArgs, args: Args) -> anyhow::Result<()> {
    let land = world.land()?;
    let (generator, near) = (&land.generator, world.place(args.near, &land)?);
    let biome = generator.recipe().biome_named(&args.biome)?;
    let BlockPos { x, y, z } = find(generator, biome, near)?;
    let name = generator.recipe().biomes.name(biome.index());
    let line = if args.json {
        serde_json::json!({ "biome": name, "x": x, "y": y, "z": z }).to_string()
    } else {
        let distance = ((x - near.x) as f64).hypot((z - near.z) as f64);
        format!("{name} at {x},{y},{z}, {distance:.0} blocks away")
    };
    Ok(writeln!(std::io::stdout(), "{line}")?)
}
