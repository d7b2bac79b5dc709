//! The general searches on seeded graphs, against the Bellman-Ford algorithm.

use shared::{astar, bfs, bidirectional, dijkstra};
use shared::{Cell, Direction, Grid, Hashed, Search, Space, EIGHT_MOVES};

/// For each state, its moves and their weights.
type Graph = Vec<Vec<(usize, u64)>>;

fn generate_graph(
    random: &mut fastrand::Rng,
    weight: impl Fn(&mut fastrand::Rng) -> u64,
) -> (Graph, Vec<usize>) {
    let size = random.usize(1..60);
    // One target in `size + 1` is outside the space.
    let mut moves =
        || (0..random.usize(..5)).map(|_| (random.usize(..=size), weight(random))).collect();
    let graph = (0..size).map(|_| moves()).collect();
    (graph, (0..random.usize(..4)).map(|_| random.usize(..size)).collect())
}

fn run_bellman_ford(graph: &Graph, starts: &[usize]) -> Vec<Option<u64>> {
    let mut all: Vec<_> =
        (0..graph.len()).map(|it| Some(0).filter(|_| starts.contains(&it))).collect();
    for from in (0..graph.len()).cycle().take(graph.len().pow(2)) {
        for &(to, weight) in graph[from].iter().filter(|it| it.0 < graph.len()) {
            all[to] = all[from].map(|it| it + weight).into_iter().chain(all[to]).min();
        }
    }
    all
}

fn reverse_graph(graph: &Graph) -> Graph {
    let mut reversed = vec![Vec::new(); graph.len()];
    for (from, moves) in graph.iter().enumerate() {
        for &(to, weight) in moves.iter().filter(|&&(to, _)| to < graph.len()) {
            reversed[to].push((from, weight));
        }
    }
    reversed
}

/// The cost of `path` by the cheapest moves. Panics if the graph lacks one of its moves.
fn get_path_cost(graph: &Graph, path: &[usize]) -> u64 {
    let weight = |pair: &[usize]| {
        let moves = graph[pair[0]].iter().filter(|&&(to, _)| to == pair[1]);
        moves.map(|&(_, weight)| weight).min().unwrap()
    };
    path.windows(2).map(weight).sum()
}

fn assert_matches_bellman_ford(
    search: &Search<usize>,
    graph: &Graph,
    starts: &[usize],
    is_goal: impl Fn(usize) -> bool,
) {
    let expected = run_bellman_ford(graph, starts);
    let visited = search.visited().collect::<Vec<_>>();
    let nearest = (0..graph.len()).filter(|&it| is_goal(it)).filter_map(|it| expected[it]).min();
    assert_eq!(search.goal, nearest.map(|distance| (visited[visited.len() - 1], distance)));
    assert!(visited.windows(2).all(|pair| expected[pair[0]] <= expected[pair[1]]));
    for (state, &distance) in expected.iter().enumerate().rev() {
        if let Some(path) = search.path(state) {
            assert!(starts.contains(&path[0]) && path.ends_with(&[state]));
            assert_eq!(Some(get_path_cost(graph, &path)), distance);
            assert_eq!(search.distance(state), distance);
        } else {
            assert!(search.distance(state).is_none() && !visited.contains(&state));
            assert!(distance.is_none() || nearest.is_some() && distance >= nearest);
        }
    }
    assert_eq!(search.distance(graph.len()), None);
}

fn run_dijkstra(graph: &Graph, starts: &[usize], is_goal: impl Fn(usize) -> bool) -> Search<usize> {
    let expected = run_bellman_ford(graph, starts);
    let moves = |at: usize, next: &mut dijkstra::Queue<_>| {
        assert_eq!(Some(next.distance()), expected[at]);
        graph[at].iter().for_each(|&(to, weight)| next.push(to, weight))
    };
    dijkstra::search(graph.len(), starts.to_vec(), moves, is_goal)
}

#[test]
fn bfs_is_right_and_dijkstra_breaks_ties_as_it_does() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..1500 {
        let (graph, starts) = generate_graph(&mut random, |_| 1);
        let min_goal = random.usize(..90);
        let expected = run_bellman_ford(&graph, &starts);
        let moves = |at: usize, next: &mut bfs::Queue<_>| {
            assert_eq!(Some(next.distance()), expected[at]);
            next.extend(graph[at].iter().map(|edge| edge.0))
        };
        let search = bfs::search(graph.len(), starts.clone(), moves, |at| at >= min_goal);
        assert_matches_bellman_ford(&search, &graph, &starts, |at| at >= min_goal);
        let weighted = run_dijkstra(&graph, &starts, |at| at >= min_goal);
        assert!((0..graph.len()).all(|state| weighted.path(state) == search.path(state)));
    }
}

