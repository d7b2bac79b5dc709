//! Normalizes LLVM IR, so that two programs can be compared.
//!
//! The IR is a list of functions, constants, types and attribute groups, each with a symbol such
//! as `@_RNvCs1_6bundle4main` or `#3`. These symbols change when other code is removed. So this
//! traverses the definitions from the entry points, and replaces each symbol with its visit index.
//! Unreachable definitions are never visited.

use crate::rustc::SOURCE_NAME;
use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

/// Precedes the debug location of an instruction or a function.
const DEBUG_LOCATION_PREFIX: &str = "!dbg ";

#[derive(Clone)]
pub struct NormalizedIr {
    /// The reachable definitions without comments and debug locations, and with visit indices
    /// instead of symbols.
    definitions: Vec<String>,
    /// The one-based line in the source of each reachable function.
    pub function_lines: BTreeSet<usize>,
}

impl NormalizedIr {
    pub fn from_llvm_ir(llvm_ir: &str) -> Self {
        let definitions = parse_definitions(llvm_ir);
        let is_entry_point =
            |symbol: &&str| parse_linkage(symbol, definitions[symbol]) == Linkage::Exported;
        let mut queue: Vec<&str> = definitions.keys().copied().filter(is_entry_point).collect();
        queue.sort();
        let mut visit_indices: HashMap<&str, usize> = queue.iter().copied().zip(0..).collect();

        let mut result = Self { definitions: Vec::new(), function_lines: BTreeSet::new() };
        while let Some(&defined_symbol) = queue.get(result.definitions.len()) {
            // Metadata has only optimization hints, and source locations that vary between runs.
            let text =
                if defined_symbol.starts_with('!') { "" } else { definitions[defined_symbol] };
            result.function_lines.extend(find_source_line(text, &definitions));
            // The linker resolves a symbol that is not private by its name, so that name matters.
            let is_private = parse_linkage(defined_symbol, text) == Linkage::Private;
            let mut normalized = String::from(if is_private { "" } else { defined_symbol });
            let mut offset = 0;
            for range in find_symbols_and_comments(text) {
                let symbol = &text[range.clone()];
                normalized += &text[offset..range.start];
                offset = range.end;
                if symbol.starts_with(';') || normalized.ends_with(DEBUG_LOCATION_PREFIX) {
                    continue;
                }
                if definitions.contains_key(symbol) {
                    let visit_index = *visit_indices.entry(symbol).or_insert_with(|| {
                        queue.push(symbol);
                        queue.len() - 1
                    });
                    normalized += &format!("<{visit_index}>");
                } else {
                    normalized += symbol;
                }
            }
            result.definitions.push(normalized + &text[offset..]);
        }
        result
    }

    pub fn is_same_program(&self, other: &Self) -> bool {
        self.definitions == other.definitions
    }
}

/// Returns the line of the function `definition`, if its `DISubprogram` is in the bundle's source.
fn find_source_line(definition: &str, definitions: &HashMap<&str, &str>) -> Option<usize> {
    fn find_value<'a>(text: &'a str, key: &str) -> Option<&'a str> {
        text.rsplit_once(key)?.1.split([' ', ',', ')']).next()
    }
    let header = definition.strip_prefix("define ")?.lines().next()?;
    let subprogram = definitions.get(find_value(header, DEBUG_LOCATION_PREFIX)?)?;
    let file = definitions.get(find_value(subprogram, ", file: ")?)?;
    find_value(subprogram, ", line: ")?.parse().ok().filter(|_| file.contains(SOURCE_NAME))
}

#[derive(PartialEq)]
enum Linkage {
    Private,
    /// std or another crate defines it.
    Imported,
    /// The runtime may call it, as it does `main` and an allocator.
    Exported,
}

fn parse_linkage(symbol: &str, definition: &str) -> Linkage {
    // A definition begins like `define internal …` or like `@name = private …`.
    let has_keyword = |keyword| definition.split(' ').take(3).any(|token| token == keyword);
    if !symbol.starts_with('@') || has_keyword("internal") || has_keyword("private") {
        Linkage::Private
    } else if has_keyword("declare") || has_keyword("external") {
        Linkage::Imported
    } else {
        Linkage::Exported
    }
}

