//! The shims behave as the real crates do, and the real itertools replaces its shim when needed.

use super::{Comparison, compare_with_cargo, create_workspace_with_dependencies};
use crate::fixture::{ITERTOOLS, PROCONIO, TestWorkspace};

const REAL_ITERTOOLS_HEADER: &str = "// itertools 0.16";

fn create_workspace() -> TestWorkspace {
    create_workspace_with_dependencies(&format!("{PROCONIO}\n{ITERTOOLS}"))
}

#[test]
#[ignore = "slow"]
fn every_shim_item_matches_real_crate_and_compiles_with_old_rustc() {
    let workspace = create_workspace();
    let plain = "9 4 -3 ab 1 2 3 4 x\n2 -7 1.5 é 0\n3 1 2\n-6 5 4\n1 0 7 8 2 -3 9 9\n0 2 5 6\n2 one two\np añb xyz .#\n21 4 ha\nleft over\n";
    let spaced = plain.replace(' ', " \t\u{3000}").replace('\n', "\u{a0}\r\n\r\n");
    let lengths: String = (1..200).map(|length| "w".repeat(length) + " ").collect();
    let long = format!("{plain}{lengths}{}", "token\u{3000}".repeat(5000));
    let solution = include_str!("../../programs/every_shim_item.rs");
    let bundle =
        compare_with_cargo(&workspace, solution, &[plain, plain.trim_end(), &spaced, &long]).bundle;
    assert!(bundle.contains("BufWriter") && !bundle.contains(REAL_ITERTOOLS_HEADER));
    workspace.compile_with_old_rustc("bundle.rs", "2018");
}

#[test]
#[ignore = "slow"]
fn supports_fastout_on_method_and_once_macros() {
    let solution = "use proconio::*; fn main() { A::run() } struct A;
        impl A { #[fastout] fn run() { input_once!(a: [u8]); println!(\"{a:?} {}\", read_value_once!(char)); } }";
    assert_eq!(
        compare_with_cargo(&create_workspace(), solution, &["2 3 4\nx"]).output,
        "[3, 4] x\n"
    );
}

#[test]
#[ignore = "slow"]
fn shims_leave_readers_and_iterators_in_the_same_state() {
    let solution = "use itertools::{Itertools, iproduct};
        use proconio::{input, source::line::LineSource};
        use std::io::BufRead;
        fn main() {
            let mut reader = std::io::stdin().lock();
            input! { from LineSource::new(&mut reader), count: u64 }
            let mut line = String::new();
            reader.read_line(&mut line).unwrap();
            let mut pairs = iproduct!(0..2, 0..3, 0..count);
            pairs.next();
            let windows = (0..3).tuple_windows::<(_, _)>();
            print!(\"{line:?} {:?} {:?} {:?}\", iproduct!(1_u64.., 0..0).next(), windows.size_hint(), pairs.size_hint());
        }";
    let comparison = compare_with_cargo(&create_workspace(), solution, &["2\r\nab cd\r\n"]);
    assert_eq!(comparison.output, "\"ab cd\\r\\n\" None (2, Some(2)) (11, Some(11))");
    assert!(!comparison.bundle.contains(REAL_ITERTOOLS_HEADER));
}

#[test]
#[ignore = "slow"]
fn uses_real_itertools_for_missing_method_impl_function_or_type() {
    let workspace = create_workspace();
    for (expression, expected) in [
        ("(1..5).positions(|n| n > 2).last()", "Some(3)"),
        ("format!(\"{:x}\", (9..11).format(\"\"))", "\"9a\""),
        ("{ use itertools::max as largest; largest(1..5) }", "Some(4)"),
        ("Either::<u8, u8>::Left(1)", "Left(1)"),
    ] {
        let solution =
            format!("use itertools::*;\nfn main() {{\nprint!(\"{{:?}}\", {expression}) }}");
        assert_eq!(compare_with_cargo(&workspace, &solution, &[""]).output, expected);
    }
}

#[test]
#[ignore = "slow"]
fn uses_real_itertools_if_it_wins_name_resolution() {
    let workspace = create_workspace();
    workspace.append_lines("shared/Cargo.toml", &format!("[dependencies]\n{ITERTOOLS}"));
    let contains = "let mut range = 0..10; let range = &mut range; range.contains(&7); print!(\"{}\", range.len())";
    workspace.write_file(
        "shared/src/lib.rs",
        &format!("use itertools::Itertools; pub fn run() {{ {contains} }}"),
    );
    for (solution, expected) in [
        (format!("use itertools::Itertools; fn main() {{ {contains} }}"), "2"),
        ("fn main() { shared::run() }".to_owned(), "2"),
        (
            "fn max<T>(_: T) {} fn main() { use itertools::*; print!(\"{:?}\", max(1..5)) }"
                .to_owned(),
            "Some(4)",
        ),
    ] {
        assert_eq!(compare_with_cargo(&workspace, &solution, &[""]).output, expected);
    }
}

#[test]
#[ignore = "slow"]
fn keeps_shim_for_std_methods_and_dead_code_with_itertools_names() {
    let workspace = create_workspace();
    workspace.append_lines("shared/Cargo.toml", &format!("[dependencies]\n{ITERTOOLS}"));
    let library = "use itertools::*; pub fn one() -> u8 { 1 } pub fn unused() { (0..1).contains(&max(0..1).unwrap()); (0..1).unique(); }";
    workspace.write_file("shared/src/lib.rs", library);
    let solution = "use itertools::*; fn main() { let list = vec![shared::one()];
        print!(\"{} {:?} {}\", list.contains(&1), list.get(0), list.iter().join(\"\")) }";
    let Comparison { bundle, stderr, .. } = compare_with_cargo(&workspace, solution, &[""]);
    assert!(
        !bundle.contains(REAL_ITERTOOLS_HEADER) && !bundle.contains("baseline_only"),
        "{bundle}"
    );
    assert!(!stderr.contains("more library code"), "{stderr}");
}

#[test]
#[ignore = "slow"]
fn bundles_tuple_combinations_within_25_kb() {
    let solution = "use itertools::{Itertools, izip};
        fn main() { proconio::input!(n: usize);
        let sum: usize = izip!(0..n, 1.., 2..).map(|(a, b, c)| a + b + c).tuple_combinations().map(|(a, b)| a * b).sum();
        print!(\"{sum}\") }";
    let workspace = create_workspace();
    workspace.add_config("alpha", "source-limit-bytes = 25000");
    assert_eq!(compare_with_cargo(&workspace, solution, &["3"]).output, "99");
}

#[test]
#[ignore = "slow"]
fn supports_shim_attributes_under_cfg_attr() {
    let workspace = create_workspace();
    // Buffering delays the `print!` until after the direct write.
    for (predicate, expected) in [("not(debug_assertions)", "ba7"), ("debug_assertions", "ab7")] {
        let solution = format!(
            "#[cfg_attr(not(test), derive(Clone), proconio::derive_readable)] struct Value(u8);
            #[cfg_attr({predicate}, proconio::fastout)]
            fn main() -> std::io::Result<()> {{
                proconio::input!(value: Value);
                print!(\"a\"); write_directly(); print!(\"{{}}\", value.clone().0); Ok(())
            }}
            fn write_directly() {{ print!(\"b\") }}"
        );
        assert_eq!(compare_with_cargo(&workspace, &solution, &["7"]).output, expected);
        workspace.compile_with_old_rustc("bundle.rs", "2018");
    }
}
