use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use super::*;
use crate::{BlockId, BlockPos, ColumnLook, ColumnPos, Level, Patch, Underground, Volume};

/// The top of the plain of stone that these tests edit.
const GROUND: i64 = 64;

fn plain(footprint: Footprint) -> Patch {
    let top = (GROUND / footprint.level.voxel_height()) as i32;
    let look = ColumnLook { ground: GROUND as f32, ..ColumnLook::default() };
    Patch { volume: Volume::new(footprint, top..top + 1), columns: vec![look; footprint.area()] }
}

fn generated(at: BlockPos) -> BlockId {
    if at.y < GROUND { BlockId::STONE } else { BlockId::AIR }
}

fn set(edits: &mut Edits, at: BlockPos, block: BlockId, author: Author) {
    let path = BlockPath::of_chunk(at.chunk()).unwrap();
    edits.change(path, || Chunk::Uniform(generated(at)), |it| it.set(at.local(), block, author));
}

fn overlaid(edits: &Edits, footprint: Footprint) -> Volume {
    overlay(&plain(footprint), &edits.under(footprint), Underground::Shallow).volume
}

#[test]
fn edits_show_where_they_were_made_in_every_quadrant_and_survive_packing() {
    let mut random = Pcg64Mcg::new(1);
    for middle in [0, -1024, 100_000_000_000] {
        let (mut edits, mut expected) = (Edits::default(), BTreeMap::new());
        for _ in 0..400 {
            let [x, z] = [(); 2].map(|()| middle + random.random_range(-35..35));
            let at = BlockPos::new(x, random.random_range(0..130), z);
            let block = BlockId::all().nth(random.random_range(0..BlockId::all().len())).unwrap();
            set(&mut edits, at, block, [Author::Nature, Author::Player][random.random_range(0..2)]);
            expected.insert(at, block);
        }
        let mut reread = Edits::default();
        for (path, chunk) in edits.iter() {
            reread.insert(path.clone(), PackedChunk::new(chunk.packed().bytes()).unwrap());
            assert_eq!(PackedChunk::runs(&chunk.packed()), chunk.runs());
            assert_eq!(reread.get(path), chunk.open());
        }
        let footprint = Footprint::of_blocks(ColumnPos::new(middle - 33, middle - 7), 66, 41);
        let volume = overlaid(&reread, footprint);
        for (x, z) in footprint.cells() {
            for at in (0..140).map(|y| footprint.column(x, z).at(y)) {
                assert_eq!(volume.block(at), Some(*expected.get(&at).unwrap_or(&generated(at))));
            }
        }
    }
}

#[test]
fn a_snapshot_stays_as_it_was_and_tells_what_has_changed_since() {
    let (near, far) = (BlockPos::new(1, 70, 1), BlockPos::new(-40, 70, 1));
    let mut edits = Edits::default();
    [near, far].into_iter().for_each(|at| set(&mut edits, at, BlockId::LAVA, Author::Nature));
    let snapshot = edits.clone();
    assert!(edits.is_same(&snapshot));

    set(&mut edits, far, BlockId::STONE, Author::Player);
    let changed: Vec<_> = edits.changed_since(&snapshot).map(|(path, _)| path).collect();
    assert_eq!(changed, [BlockPath::of_chunk(far.chunk()).unwrap()]);
    let author = |edits: &Edits| edits.get(changed[0].clone()).unwrap().author(far.local());
    assert_eq!([author(&snapshot), author(&edits)], [Author::Nature, Author::Player]);
}

#[test]
fn a_wall_and_a_pit_show_from_afar_and_a_lone_block_does_not() {
    let mut edits = Edits::default();
    for (a, b) in (0..32).flat_map(|a| (0..32).map(move |b| (a, b))) {
        set(&mut edits, BlockPos::new(a, GROUND + b, 5), BlockId::LAVA, Author::Player);
        for y in GROUND - 8..GROUND {
            set(&mut edits, BlockPos::new(a - 32, y, b), BlockId::AIR, Author::Player);
        }
    }
    let lone = BlockPos::new(40, 80, 40);
    set(&mut edits, lone, BlockId::LAVA, Author::Player);
    for level in (1..=5).map(Level) {
        let corners = (ColumnPos::new(-64, -64), ColumnPos::new(63, 63));
        let volume = overlaid(&edits, Footprint::covering(corners.0, corners.1, level));
        let seen =
            [BlockPos::new(9, 90, 5), BlockPos::new(-9, 60, 9), lone].map(|at| volume.block(at));
        assert_eq!(seen, [BlockId::LAVA, BlockId::AIR, BlockId::AIR].map(Some), "{level:?}");
    }
}

#[test]
fn bytes_that_are_no_chunk_are_refused() {
    let packed = EditedChunk::new(Chunk::Uniform(BlockId::STONE)).pack();
    let cut = PackedChunk::new(&packed.bytes()[..packed.bytes().len() / 2]).unwrap();
    assert_eq!(cut.unpack(), Err(UnpackError::Garbled));
    assert!(matches!(PackedChunk::new(b"air cheese\n"), Err(UnpackError::Unknown(_))));
}
