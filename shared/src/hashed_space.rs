//! A space for states that cannot be indexed in advance.

use crate::hasher::FoldedMultiplyHasher;
use crate::Space;
use std::hash::{Hash, Hasher};

const EMPTY_SLOT: u32 = !0;
const INITIAL_SLOT_COUNT: usize = 256;
/// The inverse of the maximum load factor. Most lookups then need one probe.
const MIN_SLOTS_PER_STATE: usize = 3;
const GROWTH_FACTOR: usize = 4;

/// A space of arbitrary values, which assigns indices in the order in which a search sees them.
///
/// It has no walls and no bounds, so the successor function must push only valid states.
///
/// ```
/// use shared::{bfs, Hashed};
/// // Turn "abc" into "cba" by swapping adjacent letters.
/// let search = bfs::search(
///     Hashed::new(),
///     vec![b"abc".to_vec()],
///     |word, next| {
///         for index in 1..word.len() {
///             let mut swapped = word.clone();
///             swapped.swap(index - 1, index);
///             next.push(swapped);
///         }
///     },
///     |word| word == b"cba",
/// );
/// assert_eq!(search.distance(b"cba".to_vec()), Some(3));
/// ```
///
/// # Complexity
/// A lookup takes expected O(1) time. Each state adds its own size, and 12 to 60 bytes for the
/// hash table, to the memory of the search.
#[derive(Clone)]
pub struct Hashed<T> {
    states: Vec<T>,
    /// A hash table of state indices, with linear probing. std's `HashMap` would need a second
    /// copy of each state.
    slots: Vec<u32>,
}

impl<T: Hash + Eq> Hashed<T> {
    /// Creates a space without states.
    #[allow(clippy::new_without_default)]
    pub fn new() -> Self {
        Hashed { states: Vec::new(), slots: Vec::new() }
    }

    /// Probes from the hash of `state`, and returns the first slot whose content satisfies `is_end`.
    #[inline]
    fn probe_slots(&self, state: &T, is_end: impl Fn(u32) -> bool) -> usize {
        let mut hasher = FoldedMultiplyHasher::default();
        state.hash(&mut hasher);
        // The slot count is a power of two.
        let mask = self.slots.len() - 1;
        let mut slot = hasher.finish() as usize & mask;
        while !is_end(self.slots[slot]) {
            slot = (slot + 1) & mask;
        }
        slot
    }

    /// Returns the slot with the index of `state`, or the empty slot in which to insert it.
    #[inline]
    fn find_slot(&self, state: &T) -> usize {
        self.probe_slots(state, |index| {
            index == EMPTY_SLOT || self.states[index as usize] == *state
        })
    }

    #[cold]
    fn grow_table(&mut self) {
        self.slots = vec![EMPTY_SLOT; INITIAL_SLOT_COUNT.max(GROWTH_FACTOR * self.slots.len())];
        for (state_index, state) in self.states.iter().enumerate() {
            let slot = self.probe_slots(state, |index| index == EMPTY_SLOT);
            self.slots[slot] = state_index as u32;
        }
    }
}

impl<T: Hash + Eq + Clone> Space for Hashed<T> {
    type State = T;

    fn size(&self) -> usize {
        self.states.len()
    }

    #[inline]
    fn number(&self, state: &T) -> Option<usize> {
        if self.states.is_empty() {
            return None;
        }
        match self.slots[self.find_slot(state)] {
            EMPTY_SLOT => None,
            state_index => Some(state_index as usize),
        }
    }

    fn state(&self, state_index: usize) -> T {
        self.states[state_index].clone()
    }

    #[inline(always)]
    fn admit(&mut self, state: T) -> Option<usize> {
        if MIN_SLOTS_PER_STATE * self.states.len() >= self.slots.len() {
            self.grow_table();
        }
        let slot = self.find_slot(&state);
        if self.slots[slot] == EMPTY_SLOT {
            self.slots[slot] = self.states.len() as u32;
            self.states.push(state);
        }
        Some(self.slots[slot] as usize)
    }

    #[inline]
    fn discard_states(&mut self, size: usize) {
        // No probe sequence passes the slot of the newest state, so it needs no tombstone.
        for newest in (size..self.states.len()).rev() {
            let slot = self.probe_slots(&self.states[newest], |index| index as usize == newest);
            self.slots[slot] = EMPTY_SLOT;
        }
        self.states.truncate(size);
    }
}
