//! The `maze` command as a user calls it.

use assert_cmd::cargo::cargo_bin_cmd;
use std::fs;
use std::io::Cursor;

const MAZE: &str = "01000\n01010\n00000\n01110\n00000\n";
const ANSWER: &str = "8\n(0,0)->(1,0)->(2,0)->(3,0)->(4,0)->(4,1)->(4,2)->(4,3)->(4,4)\n";

/// Returns the exit status, stdout and stderr.
fn run_maze(arguments: &[&str], input: &str) -> (i32, String, String) {
    let output = cargo_bin_cmd!("maze").args(arguments).write_stdin(input).output().unwrap();
    let decode = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), decode(output.stdout), decode(output.stderr))
}

fn assert_fails(arguments: &[&str], input: &str, expected: i32, cause: &str) {
    let (status, stdout, stderr) = run_maze(arguments, input);
    assert_eq!((status, stdout.as_str(), stderr.lines().count()), (expected, "", 1), "{stderr}");
    assert!(stderr.contains(cause), "{stderr}");
}

#[test]
fn solves_and_counts() {
    assert_eq!(run_maze(&["solve"], MAZE), (0, ANSWER.into(), String::new()));
    for algorithm in ["bfs", "dfs", "bidirectional", "astar"] {
        assert_eq!(
            run_maze(&["solve", "--algorithm", algorithm], "G#.\n..S").1,
            "3\n(1,2)->(1,1)->(1,0)->(0,0)\n"
        );
        assert_fails(&["solve", "--algorithm", algorithm], ".#.", 1, "no path from (0,0) to (0,2)");
    }
    assert_eq!(run_maze(&["solve", "--from", "0,2", "--to", "0,2"], "S#.\n..G").1, "0\n(0,2)\n");
    assert_eq!(run_maze(&["count"], "...\n...\n...").1, "12\n");
    assert_eq!(run_maze(&["count"], ".#."), (0, "0\n".into(), String::new()));
}

#[test]
fn rejects_bad_input_with_one_line() {
    for command in ["solve", "count"] {
        assert_fails(&[command, "--to", "5,0"], MAZE, 2, "the end (5,0) is outside");
        assert_fails(&[command, "--from", "0,1"], MAZE, 2, "the start (0,1) is a wall");
        assert_fails(&[command, "no_such_file"], "", 2, "no_such_file");
        assert_fails(
            &[command, "--format", "p1605", "--from", "0,1"],
            "2 2 0 1 1 2 2",
            2,
            "(0,1) is outside",
        );
        assert_fails(
            &[command, "--format", "p1605", "--from", "1,2"],
            "2 2 1 1 1 2 2 1 2",
            2,
            "the start (1,2) is a wall",
        );
        assert_fails(
            &[command, "--format", "p1238"],
            "2 2\n1 1\n1 x",
            2,
            "line 3: expected 0 to 1 for a cell",
        );
        assert_fails(&[command, "--format", "p1605"], "10001 10000 0 1 1 2 2", 2, "100,000,000");
    }
    assert_fails(
        &["count", "--max-memory", "8MiB"],
        &"..............\n".repeat(14),
        2,
        "--max-memory",
    );
}

#[test]
fn dfs_takes_ten_thousand_open_cells_and_no_more() {
    assert_eq!(run_maze(&["solve", "--algorithm", "dfs"], &".".repeat(10_000)).0, 0);
    assert_fails(&["solve", "--algorithm", "dfs"], &".".repeat(10_001), 2, "bfs");
}

#[test]
fn agrees_with_the_stored_test_cases() {
    let mut checked_count = 0;
    for format in ["p1605", "p1238"] {
        for entry in
            fs::read_dir(format!("{}/../testcases/{format}", env!("CARGO_MANIFEST_DIR"))).unwrap()
        {
            let input = entry.unwrap().path();
            if input.extension().is_none_or(|extension| extension != "in") {
                continue;
            }
            let answer = fs::read_to_string(input.with_extension("out")).unwrap();
            let paths: Vec<_> = answer.split_whitespace().filter(|&line| line != "-1").collect();
            let count =
                if format == "p1605" { paths[0].to_owned() } else { paths.len().to_string() };
            let run =
                |command| run_maze(&[command, "--format", format, input.to_str().unwrap()], "");
            assert_eq!(run("count").1.trim(), count, "{input:?}");

            let (status, stdout, _) = run("solve");
            assert_eq!(status, i32::from(count == "0"), "{input:?}");
            if let (Some((moves, path)), "p1238") = (stdout.trim().split_once('\n'), format) {
                assert!(paths.contains(&path), "{input:?}");
                assert_eq!(
                    paths.iter().map(|path| path.matches("->").count()).min(),
                    moves.parse().ok()
                );
            }
            checked_count += 1;
        }
    }
    assert!(checked_count > 0);
}

