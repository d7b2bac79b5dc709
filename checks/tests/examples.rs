//! The examples of `shared` against naive answers, on seeded inputs.

use fastrand::Rng;
use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;
use std::sync::LazyLock;

type Place = (i32, i32);
type Picture = BTreeMap<Place, char>;

fn run(example: &str, input: &str) -> String {
    static BUILT: LazyLock<Vec<PathBuf>> =
        LazyLock::new(|| checks::build_all("--package maze-shared --examples --profile test"));
    let program = BUILT.iter().find(|path| path.file_stem().unwrap() == example).unwrap();
    String::from_utf8(assert_cmd::Command::new(program).write_stdin(input).unwrap().stdout).unwrap()
}

fn each_seed(check: impl Fn(&mut Rng)) {
    (0..120).for_each(|seed| check(&mut Rng::with_seed(seed)));
}

/// Cells drawn from `symbols`, and each of `markers` once. Also gives the size and the rows as text.
fn picture(
    random: &mut Rng,
    (rows, columns): Place,
    symbols: &str,
    markers: &str,
) -> (Picture, String) {
    let mut cells: Vec<_> = markers.chars().collect();
    cells.resize_with((rows * columns) as usize, || random.choice(symbols.bytes()).unwrap().into());
    random.shuffle(&mut cells);
    let text = cells.chunks(columns as usize).flat_map(|row| row.iter().chain(&['\n'])).collect();
    ((0..).zip(cells).map(|(at, symbol)| ((at / columns, at % columns), symbol)).collect(), text)
}

fn sized_picture(
    random: &mut Rng,
    symbols: &str,
    markers: &str,
    between: &str,
) -> (Picture, String) {
    let size = (random.i32(2..9), random.i32(1..9));
    let (cells, text) = picture(random, size, symbols, markers);
    (cells, format!("{} {} {between}\n{text}", size.0, size.1))
}

fn find(picture: &Picture, symbol: char) -> Vec<Place> {
    picture.keys().copied().filter(|at| picture[at] == symbol).collect()
}

/// Up, down, left and right.
fn around((row, column): Place) -> [Place; 4] {
    [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]
}

fn is_open(picture: &Picture, at: &Place) -> bool {
    picture.get(at).is_some_and(|symbol| !"#*".contains(*symbol))
}

/// No queue: tries every move of every state again, until no cost falls.
fn costs<S: Copy + Ord>(
    starts: Vec<S>,
    moves: impl Fn(S, i32) -> Vec<(S, i32)>,
) -> BTreeMap<S, i32> {
    let mut all: BTreeMap<_, _> = starts.into_iter().map(|start| (start, 0)).collect();
    loop {
        let before = all.clone();
        for (&state, &cost) in &before {
            for (to, weight) in moves(state, cost) {
                all.entry(to)
                    .and_modify(|old| *old = (cost + weight).min(*old))
                    .or_insert(cost + weight);
            }
        }
        if all == before {
            return all;
        }
    }
}

fn walks(
    picture: &Picture,
    starts: Vec<Place>,
    is_safe: impl Fn(&Place, i32) -> bool,
) -> BTreeMap<Place, i32> {
    costs(starts, |at, time| {
        around(at)
            .into_iter()
            .filter(|to| is_open(picture, to) && is_safe(to, time + 1))
            .map(|to| (to, 1))
            .collect()
    })
}

/// Checks `NO`, or `YES` with a way of `length` safe moves from A. Returns where that ends.
fn follow(
    picture: &Picture,
    output: &str,
    length: Option<i32>,
    is_safe: impl Fn(&Place, i32) -> bool,
) -> Option<Place> {
    let letters = output.lines().nth(2).unwrap_or_default();
    assert_eq!(
        output,
        length.map_or("NO\n".to_owned(), |length| format!("YES\n{length}\n{letters}\n"))
    );
    assert_eq!(letters.len() as i32, length?);
    Some((1..).zip(letters.chars()).fold(find(picture, 'A')[0], |at, (time, letter)| {
        let to = around(at)["UDLR".find(letter).unwrap()];
        assert!(is_open(picture, &to) && is_safe(&to, time));
        to
    }))
}

