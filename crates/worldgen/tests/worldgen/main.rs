//! Tests of whole worlds, over many seeds.

mod plants;
mod scenes;
mod underground;
