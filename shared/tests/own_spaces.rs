//! Spaces and states that a user has written, which can count what a search does with them.

use shared::dfs::{self, Decision};
use shared::{bfs, dijkstra, Hashed, Space};
use std::cell::Cell;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

/// The numbers below `size`, of which the multiples of 7 are walls. It grows up to `max_size`.
#[derive(Clone)]
struct Line<'a> {
    size: usize,
    max_size: usize,
    /// The number of calls of `is_open`.
    is_open_calls: &'a Cell<usize>,
}

impl Space for Line<'_> {
    type State = usize;

    fn size(&self) -> usize {
        self.size
    }

    fn number(&self, state: &usize) -> Option<usize> {
        self.size.number(state)
    }

    fn state(&self, number: usize) -> usize {
        number
    }

    fn is_open(&self, number: usize) -> bool {
        self.is_open_calls.set(self.is_open_calls.get() + 1);
        number % 7 != 0
    }

    fn admit(&mut self, state: usize) -> Option<usize> {
        self.size = self.size.max(state + 1).min(self.max_size);
        self.number(&state)
    }
}

#[test]
fn is_open_alone_makes_walls_in_a_small_a_huge_and_a_growing_space() {
    let is_open_calls = &Cell::new(0);
    for &(size, max_size) in &[(20, 20), (1 << 30, 1 << 30), (0, 20)] {
        let line = Line { size, max_size, is_open_calls };
        let plain =
            bfs::search(line.clone(), vec![1], |state, next| next.push(state + 1), |_| false);
        assert!(plain.visited().eq(1..7));
        let weighted =
            dijkstra::search(line, vec![1], |state, next| next.push(state + 1, 2), |_| false);
        assert!(weighted.visited().eq(1..7));
    }
}

/// Returns the number of `is_open` calls in a search of `move_count` moves.
fn count_is_open_calls(size: usize, move_count: u64) -> usize {
    let is_open_calls = &Cell::new(0);
    let search = bfs::search(
        Line { size, max_size: size, is_open_calls },
        vec![1],
        |state, next| {
            if next.distance() < move_count {
                next.push(state + 7);
            }
        },
        |_| false,
    );
    assert_eq!(search.visited().count() as u64, move_count + 1);
    is_open_calls.get()
}

#[test]
fn a_search_fills_an_array_only_if_the_space_is_small_or_it_has_seen_much_of_it() {
    assert_eq!(count_is_open_calls(4096, 0), 4096);
    assert_eq!(count_is_open_calls(4097, 0), 1);
    assert_eq!(count_is_open_calls(700_000, 700), 701);
    assert!(count_is_open_calls(700_000, 2800) > 700_000);
}

#[test]
fn an_array_over_16_mib_waits_for_a_proportional_state_count() {
    assert_eq!(count_is_open_calls(64_000_000, 200_000), 200_001);
}

#[test]
fn walk_works_in_a_growing_space_that_does_not_implement_discard_states() {
    let line = Line { size: 0, max_size: 20, is_open_calls: &Cell::new(0) };
    let mut paths = Vec::new();
    dfs::walk(
        line,
        4,
        |state, next| next.extend(vec![state + 1, state + 2].into_iter().filter(|&to| to < 8)),
        |path| {
            paths.push(path.to_vec());
            Decision::GoOn
        },
    );
    assert_eq!(paths, [vec![4], vec![4, 5], vec![4, 5, 6], vec![4, 6]]);
}

#[test]
fn walk_on_hashed_keeps_only_the_states_of_the_path() {
    const MAX_DEPTH: usize = 12;
    // Each state holds a clone of `counter`, so its reference count is the number of live states.
    let counter = Rc::new(());
    let mut path_count = 0;
    dfs::walk(
        Hashed::new(),
        (1, counter.clone()),
        |(node, counter), next| {
            next.extend(vec![(2 * node, counter.clone()), (2 * node + 1, counter)])
        },
        |path| {
            path_count += 1;
            assert!(Rc::strong_count(&counter) <= 4 * MAX_DEPTH);
            if path.len() < MAX_DEPTH {
                Decision::GoOn
            } else {
                Decision::Prune
            }
        },
    );
    assert_eq!(path_count, (1 << MAX_DEPTH) - 1);
}

#[test]
fn discarding_states_of_hashed_keeps_the_older_ones_through_collisions_and_growth() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut space = Hashed::new();
    let mut expected: Vec<u16> = Vec::new();
    for _ in 0..20_000 {
        let state = random.u16(..2000);
        let index = expected.iter().position(|&other| other == state);
        assert_eq!(space.number(&state), index);
        assert_eq!(space.admit(state), index.or(Some(expected.len())));
        expected.extend(Some(state).filter(|_| index.is_none()));
        if random.u8(..50) == 0 {
            expected.truncate(expected.len().saturating_sub(random.usize(..60)));
            space.discard_states(expected.len());
        }
    }
}

/// A number that counts how often it is compared.
#[derive(Clone)]
struct ComparisonCounter<'a> {
    value: u64,
    comparisons: &'a Cell<usize>,
}

impl PartialEq for ComparisonCounter<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.comparisons.set(self.comparisons.get() + 1);
        self.value == other.value
    }
}

impl Eq for ComparisonCounter<'_> {}

impl Hash for ComparisonCounter<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.value.hash(hasher);
    }
}

#[test]
fn no_arithmetic_sequence_collides_in_hashed() {
    const STATE_COUNT: u64 = 3000;
    let mut steps: Vec<u64> = vec![1, 2];
    // These are the Fibonacci numbers, and then the powers of two and of ten.
    while steps.len() < 70 {
        steps.push(steps[steps.len() - 2] + steps[steps.len() - 1]);
    }
    steps.extend((0..52).map(|exponent| 1 << exponent));
    steps.extend((0..16).map(|exponent| 10_u64.pow(exponent)));

    for step in steps {
        let comparisons = &Cell::new(0);
        let mut space = Hashed::new();
        for index in 0..STATE_COUNT {
            let number = space.admit(ComparisonCounter { value: index * step, comparisons });
            assert_eq!(number, Some(index as usize));
        }
        assert!(comparisons.get() < STATE_COUNT as usize, "multiples of {}", step);
    }
}
