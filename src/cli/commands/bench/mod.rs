//! `blockpath bench`: times the game's work. docs/performance.md says what each row means.

mod depth;
mod finding;
mod frame_work;
mod frames;
mod generating;
mod peer;
mod photographing;
mod playing;
mod stage;
mod viewer;
mod viewing;

use std::cell::OnceCell;
use std::io::Write;
use std::time::Instant;

use blockpath_terrain::FrameWork;
use blockpath_worldgen::names::find_name;
use blockpath_worldgen::seed::WorldSeed;
use serde::Serialize;

use self::peer::Peer;
use super::progress_bar;
use crate::cli::WorldArgs;
use crate::core::bad_input::BadInput;
use crate::io::terminal::note;
use crate::world::land::Land;

/// Each row is the median over this many seeds, counted up from `--seed`.
const SEEDS: u64 = 5;

type Measure = fn(&Bench) -> anyhow::Result<Outcome>;

/// Name, unit and method. A process can open a window only once, and only one of the last two does.
const ROWS: &[(&str, &str, Measure)] = &[
    ("generate", "columns/s", generating::generate),
    ("mesh", "us", generating::mesh),
    ("map", "pixels/s", generating::map),
    ("first_picture", "ms", viewing::first_picture),
    ("full_view", "ms", viewing::full_view),
    ("full_view_131km", "ms", viewing::widest_full_view),
    ("view_memory", "MB", viewing::view_memory),
    ("stream_frame", "ms", viewing::stream_frame),
    ("tweak", "ms", viewing::tweak),
    ("find", "ms", finding::rarest_biome),
    ("search", "seeds/s", finding::biome_at_origin),
    ("search_three_biomes", "seeds/s", finding::three_biomes),
    ("shot", "ms", photographing::shot),
    ("gallery", "ms", photographing::gallery),
    ("edit", "ms", playing::edit),
    ("physics", "ms", playing::physics),
    ("open_world", "ms", playing::open_world),
    ("depth", "ratio", depth::depth),
    ("draw_calls", "count", frame_work::draw_calls),
    ("frame_quads", "count", frame_work::frame_quads),
    ("render_cpu", "ms", frame_work::render_cpu),
    ("software_fps", "fps", frames::software_fps),
    ("gpu_fps", "fps", frames::gpu_fps),
];

#[derive(clap::Args)]
pub struct Args {
    /// Measures only this row
    #[arg(long, value_name = "ROW")]
    only: Option<String>,
    /// Prints JSON instead of a table
    #[arg(long)]
    json: bool,
}

/// The worlds to measure.
struct Bench<'a> {
    world: &'a WorldArgs,
    /// The first of them.
    land: Land,
    /// The frames of a flight over each, which three rows share.
    flights: OnceCell<anyhow::Result<Vec<Vec<FrameWork>>>>,
}

enum Outcome {
    Measured(f64),
    /// Ours, and a peer's from the same run.
    Compared(f64, Peer),
    /// Why this machine cannot measure it.
    Skipped(String),
}

#[derive(Serialize)]
struct Row {
    name: &'static str,
    value: f64,
    unit: &'static str,
    #[serde(flatten)]
    peer: Option<Peer>,
}

pub fn run(world: &WorldArgs, args: Args) -> anyhow::Result<()> {
    let chosen = match &args.only {
        Some(name) => {
            &ROWS[find_name("row", name, ROWS.iter().map(|row| row.0)).map_err(BadInput)?..][..1]
        }
        None => ROWS,
    };
    let bench = Bench { world, land: world.land()?, flights: OnceCell::new() };
    let bar = progress_bar("measuring", chosen.len() as u64);
    let mut rows = Vec::new();
    for &(name, unit, measure) in bar.wrap_iter(chosen.iter()) {
        bar.set_message(name);
        match measure(&bench)? {
            Outcome::Measured(value) => rows.push(Row { name, value, unit, peer: None }),
            Outcome::Compared(value, peer) => {
                rows.push(Row { name, value, unit, peer: Some(peer) })
            }
            Outcome::Skipped(why) if args.only.is_some() => {
                anyhow::bail!("cannot measure {name}: {why}")
            }
            Outcome::Skipped(why) => bar.suspend(|| note(format_args!("skipped {name}: {why}"))),
        }
    }

    let mut out = std::io::stdout().lock();
    if args.json {
        return Ok(writeln!(out, "{}", serde_json::to_string(&rows)?)?);
    }
    for Row { name, value, unit, peer } in rows {
        let peer = peer.map(|Peer { peer, peer_value }| format!("  ({peer}: {peer_value:.2})"));
        writeln!(out, "{name:<20}{value:>14.2} {unit}{}", peer.unwrap_or_default())?;
    }
    Ok(())
}

impl Bench<'_> {
    /// The worlds, each new and so with cold caches.
    fn lands(&self) -> impl Iterator<Item = Land> {
        let first = self.land.generator.seed().0;
        (0..SEEDS).map(move |step| self.land_of(WorldSeed(first.wrapping_add(step))))
    }

    fn land_of(&self, seed: WorldSeed) -> Land {
        Land::new(seed, self.land.generator.recipe().clone())
    }

    /// The median of `measure` over the worlds.
    fn median(&self, measure: impl FnMut(Land) -> f64) -> f64 {
        percentile(self.lands().map(measure).collect(), 50)
    }
}

fn percentile(mut values: Vec<f64>, percent: usize) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() * percent / 100]
}

/// How long `work` takes.
fn milliseconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    std::hint::black_box(work());
    start.elapsed().as_secs_f64() * 1e3
}

/// How many milliseconds `work` takes, and what it gives.
fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let mut outcome = None;
    (milliseconds(|| outcome = Some(work())), outcome.expect("it has run"))
}
