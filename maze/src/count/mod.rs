//! Counts simple paths without enumerating them, by frontier dynamic programming (plug DP).
//!
//! # The method
//!
//! Process the cells one by one, and decide for each which of its edges the path uses. The
//! *frontier* is the line between the processed cells and the rest. Above it, the path consists of
//! *fragments*. Their shape no longer matters; only where they cross the frontier, and which
//! crossings, or *plugs*, are the ends of the same fragment:
//!
//! ```text
//!     S---o   o---o---o---o        S   o   o---o---o---o
//!         |   |           |        |       |           |
//!     o   o   o   o---o   o        o---o   o   o---o   o
//!  - - - -|- -|- -|- -|- -|- -  - - - -|- -|- -|- -|- -|- -  frontier
//!     .   *   (   (   )   )        .   *   (   (   )   )
//! ```
//!
//! Fragments cannot cross, so their plugs nest like brackets. A `*` is the plug of a fragment that
//! begins at an endpoint, and a `.` is an unused edge. Both drawings have the same *frontier state*,
//! and have exactly the same completions. So the DP keeps one count for each state.
//!
//! The *transition* of a cell replaces its incoming edges with its outgoing ones:
//!
//! ```text
//!     incoming      outgoing
//!     no plug       no plug, or a new fragment ( )
//!     one plug      that plug, on any one edge
//!     two plugs     no plug: two fragments merge, and their other plugs are relabelled to match
//!     ( and its )   invalid: a cycle
//!     * and *       the path is complete, if no other fragment remains
//! ```
//!
//! An endpoint behaves as a cell with an additional incoming `*`.
//!
//! There are nearly 3^width states, so the width of the frontier limits the method.
//!
//! # The phases
//!
//! 1. `biconnected` splits the maze into biconnected components. Their counts multiply.
//! 2. `plan` orders the cells of each component for a narrow frontier, and checks the memory.
//! 3. `table` applies the transitions of `state` to a symbolic DP table, and emits row operations.
//! 4. `execute` performs those operations on the counts, on every core.

mod biconnected;
mod execute;
mod padded_grid;
mod plan;
mod state;
mod table;

use crate::Maze;
use anyhow::{Context, Result};
use execute::CountTable;
use num_bigint::BigUint;
use padded_grid::PaddedGrid;
use plan::{MemoryBudget, Plan, Planner};

/// A plan with less work than this ends before more threads would help.
const MIN_PARALLEL_WORK: f64 = 3e7;
/// The memory of the program itself.
const BASE_BYTES: usize = 5 << 20;
/// The grid and the arrays of its size.
const BYTES_PER_CELL: usize = 6;
/// The stacks of the depth-first search.
const BYTES_PER_OPEN_CELL: usize = 32;

/// Returns the number of simple paths between the endpoints of `maze`. Before each transition,
/// `on_progress` receives the estimated fraction of the time that has passed.
///
/// # Errors
/// If the count needs more than `max_bytes` of memory. That is known before the counting starts.
pub fn count_paths(
    maze: &Maze,
    max_bytes: u64,
    mut on_progress: impl FnMut(f64) + Send,
) -> Result<BigUint> {
    let cell_count = PaddedGrid(&maze.grid).count_indices();
    let open_count = maze.grid.find_all(true).count();
    let fixed_bytes = BASE_BYTES + BYTES_PER_CELL * cell_count + BYTES_PER_OPEN_CELL * open_count;
    let budget = MemoryBudget::new(max_bytes, fixed_bytes)?;
    let Some(plans) = plan_components(maze)? else { return Ok(BigUint::ZERO) };

    let is_large = |plan: &Plan| plan.work > MIN_PARALLEL_WORK;
    let mut thread_count =
        if plans.iter().any(is_large) { rayon::current_num_threads() } else { 1 };
    for plan in &plans {
        thread_count = budget.limit_thread_count(plan, thread_count)?;
    }

    let total_time: f64 = plans.iter().map(|plan| plan.time).sum();
    let mut elapsed_time = 0.0;
    let mut on_stage = |time: f64| {
        on_progress(elapsed_time / total_time);
        elapsed_time += time;
    };
    let mut execute_plans = || {
        let counts = plans
            .iter()
            .map(|plan| execute_plan(plan, thread_count > 1 && is_large(plan), &mut on_stage));
        multiply_balanced(&counts.collect::<Vec<_>>())
    };
    if thread_count == 1 {
        return Ok(execute_plans());
    }
    Ok(rayon::ThreadPoolBuilder::new().num_threads(thread_count).build()?.install(execute_plans))
}

/// Returns a plan for each component between the endpoints, or `None` if they are not connected.
fn plan_components(maze: &Maze) -> Result<Option<Vec<Plan>>> {
    let message = "the maze is too wide to count in any memory: every cell order that was tried has a frontier of over 31 edges";
    let mut planner = Planner::new(&maze.grid);
    let mut plans = Vec::new();
    let is_connected = biconnected::visit_components(maze, |component| {
        plans.push(planner.find_plan(&component).context(message)?);
        Ok(())
    })?;
    Ok(is_connected.then_some(plans))
}

/// Returns the path count of one component. `on_stage` receives the estimated time of each stage.
fn execute_plan(plan: &Plan, is_parallel: bool, on_stage: &mut impl FnMut(f64)) -> BigUint {
    let mut counts = CountTable::new(is_parallel);
    let mut stages = plan.generate_stages();
    let mut next_stage = stages.next();
    while let Some(stage) = next_stage {
        on_stage(stage.time);
        // Pipelining: the next stage is generated while this one is executed.
        let mut generate_next = || stages.next();
        let mut execute = || counts.execute_operations(&stage.operations, stage.max_limb_count);
        (next_stage, ()) = if is_parallel && stage.operations.is_large() {
            rayon::join(generate_next, execute)
        } else {
            (generate_next(), execute())
        };
    }
    counts.path_count
}

/// Multiplies as a balanced tree, because a left fold over many components takes quadratic time.
fn multiply_balanced(factors: &[BigUint]) -> BigUint {
    match factors.split_at(factors.len() / 2) {
        ([], rest) => rest.iter().product(),
        (left, right) => multiply_balanced(left) * multiply_balanced(right),
    }
}
