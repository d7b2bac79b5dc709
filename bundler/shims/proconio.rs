//! Reads the input as proconio does.
//!
//! This is Rust 1.41 that compiles in every edition.

pub mod source {
    use std::fmt::Debug;
    use std::io::BufRead;
    use std::str::FromStr;

    pub trait Source<R: BufRead> {
        fn next_token(&mut self) -> Option<&str>;
        fn is_empty(&mut self) -> bool;
        fn next_token_unwrap(&mut self) -> &str {
            self.next_token().expect("the input has ended")
        }
    }

    impl<R: BufRead, S: Source<R>> Source<R> for &mut S {
        fn next_token(&mut self) -> Option<&str> {
            S::next_token(self)
        }
        fn is_empty(&mut self) -> bool {
            S::is_empty(self)
        }
    }

    pub trait RuntimeReadable {
        type Output;
        fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> Self::Output;
    }

    pub trait Readable {
        type Output;
        fn read<R: BufRead, S: Source<R>>(source: &mut S) -> Self::Output;
    }

    impl<T: FromStr> Readable for T
    where
        T::Err: Debug,
    {
        type Output = T;
        fn read<R: BufRead, S: Source<R>>(source: &mut S) -> T {
            source.next_token_unwrap().parse().unwrap()
        }
    }

    pub mod line {
        use super::Source;
        use super::tokenizer::Tokenizer;
        use std::io::{BufRead, BufReader};

        /// Reads a line whenever the last one has no token left.
        pub struct LineSource<R> {
            reader: R,
            line: Tokenizer,
        }

        impl<R: BufRead> LineSource<R> {
            pub fn new(reader: R) -> Self {
                LineSource { reader, line: Tokenizer::new(String::new()) }
            }
        }

        impl<'a> From<&'a str> for LineSource<BufReader<&'a [u8]>> {
            fn from(text: &'a str) -> Self {
                Self::new(BufReader::new(text.as_bytes()))
            }
        }

        impl<R: BufRead> Source<R> for LineSource<R> {
            fn next_token(&mut self) -> Option<&str> {
                if self.is_empty() {
                    return None;
                }
                self.line.take_token()
            }

