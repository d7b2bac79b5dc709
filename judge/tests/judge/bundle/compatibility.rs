//! The judge's compiler: its edition, its version, its `cfg` and its environment.

use super::*;
use crate::fixture::CODEFORCES_URL;

/// The guard is dropped after the `else` block until edition 2021, and before it in edition 2024.
const DROP_ORDER: &str =
    "struct Guard; impl Drop for Guard { fn drop(&mut self) { print!(\"drop \") } }
    impl Guard { fn get(&self) -> Option<u8> { None } }
    if let Some(_) = Guard.get() {} else { print!(\"else \") }";

fn create_workspace(config: &str) -> TestWorkspace {
    let workspace = TestWorkspace::with_problem("alpha", "");
    workspace.add_config("alpha", config);
    workspace
}

#[test]
#[ignore = "slow"]
fn rejects_solution_that_only_the_judge_rejects() {
    let unlisted = create_workspace("");
    for (url, body, message) in [
        (LUOGU_URL, "let gen = 1;", "in edition 2024, as on Luogu"),
        (
            LUOGU_URL,
            "static mut LIST: Vec<u32> = Vec::new(); unsafe { LIST.push(1) }",
            "mutable static",
        ),
        (LUOGU_URL, &format!("/*{}*/", " ".repeat(50_000)), "limit is 50000 bytes"),
        (LUOGU_URL, DROP_ORDER, "may behave differently in edition 2024"),
        (CODEFORCES_URL, "#[cfg(ONLINE_JUDGE)] { missing(); }", "`missing`"),
        (CODEFORCES_URL, "#[cfg(ONLINE_JUDGE)] const INF: i32 = 4_000_000_000;", "out of range"),
    ] {
        let solution = format!("fn main() {{ {body} }}");
        assert_eq!(
            bundle_solution(&create_workspace(url), &solution).assert_exit(2, &[message]).stdout,
            ""
        );
        bundle_solution(&unlisted, &solution).assert_exit(0, &["edition 2021"]);
    }
}

#[test]
#[ignore = "slow"]
fn rejects_compile_time_inputs_that_the_judge_lacks() {
    let workspace = create_workspace("");
    for (body, message) in [
        ("env!(\"LOCAL_VARIABLE\");", "`LOCAL_VARIABLE` not defined"),
        (
            &format!("include_str!(concat!({:?}));", workspace.get_path("Cargo.toml")),
            "at compile time",
        ),
        ("option_env!(\"CARGO_PKG_NAME\");", "CARGO_PKG_NAME"),
    ] {
        bundle_solution(&workspace, &format!("fn main() {{ {body} }}")).assert_exit(2, &[message]);
    }
}

#[test]
fn compiles_with_environment_variables_of_judge_only() {
    let workspace = create_workspace(LUOGU_URL);
    let solution = "fn main() { print!(\"{:?}\", [option_env!(\"ONLINE_JUDGE\"), option_env!(\"LOCAL_VARIABLE\")]) }";
    workspace.write_file("alpha/src/main.rs", solution);
    workspace.add_test_case("alpha/1", "", "[Some(\"luogu\"), None]");
    workspace.run_judge(&["bundle", "alpha"]).assert_exit(0, &[]);
}

#[test]
#[ignore = "slow"]
fn rejects_edition_sensitive_library_code_only_if_it_is_live() {
    let workspace = create_workspace(LUOGU_URL);
    workspace.write_file(
        "shared/src/lib.rs",
        &format!("pub fn sensitive() {{ {DROP_ORDER} }} pub fn plain() {{}}"),
    );
    bundle_solution(&workspace, "fn main() { shared::plain() }").assert_exit(0, &["edition 2024"]);
    let messages = ["may behave differently", "shared/Cargo.toml"];
    bundle_solution(&workspace, "fn main() { shared::sensitive() }").assert_exit(2, &messages);
}

#[test]
fn rejects_edition_2024_for_older_judge() {
    let workspace = create_workspace(CSES_URL);
    workspace.replace_text("alpha/Cargo.toml", "2021", "2024");
    workspace.add_test_case("alpha/1", "", "");
    let hint = "set `edition = \"2021\"` in";
    bundle_solution(&workspace, "fn main() {}").assert_exit(2, &[hint, "alpha"]);
    workspace.run_judge(&["test"]).assert_exit(0, &["warning", hint]);
}

/// In PTA's edition 2018, `into_iter` of an array yields references.
#[test]
#[ignore = "slow"]
fn rejects_code_that_changes_in_older_edition() {
    let workspace = create_workspace("url = 'https://pintia.cn/1'");
    let function = "pub fn iterate() { [1].into_iter(); }";
    workspace.replace_text("shared/Cargo.toml", "2021", "2018");
    workspace.write_file("shared/src/lib.rs", function);
    bundle_solution(&workspace, "fn main() { shared::iterate() }").assert_exit(0, &[]);
    let output = bundle_solution(&workspace, &format!("{function} fn main() {{}}"));
    output.assert_exit(2, &["may behave differently in edition 2018"]);
}

#[test]
#[ignore = "slow"]
fn keeps_code_that_only_an_older_or_debug_compiler_needs() {
    let workspace = create_workspace(CSES_URL);
    workspace.write_file(
        "shared/src/lib.rs",
        "pub trait Isqrt { fn isqrt(self) -> u64; } impl Isqrt for u64 { fn isqrt(self) -> u64 { 3 } }
        fn debug() -> &'static str { \"debug\" }
        #[cfg(debug_assertions)] pub fn mode() -> &'static str { debug() }
        #[cfg(not(debug_assertions))] pub fn mode() -> &'static str { \"release\" }",
    );
    let solution =
        "use shared::Isqrt; fn main() { print!(\"{} {}\", 9_u64.isqrt(), shared::mode()); }";
    compare_with_cargo(&workspace, solution, &[""]);
    workspace.compile_with_old_rustc("bundle.rs", "2018");
}

#[test]
#[ignore = "needs clippy"]
fn warns_about_std_item_that_is_newer_than_the_judge() {
    let warning = "`is_multiple_of(2)` needs rustc 1.87.0, and CSES is listed with 1.75";
    bundle_solution(&create_workspace(CSES_URL), "fn main() { _ = 4_u64.is_multiple_of(2); }")
        .assert_exit(0, &[warning]);
}

#[test]
fn warns_about_judge_without_rust() {
    let workspace = create_workspace("url = 'http://poj.org/problem?id=1'");
    bundle_solution(&workspace, "fn main() {}").assert_exit(0, &["POJ has no Rust"]);
}

#[test]
#[ignore = "slow"]
fn lints_edition_of_path_dependency_outside_workspace() {
    let workspace = create_workspace(LUOGU_URL);
    workspace.replace_text("Cargo.toml", "resolver", "exclude = ['external']\nresolver");
    let library =
        "pub fn run() { for value in [1_u8].into_iter() { print!(\"{}\", size_of_val(&value)) } }";
    add_crate(&workspace, "external", "edition = '2018'", library);
    workspace.append_lines("alpha/Cargo.toml", "external.path = '../external'");
    bundle_solution(&workspace, "fn main() { external::run() }")
        .assert_exit(2, &["may behave differently", "external"]);
}

/// Bundles `solution` for CSES, which is listed with 1.75. rustup is a mock that has `versions`,
/// for each of which it runs `compiler`.
#[cfg(unix)]
fn bundle_with_toolchains(solution: &str, versions: &str, compiler: &str) -> CommandOutput {
    let workspace = create_workspace(CSES_URL);
    workspace.replace_text("alpha/Cargo.toml", "2021", "2018");
    workspace.write_file("alpha/src/main.rs", solution);
    let rustup = format!(
        "case \"$*\" in
            'toolchain list') for version in {versions}; do echo \"mock-$version (a note)\"; done;;
            run*--version) echo \"rustc ${{2#mock-}} (0 2020-01-01)\";;
            run*) shift 3; exec '{compiler}' \"$@\";;
            *) kill $PPID;;
        esac"
    );
    workspace.write_script("bin/rustup", &rustup);
    let path =
        format!("{}:{}", workspace.get_path("bin").display(), std::env::var("PATH").unwrap());
    let mut command = workspace.create_command(&["bundle", "alpha", "--skip-cases"]);
    crate::fixture::capture_output(command.env("PATH", path))
}

