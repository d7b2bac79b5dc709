//! Every search against brute force, on thousands of small seeded grids.

use shared::dfs::Decision;
use shared::Direction::{self, Down, Left, Right, Up};
use shared::{astar, bfs, bidirectional, dfs, dfs_shortest, Cell, Grid};

type Search = fn(&Grid, Cell, Cell) -> Option<Vec<Cell>>;

const SEARCHES: [(&str, Search); 4] = [
    ("bfs", bfs::shortest_path),
    ("dfs", dfs_shortest::shortest_path),
    ("bidirectional", bidirectional::shortest_path),
    ("astar", astar::shortest_path),
];

fn get_neighbour(cell: Cell, direction: Direction) -> Cell {
    match direction {
        Up => Cell::new(cell.row.wrapping_sub(1), cell.column),
        Down => Cell::new(cell.row + 1, cell.column),
        Left => Cell::new(cell.row, cell.column.wrapping_sub(1)),
        Right => Cell::new(cell.row, cell.column + 1),
    }
}

/// Every way to continue `path` to `end`, by plain backtracking.
fn list_paths_naively(
    grid: &Grid,
    path: Vec<Cell>,
    end: Cell,
    order: [Direction; 4],
) -> Vec<Vec<Cell>> {
    let (&last, before) = path.split_last().unwrap();
    if !grid.is_open(last) || before.contains(&last) {
        return Vec::new();
    } else if last == end {
        return vec![path];
    }
    let longer =
        order.iter().map(|&direction| [&path[..], &[get_neighbour(last, direction)]].concat());
    longer.flat_map(|path| list_paths_naively(grid, path, end, order)).collect()
}

/// The cells of a shortest path, by growing the set of cells within reach.
fn find_length_naively(grid: &Grid, start: Cell, end: Cell) -> Option<usize> {
    let mut reached = std::collections::HashSet::new();
    let mut level = vec![start];
    let mut length = 0;
    while !level.is_empty() {
        level.retain(|&cell| grid.is_open(cell) && reached.insert(cell));
        length += 1;
        if level.contains(&end) {
            return Some(length);
        }
        level = level
            .iter()
            .flat_map(|&cell| Direction::ALL.iter().map(move |&it| get_neighbour(cell, it)))
            .collect();
    }
    None
}

fn generate_cell(random: &mut fastrand::Rng, grid: &Grid) -> Cell {
    Cell::new(random.usize(..grid.rows()), random.usize(..grid.columns()))
}

/// Sides start at 1, and endpoints are anywhere: on walls and on each other too.
fn generate_maze(
    random: &mut fastrand::Rng,
    max_rows: usize,
    max_columns: usize,
) -> (Grid, Cell, Cell) {
    let row_count = random.usize(1..=max_rows);
    let column_count = random.usize(1..=max_columns);
    let wall_percent = random.u8(..45);
    let grid = Grid::new(row_count, column_count).map(|_| random.u8(..100) >= wall_percent);
    let start = generate_cell(random, &grid);
    let end = generate_cell(random, &grid);
    (grid, start, end)
}

fn assert_shortest(grid: &Grid, start: Cell, end: Cell, length: Option<usize>) {
    for (name, search) in &SEARCHES {
        let path = search(grid, start, end);
        assert_eq!(path.as_ref().map(Vec::len), length, "{} from {:?} to {:?}", name, start, end);
        if let Some(path) = path {
            assert_eq!((path[0], path[path.len() - 1]), (start, end), "{}", name);
            assert!(path.iter().all(|&cell| grid.is_open(cell)), "{}", name);
            let is_move = |pair: &[Cell]| {
                Direction::ALL.iter().any(|&it| get_neighbour(pair[0], it) == pair[1])
            };
            assert!(path.windows(2).all(is_move), "{}", name);
        }
    }
}

#[test]
fn dfs_counts_and_lists_what_backtracking_does_in_any_order() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..4000 {
        let (grid, start, end) = generate_maze(&mut random, 4, 5);
        let mut order = Direction::ALL;
        random.shuffle(&mut order);
        let expected = list_paths_naively(&grid, vec![start], end, order);

        let mut listed: Vec<Vec<Cell>> = Vec::new();
        dfs::list_paths(&grid, start, end, order, |path, prefix_length| {
            let before = listed.last().into_iter().flatten();
            assert_eq!(prefix_length, before.zip(path).take_while(|(a, b)| a == b).count());
            listed.push(path.to_vec());
            true
        });
        assert_eq!(listed, expected);
        let count = expected.len() as u64;
        assert_eq!(dfs::count_paths(&grid, start, end, count), Some(count));
        assert!(count == 0 || dfs::count_paths(&grid, start, end, count - 1).is_none());
    }
}

#[test]
fn dfs_counts_oeis_a007764() {
    for (side, &paths) in (1..).zip(&[1, 2, 12, 184, 8512, 1_262_816]) {
        let start = Cell::new(0, 0);
        let end = Cell::new(side - 1, side - 1);
        assert_eq!(dfs::count_paths(&Grid::new(side, side), start, end, !0), Some(paths));
    }
}

