//! What all four solutions do with their input and output, through the real binaries.

use checks::{PROBLEMS, build, mazes, root};
use shared::{Cell, Grid, dfs};
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::{LazyLock, mpsc};
use std::time::Duration;

fn command(problem: &str) -> Command {
    static BUILT: LazyLock<[PathBuf; 4]> =
        LazyLock::new(|| PROBLEMS.map(|problem| build(problem, "dev")));
    Command::new(&BUILT[PROBLEMS.iter().position(|&name| name == problem).unwrap()])
}

/// The exit status, stdout and stderr. A program that hangs is killed, and has no status.
fn run(problem: &str, input: impl AsRef<[u8]>) -> (i32, String, String) {
    let mut command = assert_cmd::Command::from_std(command(problem));
    let output =
        command.write_stdin(input.as_ref()).timeout(Duration::from_secs(60)).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

/// Starts `problem` and writes `input`, but leaves its stdin open.
fn type_into(problem: &str, input: &str, stdout: Stdio) -> Child {
    let mut child = command(problem)
        .stdin(Stdio::piped())
        .stdout(stdout)
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
    child
}

/// Reads a line of the child's stdout, and closes it.
fn first_line(child: &mut Child) -> String {
    let stdout = child.stdout.take().unwrap();
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || sender.send(BufReader::new(stdout).lines().next()));
    receiver
        .recv_timeout(Duration::from_secs(60))
        .inspect_err(|_| _ = child.kill())
        .unwrap()
        .unwrap()
        .unwrap()
}

fn sample(problem: &str) -> (String, String) {
    let read = |end| {
        std::fs::read_to_string(root().join(format!("testcases/{problem}/sample.{end}"))).unwrap()
    };
    (read("in"), read("out"))
}

#[track_caller]
fn assert_refused(problem: &str, input: impl AsRef<[u8]>, answers_before: &str, cause: &str) {
    let (status, stdout, stderr) = run(problem, input);
    assert_eq!(
        (status, stdout.as_str(), stderr.lines().count()),
        (2, answers_before, 1),
        "{stderr}"
    );
    assert!(stderr.contains(cause), "{stderr}");
}

#[test]
fn every_way_of_saving_the_sample_gives_its_exact_answer() {
    for problem in PROBLEMS {
        let (input, answer) = sample(problem);
        let mut inputs = vec![
            input.trim_end().to_owned(),
            format!("\u{feff}{input}"),
            format!("{}\u{1a}", input.trim_end()),
        ];
        inputs.extend(
            ["\n", "\r\n", "\r", "\n\n", " \n", " ", "\u{a0}\n"]
                .map(|end| input.replace('\n', end)),
        );
        inputs.extend(["\t", "\u{a0}", "\u{3000}"].map(|space| input.replace(' ', space)));
        inputs.push(input.replace('\n', &"\u{3000}".repeat(30_000)));
        for input in inputs {
            assert_eq!(run(problem, input), (0, answer.clone(), String::new()), "{problem}");
        }
    }
}

