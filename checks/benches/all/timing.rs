//! Times and memory, side by side.

use std::fs::File;
use std::hint::black_box;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;
use tempfile::NamedTempFile;
use wait4::Wait4;

/// Seconds for one call of `job(0)`, `job(1)` and so on. They take turns, so that noise hits all
/// alike, and each gets its best turn. A turn repeats a quick job for 5 ms.
pub fn race<const N: usize, T>(mut job: impl FnMut(usize) -> T) -> [f64; N] {
    let (began, mut best) = (Instant::now(), [f64::INFINITY; N]);
    for round in 0..15 {
        if round >= 3 && began.elapsed().as_secs_f64() > 1.0 {
            break;
        }
        for (which, best) in best.iter_mut().enumerate() {
            let started = Instant::now();
            let mut calls = 0.0;
            while started.elapsed().as_millis() < 5 {
                black_box(job(which));
                calls += 1.0;
            }
            *best = best.min(started.elapsed().as_secs_f64() / calls);
        }
    }
    best
}

/// Runs `command` with its output discarded. Status 1 is allowed: it means "no path".
pub fn run(command: &mut Command, input: Option<&Path>) {
    let stdin = input.map_or(Stdio::null(), |path| File::open(path).unwrap().into());
    let status = command.stdin(stdin).stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap();
    assert!(matches!(status.code(), Some(0 | 1)), "{command:?}: {status}");
}

/// A child's peak starts at its parent's, so a small helper process stands between.
pub fn peak_megabytes(command: &Command, input: &Path) -> f64 {
    let mut helper = Command::new(std::env::current_exe().unwrap());
    helper.arg("--peak").arg(command.get_program()).args(command.get_args());
    let output = helper.stdin(File::open(input).unwrap()).output().unwrap();
    String::from_utf8_lossy(&output.stdout).trim().parse::<f64>().unwrap() / 1e6
}

pub fn print_peak(program: &str, arguments: &[&str]) {
    let child = Command::new(program).args(arguments).stdout(Stdio::null()).spawn().unwrap();
    println!("{}", child.wait4().unwrap().rusage.maxrss);
}

pub fn file(text: &str) -> NamedTempFile {
    let mut file = NamedTempFile::new().unwrap();
    file.write_all(text.as_bytes()).unwrap();
    file
}

pub fn show(seconds: f64) -> String {
    match seconds {
        ..1e-3 => format!("{:.1} µs", seconds * 1e6),
        ..1.0 => format!("{:.1} ms", seconds * 1e3),
        _ => format!("{seconds:.2} s"),
    }
}

pub fn heading(columns: &str) {
    println!("| {columns} |\n|{}", "---|".repeat(columns.split('|').count()));
}

pub fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}
