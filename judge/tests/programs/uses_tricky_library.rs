use shared::ext::*;
use shared::made::Made;
use shared::{Named, OneBased};

/// The library's `vec!` must stay std's.
macro_rules! vec {
    ($item:expr; $count:expr) => {
        std::vec![$item; $count]
    };
    ($($item:expr),*) => {
        Vec::from([$($item + 1),*])
    };
}

struct Own;

impl Named for Own {
    fn only_implemented(&self) {}
}

fn main() {
    let count: i64 = std::io::read_to_string(std::io::stdin()).unwrap().parse().unwrap();
    let first = vec![7_i64; count as usize].binary_search(&7).unwrap();
    println!("{first} {} {}", 1_000_000_000 % shared::MODULUS, shared::has_other_feature());
    let array = OneBased(vec![0, 1, 2]);
    println!("{:?}", &array[1..3]);
    let mut best = 0;
    best.chmax(count);
    println!("{best} {}", array.name());
    println!("{} {} {}", array.seven(), Made(count), Made(count) * 2);
    println!("{:?} {} {:?}", shared::twice(count), alpha::own().len(), shared::WORD);
}
