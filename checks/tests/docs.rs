//! Compiles and runs every Rust snippet of the manual.

use checks::{cargo, root};
use std::fs;
use std::path::Path;

/// The items and variables that a snippet without `fn main` may use.
const PRELUDE: &str = r##"
use shared::{Cell, Direction, Grid, astar, bfs, bidirectional, dfs};
let maze = Grid::from(vec![b"...#".to_vec(), b"....".to_vec()]).with_walls(b"#");
let (start, end) = (Cell::new(0, 0), Cell::new(1, 3));
let mud = maze.map(|_| 2_u64);
let (count, mut random) = (0, fastrand::Rng::with_seed(1));
"##;

/// An expression to print after a snippet, stdin, and the expected stdout.
type Check = (&'static str, &'static str, &'static str);

/// The checks of each page, in the order of its snippets. The maze of `PRELUDE` has four simple
/// paths: three of 4 moves, and one of 6.
const PAGES: [(&str, &[Check]); 4] = [
    (
        "library",
        &[
            ("", "2 3\nA#B\n...", "DRRU\n"),
            ("search.goal.unwrap().1", "", "2\n"),
            ("search.goal.unwrap().1", "", "12\n"),
            ("path.unwrap().len()", "", "5\n"),
            ("path_count", "", "4\n"),
            (
                "",
                "",
                "7 cells, 0 shared\n5 cells, 3 shared\n5 cells, 1 shared\n5 cells, 2 shared\n",
            ),
            ("", "2 3\n.#.\n...", "3\n"),
        ],
    ),
    // OEIS A007764.
    ("searches", &[("", "4 4\n....\n....\n....\n....", "184\n")]),
    ("new-problem", &[("", "4\n2 -3 4 1", "5\n"), ("", "", "0\n"), ("", "4\n2 -3 4 1", "5\n")]),
    ("bundles", &[("row_count", "7 9", "7\n")]),
];

fn extract_snippets(path: &Path) -> Vec<String> {
    let page = fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    let blocks = page.split("```rust\n").skip(1);
    blocks.map(|block| block.split_once("```").unwrap().0.to_owned()).collect()
}

fn create_program(snippet: &str, expression: &str) -> String {
    if snippet.contains("fn main") {
        return snippet.to_owned();
    }
    let epilogue = if expression.is_empty() {
        String::new()
    } else {
        format!("println!(\"{{}}\", {expression});")
    };
    format!("#![allow(unused)]\nfn main() {{ {PRELUDE} {{ {snippet} {epilogue} }} }}")
}

#[test]
fn the_snippets_of_the_manual_print_the_expected_output() {
    let package = Path::new(env!("CARGO_TARGET_TMPDIR")).join("snippets");
    let source_directory = package.join("src/bin");
    _ = fs::remove_dir_all(&source_directory);
    fs::create_dir_all(&source_directory).unwrap();
    let manifest = format!(
        "package = {{ name = 'snippets', edition = '2024' }}
        [workspace]
        [dependencies]
        maze-shared.path = {:?}
        proconio = '*'
        fastrand = '*'",
        root().join("shared")
    );
    fs::write(package.join("Cargo.toml"), manifest).unwrap();
    fs::copy(root().join("Cargo.lock"), package.join("Cargo.lock")).unwrap();

    let mut runs = Vec::new();
    for entry in fs::read_dir(root().join("docs")).unwrap() {
        let path = entry.unwrap().path();
        let Some(page) = path.file_name().unwrap().to_str().unwrap().strip_suffix(".md") else {
            continue;
        };
        let checks = PAGES.iter().find(|entry| entry.0 == page).map_or_default(|entry| entry.1);
        let snippets = extract_snippets(&path);
        assert_eq!(snippets.len(), checks.len(), "`PAGES` must list each snippet of {page}.md");
        for (index, (snippet, &(expression, stdin, stdout))) in
            snippets.iter().zip(checks).enumerate()
        {
            let name = format!("{page}_{index}");
            fs::write(
                source_directory.join(format!("{name}.rs")),
                create_program(snippet, expression),
            )
            .unwrap();
            runs.push((name, stdin, stdout));
        }
    }
    let mut build = cargo("build --offline --target-dir target");
    build.current_dir(&package);
    assert_cmd::Command::from_std(build).assert().success();
    for (name, stdin, stdout) in runs {
        let mut program = assert_cmd::Command::new(package.join("target/debug").join(name));
        program.write_stdin(stdin).assert().success().stdout(stdout);
    }
}

#[test]
fn the_snippet_of_the_readme_is_part_of_zoj_maze() {
    let remove_spaces = |text: &str| text.split_whitespace().collect::<String>();
    let solution = fs::read_to_string(root().join("zoj_maze/src/main.rs")).unwrap();
    let [snippet] = &extract_snippets(&root().join("README.md"))[..] else {
        panic!("expected one snippet")
    };
    assert!(remove_spaces(&solution).contains(&remove_spaces(snippet)));
}
