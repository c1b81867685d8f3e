//! What a recipe says about plants.

use blockpath_voxel::BlockId;

use crate::settings::{Named, choice, settings};

choice! {
    /// The plan of a species' body.
    pub enum Form {
        /// A trunk whose branches end in clumps of leaves.
        Broadleaf,
        /// A straight trunk in a spire of tiers.
        Conifer,
        /// A curved stem under a star of fronds.
        Palm,
        /// A stem with arms that turn upwards, as cacti and corals have.
        Candelabra,
        /// A rounded lump, capped with its leaf block.
        Boulder,
        /// A pillar of rock, capped with its leaf block.
        Hoodoo,
        /// A bridge of rock, banded with its leaf block.
        Arch,
    }
}

choice! {
    /// Where a species can stand.
    pub enum Habitat {
        /// Dry grass, dirt, podzol, moss or mud.
        Soil,
        /// Dry sand or soil.
        Sand,
        /// Dry sand or soil, in a warm climate.
        WarmSand,
        /// Snow.
        Snow,
        /// Any dry ground, above the tree line too.
        Anywhere,
        /// Soil, or water up to two blocks deep.
        Marsh,
        /// Dry soil or sand at the water's edge.
        Bank,
        /// Ground under water that is deep enough to cover it.
        Seabed,
    }
}

settings! {
    /// Trees, bushes, rocks and flowers, and where they grow.
    pub struct PlantSettings {
        /// How many trees there are, beside what each biome asks for.
        #[setting(0.0..=2.0, "times", main)]
        trees: f32,
        /// How many bushes, rocks and flowers there are, beside what each biome asks for.
        #[setting(0.0..=2.0, "times")]
        undergrowth: f32,
        /// The size of groves and clearings.
        #[setting(32.0..=1024.0, "blocks")]
        grove_size: f32,
        /// Where trees end in a mild climate, between the sea and the top of the world.
        #[setting(0.0..=1.0, "share")]
        tree_line: f32,
        /// Everything that is built of many blocks: trees, bushes, corals and rocks.
        species: Named<Species>,
        /// Plants that are one block wide.
        herbs: Named<Herb>,
        /// What grows in each biome, by the biome's name.
        flora: Named<Flora>,
    }

    /// A kind of tree, bush, coral or rock.
    pub struct Species {
        /// The plan of its body.
        form: Form,
        /// Where it can stand.
        habitat: Habitat,
        /// The block of its trunk or body.
        wood: BlockId,
        /// The block of its crown, or air for none.
        leaves: BlockId,
        /// The height of the largest ones.
        #[setting(1.0..=64.0, "blocks")]
        height: f32,
        /// How far the largest ones reach from the trunk. The widest species slows the generator.
        #[setting(1.0..=16.0, "blocks")]
        spread: f32,
        /// The width of its trunk.
        #[setting(1.0..=5.0, "blocks")]
        trunk: f32,
        /// How much of its height is under the crown.
        #[setting(0.0..=0.9, "share")]
        bare: f32,
        /// How far its trunk leans, beside its spread.
        #[setting(0.0..=0.8, "share")]
        lean: f32,
        /// How many branches, fronds or arms it has, or boughs in each tier.
        #[setting(0..=24, "branches")]
        branches: u32,
        /// How tall its clumps of leaves are beside their width.
        #[setting(0.2..=2.0, "times")]
        plumpness: f32,
        /// How much of its foliage hangs down.
        #[setting(0.0..=1.0, "share")]
        droop: f32,
    }

    /// A kind of grass, flower or weed.
    pub struct Herb {
        /// Its block.
        block: BlockId,
        /// Where it can stand.
        habitat: Habitat,
        /// The height of the tallest ones.
        #[setting(1..=24, "blocks")]
        height: u32,
    }

    /// What grows in one biome.
    pub struct Flora {
        /// The species of its canopy, which show from afar.
        trees: Named<Growth>,
        /// The species that stand between and under the trees.
        shrubs: Named<Growth>,
        /// The herbs that cover its ground.
        herbs: Named<Growth>,
    }

    /// How one plant is spread over a biome.
    pub struct Growth {
        /// How many places it takes where it grows. Trees and shrubs have a place every 6 blocks.
        #[setting(0.0..=1.0, "share")]
        density: f32,
        /// How much of the biome it grows in. A little makes groves and drifts; most, clearings.
        #[setting(0.0..=1.0, "share")]
        range: f32,
    }
}
