//! Keeps a box of blocks opened round the camera at each of the nearest depths.
//!
//! ```text
//!  ┌ the world ──────────────────────────┐   Each layer has its own units, and is drawn
//!  │      ┌ depth 1 ──────────────┐      │   with the next one's box cut out of it.
//!  │      │      ┌ depth 2 ┐      │      │
//! ```

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};

use bevy::math::{DVec3, I64Vec3};
use bevy::platform::cell::SyncCell;
use blockpath_terrain::{Dive, Layer, Quality, Surroundings};
use blockpath_voxel::edit::Edits;
use blockpath_voxel::mesh::MeshStyle;
use blockpath_voxel::stream::{BuiltStack, Drawn};
use blockpath_voxel::{BlockPos, CHUNK_SIDE, Level, NodeKey};
use blockpath_worldgen::nest::{Nest, Opening, Probe};
use rayon::prelude::*;

use super::land::{Land, SHRINKAGE, outwards};

/// A box follows once the camera is this many chunks from its centre.
const SLACK: f64 = 0.9;
/// Water counts as no deeper than this, in blocks, or a puddle would be as dark as the deep sea.
const DEEPEST_DIVE: i64 = 14;

/// The opened boxes round one camera. `T` is whatever is kept to draw a stack.
pub struct Openings<T>(BTreeMap<usize, Depth<T>>);

/// How the opened boxes and the world lie round a camera.
pub struct Arrangement<T> {
    /// From the camera's own depth outwards.
    pub boxes: Vec<(Layer, Arc<[Drawn<T>]>)>,
    /// The world round them.
    pub world: Layer,
    /// What the camera is in.
    pub surroundings: Surroundings,
    /// Whether it is in a cave so far down that no sky may show.
    pub is_dark: bool,
}

struct Depth<T> {
    shown: Option<Shown<T>>,
    building: Option<SyncCell<Receiver<Built>>>,
}

/// All that a box depends on.
#[derive(Clone)]
struct BoxRequest {
    nest: Nest,
    edits: Edits,
    centre: DVec3,
    radius: i32,
    style: MeshStyle,
}

/// A box, with the meshes of those stacks that differ from the last box's.
struct Built {
    request: BoxRequest,
    opening: Arc<Opening>,
    stacks: Vec<(NodeKey, Option<BuiltStack>)>,
}

struct Shown<T> {
    request: BoxRequest,
    opening: Arc<Opening>,
    stacks: Arc<[Drawn<T>]>,
}

/// How many chunks are opened each way, at the camera's depth and at each one up that is drawn.
pub fn radii(quality: Quality) -> &'static [i32] {
    match quality {
        Quality::Low => &[3, 2],
        Quality::Medium => &[5, 3, 2],
        Quality::High => &[7, 4, 3, 2],
    }
}

impl<T> Default for Openings<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T: Clone> Openings<T> {
    /// Takes in finished boxes through `upload`, and starts those that `focus` now needs. A box is
    /// swapped in whole, and only one is built at a time for each depth.
    pub fn update(
        &mut self,
        land: &Land,
        focus: DVec3,
        quality: Quality,
        mut upload: impl FnMut(BuiltStack) -> T,
    ) {
        let (radii, deepest) = (radii(quality), land.depth());
        self.0.retain(|&depth, _| depth <= deepest && deepest - depth < radii.len());
        let nests = outwards(land.nest(), focus).take_while(|(nest, _)| nest.depth() > 0);
        for ((nest, eye), &radius) in nests.zip(radii) {
            let depth = self.0.entry(nest.depth()).or_insert(Depth { shown: None, building: None });
            if let Some(built) = depth.building.as_mut().and_then(|it| it.get().try_recv().ok()) {
                depth.receive(built, &mut upload);
            }
            let (edits, style) = (land.edits.clone(), quality.mesh_style(Level::BLOCKS));
            // Edits happen only at the camera's depth.
            let follows_edits = nest.depth() == deepest;
            let request = BoxRequest { nest, edits, centre: eye / SHRINKAGE, radius, style };
            let is_current =
                depth.shown.as_ref().is_some_and(|it| it.request.serves(&request, follows_edits));
            if !is_current && depth.building.is_none() {
                depth.start(request);
            }
        }
    }

    /// Whether any box is being built.
    pub fn is_loading(&self) -> bool {
        self.0.values().any(|depth| depth.building.is_some())
    }

    /// The stacks on show at one depth.
    pub fn stacks(&self, depth: usize) -> &[Drawn<T>] {
        self.0.get(&depth).and_then(|it| it.shown.as_ref()).map_or(&[], |shown| &shown.stacks)
    }

