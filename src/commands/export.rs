//! `blockpath export`: a box of blocks as a file.

use std::path::PathBuf;

use blockpath_voxel::BlockId;
use blockpath_worldgen::boxes::BlockBox;

use super::{extension_among, progress_bar};
use crate::cli::{BadInput, BoxArgs, WorldArgs};
use crate::export::{Format, Model};
use crate::{npy, output};

/// The most blocks in one array. Each takes a byte.
const MAX_BLOCKS: u64 = 1 << 30;

#[derive(clap::Args)]
pub struct Args {
    /// The file to write. A .npy is indexed [x, y, z] and holds up to 2^30 blocks, and F.json names
    /// its values; a MagicaVoxel .vox or a .glb mesh holds up to 2^26, and 2000 a side
    #[arg(short, long, value_name = "F.npy|F.vox|F.glb")]
    output: PathBuf,
    #[command(flatten)]
    bounds: BoxArgs,
}

pub fn run(world: &WorldArgs, args: Args) -> anyhow::Result<()> {
    let extension = extension_among(&args.output, &["npy", "vox", "glb"])?;
    let bounds = args.bounds.bounds()?;
    let format = match extension {
        "vox" => Format::Vox,
        "glb" => Format::Glb,
        _ => return write_array(world, &args, bounds),
    };
    let landscape = args.bounds.landscape(&world.land()?)?;
    let model = Model::new(bounds.size(), || bounds.blocks(&*landscape));
    let model = model.map_err(|error| BadInput(error.to_string()))?;
    output::write_whole(&args.output, |file| Ok(model.write(format, file)?))
}

fn write_array(world: &WorldArgs, args: &Args, bounds: BlockBox) -> anyhow::Result<()> {
    let path = &args.output;
    let shape = bounds.size().map(|side| side as u64);
    let count: u64 = shape.iter().product();
    if count > MAX_BLOCKS {
        let limit = format!("a .npy holds at most {MAX_BLOCKS}, such as 1024 each way");
        return Err(BadInput(format!("the box has {count} blocks, but {limit}")).into());
    }
    let landscape = args.bounds.landscape(&world.land()?)?;
    let bar = progress_bar("exporting", shape[0]);
    let slabs = bounds.slabs().inspect(|slab| bar.inc(slab.size()[0] as u64));
    let blocks = slabs.flat_map(|slab| slab.blocks(&*landscape));
    npy::write(path, &shape, blocks.map(|block| block.index() as u8))?;
    npy::write_names(path, BlockId::all().map(BlockId::name))
}