#[test]
fn dijkstra_is_right_with_weights_of_any_size() {
    let mut random = fastrand::Rng::with_seed(2);
    for &bits in [1, 3, 7, 13, 33, 57].iter().cycle().take(2400) {
        let weight = |random: &mut fastrand::Rng| random.u64(..1 << bits) >> random.u32(..bits);
        let (graph, starts) = generate_graph(&mut random, weight);
        let min_goal = random.usize(..90);
        assert_matches_bellman_ford(
            &run_dijkstra(&graph, &starts, |at| at >= min_goal),
            &graph,
            &starts,
            |at| at >= min_goal,
        );
    }
}

#[test]
fn a_pair_of_spaces_indexes_each_state_once_and_keeps_its_walls() {
    let maze = Grid::from(vec![vec![true, false, true], vec![true, true, false]]);
    let space = (2, (&maze, 3));
    assert_eq!(space.size(), 36);
    for (number, is_open) in space.fill(true, false).into_iter().enumerate() {
        let state = space.state(number);
        assert_eq!(space.number(&state), Some(number));
        assert_eq!((maze[(state.1).0], space.is_open(number)), (is_open, is_open));
    }
    for state in &[(2, (Cell::new(0, 0), 0)), (0, (Cell::new(0, 3), 0)), (0, (Cell::new(0, 0), 3))]
    {
        assert_eq!(space.number(state), None);
    }
}

#[test]
fn astar_finds_a_cheapest_path_with_any_admissible_heuristic() {
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..1500 {
        let (graph, starts) = generate_graph(&mut random, |random| random.u64(..200));
        let goal = random.usize(..graph.len());
        let remaining_costs = run_bellman_ford(&reverse_graph(&graph), &[goal]);
        let heuristics: Vec<_> =
            remaining_costs.iter().map(|cost| random.u64(..=cost.unwrap_or(999))).collect();
        let search = astar::search(
            graph.len(),
            starts.clone(),
            |at, next| graph[at].iter().for_each(|&(to, weight)| next.push(to, weight)),
            |at| heuristics[at],
            |at| at == goal,
        );
        let expected = run_bellman_ford(&graph, &starts)[goal];
        assert_eq!(search.goal, expected.map(|cost| (goal, cost)));
        assert_eq!(search.path(goal).map(|path| get_path_cost(&graph, &path)), expected);
    }
}

#[test]
fn bidirectional_finds_a_shortest_path_along_one_way_moves() {
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..1500 {
        let (graph, _) = generate_graph(&mut random, |_| 1);
        let backward = reverse_graph(&graph);
        let start = random.usize(..graph.len());
        let end = random.usize(..graph.len());
        let path = bidirectional::search(graph.len(), start, end, |at, next| {
            let moves = if next.is_backward() { &backward[at] } else { &graph[at] };
            moves.iter().for_each(|&(to, _)| next.push(to));
        });
        let length = path.as_ref().map(|path| get_path_cost(&graph, path));
        assert_eq!(length, run_bellman_ford(&graph, &[start])[end]);
        assert!(path.map_or(true, |path| path[0] == start && path.ends_with(&[end])));
    }
}

#[test]
fn a_limit_on_the_distance_of_each_side_limits_the_path_to_twice_that() {
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..1500 {
        let (graph, _) = generate_graph(&mut random, |_| 1);
        let backward = reverse_graph(&graph);
        let start = random.usize(..graph.len());
        let end = random.usize(..graph.len());
        let max_length = random.u64(..8);
        let path = bidirectional::search(graph.len(), start, end, |at, next| {
            // Of an odd number of moves, the start makes one more than the end.
            let limit = if next.is_backward() { max_length / 2 } else { (max_length + 1) / 2 };
            if next.distance() >= limit {
                return;
            }
            let moves = if next.is_backward() { &backward[at] } else { &graph[at] };
            moves.iter().for_each(|&(to, _)| next.push(to));
        });
        let expected = run_bellman_ford(&graph, &[start])[end].filter(|&moves| moves <= max_length);
        assert_eq!(path.map(|path| get_path_cost(&graph, &path)), expected);
    }
}

