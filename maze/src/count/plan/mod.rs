//! The planning phase: the sequence of transitions for a component, and its estimated cost.

mod branch_order;
mod cost;
mod memory;
mod ordering;

pub use memory::MemoryBudget;
pub use ordering::Planner;

use super::execute::operations::RowOperations;
use super::state::Transition;
use super::table::SymbolicTable;
use cost::CostEstimator;

#[derive(Default)]
pub struct Plan {
    transitions: Vec<Transition>,
    /// The estimated number of states over all transitions. Plans are compared by this.
    pub work: f64,
    /// `work` with each state weighted by the length of its count, which is proportional to time.
    pub time: f64,
    /// An upper bound of the peak memory.
    max_bytes: f64,
    estimator: CostEstimator,
}

/// The execution of one transition.
pub struct Stage {
    pub operations: RowOperations,
    /// Its part of `Plan::time`.
    pub time: f64,
    /// An upper bound of the length of a count after `operations`.
    pub max_limb_count: usize,
}

impl Plan {
    fn push_transition(&mut self, transition: Transition) {
        // The transition of a corridor cell is the identity.
        if transition.in_degree == 1 && transition.out_degree == 1 && !transition.is_endpoint {
            return;
        }
        self.transitions.push(transition);
        self.estimator.apply_transition(transition);
        self.work += self.estimator.estimate_work();
        self.time += self.estimator.estimate_time();
        self.max_bytes = self.max_bytes.max(self.estimator.estimate_max_bytes());
    }

    /// Applies the transitions to a symbolic table, lazily.
    pub fn generate_stages(&self) -> impl Iterator<Item = Stage> {
        let mut table = SymbolicTable::new();
        let mut estimator = CostEstimator::default();
        self.transitions.iter().map(move |&transition| {
            estimator.apply_transition(transition);
            Stage {
                operations: table.apply_transition(transition),
                time: estimator.estimate_time(),
                max_limb_count: estimator.get_max_limb_count(),
            }
        })
    }
}