#[test]
fn the_answer_comes_on_the_last_enter() {
    for problem in PROBLEMS {
        let (input, answer) = sample(problem);
        let mut child = type_into(problem, &input, Stdio::piped());
        assert_eq!(first_line(&mut child), answer.lines().next().unwrap());
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn bad_input_gets_one_line_that_says_what_and_where() {
    let row = "#........#\n";
    let board = "..........\n".repeat(10);
    for (problem, input, cause) in [
        ("p1605", "", "found the end of the input"),
        ("p1605", "3 3 2\n1 1 3 3\n2 2", "line 3: expected 0 or more for the row of an obstacle"),
        (
            "p1605",
            "3 3 0\r\n0 0 2 2\r\n",
            "line 2: expected 1 to 3 for the row of the start, found \"0\"",
        ),
        (
            "p1605",
            "3 3 1\n1 1 3 3\n\n-1 2\n",
            "line 4: expected 0 or more for the row of an obstacle, found \"-1\"",
        ),
        ("p1605", "3 3 1\r1 1 3 3\r-1 2\r", "for the row of an obstacle, found \"-1\""),
        (
            "p1605",
            "3 3 99999999999999999999999\n1 1 3 3\n",
            "line 1: expected 0 to 18446744073709551615",
        ),
        ("p1605", "4000000000 4000000000 0\n1 1 2 2\n", "maze count"),
        ("p1605", "20 21 0\n1 1 2 2\n", "maze count"),
        ("p1605", "12 12 0\n1 1 12 12\n", "maze count"),
        ("p1238", "2 2\n1 l\n1 1\n1 1\n2 2\n", "line 2: expected a cell (0 or 1), found \"l\""),
        ("p1238", "2 2\n1 1\n1 1\n1 1\n3 2\n", "line 5: expected 1 to 2 for the row of the end"),
        ("p1238", "2 1001\n", "1 to 1000 for the number of columns, found \"1001\""),
        ("p1238", "2.0 2\n", "found \"2.0\""),
        ("poj3984", &"0 0 0 0 2\n".repeat(5), "line 1: expected a cell (0 or 1), found \"2\""),
        ("poj3984", &"0 0 0 0 0 0\n".repeat(5), "line 5: expected the end of the input"),
        (
            "poj3984",
            &format!("{}0", "0 0 0 0 0\n".repeat(5)),
            "line 6: expected the end of the input",
        ),
        ("zoj_maze", &row.repeat(5), "line 6: expected a row of 10 cells (# or .), found the end"),
        ("zoj_maze", &format!("{row}#.......#\n{board}"), "line 2: expected a row of 10 cells"),
        ("zoj_maze", &format!("{row}#...o....#\n{board}"), "found \"#...o....#\""),
    ] {
        assert_refused(problem, input, "", cause);
    }
    assert_refused("zoj_maze", format!("{board}{row}"), "16\n", "line 12");
    assert_refused(
        "zoj_maze",
        [board.as_bytes(), b"\xff\n"].concat(),
        "16\n",
        "line 11: the text is not UTF-8",
    );
    for problem in PROBLEMS {
        assert_refused(problem, b"\xff\xfe2\0 \0", "", "line 1: the text is not UTF-8");
        assert_refused(
            problem,
            format!("\n{}", " ".repeat((16 << 20) + 1)),
            "",
            "line 2: longer than 16 MiB",
        );
    }
}

#[test]
fn leftovers_and_obstacles_outside_get_a_note() {
    for problem in ["p1605", "p1238"] {
        let (input, answer) = sample(problem);
        for leftovers in [&b"7\n"[..], b"\xff"] {
            let (status, stdout, stderr) = run(problem, [input.as_bytes(), leftovers].concat());
            assert_eq!((status, stdout), (0, answer.clone()));
            assert!(stderr.contains("leftover"));
        }
    }
    let note = "note: 2 obstacle(s) outside the grid\n";
    assert_eq!(run("p1605", "2 2 2 1 1 2 2 0 1 1 9999999999"), (0, "2\n".into(), note.into()));
}

#[test]
fn the_recursion_of_p1605_counts_what_the_library_counts() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..300 {
        let rows = random.usize(1..=7);
        let columns = random.usize(1..=6);
        let mut maze = Grid::new(rows, columns).map(|_| random.u8(..100) >= 25);
        let [start, end] =
            [(); 2].map(|()| Cell::new(random.usize(..rows), random.usize(..columns)));
        maze.set_wall(start, false);

        let mut input = format!("{rows} {columns} {}\n", maze.find_all(false).count());
        for cell in [start, end].into_iter().chain(maze.find_all(false)) {
            input += &format!("{} {}\n", cell.row + 1, cell.column + 1);
        }
        let paths = dfs::count_paths(&maze, start, end, u64::MAX).unwrap();
        assert_eq!(run("p1605", &input), (0, format!("{paths}\n"), String::new()), "{input}");
    }
}

#[test]
fn endless_output_starts_at_once_and_a_closed_pipe_ends_it_quietly() {
    let input = mazes::p1238(&Grid::new(14, 14), Cell::new(0, 0), Cell::new(13, 13));
    let mut child = type_into("p1238", &input, Stdio::piped());
    assert!(first_line(&mut child).ends_with("(14,14)"));
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported() {
    for problem in PROBLEMS {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        let output =
            type_into(problem, &sample(problem).0, full.into()).wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(output.stderr.starts_with(b"error: cannot write"));
    }
}

#[cfg(unix)]
#[test]
fn a_path_of_a_million_cells_needs_no_call_stack() {
    // On an open grid, the first path goes right and left through every row.
    let input = mazes::p1238(&Grid::new(1000, 1000), Cell::new(0, 0), Cell::new(999, 0));
    let mut small_stack = assert_cmd::Command::new("sh");
    small_stack.args(["-c", "ulimit -s 1024; \"$0\" | head -n 1"]);
    small_stack.arg(command("p1238").get_program()).write_stdin(input);
    let stdout = String::from_utf8(small_stack.unwrap().stdout).unwrap();
    assert_eq!(stdout.matches('(').count(), 1_000_000);
}