#[test]
fn bfs_gives_the_first_shortest_path() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..4000 {
        let (grid, start, end) = generate_maze(&mut random, 5, 4);
        let paths = list_paths_naively(&grid, vec![start], end, [Up, Down, Left, Right]);
        assert_eq!(bfs::shortest_path(&grid, start, end), paths.into_iter().min_by_key(Vec::len));
    }
}

#[test]
fn the_textbook_bfs_finds_the_path_of_the_general_one() {
    let mut random = fastrand::Rng::with_seed(5);
    for &side in [6, 40].iter().cycle().take(1000) {
        let (grid, start, end) = generate_maze(&mut random, side, side);
        let general = bfs::search(&grid, vec![start], bfs::by(&Direction::ALL), |cell| cell == end);
        assert_eq!(bfs::shortest_path(&grid, start, end), general.path_to_goal());
    }
}

#[test]
fn every_search_gives_a_shortest_path() {
    let mut random = fastrand::Rng::with_seed(3);
    for &(mazes, side) in &[(5000, 9), (60, 70)] {
        for _ in 0..mazes {
            let (grid, start, end) = generate_maze(&mut random, side, side);
            let length = find_length_naively(&grid, start, end);
            assert_shortest(&grid, start, end, length);
        }
    }
}

#[test]
fn an_endpoint_outside_the_maze_has_no_path() {
    let inside = Cell::new(0, 0);
    let outside = Cell::new(0, 3);
    for (grid, start, end) in &[
        (Grid::new(3, 3), inside, outside),
        (Grid::new(3, 3), outside, inside),
        (Grid::new(3, 3), inside, inside + (-1, -1)),
        (Grid::new(2, 0), inside, inside),
    ] {
        assert_shortest(grid, *start, *end, None);
        assert_eq!(dfs::count_paths(grid, *start, *end, 9), Some(0));
    }
}

#[test]
fn equal_and_neighbouring_endpoints_and_odd_and_even_lengths() {
    for cells in 1..=8 {
        assert_shortest(&Grid::new(1, 8), Cell::new(0, 0), Cell::new(0, cells - 1), Some(cells));
        assert_shortest(&Grid::new(8, 3), Cell::new(cells - 1, 1), Cell::new(0, 1), Some(cells));
    }
}

#[test]
fn bidirectional_stops_when_either_queue_is_empty() {
    let mut grid = Grid::new(50, 50);
    let enclosed = Cell::new(0, 0);
    let outside = Cell::new(49, 49);
    grid.set_wall(Cell::new(0, 1), true);
    grid.set_wall(Cell::new(1, 0), true);
    for &(start, end) in &[(enclosed, outside), (outside, enclosed)] {
        let mut visited = 0;
        let path = bidirectional::search(&grid, start, end, |cell, next| {
            visited += 1;
            bfs::by(&Direction::ALL)(cell, next);
        });
        assert_eq!(path, None);
        assert!((1..=2).contains(&visited));
    }
}

#[test]
fn astar_heads_straight_for_the_end() {
    let maze = Grid::new(50, 50);
    let end = Cell::new(3, 49);
    let search = astar::search(
        &maze,
        vec![Cell::new(25, 25)],
        |cell, next| maze.neighbours(cell, &Direction::ALL).for_each(|to| next.push(to, 1)),
        |cell| cell.manhattan(end) as u64,
        |cell| cell == end,
    );
    assert_eq!(search.path(end), Some(search.visited().collect()));
}

#[test]
fn walk_sees_each_path_in_order_and_obeys_each_decision() {
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..2000 {
        let (grid, start, end) = generate_maze(&mut random, 4, 4);
        let expected = list_paths_naively(&grid, vec![start], end, Direction::ALL);
        let stop_count = random.usize(1..=expected.len() + 1);

        let mut listed = Vec::new();
        let stopped_at = dfs::walk(
            &grid,
            start,
            |cell, next| next.extend(Direction::ALL.iter().map(|&step| cell + step)),
            |path| {
                if path.last() != Some(&end) {
                    return Decision::GoOn;
                }
                listed.push(path.to_vec());
                if listed.len() == stop_count {
                    Decision::Stop
                } else {
                    Decision::Prune
                }
            },
        );
        assert_eq!(listed, expected[..stop_count.min(expected.len())]);
        assert_eq!(stopped_at.as_ref(), expected.get(stop_count - 1));
    }
}

#[test]
fn rotates_and_parses_each_direction() {
    let clockwise = [Up, Right, Down, Left];
    for (index, &direction) in clockwise.iter().enumerate() {
        assert_eq!(direction.turn_right(), clockwise[(index + 1) % 4]);
        assert_eq!(direction.opposite(), clockwise[(index + 2) % 4]);
        assert_eq!(direction.turn_left(), clockwise[(index + 3) % 4]);
        for letters in &[b"URDL", b"NESW", b"^>v<"] {
            assert_eq!(Direction::from_letter(letters[index]), Some(direction));
        }
    }
    assert_eq!(Direction::from_letter('.'), None);
}
