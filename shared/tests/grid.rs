//! Indexing and transformations of a grid.

use shared::{Cell, Direction, Grid};

fn create_grid() -> Grid<u8> {
    Grid::from(vec![vec![1, 2, 3], vec![4, 5, 6]])
}

#[test]
fn a_pair_indexes_by_row_and_then_column() {
    let mut grid = create_grid();
    grid[(0, 2)] += grid[(1, 0)];
    assert_eq!(grid.format_rows(" "), "1 2 7\n4 5 6\n");
}

#[test]
fn iterates_over_the_rows_in_both_directions() {
    assert_eq!(create_grid().iter_rows().rev().collect::<Vec<_>>(), [[4, 5, 6], [1, 2, 3]]);
}

#[test]
fn swaps_two_cells() {
    let mut grid = create_grid();
    grid.swap_cells(Cell::new(0, 1), Cell::new(1, 2));
    assert_eq!(grid.format_rows(""), "163\n452\n");
}

#[test]
fn transposes_rotates_and_pads_a_rectangle() {
    let grid = create_grid();
    assert_eq!(grid.transpose().format_rows(""), "14\n25\n36\n");
    assert_eq!(grid.rotate_clockwise().format_rows(""), "41\n52\n63\n");
    assert_eq!(grid.add_border(0).format_rows(""), "00000\n01230\n04560\n00000\n");
}

#[test]
fn transforms_a_grid_without_cells() {
    let no_columns = Grid::filled(2, 0, 1);
    assert_eq!(no_columns.format_rows(" "), "\n\n");
    assert_eq!(no_columns.rotate_clockwise(), Grid::filled(0, 2, 1));
    assert_eq!(no_columns.transpose().rotate_clockwise(), no_columns);
    assert_eq!(no_columns.add_border(7), Grid::filled(4, 2, 7));
}

#[test]
fn subtraction_is_the_inverse_of_adding_an_offset() {
    for &offset in &[(0, 0), (-5, 2), (3, -4)] {
        assert_eq!(Cell::new(1, 1) + offset - Cell::new(1, 1), offset);
    }
}

#[test]
#[should_panic(expected = "the rows differ in length")]
fn rejects_ragged_rows() {
    let _ = Grid::from(vec![vec![1, 2], vec![3], vec![4, 5, 6]]);
}

#[test]
#[should_panic(expected = "cell (0, 3) is out of bounds for a 2x3 grid")]
fn a_column_out_of_bounds_does_not_index_the_next_row() {
    let _ = create_grid()[(0, 3)];
}

#[test]
#[should_panic(expected = "cell (-1, 0) is out of bounds for a 2x3 grid")]
fn a_wrapped_coordinate_is_reported_as_negative() {
    create_grid().swap_cells(Cell::new(0, 0), Cell::new(0, 0) + Direction::Up);
}
