//! The FIFO queue of a breadth-first search, which also records the search tree.

use crate::search_result::{trace_parents, Distances, Visit, NO_INDEX};
use crate::state_map::StateMap;
use crate::{Search, Space};
use std::mem;

/// The states that have been seen but not visited. A successor function receives it as `next`.
pub struct Queue<S> {
    space: S,
    /// `false` for a wall too, so that `push` needs no separate test for walls.
    is_unseen: StateMap<bool>,
    /// Every queued state. Those before `head` have been popped, and are kept for the paths.
    visits: Vec<Visit>,
    head: usize,
    /// The visit index of the state that is being expanded.
    current: u32,
    /// The visit index at which each level, or distance from the start, begins.
    level_starts: Vec<u32>,
    level_end: usize,
    is_stopped: bool,
    pub(crate) is_backward: bool,
}

impl<S: Space> Queue<S> {
    /// Enqueues `state`, unless it is a wall, is outside the space or has been seen.
    #[inline(always)]
    pub fn push(&mut self, state: S::State) {
        if let Some(state_index) = self.space.admit(state) {
            let is_new = mem::replace(self.is_unseen.get_mut(&self.space, state_index), false);
            // This is branchless: in a maze, mispredicting `if is_new` can double the time.
            let length = self.visits.len();
            self.visits.push(Visit { state_index: state_index as u32, parent: self.current });
            self.visits.truncate(length + is_new as usize);
        }
    }

    /// Pushes each of `states`, in order.
    #[inline(always)]
    pub fn extend(&mut self, states: impl IntoIterator<Item = S::State>) {
        for state in states {
            self.push(state);
        }
    }

    /// Returns whether `state` has been enqueued.
    #[inline]
    pub fn has_seen(&self, state: S::State) -> bool {
        match self.space.number(&state) {
            Some(index) => !self.is_unseen.get(index) && self.space.is_open(index),
            None => false,
        }
    }

    /// Returns the distance from a start to the state that is being expanded.
    pub fn distance(&self) -> u64 {
        (self.level_starts.len() as u64).saturating_sub(1)
    }

    /// Ends the search without a goal when the successor function returns.
    pub fn stop(&mut self) {
        self.is_stopped = true;
    }

    /// Returns whether this is the side of a bidirectional search that began at `end`.
    pub fn is_backward(&self) -> bool {
        self.is_backward
    }

    pub(crate) fn new(space: S, starts: impl IntoIterator<Item = S::State>) -> Self {
        let mut queue = Queue {
            is_unseen: StateMap::new(&space, true, false),
            space,
            visits: Vec::new(),
            head: 0,
            current: NO_INDEX,
            level_starts: Vec::new(),
            level_end: 0,
            is_stopped: false,
            is_backward: false,
        };
        queue.extend(starts);
        queue
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<S::State> {
        if self.count_pending() == 0 {
            return None;
        }
        if self.head == self.level_end {
            // A level is complete, so the pending states are exactly the next level.
            self.level_starts.push(self.head as u32);
            self.level_end = self.visits.len();
        }
        let state_index = self.visits[self.head].state_index;
        self.current = self.head as u32;
        self.head += 1;
        Some(self.space.state(state_index as usize))
    }

    pub(crate) fn count_pending(&self) -> usize {
        if self.is_stopped {
            0
        } else {
            self.visits.len() - self.head
        }
    }

    /// Returns whether pushing the state at `state_index` would lead to a visit.
    #[inline]
    pub(crate) fn can_push(&mut self, state_index: usize) -> bool {
        !self.is_stopped && *self.is_unseen.get_mut(&self.space, state_index)
    }

    /// Returns the path from a start to `state`, if `state` has been seen.
    pub(crate) fn find_path(&self, state: &S::State) -> Option<Vec<S::State>> {
        let state_index = self.space.number(state)? as u32;
        let visit_index = self.visits.iter().rposition(|visit| visit.state_index == state_index)?;
        Some(trace_parents(&self.space, &self.visits, visit_index))
    }

    /// Reuses the memory of popped entries, which invalidates the paths and the distances. The
    /// page faults for the entries of a large component would take as long as its search.
    #[inline]
    pub(crate) fn discard_visited(&mut self) {
        const MIN_DISCARD_COUNT: usize = 1 << 12;
        if self.head > self.count_pending() + MIN_DISCARD_COUNT {
            self.visits.drain(..self.head);
            self.level_end -= self.head;
            self.head = 0;
            self.level_starts.clear();
        }
    }

    pub(crate) fn into_search(mut self, goal: Option<(S::State, u64)>) -> Search<S> {
        self.visits.truncate(self.head);
        Search::new(goal, self.space, self.visits, Distances::LevelStarts(self.level_starts))
    }
}
