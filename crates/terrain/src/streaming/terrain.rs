//! Swaps one landscape for the next with no empty frame.

use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;
use blockpath_voxel::stream::Viewpoint;
use blockpath_voxel::{ColumnPos, Landscape};

use super::revision::{Progress, Revision};
use crate::layer::{DrawnStacks, Layer};
use crate::quality::Quality;

/// A new landscape sharpens out of sight for this long, so that fast machines skip its coarsest look.
const PATIENCE: Duration = Duration::from_millis(60);
/// After this it is shown however coarse, since a fast camera outruns the finest levels for ever.
const LONGEST_WAIT: Duration = Duration::from_millis(500);

/// Land that is streamed from a [`Landscape`].
///
/// A new landscape loads out of sight until it covers the view. Another that comes meanwhile waits
/// for that, and is replaced by any after it, so a dragged slider shows land and builds no backlog.
#[derive(Component)]
#[require(Layer, Focus)]
pub struct Terrain {
    /// The height at which haze is thickest, in blocks.
    pub sea_level: f32,
    landscape: Arc<dyn Landscape>,
    /// Whether `landscape` is still to begin loading.
    waiting: bool,
    incoming: Option<Revision>,
    shown: Option<Revision>,
}

/// What a [`Terrain`] is loaded round. It follows the camera unless it is [`Viewpoint::fixed`].
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Focus(pub Option<Viewpoint>);

impl Terrain {
    /// Land with nothing loaded yet.
    pub fn new(landscape: Arc<dyn Landscape>) -> Self {
        Self { sea_level: 0.0, landscape, waiting: true, incoming: None, shown: None }
    }

    /// Starts to replace what is shown.
    pub fn show(&mut self, landscape: Arc<dyn Landscape>) {
        (self.landscape, self.waiting) = (landscape, true);
    }

    /// Swaps in an edited form of the newest landscape, which differs only in `changed` columns.
    pub fn edit(&mut self, landscape: Arc<dyn Landscape>, changed: &[ColumnPos]) {
        self.landscape = landscape.clone();
        if !self.waiting
            && let Some(newest) = self.newest_mut()
        {
            newest.edit(landscape, changed);
        }
    }

    /// How far the newest landscape has come.
    pub fn progress(&self) -> Progress {
        let newest = self.incoming.as_ref().or(self.shown.as_ref());
        let current = self.incoming.is_none() && !self.waiting;
        Progress { current, ..newest.map(|revision| revision.progress).unwrap_or_default() }
    }

    /// The only revision that loads.
    pub(super) fn newest_mut(&mut self) -> Option<&mut Revision> {
        self.incoming.as_mut().or(self.shown.as_mut())
    }

    /// Chooses the stacks for `viewpoint`. Returns those to draw, if they have changed.
    pub(super) fn plan(&mut self, viewpoint: &Viewpoint, quality: Quality) -> Option<DrawnStacks> {
        if let Some(newest) = self.newest_mut() {
            newest.plan(viewpoint);
            self.waiting |= newest.quality() != quality;
        }
        let is_first = self.shown.is_none();
        let is_ready = |incoming: &mut Revision| {
            let waited = incoming.began.elapsed();
            let sharpened = is_first || waited > PATIENCE || incoming.progress.missing == 0;
            incoming.presentable && sharpened || incoming.covered && waited > LONGEST_WAIT
        };
        if let Some(ready) = self.incoming.take_if(is_ready) {
            self.shown = Some(ready);
        }
        if self.incoming.is_none() && std::mem::take(&mut self.waiting) {
            self.shown.iter_mut().for_each(Revision::stop);
            self.incoming.insert(Revision::new(self.landscape.clone(), quality)).plan(viewpoint);
        }
        self.shown.as_mut()?.take_drawn(viewpoint)
    }
}
