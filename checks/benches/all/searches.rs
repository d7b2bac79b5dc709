//! The shortest-path searches beside the `pathfinding` crate.

use crate::peer;
use crate::timing::{file, heading, race, run, show};
use checks::mazes;
use shared::{Cell, Grid};
use std::process::Command;

type Search = fn(&Grid, Cell, Cell) -> Option<Vec<Cell>>;

const SEARCHES: [(&str, Search); 3] = [
    ("bfs", shared::bfs::shortest_path),
    ("bidirectional", shared::bidirectional::shortest_path),
    ("astar", shared::astar::shortest_path),
];

fn usual(side: usize) -> [(String, Grid); 3] {
    let all = [
        ("open", Grid::new(side, side)),
        ("20% walls", mazes::random(side, side, 20, 1)),
        ("perfect", mazes::perfect(side)),
    ];
    all.map(|(name, grid)| (format!("{name} {side}"), grid))
}

fn unusual() -> [(String, Grid); 6] {
    let all = [
        ("rooms 1501", mazes::rooms(1501)),
        ("spiral 1501", mazes::spiral(1501)),
        ("snake 1501", mazes::snake(1501)),
        ("no path 1501", mazes::no_path(1501)),
        ("4 x 500,000", Grid::new(4, 500_000)),
        ("500,000 x 4", Grid::new(500_000, 4)),
    ];
    all.map(|(name, grid)| (name.to_owned(), grid))
}

/// `time` gives our seconds and the peer's, for a maze, its end, its picture and a search.
fn compare(
    all: impl IntoIterator<Item = (String, Grid)>,
    time: impl Fn(&Grid, Cell, &str, (&str, Search)) -> [f64; 2],
) {
    heading("Maze | BFS | Bidirectional | A*");
    let (mut logarithms, mut count) = ([0.0; 3], 0.0);
    for (name, grid) in all {
        let picture = mazes::text(&grid, ".", "#");
        let middle = Cell::new(grid.rows() / 2, grid.columns() / 2);
        let end = if name.starts_with("spiral") { middle } else { mazes::last_cell(&grid) };
        print!("| {name} |");
        for (search, sum) in SEARCHES.into_iter().zip(&mut logarithms) {
            let [ours, theirs] = time(&grid, end, &picture, search);
            print!(" {}, {:.1}× |", show(ours), theirs / ours);
            *sum += (theirs / ours).ln();
        }
        println!();
        count += 1.0;
    }
    println!(
        "| **geometric mean** |{}\n",
        logarithms.map(|sum| format!(" **{:.1}×** |", (sum / count).exp())).concat()
    );
}

pub fn calls() {
    let time = |grid: &Grid, end: Cell, picture: &str, (name, search): (&str, Search)| {
        let theirs = peer::Maze::parse(picture.as_bytes());
        let mut lengths = [None; 2];
        let times = race(|which| {
            lengths[which] = match which {
                0 => search(grid, Cell::new(0, 0), end).map(|path| path.len()),
                _ => theirs.search(name, end).map(|path| path.len()),
            }
        });
        assert_eq!(lengths[0], lengths[1]);
        times
    };
    compare([64, 512, 4000].into_iter().flat_map(usual), time);
    compare(unusual(), time);

    heading("DFS on 10,000 open cells | Time");
    for (name, grid) in [
        ("open 100", Grid::new(100, 100)),
        ("no path 100", mazes::no_path(100)),
        ("4 x 2,500", Grid::new(4, 2500)),
    ] {
        let end = mazes::last_cell(&grid);
        let [time] = race(|_| shared::dfs_shortest::shortest_path(&grid, Cell::new(0, 0), end));
        println!("| {name} | {} |", show(time));
    }
}

pub fn commands() {
    let maze = checks::build("maze", "release");
    let time = |_: &Grid, end: Cell, picture: &str, (name, _): (&str, Search)| {
        let picture = file(picture);
        let mut commands = [Command::new(&maze), Command::new(std::env::current_exe().unwrap())];
        let end = format!("{},{}", end.row, end.column);
        commands[0].args(["solve", "--algorithm", name, "--to", &end]).arg(picture.path());
        commands[1].args(["--peer", name, &end]).arg(picture.path());
        race(|which| run(&mut commands[which], None))
    };
    compare(usual(1501), time);
    compare(unusual(), time);
}
