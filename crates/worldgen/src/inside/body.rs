//! The bulk of a block: its relief, its worn sides, what fills it and the hollows in it.

use blockpath_voxel::{BlockId, BlockKind};
use glam::{IVec3, Vec2, Vec3, Vec3Swizzles};

use super::brush::{Column, Voxels, Window};
use super::neighbourhood::{
    BESIDE, MIDDLE, Neighbourhood, REACH, SIDE, Squares, column_bits, share,
};
use super::settings::{Filling, Hollows, Relief};
use super::{BlockTraits, Insides};
use crate::curves::{lerp, nearest, ramp, smoothstep};

/// The height of open water in its block, where the level above draws its surface.
pub(crate) const WATERLINE: f32 = 28.0;
/// Ponds fill the deepest valleys up to this share of their depth from the top.
const POND_DEPTH: f32 = 0.68;
/// The radius of the largest hall.
const HALL_RADIUS: f32 = 14.5;
/// The core of an ore lines its hall.
const CORE_RADIUS: f32 = HALL_RADIUS + 1.5;
/// Noise through space is sampled this many voxels apart.
const STRIDE: usize = 4;
const SAMPLES: usize = 32 / STRIDE + 1;

/// The layers of noise.
const HEIGHT: u64 = 0;
const WEAR: u64 = 1;
const HOLLOW: u64 = 2;
const CROSSING: u64 = 3;
const BANDS: u64 = 4;

/// The shape of the block in one cell of a neighbourhood.
pub(super) struct Body<'a> {
    neighbourhood: &'a Neighbourhood,
    cell: IVec3,
    traits: BlockTraits<'a>,
    /// Of the cells at its height, those that expose its sides.
    open: Squares,
    /// Those that hold water.
    wet: Squares,
    /// Those whose ground is not the same as its own.
    foreign: Squares,
    /// The solid cells one step higher, which its ground climbs towards.
    higher: Squares,
    /// The solid cells, at its height, that have other hollows.
    closed: Squares,
}

/// One field of noise over a window, sampled coarsely.
struct Cloud([[[f32; SAMPLES]; SAMPLES]; SAMPLES]);

impl<'a> Body<'a> {
    pub fn new(
        insides: &Insides,
        neighbourhood: &'a Neighbourhood,
        cell: IVec3,
        traits: BlockTraits<'a>,
    ) -> Self {
        let inside = |cell| insides.traits(neighbourhood.block(cell)).map(|traits| traits.inside);
        let alike = |cell| inside(cell).is_some_and(|other| std::ptr::eq(other, traits.inside));
        let joins = |cell| {
            inside(cell).is_some_and(|it| it.room > 0.0 && it.hollows == traits.inside.hollows)
        };
        Self {
            neighbourhood,
            cell,
            traits,
            open: neighbourhood.squares(cell.y, |cell| neighbourhood.is_open(cell)),
            wet: neighbourhood.squares(cell.y, |cell| neighbourhood.block(cell).is_wet()),
            foreign: neighbourhood
                .squares(cell.y, |cell| !alike(cell) || !neighbourhood.is_open(cell + IVec3::Y)),
            higher: neighbourhood.squares(cell.y + 1, |cell| !neighbourhood.is_open(cell)),
            closed: neighbourhood
                .squares(cell.y, |cell| !neighbourhood.is_open(cell) && !joins(cell)),
        }
    }

    /// The height of its ground over its own bottom, if its top is exposed.
    pub fn ground(&self, point: Vec2) -> f32 {
        let inside = self.traits.inside;
        let noise = |knots| self.neighbourhood.flat_noise(HEIGHT, knots, point);
        let rise = match inside.relief {
            Relief::Hills => ramp(0.22, 0.8, 0.58 * noise(1) + 0.31 * noise(2) + 0.11 * noise(4)),
            Relief::Dunes => {
                // A whole number of ridges to a block, so that they run on into the next.
                let turns = (point.x + point.y) / SIDE + 0.9 * noise(1) + 0.25 * noise(2);
                let phase = turns - nearest(turns - 0.5);
                (phase / 0.7).min((1.0 - phase) / 0.3) * (0.45 + 0.55 * noise(1))
            }
            Relief::Mesas => {
                let steps =
                    3.0 * ramp(0.3, 0.72, 0.5 * noise(1) + 0.35 * noise(2) + 0.15 * noise(4));
                (nearest(steps) * 0.8 + steps * 0.2) / 3.0
            }
        };
        let mut height = SIDE - inside.valleys * (1.0 - rise);
        let edge = ramp(9.0, 0.0, self.open.distance(point));
        height -= edge * edge * inside.valleys * 0.5 * rise;
        height = lerp(height, SIDE, 0.85 * smoothstep(REACH, 0.0, self.higher.distance(point)));
        // Banks keep ponds in and other water out.
        let mut bank = |level: f32, distance: f32| {
            height = height.max(lerp(
                height,
                level,
                smoothstep(REACH - 2.0, inside.wear + 1.0, distance),
            ));
        };
        if inside.ponds.is_some() {
            bank(self.pond_level(), self.foreign.distance(point));
        }
        if !self.neighbourhood.block(self.cell + IVec3::Y).is_wet() {
            bank(WATERLINE, self.wet.distance(point));
        }
        nearest(height)
    }

