//! Runs other programs at the same jobs, where they are installed.

use std::process::Command;

use serde::{Deserialize, Serialize};

use super::Outcome;

/// Scripts that print a [`Peer`] as JSON.
pub const LUANTI_MAPGEN: &str = include_str!("../../../../scripts/peers/luanti-mapgen");
pub const LUANTI_FRAMES: &str = include_str!("../../../../scripts/peers/luanti-frames");

#[derive(Serialize, Deserialize)]
pub struct Peer {
    pub peer: String,
    #[serde(alias = "columns_per_s", alias = "frames_per_s")]
    pub peer_value: f64,
}

/// Our figure, beside that of `script` if it can run.
pub fn compare(ours: f64, script: &str) -> Outcome {
    let output = Command::new("bash").args(["-c", script]).output().ok();
    let peer = output.and_then(|output| serde_json::from_slice(&output.stdout).ok());
    peer.map_or(Outcome::Measured(ours), |peer| Outcome::Compared(ours, peer))
}
