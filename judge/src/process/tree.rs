//! A process with its descendants: measuring their resource usage, and killing them.

use super::platform::{self, ChildProcess};
use super::result::Limits;
use anyhow::{Context, Result};
use std::collections::HashMap;
use std::process::Command;
use std::sync::OnceLock;
use std::time::Duration;
use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System};

/// Bounds the cleanup after a program that keeps forking.
const MAX_KILL_ROUNDS: usize = 200;

/// The children of a shell that `exec`ed the judge, such as `tee` in `> >(tee log)`.
static INHERITED_CHILDREN: OnceLock<Vec<Pid>> = OnceLock::new();

pub fn record_inherited_children() -> Result<()> {
    if platform::has_live_children() {
        let mut system = System::new()?;
        refresh_system(&mut system);
        let processes = system.processes().values();
        let children = processes.filter(|process| process.parent() == Some(get_own_pid()));
        INHERITED_CHILDREN.get_or_init(|| children.map(Process::pid).collect());
    }
    Ok(())
}

fn get_own_pid() -> Pid {
    Pid::from_u32(std::process::id())
}

fn refresh_system(system: &mut System) {
    let fields = ProcessRefreshKind::nothing().without_tasks().with_memory().with_cpu();
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, fields);
}

#[derive(Clone, Copy)]
struct Ancestry {
    parent: Option<Pid>,
    start_time: u64,
}

/// Whether `pid` is `root` or one of its descendants. Windows reuses the PID of a parent that has
/// exited, so a process that started after its supposed child is not the parent.
fn is_in_subtree(
    pid: Pid,
    root: Pid,
    max_depth: usize,
    get_ancestry: impl Fn(Pid) -> Option<Ancestry>,
) -> bool {
    let get_parent = |&pid: &Pid| {
        let child = get_ancestry(pid)?;
        let parent = get_ancestry(child.parent?)?;
        child.parent.filter(|_| parent.start_time <= child.start_time)
    };
    std::iter::successors(Some(pid), get_parent).take(max_depth).any(|ancestor| ancestor == root)
}

/// A snapshot of the system's processes. Dropping it kills the orphans of the judge's programs.
pub struct ProcessTable(System);

impl ProcessTable {
    pub fn new() -> Result<Self> {
        platform::set_subreaper(true);
        Ok(Self(System::new()?))
    }

    pub fn refresh_processes(&mut self) {
        refresh_system(&mut self.0);
    }

    fn is_in_subtree(&self, process: &Process, root: Pid) -> bool {
        let processes = self.0.processes();
        let get_ancestry = |pid| {
            let process = processes.get(&pid)?;
            Some(Ancestry { parent: process.parent(), start_time: process.start_time() })
        };
        is_in_subtree(process.pid(), root, processes.len(), get_ancestry)
    }

    /// Returns `root`, its descendants, and on Unix the orphans of the session that it leads.
    fn find_tree_members(&self, root: Pid) -> impl Iterator<Item = &Process> {
        self.0.processes().values().filter(move |process| {
            self.is_in_subtree(process, root) || (cfg!(unix) && process.session_id() == Some(root))
        })
    }

    /// Returns the surviving descendants of the judge's programs, which run in their own sessions.
    fn find_orphans(&self) -> Vec<&Process> {
        let own_session = self.0.process(get_own_pid()).and_then(Process::session_id);
        let inherited_children = INHERITED_CHILDREN.get().map_or_default(Vec::as_slice);
        let is_orphan = |process: &&Process| {
            self.is_in_subtree(process, get_own_pid())
                && process.session_id() != own_session
                && !inherited_children.iter().any(|&child| self.is_in_subtree(process, child))
        };
        self.0.processes().values().filter(is_orphan).collect()
    }
}

impl Drop for ProcessTable {
    fn drop(&mut self) {
        // Some programs, such as `timeout`, leave the process group that was killed.
        for _ in (0..MAX_KILL_ROUNDS).take_while(|_| platform::has_live_children()) {
            self.refresh_processes();
            let orphans = self.find_orphans();
            if orphans.is_empty() {
                break;
            }
            orphans.iter().for_each(|process| _ = process.kill());
            std::thread::sleep(Duration::from_millis(1));
        }
        platform::set_subreaper(false);
    }
}

pub struct ResourceUsage {
    pub cpu_time: Duration,
    pub memory_bytes: u64,
    pub is_runnable: bool,
}

pub struct ProcessTree {
    /// `None` once the tree has been killed.
    root: Option<ChildProcess>,
    /// The CPU milliseconds of each current or past member, by its PID and start time.
    cpu_times_ms: HashMap<(Pid, u64), u64>,
}

impl ProcessTree {
    pub fn spawn(command: Command, limits: Limits) -> Result<Self> {
        let name = command.get_program().display().to_string();
        let root =
            ChildProcess::spawn(command, limits).with_context(|| format!("cannot start {name}"))?;
        Ok(Self { root: Some(root), cpu_times_ms: HashMap::new() })
    }

    pub fn is_running(&self) -> bool {
        self.root.is_some()
    }

    pub fn try_wait(&mut self) -> Result<Option<wait4::ResUse>> {
        Ok(self.root.as_mut().map(ChildProcess::try_wait).transpose()?.flatten())
    }

    pub fn kill_processes(&mut self) {
        self.root = None;
    }

    pub fn measure_usage(&mut self, table: &ProcessTable) -> ResourceUsage {
        let mut memory_bytes = 0;
        let mut is_runnable = false;
        let root_pid = self.root.as_ref().map(|root| Pid::from_u32(root.get_pid()));
        for member in root_pid.into_iter().flat_map(|pid| table.find_tree_members(pid)) {
            let key = (member.pid(), member.start_time());
            self.cpu_times_ms.insert(key, member.accumulated_cpu_time());
            memory_bytes += member.memory();
            // Windows reports every process as runnable.
            is_runnable |= cfg!(unix) && member.status() == ProcessStatus::Run;
        }
        let cpu_time = Duration::from_millis(self.cpu_times_ms.values().sum());
        ResourceUsage { cpu_time, memory_bytes, is_runnable }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn excludes_children_of_a_reused_pid() {
        // PID 1 is the root. PID 3 was started earlier, by another process that had PID 1.
        let processes = HashMap::from([(1, (0, 50)), (2, (1, 50)), (3, (1, 10)), (4, (3, 60))]);
        let get_ancestry = |pid: Pid| {
            let &(parent, start_time) = processes.get(&pid.as_u32())?;
            Some(Ancestry { parent: Some(Pid::from_u32(parent)), start_time })
        };
        let is_member = [1, 2, 3, 4]
            .map(|pid| is_in_subtree(Pid::from_u32(pid), Pid::from_u32(1), 4, get_ancestry));
        assert_eq!(is_member, [true, true, false, false]);
    }
}
