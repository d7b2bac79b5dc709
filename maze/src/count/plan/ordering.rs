//! Chooses the order of the cells. Each edge fewer in the frontier divides the work by three.
//!
//! The processed cells stay connected, and a cell is processed only when its incoming edges are
//! contiguous in the frontier. The frontier then stays one line, which keeps the brackets nested.
//! The order is greedy: a cell that does not widen the frontier comes first, and otherwise a
//! `Heuristic` decides. Heuristics are tried for as long as that is cheap beside the DP itself.

use super::{Plan, branch_order};
use crate::count::biconnected::Component;
use crate::count::padded_grid::PaddedGrid;
use crate::count::state::{MAX_EDGE_COUNT, Transition};
use rustc_hash::FxHashMap;
use shared::Direction::{Down, Left, Right, Up};
use shared::Grid;
use std::cmp::Ordering;
use std::ops::Range;

// Another heuristic is tried while the best plan has this much work per cell planned so far. The
// fixed heuristics often improve a plan, and the random ones seldom do.
const MIN_WORK_PER_CELL_FOR_FIXED: f64 = 100.0;
const MIN_WORK_PER_CELL_FOR_RANDOM: f64 = 10_000.0;
/// The maximum jitter of a random sweep line, in cells.
const MAX_JITTER: f32 = 3.0;
/// No random heuristic is tried after this many planned cells, however large the work.
const MAX_PLANNED_CELL_COUNT: f64 = 4e6;
/// `Heuristic::SmallerBranchFirst` takes memory per cell, so it is tried only up to this size.
const MAX_BRANCH_ORDER_CELL_COUNT: usize = 1 << 20;

/// Assigns a rank to each cell. Of the cells that widen the frontier, the lowest comes first.
#[derive(Clone, Copy)]
enum Heuristic {
    /// Breadth first from the endpoint at this index, which follows winding corridors.
    BreadthFirst(usize),
    /// The order of `branch_order`, from the endpoint at this index.
    SmallerBranchFirst(usize),
    /// A line that moves in the direction (`down`, `right`), with a random `jitter` per cell.
    SweepLine { down: f32, right: f32, jitter: f32, seed: u64 },
}

/// A frontier edge, which enters `cell` through `side`. `rank` is that of `cell`.
#[derive(Clone, Copy)]
struct Edge {
    cell: usize,
    side: usize,
    rank: f32,
}

pub struct Planner<'a> {
    grid: PaddedGrid<'a>,
    /// The index offset of each side of a cell. The order is anticlockwise, as in the frontier.
    side_offsets: [usize; 4],
    is_pending: Vec<bool>,
    /// The ranks of `Heuristic::SmallerBranchFirst`, by cell index.
    branch_ranks: FxHashMap<u32, u32>,
}

impl<'a> Planner<'a> {
    pub fn new(maze: &'a Grid) -> Self {
        let grid = PaddedGrid(maze);
        let side_offsets =
            [Left, Down, Right, Up].map(|side| grid.get_neighbour(0, side).cast_signed() as usize);
        let is_pending = vec![false; grid.count_indices()];
        Self { grid, side_offsets, is_pending, branch_ranks: FxHashMap::default() }
    }

    /// Returns the plan with the least work, or `None` if every frontier was too wide.
    pub fn find_plan(&mut self, component: &Component) -> Option<Plan> {
        let mut fixed = vec![Heuristic::BreadthFirst(0), Heuristic::BreadthFirst(1)];
        for (down, right) in [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)] {
            fixed.push(Heuristic::SweepLine { down, right, jitter: 0.0, seed: 0 });
        }
        if component.cells.len() <= MAX_BRANCH_ORDER_CELL_COUNT {
            fixed.extend([0, 1].map(Heuristic::SmallerBranchFirst));
        }
        let mut rng = fastrand::Rng::with_seed(0);
        let random = std::iter::repeat_with(|| {
            let (down, right) = (rng.f32() * std::f32::consts::TAU).sin_cos();
            Heuristic::SweepLine { down, right, jitter: MAX_JITTER * rng.f32(), seed: rng.u64(..) }
        });

