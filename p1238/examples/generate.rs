//! `generate SEED SIZE`: sides from 2 to 14, distinct endpoints, an open start.
//!
//! The open cells grow from the start and close few loops, so that a brute force can list every
//! path. Up to size 15 there are nine cells at most.
#![allow(clippy::incompatible_msrv, reason = "never submitted")]

const MOST_LOOPS: usize = 10;

fn main() {
    let argument = |index| std::env::args().nth(index)?.parse::<usize>().ok();
    let seed = argument(1).expect("the first argument is the seed");
    let size = argument(2).expect("the second argument is the size");
    let mut random = fastrand::Rng::with_seed(seed as u64);

    let longest = (3 + size.saturating_sub(15).div_ceil(3)).min(14);
    let rows = random.usize(2..=longest);
    let columns = random.usize(2..=longest);
    let cells = rows * columns;
    let any_cell = |random: &mut fastrand::Rng| (random.usize(1..=rows), random.usize(1..=columns));
    let start = any_cell(&mut random);
    let mut open = vec![start];
    let mut loops = 0;
    for _ in 0..random.usize(cells..cells * 12) {
        let (row, column) = any_cell(&mut random);
        let distances = open.iter().map(|&(r, c)| row.abs_diff(r) + column.abs_diff(c));
        let neighbours = distances.filter(|&distance| distance == 1).count();
        if neighbours > 0 && loops + neighbours - 1 <= MOST_LOOPS && !open.contains(&(row, column))
        {
            loops += neighbours - 1;
            open.push((row, column));
        }
    }
    // Now and then the end is a wall, or open but perhaps cut off.
    let end = loop {
        let cell = any_cell(&mut random);
        if cell != start && (open.contains(&cell) || random.u8(..10) == 0) {
            break cell;
        }
    };
    if random.bool() {
        open.push(end);
    }

    println!("{rows} {columns}");
    for row in 1..=rows {
        let digit = |column| {
            if open.contains(&(row, column)) {
                "1"
            } else {
                "0"
            }
        };
        println!("{}", (1..=columns).map(digit).collect::<Vec<_>>().join(" "));
    }
    println!("{} {}\n{} {}", start.0, start.1, end.0, end.1);
}
