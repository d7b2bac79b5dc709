//! The four shortest-path searches, with a callback for each visit.

use crate::Maze;
use shared::{Cell, Direction, astar, bfs, bidirectional, dfs_shortest};

#[derive(Clone, Copy, PartialEq)]
pub enum Algorithm {
    Bfs,
    Dfs,
    Bidirectional,
    Astar,
}

/// Returns a shortest path, and calls `on_visit` each time that the search visits a cell. The
/// second argument is the current path of `Dfs`, which ends in that cell, and otherwise empty.
pub fn find_path(
    maze: &Maze,
    algorithm: Algorithm,
    mut on_visit: impl FnMut(Cell, &[Cell]),
) -> Option<Vec<Cell>> {
    let Maze { ref grid, start, end, .. } = *maze;
    let push_neighbours = bfs::by(&Direction::ALL);
    let is_goal = |cell| {
        on_visit(cell, &[]);
        cell == end
    };
    match algorithm {
        Algorithm::Bfs => bfs::search(grid, [start], push_neighbours, is_goal).path_to_goal(),
        Algorithm::Dfs => dfs_shortest::search_with_path(grid, start, end, |path, next| {
            let cell = path[path.len() - 1];
            on_visit(cell, path);
            next.extend(grid.neighbours(cell, &Direction::ALL));
        }),
        Algorithm::Bidirectional => bidirectional::search(grid, start, end, |cell, next| {
            on_visit(cell, &[]);
            push_neighbours(cell, next);
        }),
        Algorithm::Astar => {
            let search = astar::search(
                grid,
                [start],
                |cell, next| {
                    for direction in Direction::ALL {
                        next.push(cell + direction, 1);
                    }
                },
                |cell| cell.manhattan(end) as u64,
                is_goal,
            );
            search.path_to_goal()
        }
    }
}
