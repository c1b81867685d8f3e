//! The blocks that the generator uses whatever the recipe says.

use std::sync::LazyLock;

use blockpath_voxel::BlockId;

/// The blocks that cold makes, whatever the biome.
pub(crate) struct Frost {
    pub snow: BlockId,
    pub sheet: BlockId,
    pub berg: BlockId,
}

pub(crate) static FROST: LazyLock<Frost> =
    LazyLock::new(|| Frost { snow: block("snow"), sheet: block("ice"), berg: block("blue_ice") });

/// A block that the generator cannot do without. It searches, so keep the answer.
pub(crate) fn block(name: &str) -> BlockId {
    BlockId::named(name).expect("the block list has it")
}
