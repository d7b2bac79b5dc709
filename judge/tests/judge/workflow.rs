//! Sequences of commands, most of them in a copy of this repository.

use crate::fixture::TestWorkspace;

/// The steps of docs/new-problem.md, on the maximum subarray sum.
#[test]
#[ignore = "slow"]
fn follows_tutorial_from_new_to_bundle() {
    let workspace = TestWorkspace::copy_repository();
    workspace.run_judge(&["new", "tutorial"]).assert_exit(0, &[]);
    workspace.run_judge(&["test", "tutorial"]).assert_exit(2, &["still empty", "no test cases"]);
    workspace.add_test_case("tutorial/sample", "4\n2 -3 4 1\n", "5\n");
    workspace.run_judge(&["test", "tutorial"]).assert_exit(1, &["WA "]);

    // This is wrong if every number is negative.
    let main = "tutorial/src/main.rs";
    let solution = "let (mut sum, mut best) = (0, 0);
        for number in numbers { sum = number.max(sum + number); best = best.max(sum); }
        println!(\"{}\", [best].iter().join(\"\"));";
    workspace.replace_text(main, "println!(\"{}\", numbers.iter().join(\" \"));", solution);
    workspace.run_judge(&["test", "tutorial"]).assert_exit(0, &["1 passed"]);

    let stress = ["stress", "tutorial", "--seed", "1", "--rounds", "50"];
    workspace.run_judge(&stress).assert_exit(2, &["the generator failed"]);
    let generator =
        "println!(\"{count}\"); (0..count).for_each(|_| println!(\"{}\", random.i64(-9..=9))); //";
    workspace.replace_text("tutorial/examples/generate.rs", "todo!", generator);
    workspace.run_judge(&stress).assert_exit(2, &["the brute force failed"]);
    let brute_force = "proconio::input! { numbers: [i64] }
        let windows = (1..=numbers.len()).flat_map(|length| numbers.windows(length));
        println!(\"{}\", windows.map(|window| window.iter().sum::<i64>()).max().unwrap()); //";
    workspace.replace_text("tutorial/examples/brute.rs", "todo!", brute_force);
    let report = ["input:\n      1\n      -", "--seed 1", "found:    0", "stress_1.in"];
    workspace.run_judge(&stress).assert_exit(1, &report);
    assert_eq!(
        workspace.run_judge(&["bundle", "tutorial"]).assert_exit(1, &["stress_1"]).stdout,
        ""
    );

    workspace.replace_text(main, "(0, 0)", "(0, i64::MIN)");
    workspace.run_judge(&stress).assert_exit(0, &["50 rounds passed"]);
    let output = workspace.run_judge(&["bundle", "tutorial"]).assert_exit(0, &["2 case(s) passed"]);
    assert!(!output.stdout.contains("mod shared"));
}

#[test]
fn applies_file_io_in_test_bundle_and_run() {
    let solution = "fn main() { std::fs::copy(\"a.in\", \"a.out\").unwrap(); }";
    let workspace = TestWorkspace::with_problem("alpha", solution);
    workspace.add_config("alpha", "input-file = 'a.in'\noutput-file = 'a.out'");
    workspace.add_test_case("alpha/1", "7", "7");
    workspace.run_judge(&["test"]).assert_exit(0, &["1 passed"]);
    workspace.run_judge(&["bundle", "alpha"]).assert_exit(0, &["1 case(s) passed"]);
    assert_eq!(
        workspace.run_judge(&["run", "testcases/alpha/1.in"]).assert_exit(0, &[]).stdout,
        "7"
    );
    assert!(!workspace.get_path("a.out").exists());
}

#[test]
#[ignore = "slow"]
fn stress_finds_wrong_direction_order_within_nine_cells() {
    let workspace = TestWorkspace::copy_repository();
    workspace.replace_text(
        "p1238/src/main.rs",
        "[Left, Up, Right, Down]",
        "[Up, Left, Right, Down]",
    );
    workspace.run_judge(&["stress", "p1238", "--seed", "7"]).assert_exit(1, &["WA "]);
    let input = workspace.read_file("testcases/p1238/stress_1.in");
    let sides = input.split_whitespace().take(2).map(|side| side.parse::<u32>().unwrap());
    assert!(sides.product::<u32>() <= 9);
}

/// Returns a copy of the repository with the new problem `alpha`.
fn create_repository_with_problem(url: &str) -> TestWorkspace {
    let workspace = TestWorkspace::copy_repository();
    workspace.run_judge(&["new", "alpha", url]).assert_exit(0, &[]);
    workspace
}

/// Bundles `solution` into `bundle.rs`, and returns that file.
fn bundle_solution(workspace: &TestWorkspace, solution: &str, flags: &[&str]) -> String {
    workspace.write_file("alpha/src/main.rs", solution);
    workspace
        .run_judge(&[&["bundle", "alpha", "-o", "bundle.rs"], flags].concat())
        .assert_exit(0, &[]);
    workspace.read_file("bundle.rs")
}

#[test]
#[ignore = "slow"]
fn bundles_only_the_called_search_for_old_rustc() {
    let workspace = create_repository_with_problem("");
    workspace.add_test_case("alpha/sample", "2 3\n.#.\n...", "3\n");
    for search in ["bfs", "dfs_shortest", "bidirectional", "astar"] {
        let solution = include_str!("../programs/fewest_moves.rs").replace("astar", search);
        let bundle = bundle_solution(&workspace, &solution, &[]);
        for module in ["dfs_shortest", "bidirectional", "astar", "dfs", "dijkstra", "itertools"] {
            assert_eq!(bundle.contains(&format!("mod {module} {{")), module == search, "{module}");
        }
        for edition in ["2015", "2018"] {
            workspace.compile_with_old_rustc("bundle.rs", edition);
        }
    }
}

#[test]
#[ignore = "slow"]
fn bundles_every_example_for_old_rustc() {
    let workspace = create_repository_with_problem("");
    for example in std::fs::read_dir(workspace.get_path("shared/examples")).unwrap() {
        let solution = std::fs::read_to_string(example.unwrap().path()).unwrap();
        bundle_solution(&workspace, &solution, &["--skip-cases"]);
        workspace.compile_with_old_rustc("bundle.rs", "2018");
    }
}

#[test]
#[ignore = "slow"]
fn library_iterators_capture_no_lifetime_in_edition_2024() {
    let solution = "fn main() { let mut grid = shared::Grid::new(2, 2);
        for cell in grid.cells() { for to in grid.neighbours(cell, &shared::EIGHT_MOVES) { grid[to] = false } } }";
    let workspace = create_repository_with_problem("");
    bundle_solution(&workspace, solution, &["--skip-cases"]);
    workspace.compile_with_old_rustc("bundle.rs", "2018");
}

#[test]
#[ignore = "slow"]
fn small_programs_fit_source_limit_of_pta() {
    let workspace = create_repository_with_problem("https://pintia.cn/problem-sets/1");
    for path in ["zoj_maze/src/main.rs", "shared/examples/labyrinth.rs", "shared/examples/rooms.rs"]
    {
        let bundle = bundle_solution(&workspace, &workspace.read_file(path), &["--skip-cases"]);
        assert!(bundle.len() <= 16_000 && bundle.contains("mod bfs"), "{path}");
    }
}

#[test]
#[ignore = "slow"]
fn library_output_interleaves_with_println() {
    let workspace = create_repository_with_problem("");
    let solution = "fn main() {
        shared::io::run(|_, output| { write!(output, \"a\"); println!(\"b\"); writeln!(output, \"c\"); println!(\"d\") });
    }";
    workspace.write_file("alpha/src/main.rs", solution);
    workspace.add_test_case("alpha/sample", "7", "ab\nc\nd\n");
    workspace.run_judge(&["test", "alpha"]).assert_exit(0, &[]);
}

#[test]
#[ignore = "slow"]
fn library_readers_report_errors_outside_io_run() {
    let workspace = create_repository_with_problem("");
    let solution = "fn main() { proconio::input!(_n: with shared::read::Number(\"n\", 1, 5)); }";
    workspace.write_file("alpha/src/main.rs", solution);
    workspace.add_test_case("alpha/sample", "7", "");
    let report = ["exit status: 2", "error: expected 1 to 5 for n, found \"7\""];
    workspace.run_judge(&["test", "alpha"]).assert_exit(1, &report);
}
