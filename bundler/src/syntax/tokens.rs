//! Rust source as a tree of tokens with their byte offsets.

use crate::error::Result;
use std::ops::Range;

/// The two-character operators that a pass must distinguish from their characters.
const COMPOUND_OPERATORS: [&str; 4] = ["::", "->", "=>", ".."];

/// An identifier, a punctuation mark, a literal, a doc comment, or a whole delimited group.
pub struct Token<'a> {
    pub text: &'a str,
    pub start: usize,
    /// The tokens inside a group.
    pub children: Vec<Token<'a>>,
}

impl<'a> Token<'a> {
    pub fn get_end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn get_range(&self) -> Range<usize> {
        self.start..self.get_end()
    }

    pub fn is_doc_comment(&self) -> bool {
        self.text.len() > 1 && self.text.starts_with('/')
    }

    pub fn is_group(&self) -> bool {
        self.text.starts_with(['(', '[', '{'])
    }

    /// Whether this may belong to the outer attributes and doc comments of an item.
    pub fn may_be_in_attribute(&self) -> bool {
        self.text == "#" || self.text.starts_with('[') || self.is_doc_comment()
    }

    /// Whether this is an identifier or a keyword.
    pub fn is_identifier(&self) -> bool {
        self.text.starts_with(|first: char| first.is_alphabetic() || first == '_')
            && !self.text.contains(['"', '\''])
    }

    /// Returns the name of the attribute whose bracketed group this is.
    pub fn get_attribute_name(&self) -> &'a str {
        self.children.first().map_or_default(|first| first.text)
    }

    /// Returns the comma-separated parts of a group.
    pub fn iter_arguments(&self) -> impl Iterator<Item = &[Token<'a>]> {
        self.children.split(|token| token.text == ",").filter(|argument| !argument.is_empty())
    }
}

/// Returns the byte range from the first of `tokens` to the last.
pub fn get_covering_range(tokens: &[Token]) -> Range<usize> {
    tokens.first().zip(tokens.last()).map_or_default(|(first, last)| first.start..last.get_end())
}

pub struct TokenTree<'a> {
    pub source: &'a str,
    pub roots: Vec<Token<'a>>,
}

impl<'a> TokenTree<'a> {
    pub fn from_source(source: &'a str) -> Result<Self> {
        let stream = source.parse::<proc_macro2::TokenStream>().map_err(syn::Error::from)?;
        Ok(Self { source, roots: convert_stream(stream, source) })
    }

    /// Returns every token at any depth, in source order.
    pub fn list_cursors(&self) -> Vec<Cursor<'_, 'a>> {
        Cursor::list_descendants(&self.roots)
    }

    /// Returns the outermost token that starts at `offset`.
    pub fn find_at(&self, offset: usize) -> Option<Cursor<'_, 'a>> {
        let mut siblings = &self.roots[..];
        loop {
            let index = siblings.partition_point(|token| token.start <= offset).checked_sub(1)?;
            if siblings[index].start == offset {
                return Some(Cursor { siblings, index });
            }
            siblings = &siblings[index].children;
        }
    }

    /// Returns the bracketed group of each outer attribute of the item that starts at `offset`.
    pub fn list_attributes_at(&self, offset: usize) -> Vec<&Token<'a>> {
        let tokens = self.find_at(offset).map_or_default(Cursor::get_rest);
        let attribute_tokens = tokens.iter().take_while(|token| token.may_be_in_attribute());
        attribute_tokens.filter(|token| token.is_group()).collect()
    }
}

