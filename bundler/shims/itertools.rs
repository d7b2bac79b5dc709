//! The most common parts of itertools.
//!
//! This is Rust 1.41 that compiles in every edition. A solution that needs more gets the real crate.

use std::cell::Cell;
use std::fmt::{self, Debug, Display, Formatter, Write};
use std::mem;
use std::vec::IntoIter;

pub trait Itertools: Iterator {
    fn join(&mut self, separator: &str) -> String
    where
        Self::Item: Display,
    {
        let mut text = String::new();
        for (index, item) in self.enumerate() {
            if index > 0 {
                text += separator;
            }
            write!(text, "{}", item).unwrap();
        }
        text
    }

    fn format(self, separator: &str) -> Format<'_, Self>
    where
        Self: Sized,
    {
        Format { items: Cell::new(Some(self)), separator }
    }

    fn collect_vec(self) -> Vec<Self::Item>
    where
        Self: Sized,
    {
        self.collect()
    }

    fn sorted(self) -> IntoIter<Self::Item>
    where
        Self: Sized,
        Self::Item: Ord,
    {
        let mut items: Vec<_> = self.collect();
        items.sort();
        items.into_iter()
    }

    fn tuple_windows<T>(self) -> TupleWindows<Self, T>
    where
        Self: Sized,
        T: Pair<Item = Self::Item>,
    {
        TupleWindows { items: self, previous: None }
    }

    fn cartesian_product<J>(self, other: J) -> Product<Self, J::IntoIter>
    where
        Self: Sized,
        J: IntoIterator,
        J::IntoIter: Clone,
    {
        let initial_inner = other.into_iter();
        Product { outer: self, outer_item: None, inner: initial_inner.clone(), initial_inner }
    }
}

impl<I: Iterator + ?Sized> Itertools for I {}

pub struct Format<'a, I> {
    items: Cell<Option<I>>,
    separator: &'a str,
}

impl<I: Iterator> Format<'_, I> {
    fn write_each(
        &self,
        out: &mut Formatter,
        write: fn(&I::Item, &mut Formatter) -> fmt::Result,
    ) -> fmt::Result {
        let items = self.items.take().expect("formatted twice");
        for (index, item) in items.enumerate() {
            if index > 0 {
                out.write_str(self.separator)?;
            }
            write(&item, out)?;
        }
        Ok(())
    }
}

impl<I: Iterator> Display for Format<'_, I>
where
    I::Item: Display,
{
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        self.write_each(out, Display::fmt)
    }
}

impl<I: Iterator> Debug for Format<'_, I>
where
    I::Item: Debug,
{
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        self.write_each(out, Debug::fmt)
    }
}

pub trait Pair {
    type Item;
    fn from_items(first: Self::Item, second: Self::Item) -> Self;
}

impl<T> Pair for (T, T) {
    type Item = T;
    fn from_items(first: T, second: T) -> Self {
        (first, second)
    }
}

#[derive(Clone)]
pub struct TupleWindows<I, T: Pair> {
    items: I,
    previous: Option<T::Item>,
}

impl<I: Iterator, T: Pair<Item = I::Item>> Iterator for TupleWindows<I, T>
where
    I::Item: Clone,
{
    type Item = T;

    fn next(&mut self) -> Option<T> {
        let mut second = self.items.next()?;
        let first = match self.previous.take() {
            Some(previous) => previous,
            None => mem::replace(&mut second, self.items.next()?),
        };
        self.previous = Some(second.clone());
        Some(T::from_items(first, second))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        // The very first item gives no pair by itself.
        let skipped = if self.previous.is_none() { 1 } else { 0 };
        let (lower, upper) = self.items.size_hint();
        (lower.saturating_sub(skipped), upper.map(|upper| upper.saturating_sub(skipped)))
    }
}

/// Each item of `outer` with each item of `initial_inner`.
#[derive(Clone)]
pub struct Product<I: Iterator, J> {
    outer: I,
    /// This is `None` before the first pair, and `Some(None)` after the last.
    outer_item: Option<Option<I::Item>>,
    inner: J,
    initial_inner: J,
}

impl<I: Iterator, J: Iterator + Clone> Iterator for Product<I, J>
where
    I::Item: Clone,
{
    type Item = (I::Item, J::Item);

    fn next(&mut self) -> Option<Self::Item> {
        let mut second = self.inner.next();
        if second.is_none() {
            self.inner = self.initial_inner.clone();
            second = Some(self.inner.next()?);
            self.outer_item = None;
        }
        let outer = &mut self.outer;
        let first = self.outer_item.get_or_insert_with(|| outer.next()).clone()?;
        Some((first, second?))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let rows = self.outer.size_hint();
        let row = self.initial_inner.size_hint();
        let rest =
            if let Some(Some(_)) = self.outer_item { self.inner.size_hint() } else { (0, Some(0)) };
        let upper_in_rows = match (rows.1, row.1) {
            (Some(0), _) | (_, Some(0)) => Some(0),
            (rows, row) => rows.and_then(|rows| rows.checked_mul(row?)),
        };
        let lower = rows.0.saturating_mul(row.0).saturating_add(rest.0);
        (lower, upper_in_rows.and_then(|upper| upper.checked_add(rest.1?)))
    }
}

/// The `@` rules add one iterator at a time, and keep the tuple flat.
#[macro_export]
macro_rules! iproduct {
    (@ $product:expr, ($($name:ident)*)) => { $product };
    (@ $product:expr, ($($name:ident)*) $next:expr $(, $rest:expr)*) => {
        $crate::iproduct!(
            @ $crate::Itertools::cartesian_product($product, $next)
                .map(|(($($name,)*), item)| ($($name,)* item,)),
            ($($name)* item) $($rest),*
        )
    };
    ($first:expr $(, $rest:expr)* $(,)?) => {
        $crate::iproduct!(@ IntoIterator::into_iter($first).map(|item| (item,)), (item) $($rest),*)
    };
}
