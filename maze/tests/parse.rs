//! The parser: every syntax of a maze, and the inputs that it rejects.

use maze::Maze;
use maze::parse::{Endpoint, Format, Limits, Options, parse_maze};
use shared::Cell;

/// The arguments are the values of `--wall`, `--from` and `--to`, each empty if it is absent.
fn create_options([wall, from, to]: [&str; 3]) -> Options {
    let parse_endpoint = |text: &str| match text.split_once(',') {
        Some((row, column)) => {
            Some(Endpoint::Cell(Cell::new(row.parse().ok()?, column.parse().ok()?)))
        }
        None => (!text.is_empty()).then(|| Endpoint::Symbol(text.to_owned())),
    };
    Options {
        format: None,
        wall: (!wall.is_empty()).then(|| wall.to_owned()),
        open: None,
        from: parse_endpoint(from),
        to: parse_endpoint(to),
        limits: Limits::DEFAULT,
    }
}

fn parse_with(bytes: &[u8], max_cell_count: usize, flags: [&str; 3]) -> Result<Maze, String> {
    let limits = Limits { max_cell_count, ..Limits::DEFAULT };
    let options = Options { limits, ..create_options(flags) };
    parse_maze(bytes, &options).map_err(|error| format!("{error:#}"))
}

fn parse_text(text: impl AsRef<[u8]>) -> Result<Maze, String> {
    parse_with(text.as_ref(), Limits::DEFAULT.max_cell_count, [""; 3])
}

/// Replaces up to three bytes, mostly with syntax characters.
fn mutate_bytes(random: &mut fastrand::Rng, text: &str) -> Vec<u8> {
    const REPLACEMENTS: &[u8] = b"01#.SG[]{}()/*,;:x \t\"\n\r=9\xe3\xff";
    let mut bytes = text.as_bytes().to_vec();
    for _ in 0..random.usize(1..4) {
        let index = random.usize(..bytes.len());
        let replacement = REPLACEMENTS.get(random.usize(..REPLACEMENTS.len() + 4));
        bytes[index] = replacement.copied().unwrap_or(random.u8(..));
    }
    bytes
}

/// Formats the rows with `S`, `G`, `#` and `.`, and `/` between them.
fn format_maze(maze: Maze) -> String {
    let symbol = |cell: Cell| {
        let before = if cell.column == 0 && cell.row > 0 { "/" } else { "" };
        let kinds = [(cell == maze.start, "S"), (cell == maze.end, "G"), (maze.grid[cell], ".")];
        [before, kinds.iter().find(|kind| kind.0).map_or("#", |kind| kind.1)]
    };
    maze.grid.cells().flat_map(symbol).collect()
}

fn list_walls(maze: &Maze) -> Vec<Vec<bool>> {
    let row = |row| {
        (0..maze.grid.columns()).map(|column| !maze.grid.is_open(Cell::new(row, column))).collect()
    };
    (0..maze.grid.rows()).map(row).collect()
}

