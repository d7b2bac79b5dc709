//! `generate SEED SIZE`: sides up to 5, distinct endpoints, 1 to 10 obstacles, none on the start.
#![allow(clippy::incompatible_msrv, reason = "never submitted")]

fn main() {
    let argument = |index| std::env::args().nth(index)?.parse::<usize>().ok();
    let seed = argument(1).expect("the first argument is the seed");
    let size = argument(2).expect("the second argument is the size");
    let mut random = fastrand::Rng::with_seed(seed as u64);

    let longest = (2 + size / 5).min(5);
    let (rows, columns) = loop {
        let sides = (random.usize(1..=longest), random.usize(1..=longest));
        if sides != (1, 1) {
            break sides;
        }
    };
    let mut cells: Vec<_> = (0..rows * columns)
        .map(|at| format!("{} {}", at / columns + 1, at % columns + 1))
        .collect();
    random.shuffle(&mut cells);
    let obstacles = random.usize(1..=(cells.len() * 2 / 5).max(1));

    println!("{rows} {columns} {obstacles}\n{} {}", cells[0], cells[1]);
    for _ in 0..obstacles {
        println!("{}", cells[random.usize(1..cells.len())]);
    }
}