    fn pond_level(&self) -> f32 {
        nearest(SIDE - self.traits.inside.valleys * POND_DEPTH)
    }

    /// Whether ground of this height, at this point, is dry and has not been worn or dug away.
    pub fn is_firm(&self, point: Vec2, ground: f32) -> bool {
        let inside = self.traits.inside;
        let under = Vec3::new(point.x, self.cell.y as f32 * SIDE + ground - 1.0, point.y);
        let undermined = match inside.hollows {
            Hollows::Hall => under.distance(self.centre()) < self.hall_radius() + 1.0,
            _ => self.cavern_noise(under) > self.cavern_threshold() - 0.02,
        };
        (inside.ponds.is_none() || ground > self.pond_level())
            && self.open.distance(point) > inside.wear
            && !(undermined && inside.room > 0.0)
    }

    pub fn centre(&self) -> Vec3 {
        (self.cell.as_vec3() + 0.5) * SIDE
    }

    pub fn hall_radius(&self) -> f32 {
        HALL_RADIUS * self.traits.inside.room
    }

    fn cavern_noise(&self, point: Vec3) -> f32 {
        let noise = |knots| self.neighbourhood.noise(HOLLOW, knots, point);
        0.5 * noise(1) + 0.38 * noise(2) + 0.12 * noise(4)
    }

    fn cavern_threshold(&self) -> f32 {
        0.7 - 0.25 * self.traits.inside.room
    }

    /// Writes the body of the middle block.
    pub fn fill(&self, voxels: &mut Voxels) {
        let (neighbourhood, window, inside) =
            (self.neighbourhood, voxels.window, self.traits.inside);
        if inside.filling == Filling::Open {
            let wet = self.traits.block.is_wet();
            let column = std::array::from_fn(|y| self.medium(wet, y));
            return window.columns().for_each(|(x, z)| *voxels.column(x, z) = column);
        }
        let grain = Cloud::new(window, |point| {
            0.6 * neighbourhood.noise(WEAR, 2, point) + 0.4 * neighbourhood.noise(WEAR, 8, point)
        });
        let hollows = (inside.room > 0.0).then(|| match inside.hollows {
            Hollows::Tunnels => Cloud::new(window, |point| self.tunnel_noise(point)),
            Hollows::Caverns => Cloud::new(window, |point| self.cavern_noise(point)),
            Hollows::Hall => Cloud::new(window, |point| self.hall_depth(point)),
        });
        for (x, z) in window.columns() {
            let point = Vec2::new(x as f32, z as f32) + 0.5;
            let (column, grain) = (voxels.column(x, z), grain.column(x, z));
            let bits = column_bits(neighbourhood.seed(MIDDLE), x, z);
            let ground = neighbourhood.is_open(IVec3::Y).then(|| self.ground(point));
            self.lay(column, point, ground, &grain);
            if let Some(hollows) = &hollows {
                self.hollow_out(column, point, &hollows.column(x, z), bits);
            }
            self.expose(column, point, ground, &grain, bits);
        }
    }

    /// What lies at a height where the block does not: water beside water, or else air.
    fn medium(&self, beside_water: bool, y: usize) -> BlockId {
        let flooded =
            self.neighbourhood.block(IVec3::Y).is_wet() || beside_water && (y as f32) < WATERLINE;
        if flooded { BlockId::WATER } else { BlockId::AIR }
    }

