use super::*;

/// Expands the first of `files`, with the feature `on`.
fn try_expand_files(files: &[(&str, &str)]) -> Result<String> {
    let directory = tempfile::tempdir()?;
    for (name, source) in files {
        let path = directory.path().join(name);
        fs::create_dir_all(path.with_file_name(""))?;
        fs::write(path, source)?;
    }
    let cfg_set = CfgSet(vec!["feature=\"on\"".to_owned()]);
    expand_file(&directory.path().join(files[0].0), directory.path(), &cfg_set)
}

fn expand_source(source: &str) -> String {
    try_expand_files(&[("lib.rs", source)]).unwrap()
}

#[test]
fn inlines_module_files() {
    let actual = try_expand_files(&[
        ("lib.rs", "mod a;\n#[path = \"other.rs\"]\nmod c;\nchoose! { if x { mod d; } }"),
        ("a.rs", "\u{feff}mod b;\r\n"),
        ("a/b/mod.rs", "fn b() {}"),
        ("other.rs", "fn c() {}"),
        ("d.rs", "fn d() {}"),
    ]);
    let a = "mod a {\n    mod b {\n        fn b() {}\n    }\n}";
    let d = "choose! { if x { mod d {\n    fn d() {}\n} } }";
    assert_eq!(actual.unwrap(), format!("{a}\nmod c {{\n    fn c() {{}}\n}}\n{d}"));
}

#[test]
fn inlines_modules_of_file_that_is_one_macro_invocation() {
    let actual = try_expand_files(&[("lib.rs", "choose! { mod a; }"), ("a.rs", "fn f() {}")]);
    assert!(actual.unwrap().contains("fn f()"));
}

#[test]
fn inlines_included_files() {
    let actual = try_expand_files(&[
        ("lib.rs", "include!(\"f.rs\");const A: T = (include!(\"e\"), std::include_str!(\"e\"));"),
        ("f.rs", "fn f() {}"),
        ("e", "1 + 2"),
    ]);
    assert_eq!(actual.unwrap(), "fn f() {}\nconst A: T = ((1 + 2\n), \"1 + 2\");");
}

#[test]
fn evaluates_features_and_keeps_other_predicates() {
    let source = "#[cfg(feature = \"on\")]\nfn a() { cfg!(feature = \"off\") }\n\
        #[cfg(test)]\nmod tests;\n#[cfg(all(unix, feature = \"on\"))]\nfn b() {}\n";
    assert_eq!(
        expand_source(source),
        "fn a() { cfg!(any()) }\n#[cfg(all(unix, all()))]\nfn b() {}\n"
    );
}

#[test]
fn removes_cfg_disabled_items_in_impls_and_traits() {
    let item = "#[cfg(any(test, all(unix, feature = \"off\")))] fn f() {}";
    let actual = expand_source(&format!("{item} impl A {{ {item} }} trait T {{ {item} }}"));
    assert_eq!(actual.replace(' ', ""), "implA{}traitT{}");
}

#[test]
fn removes_file_with_disabling_inner_attribute() {
    assert_eq!(expand_source("#![cfg(test)]\n#[cfg(feature = \"on\")] mod missing;\n"), "");
}

#[test]
fn rewrites_only_cfg_predicates() {
    let source = "m!(#[cfg(test)] a, cfg(feature = \"on\")); fn f() { cfg!(test); 1 + cfg(test); m!(test); }";
    let expected =
        "m!(#[cfg(any())] a, cfg(all())); fn f() { cfg!(any()); 1 + cfg(test); m!(test); }";
    assert_eq!(expand_source(source), expected);
}

fn expand_conditional_path(predicate: &str) -> Result<String> {
    let source = format!("#[cfg_attr({predicate}, path = \"b.rs\")]\nmod a;");
    try_expand_files(&[
        ("lib.rs", &source),
        ("a.rs", "fn by_name() {}"),
        ("b.rs", "fn by_path() {}"),
    ])
}

#[test]
fn selects_module_path_by_feature() {
    assert!(expand_conditional_path("feature = \"on\"").unwrap().contains("by_path"));
    assert!(expand_conditional_path("test").unwrap().contains("by_name"));
}

#[test]
fn rejects_platform_dependent_module_path() {
    let error = expand_conditional_path("unix").unwrap_err();
    assert!(
        error
            .to_string()
            .ends_with("lib.rs: the `path` of `mod a` depends on the judge's platform")
    );
}

#[test]
fn inlines_selected_arm_of_cfg_select() {
    for (source, expected) in [
        (
            "cfg_select! { test => { fn a() {} } feature = \"on\" => {fn b() {}} _ => {} }",
            "fn b() {}",
        ),
        (
            "std::cfg_select!(_ => {cfg_select! { _ => {fn a() {}} }}); fn b() {}",
            "fn a() {} fn b() {}",
        ),
        (
            "const A: u8 = 2 * cfg_select! { test => f::<A, B>(), _ => 1 + 1, };",
            "const A: u8 = 2 * { 1 + 1 };",
        ),
        (
            "fn f() { cfg_select! { _ => {let a = 1; g()} } h(cfg_select! { _ => {a} }) }",
            "fn f() { let a = 1; g(); h({ {a} }) }",
        ),
    ] {
        assert_eq!(expand_source(source), expected);
    }
}

#[test]
fn keeps_arms_of_cfg_select_that_the_judge_decides() {
    let source = "cfg_select! {test => {a!();}all(unix, feature = \"on\") => {b!();}feature = \"on\" => {c!();}_ => {d!();}}";
    assert_eq!(expand_source(source), "cfg_select! {all(unix, all()) => {b!();}all() => {c!();}}");
}
