//! What every other layer stands on: jobs, preferences, quality and the camera's pose.

pub mod camera;
pub(crate) mod job;
pub(crate) mod pipeline;
pub mod preferences;
pub mod quality;
