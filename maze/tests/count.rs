//! The frontier DP against backtracking, published counts and its own symmetries.

use maze::Maze;
use num_bigint::BigUint;
use shared::{Cell, Grid};
use std::ops::Range;

fn count_paths(maze: &Maze) -> BigUint {
    maze::count::count_paths(maze, 1 << 30, |_| {}).unwrap()
}

fn count_open_grid(row_count: usize, column_count: usize) -> BigUint {
    count_paths(&Maze::new(Grid::new(row_count, column_count)))
}

fn generate_maze(
    random: &mut fastrand::Rng,
    row_count: usize,
    column_count: usize,
    wall_percent: u8,
) -> Maze {
    let mut maze = Maze::new(Grid::new(row_count, column_count));
    for cell in maze.grid.cells() {
        maze.grid.set_wall(cell, random.u8(..100) < wall_percent);
    }
    [maze.start, maze.end] =
        [(); 2].map(|()| Cell::new(random.usize(..row_count), random.usize(..column_count)));
    maze
}

/// Returns how many of the mazes had over a thousand paths.
fn compare_with_backtracking(maze_count: usize, sides: Range<usize>, walls: Range<u8>) -> usize {
    let mut random = fastrand::Rng::with_seed(1);
    let mut hard_count = 0;
    for _ in 0..maze_count {
        let [row_count, column_count] = [(); 2].map(|()| random.usize(sides.clone()));
        let walls = random.u8(walls.clone());
        let maze = generate_maze(&mut random, row_count, column_count, walls);
        if let Some(expected) = shared::dfs::count_paths(&maze.grid, maze.start, maze.end, 200_000)
        {
            assert_eq!(count_paths(&maze), expected.into());
            hard_count += usize::from(expected > 1000);
        }
    }
    hard_count
}

#[test]
fn agrees_with_backtracking() {
    assert!(compare_with_backtracking(2000, 1..6, 0..30) > 5);
}

#[test]
#[ignore = "slow"]
fn agrees_with_backtracking_on_larger_mazes() {
    compare_with_backtracking(4000, 1..6, 0..30);
    let hard = compare_with_backtracking(2500, 5..9, 15..35)
        + compare_with_backtracking(300, 9..15, 28..38);
    assert!(hard > 300, "only {hard} of the mazes were hard");
}

/// The counts pass 64 bits at 10x10 and 128 bits at 14x14.
#[test]
#[ignore = "slow"]
fn counts_oeis_a007764() {
    let published = "1 2 12 184 8512 1262816 575780564 789360053252 3266598486981642 41044208702632496804 \
        1568758030464750013214100 182413291514248049241470885236 64528039343270018963357185158482118 \
        69450664761521361664274701548907358996488 227449714676812739631826459327989863387613323440";
    for (side, expected) in (1..).zip(published.split(' ')) {
        assert_eq!(count_open_grid(side, side).to_string(), expected);
    }
}

#[test]
#[ignore = "slow"]
fn counts_strips_across_limb_boundaries() {
    for length in (1..400).chain([3000]) {
        assert_eq!(count_open_grid(2, length), BigUint::from(1_u8) << (length - 1));
    }
    assert_eq!(count_open_grid(3000, 2), BigUint::from(1_u8) << 2999);
    // OEIS A006192: a(n) = 4a(n-1) - 3a(n-2) + 2a(n-3) + a(n-4).
    let mut known = [1_u8, 4, 12, 38].map(BigUint::from);
    for length in 1..300 {
        assert_eq!(count_open_grid(length, 3), known[0]);
        known[0] = 4_u8 * &known[3] + 2_u8 * &known[1] + &known[0] - 3_u8 * &known[2];
        known.rotate_left(1);
    }
}

#[test]
#[ignore = "slow"]
fn the_count_is_invariant_under_transposing_mirroring_and_swapping_endpoints() {
    let mut random = fastrand::Rng::with_seed(2);
    for (row_count, column_count, walls) in
        [(12, 12, 5), (9, 50, 5), (16, 18, 20), (24, 22, 28)].repeat(4)
    {
        let has_path = |it: &Maze| {
            it.start != it.end && shared::bfs::shortest_path(&it.grid, it.start, it.end).is_some()
        };
        let maze =
            std::iter::repeat_with(|| generate_maze(&mut random, row_count, column_count, walls))
                .find(has_path)
                .unwrap();
        let transform = |row_count, column_count, to: &dyn Fn(Cell) -> Cell| {
            let mut grid = Grid::new(row_count, column_count);
            maze.grid.cells().for_each(|cell| grid.set_wall(to(cell), !maze.grid.is_open(cell)));
            Maze { start: to(maze.start), end: to(maze.end), ..Maze::new(grid) }
        };
        let expected = count_paths(&maze);
        assert!(expected.bits() > 0);
        assert_eq!(
            count_paths(&transform(column_count, row_count, &|cell| Cell::new(
                cell.column,
                cell.row
            ))),
            expected
        );
        assert_eq!(
            count_paths(&transform(row_count, column_count, &|cell| Cell::new(
                cell.row,
                column_count - 1 - cell.column
            ))),
            expected
        );
        assert_eq!(count_paths(&Maze { start: maze.end, end: maze.start, ..maze }), expected);
    }
}