fn encode_in_each_syntax(maze: &[Vec<bool>]) -> Vec<String> {
    let row_count = maze.len();
    let column_count = maze[0].len();
    let encode = |symbols: [&str; 2], separator: &str, row_separator: &str| {
        let row = |row: &Vec<bool>| {
            row.iter().map(|&wall| symbols[usize::from(wall)]).collect::<Vec<_>>().join(separator)
        };
        maze.iter().map(row).collect::<Vec<_>>().join(row_separator)
    };
    let digits = |separator, row_separator| encode(["0", "1"], separator, row_separator);
    let mut all = vec![
        encode([".", "#"], "", "\n"),
        encode([".", "#"], " ", "\n"),
        encode(["\"0\"", "\"1\""], ",", "\n"),
    ];
    all.extend(
        [encode(["0.0", "1.0"], ",", "\n"), encode(["-0e+00", "1.0e+00"], " ", "\n")]
            .into_iter()
            .filter(|_| column_count > 1),
    );
    all.extend(["", " ", "\t", ",", ", ", ";", "\u{a0}"].map(|separator| digits(separator, "\n")));
    all.extend([
        format!("[[{}]]", digits(",", "],[")),
        format!("[\n  [{}],\n]", digits(", ", "],\n  [")),
    ]);
    // A size line of 1s and 0s can be a row, and then it is one.
    if (row_count, column_count) != (1, 2) && (row_count, column_count) != (1, 1) {
        all.extend(all.clone().iter().map(|body| format!("{row_count} {column_count}\n{body}")));
    }
    all.extend([
        format!("maze = [[\n{}\n]]", digits(",\n", "\n], [\n")),
        format!(
            "# a [maze]\ng = np.array([[{}]], dtype=int)  # done",
            digits(", ", "],  # row\n[")
        ),
        format!("int[][] g = new int[][]{{{{{}}}}};", digits(",", "},{")),
        format!("{{\"maze\": [[{}]]}}", digits(", ", "],\n[")),
        format!("{row_count}x{column_count}\n{}", digits("", "\n")),
        format!("[['{}']]", encode([".", "#"], "', '", "'], ['")),
        format!("{row_count}\n{column_count}\n{}", encode([".", "█"], "", "\n")),
        format!(
            "int maze[{row_count}][{column_count}] = {{\n{}, // the end: 1\n}};",
            digits(", ", ", /* 0 */\n")
        ),
        format!("int maze[{row_count}][{column_count}]={{{}}};", digits(",", ",")),
        format!("// {{1}}\nconst int maze[][{column_count}] =\n{{{{{}}}}};", digits(",", "},\n{")),
        format!(
            "type octile\nheight {row_count}\nwidth {column_count}\nmap\n{}",
            encode([".", "@"], "", "\n")
        ),
        format!(
            "type octile\nheight {row_count}\nwidth {column_count}\nmap\n{}",
            encode(["G", "T"], "", "\n")
        ),
    ]);
    all
}

fn encode_in_each_file_format(text: &str) -> [Vec<u8>; 6] {
    [
        text.into(),
        format!("\u{feff}{text}\n").replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        format!("\n{text}\n").replace('\n', " \t\n\n").into(),
        format!("{text}\n\u{1a}").into(),
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ]
}

fn generate_walls(random: &mut fastrand::Rng) -> Vec<Vec<bool>> {
    let max_column_count = if random.bool() { 5 } else { 150 };
    let row_count = random.usize(1..12);
    let column_count = random.usize(1..max_column_count);
    let mut maze: Vec<Vec<_>> =
        (0..row_count).map(|_| (0..column_count).map(|_| random.bool()).collect()).collect();
    (maze[0][0], maze[row_count - 1][column_count - 1]) = (false, false);
    maze
}

#[test]
fn random_mazes_round_trip_in_every_syntax() {
    let mut random = fastrand::Rng::with_seed(1);
    for maze in (0..256).map(|_| generate_walls(&mut random)) {
        for bytes in
            encode_in_each_syntax(&maze).iter().flat_map(|text| encode_in_each_file_format(text))
        {
            assert_eq!(
                parse_text(&bytes).map(|parsed| list_walls(&parsed)).as_ref(),
                Ok(&maze),
                "{}",
                bytes.escape_ascii()
            );
        }
    }
}

#[test]
fn mutated_input_gives_a_maze_or_a_one_line_error() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..256 {
        for text in encode_in_each_syntax(&generate_walls(&mut random))
            .into_iter()
            .flat_map(|text| [text.replace('.', " "), text])
        {
            let bytes = mutate_bytes(&mut random, &text);
            match parse_with(&bytes, 10_000, [if random.bool() { "" } else { "#1" }, "", ""]) {
                Ok(maze) => assert!(maze.grid.is_open(maze.start) && maze.grid.is_open(maze.end)),
                Err(message) => assert_eq!(message.lines().count(), 1),
            }
        }
    }
}

