//! The obvious answer, however slow. It should share no idea with the solution.

fn main() {
    todo!("read an input and print its answer in examples/brute.rs");
}
