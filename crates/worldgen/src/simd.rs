//! Runs hot loops with the widest vectors that the processor has.

#[cfg(test)]
pub(crate) mod tests;

/// Runs an expression with the processor's widest vectors. Whatever it calls must be
/// `#[inline(always)]`. The compiler never reorders or fuses float arithmetic, so every
/// instruction set gives the same bits.
macro_rules! vectorised {
    ($work:expr) => {{
        let level = fearless_simd::Level::new();
        #[cfg(test)]
        let level = $crate::simd::tests::FORCED.get().unwrap_or(level);
        fearless_simd::dispatch!(level, _simd => {
            #[cfg(test)]
            $crate::simd::tests::note(fearless_simd::Simd::level(_simd), module_path!());
            $work
        })
    }};
}
pub(crate) use vectorised;
