//! The buried faces on a node's sides, which close the gap to a neighbour of another level.

use glam::{IVec3, UVec3};

use super::classify::Classes;
use super::grid::{self, NODE};
use super::node::Node;
use super::quad::{Corner, Face, Quad};
use crate::BlockId;

const UNLIT: Corner = Corner { sky: 0, ..Corner::DAYLIT };
/// The corners of a seam that lies deep, where only a cave can show it.
const BURIED: u32 = Corner::pack([UNLIT; 4]);
/// The corners of a seam that comes up to the surface.
const SURFACING: u32 = Corner::pack([UNLIT, UNLIT, Corner::DAYLIT, Corner::DAYLIT]);

/// Seams show only as slivers, so each run of solids is one quad of its top block.
pub fn mesh(node: Node, face: Face, classes: &Classes, quads: &mut Vec<Quad>) {
    let foot = |along: u32| first_voxel(face) + face.axes()[0].as_uvec3() * along;
    let column = |along| grid::index(foot(along).x as usize + 1, foot(along).z as usize + 1);
    let buried = |along| {
        grid::own(classes.cube[column(along)] & classes.hiding[grid::ahead(column(along), face)])
    };
    let mut along = 0;
    while along < NODE as u32 {
        let mut solids = buried(along);
        let width = (along..NODE as u32).take_while(|&next| buried(next) == solids).count() as u32;
        let open = (!classes.cube[column(along)] & grid::ALL) >> grid::FLOOR;
        while solids != 0 {
            let y = solids.trailing_zeros();
            let height = (solids >> y).trailing_ones();
            solids &= u32::MAX.unbounded_shl(y + height);
            let top = node.block(foot(along).with_y(y + height - 1));
            let corners = if open >> (y + height) == 0 { BURIED } else { SURFACING };
            quads.push(Quad::new(face, foot(along).with_y(y), [width, height], top.0, corners));
        }
        along += width;
    }
}

/// The seam of a node of plain stone.
pub fn of_stone(face: Face) -> Quad {
    Quad::new(face, first_voxel(face), [NODE as u32; 2], BlockId::STONE.0, BURIED)
}

fn first_voxel(face: Face) -> UVec3 {
    face.normal().max(IVec3::ZERO).as_uvec3() * (NODE as u32 - 1)
}
