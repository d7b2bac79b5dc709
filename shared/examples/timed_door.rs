//! HDU 1010: reach a door at the very second it opens. <https://acm.hdu.edu.cn/showproblem.php?pid=1010>
//!
//! Lesson: backtracking, and the pruning that makes it fast enough.

use proconio::input;
use proconio::marker::Bytes;
use shared::dfs::{self, Decision};
use shared::{Direction, Grid};

fn main() {
    loop {
        input! { rows: usize, _columns: usize, time: usize, picture: [Bytes; rows] }
        if rows == 0 {
            return;
        }
        println!("{}", if can_escape(&Grid::from(picture), time) { "YES" } else { "NO" });
    }
}

fn can_escape(picture: &Grid<u8>, time: usize) -> bool {
    let maze = picture.with_walls(b"X");
    let start = picture.find(b'S').unwrap();
    let door = picture.find(b'D').unwrap();

    // Each move changes the colour of the cell, as on a chessboard. That fixes whether the time is
    // even or odd, and how many open cells of each colour the path needs.
    let colour = |cell| start.manhattan(cell) % 2;
    let open_cells = |wanted| maze.find_all(true).filter(|&cell| colour(cell) == wanted).count();
    let has_enough_cells = open_cells(0) > time / 2 && open_cells(1) >= time - time / 2;
    if colour(door) != time % 2 || !has_enough_cells {
        return false;
    }

    let escape = dfs::walk(
        &maze,
        start,
        |cell, next| next.extend(maze.neighbours(cell, &Direction::ALL)),
        |path| {
            let moves = path.len() - 1;
            let here = path[moves];
            if here == door && moves == time {
                Decision::Stop
            } else if here == door || moves + here.manhattan(door) > time {
                Decision::Prune
            } else {
                Decision::GoOn
            }
        },
    );
    escape.is_some()
}
