//! The progress output of a slow bundle, and its interruption.

use crate::fixture::{TestWorkspace, capture_output};
use std::fs::{self, File};
use std::io::Read;
use std::os::fd::FromRawFd;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::ptr::null_mut;

/// Returns a `bundle` command whose rustc first runs `script` when it collects the references.
fn create_command_with_hook(workspace: &TestWorkspace, script: &str) -> Command {
    let rustc = format!("case \"$*\" in *=deprecated*) {script};; esac\nexec rustc \"$@\"");
    workspace.write_script("hooked-rustc", &rustc);
    fs::create_dir_all(workspace.get_path("temporary")).unwrap();
    let mut command = workspace.create_command(&["bundle", "alpha", "--skip-cases"]);
    command
        .env("RUSTC", workspace.get_path("hooked-rustc"))
        .env("TMPDIR", workspace.get_path("temporary"));
    command.process_group(0);
    command
}

#[test]
fn sigint_ends_bundle_and_deletes_temporary_files() {
    let workspace = TestWorkspace::with_problem("alpha", "fn main() {}");
    let signal_process_group = "printf x >> calls; kill -INT 0";
    let signal_judge_only = "printf x >> calls; kill -INT $PPID
        for _ in $(seq 200); do kill -0 $PPID || exit; sleep 0.05; done; printf late >> calls";
    for script in [signal_process_group, signal_judge_only] {
        workspace.write_file("calls", "");
        let output =
            capture_output(&mut create_command_with_hook(&workspace, script)).assert_exit(130, &[]);
        assert_eq!((&*output.stdout, &*workspace.read_file("calls")), ("", "x"));
        assert_eq!(fs::read_dir(workspace.get_path("temporary")).unwrap().count(), 0);
    }
}

/// Returns the controlling side and the program's side of a new pseudoterminal.
fn open_pseudoterminal() -> (File, File) {
    let (mut controller, mut terminal) = (0, 0);
    // SAFETY: the name and the settings may be null, and both descriptors are open if it returns 0.
    unsafe {
        assert_eq!(
            libc::openpty(&mut controller, &mut terminal, null_mut(), null_mut(), null_mut()),
            0
        );
        (File::from_raw_fd(controller), File::from_raw_fd(terminal))
    }
}

#[test]
#[ignore = "slow"]
fn prints_progress_only_on_terminal() {
    let workspace = TestWorkspace::with_problem("alpha", "fn main() {}");
    let stage = "finding the live code...";
    let mut command = create_command_with_hook(&workspace, "sleep 2.5");
    assert!(!capture_output(&mut command).stderr.contains(stage));

    let (mut controller, terminal) = open_pseudoterminal();
    assert!(command.stderr(terminal).output().unwrap().status.success());
    let mut screen = String::new();
    while !screen.contains("no case run") {
        let mut buffer = [0; 4096];
        let length = controller.read(&mut buffer).unwrap();
        screen += &String::from_utf8_lossy(&buffer[..length]);
    }
    assert!(screen.contains(stage), "{screen}");
}