#[test]
fn labyrinth() {
    each_seed(|random| {
        let (picture, input) = sized_picture(random, "..#", "AB", "");
        let end = find(&picture, 'B')[0];
        let length = walks(&picture, find(&picture, 'A'), |_, _| true).remove(&end);
        assert_eq!(
            follow(&picture, &run("labyrinth", &input), length, |_, _| true),
            length.and(Some(end))
        );
    });
}

#[test]
fn rooms() {
    each_seed(|random| {
        let (picture, input) = sized_picture(random, ".#", "", "");
        let is_first =
            |at: &Place| walks(&picture, vec![*at], |_, _| true).keys().next() == Some(at);
        assert_eq!(
            run("rooms", &input),
            format!("{}\n", find(&picture, '.').into_iter().filter(is_first).count())
        );
    });
}

#[test]
fn monsters() {
    each_seed(|random| {
        let (picture, input) = sized_picture(random, "......###M", "A", "");
        let monsters = walks(&picture, find(&picture, 'M'), |_, _| true);
        let is_safe = |at: &Place, time| monsters.get(at).is_none_or(|&theirs| time < theirs);
        let is_exit = |at: Place| around(at).iter().any(|to| !picture.contains_key(to));
        let ways = walks(&picture, find(&picture, 'A'), is_safe);
        let length = ways.into_iter().filter(|&(at, _)| is_exit(at)).map(|(_, time)| time).min();
        assert!(follow(&picture, &run("monsters", &input), length, is_safe).is_none_or(is_exit));
    });
}

#[test]
fn knight() {
    each_seed(|random| {
        let rows = random.i32(1..8);
        let columns = random.i32(1..8);
        let board = picture(random, (rows, columns), ".", "").0;
        let start = (random.i32(0..rows), random.i32(0..columns));
        let jumps = |at: Place, _| {
            board
                .keys()
                .filter(|to| ((to.0 - at.0) * (to.1 - at.1)).abs() == 2)
                .map(|&to| (to, 1))
                .collect()
        };
        let moves = costs(vec![start], jumps);
        let cell = |at: &Place| {
            format!(
                "{:<5}{}",
                moves.get(at).unwrap_or(&-1),
                if at.1 + 1 == columns { "\n" } else { "" }
            )
        };
        assert_eq!(
            run("knight", &format!("{rows} {columns} {} {}", start.0 + 1, start.1 + 1)),
            board.keys().map(cell).collect::<String>()
        );
    });
}

#[test]
fn keys() {
    each_seed(|random| {
        let limit = random.i32(1..15);
        let (picture, input) = sized_picture(random, ".....*aAAjJJ", "@^", &limit.to_string());
        let moves = |(at, a, j): (Place, bool, bool), _| {
            let open = around(at).into_iter().filter(|to| is_open(&picture, to));
            let unlocked = open.filter(|to| (a || picture[to] != 'A') && (j || picture[to] != 'J'));
            unlocked
                .map(|to| ((to, a || picture[&to] == 'a', j || picture[&to] == 'j'), 1))
                .collect()
        };
        let all = costs(vec![(find(&picture, '@')[0], false, false)], moves);
        let least = all
            .into_iter()
            .filter(|(state, time)| picture[&state.0] == '^' && *time < limit)
            .map(|it| it.1)
            .min();
        assert_eq!(run("keys", &input.repeat(2)), format!("{}\n", least.unwrap_or(-1)).repeat(2));
    });
}

#[test]
fn wizard() {
    each_seed(|random| {
        let (picture, input) = sized_picture(random, ".##", "AB", "ENDS");
        let [start, end] = ['A', 'B'].map(|marker| find(&picture, marker)[0]);
        let moves = |at: Place, _| {
            let near = picture.keys().filter(|to| {
                is_open(&picture, to) && (to.0 - at.0).abs().max((to.1 - at.1).abs()) <= 2
            });
            near.map(|to| (*to, i32::from(!around(at).contains(to)))).collect()
        };
        let ends = format!("{} {} {} {}", start.0 + 1, start.1 + 1, end.0 + 1, end.1 + 1);
        let expected = costs(vec![start], moves).remove(&end).unwrap_or(-1);
        assert_eq!(
            run("wizard", &input.replace("ENDS", &ends).replace(['A', 'B'], ".")),
            format!("{expected}\n")
        );
    });
}

