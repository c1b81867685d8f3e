//! `blockpath play`: opens the game.

use anyhow::ensure;
use bevy::app::AppExit;

use crate::cli::{LightArgs, PoseArgs, WorldArgs};
use crate::game;
use crate::interrupt::INTERRUPTED;
use crate::panel::{Notice, RecipeFile};
use crate::player::Gait;
use crate::preferences::Preferences;
use crate::quality::Quality;
use crate::render::Gpu;
use crate::saves::{self, SavedPlayer, WorldName};
use crate::streaming::start_workers;
use crate::view::VIEW_RADII;

#[derive(clap::Args, Debug, Default, PartialEq)]
pub struct Args {
    /// Continues the saved world of this name, or makes it [default: the last one played]
    #[arg(long = "world", value_name = "NAME")]
    name: Option<WorldName>,
    #[command(flatten)]
    pose: PoseArgs,
    #[command(flatten)]
    light: LightArgs,
}

pub fn run(world: &WorldArgs, args: Args) -> anyhow::Result<()> {
    let (mut saves, trouble) = saves::start(world, args.name.as_ref())?;
    trouble.iter().for_each(|trouble| eprintln!("{trouble}"));
    let land = args.pose.enter(saves.land(), world.caption())?;
    let adapter = prepare_window(world)?;
    let preferences = Preferences::load()?;
    let quality = preferences.quality.unwrap_or(Quality::suiting(adapter.device_type));
    let radius = preferences.view_radius.filter(|radius| VIEW_RADII.contains(radius));
    let opened = world.opened_shot();
    let mut view = args.light.view(opened, quality, radius)?;
    let player = saves.player().filter(|_| opened.is_none());
    if let Some(player) = player {
        player.place(&mut view);
        view.weather.hour = args.light.time.unwrap_or(player.hour);
    }
    let is_placed = (opened.is_some() || player.is_some()) && args.pose.inside.is_none();
    view.pose = args.pose.pose(view.pose, (!is_placed).then_some(&land));
    if let Some(name) = args.name.filter(|_| saves.path().is_none()) {
        saves.keep_as(name, SavedPlayer::at(&view, &land))?;
    }

    let mut app = game::app(land, view, preferences);
    saves.install(&mut app);
    app.world_mut().write_message_batch(trouble.map(Notice::trouble));
    if args.pose.at.is_some() || world.open.as_ref().is_some_and(|opened| opened.save.is_none()) {
        // A camera that was put somewhere stays there.
        app.insert_resource(Gait::Flying);
    }
    app.insert_resource(RecipeFile::named(world.recipe.as_deref()));
    let exit = app.run();
    if exit == AppExit::from_code(INTERRUPTED) {
        std::process::exit(INTERRUPTED.into());
    }
    ensure!(exit.is_success(), "the game stopped on an error");
    Ok(())
}

/// Checks that a window can open, since Bevy would panic, and starts the workers.
pub(super) fn prepare_window(world: &WorldArgs) -> anyhow::Result<wgpu::AdapterInfo> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let always_has_one = cfg!(any(windows, target_os = "macos"));
    ensure!(
        always_has_one || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set),
        "there is no display to open a window on. `blockpath shot -o view.png` and \
         `blockpath gallery -o pictures` draw without one."
    );
    // One core is left for the frames, where there is one to spare.
    let spare_cores = (rayon::current_num_threads() - 1).max(2);
    start_workers(world.threads.map_or(spare_cores, usize::from));
    Ok(Gpu::adapter()?.get_info())
}