fn convert_stream(stream: proc_macro2::TokenStream, source: &str) -> Vec<Token<'_>> {
    let mut tokens: Vec<Token> = Vec::new();
    for tree in stream {
        let Range { mut start, end } = tree.span().byte_range();
        match tokens.last() {
            // A doc comment is lexed as the tokens of an attribute, which all have its span.
            Some(last) if start < last.get_end() => continue,
            Some(last) if COMPOUND_OPERATORS.contains(&&source[last.start..end]) => {
                start = last.start;
                tokens.pop();
            }
            _ => {}
        }
        let children = match tree {
            proc_macro2::TokenTree::Group(group) => convert_stream(group.stream(), source),
            _ => Vec::new(),
        };
        tokens.push(Token { text: &source[start..end], start, children });
    }
    tokens
}

/// A token with access to its siblings.
#[derive(Clone, Copy)]
pub struct Cursor<'t, 'a> {
    siblings: &'t [Token<'a>],
    index: usize,
}

impl<'a> std::ops::Deref for Cursor<'_, 'a> {
    type Target = Token<'a>;

    fn deref(&self) -> &Token<'a> {
        &self.siblings[self.index]
    }
}

impl<'t, 'a> Cursor<'t, 'a> {
    /// Returns `siblings` and all their descendants, in source order.
    pub fn list_descendants(siblings: &'t [Token<'a>]) -> Vec<Self> {
        let mut cursors = Vec::new();
        for (index, token) in siblings.iter().enumerate() {
            cursors.push(Self { siblings, index });
            cursors.extend(Self::list_descendants(&token.children));
        }
        cursors
    }

    /// Returns this token and its later siblings.
    pub fn get_rest(self) -> &'t [Token<'a>] {
        &self.siblings[self.index..]
    }

    pub fn get_previous(self) -> Option<Self> {
        Some(Self { index: self.index.checked_sub(1)?, ..self })
    }

    pub fn get_next(self) -> Option<Self> {
        (self.index + 1 < self.siblings.len()).then_some(Self { index: self.index + 1, ..self })
    }

    /// Returns this token and its earlier siblings, in reverse order.
    pub fn iter_backwards(self) -> impl Iterator<Item = Self> {
        (0..=self.index).rev().map(move |index| Self { index, ..self })
    }

    pub fn follows_token(self, text: &str) -> bool {
        self.get_previous().is_some_and(|previous| previous.text == text)
    }

    pub fn precedes_token(self, text: &str) -> bool {
        self.get_next().is_some_and(|next| next.text == text)
    }

    /// Whether this is an identifier that does not follow `::`, `.` or `$`.
    pub fn is_unqualified_identifier(self) -> bool {
        self.is_identifier() && !["::", ".", "$"].iter().any(|prefix| self.follows_token(prefix))
    }

    /// Returns the start of the path that ends here, if it is qualified with `std::` or `core::`.
    pub fn find_std_path_start(self) -> Self {
        let prefix = self.iter_backwards().skip(1);
        prefix
            .take_while(|token| matches!(token.text, "::" | "std" | "core"))
            .last()
            .unwrap_or(self)
    }

    /// If this is the `#` of an outer or inner attribute, returns its bracketed group.
    pub fn match_attribute(self) -> Option<&'t Token<'a>> {
        match self.get_rest() {
            [Token { text: "#", .. }, Token { text: "!", .. }, group, ..]
            | [Token { text: "#", .. }, group, ..] => group.text.starts_with('[').then_some(group),
            _ => None,
        }
    }

    /// If this is the name in a macro invocation, returns the group of its arguments.
    pub fn match_macro_invocation(self) -> Option<&'t Token<'a>> {
        match self.get_rest() {
            [name, Token { text: "!", .. }, group, ..]
                if name.is_identifier() && group.is_group() =>
            {
                Some(group)
            }
            _ => None,
        }
    }

    /// If this is the `macro_rules` of a definition, returns the macro's name and its rules.
    pub fn match_macro_definition(self) -> Option<(&'t Token<'a>, &'t Token<'a>)> {
        match self.get_rest() {
            [Token { text: "macro_rules", .. }, _, name, rules, ..] if name.is_identifier() => {
                Some((name, rules))
            }
            _ => None,
        }
    }
}
