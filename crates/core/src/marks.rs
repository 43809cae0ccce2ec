//! A set of small numbers whose size is fixed when it is made, so that a step never allocates.

use alloc::boxed::Box;
use alloc::vec;

/// The first 64 are inline: most stages need no more, and searches copy states by the million.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub struct Marks {
    first: u64,
    rest: Option<Box<[u64]>>,
}

#[doc(hidden)]
impl Marks {
    pub(crate) fn with_room_for(count: usize) -> Self {
        Self { first: 0, rest: (count > 64).then(|| vec![0; (count - 1) / 64].into()) }
    }

    #[inline]
    pub fn contains(&self, index: usize) -> bool {
        self.words().nth(index / 64).is_some_and(|word| word >> (index % 64) & 1 == 1)
    }

    /// Returns whether it is new.
    pub fn insert(&mut self, index: usize) -> bool {
        let (word, bit) = (self.word_for(index), 1 << (index % 64));
        word.is_some_and(|word| core::mem::replace(word, *word | bit) & bit == 0)
    }

    pub fn remove(&mut self, index: usize) {
        self.word_for(index).into_iter().for_each(|word| *word &= !(1 << (index % 64)));
    }

    fn word_for(&mut self, index: usize) -> Option<&mut u64> {
        match index / 64 {
            0 => Some(&mut self.first),
            nth => self.rest.as_mut().and_then(|rest| rest.get_mut(nth - 1)),
        }
    }

    pub fn meets(&self, other: &Self) -> bool {
        self.words().zip(other.words()).any(|(ours, theirs)| ours & theirs != 0)
    }

    pub fn is_subset(&self, other: &Self) -> bool {
        self.words().zip(other.words()).all(|(ours, theirs)| ours & !theirs == 0)
    }

    pub fn clear(&mut self) {
        self.first = 0;
        self.rest.iter_mut().for_each(|rest| rest.fill(0));
    }

    pub fn count(&self) -> u32 {
        self.words().map(u64::count_ones).sum()
    }

    #[inline]
    pub(crate) fn words(&self) -> impl Iterator<Item = u64> {
        core::iter::once(self.first).chain(self.rest.as_deref().unwrap_or_default().iter().copied())
    }
}
