//! A bounded memory of results.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Mutex;

/// Keeps at least the last `capacity` results that were used, and at most twice as many.
pub(super) struct Cache<K, V> {
    capacity: usize,
    /// The recent results, and those before them.
    generations: Mutex<[HashMap<K, V>; 2]>,
}

impl<K: Hash + Eq + Copy, V: Clone> Cache<K, V> {
    pub fn new(capacity: usize) -> Self {
        Self { capacity, generations: Mutex::default() }
    }

    pub fn get(&self, key: K) -> Option<V> {
        let [recent, older] = &mut *self.generations.lock().unwrap();
        if let Some(value) = older.remove(&key) {
            recent.insert(key, value);
        }
        recent.get(&key).cloned()
    }

    /// The result for `key`. Other threads do not wait while it is made.
    pub fn get_or_make(&self, key: K, make: impl FnOnce() -> V) -> V {
        self.get(key).unwrap_or_else(|| {
            let value = make();
            let [recent, older] = &mut *self.generations.lock().unwrap();
            if recent.len() >= self.capacity {
                *older = std::mem::take(recent);
            }
            recent.insert(key, value.clone());
            value
        })
    }
}
