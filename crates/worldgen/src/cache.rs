//! A bounded memory of results, which threads share.

use std::hash::Hash;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use lru::LruCache;

/// Keeps the results that were used last, up to a budget.
pub struct Cache<K, V> {
    budget: usize,
    cost: fn(&K) -> usize,
    held: Mutex<Held<K, V>>,
}

struct Held<K, V> {
    slots: LruCache<K, Arc<OnceLock<V>>>,
    spent: usize,
}

impl<K: Hash + Eq + Copy, V: Clone> Cache<K, V> {
    /// A cache of at most `capacity` results.
    pub fn new(capacity: usize) -> Self {
        Self::with_costs(capacity, |_| 1)
    }

    /// A cache whose results cost at most `budget` together.
    pub fn with_costs(budget: usize, cost: fn(&K) -> usize) -> Self {
        Self { budget, cost, held: Mutex::new(Held { slots: LruCache::unbounded(), spent: 0 }) }
    }

    /// The result for `key`, if it is ready.
    pub fn get(&self, key: K) -> Option<V> {
        self.lock().slots.get(&key)?.get().cloned()
    }

    /// The result for `key`. Only the threads that want the same one wait while it is made.
    pub fn get_or_make(&self, key: K, make: impl FnOnce() -> V) -> V {
        self.slot(key).get_or_init(make).clone()
    }

    fn slot(&self, key: K) -> Arc<OnceLock<V>> {
        let Held { slots, spent } = &mut *self.lock();
        let slot = Arc::clone(slots.get_or_insert(key, || {
            *spent += (self.cost)(&key);
            Arc::default()
        }));
        while *spent > self.budget
            && let Some((oldest, _)) = slots.pop_lru()
        {
            *spent -= (self.cost)(&oldest);
        }
        slot
    }

    fn lock(&self) -> MutexGuard<'_, Held<K, V>> {
        self.held.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_keeps_to_its_budget_even_while_everything_in_it_is_used() {
        let cache = Cache::with_costs(100, |key: &usize| 1 + key % 7);
        for key in 0..300 {
            assert_eq!(cache.get_or_make(key, || 2 * key), 2 * key);
            let held = (0..=key).filter(|&old| cache.get(old).is_some());
            let spent: usize = held.map(|key| (cache.cost)(&key)).sum();
            assert!(spent <= 100 && (key < 30 || spent > 100 - 7), "{spent} after {key}");
        }
    }

    #[test]
    fn what_was_used_longest_ago_goes_first() {
        let cache = Cache::new(2);
        let made = [(1, 'a'), (2, 'b'), (1, 'c'), (3, 'd'), (1, 'e'), (2, 'f')]
            .map(|(key, value)| cache.get_or_make(key, || value));
        assert_eq!(made, ['a', 'b', 'a', 'd', 'a', 'f']);
    }
}
