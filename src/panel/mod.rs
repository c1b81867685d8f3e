//! The interface: the side panel with its tabs, the map, the help card and short notices.

mod input;
mod notices;
mod side;
pub mod theme;
mod view_tab;
pub mod widgets;

use bevy::ecs::system::SystemParamFunction;
use bevy::prelude::*;
use bevy_egui::egui::Ui;
use bevy_egui::{EguiContext, EguiPrimaryContextPass, PrimaryEguiContext};

pub use self::notices::Notice;

/// The tabs of the side panel, from left to right.
const TABS: &[Tab] = &[
    Tab { icon: "☀", name: "View", show: |world, ui| draw(world, ui, view_tab::show) },
    Tab { icon: "📷", name: "Photo", show: |world, ui| draw(world, ui, crate::photo::show_tab) },
    Tab { icon: "💾", name: "Worlds", show: |world, ui| draw(world, ui, crate::saves::show_tab) },
];

/// Adds the interface.
pub fn plugin(app: &mut App) {
    app.init_resource::<PanelHidden>()
        .init_resource::<OpenTab>()
        .add_message::<Sweep>()
        .add_plugins((input::plugin, notices::plugin))
        .add_systems(EguiPrimaryContextPass, show);
}

/// Whether the side panel and the minimap are out of the way.
#[derive(Resource, Default)]
pub struct PanelHidden(pub bool);

/// The name of the tab that the side panel shows.
#[derive(Resource)]
pub struct OpenTab(pub &'static str);

/// The player asks for pictures of one setting across its range.
#[derive(Message, Clone, Debug)]
pub struct Sweep {
    /// The setting's dotted key.
    pub key: String,
    /// The numbers that it may take.
    pub range: std::ops::RangeInclusive<f64>,
}

/// A page of the side panel.
struct Tab {
    icon: &'static str,
    name: &'static str,
    show: fn(&mut World, &mut Ui),
}

impl Default for OpenTab {
    fn default() -> Self {
        Self(TABS[0].name)
    }
}

/// Runs a system that draws a part of the interface, so that each part borrows only what it needs.
fn draw<M: 'static, S>(world: &mut World, ui: &mut Ui, part: S)
where
    S: SystemParamFunction<M, In = InMut<'static, Ui>, Out = ()>,
{
    world.run_system_cached_with(part, ui).expect("the resources of the interface exist");
}

fn show(world: &mut World, contexts: &mut QueryState<&mut EguiContext, With<PrimaryEguiContext>>) {
    let Ok(mut context) = contexts.single_mut(world) else { return };
    let context = context.get_mut().clone();
    theme::apply(&context);
    if !world.resource::<PanelHidden>().0 {
        side::show(world, &context);
    }
    notices::show(world, &context);
}
