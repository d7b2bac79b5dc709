//! Each solution in release, bundled, as judged and through `cargo run`, beside an empty Rust program.

use crate::timing::{self, file, heading, peak_megabytes, race, show};
use checks::{PROBLEMS, build, cargo, mazes, root};
use shared::{Cell, Grid};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

fn compile(source: &Path) -> PathBuf {
    let program = source.with_extension(std::env::consts::EXE_EXTENSION);
    let mut rustc = Command::new("rustc");
    assert!(
        rustc
            .args(["-C", "opt-level=2", "--edition=2024", "-o"])
            .args([&program, source])
            .status()
            .unwrap()
            .success()
    );
    program
}

fn large_inputs(problem: &str) -> Vec<(&'static str, String)> {
    let corners = |grid: Grid| mazes::p1238(&grid, Cell::new(0, 0), mazes::last_cell(&grid));
    let mut random = fastrand::Rng::with_seed(1);
    let mut boards = |count| {
        let mut row = || {
            format!(
                "#{}#\n",
                [(); 8].map(|()| if random.u8(..100) < 15 { "#" } else { "." }).concat()
            )
        };
        (0..count)
            .map(|_| format!("#.########\n{}########.#\n", [(); 8].map(|()| row()).concat()))
            .collect()
    };
    match problem {
        "p1605" => vec![("open 6x6", "6 6 0 1 1 6 6".to_owned())],
        "p1238" => {
            vec![("open 6x6", corners(Grid::new(6, 6))), ("snake 997", corners(mazes::snake(997)))]
        }
        "zoj_maze" => {
            vec![("100,000 boards", boards(100_000)), ("1,000,000 boards", boards(1_000_000))]
        }
        _ => Vec::new(),
    }
}

pub fn run() {
    let directory = tempfile::tempdir().unwrap();
    let source = directory.path().join("empty.rs");
    fs::write(&source, "fn main() {}").unwrap();
    let empty = compile(&source);

    heading(
        "Input | Release | Memory | Bundle | As judged | Dev build | `cargo run` | Empty program",
    );
    let mut sizes = Vec::new();
    for problem in PROBLEMS {
        let source = directory.path().join(format!("{problem}.rs"));
        assert!(
            cargo(&format!("judge bundle {problem} -o"))
                .arg(&source)
                .output()
                .unwrap()
                .status
                .success()
        );
        let release = build(problem, "release");
        // The judge has just built it, in a profile of its own.
        let judged =
            release.parent().unwrap().with_file_name("judge").join(release.file_name().unwrap());
        let programs = [release, compile(&source), judged, build(problem, "dev"), empty.clone()];
        let [release, bundle, judged, dev, empty] = programs.map(Command::new);
        let mut commands =
            [release, bundle, judged, dev, cargo(&format!("run -p {problem}")), empty];

        let sample =
            fs::read_to_string(root().join("testcases").join(problem).join("sample.in")).unwrap();
        for (name, input) in [("sample", sample)].into_iter().chain(large_inputs(problem)) {
            let input = file(&input);
            let times: [_; 6] = race(|which| timing::run(&mut commands[which], Some(input.path())));
            let memory = peak_megabytes(&commands[0], input.path());
            let [release, others @ ..] = times.map(show);
            println!(
                "| `{problem}` {name} | {release} | {memory:.1} MB | {} |",
                others.join(" | ")
            );
        }
        let bundle = fs::read_to_string(&source).unwrap();
        sizes.push(format!("| `{problem}` | {} | {} |", bundle.len(), bundle.lines().count()));
    }
    println!();
    heading("Bundle | Bytes | Lines");
    println!("{}", sizes.join("\n"));
}
