//! The interface: the side panel with its tabs, the map, the HUD, the menus and short notices.
//!
//! | module | job |
//! | --- | --- |
//! | `lab` | the seed and recipe that the player has asked for, with undo |
//! | `side`, `header`, `tabs`, `footer` | the side panel |
//! | `settings` | widgets for any setting, from its declaration |
//! | `overlays`, `map`, `inspector`, `help`, `notices` | what lies over the land |
//! | `hud`, `pause` | the crosshair, the hotbar, the palette and the pause menu |
//! | `quit` | the question before unsaved edits are lost |
//! | `photo` | the viewfinder, and the progress of pictures |
//! | `theme`, `widgets`, `plot`, `key_names` | what all of them are made of |
//! | `input`, `file_dialog` | which keys and clicks are the interface's |
//! | `thumbnails` | small pictures of worlds |
//! | `bookmarks`, `travel` | favourites, waypoints and jumps |

mod bookmarks;
mod file_dialog;
mod footer;
mod header;
mod help;
mod hud;
mod input;
mod inspector;
mod key_names;
mod lab;
mod map;
mod notices;
mod overlays;
mod pause;
mod photo;
mod plot;
mod quit;
mod settings;
mod side;
mod tabs;
pub mod theme;
mod thumbnails;
mod travel;
mod widgets;

use bevy::asset::AssetEventSystems;
use bevy::ecs::system::SystemParamFunction;
use bevy::prelude::*;
use bevy_egui::egui::{Context, LayerId, Ui, UiBuilder};
use bevy_egui::{EguiContext, EguiPostUpdateSet, EguiPrimaryContextPass, PrimaryEguiContext};

pub use self::bookmarks::Bookmarks;
pub(crate) use self::lab::RecentSeeds;
pub(crate) use self::lab::files::RecipeFile;
use self::overlays::Overlays;
pub use self::side::Tabs;
use crate::core::modes::{CameraMode, Menu, PanelHidden};
use crate::core::preferences::Preferences;

/// Adds the interface.
pub fn plugin(app: &mut App) {
    let help = !app.world().resource::<Preferences>().help_seen;
    app.insert_resource(Overlays { help, ..default() })
        .init_resource::<thumbnails::Thumbnails>()
        .add_plugins((
            input::plugin,
            bookmarks::plugin,
            lab::plugin,
            notices::plugin,
            key_names::plugin,
            pause::plugin,
            quit::plugin,
            tabs::plugin,
            travel::plugin,
        ))
        .add_systems(EguiPrimaryContextPass, show_in_window)
        // Otherwise a new texture reaches the GPU a frame late, and leaves a hole for that frame.
        .configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));
}

/// Runs a system that draws a part of the interface, so that each part borrows only what it needs.
fn draw<M: 'static, S>(world: &mut World, ui: &mut Ui, part: S)
where
    S: SystemParamFunction<M, In = InMut<'static, Ui>, Out = ()>,
{
    world.run_system_cached_with(part, ui).expect("the resources of the interface exist");
}

fn show_in_window(
    world: &mut World,
    contexts: &mut QueryState<&mut EguiContext, With<PrimaryEguiContext>>,
) {
    let Ok(mut context) = contexts.single_mut(world) else { return };
    let context = context.get_mut().clone();
    show(world, &context);
}

/// Runs one frame of the interface.
pub fn show(world: &mut World, context: &Context) {
    theme::apply(context);
    let (mut land, hidden) = (context.content_rect(), world.resource::<PanelHidden>().0);
    if !hidden {
        side::show(world, context);
        land.min.x = side::WIDTH;
    }

    let over_land = UiBuilder::new().layer_id(LayerId::background()).max_rect(land);
    let ui = &mut Ui::new(context.clone(), "land".into(), over_land);
    let &Overlays { map, inspector, help } = world.resource();
    draw(world, ui, map::show);
    if !map && !hidden {
        draw(world, ui, map::minimap::show);
    }
    if !map && inspector {
        draw(world, ui, inspector::show);
    }
    if help {
        draw(world, ui, help::show);
    } else if !world.resource::<Preferences>().help_seen {
        world.resource_mut::<Preferences>().help_seen = true;
    }
    draw(world, ui, hud::show);
    if *world.resource::<CameraMode>() == CameraMode::Photo {
        draw(world, ui, photo::viewfinder::show);
    }
    if *world.resource::<Menu>() == Menu::Pause {
        draw(world, ui, pause::show);
    }
    draw(world, ui, photo::progress::show);
    draw(world, ui, photo::chooser::show);
    draw(world, ui, lab::files::show_dialog);
    draw(world, ui, quit::show);
    notices::show(world, context);
    world.resource_mut::<lab::Lab>().commit(context);
}
