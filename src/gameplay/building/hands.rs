//! What the player's clicks do.

use bevy::prelude::*;
use blockpath_voxel::edit::Author;
use blockpath_voxel::{BlockId, BlockKind, BlockPos};

use super::{Aim, Target};
use crate::core::bindings::Action;
use crate::core::schedule::GameSystems;
use crate::gameplay::player::{self, Gait, Intent, Player};
use crate::world::land::Editor;
use crate::world::player::Hotbar;
use crate::world::view::View;

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<Player, Hotbar>()
        .add_systems(Update, (choose_block, build).chain().in_set(GameSystems::Edit));
}

/// A held button acts again after this many seconds.
const REPEAT: f32 = 0.25;

fn choose_block(
    intent: Res<Intent>,
    player: Single<(&Gait, &Target, &mut Hotbar)>,
    mut scrolled: Local<f32>,
) {
    let (gait, target, mut hotbar) = player.into_inner();
    // In flight the wheel sets the speed.
    *scrolled = scrolled.fract() + if *gait == Gait::Walking { intent.scroll } else { 0.0 };
    let turned = (hotbar.chosen as i64 - *scrolled as i64).rem_euclid(Hotbar::SLOTS as i64);
    hotbar.chosen = intent.slot.unwrap_or(turned as usize);
    if let Some(aim) = target.0.filter(|_| intent.begins(Action::Pick)) {
        hotbar.take(aim.block);
    }
}

/// Turns a held key into a series of acts.
#[derive(Default)]
struct Repeat(Option<(Action, f32)>);

impl Repeat {
    fn next(&mut self, intent: &Intent, seconds: f32) -> Option<Action> {
        let begun =
            [Action::Undo, Action::Break, Action::Place].into_iter().find(|&it| intent.begins(it));
        let held = self.0.filter(|(action, _)| intent.holds(*action));
        let (action, wait) =
            begun.map(|it| (it, 0.0)).or(held.map(|(it, wait)| (it, wait - seconds))).unzip();
        let due = wait.is_some_and(|wait| wait <= 0.0);
        self.0 = action.zip(if due { Some(REPEAT) } else { wait });
        action.filter(|_| due)
    }
}

fn build(
    time: Res<Time>,
    intent: Res<Intent>,
    view: Res<View>,
    player: Single<(&Gait, &Target, &Hotbar)>,
    mut editor: Editor,
    mut repeat: Local<Repeat>,
) {
    let (gait, target, hotbar) = *player;
    let change = match (repeat.next(&intent, time.delta_secs()), target.0) {
        (Some(Action::Undo), _) => return editor.undo(),
        (Some(Action::Break), Some(aim)) => broken(aim, &editor),
        (Some(Action::Place), Some(aim)) => {
            let is_in_the_way = |at| match *gait {
                Gait::Walking => player::overlaps(view.pose.eye, at),
                Gait::Flying => view.pose.block() == at,
            };
            placed(aim, hotbar.held(), &editor)
                .filter(|&(at, block)| !(block.is_firm() && is_in_the_way(at)))
        }
        _ => None,
    };
    if let Some((at, block)) = change {
        let cause = editor.history.begin(at);
        editor.set(at, block, Author::Player, cause);
    }
}

fn broken(aim: Aim, editor: &Editor) -> Option<(BlockPos, BlockId)> {
    let at = aim.crossing.block;
    // The lowest layer stays, or there would be no floor to see.
    (at.y > editor.land().heights().start).then_some((at, aim.block.when_removed()))
}

fn placed(aim: Aim, block: BlockId, editor: &Editor) -> Option<(BlockPos, BlockId)> {
    // Grass and flowers give way.
    let gives_way = !aim.block.is_firm() && !aim.block.is_torch() && aim.block != block;
    let at = if gives_way { aim.crossing.block } else { aim.crossing.before() };
    let there = editor.nearby.get(at)?;
    let suits = match block.kind() {
        BlockKind::Plant => !there.is_liquid(),
        BlockKind::SeaPlant => there.is_wet(),
        _ => true,
    };
    let has_room = !there.is_firm() && there != block && editor.land().heights().contains(&at.y);
    (suits && has_room).then_some((at, block))
}
