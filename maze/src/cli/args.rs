//! The command-line arguments.

use bytesize::ByteSize;
use clap::builder::{
    NonEmptyStringValueParser, PossibleValue, PossibleValuesParser, TypedValueParser,
};
use clap::{Args, Parser};
use maze::parse::{Endpoint, Format};
use maze::solve::Algorithm;
use shared::Cell;
use std::path::PathBuf;

/// The name, the help text and the value of each choice of an option.
type Choices<T> = &'static [(&'static str, &'static str, T)];

const ALGORITHMS: Choices<Algorithm> = &[
    ("bfs", "Breadth-first search", Algorithm::Bfs),
    ("dfs", "Depth-first search with branch and bound", Algorithm::Dfs),
    ("bidirectional", "Breadth-first search from both ends", Algorithm::Bidirectional),
    ("astar", "A* with the Manhattan distance", Algorithm::Astar),
];
const FORMATS: Choices<Format> = &[
    ("p1605", "The size, the endpoints, then a list of obstacles", Format::P1605),
    ("p1238", "The size, a matrix in which 0 is the wall, then the endpoints", Format::P1238),
];

/// Shortest paths and exact path counts for any grid maze.
#[derive(Parser)]
#[command(version)]
pub enum Command {
    /// Print the fewest moves and a shortest path (exit status 1 if there is none)
    Solve(SolveArgs),
    /// Print the number of simple paths, which visit no cell twice
    Count(CountArgs),
}

#[derive(Args)]
pub struct SolveArgs {
    #[command(flatten)]
    pub input: InputArgs,
    /// The search algorithm
    #[arg(long, default_value = "bfs", value_parser = create_choice_parser(ALGORITHMS))]
    pub algorithm: Algorithm,
    /// Also print the maze, with * for the path and o for the other visited cells
    #[arg(long)]
    pub draw: bool,
    /// Write an image of the path, in which later visits are darker
    #[arg(long, value_name = "OUT.png")]
    pub image: Option<PathBuf>,
    /// Write an animated PNG of the search, for a maze of up to a million cells
    #[arg(long, value_name = "OUT.png")]
    pub animation: Option<PathBuf>,
}

#[derive(Args)]
pub struct CountArgs {
    #[command(flatten)]
    pub input: InputArgs,
    /// Reject a maze that needs more memory, such as 500MB or 8GiB
    #[arg(long, value_name = "SIZE", default_value = "4GiB")]
    pub max_memory: ByteSize,
}

#[derive(Args)]
pub struct InputArgs {
    /// A picture of # and ., a matrix of 0 and 1 (1 is a wall) or a Moving AI map [default: stdin]
    pub file: Option<PathBuf>,
    /// The symbols that are walls, such as 0, '+-|' or -1,9. All others are open
    #[arg(long, value_name = "SYMBOLS", conflicts_with = "format", allow_hyphen_values = true, value_parser = NonEmptyStringValueParser::new())]
    pub wall: Option<String>,
    /// The symbols that are open cells, and not markers
    #[arg(long, value_name = "SYMBOLS", conflicts_with = "format", allow_hyphen_values = true)]
    pub open: Option<String>,
    /// The start, or its symbol [default: the file's, an opening in the border, or the top left]
    #[arg(long, value_name = "R,C|SYMBOL", allow_hyphen_values = true, value_parser = parse_endpoint)]
    pub from: Option<Endpoint>,
    /// The end, or its symbol [default: the file's, an opening in the border, or the bottom right]
    #[arg(long, value_name = "R,C|SYMBOL", allow_hyphen_values = true, value_parser = parse_endpoint)]
    pub to: Option<Endpoint>,
    /// Read a judge's input, and count rows and columns from 1
    #[arg(long, value_parser = create_choice_parser(FORMATS))]
    pub format: Option<Format>,
}

fn create_choice_parser<T: Copy + Send + Sync>(
    choices: Choices<T>,
) -> impl TypedValueParser<Value = T> {
    let values = choices.iter().map(|&(name, help, _)| PossibleValue::new(name).help(help));
    PossibleValuesParser::new(values).try_map(|name| {
        choices.iter().find(|choice| choice.0 == name).map(|choice| choice.2).ok_or("unknown value")
    })
}

fn parse_endpoint(text: &str) -> Result<Endpoint, &'static str> {
    if let Some((row, column)) = text.trim_matches(['(', ')', ' ']).split_once(',')
        && let (Ok(row), Ok(column)) = (row.trim().parse(), column.trim().parse())
    {
        Ok(Endpoint::Cell(Cell::new(row, column)))
    } else if text.chars().count() == 1 || !(text.is_empty() || text.contains([',', ' '])) {
        Ok(Endpoint::Symbol(text.to_owned()))
    } else {
        Err("expected a row and a column, such as 3,5, or a symbol")
    }
}
