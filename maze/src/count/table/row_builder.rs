//! Collects the output rows of a transition, each with the terms of its sum.

use crate::count::execute::operations::Term;
use crate::count::state::{Class, FrontierState};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use std::{iter, mem};

/// The end of a linked list of terms.
const NO_TERM: u32 = u32::MAX;

/// The terms of each row are a linked list in one arena, which saves an allocation per row.
pub struct RowBuilder {
    /// The class and the last term of each prefix.
    rows: IndexMap<FrontierState, (Class, u32), FxBuildHasher>,
    /// Each term, and the index of the previous term of its row.
    arena: Vec<(Term, u32)>,
}

pub struct OutputRow<'a> {
    pub prefix: FrontierState,
    pub class: Class,
    last_term: u32,
    arena: &'a [(Term, u32)],
}

impl RowBuilder {
    pub fn with_capacity(row_count: usize) -> Self {
        Self {
            rows: IndexMap::with_capacity_and_hasher(row_count, FxBuildHasher),
            arena: Vec::with_capacity(2 * row_count),
        }
    }

    pub fn add_term(&mut self, prefix: FrontierState, class: Class, term: Term) {
        let (_, last_term) = self.rows.entry(prefix).or_insert((class, NO_TERM));
        let previous_term = mem::replace(last_term, self.arena.len() as u32);
        self.arena.push((term, previous_term));
    }

    pub fn count_rows(&self) -> usize {
        self.rows.len()
    }

    pub fn count_terms(&self) -> usize {
        self.arena.len()
    }

    pub fn iter_rows(&self) -> impl Iterator<Item = OutputRow<'_>> {
        self.rows.iter().map(|(&prefix, &(class, last_term))| OutputRow {
            prefix,
            class,
            last_term,
            arena: &self.arena,
        })
    }
}

impl OutputRow<'_> {
    pub fn iter_terms(&self) -> impl Iterator<Item = Term> {
        let get_node = |index: u32| self.arena.get(index as usize);
        iter::successors(get_node(self.last_term), move |&&(_, previous)| get_node(previous))
            .map(|&(term, _)| term)
    }

    pub fn get_single_term(&self) -> Option<Term> {
        let (term, previous_term) = self.arena[self.last_term as usize];
        (previous_term == NO_TERM).then_some(term)
    }
}
