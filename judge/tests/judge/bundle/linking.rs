//! Programs whose names, macros and implicit uses could easily resolve differently in a bundle.

use super::*;
use crate::fixture::{ITERTOOLS, create_print_program};

/// Each is a library, a solution, and its output.
const PROGRAMS: &[(&str, &str, &str)] = &[
    (
        "pub fn one() -> u8 { 1 }",
        "fn shared() -> u8 { shared::one() } fn main() { print!(\"{}\", shared()) }",
        "1",
    ),
    (
        "mod consts { pub use std::u64::MAX as INF; }
        pub mod show { use crate::consts::*; pub fn of(d: u64) -> i64 { match d { INF => -1, d => d as i64 } } }",
        "fn main() { print!(\"{}\", shared::show::of(5)) }",
        "5",
    ),
    (
        "pub struct A; fn never_called() { crate::make!(); }
        #[macro_export] macro_rules! make { () => { impl Drop for A { fn drop(&mut self) { print!(\"dropped\") } } } }",
        "fn main() { let _a = shared::A; }",
        "dropped",
    ),
    (
        "#[macro_export] macro_rules! op { ($a:expr, $b:expr) => { $a + $b } }
        pub mod maximum {
            macro_rules! op { ($a:expr, $b:expr) => { $a.max($b) } }
            pub fn fold(all: &[u8]) -> u8 { all.iter().fold(0, |a: u8, &b| op!(a, b)) }
        }",
        "fn main() { print!(\"{} {}\", shared::maximum::fold(&[3, 2, 3]), shared::op!(1, 3)) }",
        "3 4",
    ),
    (
        "pub mod first { pub fn show() { println!(\"std\") } }
        mod second { #[macro_export] macro_rules! println { ($text:tt) => { print!(\"own\") } } }",
        "fn main() { shared::first::show(); shared::println!(\"\") }",
        "std\nown",
    ),
    (
        "pub const MOD: u64 = 7; #[macro_export] macro_rules! red { ($x:expr) => { $x % crate::MOD } }
        pub fn own(x: u64) -> u64 { red!(x) }",
        "const MOD: u64 = 2; fn main() { print!(\"{} {}\", shared::red!(3), shared::own(10)) }",
        "1 3",
    ),
    (
        "#[macro_use] mod macros { #[macro_export] macro_rules! two { () => { 2 } } }
        pub mod user { use crate::two; pub fn get() -> u8 { two!() } }",
        "fn main() { print!(\"{}\", shared::user::get()) }",
        "2",
    ),
    (
        "pub struct Marker; pub trait Measure<T> { fn capacity(&self) -> usize { 9 } }
        pub struct Wrapper(pub Vec<u8>); impl Measure<Marker> for Wrapper {}
        impl std::ops::Deref for Wrapper { type Target = Vec<u8>; fn deref(&self) -> &Vec<u8> { &self.0 } }",
        "use shared::*; fn main() { print!(\"{}\", Wrapper(vec![]).capacity()) }",
        "9",
    ),
    (
        "pub struct A; const _IMPL: () = { impl Drop for A { fn drop(&mut self) { print!(\"dropped\") } } };",
        "fn main() { let _ = shared::A; }",
        "dropped",
    ),
    (
        "pub struct A; impl A { pub fn gen(&self) -> u8 { 4 } pub fn twice(&self) -> u8 { 2 * self.gen() } }",
        "fn main() { print!(\"{}\", shared::A.twice()) }",
        "8",
    ),
    (
        "use std::fmt::Display; pub struct One; pub struct Many; pub trait Show<M> { fn show(&self); }
        impl<T: Display> Show<One> for T { fn show(&self) { print!(\"{self}\") } }
        impl<T: Display> Show<Many> for Vec<T> { fn show(&self) {} }",
        "use shared::Show; fn main() { 1.show() }",
        "1",
    ),
    (
        "thread_local!(static N: u8 = 5); pub trait Get { fn get() -> u8; }
        macro_rules! make { ($t:ty) => { impl Get for $t { fn get() -> u8 { N.with(|n| *n) } } } } make!(u8);",
        "use shared::Get; fn main() { print!(\"{}\", u8::get()) }",
        "5",
    ),
    (
        "#[macro_export] macro_rules! define { () => { pub(crate) fn six() -> u8 { 6 } } }",
        "mod inner { shared::define!(); } fn main() { print!(\"{}\", inner::six()) }",
        "6",
    ),
    (
        "pub fn name() -> &'static str { \"crate\" }",
        "mod inner { mod shared { pub fn name() -> &'static str { \"module\" } } pub fn name() -> &'static str { shared::name() } }
        fn main() { print!(\"{} {}\", shared::name(), inner::name()) }",
        "crate module",
    ),
    (
        "pub fn name() -> &'static str { \"crate\" }",
        "mod shared { pub fn name() -> &'static str { \"module\" } }
        fn main() { print!(\"{} {}\", ::shared::name(), shared::name()) }",
        "crate module",
    ),
    (
        "#[macro_export] macro_rules! dbg { ($x:expr) => { print!(\"own\") } }",
        "#[macro_use] extern crate shared; fn main() { dbg!(1); }",
        "own",
    ),
    (
        "extern crate self as library; extern crate self as shared; pub fn one() -> u8 { 1 }
        pub mod a { pub fn two() -> u8 { shared::one() + crate::one!() } }
        #[macro_export] macro_rules! one { () => { ::library::one() } }",
        "fn main() { print!(\"{}\", shared::a::two()) }",
        "2",
    ),
    (
        "cfg_select! { feature = \"big\" => { pub type Int = u64; } _ => { pub type Int = u8; } }",
        "fn main() { print!(\"{}\", shared::Int::MAX) }",
        "255",
    ),
    (
        "pub fn first() -> u8 { let (&a,) = &(&1,); a }",
        "fn main() { let (&b,) = &(&2,); print!(\"{}\", shared::first() + b) }",
        "3",
    ),
    (
        "static mut TABLE: Vec<u8> = Vec::new(); pub fn push() -> usize { unsafe { TABLE.push(1); TABLE.len() } }",
        "fn main() { print!(\"{}\", shared::push()) }",
        "1",
    ),
];

#[test]
#[ignore = "slow"]
fn preserves_name_resolution() {
    let workspace = TestWorkspace::with_problem("alpha", "");
    workspace.add_config("alpha", LUOGU_URL);
    workspace.append_lines("shared/Cargo.toml", "version = '0.3.1-alpha.1'");
    for &(library, solution, expected) in PROGRAMS {
        workspace.write_file("shared/src/lib.rs", library);
        assert_eq!(compare_with_cargo(&workspace, solution, &[""]).output, expected, "{solution}");
    }
}

#[test]
fn keeps_implicitly_used_items() {
    let workspace = TestWorkspace::with_problem("alpha", "");
    workspace.write_file("shared/src/lib.rs", include_str!("../../programs/tricky_library.rs"));
    workspace.append_lines(
        "shared/Cargo.toml",
        "[features]\ndefault = ['mod998']\nmod998 = []\nother = []",
    );
    workspace.write_file("shared/src/word.txt", "a\r\n\"é\\");
    let own_library =
        "pub fn own() -> &'static [u8] { std::include_bytes!(\"../../shared/src/word.txt\") }";
    workspace.write_file("alpha/src/lib.rs", own_library);
    let solution = include_str!("../../programs/uses_tricky_library.rs");
    let Comparison { bundle, output, .. } = compare_with_cargo(&workspace, solution, &["6"]);
    assert_eq!(
        output,
        "0 1755647 false\n[1, 2]\n6 trait\n7 (6) 12\n[6, 6] 7 \"a\\r\\n\\\"é\\\\\"\n"
    );
    assert!(
        !bundle.to_lowercase().contains("unused_") && !bundle.contains("1_000_000_007"),
        "{bundle}"
    );
}

#[test]
#[ignore = "slow"]
fn supports_every_form_of_crate_reexport() {
    let workspace = TestWorkspace::with_problem("alpha", "");
    add_crate(&workspace, "inner", "edition = '2021'", "pub fn one() -> u8 { 1 } fn unused() {}");
    add_crate(
        &workspace,
        "unused",
        "edition = '2021'",
        "macro_rules! import { () => { pub use std::mem; } } import!();",
    );
    add_library_dependencies(&workspace, &["inner", "unused"]);
    for (library, module) in [
        ("pub use inner;", "inner"),
        ("pub extern crate inner;", "inner"),
        ("pub use {unused, inner};", "inner"),
        ("pub use inner::{self, one};", "inner"),
        (
            "macro_rules! export { ($($name:ident),*) => { $(pub use $name;)* } } export! { inner }",
            "inner",
        ),
        (
            "extern crate inner as other; pub mod inner { pub fn one() -> u8 { other::one() * ::other::one() } }",
            "inner",
        ),
        ("extern crate inner; pub mod a { pub use crate::inner::one; }", "a"),
    ] {
        workspace.write_file("shared/src/lib.rs", library);
        let solution = create_print_program(&format!("shared::{module}::one()"));
        let Comparison { bundle, output, .. } = compare_with_cargo(&workspace, &solution, &[""]);
        assert_eq!(output, "1");
        assert!(!bundle.contains("unused") && !bundle.contains("\n\n\n"), "{bundle}");
    }
}

#[test]
#[ignore = "slow"]
fn supports_paths_and_macros_of_edition_2015() {
    let workspace = TestWorkspace::with_problem("alpha", "");
    workspace.replace_text("shared/Cargo.toml", "2021", "2015");
    let library = "mod a { pub fn one() -> u8 { 1 } pub fn two() -> u8 { 2 } pub fn four() -> u8 { 4 } }
        pub mod b {
            use std::cmp; use a::one; use {a::two}; use self::c::*; mod c { pub use super::super::a::*; }
            pub fn sum() -> u8 { return ::a::one() + cmp::max(one(), two()) + four() + <u8>::default() }
        }
        #[macro_export] macro_rules! inner { () => { $crate::b::sum() } }
        #[macro_export(local_inner_macros)]
        macro_rules! outer { () => { if !(false) { inner!() } else { 0 } } }";
    workspace.write_file("shared/src/lib.rs", library);
    // The solution's macro must not shadow the library's.
    let solution = format!(
        "macro_rules! inner {{ () => {{ 0 }} }} {}",
        create_print_program("shared::outer!()")
    );
    assert_eq!(compare_with_cargo(&workspace, &solution, &[""]).output, "7");
}

#[test]
#[ignore = "slow"]
fn supports_nested_modules_aliases_and_unusual_encodings() {
    let solution = r##"//! 迷宫: crate::nothing
#[macro_use]
extern crate itertools;
mod helper;
#[path = "elsewhere/file.rs"]
mod moved;
use shared::outer::inner::{self as renamed, Point as Spot};
use shared::{prelude::*, twice};
use shared::{self, outer};

fn main() {
    let spot = Spot(twice!(2));
    println!("{} {spot} {} {}", renamed::RAW, spot.area(), ::shared::outer::LINES);
    assert_eq!(outer::double(1), 2);
    println!("{} {} {}", helper::deep::total(), moved::text(), Generated::NAME);
}

#[cfg(test)]
mod tests;
"##;
    let workspace = TestWorkspace::with_problem(
        "alpha",
        &format!("\u{feff}{}", solution.replace('\n', "\r\n")),
    )
    .with_shared_target();
    for (path, source) in [
        ("alpha/src/helper.rs", "pub mod deep;"),
        (
            "alpha/src/helper/deep.rs",
            "use {shared::twice as two};\npub fn total() -> usize { two!(iproduct!(0..2, 0..3).count()) } // end",
        ),
        (
            "alpha/src/elsewhere/file.rs",
            "pub fn text() -> String { use itertools::Itertools; [shared::quad!(1)].iter().join(\"\") }",
        ),
        (
            "shared/src/lib.rs",
            "//! Library docs.\n#![deny(missing_docs)]\n#![allow(missing_docs)]\n#[macro_use] mod macros;\npub mod outer;\npub mod unused;\nmod display;\n\
             pub mod prelude { pub use crate::outer::{Area, made::*}; }\n#[cfg(all(test, unix))] fn only_in_tests() {}",
        ),
        (
            "shared/src/macros.rs",
            "#[macro_export] macro_rules! twice { ($x:expr) => { $crate::outer::double($x) }; }\n\
             #[macro_export] macro_rules! quad { ($x:expr) => { $crate::twice!($crate::twice!($x)) }; }\n\
             macro_rules! generate { ($name:ident) => { pub struct $name; impl $name { pub const NAME: &str = stringify!($name); } }; }",
        ),
        (
            "shared/src/outer/mod.rs",
            "pub mod inner;\npub mod made { generate!(Generated); }\n/** Item docs. */\npub const LINES: &str = \"a\r\n    b\";\n\
             // Ünïcode, and crate::comment.\npub fn double(x: usize) -> usize { x * 2 }\npub fn unused_function() { fastrand::bool(); }\n\
             pub trait Area { fn area(&self) -> usize; }",
        ),
        (
            "shared/src/outer/inner.rs",
            "pub const RAW: &str = r#\"crate::\"raw\"\"#;\npub struct Point(pub usize);\npub(crate) const UNIT: char = 'm';\n\
             impl super::Area for Point { fn area(&self) -> usize { twice!(self.0) } }\n#[test] fn only_in_tests() {}",
        ),
        (
            "shared/src/display.rs",
            "use crate::outer::inner::*;\nuse std::fmt::{self, Display};\n\
             impl Display for Point { fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result { write!(f, \"{}{UNIT}\", self.0) } }",
        ),
        ("shared/src/unused.rs", "pub fn double() { unused_module() } fn unused_module() {}"),
    ] {
        workspace.write_file(path, source);
    }
    workspace.append_lines("shared/Cargo.toml", "[dependencies]\nfastrand = '2'");
    workspace.append_lines("alpha/Cargo.toml", ITERTOOLS);
    workspace.add_test_case("alpha/sample", "", "crate::\"raw\" 4m 8 a\n    b\n12 4 Generated\n");
    workspace.run_judge(&["test"]).assert_exit(0, &[]);

    let bundle = workspace.run_judge(&["bundle", "alpha"]).assert_exit(0, &[]).stdout;
    assert!(
        bundle.starts_with("// alpha\n//! 迷宫: crate::nothing\n")
            && bundle.contains("use shared::{prelude::*, twice};")
    );
    for removed in ["deny", "tests", "unused_function", "unused_module", "fastrand", "\r"] {
        assert!(!bundle.contains(removed), "{removed:?} in:\n{bundle}");
    }
}
