//! A cell order for mazes of wide corridors: depth first, with the smaller branch first.
//!
//! A deferred branch keeps its edges in the frontier. A smaller branch has under half of the
//! remaining cells, so only O(log cells) branches are deferred at a time.

use crate::count::padded_grid::PaddedGrid;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use shared::Direction;

/// Maps the index of each cell of a component to its rank in that order, beginning at `root`.
pub fn compute_ranks(grid: PaddedGrid, root: u32, is_in_component: &[bool]) -> FxHashMap<u32, u32> {
    let get_neighbours = |cell| {
        let adjacent = Direction::ALL.map(|direction| grid.get_neighbour(cell, direction));
        adjacent.into_iter().filter(|&next| is_in_component[next as usize])
    };
    // The cells in BFS order. This is a hash set, because the component may be tiny beside the maze.
    let mut cells = IndexSet::<_, FxBuildHasher>::from_iter([root]);
    let mut head = 0;
    while let Some(&cell) = cells.get_index(head) {
        cells.extend(get_neighbours(cell));
        head += 1;
    }

    // In reverse BFS order, each cell becomes the union-find root of its adjacent later branches.
    let mut parents: Vec<_> = (0..cells.len()).collect();
    let mut sizes = vec![1; cells.len()];
    let mut unions = Vec::new();
    for (index, &cell) in cells.iter().enumerate().rev() {
        let neighbours = get_neighbours(cell).flat_map(|next| cells.get_index_of(&next));
        let mut branches: Vec<_> = neighbours
            .filter(|&next| next > index)
            .map(|next| find_root(&mut parents, next))
            .collect();
        branches.sort_unstable_by_key(|&branch| (sizes[branch], branch));
        branches.dedup();
        for branch in branches {
            unions.push((branch, index, sizes[index]));
            sizes[index] += sizes[branch];
            parents[branch] = index;
        }
    }
    let mut ranks = vec![0; cells.len()];
    // A branch follows its parent and its smaller siblings.
    for (branch, parent, offset) in unions.into_iter().rev() {
        ranks[branch] = ranks[parent] + offset;
    }
    cells.into_iter().zip(ranks).collect()
}

/// The find operation of a union-find, with path halving.
fn find_root(parents: &mut [usize], mut index: usize) -> usize {
    while parents[index] != index {
        parents[index] = parents[parents[index]];
        index = parents[index];
    }
    index
}