            fn is_empty(&mut self) -> bool {
                while self.line.is_exhausted() {
                    let mut line = String::new();
                    if self.reader.read_line(&mut line).unwrap() == 0 {
                        return true;
                    }
                    self.line = Tokenizer::new(line);
                }
                false
            }
        }
    }

    pub mod once {
        use super::Source;
        use super::tokenizer::Tokenizer;
        use std::io::{BufRead, BufReader};
        use std::marker::PhantomData;

        /// Reads the whole input at once.
        pub struct OnceSource<R> {
            tokens: Tokenizer,
            reader: PhantomData<R>,
        }

        impl<R: BufRead> OnceSource<R> {
            pub fn new(mut reader: R) -> Self {
                let mut text = String::new();
                reader.read_to_string(&mut text).unwrap();
                OnceSource { tokens: Tokenizer::new(text), reader: PhantomData }
            }
        }

        impl<'a> From<&'a str> for OnceSource<BufReader<&'a [u8]>> {
            fn from(text: &'a str) -> Self {
                Self::new(BufReader::new(text.as_bytes()))
            }
        }

        impl<R: BufRead> Source<R> for OnceSource<R> {
            fn next_token(&mut self) -> Option<&str> {
                self.tokens.take_token()
            }

            fn is_empty(&mut self) -> bool {
                self.tokens.is_exhausted()
            }
        }
    }

    pub mod auto {
        // A judge builds without debug assertions, and then proconio makes the same choice.
        pub use super::once::OnceSource as AutoSource;
    }

    mod tokenizer {
        /// Splits a text at white space. `text[..offset]` has been consumed.
        pub struct Tokenizer {
            text: String,
            offset: usize,
        }

        impl Tokenizer {
            pub fn new(text: String) -> Self {
                Tokenizer { text, offset: 0 }
            }

            pub fn is_exhausted(&mut self) -> bool {
                self.offset = self.text.len() - self.text[self.offset..].trim_start().len();
                self.offset == self.text.len()
            }

            pub fn take_token(&mut self) -> Option<&str> {
                if self.is_exhausted() {
                    return None;
                }
                let token = self.text[self.offset..].split(char::is_whitespace).next()?;
                self.offset += token.len();
                Some(token)
            }
        }
    }

    pub mod stdin {
        use super::Source;
        use std::io::{BufRead, Read, StdinLock};
        use std::iter::once;
        use std::str::from_utf8;

        /// Takes one token at a time from stdin's own buffer. It buffers nothing itself, so each
        /// `input!` can make a new one, on any thread.
        pub struct StdinSource<'a> {
            stdin: StdinLock<'a>,
            token: String,
        }

        impl<'a> StdinSource<'a> {
            pub fn new(stdin: StdinLock<'a>) -> Self {
                StdinSource { stdin, token: String::new() }
            }

            /// Takes one character.
            fn next_char(&mut self) -> Option<char> {
                let mut bytes = self.stdin.by_ref().bytes().map(Result::unwrap);
                let first = bytes.next()?;
                if first.is_ascii() {
                    return Some(first.into());
                }
                // The leading ones of the first byte count the bytes of the character.
                let length = (!first).leading_zeros() as usize;
                String::from_utf8(once(first).chain(bytes).take(length).collect()).unwrap().pop()
            }

            /// Adds the printable ASCII that comes next to the token. That is nearly always all of
            /// it, and taking it a character at a time would take twice as long.
            fn take_printable(&mut self) {
                let buffer = self.stdin.fill_buf().unwrap();
                let length = buffer.iter().take_while(|byte| byte.is_ascii_graphic()).count();
                self.token.extend(buffer[..length].iter().map(|&byte| char::from(byte)));
                self.stdin.consume(length);
            }

            /// proconio reads whole lines, so the blank end of a line goes with its last token.
            fn skip_blank_end_of_line(&mut self) {
                let rest = self.stdin.fill_buf().unwrap();
                let blanks = rest.iter().take_while(|byte| b" \t\r".contains(byte)).count();
                if rest.get(blanks) == Some(&b'\n') {
                    self.stdin.consume(blanks + 1);
                }
            }
        }

        impl<'a> Source<StdinLock<'a>> for StdinSource<'a> {
            fn next_token(&mut self) -> Option<&str> {
                self.token.clear();
                while let Some(character) = self.next_char() {
                    if !character.is_whitespace() {
                        self.token.push(character);
                        self.take_printable();
                    } else if !self.token.is_empty() {
                        if character != '\n' {
                            self.skip_blank_end_of_line();
                        }
                        break;
                    }
                }
                Some(&*self.token).filter(|token| !token.is_empty())
            }

            fn is_empty(&mut self) -> bool {
                // A character of white space has at most three bytes.
                let is_space = |bytes: &[u8]| from_utf8(bytes).map(str::trim) == Ok("");
                loop {
                    let buffer = self.stdin.fill_buf().unwrap();
                    match (1..=buffer.len()).take(3).find(|&length| is_space(&buffer[..length])) {
                        Some(length) => self.stdin.consume(length),
                        None => return buffer.is_empty(),
                    }
                }
            }
        }
    }
}

pub mod marker {
    use crate::source::{Readable, Source};
    use std::io::BufRead;

    pub enum Chars {}

    impl Readable for Chars {
        type Output = Vec<char>;
        fn read<R: BufRead, S: Source<R>>(source: &mut S) -> Vec<char> {
            source.next_token_unwrap().chars().collect()
        }
    }

    pub enum Bytes {}

    impl Readable for Bytes {
        type Output = Vec<u8>;
        fn read<R: BufRead, S: Source<R>>(source: &mut S) -> Vec<u8> {
            source.next_token_unwrap().into()
        }
    }

