//! `blockpath digest`: one hash of every block in a box.

use std::io::Write;

use super::progress_bar;
use crate::cli::{BoxArgs, WorldArgs};

pub fn run(world: &WorldArgs, args: BoxArgs) -> anyhow::Result<()> {
    let bounds = args.bounds()?;
    let [width, _, depth] = bounds.size();
    let landscape = args.landscape(&world.land()?)?;
    let bar = progress_bar("hashing", (width * depth) as u64);
    let digest = bounds.digest(&*landscape, |columns| bar.inc(columns as u64));
    drop(bar);
    Ok(writeln!(std::io::stdout(), "{digest:016x}")?)
}
