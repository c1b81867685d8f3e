//! The colours, type and spacing of the interface.

use bevy_egui::egui::style::{HandleShape, ScrollStyle, WidgetVisuals};
use bevy_egui::egui::{
    Color32, Context, FontId, Frame, Margin, Shadow, Stroke, Style, TextStyle, Theme, vec2,
};
use blockpath_voxel::Rgb;

/// Behind everything.
pub const PAPER: Color32 = Color32::from_rgb(24, 28, 35);
/// Sunken things: text boxes and plots.
pub const WELL: Color32 = Color32::from_rgb(15, 18, 23);
/// Raised things: buttons and rails.
pub const RAISED: Color32 = Color32::from_rgb(44, 51, 62);
/// Text.
pub const INK: Color32 = Color32::from_rgb(232, 236, 241);
/// Text that explains.
pub const FAINT: Color32 = Color32::from_rgb(156, 167, 181);
/// What is chosen.
pub const ACCENT: Color32 = Color32::from_rgb(112, 208, 170);
/// What the player has changed or marked.
pub const MARK: Color32 = Color32::from_rgb(246, 196, 96);
/// What went wrong.
pub const TROUBLE: Color32 = Color32::from_rgb(255, 146, 130);
/// Behind that.
pub const TROUBLE_PAPER: Color32 = Color32::from_rgb(58, 34, 36);
/// The size of hints and readings, in points.
pub const NOTE_SIZE: f32 = 12.5;
/// The space between a card and the edge of the window, in points.
pub const GAP: f32 = 12.0;

/// A colour of the world, for the interface.
pub fn color(Rgb([red, green, blue]): Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

/// The frame of anything that floats over the land.
pub fn card() -> Frame {
    Frame::new().fill(PAPER).corner_radius(8).inner_margin(Margin::symmetric(14, 10))
}

/// Styles a context, unless that has been done.
pub(super) fn apply(context: &Context) {
    if context.global_style().visuals.panel_fill != PAPER {
        context.set_theme(Theme::Dark);
        context.global_style_mut(restyle);
    }
}

fn restyle(style: &mut Style) {
    let sizes = [
        (TextStyle::Small, 11.5),
        (TextStyle::Body, 13.5),
        (TextStyle::Button, 13.5),
        (TextStyle::Heading, 19.0),
    ];
    style.text_styles.extend(sizes.map(|(kind, size)| (kind, FontId::proportional(size))));
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.35;

    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(6.0, 6.0);
    spacing.button_padding = vec2(8.0, 3.0);
    spacing.interact_size = vec2(40.0, 23.0);
    spacing.indent = 16.0;
    spacing.icon_width = 16.0;
    spacing.slider_rail_height = 4.0;
    spacing.tooltip_width = 280.0;
    spacing.combo_height = 360.0;
    spacing.scroll = ScrollStyle { bar_width: 6.0, ..ScrollStyle::floating() };

    let visuals = &mut style.visuals;
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PAPER, PAPER, WELL);
    visuals.window_stroke = Stroke::new(1.0, RAISED);
    // Soft shadows are many blended pixels, which software drawing feels.
    (visuals.window_shadow, visuals.popup_shadow) = (Shadow::NONE, Shadow::NONE);
    visuals.weak_text_color = Some(FAINT);
    (visuals.warn_fg_color, visuals.error_fg_color) = (MARK, TROUBLE);
    visuals.hyperlink_color = ACCENT;
    visuals.selection.bg_fill = Color32::from_rgb(48, 122, 100);
    visuals.selection.stroke = Stroke::new(1.0, Color32::WHITE);
    visuals.slider_trailing_fill = true;
    visuals.handle_shape = HandleShape::Circle;

    let widget = |fill, ink| WidgetVisuals {
        bg_fill: fill,
        weak_bg_fill: fill,
        bg_stroke: Stroke::NONE,
        corner_radius: 4.into(),
        fg_stroke: Stroke::new(1.0, ink),
        expansion: 0.0,
    };
    let widgets = &mut visuals.widgets;
    widgets.noninteractive =
        WidgetVisuals { bg_stroke: Stroke::new(1.0, RAISED), ..widget(PAPER, INK) };
    widgets.inactive = widget(RAISED, INK);
    widgets.hovered = widget(Color32::from_rgb(62, 72, 87), Color32::WHITE);
    widgets.active = widget(Color32::from_rgb(78, 91, 109), Color32::WHITE);
    widgets.open = widgets.hovered;
}
