//! Behaves as the first line of its input specifies.

use std::io::{Read, Write};

/// Uses 1 KiB of stack per level.
fn recurse_to_depth(depth: u32) -> u32 {
    let frame = std::hint::black_box([1_u32; 250]);
    if depth == 0 { 0 } else { recurse_to_depth(depth - 1) + std::hint::black_box(&frame)[7] }
}

fn main() {
    let mut input = String::new();
    std::io::stdin().read_to_string(&mut input).unwrap();
    let (mode, argument) = input.split_once('\n').unwrap();
    match mode {
        "echo" => print!("{argument}"),
        "print_65_mib" => print!("{}", "7".repeat(65 << 20)),
        "panic" => panic!("the panic message"),
        "spin" => loop {},
        "sleep_ms" => std::thread::sleep(std::time::Duration::from_millis(argument.parse().unwrap())),
        "recurse" => print!("{}", recurse_to_depth(argument.parse().unwrap())),
        "square" => {
            let number: i32 = dbg!(argument.parse().unwrap());
            print!("{}", number * number);
        }
        "leak" => loop {
            std::hint::black_box(vec![1_u8; 1 << 20].leak());
        },
        _ => loop {
            std::io::stdout().write_all(&[b'\n'; 1 << 20]).unwrap();
        },
    }
}
