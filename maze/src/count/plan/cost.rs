//! The cost model: estimates the size of the DP table from the transitions alone.

use crate::count::state::{MAX_EDGE_COUNT, Transition};
use std::sync::LazyLock;

/// A transition far from the previous one transposes the table, which multiplies its cost by this.
const TRANSPOSE_COST_FACTOR: f64 = 3.0;
/// A transition of one state takes about as long as adding this many limbs.
const LIMBS_PER_STATE: f64 = 8.0;
/// Twice the size of a limb, plus heap fragmentation.
const MAX_BYTES_PER_LIMB: f64 = 20.0;
/// A whole page.
const MAX_BYTES_PER_ROW: f64 = 4096.0;

/// `STATE_COUNTS[width][star_count]` is the number of frontier states.
static STATE_COUNTS: LazyLock<Vec<[f64; 3]>> = LazyLock::new(|| {
    // The Motzkin numbers count the states without a `*`.
    let mut motzkin = vec![1.0, 1.0];
    for width in 2..=usize::from(MAX_EDGE_COUNT) {
        let n = width as f64;
        let sum = (2.0 * n + 1.0) * motzkin[width - 1] + (3.0 * n - 3.0) * motzkin[width - 2];
        motzkin.push(sum / (n + 2.0));
    }
    let count_with_stars = |width: usize| {
        let binomials = [1, width, width * width.saturating_sub(1) / 2];
        [0, 1, 2].map(|star_count| {
            (binomials[star_count] as f64 * motzkin[width.saturating_sub(star_count)]).max(1.0)
        })
    };
    (0..motzkin.len()).map(count_with_stars).collect()
});

/// Each estimate is for the latest transition.
#[derive(Default)]
pub struct CostEstimator {
    width: u8,
    star_count: usize,
    /// The number of independent cycles among the processed cells.
    cycle_rank: usize,
    previous_edge: u8,
    needs_transpose: bool,
}

impl CostEstimator {
    pub fn apply_transition(&mut self, transition: Transition) {
        self.width = self.width - transition.in_degree + transition.out_degree;
        self.star_count += usize::from(transition.is_endpoint);
        self.cycle_rank += usize::from(transition.in_degree.saturating_sub(1));
        self.needs_transpose = self.previous_edge.abs_diff(transition.first_edge) > self.width / 2;
        self.previous_edge = transition.first_edge;
    }

    fn get_max_state_count(&self) -> f64 {
        STATE_COUNTS[usize::from(self.width)][self.star_count]
    }

    pub fn estimate_work(&self) -> f64 {
        self.get_max_state_count() * if self.needs_transpose { TRANSPOSE_COST_FACTOR } else { 1.0 }
    }

    pub fn estimate_time(&self) -> f64 {
        self.estimate_work() * (LIMBS_PER_STATE + self.get_max_limb_count() as f64)
    }

    pub fn estimate_max_bytes(&self) -> f64 {
        let state_count = self.get_max_state_count();
        // A balanced table has about state_count^(1/2) rows. This allows state_count^(3/4).
        let max_row_count = state_count.sqrt() * state_count.sqrt().sqrt();
        state_count * self.get_max_limb_count() as f64 * MAX_BYTES_PER_LIMB
            + max_row_count * MAX_BYTES_PER_ROW
    }

    /// Returns the number of 64-bit limbs that hold any count. Two edge sets with the same state
    /// differ by an element of the cycle space, so a count is at most 2^`cycle_rank`.
    pub fn get_max_limb_count(&self) -> usize {
        self.cycle_rank / 64 + 1
    }
}
