//! Binary greedy meshing, with ambient occlusion and light.
//!
//! A column of voxels is a bit mask, so finding faces and deciding which may merge are a few
//! whole-array bit operations. Only finished quads are looked at one by one.
//!
//! ```text
//! classify ─┬─ creases ─ greedy ─ shade ─ quad ─ stack
//! light ────┘
//! ```

mod classify;
mod column_map;
mod creases;
mod greedy;
mod grid;
mod light;
mod mesher;
mod node;
mod quad;
mod queue;
mod seam;
mod shade;
mod stack;
#[cfg(test)]
pub(crate) mod tests;

pub use self::column_map::ColumnMap;
pub use self::mesher::Mesher;
pub use self::quad::{Corner, Face, Quad};
pub use self::stack::{NodeMesh, Part, StackMesh};

/// What to spend quads on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MeshStyle {
    /// What darkens the corners beside it. The less does, the more faces merge.
    pub occlusion: Occlusion,
    /// Whether leaves can be seen through, or are solid.
    pub cut_out_leaves: bool,
}

/// The voxels that darken the corners beside them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occlusion {
    /// None do.
    Off,
    /// Solids do.
    Solids,
    /// Solids and leaves do.
    Cubes,
}
