//! Tests of whole worlds, over many seeds.

mod framing;
mod plants;
mod scenes;
mod underground;
