//! Uses every item of the shims, and prints the results. It is Rust 1.41, as they are.

use itertools::{iproduct, Itertools};
use proconio::marker::{Bytes, Chars, Isize1, Usize1};
use proconio::source::{auto::AutoSource, line::LineSource, once::OnceSource};
use proconio::source::{Readable, RuntimeReadable, Source};
use proconio::{derive_readable, input, input_interactive, is_stdin_empty, read_value};
use std::io::BufRead;

struct Doubled;

impl Readable for Doubled {
    type Output = u64;
    fn read<R: BufRead, S: Source<R>>(source: &mut S) -> u64 {
        input! { from source, half: u64 }
        2 * half
    }
}

struct Repeated(usize);

impl RuntimeReadable for Repeated {
    type Output = String;
    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> String {
        source.next_token_unwrap().repeat(self.0)
    }
}

#[derive_readable]
#[derive(Debug)]
struct Edge {
    pub from: Usize1,
    weight: Weight,
    _nothing: Nothing,
}

#[derive(Debug)]
#[derive_readable]
struct Weight(i8, Chars);

#[derive_readable]
#[derive(Debug)]
struct Nothing;

#[proconio::fastout]
fn solve() -> usize {
    input! {
        n: usize, mut m: i32, (a, b): (f64, char), _: u8,
        grid: [[i64; n + 1]; n],
        edges: [(Usize1, proconio::marker::Isize1, [u8; 2]); n],
        lists: [[Isize1]; 2],
        mut words: [String],
        paths: [std::string::String; 1],
        chars: Chars, bytes: proconio::marker::Bytes, rows: [Bytes; 1],
        doubled: Doubled, from: u8, mut echo: with Repeated(n + 1),
    };
    m += 1;
    words.reverse();
    echo.push('!');
    println!("{:?}", (n, m, a, b, &grid, edges, lists, &words));
    println!("{:?}", (paths, chars, bytes, rows, doubled, from, echo));
    while !is_stdin_empty() {
        input!(word: String);
        print!("{},", word);
    }
    println!();

    let numbers = grid.iter().flatten().copied().collect_vec();
    println!("{} | {:>3} | {:?}", numbers.iter().sorted().rev().join(" "), numbers.iter().format(";"), words.iter().format("-"));
    println!("{:.2} [{}]", [a, 1.0].iter().format(" "), (0..0).join(","));
    for length in 0..4 {
        let sums = numbers.iter().take(length).tuple_windows().map(|(x, y)| x + y);
        println!("{:?} {:?}", sums.collect_vec(), (0..length).tuple_windows::<(_, _)>().last());
    }
    println!("{:?}", iproduct!(0..n, &words, "xy".chars(), Some(true)).collect_vec());
    println!("{:?} {}", iproduct!(0..2).collect_vec(), iproduct!(0..3, 0..0,).count());
    n
}

fn main() {
    input! { from: u8 }
    input_interactive! { edge: Edge }
    let pairs = read_value!([(u8, Usize1); 2]);
    println!("{:?} {:?} {}", edge, pairs, read_value!(with Repeated(2)));
    println!("{}", read_value!(from OnceSource::from("8"), i8));
    // Contestants move to a thread for its stack, even in the middle of a line.
    let n = std::thread::spawn(solve).join().unwrap();
    let mut once = OnceSource::from("1 2\n3");
    input! { from &mut once, x: [u8; 2] }
    input! { from LineSource::new("4 5".as_bytes()), y: (u8, u8) }
    input! { from AutoSource::from("6"), z: u8 }
    println!("{:?}", (from, n, x, once.is_empty(), y, z));
}
