//! The waits of a contest: the first verdict for an online judge, the first WA, and many problems.

use crate::edits::copy_repository;
use crate::timing::{heading, show};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use wait4::Wait4;

const SOLUTION: &str = "use itertools::Itertools;
#[proconio::fastout]
fn main() {
    proconio::input! { numbers: [i32] }
    println!(\"{}\", numbers.iter().map(|number| number * FACTOR).join(\" \"));
}";
const TEST_CASES_PER_PROBLEM: usize = 3;

struct Contestant<'a> {
    judge: PathBuf,
    root: &'a Path,
}

impl Contestant<'_> {
    /// Returns the CPU seconds of the judge and all its children.
    fn measure_cpu_time(&self, arguments: &[&str], expected_status: i32) -> f64 {
        let mut command = Command::new(&self.judge);
        command.args(arguments).current_dir(self.root).stdout(Stdio::null()).stderr(Stdio::null());
        let usage = command.spawn().unwrap().wait4().unwrap();
        assert_eq!(usage.status.code(), Some(expected_status), "{arguments:?}");
        (usage.rusage.utime + usage.rusage.stime).as_secs_f64()
    }

    /// Writes test cases that expect the factor 2, and a solution that multiplies by `factor`.
    fn solve_problem(&self, directory: &str, factor: u8) {
        let source = SOLUTION.replace("FACTOR", &factor.to_string());
        fs::write(self.root.join(directory).join("src/main.rs"), source).unwrap();
        let name = directory.rsplit('/').next().unwrap();
        let test_cases = self.root.join("testcases").join(name);
        fs::create_dir_all(&test_cases).unwrap();
        for index in 1..=TEST_CASES_PER_PROBLEM {
            fs::write(test_cases.join(format!("{index}.in")), format!("1 {index}")).unwrap();
            fs::write(test_cases.join(format!("{index}.out")), (2 * index).to_string()).unwrap();
        }
    }
}

pub fn run_benchmark() {
    let repository = copy_repository();
    let contestant = Contestant { judge: checks::build("judge", "dev"), root: repository.path() };
    heading("Online judge | CPU time of `new` | Of the first `test` | Of the first WA");
    for (name, url) in [
        ("luogu_first", "https://www.luogu.com.cn/problem/P1"),
        ("codeforces_first", "https://codeforces.com/contest/1/problem/A"),
        ("atcoder_first", "https://atcoder.jp/contests/abc001/tasks/abc001_a"),
    ] {
        let new_time = contestant.measure_cpu_time(&["new", name, url], 0);
        let [test_time, wa_time] = [(2, 0), (3, 1)].map(|(factor, status)| {
            contestant.solve_problem(name, factor);
            contestant.measure_cpu_time(&["test", name], status)
        });
        println!("| {url} | {} | {} | {} |", show(new_time), show(test_time), show(wa_time));
    }

    println!();
    heading("Problems | CPU time of `test`, with nothing to build | Per test case");
    let mut problem_count = 0;
    for total_count in [20, 200] {
        for index in problem_count..total_count {
            let directory = format!("season/problem_{index}");
            contestant.measure_cpu_time(&["new", &directory], 0);
            contestant.solve_problem(&directory, 2);
        }
        problem_count = total_count;
        let times = [(); 4].map(|()| contestant.measure_cpu_time(&["test", "season"], 0));
        let time = times.into_iter().fold(f64::INFINITY, f64::min);
        let time_per_case = time / (problem_count * TEST_CASES_PER_PROBLEM) as f64;
        println!("| {problem_count} | {} | {} |", show(time), show(time_per_case));
    }
}
