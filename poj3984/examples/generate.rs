//! `generate SEED SIZE`: a 5x5 maze with exactly one shortest path. Larger sizes wind more.
#![allow(clippy::incompatible_msrv, reason = "never submitted")]

use itertools::{iproduct, Itertools};

/// The moves of the shortest walks from corner to corner, and how many there are.
fn shortest(walls: &[[u8; 5]; 5]) -> Option<(usize, u64)> {
    // walks[r + 1][c + 1] is the number of walks of the current length that end in (r, c).
    let mut walks = [[0; 7]; 7];
    walks[1][1] = 1;
    (1..25).find_map(|moves| {
        let old = walks;
        for (r, c) in iproduct!(1..6, 1..6) {
            let arriving = old[r - 1][c] + old[r + 1][c] + old[r][c - 1] + old[r][c + 1];
            walks[r][c] = if walls[r - 1][c - 1] == 0 { arriving } else { 0 };
        }
        (walks[5][5] > 0).then_some((moves, walks[5][5]))
    })
}

fn main() {
    let argument = |index| std::env::args().nth(index)?.parse::<usize>().ok();
    let seed = argument(1).expect("the first argument is the seed");
    let size = argument(2).expect("the second argument is the size");
    let mut random = fastrand::Rng::with_seed(seed as u64);

    let mazes =
        std::iter::repeat_with(|| [(); 5].map(|()| [(); 5].map(|()| u8::from(random.u8(..5) < 2))));
    let allowed =
        mazes.filter(|walls| walls[0][0] == 0).filter_map(|walls| match shortest(&walls) {
            Some((moves, 1)) => Some((moves, walls)),
            _ => None,
        });
    let (_, walls) = allowed.take(size.max(1)).max().expect("the supply is endless");
    for row in walls {
        println!("{}", row.iter().join(" "));
    }
}