#[test]
fn reports_the_assumptions_of_the_parser() {
    for command in ["solve", "count"] {
        assert!(run_maze(&[command], "010").2.contains("1 was taken as the wall"));
        assert!(!run_maze(&[command, "--wall", "1"], "010").2.contains("taken"));
        assert_eq!(run_maze(&[command], "000").2, "");
        let described = "read 2 rows and 3 columns with 2 wall(s) ('-1'), from (0,0) to (1,2)\n";
        assert_eq!(run_maze(&[command, "--wall=-1"], "0 -1 -1\n0 0 0").2, described);
        assert!(
            run_maze(&[command], "type octile\nheight 1\nwidth 2\nmap\n..").2.contains("four-way")
        );
    }
}

#[test]
fn draws_the_path_and_the_visited_cells() {
    let drawn = format!("{ANSWER}S#oo.\n*#o#o\n*oooo\n*###o\n****G\n");
    assert_eq!(run_maze(&["solve", "--draw"], MAZE), (0, drawn, "visited 18 cells\n".into()));
    let stderr = "visited 2 cells\nno path from (0,0) to (0,3)\n";
    assert_eq!(run_maze(&["solve", "--draw"], "..#."), (1, "So#G\n".into(), stderr.into()));
}

#[test]
fn dfs_reports_its_repeated_visits() {
    // It goes down and around to the end, and then finds the way to the right.
    assert_eq!(
        run_maze(&["solve", "--draw", "--algorithm", "dfs"], "SG\n..").2,
        "visited 4 cells in 5 steps\n"
    );
}

#[test]
fn an_unknown_symbol_is_rejected_without_a_guess_until_a_flag_defines_it() {
    let (status, _, message) = run_maze(&["solve"], "S00\n110\nX00");
    assert!(status == 2 && message.contains("5 of '0', 2 of '1', 1 of 'S', 1 of 'X'"), "{message}");
    assert!(message.ends_with("with --wall, --open, --from and --to\n"));
    assert_fails(&["solve", "--wall", "#"], "S$#\n...", 2, "'$'");
    assert_eq!(
        run_maze(&["solve", "--open", "$"], "S$#\n#..").1,
        "3\n(0,0)->(0,1)->(1,1)->(1,2)\n"
    );
}

#[test]
fn the_image_shades_by_visit_order_and_replaces_only_an_image_from_maze() {
    let directory = tempfile::tempdir().unwrap();
    let file = directory.path().join("out.png");
    let arguments = ["solve", "--image", file.to_str().unwrap()];
    assert_eq!(run_maze(&arguments, MAZE).1, ANSWER);
    assert_eq!(run_maze(&arguments, ".#....S....G").2, "visited 10 cells\n");

    let mut decoder = png::Decoder::new(Cursor::new(fs::read(&file).unwrap()));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let (width, height) = reader.info().size();
    assert_eq!(width, 12 * height);
    let row = reader.next_row().unwrap().unwrap();
    let colours: Vec<_> = row.data().chunks(3).step_by(height as usize).collect();
    assert!(colours[2..6].is_sorted_by(|further, nearer| further < nearer));
    // Open, wall, four shades, start, path and end.
    assert_eq!(std::collections::HashSet::<_>::from_iter(colours).len(), 9);

    let mut photo = Vec::new();
    png::Encoder::new(&mut photo, 1, 1).write_header().unwrap().write_image_data(&[0]).unwrap();
    for other in [MAZE.as_bytes(), &photo] {
        fs::write(&file, other).unwrap();
        assert_fails(&arguments, MAZE, 2, "not overwritten");
        assert_eq!(fs::read(&file).unwrap(), other);
    }
}

#[test]
fn notes_the_ignored_parts_of_a_judges_input() {
    let notes = "note: 1 obstacle(s) outside the grid\nnote: line 3: leftover input ignored\n";
    let output = run_maze(&["count", "--format", "p1605"], "2 2 1\n1 1 2 2 3 1\n7");
    assert_eq!(output, (0, "2\n".into(), notes.into()));
}
