//! `generate SEED SIZE` prints a random input that keeps to the statement.
//! `stress` lets SIZE grow from 1 to 100, and `run --size` can ask for more. At 1, the input should
//! be small enough to trace by hand.

fn main() {
    let argument = |index| std::env::args().nth(index)?.parse::<u64>().ok();
    let seed = argument(1).expect("the first argument is the seed");
    let size = argument(2).expect("the second argument is the size");
    let mut random = fastrand::Rng::with_seed(seed);

    let count = random.u64(1..=size);
    todo!("print an input of {count} items in examples/generate.rs");
}