    /// The layers that a camera at `eye` sees, at the land's depth.
    pub fn arrange(&self, land: &Land, eye: DVec3) -> Arrangement<T> {
        let layer = |eye_within: DVec3, scale: f32, hole| Layer {
            offset: eye_within - eye / f64::from(scale),
            scale,
            hole,
        };
        let (mut boxes, mut surroundings) = (Vec::new(), None);
        let (mut scale, mut hole, mut reaches_world) = (1.0, None, land.depth() == 0);
        let deepest_gap = self.0.keys().next().map_or(0, |&outermost| land.depth() + 1 - outermost);
        for (nest, within) in outwards(land.nest(), eye).take(deepest_gap) {
            let shown = self.0.get(&nest.depth()).and_then(|depth| depth.shown.as_ref());
            // A box outlives a change of anchor until its replacement is ready.
            let placed =
                shown.and_then(|it| Some((it, nest.offset_to(&it.request.nest)?.as_dvec3())));
            let finer = hole.take();
            if let Some((Shown { opening, stacks, .. }, offset)) = placed {
                let origin = offset * SHRINKAGE + DVec3::Y * opening.floor() as f64;
                surroundings.get_or_insert_with(|| Surroundings {
                    underground: opening.is_roofed,
                    dive: dive(opening, within - offset * SHRINKAGE, eye.y, scale),
                });
                let cut = finer.map(|corners: [DVec3; 2]| corners.map(|corner| corner - origin));
                boxes.push((layer(within - origin, scale, cut), stacks.clone()));
                let anchor =
                    nest.parent().map(|(_, anchor)| I64Vec3::from(anchor)).unwrap_or_default();
                hole = Some(opening.corners().map(|corner| (anchor + corner).as_dvec3() + offset));
            }
            scale *= SHRINKAGE as f32;
            reaches_world = nest.depth() == 1;
        }

        let mut in_world = land.nest().in_world(eye);
        let surroundings = surroundings.unwrap_or_else(|| land.surroundings(in_world));
        if !reaches_world {
            // The levels between are left out, so the world stands behind as seen from open air.
            (scale, hole) = (scale * SHRINKAGE as f32, None);
            let feet = Probe::new(&land.nest().top()).clear_near(BlockPos::containing(in_world), 1);
            let corner = feet.map_or(in_world, |feet| I64Vec3::from(feet).as_dvec3());
            // Near the top of its block, the eye is clear of any plant there.
            in_world = in_world.clamp(corner + 0.1, corner + 0.9).with_y(corner.y + 0.98);
        }
        let is_dark = !reaches_world && surroundings.underground;
        Arrangement { boxes, world: layer(in_world, scale, hole), surroundings, is_dark }
    }
}

/// The water round `eye`, for a camera at `height` to whom the box's blocks are of size `scale`.
fn dive(opening: &Opening, eye: DVec3, height: f64, scale: f32) -> Option<Dive> {
    let block = BlockPos::containing(eye);
    let is_wet = |up: &i64| opening.block(block.offset(0, *up, 0)).is_wet();
    let wet = (0..DEEPEST_DIVE).take_while(is_wet).count() as f64;
    let depth = wet - eye.y.rem_euclid(1.0) - f64::from(Dive::SURFACE_DROP);
    let surface = height + (depth * f64::from(scale)).min(DEEPEST_DIVE as f64);
    (depth > 0.0).then_some(Dive { surface: surface as f32, color: opening.look.water_color })
}

impl BoxRequest {
    fn has_nest_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(self.nest.generator(), other.nest.generator())
            && self.nest.offset_to(&other.nest) == Some(I64Vec3::ZERO)
    }

    fn serves(&self, wanted: &Self, follows_edits: bool) -> bool {
        self.has_nest_of(wanted)
            && (self.radius, self.style) == (wanted.radius, wanted.style)
            && (self.centre.floor() + 0.5 - wanted.centre).abs().max_element() < SLACK
            && (!follows_edits || self.edits.is_same(&wanted.edits))
    }

    fn build(self, last: Option<Arc<Opening>>) -> Built {
        let middle = BlockPos::containing(self.centre * CHUNK_SIDE as f64).chunk();
        let opening =
            Opening::new(&self.nest.with_edits(&self.edits), middle, self.radius, self.style);
        let opening = Arc::new(opening.expect("only the insides of blocks are requested"));
        let mesh = |stack| {
            let is_kept = last.as_ref().is_some_and(|last| opening.shares(stack, last));
            (stack, (!is_kept).then(|| opening.mesh(stack)))
        };
        let stacks = opening.stacks().into_par_iter().map(mesh).collect();
        Built { request: self, opening, stacks }
    }
}

impl<T: Clone> Depth<T> {
    fn start(&mut self, mut request: BoxRequest) {
        let last = self.shown.as_ref().filter(|shown| shown.request.has_nest_of(&request));
        if let Some(last) = last {
            // Staying put wherever it may lets the box keep most of its stacks.
            let centre = last.request.centre.floor() + 0.5;
            let stays = (centre - request.centre).abs().cmplt(DVec3::splat(SLACK));
            request.centre = DVec3::select(stays, centre, request.centre);
        }
        let (last, (sender, receiver)) = (last.map(|last| last.opening.clone()), channel());
        rayon::spawn(move || drop(sender.send(request.build(last))));
        self.building = Some(SyncCell::new(receiver));
    }

    fn receive(
        &mut self,
        Built { request, opening, stacks }: Built,
        mut upload: impl FnMut(BuiltStack) -> T,
    ) {
        let before = self.shown.iter().flat_map(|shown| shown.stacks.iter());
        let kept: HashMap<_, _> = before.map(|drawn| (drawn.key, &drawn.content)).collect();
        let drawn = |(key, built): (NodeKey, Option<BuiltStack>)| {
            let content = match built {
                Some(built) => (!built.mesh.quads.is_empty()).then(|| upload(built))?,
                None => T::clone(kept.get(&key)?),
            };
            Some(Drawn { key, seams: [false; 4], content })
        };
        let stacks = stacks.into_iter().filter_map(drawn).collect();
        (self.shown, self.building) = (Some(Shown { request, opening, stacks }), None);
    }
}
