//! What a world keeps of its player, besides their place.

use bevy::prelude::*;
use blockpath_voxel::BlockId;
use serde::{Deserialize, Serialize};

const USUAL_BLOCKS: [&str; Hotbar::SLOTS] =
    ["planks", "cobblestone", "bricks", "oak_log", "dirt", "sand", "torch", "sapling", "water"];

/// How the player gets about.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Gait {
    /// Freely, through anything.
    #[default]
    Flying,
    /// In a body that has weight.
    Walking,
}

/// The blocks at hand.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hotbar {
    /// From left to right.
    pub slots: [BlockId; Self::SLOTS],
    /// The slot that is in use.
    pub chosen: usize,
}

impl Default for Hotbar {
    fn default() -> Self {
        let slots =
            USUAL_BLOCKS.map(|name| name.parse().expect("the block list has the usual ones"));
        Self { slots, chosen: 0 }
    }
}

impl Hotbar {
    /// One for each number key.
    pub const SLOTS: usize = 9;

    /// The block that a click places.
    pub fn held(&self) -> BlockId {
        self.slots[self.chosen % Self::SLOTS]
    }

    /// Takes a block in hand: from its slot if it has one, or else into the slot in use.
    pub fn take(&mut self, block: BlockId) {
        let slot = self.slots.iter().position(|&other| other == block);
        self.chosen = slot.unwrap_or(self.chosen % Self::SLOTS);
        self.slots[self.chosen] = block;
    }
}
