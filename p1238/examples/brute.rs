//! Plain recursive backtracking.

type Cell = (usize, usize);

fn list(grid: &[Vec<u8>], path: Vec<Cell>, end: Cell) -> Vec<Vec<Cell>> {
    let (row, column) = path[path.len() - 1];
    if (row, column) == end {
        return vec![path];
    }
    let is_open = |(row, column): Cell| {
        Some(*grid.get(row.checked_sub(1)?)?.get(column.checked_sub(1)?)? == 1)
    };
    let left_up_right_down =
        vec![(row, column - 1), (row - 1, column), (row, column + 1), (row + 1, column)];
    left_up_right_down
        .into_iter()
        .filter(|next| is_open(*next) == Some(true) && !path.contains(next))
        .flat_map(|next| list(grid, [&path[..], &[next]].concat(), end))
        .collect()
}

fn main() {
    proconio::input! {
        rows: usize,
        columns: usize,
        grid: [[u8; columns]; rows],
        start: (usize, usize),
        end: (usize, usize),
    }
    let paths = list(&grid, vec![start], end);
    for path in &paths {
        let cells: Vec<_> = path.iter().map(|(row, column)| format!("({row},{column})")).collect();
        println!("{}", cells.join("->"));
    }
    if paths.is_empty() {
        println!("-1");
    }
}
