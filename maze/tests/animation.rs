//! `maze solve --animation`, checked by decoding its frames.

use assert_cmd::assert::Assert;
use assert_cmd::cargo::cargo_bin_cmd;
use std::fs;
use std::io::Cursor;
use std::path::Path;

fn run_animation(algorithm: &str, maze: &str, path: &Path) -> Assert {
    let mut command = cargo_bin_cmd!("maze");
    command.args(["solve", "--algorithm", algorithm, "--animation"]).arg(path);
    command.write_stdin(maze).assert()
}

/// Returns each composited frame in the symbols of `--draw`, with `/` between its rows.
fn decode_frames(algorithm: &str, maze: &str) -> Vec<String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    assert!(matches!(
        run_animation(algorithm, maze, file.path()).get_output().status.code(),
        Some(0 | 1)
    ));
    let mut reader = png::Decoder::new(Cursor::new(fs::read(&file).unwrap())).read_info().unwrap();
    let animation = reader.info().animation_control.unwrap();
    assert_eq!(animation.num_plays, 0);
    let mut cells: Vec<Vec<_>> = maze.lines().map(|line| vec!['?'; line.len()]).collect();
    let scale = reader.info().height as usize / cells.len();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let decode_frame = |_| {
        let output = reader.next_frame(&mut pixels).unwrap();
        let frame = reader.info().frame_control.unwrap();
        for y in (0..frame.height as usize).step_by(scale) {
            for x in (0..frame.width as usize).step_by(scale) {
                let symbol = b".#*SG".get(usize::from(pixels[y * output.line_size + x]));
                let row = &mut cells[(frame.y_offset as usize + y) / scale];
                row[(frame.x_offset as usize + x) / scale] = symbol.map_or('o', |&it| it.into());
            }
        }
        cells.iter().map(String::from_iter).collect::<Vec<_>>().join("/")
    };
    let mut frames: Vec<_> = (0..animation.num_frames).map(decode_frame).collect();
    assert!(frames.len() <= 100);
    frames.dedup();
    frames
}

#[test]
fn bfs_shows_each_visit_and_ends_on_the_path() {
    assert_eq!(decode_frames("bfs", "S.G\n.##"), ["S.G/.##", "S.G/o##", "SoG/o##", "S*G/o##"]);
}

#[test]
fn dfs_shows_its_path_advancing_and_retreating() {
    let frames = decode_frames("dfs", "..S.G");
    assert_eq!(frames, ["..S.G", ".*S.G", "**S.G", "o*S.G", "ooS.G", "ooS*G"]);
}

#[test]
fn a_search_without_a_path_ends_on_its_visited_cells() {
    assert_eq!(decode_frames("dfs", "S.#G").last().unwrap(), "So#G");
}

#[test]
fn a_long_search_is_sampled_and_ends_on_the_output_of_draw() {
    let maze = format!("{0}###############.....\n{0}", "....................\n".repeat(6));
    for algorithm in ["bfs", "dfs", "bidirectional", "astar"] {
        let mut command = cargo_bin_cmd!("maze");
        command.args(["solve", "--draw", "--algorithm", algorithm]).write_stdin(&*maze);
        let stdout = String::from_utf8(command.unwrap().stdout).unwrap();
        let expected = stdout.lines().skip(2).collect::<Vec<_>>().join("/");
        let frames = decode_frames(algorithm, &maze);
        assert!(frames.len() > 20, "{algorithm}");
        assert_eq!(frames.last(), Some(&expected), "{algorithm}");
    }
}

#[test]
fn replaces_only_an_image_from_maze() {
    let file = tempfile::NamedTempFile::new().unwrap();
    run_animation("bfs", "S.G", file.path()).success();
    run_animation("bfs", "S..G", file.path()).success();
    fs::write(&file, "S.G").unwrap();
    run_animation("bfs", "S.G", file.path()).code(2);
    assert_eq!(fs::read(&file).unwrap(), b"S.G");
}

#[test]
fn rejects_more_than_a_million_cells_without_creating_the_file() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("out.png");
    let assertion = run_animation("bfs", &".".repeat(1_000_001), &path).code(2);
    assert!(String::from_utf8_lossy(&assertion.get_output().stderr).contains("--animation"));
    assert!(!path.exists());
}
