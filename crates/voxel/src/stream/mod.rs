//! What to load, draw and drop around a viewpoint.
//!
//! The land is a quadtree of stacks. A stack near the viewpoint splits into four of the next finer
//! level, and is drawn itself until all four are ready. Nothing here runs a job or reads a clock.

mod job;
#[cfg(test)]
mod tests;
mod tree;
mod viewpoint;

pub use job::{BuiltStack, Job};
pub use tree::{Drawn, Edition, Plan, Tree};
pub use viewpoint::Viewpoint;
