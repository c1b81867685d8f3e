//! The crosshair, the hotbar and the palette of all blocks.

use bevy::prelude::*;
use bevy_egui::egui::{
    Align2, Area, Color32, ColorImage, Context, FontId, Id, LayerId, Order, Rect, Response, Sense,
    StrokeKind, TextureHandle, TextureOptions, Ui, pos2, vec2,
};
use blockpath_voxel::mesh::Face;
use blockpath_voxel::paint::{self, BLOCK_TEXELS};
use blockpath_voxel::{BlockId, BlockKind};

use super::theme::{self, ACCENT, FAINT, GAP, INK, RAISED};
use super::widgets::{hint, title};
use crate::core::modes::Menu;
use crate::gameplay::building::{Aiming, Hotbar};

/// The side of a slot, the gap between two, and the length of an arm of the crosshair, in points.
const SLOT: f32 = 40.0;
const SLOT_GAP: f32 = 3.0;
const ARM: f32 = 8.0;
const PALETTE_COLUMNS: usize = 12;

/// Every block's picture, one under another.
pub(super) struct Icons(TextureHandle);

pub(super) fn show(
    InMut(ui): InMut<Ui>,
    aiming: Aiming,
    menu: Res<Menu>,
    mut hotbar: Single<&mut Hotbar>,
    mut icons: Local<Option<Icons>>,
) {
    let context = ui.ctx();
    if aiming.is_on() {
        crosshair(context);
    }
    if aiming.is_on() || *menu == Menu::Palette {
        let icons = icons.get_or_insert_with(|| Icons::new(context));
        show_hotbar(context, icons, &mut hotbar);
        if *menu == Menu::Palette {
            show_palette(context, icons, &mut hotbar);
        }
    }
}

fn crosshair(context: &Context) {
    let (painter, middle) =
        (context.layer_painter(LayerId::background()), context.content_rect().center());
    // A dark edge shows it against snow and sky.
    for (edge, color) in [(1.0, Color32::from_black_alpha(110)), (0.0, Color32::WHITE)] {
        for size in [vec2(2.0 * ARM, 2.0), vec2(2.0, 2.0 * ARM)] {
            painter.rect_filled(Rect::from_center_size(middle, size).expand(edge), 0.0, color);
        }
    }
}

fn show_hotbar(context: &Context, icons: &Icons, hotbar: &mut Hotbar) {
    let area = Area::new(Id::new("hotbar")).anchor(Align2::CENTER_BOTTOM, vec2(0.0, -GAP));
    let shown = area.fade_in(false).show(context, |ui| {
        theme::card().inner_margin(5).show(ui, |ui| {
            ui.spacing_mut().item_spacing.x = SLOT_GAP;
            ui.horizontal(|ui| {
                for (index, block) in hotbar.slots.into_iter().enumerate() {
                    let slot = icons.slot(ui, block, index == hotbar.chosen);
                    let (corner, font) =
                        (slot.rect.min + vec2(3.0, 1.0), FontId::proportional(10.0));
                    ui.painter().text(corner, Align2::LEFT_TOP, index + 1, font, FAINT);
                    if slot.clicked() {
                        hotbar.chosen = index;
                    }
                }
            });
        });
    });
    let painter = context.layer_painter(LayerId::background());
    let place = shown.response.rect.center_top() - vec2(0.0, 4.0);
    for (shift, color) in [(1.0, Color32::BLACK), (0.0, INK)] {
        let (name, font) = (title(hotbar.held().name()), FontId::proportional(15.0));
        painter.text(place + vec2(shift, shift), Align2::CENTER_BOTTOM, name, font, color);
    }
}

fn show_palette(context: &Context, icons: &Icons, hotbar: &mut Hotbar) {
    let mut blocks: Vec<_> = BlockId::all().filter(|&block| block != BlockId::AIR).collect();
    blocks.sort_by_key(|block| std::cmp::Reverse(block.kind().min(BlockKind::Solid)));
    let area = Area::new(Id::new("palette")).order(Order::Foreground);
    area.anchor(Align2::CENTER_CENTER, vec2(0.0, -SLOT / 2.0)).show(context, |ui| {
        theme::card().show(ui, |ui| {
            ui.set_width(PALETTE_COLUMNS as f32 * (SLOT + SLOT_GAP));
            ui.heading("Blocks");
            hint(
                ui,
                "Click a block to put it in the chosen slot. The number keys choose the slot.",
            );
            ui.spacing_mut().item_spacing = vec2(SLOT_GAP, SLOT_GAP);
            for row in blocks.chunks(PALETTE_COLUMNS) {
                ui.horizontal(|ui| {
                    for &block in row {
                        let slot = icons.slot(ui, block, block == hotbar.held());
                        if slot.on_hover_text(title(block.name())).clicked() {
                            hotbar.slots[hotbar.chosen] = block;
                        }
                    }
                });
            }
        });
    });
}

impl Icons {
    fn new(context: &Context) -> Self {
        let texels: Vec<_> = BlockId::all().flat_map(|id| paint::face(id, Face::South)).collect();
        let size = [BLOCK_TEXELS as usize, texels.len() / BLOCK_TEXELS as usize];
        let strip = ColorImage::from_rgba_unmultiplied(size, texels.as_flattened());
        Self(context.load_texture("blocks", strip, TextureOptions::NEAREST))
    }

    fn slot(&self, ui: &mut Ui, block: BlockId, chosen: bool) -> Response {
        let (rect, response) = ui.allocate_exact_size(vec2(SLOT, SLOT), Sense::CLICK);
        let painter = ui.painter();
        painter.rect_filled(rect, 5.0, RAISED);
        let edge = |rows: usize| (block.index() + rows) as f32 / BlockId::all().len() as f32;
        let part = Rect::from_min_max(pos2(0.0, edge(0)), pos2(1.0, edge(1)));
        painter.image(self.0.id(), rect.shrink(4.0), part, Color32::WHITE);
        if chosen || response.hovered() {
            let color = if chosen { ACCENT } else { INK };
            painter.rect_stroke(rect, 5.0, (2.0, color), StrokeKind::Inside);
        }
        response
    }
}