    /// Fills a column from bottom to top with what the block is made of.
    fn lay(&self, column: &mut Column, point: Vec2, ground: Option<f32>, grain: &[f32; 32]) {
        let BlockTraits { block, accent, inside } = self.traits;
        let stratum =
            |number: usize| inside.strata.get(number % inside.strata.len().max(1)).copied();
        let warp = self.neighbourhood.flat_noise(BANDS, 2, point);
        match inside.filling {
            Filling::Wood => {
                let radius = point.distance(Vec2::splat(SIDE / 2.0)) + 2.5 * warp;
                let is_bark = self.open.distance(point) < inside.wear + 1.5;
                let ring = stratum((radius / 1.7) as usize).filter(|_| !is_bark);
                column.fill(ring.unwrap_or(block));
            }
            Filling::Ore => {
                for (y, voxel) in column.iter_mut().enumerate() {
                    let in_core =
                        self.centre().distance(point.extend(y as f32 + 0.5).xzy()) < CORE_RADIUS;
                    let rock = stratum(y / 4).filter(|_| in_core).unwrap_or(block);
                    *voxel = if grain[y] < 0.33 { accent } else { rock };
                }
            }
            Filling::Rock | Filling::Soil | Filling::Open => {
                let bulk = if inside.filling == Filling::Soil { accent } else { block };
                for (y, voxel) in column.iter_mut().enumerate() {
                    // Every fourth band, of eight to a block, is one of the strata.
                    let band = (y as f32 + 7.0 * warp + 5.0 * grain[y]) as usize / 2 % 16;
                    *voxel = stratum(band / 4).filter(|_| band.is_multiple_of(4)).unwrap_or(bulk);
                }
                if let Some(ground) = ground {
                    let overhang = ramp(inside.wear + 2.0, 0.0, self.open.distance(point));
                    let skin = 1.0 + overhang * 6.0 * grain[31];
                    column[(ground - skin).max(0.0) as usize..].fill(block);
                }
            }
        }
    }

    /// Where two fields both cross their middle. It grows towards the tunnel's axis.
    fn tunnel_noise(&self, point: Vec3) -> f32 {
        let field = |layer| {
            0.65 * self.neighbourhood.noise(layer, 1, point)
                + 0.35 * self.neighbourhood.noise(layer, 2, point)
                - 0.5
        };
        1.0 - Vec2::new(field(HOLLOW), field(CROSSING)).length()
    }

    /// How far a point is within the hall or one of its doors.
    fn hall_depth(&self, point: Vec3) -> f32 {
        let offset = point - self.centre();
        let leads_on = |step: &IVec3| {
            let next = self.neighbourhood.block(*step);
            next == self.traits.block || !next.is_opaque() && !next.is_wet()
        };
        let door = |step: IVec3| {
            let along = offset.dot(step.as_vec3()).max(0.0);
            0.55 * self.hall_radius() - offset.distance(step.as_vec3() * along)
        };
        let doors = BESIDE.into_iter().chain([IVec3::Y]).filter(leads_on).map(door);
        doors.fold(self.hall_radius() - offset.length(), f32::max)
    }

    fn hollow_out(&self, column: &mut Column, point: Vec2, noise: &[f32; 32], bits: u64) {
        let (neighbourhood, inside) = (self.neighbourhood, self.traits.inside);
        let spike = share(bits);
        let (threshold, taper) = match inside.hollows {
            Hollows::Caverns => (self.cavern_threshold() + 0.07 * ramp(0.972, 1.0, spike), 0.25),
            Hollows::Tunnels => (1.0 - 0.11 * inside.room, 0.11),
            Hollows::Hall => (0.0, 0.0),
        };
        // Hollows close before they reach water, or a block that they would not go on through.
        let beside = self.closed.distance(point).min(self.wet.distance(point) - inside.wear);
        let stops = |step: IVec3| {
            let next = neighbourhood.block(step);
            next.is_wet() || next.is_opaque() && next != self.traits.block
        };
        let floor = if stops(IVec3::NEG_Y) { 0.0 } else { -REACH };
        let drowned = if neighbourhood.block(IVec3::Y).is_wet() { inside.valleys } else { 0.0 };
        let roof = if stops(IVec3::Y) { SIDE - 1.0 - drowned } else { SIDE + REACH };
        for (y, voxel) in column.iter_mut().enumerate() {
            let wall = beside.min(y as f32 - floor).min(roof - y as f32);
            if wall > 1.0 && noise[y] > threshold + taper * ramp(7.0, 0.0, wall) {
                *voxel = BlockId::AIR;
            }
        }
        for y in 1..column.len() {
            let luck = share(bits.rotate_left(20 + y as u32));
            match (column[y - 1].is_opaque(), column[y].is_opaque()) {
                (true, false) if let Some(carpet) = inside.carpet => {
                    column[y - 1] = carpet;
                    let lamp = inside.lamps.filter(|_| luck > 0.994);
                    column[y] = lamp.or(self.herb(luck * 1.5, bits)).unwrap_or(BlockId::AIR);
                }
                (false, true) if let Some(lamp) = inside.lamps.filter(|_| spike > 0.984) => {
                    column[y] = lamp;
                }
                _ => {}
            }
        }
    }

