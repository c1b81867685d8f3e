//! `blockpath search`: seeds that have certain biomes near the origin.

use std::io::Write;
use std::ops::ControlFlow;

use anyhow::ensure;
use blockpath_worldgen::search::{Findings, Query, search};
use clap::value_parser;

use super::progress_bar;
use crate::cli::WorldArgs;

#[derive(clap::Args)]
pub struct Args {
    /// The biomes that must all occur
    #[arg(long, value_name = "A,B,C", value_delimiter = ',', required = true)]
    want: Vec<String>,
    /// How near to 0,0 they must be; 0 tests that very column
    #[arg(long, value_name = "BLOCKS")]
    #[arg(value_parser = value_parser!(u32).range(..=i64::from(Query::MAX_WITHIN)))]
    within: u32,
    /// How many seeds to find, counting upwards from --seed
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    count: u32,
    /// Gives up after this many seeds [default: under a minute's worth]
    #[arg(long, value_name = "SEEDS", value_parser = value_parser!(u64).range(1..))]
    limit: Option<u64>,
    /// Prints the seeds as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(world: &WorldArgs, args: Args) -> anyhow::Result<()> {
    let generator = world.land()?.generator;
    let recipe = generator.recipe();
    let count = args.count as usize;
    let query = Query {
        want: args.want.iter().map(|name| recipe.biome_named(name)).collect::<Result<_, _>>()?,
        within: args.within,
        first: generator.seed(),
        count,
        limit: args.limit.unwrap_or_else(|| Query::usual_limit(recipe, args.within)),
    };
    let bar = progress_bar("searching", count as u64);
    let report = |findings: &Findings| {
        bar.set_position(findings.seeds.len() as u64);
        bar.set_message(format!("{} seeds tried", findings.tried));
        ControlFlow::Continue(())
    };
    let Findings { seeds, tried } = search(recipe, &query, report)?;
    drop(bar);

    let mut out = std::io::stdout().lock();
    if args.json {
        let rows: Vec<_> = seeds.iter().map(|seed| serde_json::json!({ "seed": seed })).collect();
        writeln!(out, "{}", serde_json::to_string(&rows)?)?;
    } else {
        seeds.iter().try_for_each(|seed| writeln!(out, "{seed}"))?;
    }
    ensure!(
        seeds.len() == count,
        "found {} of {count} in {tried} seeds; try a larger --within or --limit, or fewer biomes",
        seeds.len()
    );
    Ok(())
}
