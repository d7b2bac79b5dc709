//! Frontier states, and the transition that one cell applies to them.

/// Two bits for the plug of each frontier edge. Edge 0 is in the least significant bits.
pub type FrontierState = u64;

pub const MAX_EDGE_COUNT: u8 = 31;
const NO_PLUG: FrontierState = 0b00;
const OPEN: FrontierState = 0b01;
const CLOSE: FrontierState = 0b10;
const STAR: FrontierState = 0b11;
/// The low bit of every plug.
const LOW_BITS: FrontierState = 0x5555_5555_5555_5555;

/// One cell: its `in_degree` edges, from index `first_edge` on, become `out_degree` edges.
#[derive(Clone, Copy)]
pub struct Transition {
    pub first_edge: u8,
    pub in_degree: u8,
    pub out_degree: u8,
    pub is_endpoint: bool,
}

/// The properties of a state's suffix that decide which prefixes it can follow.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Class {
    /// The number of `)` that the suffix does not match.
    pub unmatched_count: u8,
    pub star_count: u8,
}

pub enum Outcome {
    Invalid,
    Complete,
    /// The state without outgoing plugs, and whether a new fragment may start at the cell instead.
    NoPlug {
        state: FrontierState,
        can_start_fragment: bool,
    },
    /// The state with one plug on the first outgoing edge.
    OnePlug(FrontierState),
}

fn get_plug(state: FrontierState, edge: u8) -> FrontierState {
    state >> (2 * edge) & 3
}

fn set_plug(state: FrontierState, edge: u8, plug: FrontierState) -> FrontierState {
    state & !(3 << (2 * edge)) | plug << (2 * edge)
}

/// Returns the first `prefix_length` plugs, and the remaining ones.
pub fn split_state(state: FrontierState, prefix_length: u8) -> (FrontierState, FrontierState) {
    (state & ((1 << (2 * prefix_length)) - 1), state >> (2 * prefix_length))
}

/// Reverses the `length` plugs of `state`. Reversing the bits also exchanges `(` and `)`.
pub fn reverse_state(state: FrontierState, length: u8) -> FrontierState {
    state.reverse_bits().unbounded_shr(64 - 2 * u32::from(length))
}

pub fn classify_suffix(suffix: FrontierState) -> Class {
    let low = suffix & LOW_BITS;
    let high = suffix >> 1 & LOW_BITS;
    Class {
        unmatched_count: (high.count_ones() - low.count_ones()) as u8,
        star_count: (low & high).count_ones() as u8,
    }
}

/// Returns the state that consists of `count` closing brackets.
pub fn repeat_close(count: u8) -> FrontierState {
    split_state(CLOSE * LOW_BITS, count).0
}

/// Replaces the unmatched `)` of `state` with `plugs`, in order.
pub fn relabel_unmatched(mut state: FrontierState, mut plugs: FrontierState) -> FrontierState {
    let mut edge = 0;
    let mut depth = 0;
    while plugs != 0 {
        match get_plug(state, edge) {
            OPEN => depth += 1,
            CLOSE if depth > 0 => depth -= 1,
            CLOSE => {
                state = set_plug(state, edge, get_plug(plugs, 0));
                plugs >>= 2;
            }
            _ => {}
        }
        edge += 1;
    }
    state
}

/// Returns the edge of the bracket that matches the one at `edge`, or `None` for a `*`.
fn find_mate(state: FrontierState, mut edge: u8) -> Option<u8> {
    let direction = match get_plug(state, edge) {
        OPEN => 1,
        CLOSE => -1,
        _ => return None,
    };
    let mut depth = direction;
    while depth != 0 {
        edge = edge.wrapping_add_signed(direction);
        // The change of depth at a `.`, a `(`, a `)` and a `*`.
        depth += [0, 1, -1, 0][get_plug(state, edge) as usize];
    }
    Some(edge)
}

impl Transition {
    /// Applies the table of transitions in the documentation of `count` to `state`.
    #[inline]
    pub fn apply_to(self, state: FrontierState) -> Outcome {
        let Self { first_edge, in_degree, out_degree, is_endpoint } = self;
        let remove_incoming = |state| {
            let (_, suffix) = split_state(state, first_edge + in_degree);
            split_state(state, first_edge).0 | suffix << (2 * (first_edge + out_degree))
        };
        let extend_plug = |plug| match out_degree {
            0 => Outcome::Invalid,
            _ => Outcome::OnePlug(set_plug(remove_incoming(state), first_edge, plug)),
        };
        let mut plugged =
            (first_edge..first_edge + in_degree).filter(|&edge| get_plug(state, edge) != NO_PLUG);
        let mates = match (plugged.next(), plugged.next(), is_endpoint) {
            (None, _, false) => {
                let can_start_fragment = out_degree >= 2;
                return Outcome::NoPlug { state: remove_incoming(state), can_start_fragment };
            }
            (None, _, true) => return extend_plug(STAR),
            (Some(edge), None, false) => return extend_plug(get_plug(state, edge)),
            (Some(edge), None, true) => (find_mate(state, edge), None),
            (Some(first), Some(second), false) if plugged.next().is_none() => {
                match find_mate(state, first) {
                    Some(mate) if mate == second => return Outcome::Invalid,
                    mate => (mate, find_mate(state, second)),
                }
            }
            _ => return Outcome::Invalid,
        };
        let merged = match mates {
            (Some(a), Some(b)) => set_plug(set_plug(state, a.min(b), OPEN), a.max(b), CLOSE),
            (Some(mate), None) | (None, Some(mate)) => set_plug(state, mate, STAR),
            (None, None) if remove_incoming(state) == 0 => return Outcome::Complete,
            (None, None) => return Outcome::Invalid,
        };
        Outcome::NoPlug { state: remove_incoming(merged), can_start_fragment: false }
    }

