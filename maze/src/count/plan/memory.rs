//! Checks that a plan fits in memory, by simulating its row operations without the counts.

use super::Plan;
use crate::count::execute::operations::{list_source_rows, mark_last_uses};
use anyhow::{Result, ensure};
use bytesize::ByteSize;
use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, RefreshKind, System};

/// The bytes of a row besides its counts: its states, their hash entries and allocator headers.
const ROW_OVERHEAD_BYTES: usize = 400;
/// 8 bytes, plus 40% for heap fragmentation.
const BYTES_PER_LIMB: f64 = 8.0 * 1.4;
/// The remaining physical memory is left to the system.
const USABLE_PERCENT: u64 = 90;

pub struct MemoryBudget {
    max_bytes: u64,
    /// The memory that is in use besides the DP table.
    fixed_bytes: usize,
}

/// Returns the physical memory, or the limit of this process's cgroup if that is lower.
fn query_total_memory() -> Option<u64> {
    let refresh_kind = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
    let mut system = System::new_with_specifics(refresh_kind).ok()?;
    let pid = sysinfo::get_current_pid().ok()?;
    system.refresh_processes_specifics(
        ProcessesToUpdate::Some(&[pid]),
        false,
        ProcessRefreshKind::nothing(),
    );
    let cgroup = system.process(pid).and_then(|process| process.cgroup_limits());
    Some(cgroup.map_or(u64::MAX, |limits| limits.total_memory).min(system.total_memory()))
}

/// An operation that reads `input_count` rows, and writes `output_count` rows of `output_length`.
struct Allocation {
    input_count: usize,
    output_count: usize,
    output_length: usize,
}

impl MemoryBudget {
    /// Allows `max_bytes`, or the usable physical memory if that is less.
    pub fn new(max_bytes: u64, fixed_bytes: usize) -> Result<Self> {
        let usable_bytes = query_total_memory().unwrap_or(u64::MAX) / 100 * USABLE_PERCENT;
        let budget = Self { max_bytes: max_bytes.min(usable_bytes), fixed_bytes };
        budget.ensure_fits(0)?;
        Ok(budget)
    }

    fn ensure_fits(&self, table_bytes: usize) -> Result<()> {
        ensure!(
            self.fixed_bytes.saturating_add(table_bytes) as u64 <= self.max_bytes,
            "counting this maze needs more memory than {}, the limit set by --max-memory and by this machine",
            ByteSize(self.max_bytes)
        );
        Ok(())
    }

    /// Returns how many of `thread_count` threads `plan` can use, or an error if it fits with none.
    ///
    /// Each thread has its own allocator arena, which does not shrink. Rows migrate between the
    /// threads, so each arena can grow as large as the whole table.
    pub fn limit_thread_count(&self, plan: &Plan, thread_count: usize) -> Result<usize> {
        let available_bytes = self.max_bytes - self.fixed_bytes as u64;
        if plan.max_bytes * thread_count as f64 <= available_bytes as f64 {
            return Ok(thread_count);
        }
        let max_table_count = available_bytes / self.simulate_plan(plan)?.max(1) as u64;
        Ok(max_table_count.min(thread_count as u64) as usize)
    }

    /// Returns the peak bytes of the table.
    fn simulate_plan(&self, plan: &Plan) -> Result<usize> {
        let mut peak_bytes = 0;
        let mut row_lengths = vec![1];
        for stage in plan.generate_stages() {
            let mut simulate = |allocations: &mut dyn Iterator<Item = _>, inputs: Vec<u32>| {
                self.simulate_pass(allocations, &inputs, &mut row_lengths, stage.max_limb_count)
            };
            for matrices in &stage.operations.transposes {
                let mut allocations = matrices.iter().map(|matrix| Allocation {
                    input_count: matrix.sources.len(),
                    output_count: matrix.output_count,
                    output_length: matrix.output_length,
                });
                peak_bytes =
                    peak_bytes.max(simulate(&mut allocations, list_source_rows(matrices))?);
            }
            let mut allocations = stage.operations.sums.iter().map(|sum| Allocation {
                input_count: sum.term_count,
                output_count: 1,
                output_length: sum.length,
            });
            let inputs = stage.operations.list_term_rows();
            peak_bytes = peak_bytes.max(simulate(&mut allocations, inputs)?);
        }
        Ok(peak_bytes)
    }

    /// Returns the peak bytes of `allocations`, which consume the rows of `inputs` in order.
    /// Replaces `row_lengths` with the lengths of the output rows.
    fn simulate_pass(
        &self,
        allocations: impl Iterator<Item = Allocation>,
        inputs: &[u32],
        row_lengths: &mut Vec<usize>,
        limb_count: usize,
    ) -> Result<usize> {
        let get_row_bytes = |length: usize| {
            ROW_OVERHEAD_BYTES + ((length * limb_count) as f64 * BYTES_PER_LIMB) as usize
        };
        let input_lengths = std::mem::take(row_lengths);
        let uses = inputs.iter().zip(mark_last_uses(inputs, input_lengths.len()));
        let mut freed_bytes =
            uses.map(
                |(&row_id, is_last)| {
                    if is_last { get_row_bytes(input_lengths[row_id as usize]) } else { 0 }
                },
            );

        let mut live_bytes: usize = freed_bytes.clone().sum();
        let mut peak_bytes = 0;
        for Allocation { input_count, output_count, output_length } in allocations {
            live_bytes += output_count * get_row_bytes(output_length);
            self.ensure_fits(live_bytes)?;
            peak_bytes = peak_bytes.max(live_bytes);
            row_lengths.resize(row_lengths.len() + output_count, output_length);
            live_bytes -= freed_bytes.by_ref().take(input_count).sum::<usize>();
        }
        Ok(peak_bytes)
    }
}
