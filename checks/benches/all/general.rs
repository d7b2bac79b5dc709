//! Searches with extra state, with weights and on hashed states, beside the `pathfinding` crate,
//! and a search that keeps a table of its own, beside a queue written by hand.

use crate::timing::{geometric_mean, heading, race, show};
use checks::mazes;
use fastrand::Rng;
use pathfinding::prelude as peer;
use shared::{Cell, Direction, Grid, Hashed, bfs, dijkstra};
use std::collections::VecDeque;
use std::hash::Hash;
use std::ops::Range;

const START: Cell = Cell::new(0, 0);

/// The peer gets cells in half the bytes, which it hashes faster.
type Small = (u32, u32);

fn small(cell: Cell) -> Small {
    (cell.row as u32, cell.column as u32)
}

fn open_around(maze: &Grid, (row, column): Small) -> impl Iterator<Item = Cell> {
    maze.neighbours(Cell::new(row as usize, column as usize), &Direction::ALL)
        .filter(|&to| maze[to])
}

fn moves_in<T>(path: Vec<T>) -> u64 {
    path.len() as u64 - 1
}

/// Prints a row for two searches, which must agree, and returns our speed.
fn compare(name: &str, ours: impl Fn() -> Option<u64>, theirs: impl Fn() -> Option<u64>) -> f64 {
    assert_eq!(ours().expect("there is a path"), theirs().unwrap());
    let [ours, theirs] = race(|which| if which == 0 { ours() } else { theirs() });
    println!("| {name} | {} | {:.2}× |", show(ours), theirs / ours);
    theirs / ours
}

fn print_mean(speeds: &[f64]) {
    println!("| **geometric mean** | | **{:.1}×** |", geometric_mean(speeds));
}

fn collect_keys(side: usize, kinds: usize) -> f64 {
    let mut random = Rng::with_seed(1);
    let maze = mazes::random(side, side, 20, 1);
    let end = mazes::last_cell(&maze);
    let all_keys = (1 << kinds) - 1;
    let open: Vec<_> = maze.find_all(true).collect();
    let mut keys = Grid::filled(side, side, 0_usize);
    for key in 0..2 * kinds {
        keys[*random.choice(&open).unwrap()] |= 1 << (key / 2);
    }
    let keys = &keys;
    let ours = || {
        let search = bfs::search(
            (&maze, all_keys + 1),
            [(START, 0)],
            |(cell, held), next| {
                for to in maze.neighbours(cell, &Direction::ALL) {
                    next.push((to, held | keys[to]));
                }
            },
            |state| state == (end, all_keys),
        );
        Some(search.goal?.1)
    };
    let theirs = || {
        let moves = |&(at, held): &(Small, u32)| {
            open_around(&maze, at).map(move |to| (small(to), held | keys[to] as u32))
        };
        let goal = (small(end), all_keys as u32);
        peer::bfs(&(small(START), 0), moves, |&state| state == goal).map(moves_in)
    };
    compare(&format!("side {side}, collecting {kinds} keys"), ours, theirs)
}

fn pay_tolls(side: usize, weights: Range<u32>) -> f64 {
    let mut random = Rng::with_seed(1);
    let maze = mazes::random(side, side, 20, 1);
    let end = mazes::last_cell(&maze);
    let toll = maze.map(|_| random.u32(weights.clone()));
    let ours = || {
        let search = dijkstra::search(
            &maze,
            [START],
            |cell, next| {
                for to in maze.neighbours(cell, &Direction::ALL) {
                    next.push(to, toll[to].into());
                }
            },
            |cell| cell == end,
        );
        Some(search.goal?.1)
    };
    let theirs = || {
        let moves = |&at: &Small| open_around(&maze, at).map(|to| (small(to), u64::from(toll[to])));
        Some(peer::dijkstra(&small(START), moves, |&at| at == small(end))?.1)
    };
    compare(&format!("side {side}, weights {weights:?}"), ours, theirs)
}

fn hashed<T: Copy + Hash + Eq>(name: &str, start: T, goal: T, moves: impl Fn(T) -> [T; 4]) -> f64 {
    let ours = || {
        let search = bfs::search(
            Hashed::new(),
            [start],
            |state, next| moves(state).into_iter().for_each(|to| next.push(to)),
            |state| state == goal,
        );
        Some(search.goal?.1)
    };
    let theirs = || peer::bfs(&start, |&state| moves(state), |&state| state == goal).map(moves_in);
    compare(name, ours, theirs)
}

/// The moves of the 8-puzzle. One that would leave the board changes nothing.
fn slide(board: [u8; 9]) -> [[u8; 9]; 4] {
    let gap = board.iter().position(|&tile| tile == b'0').unwrap();
    Direction::ALL.map(|direction| {
        let tile = Cell::new(gap / 3, gap % 3) + direction;
        let mut slid = board;
        if tile.row < 3 && tile.column < 3 {
            slid.swap(gap, 3 * tile.row + tile.column);
        }
        slid
    })
}

/// Counts the shortest paths from node 0 to each node of a random graph, and sums the counts.
fn count_shortest_paths(nodes: usize) {
    const UNSEEN: u32 = u32::MAX;
    let mut random = Rng::with_seed(1);
    let mut edges = vec![Vec::new(); nodes];
    for _ in 0..2 * nodes {
        let one = random.usize(..nodes);
        let other = random.usize(..nodes);
        edges[one].push(other);
        edges[other].push(one);
    }
    let new_table = || {
        let mut table = vec![(UNSEEN, 0_u32); nodes];
        table[0] = (0, 1);
        table
    };
    // This follows the edges of a node, and calls `queue` with each node that is new.
    let spread = |table: &mut [(u32, u32)], node: usize, queue: &mut dyn FnMut(usize)| {
        let (distance, ways) = table[node];
        for &to in &edges[node] {
            if table[to].0 == UNSEEN {
                table[to].0 = distance + 1;
                queue(to);
            }
            if table[to].0 == distance + 1 {
                table[to].1 = table[to].1.wrapping_add(ways);
            }
        }
    };
    let total = |table: Vec<(u32, u32)>| Some(table.iter().map(|&(_, ways)| u64::from(ways)).sum());
    let ours = || {
        let mut table = new_table();
        bfs::search(
            nodes,
            [0],
            |node, next| spread(&mut table, node, &mut |to| next.push(to)),
            |_| false,
        );
        total(table)
    };
    let by_hand = || {
        let mut table = new_table();
        let mut queue = VecDeque::from([0]);
        while let Some(node) = queue.pop_front() {
            spread(&mut table, node, &mut |to| queue.push_back(to));
        }
        total(table)
    };
    compare(&format!("counting shortest paths, {nodes} nodes, beside a `VecDeque`"), ours, by_hand);
}

pub fn run() {
    heading("Search | Time | Our speed");
    print_mean(&[(20, 10), (100, 6), (500, 3)].map(|(side, kinds)| collect_keys(side, kinds)));

    let tolls = |side| [0..2, 1..10, 0..1_000_000_000].map(|weights| pay_tolls(side, weights));
    print_mean(&[tolls(100), tolls(1000)].concat());

    let around = |(x, y): (i32, i32)| [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)];
    print_mean(&[
        hashed("8-puzzle, 14 moves", *b"136748205", *b"123456780", slide),
        hashed("8-puzzle, 31 moves", *b"867254301", *b"123456780", slide),
        hashed("endless plane, 60 moves", (0, 0), (30, 30), around),
        hashed("endless plane, 600 moves", (0, 0), (300, 300), around),
    ]);

    count_shortest_paths(1_000_000);
}
