//! Culls a scene for each pass, and lists that pass's batches.

use bevy::prelude::*;
use bevy::render::render_resource::{PipelineCache, RenderPipeline};

use super::batches::{Batch, FrameBuffers};
use super::culling::{Culler, PassView, Purpose};
use super::draw_list::{DrawList, Draws};
use super::pipelines::{Conditions, Kind, Pipelines, Target};
use super::scene::{Scene, SceneLayer};
use super::shadows::Slice;
use super::uniforms::{FrameUniform, Picture};
use crate::quality::Quality;

pub(super) struct Planner<'a> {
    pub buffers: &'a mut FrameBuffers,
    pub pipelines: &'a mut Pipelines,
    pub cache: &'a mut PipelineCache,
    pub target: Target,
    /// Those of the whole scene. Each layer adds its own.
    pub conditions: Conditions,
    pub picture: Picture,
}

/// How far the pipelines of a scene have come.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Readiness {
    Missing,
    StandIns,
    Compiled,
}

/// Which way the land is seen.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sight {
    Direct,
    /// Coarser, with no plants and no water.
    Mirrored,
}

impl Planner<'_> {
    /// Asks for the pipelines that `scene` needs. Rather than show no land, as after a change of
    /// quality, it waits for them.
    pub fn request_pipelines(&mut self, scene: &Scene) -> Readiness {
        if self.readiness(scene) == Readiness::Missing && !scene.options.exact {
            self.pipelines.wait_for_all(self.cache);
        }
        self.readiness(scene)
    }

    fn readiness(&mut self, scene: &Scene) -> Readiness {
        let for_meshes = self.conditions.mesh_shadows.then_some(&Kind::ShadeMeshes);
        let mut least = Readiness::Compiled;
        for &kind in Kind::all_at(self.target.quality).iter().chain(for_meshes) {
            for layer in &scene.layers {
                least = least.min(match self.pipeline(kind, layer) {
                    Ok(_) => Readiness::Compiled,
                    Err(None) if kind != Kind::ShadeMeshes => Readiness::Missing,
                    Err(_) => Readiness::StandIns,
                });
            }
        }
        least
    }

    /// The land and the sky, and then the water.
    pub fn land(&mut self, scene: &Scene, view: PassView, sight: Sight) -> [Vec<Batch>; 2] {
        let (quality, is_direct) = (self.target.quality, sight == Sight::Direct);
        let plant_reach = if is_direct { quality.plant_reach() } else { 0.0 };
        let purpose = Purpose::Picture { plant_reach, texture_reach: quality.texture_reach() };
        let (mut dry, mut water, mut uniform) = (Vec::new(), Vec::new(), 0);
        for layer in &scene.layers {
            let (culler, mut list) =
                (Culler::new(scene, layer, view, purpose), DrawList::default());
            for stack in if is_direct { &layer.seen } else { &layer.mirrored }.iter() {
                list.add(stack, &culler, self.buffers.nodes.values_mut());
            }
            uniform = self.uniform(scene, layer, view);
            if quality > Quality::Low {
                self.batch(&mut dry, Kind::CutOutDepth, &list.cut_out, layer, uniform);
            }
            self.batch(&mut dry, Kind::Textured, &list.textured, layer, uniform);
            self.batch(&mut dry, Kind::CutOut, &list.cut_out, layer, uniform);
            self.batch(&mut dry, Kind::Plain, &list.plain, layer, uniform);
            if is_direct {
                // Water blends, so the outermost layer's goes first.
                let mut outer = Vec::new();
                self.batch(&mut outer, Kind::Water, &list.water, layer, uniform);
                water.splice(..0, outer);
            }
        }
        if scene.has_sky {
            dry.extend(self.full_screen(Kind::Sky, scene.world(), uniform));
        }
        [dry, water]
    }

    /// The next stacks of a shadow map, up to about `budget` quads. Also returns how many they have.
    pub fn shadow(&mut self, slice: &mut Slice, budget: u32) -> (Vec<Batch>, u32) {
        let (scene, mut skipped) = (slice.scene.clone(), slice.done);
        let (mut batches, mut quads) = (Vec::new(), 0);
        for layer in &scene.layers {
            let culler = Culler::new(&scene, layer, slice.view, slice.purpose(layer));
            let mut list = DrawList::default();
            for stack in layer.seen.iter().skip(skipped) {
                if quads + list.plain.quads + list.cut_out.quads >= budget {
                    break;
                }
                list.add(stack, &culler, self.buffers.nodes.values_mut());
                slice.done += 1;
            }
            skipped = skipped.saturating_sub(layer.seen.len());
            quads += list.plain.quads + list.cut_out.quads;
            let uniform = self.uniform(&scene, layer, slice.view);
            self.batch(&mut batches, Kind::SolidShadow, &list.plain, layer, uniform);
            self.batch(&mut batches, Kind::LeafShadow, &list.cut_out, layer, uniform);
        }
        (batches, quads)
    }

    /// Adds the land's shadows to the map of Bevy's that has this view.
    pub fn shade_meshes(&mut self, scene: &Scene, view: PassView) -> Option<Batch> {
        let uniform = self.uniform(scene, &scene.layers[0], view);
        self.full_screen(Kind::ShadeMeshes, &scene.layers[0], uniform)
    }

    fn uniform(&mut self, scene: &Scene, layer: &SceneLayer, view: PassView) -> u32 {
        self.buffers.uniforms.push(&FrameUniform::new(scene, layer, view, &self.picture))
    }

    fn batch(
        &mut self,
        pass: &mut Vec<Batch>,
        kind: Kind,
        draws: &Draws,
        layer: &SceneLayer,
        uniform: u32,
    ) {
        if let Some(pipeline) = self.pipeline(kind, layer).map_or_else(|it| it, Some) {
            self.buffers.batch(pass, draws, &pipeline, uniform);
        }
    }

    fn full_screen(&mut self, kind: Kind, layer: &SceneLayer, uniform: u32) -> Option<Batch> {
        Some(Batch::full_screen(self.pipeline(kind, layer).map_or_else(|it| it, Some)?, uniform))
    }

    fn pipeline(
        &mut self,
        kind: Kind,
        layer: &SceneLayer,
    ) -> Result<RenderPipeline, Option<RenderPipeline>> {
        let conditions = Conditions { hollow: layer.placement.hole.is_some(), ..self.conditions };
        self.pipelines.get(self.cache, kind, self.target, conditions)
    }
}
