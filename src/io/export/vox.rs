//! MagicaVoxel's `.vox`: a tree of chunks that holds models, a scene and a palette.
//!
//! Its z is up, so a block at `(x, y, z)` is the voxel at `(x, depth - 1 - z, y)`, which turns the
//! box without mirroring it.

use std::io::{self, Write};

use blockpath_voxel::{BlockId, BlockKind, Rgb};

use super::palette::Palette;
use super::{Model, length};

const VERSION: i32 = 150;
/// The longest side of one of a file's models, in voxels.
const PART_SIDE: usize = 256;
const PALETTE_COLORS: usize = 256;
/// Stands for no node and no layer.
const NONE: i32 = -1;

/// Its x, y, z and colour number.
type Voxel = [u8; 4];

/// A piece of the box that fits one model, in the file's axes.
struct Part {
    min: [usize; 3],
    size: [usize; 3],
}

pub(super) fn write(model: &Model, file: &mut impl Write) -> io::Result<()> {
    let [width, height, depth] = model.size;
    let parts = split([width, depth, height]);
    let mut ending = Chunks::default();
    add_scene(&mut ending, &parts, [width / 2, depth / 2, 0])?;
    let palette = Palette::of(model);
    add_palette(&mut ending, &palette)?;

    // Voxels take four times the memory of blocks, so they are counted first and never all held.
    let counts: Vec<_> = parts.iter().map(|part| part.count(model)).collect();
    let openings = parts.iter().zip(&counts).map(|(part, &count)| part.opening(count));
    let openings = openings.collect::<io::Result<Vec<_>>>()?;
    let voxel_bytes = counts.iter().sum::<usize>() * size_of::<Voxel>();
    let total = openings.iter().map(Vec::len).sum::<usize>() + voxel_bytes + ending.0.len();
    file.write_all(
        [*b"VOX ", VERSION.to_le_bytes(), *b"MAIN", [0; 4], length(total)?].as_flattened(),
    )?;
    for (part, opening) in parts.iter().zip(openings) {
        file.write_all(&opening)?;
        part.write_voxels(model, &palette, file)?;
    }
    file.write_all(&ending.0)
}

fn split(size: [usize; 3]) -> Vec<Part> {
    let starts = |axis: usize| (0..size[axis]).step_by(PART_SIDE);
    let corners =
        starts(0).flat_map(|x| starts(1).flat_map(move |y| starts(2).map(move |z| [x, y, z])));
    let part =
        |min: [usize; 3]| Part { min, size: [0, 1, 2].map(|it| PART_SIDE.min(size[it] - min[it])) };
    corners.map(part).collect()
}

impl Part {
    /// Each row of its blocks along the box's z, with the row's x and z in the file's axes.
    fn rows<'a>(&self, model: &'a Model) -> impl Iterator<Item = (u8, u8, &'a [BlockId])> {
        let Self { min, size } = *self;
        let end = model.size[2] - min[1];
        let row = move |x, z| &model.row(min[0] + x, min[2] + z)[end - size[1]..end];
        (0..size[0]).flat_map(move |x| (0..size[2]).map(move |z| (x as u8, z as u8, row(x, z))))
    }

    /// How many of its blocks are not air.
    fn count(&self, model: &Model) -> usize {
        let count = |row: &[BlockId]| row.iter().filter(|&&block| block != BlockId::AIR).count();
        self.rows(model).map(|(.., row)| count(row)).sum()
    }

    /// What comes before its `count` voxels.
    fn opening(&self, count: usize) -> io::Result<Vec<u8>> {
        let mut chunks = Chunks::default();
        chunks.add(b"SIZE", &numbers(&self.size.map(|side| side as i32)))?;
        chunks.begin(b"XYZI", size_of::<i32>() + count * size_of::<Voxel>())?;
        chunks.0.extend(length(count)?);
        Ok(chunks.0)
    }

    fn write_voxels(
        &self,
        model: &Model,
        palette: &Palette,
        file: &mut impl Write,
    ) -> io::Result<()> {
        let (mut voxels, depth) = (Vec::<Voxel>::new(), model.size[2]);
        self.rows(model).try_for_each(|(x, z, row)| {
            let filled = row.iter().rev().enumerate().filter(|(_, block)| **block != BlockId::AIR);
            let last_column = (self.min[0] + usize::from(x) + 1) * depth - 1 - self.min[1];
            let voxel = |(y, &block)| [x, y as u8, z, palette.number(block, last_column - y)];
            voxels.clear();
            voxels.extend(filled.map(voxel));
            file.write_all(voxels.as_flattened())
        })
    }
}