/// Returns the text of each definition by its symbol. A function ends at a `}` on its own line.
fn parse_definitions(mut llvm_ir: &str) -> HashMap<&str, &str> {
    let mut definitions = HashMap::new();
    while !llvm_ir.is_empty() {
        let terminator = if llvm_ir.starts_with("define ") { "\n}\n" } else { "\n" };
        let (text, rest) = llvm_ir.split_once(terminator).unwrap_or((llvm_ir, ""));
        // A function's return type precedes its symbol.
        let is_function = text.starts_with("define ") || text.starts_with("declare ");
        let mut symbols = find_symbols_and_comments(text)
            .map(|range| &text[range])
            .filter(|symbol| !symbol.starts_with(';'));
        if let Some(symbol) = symbols.find(|symbol| !is_function || symbol.starts_with('@')) {
            definitions.insert(symbol, text);
        }
        llvm_ir = rest;
    }
    definitions
}

/// Returns the byte ranges of the symbols and the comments in `text`, outside its strings. A comment
/// includes its newline.
fn find_symbols_and_comments(text: &str) -> impl Iterator<Item = Range<usize>> {
    let bytes = text.as_bytes();
    let skip_past = move |start: usize, terminator: char| {
        text[start..].find(terminator).map_or(text.len(), |length| start + length + 1)
    };
    let is_symbol_byte = |byte: &u8| byte.is_ascii_alphanumeric() || b"$._-".contains(byte);
    let mut offset = 0;
    std::iter::from_fn(move || {
        while offset < bytes.len() {
            let start = offset;
            offset += 1;
            match bytes[start] {
                b'"' => offset = skip_past(offset, '"'),
                b';' => {
                    offset = skip_past(offset, '\n');
                    return Some(start..offset);
                }
                b'@' | b'%' | b'#' | b'!' => {
                    if bytes.get(offset) == Some(&b'"') {
                        offset = skip_past(offset + 1, '"');
                    }
                    while bytes.get(offset).is_some_and(is_symbol_byte) {
                        offset += 1;
                    }
                    return Some(start..offset);
                }
                _ => {}
            }
        }
        None
    })
}

#[cfg(test)]
mod tests {
    use super::NormalizedIr;
    use crate::config::TargetConfig;
    use crate::rustc::Rustc;

    fn has_same_ir(first: &str, second: &str) -> bool {
        let [first, second] = [first, second].map(|source| {
            let llvm_ir =
                TargetConfig::run_in_test(|config| Rustc::new(config).emit_llvm_ir(source));
            NormalizedIr::from_llvm_ir(&llvm_ir.unwrap().unwrap())
        });
        first.is_same_program(&second)
    }

    #[test]
    fn ignores_unreachable_definitions() {
        let program = "fn main() { print!(\"#1 @main {:?}\", vec![A.get()]) }
            struct A; impl A { fn get(&self) -> String { String::new() } }";
        let unused = "static S: fn() = || A::unused(); impl A { #[cold] fn unused() { panic!() } }";
        assert!(has_same_ir(
            program,
            &program.replace("struct A;", &format!("struct A; {unused}"))
        ));
    }

    #[test]
    fn detects_changed_constants_callees_and_entry_points() {
        let program = "fn main() { print!(\"#1 {}\", first() - second()); }
            fn first() -> i8 { 1 } fn second() -> i8 { 2 }
            /*#[global_allocator]*/ static A: std::alloc::System = std::alloc::System;";
        for (old, new) in [
            ("#1", "#2"),
            ("first() - second()", "second() - first()"),
            ("/*#[global_allocator]*/", "#[global_allocator]"),
            ("print!(", "eprint!("),
        ] {
            assert!(!has_same_ir(program, &program.replace(old, new)), "{new}");
        }
    }

    fn normalize_module(string: &str, return_value: u8, comment: &str) -> NormalizedIr {
        NormalizedIr::from_llvm_ir(&format!(
            "@a = private constant c\"{string}\"\n\
            define internal %pair @b() {{\n  ret {return_value}\n}}\n\
            define i32 @main() {{\n{comment}  call @b(@a)\n}}\n\
            attributes #1 = {{}}\nattributes #2 = {{}}\n"
        ))
    }

    #[test]
    fn finds_symbols_only_outside_strings_and_comments() {
        let normalize =
            |string, return_value| normalize_module(string, return_value, "; a lone \"\n");
        assert!(normalize("#1", 1).is_same_program(&normalize("#1", 1)));
        assert!(!normalize("#1", 1).is_same_program(&normalize("#2", 1)));
        assert!(!normalize("#1", 1).is_same_program(&normalize("#1", 2)));
    }

    #[test]
    fn ignores_comments_but_not_semicolons_in_strings() {
        assert!(
            normalize_module("", 1, "; call b\n").is_same_program(&normalize_module("", 1, ""))
        );
        assert!(!normalize_module(";1", 1, "").is_same_program(&normalize_module(";2", 1, "")));
    }
}
