//! `cargo bench -p checks [-- SECTION…]`: every feature through every interface, as Markdown.

mod backtracking;
mod contest;
mod edits;
mod general;
mod peer;
mod searches;
mod solutions;
mod timing;
mod tools;

const SECTIONS: [(&str, fn()); 10] = [
    ("solutions", solutions::run),
    ("calls", searches::calls),
    ("general", general::run),
    ("backtracking", backtracking::run_benchmark),
    ("solve", searches::commands),
    ("large", tools::large),
    ("count", tools::count),
    ("judge", tools::judge),
    ("edits", edits::run),
    ("contest", contest::run_benchmark),
];

fn main() {
    let arguments: Vec<_> =
        std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    // This program is also its own helper processes.
    match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["--peer", algorithm, end, file] => peer::solve(algorithm, end, file),
        ["--peak", program, arguments @ ..] => timing::print_peak(program, arguments),
        requested => {
            let names = SECTIONS.map(|(name, _)| name);
            assert!(requested.iter().all(|name| names.contains(name)), "choose from {names:?}");
            for (name, run) in SECTIONS {
                if requested.is_empty() || requested.contains(&name) {
                    println!("\n## {name}\n");
                    run();
                }
            }
        }
    }
}
