//! What a recipe says about the insides of blocks. Sizes count the small blocks of the inside.

use blockpath_voxel::BlockId;

use crate::settings::{choice, settings};

choice! {
    /// What fills a block.
    pub enum Filling {
        /// The block itself, with bands of its strata.
        Rock,
        /// A skin of the block over its accent and its strata.
        Soil,
        /// A crust of the block and nuggets of its accent, round a core of its strata.
        Ore,
        /// Bark round growth rings of its strata.
        Wood,
        /// Only air or water, and what grows there.
        Open,
    }

    /// The shape of a block's top, where that is exposed.
    pub enum Relief {
        /// Rolling hills.
        Hills,
        /// Ridges with a gentle and a steep side.
        Dunes,
        /// Flat steps with cliffs between.
        Mesas,
    }

    /// The shape of the spaces within a block.
    pub enum Hollows {
        /// Wide caves with pillars and dripstones.
        Caverns,
        /// Round, winding passages.
        Tunnels,
        /// One vaulted room, with doors on its exposed sides.
        Hall,
    }

    /// Where something grows from.
    pub enum Root {
        /// The block's exposed top, where that is dry.
        Top,
        /// The block's exposed sides.
        Wall,
        /// The floor and the roof of the block's hall.
        Vault,
        /// The top of the block underneath.
        Floor,
        /// The surface of the block's water.
        Afloat,
        /// Anywhere in the block.
        Within,
    }

    /// What grows.
    pub enum Shape {
        /// A trunk under a round crown.
        Tree,
        /// A trunk under a pointed crown.
        Pine,
        /// A rounded stone.
        Boulder,
        /// A leaning spike with smaller ones round it.
        Crystal,
        /// A stalk under a cap.
        Mushroom,
        /// A flat disc.
        Shelf,
        /// A house with a lit window.
        Cottage,
        /// A stem that forks upwards.
        Coral,
        /// A tall leaf that bends over.
        Blade,
        /// A stem under a ring of petals.
        Flower,
        /// A clump of leaves on a twig, from branches that join the blocks around.
        Bough,
        /// Small fish that swim one way.
        Shoal,
    }
}

settings! {
    /// The world inside some kinds of block.
    pub struct Inside {
        /// The blocks that hold it. One that is listed nowhere goes with the first of its kind.
        blocks: Vec<Member>,
        /// What fills the block.
        filling: Filling,
        /// The other blocks in its bands or rings.
        strata: Vec<BlockId>,
        /// The shape of its top.
        relief: Relief,
        /// How far its valleys lie under the top of the block.
        #[setting(0.0..=16.0, "blocks")]
        valleys: f32,
        /// How deeply its exposed sides are worn.
        #[setting(0.0..=6.0, "blocks")]
        wear: f32,
        /// What lies in its deepest valleys.
        ponds: Option<BlockId>,
        /// The shape of the spaces within it.
        hollows: Hollows,
        /// How large those spaces are. At 0 there are none.
        #[setting(0.0..=1.0, "share")]
        room: f32,
        /// What covers their floors, and the beds of ponds.
        carpet: Option<BlockId>,
        /// What lights them.
        lamps: Option<BlockId>,
        /// The small plants on its top and on its carpet.
        herbs: Vec<BlockId>,
        /// The larger things that grow on it and in it.
        growths: Vec<Growth>,
    }

    /// A block that holds an inside.
    pub struct Member {
        /// The block.
        block: BlockId,
        /// Its second material: the soil under grass, the metal in ore, the wood among leaves.
        accent: BlockId,
    }

    /// Something that grows on or in a block.
    pub struct Growth {
        /// What it is.
        shape: Shape,
        /// Where it grows from.
        root: Root,
        /// How many a block has, on average.
        #[setting(0.0..=24.0, "each")]
        count: f32,
        /// How tall or long the largest are.
        #[setting(2.0..=30.0, "blocks")]
        size: f32,
        /// What its trunk, stalk or walls are made of, if not the block's accent.
        stem: Option<BlockId>,
        /// What the rest may be made of. With none it is the block itself, or else its accent.
        crowns: Vec<BlockId>,
    }
}
