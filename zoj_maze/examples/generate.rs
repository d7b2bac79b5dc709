//! `generate SEED SIZE`: one to eleven boards, each with a way from the entrance to the exit.
#![allow(clippy::incompatible_msrv, reason = "never submitted")]

fn main() {
    let argument = |index| std::env::args().nth(index)?.parse::<usize>().ok();
    let seed = argument(1).expect("the first argument is the seed");
    let size = argument(2).expect("the second argument is the size");
    let mut random = fastrand::Rng::with_seed(seed as u64);

    for _ in 0..random.usize(1..=1 + size / 10) {
        let walls_in_100 = random.u8(..80);
        let mut board = [[b'#'; 10]; 10];
        for cell in board.as_flattened_mut() {
            if random.u8(..100) >= walls_in_100 {
                *cell = b'.';
            }
        }
        // A random walk clears the way. It is drawn towards the exit, or it would clear everything.
        let mut row = 0_usize;
        let mut column = 1_usize;
        while (row, column) != (9, 8) {
            board[row][column] = b'.';
            match random.u8(..10) {
                0 => row = row.saturating_sub(1),
                1..=3 => column = column.saturating_sub(1),
                4..=6 => column = (column + 1).min(9),
                _ => row = (row + 1).min(9),
            }
        }
        board[9][8] = b'.';
        for row in board {
            println!("{}", String::from_utf8_lossy(&row));
        }
    }
}
