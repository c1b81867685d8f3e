//! Small shaping functions. They use only arithmetic that every machine rounds alike.

/// The value that lies `share` of the way from `from` to `to`.
#[inline(always)]
pub(crate) fn lerp(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// 0 at `from` and 1 at `to`, straight between them and level beyond.
#[inline(always)]
pub(crate) fn ramp(from: f32, to: f32, value: f32) -> f32 {
    ((value - from) * (1.0 / (to - from))).clamp(0.0, 1.0)
}

/// Like [`ramp`], with rounded corners.
#[inline(always)]
pub(crate) fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let share = ramp(from, to, value);
    share * share * (3.0 - 2.0 * share)
}

/// Follows `value` near 0 and levels off towards ±1.
#[inline(always)]
pub(crate) fn soft_clip(value: f32) -> f32 {
    value / (1.0 + value * value).sqrt()
}

/// The nearest whole number, for values within ±2²². Unlike `f32::round` it needs no library
/// call on older processors, so loops that use it vectorise.
#[inline(always)]
pub(crate) fn nearest(value: f32) -> f32 {
    const NO_FRACTION_BITS: f32 = 12_582_912.0;
    (value + NO_FRACTION_BITS) - NO_FRACTION_BITS
}

/// A sine wave made of parabolas, with a period of 1.
#[inline(always)]
pub(crate) fn wave(turns: f32) -> f32 {
    let phase = turns - nearest(turns);
    8.0 * phase * (1.0 - 2.0 * phase.abs())
}