        let mut best: Option<Plan> = None;
        for (attempt_count, heuristic) in fixed.iter().copied().chain(random).enumerate() {
            let best_work = best.as_ref().map_or(f64::INFINITY, |plan| plan.work);
            let planned_count = (attempt_count * component.cells.len()) as f64;
            let should_continue = if attempt_count < fixed.len() {
                planned_count * MIN_WORK_PER_CELL_FOR_FIXED < best_work
            } else {
                planned_count * MIN_WORK_PER_CELL_FOR_RANDOM < best_work
                    && planned_count <= MAX_PLANNED_CELL_COUNT
            };
            if !should_continue {
                break;
            }
            component.cells.iter().for_each(|&cell| self.is_pending[cell as usize] = true);
            best = self.try_heuristic(component, heuristic, best_work).or(best);
            component.cells.iter().for_each(|&cell| self.is_pending[cell as usize] = false);
        }
        best
    }

    fn compute_rank(&self, heuristic: Heuristic, index: usize, transition_count: usize) -> f32 {
        match heuristic {
            Heuristic::BreadthFirst(_) => transition_count as f32,
            Heuristic::SmallerBranchFirst(_) => self.branch_ranks[&(index as u32)] as f32,
            Heuristic::SweepLine { down, right, jitter, seed } => {
                let cell = self.grid.get_cell(index as u32);
                let fraction = fastrand::Rng::with_seed(seed ^ index as u64).f32();
                down * cell.row as f32 + right * cell.column as f32 + jitter * fraction
            }
        }
    }

    /// Returns the pending neighbours in frontier order, each with its side that faces `cell`.
    fn get_outgoing(&self, cell: usize, entry_side: usize) -> impl Iterator<Item = (usize, usize)> {
        let sides = (1..=4).map(move |rotation| (entry_side + rotation) % 4);
        let neighbours =
            sides.map(move |side| (cell.wrapping_add(self.side_offsets[side]), (side + 2) % 4));
        neighbours.filter(|&(next, _)| self.is_pending[next])
    }

    /// Prepares the ranks of `heuristic`, and returns its first cell.
    fn initialize_heuristic(&mut self, component: &Component, heuristic: Heuristic) -> Option<u32> {
        match heuristic {
            Heuristic::BreadthFirst(endpoint) => Some(component.endpoints[endpoint]),
            Heuristic::SmallerBranchFirst(endpoint) => {
                let root = component.endpoints[endpoint];
                self.branch_ranks = branch_order::compute_ranks(self.grid, root, &self.is_pending);
                Some(root)
            }
            Heuristic::SweepLine { .. } => {
                let add_rank = |&cell| (self.compute_rank(heuristic, cell as usize, 0), cell);
                let ranked = component.cells.iter().map(add_rank);
                let (_, cell) = ranked.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)))?;
                Some(cell)
            }
        }
    }

    /// Returns the plan of `heuristic`, unless it is too wide or its work reaches `best_work`.
    fn try_heuristic(
        &mut self,
        component: &Component,
        heuristic: Heuristic,
        best_work: f64,
    ) -> Option<Plan> {
        let mut cell = self.initialize_heuristic(component, heuristic)? as usize;
        let is_exterior = |offset: &usize| !self.is_pending[cell.wrapping_add(*offset)];
        let mut side = self.side_offsets.iter().position(is_exterior).unwrap_or(0);
        let mut plan = Plan::default();
        let mut frontier = Vec::new();
        // The range of `frontier` that enters `cell`.
        let mut incoming = 0..0;
        loop {
            self.is_pending[cell] = false;
            let create_edge = |(cell, side)| Edge {
                cell,
                side,
                rank: self.compute_rank(heuristic, cell, plan.transitions.len()),
            };
            let unchanged_count = frontier.len() - incoming.len();
            frontier.splice(incoming.clone(), self.get_outgoing(cell, side).map(create_edge));
            if frontier.len() > usize::from(MAX_EDGE_COUNT) {
                return None;
            }
            plan.push_transition(Transition {
                first_edge: incoming.start as u8,
                in_degree: incoming.len() as u8,
                out_degree: (frontier.len() - unchanged_count) as u8,
                is_endpoint: component.endpoints.contains(&(cell as u32)),
            });
            if plan.work >= best_work {
                return None;
            } else if frontier.is_empty() {
                return Some(plan);
            }
            incoming = self.select_next_cell(&frontier, incoming.start, component)?;
            Edge { cell, side, .. } = frontier[incoming.start];
        }
    }

    /// Returns the range of `frontier` that enters the next cell. `previous_edge` is the first edge
    /// of the previous transition.
    fn select_next_cell(
        &self,
        frontier: &[Edge],
        previous_edge: usize,
        component: &Component,
    ) -> Option<Range<usize>> {
        let mut end = 0;
        let candidates = frontier.chunk_by(|a, b| a.cell == b.cell).filter_map(|edges| {
            let range = end..end + edges.len();
            end = range.end;
            let Edge { cell, side, rank } = edges[0];
            let in_degree = frontier.iter().filter(|edge| edge.cell == cell).count();
            if in_degree != edges.len() {
                return None;
            }
            let out_degree = self.get_outgoing(cell, side).count();
            let is_endpoint = component.endpoints.contains(&(cell as u32));
            let growth = out_degree as i32 - in_degree as i32 + i32::from(is_endpoint);
            let priority = if growth > 0 { (1, rank) } else { (growth, 0.0) };
            // Ties go to the nearest cell, which is the least likely to transpose the table.
            Some(((priority, range.start.abs_diff(previous_edge)), range))
        });
        let (_, range) =
            candidates.min_by(|a, b| a.0.partial_cmp(&b.0).unwrap_or(Ordering::Equal))?;
        Some(range)
    }
}
