//! Plain recursive backtracking.

type Cell = (i32, i32);

fn count(at: Cell, target: Cell, size: Cell, blocked: &mut Vec<Cell>) -> u64 {
    let (row, column) = at;
    if row < 1 || column < 1 || row > size.0 || column > size.1 || blocked.contains(&at) {
        return 0;
    }
    if at == target {
        return 1;
    }
    blocked.push(at);
    let moves = [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)];
    let paths = moves.iter().map(|&next| count(next, target, size, blocked)).sum();
    blocked.pop();
    paths
}

fn main() {
    proconio::input! {
        size: (i32, i32),
        obstacles: usize,
        start: (i32, i32),
        target: (i32, i32),
        mut blocked: [(i32, i32); obstacles],
    }
    blocked.retain(|&cell| cell != start);
    println!("{}", count(start, target, size, &mut blocked));
}