#[test]
fn dungeon() {
    each_seed(|random| {
        // The floors lie below each other in one picture.
        let floors = random.i32(1..5);
        let rows = random.i32(1..5);
        let columns = random.i32(2..5);
        let (picture, text) = picture(random, (floors * rows, columns), "...##", "SE");
        let moves = |at: Place, _| {
            let level = around(at).into_iter().filter(|to| to.0 / rows == at.0 / rows);
            let all = level.chain([(at.0 - rows, at.1), (at.0 + rows, at.1)]);
            all.filter(|to| is_open(&picture, to)).map(|to| (to, 1)).collect()
        };
        let time = costs(find(&picture, 'S'), moves).remove(&find(&picture, 'E')[0]);
        let expected =
            time.map_or("Trapped!\n".to_owned(), |time| format!("Escaped in {time} minute(s).\n"));
        assert_eq!(
            run("dungeon", &(format!("{floors} {rows} {columns}\n{text}\n").repeat(2) + "0 0 0")),
            expected.repeat(2)
        );
    });
}

#[test]
fn robot() {
    /// The steps to the north, east, south and west.
    const CLOCKWISE: [Place; 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];
    each_seed(|random| {
        let rows = random.i32(2..9);
        let columns = random.i32(2..9);
        let (squares, text) = picture(random, (rows, columns), "...........#", "");
        let fits = |(row, column): Place| {
            let around =
                [(row - 1, column - 1), (row - 1, column), (row, column - 1), (row, column)];
            around.iter().all(|square| is_open(&squares, square))
        };
        let [start, end] = [(); 2].map(|()| (random.i32(1..rows), random.i32(1..columns)));
        let heading = random.usize(..4);
        let moves = |(at, heading): (Place, usize), _| {
            let (down, right) = CLOCKWISE[heading];
            let ahead = (1..=3).map(|steps| (at.0 + steps * down, at.1 + steps * right));
            let forward = ahead.take_while(|&to| fits(to)).map(|to| (to, heading));
            let turns = [(at, (heading + 1) % 4), (at, (heading + 3) % 4)];
            forward.chain(turns).map(|state| (state, 1)).collect()
        };
        let all = costs(Vec::from_iter(fits(start).then_some((start, heading))), moves);
        let expected = (0..4).filter_map(|heading| all.get(&(end, heading))).min().unwrap_or(&-1);

        let numbers = text.replace('.', "0 ").replace('#', "1 ");
        let ends = format!("{} {} {} {}", start.0, start.1, end.0, end.1);
        let input = format!("{rows} {columns}\n{numbers}{ends} {}", &"NESW"[heading..=heading]);
        assert_eq!(run("robot", &input), format!("{expected}\n"), "{input}");
    });
}

#[test]
fn tiles() {
    let slides = |board: [u8; 9]| {
        let gap = board.iter().position(|&tile| tile == b'0').unwrap();
        let is_beside =
            move |tile: &usize| (tile / 3).abs_diff(gap / 3) + (tile % 3).abs_diff(gap % 3) == 1;
        (0..9).filter(is_beside).map(move |tile| {
            let mut slid = board;
            slid.swap(gap, tile);
            slid
        })
    };
    // This goes through all boards, nearest first, and checks two at each distance.
    let mut level = vec![*b"123804765"];
    let mut seen = HashSet::from([level[0]]);
    let mut distance = 0;
    while let (Some(first), Some(last)) = (level.first(), level.last()) {
        for board in [first, last] {
            assert_eq!(run("tiles", str::from_utf8(board).unwrap()), format!("{distance}\n"));
        }
        level = level.into_iter().flat_map(slides).filter(|&board| seen.insert(board)).collect();
        distance += 1;
    }
    assert_eq!(seen.len(), 181_440);
}

