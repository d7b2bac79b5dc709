//! Which crates are bundled, which stay imports, and which are rejected.

use super::*;
use crate::fixture::{ITERTOOLS, PROCONIO, create_print_program};

fn create_workspace_with_published_crates() -> TestWorkspace {
    let crates = "ac-library-rs = '=0.2.0'\nsuperslice = '=1.0.0'\nserde = { version = '1', features = ['derive'] }";
    let workspace =
        create_workspace_with_dependencies(&format!("{PROCONIO}\n{ITERTOOLS}\n{crates}"));
    workspace.add_config("alpha", LUOGU_URL);
    workspace
}

#[test]
#[ignore = "slow"]
fn bundles_used_published_crates_with_attribution() {
    let workspace = create_workspace_with_published_crates();
    for (imports, expression, expected_output, attribution) in [
        ("itertools::*", "(0..n).join(\"\")", "\"012\"", &[][..]),
        (
            "itertools::{Itertools, chain, izip}",
            "izip!(chain!(0..n, 7..8), (0..n).permutations(2).unique().sorted_by_key(|p| p[1]), (0..n).tuple_combinations::<(_, _)>()).last()",
            "Some((2, [0, 1], (1, 2)))",
            &["// itertools 0.16.0, MIT OR Apache-2.0", "Permission is hereby granted"],
        ),
        (
            "ac_library::*",
            "(Dsu::new(n).groups().len(), Segtree::<Max<u8>>::from(vec![4, 9]).prod(..), ModInt998244353::new(n).inv())",
            "(3, 9, 332748118)",
            &["// ac-library-rs 0.2.0, CC0-1.0"],
        ),
        (
            "superslice::*",
            "[1, 3, 3, 5].upper_bound(&n)",
            "3",
            &["// superslice 1.0.0, Apache-2.0", "Copyright"],
        ),
        ("{ac_library::Dsu, serde::Serialize, superslice::*}", "n", "3", &[]),
    ] {
        let solution = format!(
            "#![allow(warnings)]\nuse {imports};\nfn main() {{ proconio::input!(n: usize); print!(\"{{:?}}\", {expression}); }}"
        );
        let Comparison { bundle, output, .. } =
            compare_with_cargo(&workspace, &solution, &["3", "4"]);
        assert_eq!(output, expected_output);
        assert!(attribution.iter().all(|line| bundle.contains(line)), "{bundle}");
        assert_eq!(bundle.contains("// Changed"), !attribution.is_empty(), "{bundle}");
    }
}

#[test]
#[ignore = "slow"]
fn excludes_memory_of_bundler_from_test_cases() {
    let workspace = create_workspace_with_published_crates();
    workspace.replace_text("alpha/Cargo.toml", "mb = 100", "mb = 12");
    let solution = create_print_program("itertools::Itertools::counts(0..3).len()");
    workspace
        .write_file("alpha/src/main.rs", &format!("#[macro_use] extern crate serde; {solution}"));
    workspace.add_test_case("alpha/1", "", "3");
    workspace.run_judge(&["bundle", "alpha"]).assert_exit(0, &[]);
}

#[test]
#[ignore = "slow"]
fn warns_about_rust_version_of_bundled_crate() {
    let workspace = create_workspace_with_published_crates();
    workspace.replace_text("alpha/Cargo.toml", "www.luogu.com.cn", "ac.nowcoder.com");
    let warning = "ac-library-rs 0.2.0 needs rustc 1.70, and Nowcoder is listed with 1.44";
    bundle_solution(&workspace, "fn main() { ac_library::Dsu::new(1); }")
        .assert_exit(0, &[warning]);
}

/// The library depends on a procedural macro, and on a crate that needs its build script.
fn create_workspace_with_unbundlable_crates(library: &str) -> TestWorkspace {
    let workspace = TestWorkspace::with_problem("alpha", "");
    add_crate(&workspace, "macros", PROC_MACRO_MANIFEST, IDENTITY_MACROS);
    let generated = "pub const ONE: u8 = include!(concat!(env!(\"OUT_DIR\"), \"/a\"));
        pub fn push_one(list: &mut Vec<usize>) { list.push(1) }";
    add_crate(&workspace, "generated", "edition = '2021'", generated);
    let build_script = "fn main() { std::fs::write(std::env::var(\"OUT_DIR\").unwrap() + \"/a\", \"1\").unwrap() }";
    workspace.write_file("generated/build.rs", build_script);
    add_library_dependencies(&workspace, &["macros", "generated"]);
    workspace.write_file("shared/src/lib.rs", library);
    workspace
}