    /// Adds `( )` on the first two outgoing edges to the state of an `Outcome::NoPlug`.
    pub fn start_fragment(self, state: FrontierState) -> FrontierState {
        state | (OPEN | CLOSE << 2) << (2 * self.first_edge)
    }

    /// Calls `visit` with each other assignment of the outgoing plugs to the outgoing edges.
    #[inline]
    pub fn visit_alternatives(self, state: FrontierState, mut visit: impl FnMut(FrontierState)) {
        let Self { first_edge, out_degree, .. } = self;
        let (outgoing, _) = split_state(state >> (2 * first_edge), out_degree);
        let base = state ^ outgoing << (2 * first_edge);
        let end = first_edge + out_degree;
        match split_state(outgoing, 1) {
            (NO_PLUG, _) => {}
            (plug, NO_PLUG) => {
                (first_edge + 1..end).for_each(|edge| visit(set_plug(base, edge, plug)));
            }
            _ => {
                for second in first_edge + 2..end {
                    for first in first_edge..second {
                        visit(set_plug(set_plug(base, first, OPEN), second, CLOSE));
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PLUG_SYMBOLS: &str = ".()*";

    fn parse_state(text: &str) -> FrontierState {
        text.chars().rfold(0, |state, plug| state << 2 | PLUG_SYMBOLS.find(plug).unwrap() as u64)
    }

    fn format_state(state: FrontierState, length: u8) -> String {
        (0..length).map(|edge| &PLUG_SYMBOLS[get_plug(state, edge) as usize..][..1]).collect()
    }

    /// Lists the successors of a state in which `[` and `]` enclose the incoming edges.
    fn list_successors(text: &str, out_degree: u8, is_endpoint: bool) -> Vec<String> {
        let first_edge = text.find('[').unwrap() as u8;
        let in_degree = text.find(']').unwrap() as u8 - first_edge - 1;
        let transition = Transition { first_edge, in_degree, out_degree, is_endpoint };
        let states = match transition.apply_to(parse_state(&text.replace(['[', ']'], ""))) {
            Outcome::Invalid => vec![],
            Outcome::Complete => return vec!["complete".to_owned()],
            Outcome::NoPlug { state, can_start_fragment: true } => {
                vec![state, transition.start_fragment(state)]
            }
            Outcome::NoPlug { state, .. } | Outcome::OnePlug(state) => vec![state],
        };
        let length = text.len() as u8 - 2 - in_degree + out_degree;
        let mut successors = Vec::new();
        for state in states {
            successors.push(format_state(state, length));
            transition.visit_alternatives(state, |it| successors.push(format_state(it, length)));
        }
        successors
    }

    #[test]
    fn a_cell_without_plugs_is_unused_or_starts_a_fragment() {
        assert_eq!(list_successors("*[..]", 1, false), ["*."]);
        assert_eq!(list_successors("([.])", 3, false), ["(...)", "(().)", "((.))", "(.())"]);
    }

    #[test]
    fn one_plug_continues_on_each_outgoing_edge() {
        assert_eq!(list_successors("([.)]*", 2, false), ["().*", "(.)*"]);
        assert!(list_successors("([)]", 0, false).is_empty());
    }

    #[test]
    fn merging_two_fragments_relabels_their_other_plugs() {
        assert_eq!(list_successors("[((]))", 1, false), [".()"]);
        assert_eq!(list_successors("(([))]", 1, false), ["()."]);
        assert_eq!(list_successors("([)(])", 2, false), ["(..)"]);
        assert_eq!(list_successors("[*(]())", 0, false), ["()*"]);
    }

    #[test]
    fn a_cycle_or_a_third_plug_is_invalid() {
        assert!(list_successors("*[()]", 2, false).is_empty());
        assert!(list_successors("([)*(])", 1, false).is_empty());
    }

    #[test]
    fn an_endpoint_has_exactly_one_edge() {
        assert_eq!(list_successors("[.]", 2, true), ["*.", ".*"]);
        assert_eq!(list_successors("([)]", 1, true), ["*."]);
        assert!(list_successors("([)(])", 1, true).is_empty());
    }

    #[test]
    fn a_path_is_complete_only_without_other_fragments() {
        assert_eq!(list_successors(".[**]", 1, false), ["complete"]);
        assert_eq!(list_successors("[*].", 1, true), ["complete"]);
        assert!(list_successors("[**]()", 1, false).is_empty());
    }

    #[test]
    fn reversing_a_state_keeps_its_brackets_matched() {
        assert_eq!(format_state(reverse_state(parse_state("*.(())()"), 8), 8), "()(()).*");
        assert_eq!(reverse_state(0, 0), 0);
    }

    #[test]
    fn a_suffix_is_classified_and_relabelled_by_its_unmatched_brackets() {
        let suffix = parse_state(")()*)");
        assert!(classify_suffix(suffix) == Class { unmatched_count: 2, star_count: 1 });
        assert_eq!(format_state(relabel_unmatched(suffix, parse_state("()")), 5), "(()*)");
    }
}