#[test]
fn knight_swap() {
    let jumps = |board: [u8; 25]| {
        let gap = board.iter().position(|&square| square == b'*').unwrap();
        let is_a_jump_away = move |knight: &usize| {
            (knight / 5).abs_diff(gap / 5) * (knight % 5).abs_diff(gap % 5) == 2
        };
        (0..25).filter(is_a_jump_away).map(move |knight| {
            let mut jumped = board;
            jumped.swap(gap, knight);
            jumped
        })
    };
    let answers = |boards: &[[u8; 25]]| {
        let rows = boards.iter().flat_map(|board| board.chunks(5));
        let text = String::from_utf8(rows.collect::<Vec<_>>().join(&b'\n')).unwrap();
        run("knight_swap", &format!("{}\n{text}\n", boards.len()))
    };
    // A plain BFS from the solved board, which checks ten boards at each distance.
    let mut random = Rng::with_seed(1);
    let mut level = vec![*b"111110111100*110000100000"];
    let mut seen = HashSet::from([level[0]]);
    for distance in 0..9 {
        let boards = [(); 10].map(|()| level[random.usize(..level.len())]);
        assert_eq!(answers(&boards), format!("{distance}\n").repeat(10));
        level = level.into_iter().flat_map(jumps).filter(|&board| seen.insert(board)).collect();
    }
    // With the colours swapped, each of the 24 knights has to jump.
    assert_eq!(answers(&[*b"000001000011*001111011111"]), "-1\n");
}

#[test]
fn timed_door() {
    /// Adds the number of moves of each way in which `path` can go on to the door.
    fn add_times(picture: &Picture, path: &[Place], times: &mut HashSet<usize>) {
        let here = path[path.len() - 1];
        if picture[&here] == 'D' {
            times.insert(path.len() - 1);
            return;
        }
        for to in around(here).into_iter().filter(|to| is_open(picture, to) && !path.contains(to)) {
            add_times(picture, &[path, &[to]].concat(), times);
        }
    }
    each_seed(|random| {
        let rows = random.i32(2..5);
        let columns = random.i32(2..6);
        let (picture, text) = picture(random, (rows, columns), ".....#", "SD");
        let mut times = HashSet::new();
        add_times(&picture, &find(&picture, 'S'), &mut times);

        let mut input = String::new();
        let mut expected = String::new();
        for time in 1..22 {
            input += &format!("{rows} {columns} {time}\n{}", text.replace('#', "X"));
            expected += if times.contains(&time) { "YES\n" } else { "NO\n" };
        }
        assert_eq!(run("timed_door", &(input + "0 0 0")), expected, "{text}");
    });
}

#[test]
fn magnets() {
    each_seed(|random| {
        let (picture, input) = sized_picture(random, ".......#", ".", "");
        let moves = |at: Place, _| {
            let is_held = around(at).iter().any(|beside| picture.get(beside) == Some(&'#'));
            let open = around(at).into_iter().filter(|to| is_open(&picture, to) && !is_held);
            open.map(|to| (to, 1)).collect()
        };
        let reach = find(&picture, '.').into_iter().map(|start| costs(vec![start], moves).len());
        assert_eq!(run("magnets", &input), format!("{}\n", reach.max().unwrap()));
    });
}

#[test]
fn fifteen_puzzle() {
    let list_successors = |board: [u8; 16]| {
        let blank = board.iter().position(|&tile| tile == 0).unwrap();
        let is_adjacent = move |index: &usize| {
            (index / 4).abs_diff(blank / 4) + (index % 4).abs_diff(blank % 4) == 1
        };
        (0..16).filter(is_adjacent).map(move |index| {
            let mut moved = board;
            moved.swap(blank, index);
            moved
        })
    };
    // A plain BFS from the solved board, which checks five boards at each distance.
    let mut random = Rng::with_seed(1);
    let mut level = vec![std::array::from_fn(|index| (index as u8 + 1) % 16)];
    let mut seen = HashSet::from([level[0]]);
    for distance in 0..15 {
        for _ in 0..5 {
            let input = random.choice(&level).unwrap().map(|tile| tile.to_string()).join(" ");
            assert_eq!(run("fifteen_puzzle", &input), format!("{distance}\n"));
        }
        level = level.into_iter().flat_map(list_successors).filter(|&it| seen.insert(it)).collect();
    }
}