    pub enum Usize1 {}

    impl Readable for Usize1 {
        type Output = usize;
        fn read<R: BufRead, S: Source<R>>(source: &mut S) -> usize {
            usize::read(source).checked_sub(1).expect("Usize1 is 0")
        }
    }

    pub enum Isize1 {}

    impl Readable for Isize1 {
        type Output = isize;
        fn read<R: BufRead, S: Source<R>>(source: &mut S) -> isize {
            isize::read(source).checked_sub(1).expect("Isize1 overflows")
        }
    }
}

pub fn is_stdin_empty() -> bool {
    use self::source::{Source, stdin::StdinSource};
    StdinSource::new(::std::io::stdin().lock()).is_empty()
}

/// Reads a value for each name. The `@` rules bind one name at a time.
///
/// Typed values and stdin have macros of their own, so that a bundle can leave them out.
#[macro_export]
macro_rules! input {
    (@ $source:ident $mut:tt) => {};
    (@ $source:ident [] mut $($rest:tt)*) => { $crate::input!(@ $source [mut] $($rest)*); };
    (@ $source:ident [$($mut:tt)?] $name:tt: with $reader:expr $(, $($rest:tt)*)?) => {
        let $($mut)? $name = $crate::source::RuntimeReadable::read($reader, &mut $source);
        $crate::input!(@ $source [] $($($rest)*)?);
    };
    (@ $($rest:tt)*) => { $crate::input_typed!($($rest)*); };
    (from $source:expr, $($rest:tt)*) => {
        #[allow(unused)]
        let mut source = $source;
        $crate::input!(@ source [] $($rest)*);
    };
    ($($rest:tt)*) => { $crate::input_stdin!($($rest)*); };
}

#[macro_export]
macro_rules! input_stdin {
    ($($rest:tt)*) => {
        let stdin = ::std::io::stdin();
        let mut source = $crate::source::stdin::StdinSource::new(stdin.lock());
        $crate::input!(@ source [] $($rest)*);
        drop(source);
    };
}

