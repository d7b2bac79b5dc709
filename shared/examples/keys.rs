//! HDU 1429: escape in time, through doors that need keys. <https://acm.hdu.edu.cn/showproblem.php?pid=1429>
//!
//! Lesson: a state that is a cell and more, here a bit for each key in hand.

use proconio::marker::Bytes;
use proconio::{input, is_stdin_empty};
use shared::{bfs, Direction, Grid};

fn bit(kind: u8) -> usize {
    1 << kind
}

fn main() {
    while !is_stdin_empty() {
        input! { rows: usize, _columns: usize, limit: u64, picture: [Bytes; rows] }
        let picture = Grid::from(picture);
        let maze = picture.with_walls(b"*");
        let start = picture.find(b'@').unwrap();

        let search = bfs::search(
            (&maze, 1 << 10),
            vec![(start, 0)],
            |(cell, keys), next| {
                for to in picture.neighbours(cell, &Direction::ALL) {
                    match picture[to] {
                        door @ b'A'..=b'J' if keys & bit(door - b'A') == 0 => {}
                        key @ b'a'..=b'j' => next.push((to, keys | bit(key - b'a'))),
                        _ => next.push((to, keys)),
                    }
                }
            },
            |(cell, _)| picture[cell] == b'^',
        );
        match search.goal {
            Some((_, minutes)) if minutes < limit => println!("{}", minutes),
            _ => println!("-1"),
        }
    }
}
