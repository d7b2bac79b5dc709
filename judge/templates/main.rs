//! Idea:
//! Trap:

use itertools::Itertools;
use proconio::input;

fn main() {
    input! {
        count: usize,
        numbers: [i64; count],
    }
    println!("{}", numbers.iter().join(" "));
}
