//! Each liveness rule has a library here of which too much or too little would otherwise be removed.

use super::*;
use crate::config::TargetConfig;
use crate::rustc::DiagnosticExt;

/// Eliminates dead code in the module `lib` of `source`.
fn eliminate_in_source(source: &str) -> CompileResult<DceOutput> {
    TargetConfig::run_in_test(|config| {
        Analysis::analyze_source(source, &["lib"], &Rustc::new(config))?.eliminate_dead_code()
    })
    .unwrap()
}

fn eliminate_in_library(library: &str, main: &str) -> CompileResult<DceOutput> {
    eliminate_in_source(&format!("use lib::*;\nfn main() {{ {main} }}\nmod lib {{ {library} }}"))
}

fn collapse_white_space(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// `library` has `«` and `»` around the code that must be removed.
#[track_caller]
fn assert_eliminated_after(expected_reason: Option<FallbackReason>, library: &str, main: &str) {
    let output = eliminate_in_library(&library.replace(['«', '»'], ""), main)
        .unwrap_or_else(|errors| panic!("{}", errors[0].get_rendered()));
    let actual = output.source.split_once("mod lib {").unwrap().1.strip_suffix('}').unwrap();
    let expected: String = library.split(['«', '»']).step_by(2).collect();
    assert_eq!(collapse_white_space(actual), collapse_white_space(&expected));
    assert_eq!(output.fallback_reason, expected_reason);
}

#[track_caller]
fn assert_eliminated(library: &str, main: &str) {
    assert_eliminated_after(None, library, main);
}

#[test]
fn removes_dead_items_with_their_imports_and_modules() {
    assert_eliminated(
        "use std::«{fmt, »mem«}»; «use self::hint::{self as h}; mod hint { pub fn g() {} }»
        pub fn f() { mem::drop(1) } «pub struct S;
        impl fmt::Write for S { fn write_str(&mut self, _: &str) -> fmt::Result { h::g(); Ok(()) } }»",
        "f()",
    );
}

#[test]
fn keeps_every_item_of_the_solution() {
    let source = "fn main() {} fn lib() {} mod own { fn unused() {} } mod lib {}";
    let output = eliminate_in_source(source).unwrap();
    assert_eq!(output.source.trim_end(), source.trim_end_matches(" mod lib {}"));
}

#[test]
fn keeps_a_trait_for_another_library_only_if_that_can_import_it() {
    for (import, is_kept) in [("trait Root {}", false), ("use crate::roots::Root;", true)] {
        let source = format!(
            "fn main() {{ caller::f(); roots::g() }}
            mod caller {{ {import} pub fn f() -> u64 {{ 9_u64.isqrt() }} }}
            mod roots {{ pub fn g() {{}} pub trait Root {{ fn isqrt(&self) -> u64 {{ 3 }} }} impl Root for u64 {{}} }}"
        );
        let output = TargetConfig::run_in_test(|config| {
            Analysis::analyze_source(&source, &["caller", "roots"], &Rustc::new(config))?
                .eliminate_dead_code()
        });
        assert_eq!(output.unwrap().unwrap().source.contains("fn isqrt"), is_kept, "{import}");
    }
}

#[test]
fn removes_every_kind_of_item() {
    assert_eliminated(
        "«enum E {} union U { a: u8 } const C: u8 = 0; static S: u8 = 0;»
        pub trait T { «const N: u8;» fn f() {} } impl T for u8 { «const N: u8 = 0;» }",
        "u8::f()",
    );
}

#[test]
fn keeps_empty_module_only_if_a_path_mentions_it() {
    assert_eliminated(
        "pub mod a { «pub fn g() {}» } pub mod b { «pub fn g() {}» } «mod c { pub use std::mem; mod d {} }»",
        "use a::*; use b as renamed;",
    );
}

#[test]
fn keeps_used_reexports_of_a_prelude() {
    assert_eliminated(
        "mod prelude { pub use std::collections::*; «pub use std::ops::*;» pub use std::io::Write;
            pub use std::u64::MAX as INF; }
        use self::prelude::*; «pub fn unused() {}»
        pub fn f(d: u64) -> bool { VecDeque::new().flush(); match d { INF => true, _ => false } }",
        "f(5);",
    );
}

#[test]
fn keeps_impl_of_live_trait_for_live_type() {
    assert_eliminated(
        "pub struct One; pub trait Show<M> { fn show(&self) {} } impl<T> Show<One> for T {}
        «pub trait Unused {} impl Unused for One {} pub struct Two; impl Show<u8> for Two {}»",
        "1.show()",
    );
    assert_eliminated(
        "pub struct Boxed<T>(pub Option<T>); pub struct Inferred; type Alias = Boxed<Inferred>;
        impl std::ops::Neg for Alias { type Output = u8; fn neg(self) -> u8 { 1 } }
        «struct Unused; type Other = Unused; impl Drop for Other { fn drop(&mut self) {} }»",
        "-Boxed(None);",
    );
    assert_eliminated(
        "pub struct A; impl From<A> for u8 { fn from(_: A) -> u8 { 1 } }
        «pub struct B; impl From<B> for u8 { fn from(_: B) -> u8 { 2 } }»",
        "u8::from(A);",
    );
}

