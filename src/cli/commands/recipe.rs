//! `blockpath recipe`: prints the recipe in force.

use std::io::Write;

use crate::cli::WorldArgs;

pub fn run(world: &WorldArgs) -> anyhow::Result<()> {
    Ok(std::io::stdout().write_all(world.recipe()?.to_commented_ron().as_bytes())?)
}
