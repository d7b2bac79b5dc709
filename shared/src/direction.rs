//! The four moves, and turning between them.

use self::Direction::{Down, Left, Right, Up};
use crate::Cell;
use std::ops::Add;

/// One of the four moves.
///
/// They are not in clockwise order, so turn with the methods and not with `direction as usize`.
///
/// ```
/// use shared::Direction;
/// let east = Direction::from_letter('E').unwrap();
/// assert_eq!(east.turn_left(), Direction::Up);
/// assert_eq!(east.turn_right().letter(), 'D');
/// assert_eq!(Direction::from_letter(b'<'), Some(east.opposite()));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Direction {
    /// Towards row 0.
    Up,
    /// Away from row 0.
    Down,
    /// Towards column 0.
    Left,
    /// Away from column 0.
    Right,
}

impl Direction {
    /// All four, in the order that breaks ties in `bfs::shortest_path`.
    pub const ALL: [Direction; 4] = [Up, Down, Left, Right];

    /// Reads one of `UDLR`, `NSWE` or `^v<>`, as a `char` or as a byte.
    pub fn from_letter(letter: impl Into<char>) -> Option<Direction> {
        match letter.into() {
            'U' | 'N' | '^' => Some(Up),
            'D' | 'S' | 'v' => Some(Down),
            'L' | 'W' | '<' => Some(Left),
            'R' | 'E' | '>' => Some(Right),
            _ => None,
        }
    }

    /// The direction's letter: `U`, `D`, `L` or `R`.
    pub fn letter(self) -> char {
        match self {
            Up => 'U',
            Down => 'D',
            Left => 'L',
            Right => 'R',
        }
    }

    /// What the move adds to the row and to the column.
    #[inline]
    pub fn delta(self) -> (isize, isize) {
        match self {
            Up => (-1, 0),
            Down => (1, 0),
            Left => (0, -1),
            Right => (0, 1),
        }
    }

    /// The direction after a quarter turn clockwise.
    pub fn turn_right(self) -> Direction {
        match self {
            Up => Right,
            Right => Down,
            Down => Left,
            Left => Up,
        }
    }

    /// The direction after a quarter turn anticlockwise.
    pub fn turn_left(self) -> Direction {
        self.opposite().turn_right()
    }

    /// The direction after half a turn.
    pub fn opposite(self) -> Direction {
        match self {
            Up => Down,
            Down => Up,
            Left => Right,
            Right => Left,
        }
    }

    /// Iterates over the moves along `path`.
    ///
    /// # Panics
    /// If two consecutive cells are not adjacent.
    pub fn along(path: &[Cell]) -> impl Iterator<Item = Direction> + '_ {
        path.windows(2).map(|pair| {
            let step = Self::ALL.iter().find(|&&step| pair[0] + step == pair[1]);
            *step.expect("two cells of the path are not neighbours")
        })
    }
}

impl Add<Direction> for Cell {
    type Output = Cell;

    #[inline]
    fn add(self, direction: Direction) -> Cell {
        self + direction.delta()
    }
}