#[test]
fn keeps_trait_members_that_are_called_or_implemented_in_a_function() {
    assert_eliminated(
        "pub trait T { type Item; fn called(); «fn unused() {}» fn own() {} fn given() {} }
        macro_rules! write { ($name:ident) => { fn $name() {} } }
        impl T for u8 { type Item = u8; fn called() {} «fn unused() {}» write!(given); }",
        "u8::called(); let unused = 1; struct S; impl T for S { type Item = S; fn called() {} fn own() {} }",
    );
}

#[test]
fn keeps_trait_members_that_a_macro_or_the_solution_implements() {
    let source = "use lib::T; fn main() { u8::called() } impl T for bool { fn own() {} }
        mod lib { pub trait T { fn called() {} fn own() {} fn made() {} fn unused() {} }
        macro_rules! make { ($t:ty) => { impl T for $t { fn made() {} } } } make!(u8); }";
    let output = eliminate_in_source(source).unwrap();
    assert!(
        output.fallback_reason.is_none() && !output.source.contains("unused"),
        "{}",
        output.source
    );
}

#[test]
fn keeps_vtable_of_trait_object() {
    assert_eliminated(
        "pub trait T { fn first(&self) {} fn second(&self) {} } impl T for u8 {} «fn unused() {}»",
        "(&1_u8 as &dyn lib::T).second()",
    );
}

#[test]
fn keeps_macro_invocation_that_mentions_or_defines_live_type() {
    assert_eliminated(
        "macro_rules! negate { ($t:ty) => { impl std::ops::Neg for $t { type Output = u8; fn neg(self) -> u8 { 1 } } } }
        pub struct A; «pub struct B;» mod a { negate!(super::A); } «mod b { negate!(super::B); }»",
        "-A;",
    );
    assert_eliminated(
        "thread_local!(static N: u8 = 1); pub trait Get { fn get() -> u8; } «fn unused() {}»
        macro_rules! make { ($t:ty) => { impl Get for $t { fn get() -> u8 { N.with(|n| *n) } } } } make!(u8);",
        "u8::get();",
    );
}

#[test]
fn keeps_macro_invocation_that_generates_import_or_macro() {
    assert_eliminated(
        "macro_rules! import { () => { pub use std::mem::swap; } } pub mod a { import!(); }
        macro_rules! same { ($it:item) => { $it } } pub mod b { same! { pub use std::mem::take; } }
        «mod c { same! { fn f() { use std::mem; } } }»
        macro_rules! define { () => { macro_rules! one { () => { 1 } } } } #[macro_use] mod d { define!(); }
        pub fn f() -> u8 { one!() }",
        "a::swap(&mut f(), &mut b::take(&mut 2));",
    );
}

