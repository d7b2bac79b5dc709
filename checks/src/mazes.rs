//! Seeded mazes with open corners, and their texts.

use shared::{Cell, Grid};

fn from_fn(rows: usize, columns: usize, mut is_wall: impl FnMut(usize, usize) -> bool) -> Grid {
    let open = (0..rows * columns).map(|at| !is_wall(at / columns, at % columns));
    Grid::from_values(rows, columns, open.collect())
}

pub fn last_cell(grid: &Grid) -> Cell {
    Cell::new(grid.rows() - 1, grid.columns() - 1)
}

/// Walls at random, but none right beside the top left or the bottom right.
pub fn random(rows: usize, columns: usize, walls_in_100: u8, seed: u64) -> Grid {
    let mut random = fastrand::Rng::with_seed(seed);
    from_fn(rows, columns, |row, column| {
        random.u8(..100) < walls_in_100 && (3..rows + columns - 4).contains(&(row + column))
    })
}

/// One path between any two open cells: a depth-first tree on the even rows and columns.
pub fn perfect(side: usize) -> Grid {
    let mut random = fastrand::Rng::with_seed(1);
    let mut grid = from_fn(side, side, |row, column| row + column > 0);
    let mut path = vec![Cell::new(0, 0)];
    while let Some(&Cell { row, column }) = path.last() {
        let mut around = [
            (row + 2, column),
            (row.wrapping_sub(2), column),
            (row, column + 2),
            (row, column.wrapping_sub(2)),
        ];
        random.shuffle(&mut around);
        let mut around = around.into_iter().map(|(row, column)| Cell::new(row, column));
        match around.find(|&next| grid.contains(next) && !grid.is_open(next)) {
            Some(next) => {
                grid.set_wall(Cell::new((row + next.row) / 2, (column + next.column) / 2), false);
                grid.set_wall(next, false);
                path.push(next);
            }
            None => _ = path.pop(),
        }
    }
    // With an even side, the last row and column are all wall so far.
    grid.set_wall(
        Cell::new(side - 1, side - 2),
        side % 2 == 1 && !grid.is_open(Cell::new(side - 1, side - 2)),
    );
    grid.set_wall(Cell::new(side - 1, side - 1), false);
    grid
}

/// One corridor that winds along every second row. It ends at the bottom right if `side` is 4k + 1.
pub fn snake(side: usize) -> Grid {
    from_fn(side, side, |row, column| {
        row % 2 == 1 && column != if row % 4 == 1 { side - 1 } else { 0 }
    })
}

/// One corridor that winds from the top left to the middle, if `side` is 4k + 1.
pub fn spiral(side: usize) -> Grid {
    from_fn(side, side, |row, column| {
        let ring = row.min(column).min(side - 1 - row).min(side - 1 - column);
        (ring % 2 == 1) != (row == ring + 1 && column == ring && 2 * row < side)
    })
}

/// Rooms of 15 by 15 cells, with a door in each wall.
pub fn rooms(side: usize) -> Grid {
    let door = |row: usize, column: usize| {
        fastrand::Rng::with_seed((row / 16 * side + column / 16) as u64).usize(..15)
    };
    from_fn(side, side, |row, column| match (row % 16, column % 16) {
        (15, 15) => true,
        (15, along) | (along, 15) => along != door(row, column),
        _ => false,
    })
}

/// Open ground with the bottom right walled in.
pub fn no_path(side: usize) -> Grid {
    from_fn(side, side, |row, column| row + column == 2 * side - 3)
}

pub fn text(grid: &Grid, open: &str, wall: &str) -> String {
    let mut text = String::new();
    for row in 0..grid.rows() {
        text.extend(
            (0..grid.columns())
                .map(|column| if grid.is_open(Cell::new(row, column)) { open } else { wall }),
        );
        text.push('\n');
    }
    text
}

pub fn p1238(grid: &Grid, start: Cell, end: Cell) -> String {
    let endpoints =
        [start, end].map(|cell| format!("{} {}\n", cell.row + 1, cell.column + 1)).concat();
    format!("{} {}\n{}{endpoints}", grid.rows(), grid.columns(), text(grid, "1 ", "0 "))
}