    /// Takes away what lies over the ground and outside the worn faces.
    fn expose(
        &self,
        column: &mut Column,
        point: Vec2,
        ground: Option<f32>,
        grain: &[f32; 32],
        bits: u64,
    ) {
        let (neighbourhood, inside) = (self.neighbourhood, self.traits.inside);
        let (to_side, by_water) =
            (self.open.distance(point), self.wet.distance(point) <= inside.wear);
        let furrow =
            (inside.filling == Filling::Wood).then(|| neighbourhood.flat_noise(WEAR, 16, point));
        let hangs = neighbourhood.is_open(IVec3::NEG_Y);
        let top = ground.map_or(column.len(), |ground| ground as usize);
        if to_side < inside.wear || hangs {
            for (y, voxel) in column.iter_mut().enumerate() {
                let depth = if hangs { to_side.min(y as f32 + 0.5) } else { to_side };
                let worn = furrow.map_or(grain[y], |furrow| 0.75 * furrow + 0.25 * grain[y]);
                if depth < inside.wear * ramp(0.3, 0.75, worn) {
                    *voxel = self.medium(by_water, y);
                }
            }
        }
        for (y, voxel) in column.iter_mut().enumerate().skip(top) {
            *voxel = self.medium(by_water, y);
        }
        if top == 0 || top == column.len() || !column[top - 1].is_opaque() {
            return;
        }
        let pond = self.pond_level() as usize;
        if let Some(liquid) = inside.ponds.filter(|_| top < pond && column[top] == BlockId::AIR) {
            column[top..pond].fill(liquid);
            column[top - 1] = inside.carpet.unwrap_or(self.traits.accent);
        } else if let Some(herb) = self.herb(share(bits.rotate_left(13)), bits)
            && herb.is_wet() == column[top].is_wet()
        {
            column[top] = herb;
        }
    }

    /// The first herb is as common as all the others together.
    fn herb(&self, luck: f32, bits: u64) -> Option<BlockId> {
        const COVER: f32 = 0.14;
        let herbs = &self.traits.inside.herbs;
        let choice = (bits as usize >> 1 & 0xFFF) % herbs.len().max(1) * (bits as usize & 1);
        let stands = |herb: &BlockId| herb.kind() <= BlockKind::SeaPlant;
        herbs.get(choice).copied().filter(|herb| luck < COVER && stands(herb))
    }
}

impl Cloud {
    fn new(window: Window, field: impl Fn(Vec3) -> f32) -> Self {
        let mut samples = [[[0.0; SAMPLES]; SAMPLES]; SAMPLES];
        let stride = STRIDE as i32;
        for (x, z) in (Window { min: window.min / stride, max: window.max / stride + 1 }).columns()
        {
            let foot = Vec3::new(x as f32, z as f32, 0.0).xzy();
            samples[z][x] =
                std::array::from_fn(|y| field(foot.with_y(y as f32) * STRIDE as f32 + 0.5));
        }
        Self(samples)
    }

    #[inline]
    fn column(&self, x: usize, z: usize) -> [f32; 32] {
        let past = |at: usize| (at % STRIDE) as f32 / STRIDE as f32;
        let (left, near) = (x / STRIDE, z / STRIDE);
        let row = |z: usize, y: usize| lerp(self.0[z][left][y], self.0[z][left + 1][y], past(x));
        let coarse: [f32; SAMPLES] =
            std::array::from_fn(|y| lerp(row(near, y), row(near + 1, y), past(z)));
        std::array::from_fn(|y| lerp(coarse[y / STRIDE], coarse[y / STRIDE + 1], past(y)))
    }
}
