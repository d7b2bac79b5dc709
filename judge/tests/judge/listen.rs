//! `cargo judge listen`, with requests in the format of Competitive Companion.

use crate::fixture::{TestWorkspace, wait_until};
use crate::new::create_workspace;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Lines, Read, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStdout, Stdio};

struct Listener {
    child: Child,
    stdout: Lines<BufReader<ChildStdout>>,
    port: u16,
}

/// What `listen` printed for one problem.
struct Receipt {
    message: String,
    package_name: String,
}

impl Listener {
    fn spawn(workspace: &TestWorkspace, arguments: &[&str]) -> Self {
        let mut command = workspace.create_command(&["listen", "--port", "0"]);
        command.args(arguments).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        let mut stdout = BufReader::new(child.stdout.take().unwrap()).lines();
        let first_line = stdout.next().unwrap().unwrap();
        let port = first_line.split([' ', '.']).find_map(|token| token.parse().ok()).unwrap();
        Self { child, stdout, port }
    }

    fn format_request(&self, payload: &Value) -> String {
        let (port, body) = (self.port, payload.to_string());
        format!(
            "POST / HTTP/1.1\r\nHost: localhost:{port}\r\nContent-Type: application/json\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        )
    }

    fn send_request(&self, request: &str) -> TcpStream {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        stream
    }

    fn post_problem(&mut self, payload: &Value) -> Receipt {
        assert_response(self.send_request(&self.format_request(payload)), 200);
        let mut message = String::new();
        loop {
            let line = self.stdout.next().unwrap().unwrap();
            match line.strip_prefix("  cargo judge test ") {
                Some(name) => return Receipt { message, package_name: name.to_owned() },
                None => message += &line,
            }
        }
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// No response may grant cross-origin access.
#[track_caller]
fn assert_response(mut stream: TcpStream, expected_status: u16) {
    let mut response = String::new();
    _ = stream.read_to_string(&mut response);
    assert!(response.starts_with(&format!("HTTP/1.1 {expected_status}")), "{response}");
    assert!(!response.contains("Access-Control"), "{response}");
}

/// The samples depend on the length of `title`.
fn create_payload(title: &str, url: &str) -> Value {
    json!({
        "name": title, "url": url, "timeLimit": 2500, "memoryLimit": 64, "input": {"type": "stdin"},
        "tests": [
            {"input": format!("{}\n", title.len()), "output": "1\n"},
            {"input": "2 ".repeat(title.len()), "output": "2\n"},
        ],
    })
}

#[test]
fn creates_problem_with_url_limits_and_samples() {
    let workspace = create_workspace();
    let url = "https://www.luogu.com.cn/problem/P1141?contestId=7";
    let receipt =
        Listener::spawn(&workspace, &[]).post_problem(&create_payload("P1141 01迷宫", url));
    assert!(receipt.message.contains("Open p1141/src/main.rs"), "{}", receipt.message);
    let manifest = workspace.read_file("p1141/Cargo.toml");
    for expected in [url, "2024", "time-limit-ms = 2500", "memory-limit-mb = 64"] {
        assert!(manifest.contains(expected), "{manifest}");
    }
    assert_eq!(workspace.read_file("testcases/p1141/sample_2.out"), "2\n");
}

#[test]
fn keeps_duplicate_with_translated_title_unchanged() {
    let workspace = create_workspace();
    let mut listener = Listener::spawn(&workspace, &[]);
    listener.post_problem(&create_payload(
        "A. Name",
        "https://codeforces.com/problemset/problem/234/A",
    ));
    workspace.write_file("codeforces_234_a/src/main.rs", "edited");
    let duplicate = create_payload("A. Eman", "http://codeforces.com/contest/234/problem/A");
    assert!(listener.post_problem(&duplicate).message.contains("already exists"));
    assert_eq!(workspace.read_file("codeforces_234_a/src/main.rs"), "edited");
}

#[test]
fn distinguishes_problems_that_share_url() {
    let workspace = create_workspace();
    let mut listener = Listener::spawn(&workspace, &[]);
    for (title, url, expected_name) in [
        ("C1. Easy", "https://codeforces.com/contest/7/problems", "codeforces_7_c1"),
        ("C2. Hard", "https://codeforces.com/contest/7/problems", "codeforces_7_c2"),
        ("一", "https://example.com/", "example"),
        ("一二", "https://example.com/", "example_2"),
        ("一二", "https://example.com/", "example_2"),
    ] {
        assert_eq!(listener.post_problem(&create_payload(title, url)).package_name, expected_name);
    }
}

fn create_contest_payload(index: char, url_prefix: &str) -> Value {
    let mut payload = create_payload(&format!("{index}. Title"), &format!("{url_prefix}{index}"));
    payload["batch"] = json!({"id": url_prefix, "size": 2});
    payload["group"] = "Judge - Spring Cup".into();
    payload
}

#[test]
fn puts_contest_in_one_directory_below_argument() {
    let workspace = create_workspace();
    let mut listener = Listener::spawn(&workspace, &["2027/"]);
    for (url_prefix, path_prefix) in [
        ("https://atcoder.jp/contests/abc308/tasks/abc308_", "2027/abc308/"),
        ("https://codeforces.com/contest/1900/problem/", "2027/codeforces_1900/"),
        ("https://example.com/cup1", "2027/example_spring_cup/cup1"),
    ] {
        for index in ['a', 'b'] {
            listener.post_problem(&create_contest_payload(index, url_prefix));
            assert!(workspace.get_path(&format!("{path_prefix}{index}/Cargo.toml")).is_file());
        }
    }
    listener.post_problem(&create_payload("Single", "https://example.com/p1000"));
    assert!(workspace.get_path("2027/p1000/Cargo.toml").is_file());
}

#[test]
fn adds_single_problem_to_existing_contest_directory() {
    let workspace = create_workspace();
    let mut listener = Listener::spawn(&workspace, &[]);
    let url_prefix = "https://atcoder.jp/contests/abc308/tasks/abc308_";
    listener.post_problem(&create_contest_payload('a', url_prefix));
    let receipt = listener.post_problem(&create_payload("B", &format!("{url_prefix}b")));
    assert!(receipt.message.contains("Open abc308/b/src/main.rs"), "{}", receipt.message);
}

#[test]
fn recognizes_duplicate_in_any_directory() {
    let workspace = create_workspace();
    let url = "https://www.luogu.com.cn/problem/P1115";
    workspace.run_judge(&["new", "luogu/p1115", url]).assert_exit(0, &[]);
    let receipt =
        Listener::spawn(&workspace, &["other"]).post_problem(&create_payload("P1115", url));
    assert!(receipt.message.contains("already exists as p1115"), "{}", receipt.message);
}

#[test]
fn accepts_requests_while_prebuild_is_pending() {
    let workspace = create_workspace();
    let lock = workspace.acquire_lock("target/judge-files/build.lock");
    let mut listener = Listener::spawn(&workspace, &[]);
    for name in ["p1001", "p1002"] {
        listener.post_problem(&create_payload(name, &format!("https://example.com/{name}")));
    }
    drop(lock);
    let executable =
        workspace.get_path(&format!("target/judge/p1002{}", std::env::consts::EXE_SUFFIX));
    wait_until(|| executable.exists());
}

#[test]
fn prints_hint_for_each_manual_step() {
    let workspace = create_workspace();
    let mut listener = Listener::spawn(&workspace, &[]);
    for (index, (key, value, hint)) in (1000..).zip([
        ("tests", json!([]), "It has no sample"),
        ("interactive", json!(true), "write an interactor"),
        ("input", json!({"type": "file", "fileName": "input.txt"}), "must read input.txt"),
    ]) {
        let mut payload = create_payload("Title", &format!("https://example.com/p{index}"));
        payload[key] = value;
        assert!(listener.post_problem(&payload).message.contains(hint));
    }
    assert!(workspace.read_file("p1002/Cargo.toml").contains("input-file = \"input.txt\""));
}

#[test]
fn keeps_title_and_url_as_text() {
    let workspace = create_workspace();
    let payload = create_payload("\"\n[x]\rfn {name} \x1b[2J\u{202e}", "../../\"\ncode");
    let receipt = Listener::spawn(&workspace, &[]).post_problem(&payload);
    assert!(!receipt.message.contains(['\x1b', '\u{202e}']), "{}", receipt.message);
    let expected = "//! \" [x] fn {name}  [2J\n//! ../../\" code\nfn main() {}\n";
    assert_eq!(workspace.read_file("problem_code/src/main.rs"), expected);
    workspace.test_command("problem_code", "exit 1").assert_exit(1, &["0 passed, 2 failed"]);
}

#[test]
fn rejects_web_pages_and_malformed_requests() {
    let workspace = create_workspace();
    let mut listener = Listener::spawn(&workspace, &[]);
    let request = listener.format_request(&create_payload("Rejected", "https://example.com/p1"));
    for (old, new, status) in [
        ("application/json", "text/plain", 415),
        ("localhost", "localhost.example.com", 403),
        ("Host:", "Origin: https://example.com\r\nHost:", 403),
        ("POST", "OPTIONS", 405),
        ("Length: ", "Length: 1000000", 413),
        ("\"tests\"", "\"other\"", 400),
    ] {
        assert_response(listener.send_request(&request.replace(old, new)), status);
    }
    listener.post_problem(&create_payload("Accepted", "https://example.com/p2000"));
    assert_eq!(std::fs::read_dir(workspace.get_path("testcases")).unwrap().count(), 1);
}

#[test]
fn times_out_stalled_request_without_blocking_others() {
    let workspace = create_workspace();
    let mut listener = Listener::spawn(&workspace, &[]);
    let payload = create_payload("Title", "https://example.com/p2000");
    let stalled = listener.send_request(listener.format_request(&payload).trim_end_matches('}'));
    assert!(listener.post_problem(&payload).message.starts_with("Added"));
    assert_response(stalled, 408);
}

#[test]
fn suggests_other_ports_if_port_is_in_use() {
    let workspace = create_workspace();
    let listener = Listener::spawn(&workspace, &[]);
    workspace
        .run_judge(&["listen", "--port", &listener.port.to_string()])
        .assert_exit(2, &["--port"]);
}

#[cfg(unix)]
#[test]
fn creates_acknowledged_problems_after_sigint() {
    let workspace = create_workspace();
    let mut listener = Listener::spawn(&workspace, &[]);
    let names = ["p1001", "p1002", "p1003", "p1004", "p1005"];
    for name in names {
        let payload = create_payload(name, &format!("https://example.com/{name}"));
        assert_response(listener.send_request(&listener.format_request(&payload)), 200);
    }
    assert_eq!(crate::processes::interrupt_and_wait(&mut listener.child), Some(130));
    assert!(names.iter().all(|name| workspace.read_file("Cargo.toml").contains(name)));
}
