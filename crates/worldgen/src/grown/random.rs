//! Chance for each column.

use blockpath_voxel::{CHUNK_SIDE, ColumnPos};
use rand_pcg::Pcg64Mcg;

use crate::seed::{Layer, Seeds};

/// The random numbers of one layer at one column, from the path seed of its chunk.
pub(super) fn stream(seeds: Seeds, layer: Layer, column: ColumnPos) -> Pcg64Mcg {
    let (chunk, local) = (column.at(0).chunk(), column.at(0).local());
    seeds
        .column(chunk)
        .stream(layer.numbered(u64::from(local.z) * CHUNK_SIDE as u64 + u64::from(local.x)))
}