#[test]
#[ignore = "slow"]
fn rejects_unbundlable_crate_only_if_live_code_uses_it() {
    let library = "use macros::identity; pub fn by_macro() -> u8 { identity!(1) }
        pub fn by_script() -> u8 { generated::ONE } pub fn plain() -> bool { cfg!(built) }";
    let workspace = create_workspace_with_unbundlable_crates(library);
    workspace.write_file("shared/build.rs", "fn main() { println!(\"cargo:rustc-cfg=built\") }");
    assert_eq!(
        compare_with_cargo(&workspace, &create_print_program("shared::plain()"), &[""]).output,
        "true"
    );
    for (call, reason) in [
        ("shared::by_macro()", ["`macros`", "procedural macro"]),
        ("shared::by_script()", ["`generated`", "build script"]),
    ] {
        bundle_solution(&workspace, &create_print_program(call)).assert_exit(2, &reason);
    }
}

/// Before DCE, rustc takes `RawVec<usize>::grow_one` from the crate `generated`.
#[test]
#[ignore = "slow"]
fn ignores_which_crate_supplies_generic_instance() {
    let library =
        "pub fn count() -> usize { let mut list = Vec::<usize>::new(); list.push(1); list.len() }
        pub fn unused() { generated::push_one(&mut Vec::new()) }";
    let workspace = create_workspace_with_unbundlable_crates(library);
    let Comparison { stderr, .. } =
        compare_with_cargo(&workspace, &create_print_program("shared::count()"), &[""]);
    assert!(!stderr.contains("more library code"), "{stderr}");
}

#[test]
#[ignore = "slow"]
fn removes_exported_macro_of_dead_module_under_attribute_macro() {
    let library = "pub fn one() -> u8 { 1 }
        #[macros::keep] pub mod unused { #[macro_export] macro_rules! unused_macro { () => {} } }";
    let workspace = create_workspace_with_unbundlable_crates(library);
    let Comparison { bundle, .. } =
        compare_with_cargo(&workspace, &create_print_program("shared::one()"), &[""]);
    assert!(!bundle.contains("unused"), "{bundle}");
}

#[test]
#[ignore = "slow"]
fn omits_external_crate_that_does_not_compile_as_module() {
    let workspace = TestWorkspace::with_problem("alpha", "");
    workspace.replace_text(
        "Cargo.toml",
        "resolver",
        "exclude = ['rooted', 'collection', 'macros']\nresolver",
    );
    // No pass rewrites a `crate` that a macro turns into a path, and the error stops rustc early.
    let rooted = "macro_rules! all { ($root:tt) => { pub use $root::inner::*; } } all!(crate);
        mod inner { pub fn one() -> u8 { 1 } }";
    add_crate(&workspace, "rooted", "edition = '2021'", rooted);
    add_crate(&workspace, "macros", PROC_MACRO_MANIFEST, IDENTITY_MACROS);
    let collection = "pub fn two() -> u8 { 2 } pub fn three() -> u8 { macros::identity!(3) }";
    add_crate(
        &workspace,
        "collection",
        "edition = '2021'\n[dependencies]\nmacros.path = '../macros'",
        collection,
    );
    add_library_dependencies(&workspace, &["rooted", "collection"]);
    let library = "pub fn two() -> u8 { collection::two() } pub fn one() -> u8 { rooted::one() }";
    workspace.write_file("shared/src/lib.rs", library);

    assert_eq!(
        compare_with_cargo(&workspace, &create_print_program("shared::two()"), &[""]).output,
        "2"
    );
    let reason = ["the crate `rooted` is used", "does not compile as a module"];
    bundle_solution(&workspace, &create_print_program("shared::one()")).assert_exit(2, &reason);
}

#[test]
#[ignore = "slow"]
fn ignores_missing_dev_dependency_of_external_library() {
    let workspace = TestWorkspace::with_problem("alpha", "");
    workspace.replace_text("Cargo.toml", "resolver", "exclude = ['external']\nresolver");
    let manifest = "edition = '2021'\n[workspace]\nexclude = ['../missing']\n[dev-dependencies]\nmissing.path = 'missing'";
    add_crate(&workspace, "external", manifest, "pub const ONE: u8 = 1;");
    workspace.append_lines("alpha/Cargo.toml", "external.path = '../external'");
    assert_eq!(
        compare_with_cargo(&workspace, &create_print_program("external::ONE"), &[""]).output,
        "1"
    );
}

