//! `blockpath play`: opens the game.

use std::panic::{self, AssertUnwindSafe};

use anyhow::{anyhow, ensure};
use bevy::app::App;
use blockpath_terrain::Quality;

use crate::cli::start::start;
use crate::cli::{LightArgs, PoseArgs, WorldArgs, run_game};
use crate::core::gpu::Gpu;
use crate::core::job::start_workers;
use crate::core::notice::Notice;
use crate::core::preferences::Preferences;
use crate::core::settings_file::{SettingsFile, folders};
use crate::game;
use crate::gameplay::player::{self, Gait};
use crate::io::terminal::note;
use crate::photo::Metadata;
use crate::photo::in_game::settings::PhotoSettings;
use crate::ui::{RecentSeeds, RecipeFile};
use crate::world::saves::{SavedPlayer, WorldName};
use crate::world::view::VIEW_RADII;

const WITHOUT_A_DISPLAY: &str =
    "`blockpath shot -o view.png` and `blockpath gallery -o pictures` draw without one.";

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
    // A wrong flag is reported before a missing display is.
    args.light.picture_view(world)?;
    let mut notices = Vec::new();
    let started = start(world, args.name.as_ref(), &mut notices);
    // They are printed too, since the window may never open.
    notices.iter().for_each(|notice| note(&notice.text));
    let (mut saves, printed) = (started?, notices.len());
    let land = args.pose.enter(saves.land(), world.metadata())?;
    let adapter = prepare_window(world)?;
    let settings = folders()?.config_dir().to_owned();
    let preferences = Preferences::load(&settings, &mut notices);
    let quality = preferences.quality.unwrap_or(Quality::suiting(adapter.device_type));
    let radius = preferences.view_radius.filter(|radius| VIEW_RADII.contains(radius));
    let opened = world.opened_shot();
    let mut view = args.light.view(opened, quality, radius)?;
    let player = saves.player().filter(|_| opened.is_none());
    if let Some(player) = player {
        player.place(&mut view);
        view.weather.hour = args.light.time.unwrap_or(player.hour);
    }
    let is_at_their_depth = player.is_some_and(|player| player.anchor == land.nest().path());
    let is_placed = (opened.is_some() || is_at_their_depth) && args.pose.inside.is_none();
    view.pose = args.pose.pose(view.pose, (!is_placed).then_some(&land));
    let newcomer = SavedPlayer::at(&view, &land);

    let mut app = reach_display(|| game::app(land, view, preferences.clone()))?;
    if let Some(name) = args.name.filter(|_| saves.path().is_none()) {
        saves.keep_as(name, newcomer)?;
    }
    saves.install(&mut app);
    preferences.keep_in(&settings, &mut app);
    PhotoSettings::load(&settings, &mut notices).keep_in(&settings, &mut app);
    RecentSeeds::load(&settings, &mut notices).keep_in(&settings, &mut app);
    notices[printed..].iter().for_each(|notice| note(&notice.text));
    notices.extend(world.metadata().and_then(Metadata::warning).map(Notice::trouble));
    app.world_mut().write_message_batch(notices);
    if args.pose.at.is_some() || world.opened_picture().is_some() {
        // A camera that was put somewhere stays there.
        player::insert(app.world_mut(), Gait::Flying);
    }
    app.insert_resource(RecipeFile::named(world.recipe.as_deref()));
    run_game(app)
}

/// Builds the app, with an error in place of Bevy's panic at a display that does not answer.
/// Trying the display first is not possible, because winit connects only once in a process.
pub(super) fn reach_display(build: impl FnOnce() -> App) -> anyhow::Result<App> {
    let is_no_answer = |message: &str| message.starts_with("Failed to build event loop");
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if !panic.payload_as_str().is_some_and(is_no_answer) {
            report(panic);
        }
    }));
    panic::catch_unwind(AssertUnwindSafe(build)).map_err(|panic| {
        if !panic.downcast_ref::<String>().is_some_and(|message| is_no_answer(message)) {
            panic::resume_unwind(panic);
        }
        anyhow!(
            "cannot connect to the display that WAYLAND_DISPLAY or DISPLAY names: it is not \
             running, or its client libraries are not installed. {WITHOUT_A_DISPLAY}"
        )
    })
}

/// Checks that a window can open, since Bevy would panic, and starts the workers.
pub(super) fn prepare_window(world: &WorldArgs) -> anyhow::Result<wgpu::AdapterInfo> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let always_has_one = cfg!(any(windows, target_os = "macos"));
    ensure!(
        always_has_one || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set),
        "there is no display to open a window on. {WITHOUT_A_DISPLAY}"
    );
    // One core is left for the frames, where there is one to spare.
    let spare_cores = (rayon::current_num_threads() - 1).max(2);
    start_workers(world.threads.unwrap_or(spare_cores));
    Ok(Gpu::adapter()?.clone())
}