/// Reads one value of a type, such as `[(u8, Usize1); n]`. A type of several tokens is first made
/// one token, as a `ty`. The `#` rules read a value, and the `%` rules gather the types of a tuple.
#[macro_export]
macro_rules! input_typed {
    ($source:ident [$($mut:tt)?] $name:tt: $kind:tt $(, $($rest:tt)*)?) => {
        let $($mut)? $name = $crate::input_typed!(# $source $kind);
        $crate::input!(@ $source [] $($($rest)*)?);
    };
    ($source:ident $mut:tt $name:tt: $kind:ty $(, $($rest:tt)*)?) => {
        $crate::input_typed!($source $mut $name: $kind $(, $($rest)*)?);
    };
    (# $source:ident [$kind:tt; $count:expr]) => {
        (0..$count).map(|_| $crate::input_typed!(# $source $kind)).collect::<Vec<_>>()
    };
    (# $source:ident [$kind:tt]) => { $crate::input_typed!(# $source [$kind; $crate::input_typed!(# $source usize)]) };
    (# $source:ident [$kind:ty $(; $count:expr)?]) => { $crate::input_typed!(# $source [$kind $(; $count)?]) };
    (# $source:ident ($($kinds:tt)*)) => { $crate::input_typed!(% $source [] $($kinds)*) };
    (# $source:ident $kind:ty) => { <$kind as $crate::source::Readable>::read(&mut $source) };
    (% $source:ident [$($kind:tt)*]) => { ($($crate::input_typed!(# $source $kind),)*) };
    (% $source:ident [$($done:tt)*] $kind:tt $(, $($rest:tt)*)?) => {
        $crate::input_typed!(% $source [$($done)* $kind] $($($rest)*)?)
    };
    (% $source:ident [$($done:tt)*] $kind:ty $(, $($rest:tt)*)?) => {
        $crate::input_typed!(% $source [$($done)* $kind] $($($rest)*)?)
    };
}

#[macro_export]
macro_rules! read_value {
    (from $source:expr, $($kind:tt)*) => {{
        $crate::input!(from $source, value: $($kind)*);
        value
    }};
    ($($kind:tt)*) => {{
        $crate::input!(value: $($kind)*);
        value
    }};
}

#[macro_export]
macro_rules! input_once {
    ($($rest:tt)*) => { $crate::input!($($rest)*); };
}

#[macro_export]
macro_rules! input_interactive {
    ($($rest:tt)*) => { $crate::input!($($rest)*); };
}

#[macro_export]
macro_rules! read_value_once {
    ($($rest:tt)*) => { $crate::read_value!($($rest)*) };
}

#[macro_export]
macro_rules! read_value_interactive {
    ($($rest:tt)*) => { $crate::read_value!($($rest)*) };
}

/// Replaces the attribute `#[derive_readable]`, around its struct.
#[macro_export]
macro_rules! derive_readable {
    ($(#[$outer:meta])* $vis:vis struct $name:ident {
        $($(#[$inner:meta])* $field_vis:vis $field:ident: $kind:ty),* $(,)?
    }) => {
        $(#[$outer])* $vis struct $name {
            $($(#[$inner])* $field_vis $field: <$kind as $crate::source::Readable>::Output),*
        }
        $crate::derive_readable!(@ $name, source, $name { $($field: $crate::input_typed!(# source $kind)),* });
    };
    ($(#[$outer:meta])* $vis:vis struct $name:ident($($(#[$inner:meta])* $field_vis:vis $kind:ty),* $(,)?);) => {
        $(#[$outer])* $vis struct $name($($(#[$inner])* $field_vis <$kind as $crate::source::Readable>::Output),*);
        $crate::derive_readable!(@ $name, source, $name($($crate::input_typed!(# source $kind)),*));
    };
    ($(#[$outer:meta])* $vis:vis struct $name:ident;) => {
        $(#[$outer])* $vis struct $name;
        $crate::derive_readable!(@ $name, source, $name);
    };
    (@ $name:ident, $source:ident, $value:expr) => {
        impl $crate::source::Readable for $name {
            type Output = $name;
            #[allow(unused)]
            fn read<R: ::std::io::BufRead, S: $crate::source::Source<R>>(mut $source: &mut S) -> $name {
                $value
            }
        }
    };
}

/// Replaces the attribute `#[fastout]`, around the body of its function. `$d` is a `$`, which
/// a macro cannot write in any other way.
#[macro_export]
macro_rules! fastout {
    (@ ($d:tt) $body:block) => {{
        let stdout = ::std::io::stdout();
        let mut out = ::std::io::BufWriter::new(stdout.lock());
        #[allow(unused)]
        macro_rules! print {
            ($d($d text:tt)*) => {{
                use std::io::Write as _;
                write!(out, $d($d text)*).unwrap()
            }};
        }
        #[allow(unused)]
        macro_rules! println {
            ($d($d text:tt)*) => {{
                use std::io::Write as _;
                writeln!(out, $d($d text)*).unwrap()
            }};
        }
        let result = $body;
        ::std::io::Write::flush(&mut out).unwrap();
        result
    }};
    ($($body:tt)*) => { $crate::fastout!(@ ($) { $($body)* }) };
}

/// Replaces `#[cfg_attr(predicate, fastout)]`.
#[macro_export]
macro_rules! fastout_if {
    (($predicate:meta) $($body:tt)*) => {{
        #[cfg($predicate)]
        { $crate::fastout! { $($body)* } }
        #[cfg(not($predicate))]
        { $($body)* }
    }};
}

/// Replaces `#[cfg_attr(predicate, derive_readable)]`.
#[macro_export]
macro_rules! derive_readable_if {
    (($predicate:meta) $($definition:tt)*) => {
        #[cfg($predicate)]
        $crate::derive_readable! { $($definition)* }
        #[cfg(not($predicate))]
        $($definition)*
    };
}