#[test]
fn keeps_cfg_gated_code_and_the_names_in_it() {
    assert_eliminated(
        "use std::io::Write; fn helper() {} macro_rules! call { () => { helper() } }
        #[cfg(not(target_os = \"none\"))] pub fn f() {}
        #[cfg(target_os = \"none\")] pub fn f() { call!(); renamed(); std::io::stdout().flush(); }
        use self::original as renamed; fn original() {} pub fn g() {}
        «pub fn unused() {} #[cfg(unix)] fn unnamed() {}»",
        "f(); #[cfg(target_os = \"none\")] g(); let unused = 1;",
    );
    assert_eliminated(
        "pub struct A; impl A { pub fn method() {} } «pub struct B; impl B { pub fn method() {} }»
        pub trait T { fn member() {} } «trait Unused { fn member() {} } impl Unused for A { fn member() {} }»
        macro_rules! wrap { ($name:ident) => { pub struct $name; } } pub mod made { wrap!(Made); }
        «mod unused { wrap!(Other); }»",
        "#[cfg(target_os = \"none\")] (A::method, made::Made, None::<T>, member);",
    );
    assert_eliminated(
        "pub mod there { #![cfg(target_os = \"none\")] pub fn f() { super::helper() } } fn helper() {}
        pub mod calls { #[cfg(target_os = \"none\")] make!(); } «fn unused() {}»",
        "let f = 1;",
    );
    assert_eliminated(
        "#[cfg(unix)] pub fn f() {} pub fn g() { let unused = 1; } «fn unused() {}»",
        "f(); g()",
    );
}

#[test]
fn keeps_trait_method_that_only_a_new_std_shadows() {
    let isqrt = "pub trait Isqrt { fn isqrt(self) -> u64; } impl Isqrt for u64 { fn isqrt(self) -> u64 { 2 } }";
    assert_eliminated(&format!("{isqrt} «fn unused() {{}}»"), "4_u64.isqrt();");
    assert_eliminated(
        &format!(
            "mod a {{ {isqrt} }} pub mod b {{ use super::a::Isqrt; pub fn f() {{ u64::isqrt(4); }} }}"
        ),
        "b::f();",
    );
    assert_eliminated(
        &format!(
            "mod a {{ {isqrt} }} pub mod b {{ pub fn f() {{ use super::a::*; 4_u64.isqrt(); }} }}"
        ),
        "b::f();",
    );
    let calls = "macro_rules! root { () => { 4_u64.isqrt() } } pub(crate) use root;";
    assert_eliminated(&format!("{isqrt} pub mod m {{ {calls} }}"), "m::root!();");
    assert_eliminated(&format!("«mod a {{ {isqrt} }}» pub fn f() {{ 4_u64.isqrt(); }}"), "f();");
    assert_eliminated(
        &format!("«{isqrt}» pub struct A; impl A {{ pub fn isqrt(self) {{}} }}"),
        "A.isqrt();",
    );
}

#[test]
fn falls_back_if_program_would_change() {
    let dropped = "pub struct A; macro_rules! make { () => { impl Drop for A { fn drop(&mut self) { println!() } } } }
        fn holder() { make!(); }";
    let changed = Some(FallbackReason::ChangedProgram);
    assert_eliminated_after(changed, &format!("{dropped} «fn unused() {{}}»"), "let holder = A;");
    assert_eliminated_after(changed, &format!("{dropped} fn unused() {{}}"), "let _a = A;");
}

#[test]
fn falls_back_if_program_would_not_compile() {
    assert_eliminated_after(
        Some(FallbackReason::CompileError),
        "pub struct A; fn holder() { impl Clone for A { fn clone(&self) -> A { A } } } «fn unused() {}»",
        "let holder = A.clone();",
    );
}

#[test]
fn preserves_source_locations_during_verification() {
    assert_eliminated(
        "«fn unused() {\n\t}» pub fn f() { panic!(\"{} {}\", line!(), column!()) }",
        "f()",
    );
}

#[test]
fn omits_only_broken_dead_items_from_baseline() {
    let broken =
        "pub trait T { fn good() {} «fn bad();» } impl T for u8 { «fn bad() { 1.missing() }» }
        «fn caller() { u8::bad() }»";
    assert_eliminated(broken, "u8::good()");

    let dropped = "pub struct A; trait U { fn holder() { impl Drop for A { fn drop(&mut self) { println!() } } } }";
    assert_eliminated_after(
        Some(FallbackReason::ChangedProgram),
        &format!("{broken} {dropped}"),
        "u8::good(); let (holder, U) = (A, 0);",
    );
    let errors =
        eliminate_in_library("fn unused() { 1.other() } pub fn f() { 1.missing() }", "f()")
            .err()
            .unwrap();
    assert!(errors[0].highlights_identifier("missing"));
}

#[test]
fn removes_uninstantiated_impl_with_the_items_that_only_it_uses() {
    assert_eliminated(
        "pub struct A; «fn helper() -> u8 { 1 }»
        «impl From<A> for u8 { fn from(_: A) -> u8 { helper() } }»
        impl Drop for A { fn drop(&mut self) { println!() } }
        impl std::panic::UnwindSafe for A {}",
        "let _a = A;",
    );
}

#[test]
fn keeps_uninstantiated_impl_that_a_bound_needs_without_fallback() {
    assert_eliminated(
        "pub struct A; «fn unused() {}»
        impl Clone for A { fn clone(&self) -> A { A } }
        pub fn require<T: Clone>(_: T) {}",
        "require(A)",
    );
}

#[test]
fn keeps_uninstantiated_impl_that_cfg_gated_code_may_use() {
    assert_eliminated(
        "pub struct A;
        impl std::ops::Neg for A { type Output = (); fn neg(self) {} }",
        "let a = A; #[cfg(target_os = \"none\")] -a;",
    );
}

#[test]
fn keeps_uninstantiated_impl_that_only_a_new_std_shadows() {
    assert_eliminated(
        "pub trait Isqrt { fn isqrt(self) -> u64; }
        impl Isqrt for u64 { fn isqrt(self) -> u64 { 2 } }",
        "4_u64.isqrt();",
    );
}

#[test]
fn keeps_items_that_only_an_inactive_arm_of_cfg_select_mentions() {
    assert_eliminated(
        "mod other { pub fn f() {} } «fn unused() {}»
        cfg_select! { target_os = \"none\" => { pub use self::other::f; } _ => { pub fn f() {} } }",
        "f()",
    );
}
