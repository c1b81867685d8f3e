//! `blockpath list`: prints names, one a line.

use std::io::Write;

use blockpath_voxel::BlockId;
use blockpath_worldgen::recipe::Presets;

use crate::cli::WorldArgs;
use crate::io::terminal::note;

#[derive(clap::Args)]
pub struct Args {
    /// What to list
    #[arg(ignore_case = true)]
    what: Subject,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Subject {
    /// The biomes that the recipe in force can make
    Biomes,
    /// Its kinds of landmark; worlds have none yet
    Landmarks,
    /// Every kind of block
    Blocks,
    /// Its kinds of animal; worlds have none yet
    Animals,
    /// The presets, and then each of their editions
    Recipes,
}

pub fn run(world: &WorldArgs, Args { what }: Args) -> anyhow::Result<()> {
    let (recipe, presets) = (world.recipe()?, Presets::built_in());
    let names: Vec<&str> = match what {
        Subject::Biomes => {
            recipe.biomes_in_use().iter().map(|biome| recipe.biomes.name(biome.index())).collect()
        }
        Subject::Blocks => BlockId::all().map(BlockId::name).collect(),
        Subject::Recipes => presets.names().into_iter().chain(presets.full_names()).collect(),
        Subject::Landmarks | Subject::Animals => {
            note("There are none in this version of Blockpath.");
            Vec::new()
        }
    };
    let mut output = std::io::stdout().lock();
    Ok(names.iter().try_for_each(|name| writeln!(output, "{name}"))?)
}
