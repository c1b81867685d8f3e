//! Every instruction set gives the same world. The golden digests pin what the widest one gives.

use std::cell::{Cell, RefCell};
use std::mem::{Discriminant, discriminant};
use std::sync::Arc;

use blockpath_voxel::{ColumnPos, Footprint, Landscape, Level, Underground};
use fearless_simd::Level as Instructions;
use xxhash_rust::xxh3::Xxh3;

use crate::boxes::BlockBox;
use crate::generator::Generator;
use crate::recipe::Recipe;
use crate::seed::WorldSeed;

thread_local! {
    /// What this thread uses in place of the widest instructions.
    pub static FORCED: Cell<Option<Instructions>> = const { Cell::new(None) };
    /// Each module whose loop has run on this thread, with the instructions of the copy that ran.
    static RAN: RefCell<Vec<(&'static str, Discriminant<Instructions>)>> = RefCell::default();
}

pub fn note(instructions: Instructions, module: &'static str) {
    let run = (module, discriminant(&instructions));
    RAN.with_borrow_mut(|ran| ran.extend((!ran.contains(&run)).then_some(run)));
}

/// Every instruction set that this processor has, widest first.
fn instruction_sets() -> Vec<Instructions> {
    let widest = Instructions::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let narrower =
        [widest.as_avx2().map(Instructions::Avx2), widest.as_sse4_2().map(Instructions::Sse4_2)];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let narrower = [None];
    let mut sets: Vec<_> = narrower.into_iter().flatten().collect();
    sets.insert(0, widest);
    sets.push(Instructions::baseline());
    sets.dedup_by_key(|set| discriminant(set));
    sets
}

/// The digest of a box round `place`, and a hash of each level's voxels and unrounded heights.
fn digests(world: &Generator, place: ColumnPos) -> Vec<u64> {
    let bounds = BlockBox::new(place.offset(-100, -100).at(0), place.offset(99, 99).at(1023));
    let hash_level = |level| {
        let footprint = Footprint::covering(place, place, Level(level)).grown(20);
        let (patch, mut hash) = (world.generate(footprint, Underground::Shallow), Xxh3::new());
        for ((x, z), look) in footprint.cells().zip(&patch.columns) {
            hash.update(bytemuck::cast_slice(patch.volume.column(x, z)));
            hash.update(&look.ground.to_le_bytes());
        }
        hash.digest()
    };
    (0..=10).map(hash_level).chain([bounds.unwrap().digest(world, drop)]).collect()
}

/// The digests of every preset near and far, from a new thread that keeps to `instructions`.
fn digests_with(instructions: Instructions) -> Vec<(&'static str, ColumnPos, Vec<u64>)> {
    let of_preset = |name| {
        let world = Generator::new(WorldSeed(2027), Arc::new(Recipe::preset(name).unwrap()));
        let far = ColumnPos::new(100_000_000_000, -100_000_000_000);
        [world.spawn().feet.column(), far].map(|place| (name, place, digests(&world, place)))
    };
    rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(|| {
        FORCED.set(Some(instructions));
        let digests = Recipe::preset_names().flat_map(of_preset).collect();
        let (mut modules, used): (Vec<_>, Vec<_>) = RAN.take().into_iter().unzip();
        assert!(used.iter().all(|&it| it == discriminant(&instructions)), "{instructions:?}");
        modules.iter_mut().for_each(|path| *path = path.rsplit("::").next().unwrap());
        modules.sort_unstable();
        assert_eq!(
            modules,
            ["cells", "erosion", "field", "grid"],
            "every vectorised loop must run"
        );
        digests
    })
}

#[test]
fn every_instruction_set_gives_the_same_digests_near_and_far_and_at_every_level() {
    let sets = instruction_sets();
    println!("{sets:?}");
    let widest = digests_with(sets[0]);
    for &narrower in &sets[1..] {
        for (found, expected) in digests_with(narrower).iter().zip(&widest) {
            assert_eq!(found, expected, "{narrower:?}");
        }
    }
}
