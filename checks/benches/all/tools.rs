//! `maze` on large inputs, `maze count`, and `cargo judge`.

use crate::timing::{file, heading, peak_megabytes, race, run, show};
use checks::{build, cargo, mazes};
use shared::Grid;
use std::path::Path;
use std::process::Command;

fn measure(maze: &Path, name: &str, text: &str, arguments: &[&str]) {
    let input = file(text);
    let mut command = Command::new(maze);
    command.args(arguments);
    let [time] = race(|_| run(&mut command, Some(input.path())));
    println!("| {name} | {} | {:.0} MB |", show(time), peak_megabytes(&command, input.path()));
}

pub fn large() {
    let maze = build("maze", "release");
    let image = file("");
    heading("`maze solve` | Time | Memory");
    let picture = mazes::text(&mazes::no_path(10_000), ".", "#");
    for algorithm in ["bfs", "bidirectional", "astar"] {
        measure(
            &maze,
            &format!("no path 10,000, {algorithm}"),
            &picture,
            &["solve", "--algorithm", algorithm],
        );
    }
    measure(&maze, "snake 4001", &mazes::text(&mazes::snake(4001), ".", "#"), &["solve"]);
    let picture = mazes::text(&mazes::random(1000, 1000, 20, 1), ".", "#");
    let arguments = ["solve", "--animation", image.path().to_str().unwrap()];
    measure(&maze, "20% walls 1000, `--animation`", &picture, &arguments);
    for side in [1501, 10_000] {
        let grid = mazes::random(side, side, 20, 1);
        let picture = mazes::text(&grid, ".", "#");
        let name = format!("20% walls {side}");
        measure(&maze, &name, &picture, &["solve"]);
        measure(&maze, &format!("{name}, as CSV"), &mazes::text(&grid, "0,", "1,"), &["solve"]);
        measure(&maze, &format!("{name}, `--draw`"), &picture, &["solve", "--draw"]);
        measure(
            &maze,
            &format!("{name}, `--image`"),
            &picture,
            &["solve", "--image", image.path().to_str().unwrap()],
        );
    }
}

pub fn count() {
    let maze = build("maze", "release");
    let count = |name: &str, grid: Grid, flags: &[&str]| {
        measure(&maze, name, &mazes::text(&grid, ".", "#"), &[&["count"], flags].concat());
    };
    heading("`maze count` | Time | Memory");
    for (rows, columns) in
        [(14, 14), (15, 15), (16, 16), (17, 17), (2, 3000), (30_000, 2), (8, 3000)]
    {
        count(&format!("open {rows} x {columns}"), Grid::new(rows, columns), &[]);
    }
    count("open 14 x 14, inner endpoints", Grid::new(14, 14), &["--from", "3,3", "--to", "10,10"]);
    count("10% walls 18", mazes::random(18, 18, 10, 1), &[]);
    count("25% walls 30", mazes::random(30, 30, 25, 1), &[]);
    count("perfect 1001", mazes::perfect(1001), &[]);
    count("spiral 3001", mazes::spiral(3001), &["--to", "1500,1500"]);
}

pub fn judge() {
    heading("Command, with nothing to rebuild | Time");
    for words in
        ["test", "test p1238", "bundle p1238", "stress p1238 --seed 1", "stress zoj_maze --seed 1"]
    {
        let mut command = cargo(&format!("judge {words}"));
        assert!(command.output().unwrap().status.success());
        let [time] = race(|_| run(&mut command, None));
        println!("| `cargo judge {words}` | {} |", show(time));
    }
}
