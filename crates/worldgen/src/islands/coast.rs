//! From a mask of land to a coast on which every cell has a beach.

use super::Grid;

/// Land with fewer land neighbours than this sinks.
const FEWEST_NEIGHBOURS: u32 = 4;

/// A side of a cell. North is towards -z.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// Towards -z.
    North,
    /// Towards +x.
    East,
    /// Towards +z.
    South,
    /// Towards -x.
    West,
}

/// A corner of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Corner {
    /// Towards +x and -z.
    NorthEast,
    /// Towards +x and +z.
    SouthEast,
    /// Towards -x and +z.
    SouthWest,
    /// Towards -x and -z.
    NorthWest,
}

/// What a cell is: sea, inland, or one of the twelve shapes of beach.
///
/// ```text
///  ? ~ ?     ? ~ ~     # # ~
///  # E #     # O ~     # I #      ~ sea   # land   ? either
///  # # #     # # ?     # # #
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    /// Water.
    Sea,
    /// Land with land all round it.
    Inland,
    /// A straight beach, with the sea on this side.
    Edge(Side),
    /// A headland, with the sea at this corner and on both sides of it.
    Outer(Corner),
    /// A cove, with the sea at this corner only.
    Inner(Corner),
}

impl Tile {
    /// The tile for land whose neighbours are sea where `sea` has a bit set, clockwise from north.
    /// There is none for land that must sink.
    fn of_land(sea: u8) -> Option<Self> {
        const SIDES: [Side; 4] = [Side::North, Side::East, Side::South, Side::West];
        const CORNERS: [Corner; 4] =
            [Corner::NorthEast, Corner::SouthEast, Corner::SouthWest, Corner::NorthWest];
        if sea == 0 {
            return Some(Self::Inland);
        }
        // Turn each side to the north in turn, and compare with the pictures above.
        let shape = (0..4).find_map(|turn| match sea.rotate_right(2 * turn as u32) {
            sea if sea & 0b0111_1101 == 0b0000_0001 => Some(Self::Edge(SIDES[turn])),
            sea if sea & 0b0111_0111 == 0b0000_0111 => Some(Self::Outer(CORNERS[turn])),
            0b0000_0010 => Some(Self::Inner(CORNERS[turn])),
            _ => None,
        });
        shape.filter(|_| sea.count_zeros() >= FEWEST_NEIGHBOURS)
    }

    /// How far the waterline of a beach is from the middle of its cell, in cells.
    fn setback(self) -> Option<f32> {
        match self {
            Self::Sea | Self::Inland => None,
            Self::Outer(_) => Some(0.3),
            Self::Edge(_) => Some(0.5),
            Self::Inner(_) => Some(0.95),
        }
    }
}

/// Turns into land all water that the sea round the array does not reach.
pub(super) fn fill_ponds(land: &Grid<bool>) -> Grid<bool> {
    let mut filled = land.map(|_| true);
    let mut pending = vec![(0, 0)];
    while let Some((x, z)) = pending.pop() {
        let unreached = |filled: &Grid<bool>, x, z| filled[(x, z)] && !land[(x, z)];
        if !unreached(&filled, x, z) {
            continue;
        }
        // Take a whole run along x at once, and note each run that touches it.
        let start = (0..x).rfind(|&x| land[(x, z)]).map_or(0, |x| x + 1);
        let end = (x..land.side).find(|&x| land[(x, z)]).unwrap_or(land.side);
        filled.cells[z * land.side..][start..end].fill(false);
        for z in [z.wrapping_sub(1), z + 1].into_iter().filter(|&z| z < land.side) {
            let opens = |&x: &usize| unreached(&filled, x, z) && (x == start || land[(x - 1, z)]);
            pending.extend((start..end).filter(opens).map(|x| (x, z)));
        }
    }
    filled
}

/// The places of the inner cells that have the other element among their eight neighbours, in order.
pub(super) fn shoreline(land: &Grid<bool>) -> Vec<usize> {
    /// So many cells are passed over at once where none is on the shore.
    const BATCH: usize = 16;
    let (side, first) = (land.side, land.side + 1);
    let mut differs = vec![false; land.cells.len() - 2 * first];
    for neighbour in land.around(first) {
        let pairs = land.cells[first..].iter().zip(&land.cells[neighbour..]);
        differs.iter_mut().zip(pairs).for_each(|(differs, (a, b))| *differs |= a != b);
    }
    let mut places = Vec::new();
    for (start, batch) in (first..).step_by(BATCH).zip(differs.chunks(BATCH)) {
        if batch != [false; BATCH] {
            places.extend((start..).zip(batch).filter(|it| *it.1).map(|it| it.0));
        }
    }
    places.retain(|place| (1..side - 1).contains(&(place % side)));
    places
}

