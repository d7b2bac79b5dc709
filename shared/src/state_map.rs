//! A map from state indices to values, which is sparse until an array pays off.

use crate::hasher::FoldedMultiplyHasher;
use crate::Space;
use std::collections::HashMap;
use std::hash::BuildHasherDefault;
use std::mem;

/// A space of up to this many states gets its array immediately.
const MAX_EAGER_SIZE: usize = 1 << 12;

/// Filling this many bytes of an array takes about as long as using one hash map entry.
const BREAK_EVEN_BYTES_PER_ENTRY: usize = 512;

/// The memory budget of the array is this many bytes, plus `BUDGET_BYTES_PER_ENTRY` per entry.
/// It does not apply to a materialized space.
const BASE_BUDGET_BYTES: usize = 16 << 20;
const BUDGET_BYTES_PER_ENTRY: usize = 40;

/// A value for each state of a space. It starts as a hash map, and becomes an array when its entry
/// count justifies the time and the memory for that. Callers must not change the value of a wall.
pub(crate) struct StateMap<T> {
    /// The values of open states, while `dense` is empty.
    sparse: HashMap<u32, T, BuildHasherDefault<FoldedMultiplyHasher>>,
    dense: Vec<T>,
    /// The initial value of an open state.
    open: T,
    /// The value of a wall.
    wall: T,
}

impl<T: Copy> StateMap<T> {
    pub fn new(space: &impl Space, open: T, wall: T) -> Self {
        let size = space.size();
        assert!(
            size as u64 >> 32 == 0,
            "the space has {} states, 2^32 or more: use `Hashed`",
            size
        );
        let dense = if size <= MAX_EAGER_SIZE { space.fill(open, wall) } else { Vec::new() };
        StateMap { sparse: HashMap::default(), dense, open, wall }
    }

    /// Returns the value of an open state.
    #[inline]
    pub fn get(&self, state_index: usize) -> T {
        self.dense.get(state_index).copied().unwrap_or_else(|| self.get_sparse(state_index))
    }

    #[cold]
    fn get_sparse(&self, state_index: usize) -> T {
        *self.sparse.get(&(state_index as u32)).unwrap_or(&self.open)
    }

    /// Returns the value of an open state or of a wall.
    #[inline]
    pub fn get_mut(&mut self, space: &impl Space, state_index: usize) -> &mut T {
        if state_index >= self.dense.len() {
            return self.get_or_insert(space, state_index);
        }
        &mut self.dense[state_index]
    }

    #[cold]
    fn get_or_insert(&mut self, space: &impl Space, state_index: usize) -> &mut T {
        if self.dense.is_empty() {
            if !space.is_open(state_index) {
                return &mut self.wall;
            }
            if !self.should_use_array(space) {
                return self.sparse.entry(state_index as u32).or_insert(self.open);
            }
            // The hash table is freed before the array is allocated, to lower the peak memory.
            let entries: Vec<_> = mem::take(&mut self.sparse).into_iter().collect();
            self.dense = space.fill(self.open, self.wall);
            for (index, value) in entries {
                self.dense[index as usize] = value;
            }
        }
        // The space may have grown since the array was allocated.
        for index in self.dense.len()..=state_index {
            self.dense.push(if space.is_open(index) { self.open } else { self.wall });
        }
        &mut self.dense[state_index]
    }

    fn should_use_array(&self, space: &impl Space) -> bool {
        let array_bytes = space.size().saturating_mul(mem::size_of::<T>());
        let budget = BASE_BUDGET_BYTES + self.sparse.len() * BUDGET_BYTES_PER_ENTRY;
        array_bytes / BREAK_EVEN_BYTES_PER_ENTRY < self.sparse.len()
            && (array_bytes <= budget || space.is_materialized())
    }
}
