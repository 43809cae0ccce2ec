//! A cache that does not grow: it keeps the values that were last asked for.

use std::collections::HashMap;
use std::hash::Hash;

pub(super) struct Recent<K, V, const MOST: usize> {
    /// Each value, and the count of `uses` when it was last used.
    kept: HashMap<K, (V, u64)>,
    uses: u64,
}

impl<K, V, const MOST: usize> Default for Recent<K, V, MOST> {
    fn default() -> Self {
        Self { kept: HashMap::new(), uses: 0 }
    }
}

impl<K: Copy + Eq + Hash, V: Clone, const MOST: usize> Recent<K, V, MOST> {
    pub fn get_or_make(&mut self, key: K, make: impl FnOnce() -> V) -> V {
        self.uses += 1;
        if let Some((value, used)) = self.kept.get_mut(&key) {
            *used = self.uses;
            return value.clone();
        }
        if self.kept.len() == MOST {
            let oldest = self.kept.values().map(|kept| kept.1).min();
            self.kept.retain(|_, kept| Some(kept.1) != oldest);
        }
        self.kept.entry(key).or_insert((make(), self.uses)).0.clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_value_that_has_waited_longest_makes_room() {
        let (mut recent, mut made) = (Recent::<char, char, 3>::default(), String::new());
        for key in "abcadacbd".chars() {
            let value = recent.get_or_make(key, || {
                made.push(key);
                key.to_ascii_uppercase()
            });
            assert_eq!(value, key.to_ascii_uppercase());
        }
        assert_eq!((made.as_str(), recent.kept.len()), ("abcdbd", 3));
    }
}
