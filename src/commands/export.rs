//! `blockpath export`: a box of blocks as a file.

use std::path::PathBuf;

use blockpath_voxel::BlockId;

use super::{extension_among, progress_bar};
use crate::cli::{BadInput, BoxArgs, WorldArgs};
use crate::npy;

/// The most blocks in one export. Each takes a byte.
const MAX_BLOCKS: u64 = 1 << 30;

#[derive(clap::Args)]
pub struct Args {
    /// The array to write, indexed [x, y, z], of at most 2^30 blocks; F.json names its values
    #[arg(short, long, value_name = "F.npy")]
    output: PathBuf,
    #[command(flatten)]
    bounds: BoxArgs,
}

pub fn run(world: &WorldArgs, args: Args) -> anyhow::Result<()> {
    extension_among(&args.output, &["npy"])?;
    let bounds = args.bounds.bounds()?;
    let shape = bounds.size().map(|side| side as u64);
    let count: u64 = shape.iter().product();
    if count > MAX_BLOCKS {
        let limit = format!("an export holds at most {MAX_BLOCKS}, such as 1024 each way");
        return Err(BadInput(format!("the box has {count} blocks, but {limit}")).into());
    }
    let generator = world.land()?.generator;
    let bar = progress_bar("exporting", shape[0]);
    let slabs = bounds.slabs().inspect(|slab| bar.inc(slab.size()[0] as u64));
    let blocks = slabs.flat_map(|slab| slab.blocks(&*generator));
    npy::write(&args.output, &shape, blocks.map(|block| block.index() as u8))?;
    npy::write_names(&args.output, BlockId::all().map(BlockId::name))
}