/// A root transform over one group, which has a transform and a shape for each part.
fn add_scene(chunks: &mut Chunks, parts: &[Part], origin: [usize; 3]) -> io::Result<()> {
    let node = |id: i32, rest: &[i32]| [numbers(&[id]), dictionary(&[]), numbers(rest)].concat();
    let transform = |id: i32, layer: i32, frame: &[(&str, &str)]| {
        [node(id, &[id + 1, NONE, layer, 1]), dictionary(frame)].concat()
    };
    let children: Vec<_> = (0..parts.len() as i32).map(|number| 2 + 2 * number).collect();
    chunks.add(b"nTRN", &transform(0, NONE, &[]))?;
    chunks.add(b"nGRP", &[node(1, &[parts.len() as i32]), numbers(&children)].concat())?;
    for ((number, part), id) in (0..).zip(parts).zip(children) {
        // A model is placed by its middle voxel.
        let [x, y, z] =
            [0, 1, 2].map(|it| (part.min[it] + part.size[it] / 2) as i32 - origin[it] as i32);
        chunks.add(b"nTRN", &transform(id, 0, &[("_t", &format!("{x} {y} {z}"))]))?;
        chunks.add(b"nSHP", &[node(id + 1, &[1, number]), dictionary(&[])].concat())?;
    }
    chunks.add(b"LAYR", &node(0, &[NONE]))
}

fn add_palette(chunks: &mut Chunks, palette: &Palette) -> io::Result<()> {
    // The first entry is colour number 1: air has none.
    let mut colors = [[0, 0, 0, u8::MAX]; PALETTE_COLORS];
    for (entry, (_, Rgb(color))) in colors.iter_mut().zip(&palette.entries[1..]) {
        entry[..3].copy_from_slice(color);
    }
    chunks.add(b"RGBA", colors.as_flattened())?;
    for (number, (block, _)) in (0..).zip(&palette.entries) {
        let material: &[_] = match block.kind() {
            BlockKind::Water => {
                &[("_type", "_glass"), ("_trans", "0.6"), ("_alpha", "0.6"), ("_ior", "0.33")]
            }
            BlockKind::Glowing => &[("_type", "_emit"), ("_emit", "0.6"), ("_flux", "1")],
            _ => continue,
        };
        chunks.add(b"MATL", &[numbers(&[number]), dictionary(material)].concat())?;
    }
    Ok(())
}

/// The children of the main chunk.
#[derive(Default)]
struct Chunks(Vec<u8>);

impl Chunks {
    fn add(&mut self, name: &[u8; 4], content: &[u8]) -> io::Result<()> {
        self.begin(name, content.len())?;
        self.0.extend(content);
        Ok(())
    }

    fn begin(&mut self, name: &[u8; 4], content_bytes: usize) -> io::Result<()> {
        self.0.extend([*name, length(content_bytes)?, length(0)?].as_flattened());
        Ok(())
    }
}

fn numbers(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn dictionary(entries: &[(&str, &str)]) -> Vec<u8> {
    let mut bytes = numbers(&[entries.len() as i32]);
    for text in entries.iter().flat_map(|&(key, value)| [key, value]) {
        bytes.extend(numbers(&[text.len() as i32]));
        bytes.extend(text.as_bytes());
    }
    bytes
}