/// The cost that A* finds along one chain of moves, with this heuristic for all but the last state.
fn find_chain_cost(weights: &[u64], heuristic: u64) -> Option<u64> {
    let goal = weights.len();
    let search = astar::search(
        goal + 1,
        vec![0],
        |at, next| next.push(at + 1, weights[at]),
        |at| if at == goal { 0 } else { heuristic },
        |at| at == goal,
    );
    search.goal.map(|(_, cost)| cost)
}

#[test]
fn a_cost_or_a_priority_of_the_largest_u64_is_no_path_and_one_less_is() {
    const MAX: u64 = u64::MAX;
    assert_eq!(find_chain_cost(&[5, MAX - 6], 0), Some(MAX - 1));
    assert_eq!(find_chain_cost(&[5, MAX - 5], 0), None);
    assert_eq!(find_chain_cost(&[5, MAX], 0), None);
    assert_eq!(find_chain_cost(&[5, MAX - 6], MAX - 6), Some(MAX - 1));
    assert_eq!(find_chain_cost(&[5, 1], MAX - 5), None);
    assert_eq!(find_chain_cost(&[5, 1], MAX - 1), None);
}

#[test]
fn astar_does_not_visit_a_state_with_an_infinite_heuristic() {
    let field = Grid::new(40, 40);
    let search = astar::search(
        &field,
        vec![Cell::new(0, 0)],
        |cell, next| field.neighbours(cell, &Direction::ALL).for_each(|to| next.push(to, 1)),
        |cell| if cell.row == 0 { 0 } else { u64::MAX },
        |_| false,
    );
    assert!(search.visited().eq(field.cells().take(40)));
}

#[test]
fn astar_visits_in_order_of_priority_with_an_inconsistent_heuristic() {
    let weights = [30, 10, 40, 20, 50];
    let start = weights.len();
    let search = astar::search(
        start + 1,
        vec![start],
        |at, next| {
            if at == start {
                weights.iter().enumerate().for_each(|(to, &weight)| next.push(to, weight));
            }
        },
        |at| if at == start { 1000 } else { 0 },
        |_| false,
    );
    assert_eq!(search.visited().collect::<Vec<_>>(), [start, 1, 3, 0, 2, 4]);
}

#[test]
fn hashed_states_and_a_few_states_of_a_huge_space_give_the_same_distances() {
    const STRIDE: usize = 50_000_000;
    let mut random = fastrand::Rng::with_seed(6);
    for _ in 0..300 {
        let (graph, starts) = generate_graph(&mut random, |random| random.u64(..9));
        let moves = |at: usize| graph[at].iter().filter(|&&(to, _)| to < graph.len());
        let by_name = dijkstra::search(
            Hashed::new(),
            starts.iter().map(usize::to_string),
            |name, next| {
                for &(to, weight) in moves(name.parse().unwrap()) {
                    next.push(to.to_string(), weight);
                }
            },
            |_| false,
        );
        let spread_out = dijkstra::search(
            graph.len() * STRIDE,
            starts.iter().map(|start| start * STRIDE),
            |at, next| moves(at / STRIDE).for_each(|&(to, weight)| next.push(to * STRIDE, weight)),
            |_| false,
        );
        for (state, distance) in run_bellman_ford(&graph, &starts).into_iter().enumerate() {
            assert_eq!(by_name.distance(state.to_string()), distance);
            assert_eq!(spread_out.distance(state * STRIDE), distance);
        }
    }
}

#[test]
fn large_searches_of_an_open_grid_give_the_manhattan_distance() {
    let field = Grid::new(250, 250);
    let start = Cell::new(100, 30);
    let around = |cell| field.neighbours(cell, &Direction::ALL);
    let hashed = bfs::search(
        Hashed::new(),
        vec![start],
        |cell, next| around(cell).for_each(|to| next.push(to)),
        |_| false,
    );
    // Heading for a corner leaves stale entries, which the radix heap removes.
    let headed = astar::search(
        &field,
        vec![start],
        |cell, next| around(cell).for_each(|to| next.push(to, 1)),
        |cell| cell.manhattan(Cell::new(249, 249)) as u64,
        |_| false,
    );
    assert_eq!(headed.visited().count(), 250 * 250);
    for cell in field.cells() {
        let expected = Some(cell.manhattan(start) as u64);
        assert_eq!((hashed.distance(cell), headed.distance(cell)), (expected, expected));
    }
}