#[test]
fn a_maze_of_300_rows_round_trips_in_every_syntax() {
    let maze: Vec<Vec<_>> =
        (0..300).map(|row| (0..301).map(|column| (row + 1) * column % 7 == 3).collect()).collect();
    for text in encode_in_each_syntax(&maze) {
        assert!(list_walls(&parse_text(&text).unwrap()) == maze, "{}", &text[..40]);
    }
}

#[test]
fn endpoints_are_marked_in_either_case() {
    for text in
        [".G.\n#.S", ".g.\n#.s", ".B.\n#.A", ".b.\n#.a", ".E.\n#.S", ".f.\n#.s", "0 G 0\n1 0 S"]
    {
        let maze = parse_text(text).unwrap();
        assert_eq!((maze.start, maze.end), (Cell::new(1, 2), Cell::new(0, 1)), "{text}");
    }
    let map = parse_text("type octile\nheight 2\nwidth 4\nmap\n.G@O\nTWS.").unwrap();
    assert_eq!((map.start, map.end), (Cell::new(0, 0), Cell::new(1, 3)));
    assert_eq!(list_walls(&map), [[false, false, true, true], [true, true, false, false]]);
}

#[test]
fn parses_ascii_art_and_array_literals() {
    for (text, expected) in [
        ("####\n#A #\n# B#\n####", "####/#S.#/#.G#/####"),
        ("  ####  \n  #A #\n  # B# \n  ####\n  ", "####/#S.#/#.G#/####"),
        ("####\n\n#A #\n\n# B#\n\n####", "####/#S.#/#.G#/####"),
        ("S #\n# G", "S.#/#.G"),
        ("S##\n#\n # G", "S##./#.../.#.G"),
        ("S#\n  \nG#", "S#/../G#"),
        ("S #\n\nG #\n# #", "S.#/.../G.#/#.#"),
        ("3 3\n S#\n ##\n G#", ".S#/.##/.G#"),
        ("3 2\n S#\n ##\n G#", "S#/##/G#"),
        ("   #####\n   S   #\n   ### #\n   G   #\n   ## ##", "#####/S...#/###.#/G...#/##.##"),
        ("     \n #S# \n     \n #G# \n     ", "#S#/.../#G#"),
        (" #S# \n ### \n #G# ", "#S#/###/#G#"),
        ("3 4\n #S \n #G \n    ", ".#S./.#G./...."),
        ("2 4\n#S  \n# G", "#S../#.G."),
        ("2x3\n010\n000", "S#./..G"),
        ("3 X 2\n010\n000", "S#./..G"),
        ("3×2\n.#.\n...", "S#./..G"),
        ("2X2\nSX\n.E", "S#/.G"),
        ("{\"maze\": [[0, 1], [0, 0]]}", "S#/.G"),
        ("{\n  \"rows\" : [\n    \"S#\",\n    \".G\"\n  ]\n}", "S#/.G"),
        ("{\"01\", \"00\"}", "S#/.G"),
        ("S#\n\nG#  \n", "S#/G#"),
        ("SX\n.E", "S#/.G"),
        ("%S \n% F", "#S./#.G"),
        ("█ █\n█ █\n█ █", "#S#/#.#/#G#"),
        ("111\n000\n111", "###/S.G/###"),
        ("[\"001\", \"100\"]", "S.#/#.G"),
        ("char m[2][4] = {\"S #\",\n\"# G\"};", "S.#/#.G"),
        ("int m[2*2] = {0,1,0,0};", "S#/.G"),
        ("int m[2*3] = {0,1,0,\n0,0,0};", "S#./..G"),
        ("[0, 1]\n[0, 0]", "S#/.G"),
        ("\"S #\"\n\"# G\"", "S.#/#.G"),
        ("A,B\n#,.", "SG/#."),
        ("S,G\n0,1", "SG/.#"),
    ] {
        for text in [text.to_owned(), format!("\u{feff}{text}\n").replace('\n', "\r\n")] {
            assert_eq!(parse_text(&text).map(format_maze).as_deref(), Ok(expected), "{text:?}");
        }
    }
}