#[test]
fn only_the_width_of_a_biconnected_component_limits_the_count() {
    // A ring of width 1 around a wall, and a staircase of 499 squares that touch at their corners.
    let mut ring = Maze::new(Grid::new(500, 500));
    let mut stairs = Maze::new(Grid::new(500, 500));
    for cell in ring.grid.cells() {
        ring.grid.set_wall(cell, (1..499).contains(&cell.row) && (1..499).contains(&cell.column));
        stairs.grid.set_wall(cell, cell.row.abs_diff(cell.column) > 1);
    }
    assert_eq!(count_paths(&ring), 2_u8.into());
    assert_eq!(count_paths(&stairs), BigUint::from(1_u8) << 499);
    // An open field that no path can enter, as it has one door.
    let mut field = Maze { end: Cell::new(0, 99), ..Maze::new(Grid::new(100, 100)) };
    (1..100).for_each(|column| field.grid.set_wall(Cell::new(1, column), true));
    assert_eq!(count_paths(&field), 1_u8.into());
}

/// A perfect maze of `rooms` by `rooms` squares of 2x2 cells, joined by doors as wide as they are.
fn generate_corridors(random: &mut fastrand::Rng, rooms: usize) -> Maze {
    let mut grid = Grid::new(3 * rooms - 1, 3 * rooms - 1).map(|_| false);
    let mut doors = vec![(Cell::new(0, 0), Cell::new(0, 0))];
    while !doors.is_empty() {
        let (from, to) = doors.swap_remove(random.usize(..doors.len()));
        if grid.contains(to) && !grid[to] {
            for row in from.row.min(to.row)..from.row.max(to.row) + 2 {
                (from.column.min(to.column)..from.column.max(to.column) + 2)
                    .for_each(|column| grid[Cell::new(row, column)] = true);
            }
            doors.extend([(0, 3), (3, 0), (0, -3), (-3, 0)].map(|step| (to, to + step)));
        }
    }
    Maze::new(grid)
}

#[test]
#[ignore = "slow"]
fn corridors_two_cells_wide_cost_little() {
    let mut random = fastrand::Rng::with_seed(3);
    let small = generate_corridors(&mut random, 3);
    assert_eq!(
        count_paths(&small),
        shared::dfs::count_paths(&small.grid, small.start, small.end, !0).unwrap().into()
    );
    let large = generate_corridors(&mut random, 44);
    let expected = count_paths(&large);
    assert!(expected.bits() > 100);
    assert_eq!(
        count_paths(&Maze::new(Grid::from_values(
            131,
            131,
            large.grid.cells().map(|it| large.grid[Cell::new(it.column, it.row)]).collect()
        ))),
        expected
    );
}

#[test]
#[ignore = "slow"]
fn rejects_a_maze_that_exceeds_the_memory_limit() {
    let get_error = |side, max_bytes| {
        maze::count::count_paths(&Maze::new(Grid::new(side, side)), max_bytes, |_| {})
            .unwrap_err()
            .to_string()
    };
    assert!(get_error(40, 4 << 30).contains("too wide"));
    assert!(get_error(24, 4 << 30).contains("--max-memory"));
    assert!(get_error(16, 20 << 20).contains("20.0 MiB"));
}

/// These counts were each computed by two or more other programs.
#[test]
#[ignore = "slow"]
fn counts_the_stored_mazes() {
    let directory = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/counts");
    for line in std::fs::read_to_string(directory.join("answers.txt")).unwrap().lines() {
        let (name, expected) = line.split_once(' ').unwrap();
        let mut command = assert_cmd::cargo::cargo_bin_cmd!("maze");
        command.args(["count", "--format", "p1605"]).arg(directory.join(format!("{name}.in")));
        command.assert().success().stdout(format!("{expected}\n"));
    }
}

#[test]
fn reports_increasing_progress_from_0_to_below_1() {
    let mut fractions = Vec::new();
    let maze = Maze::new(Grid::new(6, 6));
    maze::count::count_paths(&maze, 1 << 30, |fraction| fractions.push(fraction)).unwrap();
    assert!(fractions[0] == 0.0 && fractions.is_sorted_by(|a, b| a < b));
    assert!((0.9..1.0).contains(fractions.last().unwrap()));
}