#[test]
fn the_successor_function_can_call_has_seen_and_stop() {
    let mut maze = Grid::new(1, 9);
    let at = |column| Cell::new(0, column);
    maze.set_wall(at(0), true);
    let search = bfs::search(
        &maze,
        vec![at(1)],
        |cell, next| {
            assert!(next.has_seen(cell) && !next.has_seen(cell + Direction::Right));
            bfs::by(&Direction::ALL)(cell, next);
            assert!(next.has_seen(cell + Direction::Right));
            assert!(!next.has_seen(at(0)) && !next.has_seen(at(9)));
            if next.distance() == 2 {
                next.stop();
            }
        },
        |cell| cell == at(4),
    );
    assert_eq!(search.goal, None);
    assert_eq!(search.visited().collect::<Vec<_>>(), [at(1), at(2), at(3)]);
}

#[test]
fn regions_match_label_propagation() {
    let mut random = fastrand::Rng::with_seed(3);
    for &side in [1, 2, 5, 9, 100].iter().cycle().take(60) {
        let wall_percent = random.u8(..70);
        let maze = Grid::new(side, side + 1).map(|_| random.u8(..100) >= wall_percent);
        let four: Vec<_> = Direction::ALL.iter().map(|it| it.delta()).collect();
        let moves = if random.bool() { &four[..] } else { &EIGHT_MOVES };
        let mut labels = Grid::from_values(side, side + 1, maze.cells().collect());
        let open: Vec<_> = maze.find_all(true).collect();
        let mut before = None;
        while before.replace(labels.clone()).as_ref() != Some(&labels) {
            for &cell in open.iter().chain(open.iter().rev()) {
                for next in labels.neighbours(cell, moves).filter(|&it| maze[it]) {
                    labels[cell] = labels[cell].min(labels[next]);
                }
            }
        }
        let firsts: Vec<_> = open.iter().filter(|&&cell| labels[cell] == cell).collect();
        let mut visited = Vec::new();
        let count = bfs::regions(&maze, bfs::by(moves), |cell, region| {
            assert_eq!(labels[cell], *firsts[region]);
            visited.push(cell);
        });
        visited.sort();
        assert_eq!((count, &visited), (firsts.len(), &open));
    }
}

#[test]
fn astar_with_the_manhattan_heuristic_is_optimal_at_negative_coordinates() {
    let origin = Cell::new(0, 0);
    for &offset in &[(-2, -2), (-3, 1), (1, -3), (2, 2)] {
        let end = origin + offset;
        let search = astar::search(
            Hashed::new(),
            vec![origin],
            |cell, next| Direction::ALL.iter().for_each(|&step| next.push(cell + step, 1)),
            |cell| cell.manhattan(end) as u64,
            |cell| cell == end,
        );
        assert_eq!((search.goal, end.manhattan(origin)), (Some((end, 4)), 4));
    }
}

#[test]
fn the_distance_grid_has_the_distance_of_each_cell() {
    let mut random = fastrand::Rng::with_seed(8);
    for _ in 0..200 {
        let weights = Grid::new(random.usize(1..9), random.usize(1..9)).map(|_| random.u64(..4));
        let maze = weights.map(|&weight| weight > 0);
        let starts = maze.find(true);
        let is_goal = |cell| cell == Cell::new(3, 3);
        let unweighted = bfs::search(&maze, starts, bfs::by(&Direction::ALL), is_goal);
        let weighted = dijkstra::search(
            weights.get_bounds(),
            vec![Cell::new(0, 0)],
            |cell, next| {
                for &step in &Direction::ALL {
                    next.push(cell + step, weights[cell]);
                }
            },
            |_| false,
        );
        let (move_counts, costs) = (unweighted.get_distance_grid(), weighted.get_distance_grid());
        assert_eq!((costs.rows(), costs.columns()), (maze.rows(), maze.columns()));
        for cell in maze.cells() {
            assert_eq!(move_counts[cell], unweighted.distance(cell));
            assert_eq!(costs[cell], Some(weighted.distance(cell).unwrap()));
        }
    }
}