#[test]
fn flags_define_the_symbols() {
    for (text, flags, expected) in [
        ("1 1 0\n0 1 1", ["0", "", ""], Ok("S.#/#.G")),
        ("2 0 1\n1 0 3", ["1", "3", "2"], Ok("G.#/#.S")),
        ("[[\".\",\"+\"],[\" \",\"é\"]]", ["+", "", "é"], Ok("S#/.G")),
        ("%%%%\n%P o\n%. %", ["%", "P", "."], Ok("####/#S../#G.#")),
        ("o o x\nx o o", ["x", "", ""], Ok("S.#/#.G")),
        ("+-+\nS |\n+ E", ["+-|", "", ""], Ok("###/S.#/#.G")),
        ("1111\n1S 1\n1 G1", ["1", "", ""], Ok("####/#S.#/#.G#")),
        ("#@ \n# S", ["", "@", "S"], Ok("#S./#.G")),
        (
            "D..\n.#S",
            ["", "D", ""],
            Err("the marker 'S' is unused, and the end is missing: choose it with --to"),
        ),
        (
            "D..\n.#G",
            ["", "", "D"],
            Err("the marker 'G' is unused, and the start is missing: choose it with --from"),
        ),
        ("D..\n.#S", ["", "D", "S"], Ok("S../.#G")),
        ("DS.\n.#G", ["", "D", ""], Ok("S../.#G")),
        ("SS\n..", ["", "0,1", ""], Ok(".S/.G")),
        ("0 2\n2 0", ["1", "2", ""], Err("a second start at (1,0)")),
        ("..", ["", "", "é"], Err("no 'é' for --to")),
        (
            "0 0 1\n0 10 0\n1 0 0",
            ["1", "", ""],
            Err("line 2, column 3: the symbol '10' has no meaning, and may mark"),
        ),
        ("0 0 0\n-1 -1 0\n0 0 0", ["-1", "", "2,0"], Ok("S../##./G..")),
        ("10 10 1\n-1 9.0 10\n1 10 1", ["-1,9", "", ""], Ok("S../##./..G")),
        ("1 1\n1 1", ["-1", "", ""], Ok("S./.G")),
        ("0 1 2\n0 0 0", ["12", "", ""], Ok("S##/..G")),
        ("in wall in\nin in in", ["wall", "", ""], Ok("S#./..G")),
        ("[[0, -1], [0.5, 7]]", ["-1", "0.5", "7"], Ok(".#/SG")),
        ("0,1,2,3\n0,1,0,0", ["1", "2", "3"], Ok(".#SG/.#..")),
        ("00000\n    0\n000 0\n0    \n00000", ["0", "", ""], Ok("#####/S...#/###.#/#...G/#####")),
        ("1 111\n1 111\n1   1\n111 1", ["1", "", ""], Ok("#S###/#.###/#...#/###G#")),
        ("S.#.\n..#X\n....", ["", "", "X"], Ok("S.#./..#G/....")),
        ("S.#.\n..#X\n....", ["#", "", "1,3"], Ok("S.#./..#G/....")),
        ("S.#.\n..#X\n.#..", ["#", "", ""], Err("'X' has no meaning, and may mark an endpoint")),
        ("#...\n*..*\n..#.", ["#", "", ""], Err("'*' has no meaning")),
        (
            "hello\n.....\n.###.",
            ["#", "0,0", "2,4"],
            Err(
                "line 1, column 3: the symbol 'l' has no meaning and occurs in no other row, so line 1 may be a title",
            ),
        ),
        ("```\nS.#\n#.G\n```", ["#", "", ""], Err("line 1 may be a title")),
        ("0,1,2,3\n0,1,0,0\n0,0,0,0", ["1", "1,0", "2,3"], Err("line 1, column 5")),
        (
            "My maze\n#####\n#S G#\n#####",
            ["#", "", ""],
            Err("line 1, column 1: the symbol 'M' has no meaning and occurs in no other row"),
        ),
        ("0 0\n0 4\n#####\n#S G#\n#####", ["#", "", ""], Err("line 1, column 1")),
        (
            "#####\n#S G#\n#####\n1 1",
            ["#", "", ""],
            Err("line 4, column 1: the symbol '1' has no meaning and occurs in no other row"),
        ),
        (
            "A,B,C\n0,0,1\n1,0,0",
            ["1", "", ""],
            Err("line 1, column 5: the symbol 'C' has no meaning and occurs in no other row"),
        ),
    ] {
        match (
            parse_with(text.as_bytes(), Limits::DEFAULT.max_cell_count, flags).map(format_maze),
            expected,
        ) {
            (Err(message), Err(cause)) => assert!(message.contains(cause), "{text:?}: {message}"),
            (actual, _) => assert_eq!(actual.as_deref().map_err(|it| &**it), expected, "{text:?}"),
        }
    }
}