#[cfg(unix)]
#[test]
fn checks_with_oldest_eligible_toolchain_and_suggests_exact_one() {
    let install_command = "rustup toolchain install 1.75 --profile minimal";
    for (versions, checked_version, suggests_install) in [
        ("1.90.0 1.74.0 1.80.1", Some("rustc 1.80.1, of the toolchain mock-1.80.1"), true),
        ("1.90.0 1.75.0", Some("rustc 1.75.0"), false),
        ("1.74.0 1.999.0", None, true),
    ] {
        let output = bundle_with_toolchains("fn main() {}", versions, "rustc");
        let stderr = output.assert_exit(0, checked_version.as_slice()).stderr;
        assert_eq!(stderr.contains("Checked with"), checked_version.is_some(), "{stderr}");
        assert_eq!(stderr.contains(install_command), suggests_install, "{stderr}");
        assert!(!stderr.contains("warning"), "{stderr}");
    }
}

#[cfg(unix)]
#[test]
#[ignore = "needs the path of rustc 1.41 in OLD_RUSTC"]
fn shows_errors_of_older_toolchain_as_warning() {
    let old_rustc = std::env::var("OLD_RUSTC").expect("OLD_RUSTC is rustc 1.41");
    let output = bundle_with_toolchains("fn main() { for _ in [1, 2] {} }", "1.75.0", &old_rustc);
    output.assert_exit(
        0,
        &[
            "warning: rustc 1.75.0 rejects the bundle",
            "is not an iterator",
            "// cargo judge bundle",
        ],
    );
}
