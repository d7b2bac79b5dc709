//! Process supervision: orphans, signals, suspension and a full disk.

use crate::fixture::{CommandOutput, INVALID_SOURCE, TestWorkspace, capture_output};
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

/// Sends SIGINT to `child` alone, and returns its exit status.
pub fn interrupt_and_wait(child: &mut Child) -> Option<i32> {
    // SAFETY: the call takes no pointer.
    assert_eq!(unsafe { libc::kill(child.id().cast_signed(), libc::SIGINT) }, 0);
    child.wait().unwrap().code()
}

fn create_workspace() -> TestWorkspace {
    let workspace = TestWorkspace::with_problem("alpha", INVALID_SOURCE);
    workspace.add_test_case("alpha/1", "", "");
    workspace
}

/// Runs `script` in bash, with the path of the judge in `$0`.
fn run_in_bash(workspace: &TestWorkspace, script: &str) -> CommandOutput {
    let mut bash = Command::new("bash");
    bash.args(["-c", script]).arg(workspace.create_command(&[]).get_program());
    capture_output(bash.current_dir(workspace.get_path("")))
}

#[cfg(target_os = "linux")]
#[test]
fn kills_descendants_after_verdict_or_signal() {
    let workspace = create_workspace();
    let spawn_children = "for launcher in env 'timeout 42' setsid; do
            ($launcher sh -c 'echo $$ >> pids; exec sleep 42' &)
        done
        until [ $(wc -l < pids) = 3 ]; do sleep 0.01; done";
    for (last_command, status) in [
        ("exit", 0),
        ("while :; do :; done", 1),
        ("kill -INT $PPID; sleep 60", 130),
        ("kill -QUIT $PPID; sleep 60", 131),
    ] {
        workspace.write_file("pids", "");
        let script = format!("{spawn_children}; {last_command}");
        workspace.test_command("alpha", &script).assert_exit(status, &[]);
        let pids = workspace.read_file("pids");
        let is_alive = pids.lines().map(|pid| std::fs::exists(format!("/proc/{pid}")).unwrap());
        assert_eq!(is_alive.collect::<Vec<_>>(), [false; 3], "after `{last_command}`");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn keeps_children_inherited_from_shell() {
    let workspace = create_workspace();
    workspace.add_test_case("alpha/2", "", "");
    let script = "exec \"$0\" test alpha --command true > >(cat)";
    run_in_bash(&workspace, script).assert_exit(0, &["2 passed"]);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow"]
fn limits_cpu_time_after_judge_is_killed() {
    let workspace = create_workspace();
    let script = "echo $$ > pid; kill -KILL $PPID; while :; do :; done";
    workspace.create_command(&["test", "alpha", "--command", script]).output().unwrap();
    let stat_path = format!("/proc/{}/stat", workspace.read_file("pid").trim());
    crate::fixture::wait_until(|| {
        !std::fs::read_to_string(&stat_path).is_ok_and(|stat| stat.contains(") R "))
    });
}

#[test]
fn excludes_suspension_of_judge_from_wall_clock_time() {
    let workspace = create_workspace();
    workspace.replace_text("alpha/Cargo.toml", "= 1000", "= 300");
    let script = "kill -STOP $PPID; sleep 1.2; kill -CONT $PPID; sleep 0.1";
    workspace.test_command("alpha", script).assert_exit(0, &[]);
    workspace.test_command("alpha", "sleep 1.3").assert_exit(1, &["while idle"]);
}

/// A file size limit makes a write fail, as a full disk does.
#[test]
fn gives_no_verdict_on_full_disk() {
    let workspace = create_workspace();
    workspace.add_test_case("alpha/1", "", &"1\n".repeat(20_000));
    let script =
        "trap '' XFSZ; ulimit -f 16; \"$0\" test alpha --command 'yes 1 | head -n 20000; true'";
    run_in_bash(&workspace, script).assert_exit(2, &["no verdict", "has no space"]);
}

/// Starts the judge, and sends it SIGINT once it has printed `prompt` on stderr. The wait that
/// follows never ends by itself.
#[track_caller]
fn assert_interruptible(workspace: &TestWorkspace, arguments: &[&str], prompt: &str) {
    let mut command = workspace.create_command(arguments);
    let mut child = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let _open_stdin = child.stdin.take();
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().contains(prompt)));
    assert_eq!(interrupt_and_wait(&mut child), Some(130));
}

#[test]
fn sigint_ends_wait_for_build_lock() {
    let workspace = create_workspace();
    let _lock = workspace.acquire_lock("target/judge-files/build.lock");
    assert_interruptible(&workspace, &["test"], "waiting for another judge command");
}

#[test]
fn sigint_ends_wait_for_lock_of_cargo() {
    let workspace = create_workspace();
    let _lock = workspace.acquire_lock("target/judge/.cargo-lock");
    assert_interruptible(&workspace, &["test"], "waiting for file lock");
}

#[test]
fn sigint_ends_wait_for_typed_input_file() {
    let workspace = TestWorkspace::with_problem("alpha", "fn main() { let unused = 1; }");
    workspace.add_config("alpha", "input-file = 'a.in'");
    assert_interruptible(&workspace, &["run", "alpha"], "unused variable");
}
