//! The priority queue of A* and Dijkstra's algorithm: a radix heap, which does not compare entries
//! with each other. With std's `BinaryHeap`, a search takes up to twice as long.
//!
//! Priorities are read as base-64 numbers. An entry is stored in the bucket for the most significant
//! digit in which its priority differs from the minimum. When no entry of the minimum priority is
//! left, the lowest bucket is redistributed, which moves each of its entries to a lower digit.

use crate::search_result::Visit;
use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;
use std::mem;

const DIGIT_BITS: usize = 6;
const BASE: usize = 1 << DIGIT_BITS;
/// The number of digits of a `u64`.
const DIGIT_COUNT: usize = 11;

/// A cleanup reads every entry, so the interval between cleanups grows with the entry count.
const MIN_POPS_PER_CLEANUP: usize = 1 << 14;
const POPS_PER_RETAINED_ENTRY: usize = 4;

/// A candidate visit. Entries are ordered by `priority` first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Entry {
    pub priority: u64,
    pub cost: u64,
    pub visit: Visit,
}

/// A min-priority queue of entries.
pub(crate) struct RadixHeap {
    min_priority: u64,
    /// The entries below `min_priority`, which only an inconsistent heuristic produces.
    below_minimum: BinaryHeap<Reverse<Entry>>,
    /// The entries at `min_priority`. They are popped in LIFO order, so A* heads for the goal.
    ties: Vec<Entry>,
    /// A bucket for each value of each digit, the least significant digit first.
    buckets: Vec<Vec<Entry>>,
    /// For each digit, a bit mask of its occupied buckets.
    occupied: [u64; DIGIT_COUNT],
    pops_until_cleanup: usize,
}

impl RadixHeap {
    pub fn new() -> Self {
        RadixHeap {
            min_priority: 0,
            below_minimum: BinaryHeap::new(),
            ties: Vec::new(),
            buckets: Vec::new(),
            occupied: [0; DIGIT_COUNT],
            pops_until_cleanup: MIN_POPS_PER_CLEANUP,
        }
    }

    #[inline]
    pub fn push(&mut self, entry: Entry) {
        match entry.priority.cmp(&self.min_priority) {
            Ordering::Less => self.below_minimum.push(Reverse(entry)),
            Ordering::Equal => self.ties.push(entry),
            Ordering::Greater => self.push_to_bucket(entry),
        }
    }

    #[inline]
    fn push_to_bucket(&mut self, entry: Entry) {
        let highest_bit = 63 - (entry.priority ^ self.min_priority).leading_zeros() as usize;
        let digit = highest_bit / DIGIT_BITS;
        let value = (entry.priority >> (digit * DIGIT_BITS)) as usize % BASE;
        let bucket = digit * BASE + value;
        if bucket >= self.buckets.len() {
            self.buckets.resize_with(bucket + 1, Vec::new);
        }
        self.buckets[bucket].push(entry);
        self.occupied[digit] |= 1 << value;
    }

    /// Removes and returns the entry of the minimum priority that does not satisfy `is_stale`.
    #[inline]
    pub fn pop(&mut self, is_stale: impl Fn(&Entry) -> bool) -> Option<Entry> {
        self.pops_until_cleanup -= 1;
        if self.pops_until_cleanup == 0 {
            self.remove_stale_entries(&is_stale);
        }
        loop {
            let below_minimum = self.below_minimum.pop().map(|Reverse(entry)| entry);
            match below_minimum.or_else(|| self.ties.pop()) {
                Some(entry) if is_stale(&entry) => {}
                Some(entry) => return Some(entry),
                None => self.redistribute_lowest_bucket()?,
            }
        }
    }

    /// Makes the current ties pop in FIFO order.
    pub fn reverse_ties(&mut self) {
        self.ties.reverse();
    }

    /// Moves the entries of the next priority to `ties`. Returns `None` if all buckets are empty.
    #[inline]
    fn redistribute_lowest_bucket(&mut self) -> Option<()> {
        let digit = self.occupied.iter().position(|&mask| mask != 0)?;
        let value = self.occupied[digit].trailing_zeros() as usize;
        self.occupied[digit] ^= 1 << value;
        mem::swap(&mut self.ties, &mut self.buckets[digit * BASE + value]);
        let priorities = self.ties.iter().map(|entry| entry.priority);
        self.min_priority = priorities.min().unwrap_or(self.min_priority);
        // The entries in a bucket of digit 0 all have the same priority.
        if digit > 0 && self.ties.len() > 1 {
            for entry in mem::take(&mut self.ties) {
                self.push(entry);
            }
        }
        self.reverse_ties();
        Some(())
    }

    /// On an open grid, stale entries would otherwise double the memory of A*.
    #[cold]
    fn remove_stale_entries(&mut self, is_stale: impl Fn(&Entry) -> bool) {
        self.pops_until_cleanup = MIN_POPS_PER_CLEANUP;
        for bucket in &mut self.buckets {
            bucket.retain(|entry| !is_stale(entry));
            self.pops_until_cleanup += POPS_PER_RETAINED_ENTRY * bucket.len();
        }
    }
}
