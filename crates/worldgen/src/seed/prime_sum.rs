//! The prime-weighted sum of a path's coordinates: a classic way to seed, and one that repeats.

use super::Form;

/// The longest tail that a recipe may ask for, in steps.
pub(super) const MAX_TAIL: u8 = 8;
/// The weights are the first primes above this.
const PRIMES_ABOVE: i32 = 1_000_000;
/// The weight of the path's length, then those that its coordinates take in rotation.
const PRIMES: [i32; 80] = {
    let mut primes = [0; 80];
    let (mut found, mut candidate) = (0, PRIMES_ABOVE + 1);
    while found < primes.len() {
        let mut divisor = 3;
        while divisor * divisor <= candidate && candidate % divisor != 0 {
            divisor += 2;
        }
        if divisor * divisor > candidate {
            primes[found] = candidate;
            found += 1;
        }
        candidate += 2;
    }
    primes
};

/// A step's coordinates, with the vertical one last.
pub(super) type Step = [i32; 3];

/// The wrapping 32-bit sum over the steps so far, or over the last few.
#[derive(Clone, Copy, Debug)]
pub(super) struct PrimeSum {
    form: Form,
    tail: Option<u8>,
    total: i32,
    /// How many coordinates `total` holds.
    terms: usize,
    /// The last `tail` steps, oldest first.
    recent: [Option<Step>; MAX_TAIL as usize],
}

impl PrimeSum {
    pub(super) fn new(form: Form, tail: Option<u8>) -> Self {
        Self { form, tail, total: 0, terms: 0, recent: Default::default() }
    }

    pub(super) fn total(&self) -> i32 {
        self.total
    }

    /// The sum for a path one step longer.
    pub(super) fn child(mut self, step: Step) -> Self {
        let Some(tail) = self.tail else { return self.plus(step) };
        let recent = &mut self.recent[..tail.clamp(1, MAX_TAIL).into()];
        recent[0] = Some(step);
        recent.rotate_left(1);
        self.recent.into_iter().flatten().fold(Self { total: 0, terms: 0, ..self }, Self::plus)
    }

    fn plus(mut self, step: Step) -> Self {
        self.total = self.total.wrapping_add(PRIMES[0]);
        let axes = if self.form == Form::Column { 2 } else { 3 };
        for coordinate in &step[..axes] {
            let weight = PRIMES[1 + self.terms % (PRIMES.len() - 1)];
            self.total = self.total.wrapping_add(weight.wrapping_mul(*coordinate));
            self.terms += 1;
        }
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sums(steps: &[Step], tail: Option<u8>) -> [i32; 2] {
        [Form::Full, Form::Column].map(|form| {
            steps.iter().copied().fold(PrimeSum::new(form, tail), PrimeSum::child).total
        })
    }

    fn long_path(length: i32) -> Vec<Step> {
        (0..length).map(|i| [i % 16, 7 * i % 16, 11 * i % 16]).collect()
    }

    #[test]
    fn sums_match_the_reference_values() {
        assert_eq!(sums(&[[1, 2, 3]], None), [7_000_227, 4_000_110]);
        assert_eq!(sums(&[[15, 0, 7], [3, 9, 12]], None), [48_003_312, 29_001_347]);
        assert_eq!(sums(&long_path(40), None), [892_380_088, 600_302_036]);
        assert_eq!(sums(&long_path(1000), None), [1_989_048_386, -1_212_001_232]);
    }

    #[test]
    fn with_a_tail_the_sum_is_that_of_the_last_steps() {
        for path in (1..20).map(long_path) {
            for tail in 1..=MAX_TAIL {
                let last = &path[path.len().saturating_sub(tail.into())..];
                assert_eq!(sums(&path, Some(tail)), sums(last, None));
            }
        }
    }
}
