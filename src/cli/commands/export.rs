//! `blockpath export`: a box of blocks as a file.

use std::path::PathBuf;

use anyhow::bail;
use blockpath_voxel::BlockId;
use blockpath_worldgen::boxes::BlockBox;

use super::{extension_among, progress_bar};
use crate::cli::{BoxArgs, WorldArgs};
use crate::core::bad_input::BadInput;
use crate::io::export::{Format, Model};
use crate::io::npy;
use crate::io::output;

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
    match extension {
        "vox" => write_model(world, &args, bounds, Format::Vox),
        "glb" => write_model(world, &args, bounds, Format::Glb),
        _ => write_array(world, &args, bounds),
    }
}

fn write_model(
    world: &WorldArgs,
    args: &Args,
    bounds: BlockBox,
    format: Format,
) -> anyhow::Result<()> {
    Model::check_size(bounds.size())?;
    let landscape = args.bounds.landscape(&world.land()?)?;
    output::write_whole(&args.output, |file| {
        let bar = progress_bar("exporting", bounds.size()[0] as u64);
        let model = Model::cut(bounds, &*landscape, |blocks| bar.inc(blocks as u64))?;
        bar.set_message("writing");
        Ok(model.write(format, file)?)
    })
}

fn write_array(world: &WorldArgs, args: &Args, bounds: BlockBox) -> anyhow::Result<()> {
    let shape = bounds.size().map(|side| side as u64);
    let count: u64 = shape.iter().product();
    if count > MAX_BLOCKS {
        let limit = format!("a .npy holds at most {MAX_BLOCKS}, such as 1024 each way");
        bail!(BadInput(format!("the box has {count} blocks, but {limit}")));
    }
    let landscape = args.bounds.landscape(&world.land()?)?;
    let bar = progress_bar("exporting", shape[0]);
    let numbers = bounds.slabs().map(|slab| {
        let blocks = slab.blocks(&*landscape);
        bar.inc(slab.size()[0] as u64);
        blocks.into_iter().map(|it| it.index() as u8).collect()
    });
    npy::write_named(&args.output, &shape, numbers, BlockId::all().map(BlockId::name))
}