/// Sinks land that fits no tile until all that is left fits one: specks, necks one cell wide and
/// diagonal contacts all go. The array's outermost cells must be sea.
///
/// It ends, because land only ever sinks, and only sinking adds cells to look at again.
pub(super) fn repair(land: &Grid<bool>) -> Grid<bool> {
    let mut land = land.clone();
    let mut pending = shoreline(&land);
    while let Some(place) = pending.pop() {
        if tile(&land, place).is_none() {
            land.cells[place] = false;
            pending.extend(land.around(place));
        }
    }
    land
}

/// The tile of every cell of a repaired array.
pub(super) fn tiles(land: &Grid<bool>) -> Grid<Tile> {
    Grid::from_fn(land.side, |x, z| {
        tile(land, z * land.side + x).expect("the repair leaves only land that fits a tile")
    })
}

/// How far the waterline is from the middle of a cell on the shore of a repaired array, in cells.
pub(super) fn setback(land: &Grid<bool>, place: usize) -> f32 {
    tile(land, place).and_then(Tile::setback).unwrap_or(0.5)
}

#[inline]
fn tile(land: &Grid<bool>, place: usize) -> Option<Tile> {
    if !land.cells[place] {
        return Some(Tile::Sea);
    }
    let around = land.around(place).into_iter().enumerate();
    Tile::of_land(around.map(|(bit, place)| u8::from(!land.cells[place]) << bit).sum())
}

#[cfg(test)]
mod tests {
    use rand::RngExt;
    use rand_pcg::Pcg64Mcg;

    use super::*;

    /// Which of a tile's corners are dry all round, clockwise from north-east.
    fn dry_corners(tile: Tile) -> [bool; 4] {
        let (mut corners, turns) = match tile {
            Tile::Sea => ([false; 4], 0),
            Tile::Inland => ([true; 4], 0),
            Tile::Edge(side) => ([false, true, true, false], side as usize),
            Tile::Outer(corner) => ([false, false, true, false], corner as usize),
            Tile::Inner(corner) => ([false, true, true, true], corner as usize),
        };
        corners.rotate_right(turns);
        corners
    }

    #[test]
    fn on_thousands_of_arrays_every_beach_fits_its_neighbours() {
        let mut random = Pcg64Mcg::new(4);
        let mut shapes = Vec::new();
        for round in 0..4000 {
            let side = random.random_range(8..48);
            let inside = |along| (1..side - 1).contains(&along);
            let noise = Grid::from_fn(side, |_, _| random.random::<f32>());
            let smooth = (0..round % 5).fold(noise, |grid, _| grid.averaged());
            let cut = random.random_range(0.4..0.55);
            let land = Grid::from_fn(side, |x, z| inside(x) && inside(z) && smooth[(x, z)] > cut);

            let land = repair(&fill_ponds(&land));
            assert_eq!(fill_ponds(&land), land, "the repair made a pond");
            let tiles = tiles(&land);
            for (x, z) in (0..side - 1).flat_map(|z| (0..side - 1).map(move |x| (x, z))) {
                let square = [(x, z), (x + 1, z), (x + 1, z + 1), (x, z + 1)];
                let [a, b, c, d] = square.map(|cell| land[cell]);
                assert!(!(a == c && b == d && a != b), "a diagonal contact");
                // The four tiles round a point agree on whether it is dry.
                for (turn, cell) in square.into_iter().enumerate() {
                    assert_eq!(dry_corners(tiles[cell])[(turn + 1) % 4], a && b && c && d);
                }
                if a {
                    let around = land.around(z * side + x).map(|place| land.cells[place]);
                    assert!(around.iter().filter(|&&land| land).count() >= 4);
                    assert!((around[0] || around[4]) && (around[2] || around[6]), "a neck");
                }
                if !shapes.contains(&tiles[(x, z)]) {
                    shapes.push(tiles[(x, z)]);
                }
            }
        }
        assert_eq!(shapes.iter().filter_map(|tile| tile.setback()).count(), 12);
    }

    #[test]
    fn a_pond_is_filled_and_a_bay_is_not() {
        let grid = |rows: [&str; 7]| Grid::from_fn(7, |x, z| rows[z].as_bytes()[x] == b'#');
        let rows = [".......", ".#####.", ".#.#.#.", ".###.#.", ".#...#.", ".#.###.", "......."];
        let mut filled = grid(rows);
        filled[(2, 2)] = true;
        assert_eq!(fill_ponds(&grid(rows)), filled);
    }
}
