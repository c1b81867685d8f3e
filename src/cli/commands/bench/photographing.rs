//! The rows that time whole runs of the commands that take pictures.

use std::process::Command;

use anyhow::ensure;

use super::{Bench, Outcome, percentile, timed};
use crate::core::gpu::Gpu;
use crate::io::interrupt::scratch_folder;
use crate::world::land::Land;

pub fn shot(bench: &Bench) -> anyhow::Result<Outcome> {
    time_runs(bench, bench.lands(), ["shot", "-o", "shot.png"])
}

/// One world is enough, since a gallery is already many pictures.
pub fn gallery(bench: &Bench) -> anyhow::Result<Outcome> {
    time_runs(bench, bench.lands().take(1), ["gallery", "-o", "gallery"])
}

/// The median time of this program, run afresh with `arguments` on each of `lands`.
fn time_runs(
    bench: &Bench,
    lands: impl Iterator<Item = Land>,
    arguments: [&str; 3],
) -> anyhow::Result<Outcome> {
    if let Err(no_driver) = Gpu::adapter() {
        return Ok(Outcome::Skipped(no_driver.to_string()));
    }
    let folder = scratch_folder()?;
    std::fs::write(folder.path().join("recipe.ron"), bench.land.generator.recipe().to_ron())?;
    let time = |land: Land| {
        let mut command = Command::new(std::env::current_exe()?);
        command.current_dir(&folder).args(arguments).args(["--recipe", "recipe.ron"]);
        command.arg(format!("--seed={}", land.generator.seed()));
        command.args(bench.world.threads.map(|threads| format!("--threads={threads}")));
        let (time, output) = timed(|| command.output());
        let output = output?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        Ok(time)
    };
    Ok(Outcome::Measured(percentile(lands.map(time).collect::<anyhow::Result<_>>()?, 50)))
}