#[test]
#[ignore = "slow"]
fn removes_unused_import_unless_compiler_of_judge_may_use_it() {
    let workspace = TestWorkspace::with_problem("alpha", "");
    workspace.add_config("alpha", CSES_URL);
    let roots = "pub trait Root { fn isqrt(self) -> u64; } impl Root for u64 { fn isqrt(self) -> u64 { 3 } }";
    add_crate(&workspace, "roots", "edition = '2021'", roots);
    add_library_dependencies(&workspace, &["roots"]);
    let library = "pub use roots::*; use std::mem::swap;
        pub fn helper() {} pub struct A; impl A { pub fn method() {} }";
    workspace.write_file("shared/src/lib.rs", library);

    let disabled = "#[cfg(target_os = \"none\")]";
    for (import, statement, is_kept) in [
        ("*", "let helper = 1;", false),
        ("*", &format!("{disabled} helper();"), true),
        ("*", &format!("{disabled} (method, swap);"), false),
        ("*", "9_u64.isqrt();", true),
        ("*", "u64::isqrt(9);", true),
        ("*", "9_u64.is_multiple_of(3);", false),
        ("A as Renamed", &format!("{disabled} Renamed;"), true),
    ] {
        let solution = format!(
            "#[allow(unused_imports)] use shared::{import};\nuse std::fmt;\nfn main() {{ {statement} }}"
        );
        let bundle =
            bundle_solution(&workspace, &solution).assert_exit(0, &["use std::fmt;"]).stdout;
        assert_eq!(bundle.contains("shared"), is_kept, "{bundle}");
    }
}

const HASHER_SIZE: &str = "size_of::<rustc_hash::FxHasher>().min(1)";
const SMALLVEC_WITH_UNION: &str = "smallvec = { version = '1', features = ['union'] }";

fn create_atcoder_workspace(dependencies: &str) -> TestWorkspace {
    let workspace = create_workspace_with_dependencies(dependencies);
    workspace.add_config("alpha", "url = 'https://atcoder.jp/contests/abc1/tasks/abc1_a'");
    workspace
}

#[track_caller]
fn bundle_with_test_case(
    workspace: &TestWorkspace,
    solution: &str,
    expected_output: &str,
) -> CommandOutput {
    workspace.write_file("alpha/src/main.rs", solution);
    workspace.add_test_case("alpha/1", "", expected_output);
    workspace.run_judge(&["bundle", "alpha"]).assert_exit(0, &[])
}

#[test]
#[ignore = "slow"]
fn keeps_preinstalled_crates_as_imports() {
    let dependencies = format!("memoise = '0.3'\nnum-integer = '0.1'\n{SMALLVEC_WITH_UNION}");
    let solution = "#[memoise::memoise(n <= 9)] fn f(n: usize) -> usize { n }
        extern crate num_integer;
        fn main() { print!(\"{}\", num_integer::gcd(f(6), 4)) }";
    let output = bundle_with_test_case(&create_atcoder_workspace(&dependencies), solution, "2");
    assert!(output.stderr.contains("Only clippy has checked it for Rust 1.89"), "{output:?}");
    assert!(output.stdout.contains(solution) && !output.stdout.contains("mod "), "{output:?}");
}

#[test]
#[ignore = "slow"]
fn bundles_preinstalled_crate_with_other_version_feature_name_or_source() {
    for (dependency, expression) in [
        ("rustc-hash = '1'", HASHER_SIZE),
        (SMALLVEC_WITH_UNION, "smallvec::SmallVec::<[u8; 1]>::new().len() + 1"),
        ("hash = { package = 'rustc-hash', version = '2' }", &HASHER_SIZE.replace("rustc_", "")),
        ("tap.path = '../tap'", "tap::ONE"),
    ] {
        let workspace = create_atcoder_workspace(dependency);
        add_crate(
            &workspace,
            "tap",
            "edition = '2021'\nversion = '1.0.1'",
            "pub const ONE: u8 = 1;",
        );
        let bundle =
            bundle_with_test_case(&workspace, &create_print_program(expression), "1").stdout;
        assert!(bundle.contains("#[allow(warnings)]\nmod "), "{dependency}: {bundle}");
    }
}

/// The judge's rand_xorshift would implement the traits of another rand_core than the solution's.
#[test]
#[ignore = "slow"]
fn does_not_import_crate_whose_dependency_has_other_features() {
    let dependencies =
        "rand_xorshift = '0.4'\nrand_core = { version = '0.9', features = ['serde'] }";
    let solution = create_print_program("size_of::<rand_xorshift::XorShiftRng>()");
    let output = bundle_solution(&create_atcoder_workspace(dependencies), &solution);
    output.assert_exit(2, &["`rand_xorshift` is used", "`rand_core`"]);
}

#[test]
#[ignore = "slow"]
fn does_not_shadow_preinstalled_crate_with_other_version() {
    let workspace = create_atcoder_workspace("rustc-hash = '1'");
    workspace.append_lines("shared/Cargo.toml", "[dependencies]\nrustc-hash = '2'\nmaplit = '1'");
    let library = "#[macro_use] extern crate maplit;
        pub fn one() -> usize { size_of::<rustc_hash::FxBuildHasher>() + btreeset!(0).len() }";
    workspace.write_file("shared/src/lib.rs", library);
    let solution = create_print_program(&format!("{HASHER_SIZE} + shared::one()"));
    let bundle = bundle_with_test_case(&workspace, &solution, "2").stdout;
    assert!(bundle.contains("mod rustc_hash_ {") && !bundle.contains("mod maplit"), "{bundle}");
}
