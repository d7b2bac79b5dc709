//! A verdict is for the current source, and nothing fresh is rebuilt.

use crate::fixture::{CODEFORCES_URL, TestWorkspace, capture_output, create_print_program};
use std::fs::File;
use std::time::SystemTime;

/// Edits a file and backdates its mtime, as moving an older file over it would.
fn edit_with_old_mtime(workspace: &TestWorkspace, path: &str, old: &str, new: &str) {
    workspace.replace_text(path, old, new);
    let file = File::options().write(true).open(workspace.get_path(path)).unwrap();
    file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
}

/// The solution prints the library's `N`, and has passed once.
fn create_built_workspace() -> TestWorkspace {
    let workspace = TestWorkspace::with_problem("alpha", &create_print_program("shared::N"));
    workspace.write_file("shared/src/lib.rs", "pub const N: u8 = 1;");
    workspace.write_file(".cargo/config.toml", "build.dep-info-basedir = 'alpha'");
    let counting_script = "fn main() {
        let runs = std::fs::read_to_string(\"../library_builds\").unwrap_or_default();
        std::fs::write(\"../library_builds\", runs + \"x\").unwrap();
    }";
    workspace.write_file("shared/build.rs", counting_script);
    workspace.add_test_case("alpha/1", "", "1");
    workspace.run_judge(&["test"]).assert_exit(0, &[]);
    workspace
}

#[test]
fn rebuilds_changed_source_with_old_mtime() {
    let workspace = create_built_workspace();
    for (path, old, new, report) in [
        ("shared/src/lib.rs", "= 1", "= 2", "found:    2"),
        ("alpha/src/main.rs", "::N", "::N + 1", "found:    3"),
    ] {
        edit_with_old_mtime(&workspace, path, old, new);
        workspace.run_judge(&["test"]).assert_exit(1, &[report]);
        let mtime = workspace.get_path(path).metadata().unwrap().modified().unwrap();
        assert_eq!(mtime, SystemTime::UNIX_EPOCH);
    }
}

#[test]
fn rebuilds_stale_library_that_breaks_solution() {
    let workspace = create_built_workspace();
    edit_with_old_mtime(&workspace, "shared/src/lib.rs", "N:", "M:");
    workspace.replace_text("alpha/src/main.rs", "::N", "::M");
    workspace.run_judge(&["test"]).assert_exit(0, &[]);
}

#[test]
fn does_not_rebuild_fresh_solution() {
    let workspace = create_built_workspace();
    let executable = format!("target/judge/alpha{}", std::env::consts::EXE_SUFFIX);
    let get_mtime = || workspace.get_path(&executable).metadata().unwrap().modified().unwrap();
    let first_mtime = get_mtime();
    workspace.run_judge(&["test"]).assert_exit(0, &[]);
    assert_eq!(get_mtime(), first_mtime);
}

#[test]
fn does_not_rebuild_library_after_compile_error() {
    let workspace = create_built_workspace();
    workspace.replace_text("alpha/src/main.rs", "shared::N", "missing()");
    for _ in 0..2 {
        workspace.run_judge(&["test"]).assert_exit(2, &["the build failed"]);
    }
    assert_eq!(workspace.read_file("library_builds"), "x");
}

#[test]
fn prints_compile_error_once_across_rebuild() {
    let workspace = create_built_workspace();
    workspace.replace_text("alpha/src/main.rs", "shared::N", "missing()");
    edit_with_old_mtime(&workspace, "shared/src/lib.rs", "= 1", "= 2");
    let output = workspace.run_judge(&["test"]).assert_exit(2, &[]);
    assert_eq!(output.stderr.matches("cannot find function").count(), 1, "{output:?}");
    assert_eq!(workspace.read_file("library_builds"), "xx");
}

/// The solution passes if it has the judge's `cfg` and `--cfg=custom`, but not `--cfg=overridden`.
fn create_rustflags_workspace() -> TestWorkspace {
    let solution = create_print_program("cfg!(all(ONLINE_JUDGE, custom, not(overridden)))");
    let workspace = TestWorkspace::with_problem("alpha", &solution);
    workspace.add_config("alpha", CODEFORCES_URL);
    workspace.add_test_case("alpha/1", "", "true");
    workspace
}

#[test]
fn combines_configured_rustflags_with_cfg_of_online_judge() {
    let workspace = create_rustflags_workspace();
    for config in [
        "build.rustflags = ['--cfg=custom']",
        "build.rustflags = '--cfg custom'\ntarget.'cfg(any())'.rustflags = ['--cfg=overridden']",
        "build.rustflags = ['--cfg=overridden']\ntarget.'cfg(all())'.rustflags = ['--cfg=custom']",
    ] {
        workspace.write_file(".cargo/config.toml", config);
        workspace.run_judge(&["test"]).assert_exit(0, &[]);
    }
}

#[test]
fn follows_include_in_cargo_configuration() {
    let workspace = create_rustflags_workspace();
    workspace.write_file(".cargo/config.toml", "include = ['flags.toml']");
    workspace.write_file(".cargo/flags.toml", "build.rustflags = ['--cfg=custom']");
    workspace.run_judge(&["test"]).assert_exit(0, &[]);
}

#[test]
fn prefers_rustflags_environment_variable_to_configuration() {
    let workspace = create_rustflags_workspace();
    workspace.write_file(".cargo/config.toml", "build.rustflags = ['--cfg=overridden']");
    let mut command = workspace.create_command(&["test"]);
    capture_output(command.env("RUSTFLAGS", "--cfg=custom")).assert_exit(0, &[]);
}

#[cfg(unix)]
#[test]
#[ignore = "needs a C++ compiler"]
fn rebuilds_cpp_checker_exactly_when_preprocessed_source_changes() {
    let workspace = TestWorkspace::with_problem("alpha", crate::fixture::INVALID_SOURCE);
    workspace.add_config("alpha", "checker = 'Round #900/check.cpp'");
    let checker = "alpha/Round #900/check.cpp";
    workspace.write_file(checker, "#include \"status.h\"\nint main() { return STATUS; }");
    workspace.write_file("status.h", "#define STATUS 0");
    workspace.add_test_case("alpha/1", "", "");
    let counting_compiler = "case \"$*\" in *-E) ;; *) printf x >> builds; esac\nexec c++ \"$@\"";
    workspace.write_script("cxx", counting_compiler);
    let run_test = || {
        let mut command = workspace.create_command(&["test", "alpha", "--command", "true"]);
        capture_output(command.env("CXX", workspace.get_path("cxx")))
    };

    run_test().assert_exit(0, &["AC "]);
    run_test().assert_exit(0, &["AC "]);
    assert_eq!(workspace.read_file("builds"), "x");
    edit_with_old_mtime(&workspace, "status.h", "0", "1");
    run_test().assert_exit(1, &["WA "]);
    workspace.write_file("alpha/Round #900/status.h", "#define STATUS 0");
    run_test().assert_exit(0, &["AC "]);
    edit_with_old_mtime(&workspace, checker, "STATUS;", "STATUS + 1;");
    run_test().assert_exit(1, &["WA "]);
    workspace.replace_text(checker, "status.h", "missing.h");
    run_test().assert_exit(2, &["the build failed for", "check.cpp"]);
}

#[test]
#[ignore = "slow"]
fn finds_dependencies_in_every_build_directory_layout() {
    for (variable, value) in [
        ("CARGO_BUILD_TARGET", "host-tuple"),
        ("CARGO_BUILD_BUILD_DIR", "{workspace-root}/intermediate"),
        ("CARGO_UNSTABLE_EMBED_METADATA", "false"),
    ] {
        let solution = "use shared::get_status; use shared::unused; fn main() { get_status(); }";
        let workspace = TestWorkspace::with_problem("alpha", solution);
        workspace.add_config("alpha", "checker = 'check.rs'\nurl = 'https://luogu.org/problem/P1'");
        for (path, text) in [
            (
                "macros/Cargo.toml",
                "[package]\nname = 'macros'\nedition = '2021'\n[lib]\nproc-macro = true",
            ),
            (
                "macros/src/lib.rs",
                "use proc_macro::TokenStream as T; #[proc_macro] pub fn identity(input: T) -> T { input }",
            ),
            (
                "shared/src/lib.rs",
                "pub fn get_status() -> i32 { 0 } pub fn unused() { macros::identity!(fastrand::bool()); }",
            ),
            (
                "alpha/check.rs",
                "fn main() { shared::unused(); std::process::exit(shared::get_status()) }",
            ),
        ] {
            workspace.write_file(path, text);
        }
        let dependencies = "[dependencies]\nfastrand = '2'\nmacros.path = '../macros'";
        workspace.append_lines("shared/Cargo.toml", dependencies);
        workspace.add_test_case("alpha/1", "", "");
        for subcommand in ["test", "bundle"] {
            let mut command = workspace.create_command(&[subcommand, "alpha"]);
            command.env(variable, value).env("RUSTC_BOOTSTRAP", "1");
            let output = capture_output(&mut command).assert_exit(0, &["passed"]);
            assert!(!output.stdout.contains("unused"), "{output:?}");
        }
    }
}

#[test]
fn creates_target_directory_that_cargo_can_clean() {
    let workspace = create_built_workspace();
    let mut cargo = std::process::Command::new(env!("CARGO"));
    cargo.args(["clean", "--target-dir", "target"]).current_dir(workspace.get_path(""));
    capture_output(&mut cargo).assert_exit(0, &[]);
    assert!(!workspace.target_directory.exists());
}

#[test]
fn separates_binaries_of_the_same_name() {
    let workspace = TestWorkspace::with_problem("alpha", &create_print_program("1"));
    workspace.add_problem("beta", &create_print_program("2"));
    for (problem, output) in [("alpha", "1"), ("beta", "2")] {
        let binary = "[[bin]]\nname = 'main'\npath = 'src/main.rs'";
        workspace.append_lines(&format!("{problem}/Cargo.toml"), binary);
        workspace.add_test_case(&format!("{problem}/1"), "", output);
    }
    for _ in 0..2 {
        workspace.run_judge(&["test"]).assert_exit(0, &["2 passed"]);
    }
}

/// The checker of the first test case starts `run`, which builds without the judge's `cfg`.
#[cfg(unix)]
#[test]
fn keeps_executable_during_concurrent_build() {
    let workspace =
        TestWorkspace::with_problem("alpha", &create_print_program("cfg!(ONLINE_JUDGE)"));
    workspace.add_config("alpha", &format!("{CODEFORCES_URL}\nchecker = './check'"));
    let judge = workspace.create_command(&[]).get_program().display().to_string();
    workspace.write_script("alpha/check", &format!("'{judge}' run alpha && cmp $2 $3"));
    workspace.add_test_case("alpha/1", "", "true");
    workspace.add_test_case("alpha/2", "", "true");
    workspace.run_judge(&["test"]).assert_exit(0, &["2 passed"]);
}

/// Logs each compiled crate. Its problems use a published crate, a procedural macro, and a path
/// library outside the workspace.
#[cfg(unix)]
struct CompilationLog(TestWorkspace);

#[cfg(unix)]
impl CompilationLog {
    fn new() -> Self {
        let workspace = crate::new::create_workspace();
        workspace.replace_text(
            "Cargo.toml",
            "resolver",
            "exclude = ['macros', 'external']\nresolver",
        );
        for (path, text) in [
            (
                "macros/Cargo.toml",
                "[package]\nname = 'macros'\nedition = '2021'\n[lib]\nproc-macro = true",
            ),
            ("macros/src/lib.rs", ""),
            ("external/Cargo.toml", "[package]\nname = 'external'\nedition = '2021'"),
            ("external/src/lib.rs", "#[inline(never)] pub fn double(x: u8) -> u8 { x * 2 }"),
        ] {
            workspace.write_file(path, text);
        }
        let dependencies =
            "fastrand = '2'\nmacros.path = '../macros'\nexternal.path = '../external'";
        for directory in ["alpha", "template"] {
            workspace.append_lines(&format!("{directory}/Cargo.toml"), dependencies);
        }
        let log_path = workspace.get_path("compiled").display().to_string();
        let script = format!(
            "case \"$*\" in *--emit=dep-info*link*) echo $3 >> '{log_path}'; esac\nexec \"$@\""
        );
        workspace.write_script("log-rustc", &script);
        workspace.write_file(".cargo/config.toml", "build.rustc-wrapper = './log-rustc'");
        workspace.add_test_case("alpha/1", "", "");
        workspace.run_judge(&["test", "alpha"]).assert_exit(0, &[]);
        Self(workspace)
    }

    /// Runs the judge, and returns the sorted names of the crates that it compiled.
    #[track_caller]
    fn list_compiled_crates(
        &self,
        arguments: &[&str],
        status: i32,
        substrings: &[&str],
    ) -> Vec<String> {
        self.0.write_file("compiled", "");
        self.0.run_judge(arguments).assert_exit(status, substrings);
        let mut names: Vec<_> = self.0.read_file("compiled").lines().map(String::from).collect();
        names.sort();
        names
    }
}

#[cfg(unix)]
#[test]
fn compiles_only_the_solution_after_new_for_another_judge() {
    let log = CompilationLog::new();
    let compiled = log.list_compiled_crates(&["new", "abc1/a", "https://atcoder.jp/1"], 0, &[]);
    assert_eq!(compiled, ["abc1_a", "abc1_a", "external", "fastrand", "library"]);
    log.0.write_file("abc1/a/src/main.rs", &create_print_program("1"));
    log.0.add_test_case("abc1_a/sample", "1", "1");
    for command in ["test", "run"] {
        assert_eq!(log.list_compiled_crates(&[command, "abc1/a"], 0, &[]), ["abc1_a"]);
    }
}

#[cfg(unix)]
#[test]
fn compiles_only_local_crates_for_overflow_rerun() {
    let log = CompilationLog::new();
    log.0.write_file("alpha/src/main.rs", &create_print_program("external::double(200)"));
    let compiled =
        log.list_compiled_crates(&["test", "alpha"], 1, &["alpha/1 overflows at", "x * 2"]);
    assert_eq!(compiled, ["alpha", "alpha", "external", "library"]);
}
