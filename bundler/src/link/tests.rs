use super::*;

fn create_extern_modules(names: &[&str]) -> ExternModules {
    names.iter().map(|&name| (name.to_owned(), name.to_owned())).collect()
}

fn create_unit<'a>(
    module: Option<&'a str>,
    source: &'a str,
    extern_modules: &'a ExternModules,
) -> LinkUnit<'a> {
    LinkUnit { module, source, extern_modules, edition: Edition::E2021 }
}

/// Returns the linked solution and the body of the library `lib`, each on one line.
fn link_library(solution: &str, library: &str) -> (String, String) {
    let [solution_modules, library_modules] = [&["lib"][..], &[]].map(create_extern_modules);
    let units = [
        create_unit(None, solution, &solution_modules),
        create_unit(Some("lib"), library, &library_modules),
    ];
    let linked = link_crates(&units, &[]).unwrap();
    let linked =
        linked.split_whitespace().collect::<Vec<_>>().join(" ").replace("pub mod lib", "mod lib");
    let (solution, library) = linked.split_once("#[allow(warnings)] mod lib { ").unwrap();
    (solution.trim().to_owned(), library.strip_suffix("}").unwrap().trim().to_owned())
}

#[test]
fn roots_library_paths_at_its_module() {
    let (_, library) = link_library("", "use crate::a; pub(crate) fn f() {}");
    assert_eq!(library, "use crate::lib::a; pub(in crate::lib) fn f() {}");
}

#[test]
fn imports_library_unless_its_name_is_shadowed() {
    let (solution, _) = link_library("mod a { fn f() { lib::f() } }", "");
    assert_eq!(solution, "mod a { use crate::lib; fn f() { lib::f() } }");
    let (solution, _) = link_library("mod a { mod lib {} fn f() { lib::f(); ::lib::f() } }", "");
    assert_eq!(solution, "mod a { mod lib {} fn f() { lib::f(); crate::lib::f() } }");
    let (solution, _) = link_library("extern crate lib; use lib::{self, f};", "");
    assert_eq!(solution, "use lib::{self as _, f};");
}

#[test]
fn prefixes_exported_macro_with_its_module() {
    let library = "#[macro_export] macro_rules! m { () => { $crate::f() } } fn f() { m!() }";
    let (solution, library) =
        link_library("#[macro_use] extern crate lib; fn f() { m!() }", library);
    assert_eq!(solution, "fn f() { crate::lib_m!() }");
    let definition = "#[macro_export] macro_rules! lib_m { () => { $crate::lib::f() } }";
    let rest = "fn f() { crate::lib_m!() } pub use crate::lib_m as m;";
    assert_eq!(library, format!("{definition} {rest}"));
}

#[test]
fn keeps_invocation_with_colliding_name_unchanged() {
    let library = "fn f() { println!() } #[macro_export] macro_rules! println { () => {} }";
    let (_, library) = link_library("", library);
    assert!(library.starts_with("fn f() { println!() } macro_rules! println { () => {} }"));
    assert!(library.contains("#[macro_export] macro_rules! lib_println { () => {} }"));
}

#[test]
fn resolves_plain_crate_in_exported_macro_to_caller() {
    let library = "#[macro_export] macro_rules! m { () => { pub(crate) use crate::A; } }";
    let (_, invoked_by_solution) = link_library("lib::m!();", library);
    assert!(invoked_by_solution.contains("lib_m { () => { pub(crate) use crate::A; } }"));
    let (_, not_invoked) = link_library("", library);
    assert!(not_invoked.contains("lib_m { () => { pub(crate) use crate::lib::A; } }"));
    let (_, invoked_by_both) = link_library("lib::m!();", &format!("{library} crate::m!();"));
    assert!(invoked_by_both.contains("compile_error!"));
}

#[test]
fn adds_no_unneeded_import() {
    for module in [
        "mod a { fn f() { A.lib(); library(); } }",
        "mod a { use other::lib; fn f() { lib::f() } }",
        "mod b { mod lib {} } mod a { use super::b::*; fn f() { lib::f() } }",
    ] {
        assert_eq!(link_library(module, "").0, module);
    }
    let (solution, _) = link_library("mod a { use other::*; fn f() { lib::f() } }", "");
    assert!(solution.contains("use crate::lib;"));
}

#[test]
fn keeps_sysroot_crates_and_aliases_self_to_module() {
    let declarations = "#[macro_use] extern crate core; extern crate self as me;";
    let (solution, library) =
        link_library(declarations, &format!("{declarations} use a as b; type T = b::T;"));
    assert_eq!(solution, declarations);
    assert_eq!(
        library,
        "extern crate core; pub(crate) use crate::lib as me; use a as b; type T = b::T;"
    );
}

#[test]
fn redirects_unqualified_import_of_macro() {
    let library =
        "#[macro_export] macro_rules! m { () => {} } use m as n; use other::m; fn f() { m as u8 }";
    let (_, library) = link_library("", library);
    assert!(library.contains("use crate::lib_m as n; use other::m; fn f() { m as u8 }"));
}

#[test]
fn resolves_plain_crate_to_caller_only_in_invoked_macros() {
    let library = "#[macro_export] macro_rules! inner { () => { crate::A } }
            #[macro_export] macro_rules! outer { () => { $crate::inner!() } }
            #[macro_export] macro_rules! other { () => {} }";
    assert!(link_library("lib::outer!();", library).1.contains("{ crate::A }"));
    assert!(!link_library("lib::other!();", library).1.contains("{ crate::A }"));
}

#[test]
fn rejects_macro_that_two_libraries_export() {
    let link_solution = |solution| {
        let extern_modules = create_extern_modules(&["a", "b"]);
        let second = "#[macro_export] macro_rules! m { () => {} } #[macro_export] macro_rules! n { () => {} }";
        let units = [
            (None, solution),
            (Some("a"), "#[macro_export] macro_rules! m { () => {} } m!();"),
            (Some("b"), second),
        ];
        link_crates(
            &units.map(|(module, source)| create_unit(module, source, &extern_modules)),
            &[],
        )
    };
    let error = link_solution("#[macro_use] extern crate b; m!();").unwrap_err();
    assert!(error.to_string().contains("several macros are named `m!`"));
    let text = link_solution("#[macro_use] extern crate b; n!();").unwrap();
    assert!(text.contains("crate::b_n!();") && text.contains("} m!();"), "{text}");
}