#[test]
fn a_first_line_that_can_be_a_row_is_a_row() {
    let ten_by_ten = "0000000000\n".repeat(10);
    for (text, size) in [
        ("0 1\n0 0", (2, 2)),
        ("0 0", (1, 2)),
        ("1 1\n0", (1, 1)),
        ("1 1\n.", (1, 1)),
        ("2 2\n0 1\n0 0", (2, 2)),
        ("2,3,\n0,0,0\n0,0,0", (2, 3)),
        (&format!("10 10\n{ten_by_ten}"), (10, 10)),
        (&format!("10\n{ten_by_ten}"), (10, 10)),
    ] {
        let maze = parse_text(text).unwrap();
        assert_eq!((maze.grid.rows(), maze.grid.columns()), size, "{text}");
    }
    assert!(
        parse_text("1 1\n0 0").is_err_and(|message| message.contains("the start (0,0) is a wall"))
    );
}

#[test]
fn bad_input_names_the_location_and_the_cause() {
    for (text, cause) in [
        (&b""[..], "no cells"),
        (
            b"...\r\n..\r\n...",
            "the row in line 2 has 2 cells, but the rows before it have 3 (line 1)",
        ),
        (b"010\n00\n000", "line 2 has 2 cells"),
        (b"01\n0", "line 2 has 1 cells, but the rows before it have 2"),
        (b"0 1\n0 0 0", "line 2 has 3 cells"),
        (
            b"...\n.x.\n...",
            "line 2, column 2: the symbol 'x' is unknown. The file holds 8 of '.', 1 of 'x'.",
        ),
        (b"0 0 0\n0 2 0", "line 2, column 3: the symbol '2'"),
        (b"020\n000", "line 1, column 2: the symbol '2'"),
        (b"S.\n.A", "a second start at (1,1): the first is at (0,0)"),
        (b"G.b", "a second end"),
        (b"..\n.#", "the end (1,1) is a wall"),
        (b"0.0 0.5\n0.0 0.0", "the symbol '0.5'"),
        (b"..#.\n.,..\n....", "line 2, column 2: the symbol ','"),
        (b"00000\n    0\n000 0", "--wall"),
        (b"0,,0\n0,,0", "line 1, column 3: a cell is empty"),
        (b"0,0\n,0,0", "line 2, column 1: a cell is empty"),
        (b"S\t\t1\n1\t\tG", "line 1, column 3: a cell is empty"),
        (b"\t0\t1\n\t0\t0", "line 1, column 1: a cell is empty"),
        (b"S\t1\t\n1\tG\t", "a cell is empty"),
        (b"S\t1\n\t\n1\tG", "line 2, column 1: a cell is empty"),
        (b"0,NaN,0\n0,0,0", "line 1, column 3: the symbol 'NaN'"),
        (b"[[0,,0]]", "this cell is empty"),
        (b"A,B\n0,0\n0,0", "line 1, column 1: the symbol 'A' may be the name of a column"),
        (b"3 4\n1 1\n3 4\n..#.\n#...\n##..", "lines 2 to 3 may be a title"),
        (b"Maze 1\n0 1\n0 0", "line 1, column 1: the symbol 'M'"),
        (b"int m[4*4] = {0,0,0,0,0,0,0,0,\n0,0,0,0};", "says 4 rows, but it has 3"),
        (b"int m[2*3] = {0,0,0,0,0,0};", "no shape"),
        (b"int m[9] = {0,0,\n0,0};", "the declared size"),
        (b"2 2 1\n1 1 2 2\n1 2", "add --format p1605"),
        (b"2 2\n1 1\n0 1\n1 1\n2 2", "add --format p1238"),
        (b"\x89PNG\r\n", "a PNG"),
        (b"# # # # #\nS       #\n# # # G #", "every second column is blank"),
        (b"# #\n###\n\n###\n# #", "more follows"),
        (b"# # #\n#   #\n## ##", "the start (0,0) is a wall"),
        (b" S#\n ##\n G#", "the blank margin may be open cells"),
        (b"S # \n# G ", "the blank margin may be open cells"),
        (b"S #\n# G\n   ", "the blank margin may be open cells"),
        (b"3 6\n#### \n#####\n#    ", "says 6 columns, but it has 5"),
        (b"3x4\n..\n..", "says 3 rows, but it has 2"),
        (b"{\"maze\": [[0]], \"start\": [0, 0]}", "pass the matrix alone"),
        (b"{\"start\": [0, 0], \"maze\": [[0]]}", "pass the matrix alone"),
        (b"{\"size\": 1, \"maze\": [[0]]}", "pass the matrix alone"),
        (b"0,0,0;0,0,0", "one kind of separator"),
        (b"3 2\n..\n..", "says 3 rows, but it has 2"),
        (b"int maze[2][2] = {{0,0,0},{0,0,0}};", "says 2 columns, but it has 3"),
        (b"int maze[2][2] = {0,0,0};", "has 1 cells"),
        (b"{0,1,0,0}", "no shape"),
        (b"[[0,0],[0,0]", "expected ']'"),
        (b"[[0,0],[],[0,0]]", "this row has no cells"),
        (b"[[0,0]][[0,0]]", "unexpected '['"),
        (b"[[0,0],0,0]", "not in a list like the others"),
        (b"..\n.\xff", "not UTF-8"),
        (b"type octile\nheight 2\nmap\n..", "Moving AI"),
        (b"type octile\nheight 1\nwidth 2\nmap\n.#", "line 5, column 2: the symbol '#' is unknown"),
        (b"10001 10000\n", "100,000,000"),
        (b"99999999999999999999999 2\n..", "100,000,000"),
    ] {
        let message = parse_text(text).err().unwrap_or_default();
        assert!(message.contains(cause), "{}: {message}", text.escape_ascii());
    }
}

#[test]
fn the_limit_holds_without_a_size_line() {
    let text = "..........\n".repeat(10);
    assert!(parse_with(text.as_bytes(), 100, [""; 3]).is_ok());
    assert!(
        parse_with(text.as_bytes(), 99, [""; 3])
            .is_err_and(|message| message.contains("more than 99 cells"))
    );
}

#[test]
fn a_mutated_judge_input_gives_a_maze_or_a_one_line_error() {
    let mut random = fastrand::Rng::with_seed(1);
    let inputs =
        [(Format::P1605, "3 3 1\n1 1 3 3\n2 2"), (Format::P1238, "2 2\n1 1\n0 1\n1 1 2 2")];
    for (format, text) in inputs.repeat(256) {
        let options = Options { format: Some(format), ..create_options([""; 3]) };
        match parse_maze(&mutate_bytes(&mut random, text)[..], &options) {
            Ok(maze) => assert!(maze.grid.is_open(maze.start) && maze.grid.contains(maze.end)),
            Err(error) => assert_eq!(format!("{error:#}").lines().count(), 1),
        }
    }
}
