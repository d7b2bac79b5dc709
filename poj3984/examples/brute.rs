//! Tries every path, in the order up, down, left, right, and keeps the first of the shortest.

type Cell = (i32, i32);

fn shortest(walls: &[u8], path: Vec<Cell>) -> Option<Vec<Cell>> {
    let (r, c) = path[path.len() - 1];
    if (r, c) == (4, 4) {
        return Some(path);
    }
    vec![(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]
        .into_iter()
        .filter(|(r, c)| (0..5).contains(r) && (0..5).contains(c))
        .filter(|&(r, c)| walls[(5 * r + c) as usize] == 0 && !path.contains(&(r, c)))
        .filter_map(|next| shortest(walls, [&path[..], &[next]].concat()))
        .min_by_key(Vec::len)
}

fn main() {
    proconio::input! { walls: [u8; 25] }
    match shortest(&walls, vec![(0, 0)]) {
        Some(path) => path.iter().for_each(|cell| println!("{cell:?}")),
        None => println!("-1"),
    }
}
