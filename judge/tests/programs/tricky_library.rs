//! Each part of this misleads a bundler that goes by names. What has `unused` in its name must go.

pub mod ext {
    pub trait Sorted {
        fn binary_search(&self, item: &i64) -> Result<usize, usize>;
        fn unused_method(&self) {}
    }

    impl Sorted for Vec<i64> {
        fn binary_search(&self, item: &i64) -> Result<usize, usize> {
            self.iter().position(|it| it == item).ok_or(0)
        }
        fn unused_method(&self) {}
    }

    pub trait Raise: PartialOrd + Sized {
        fn chmax(&mut self, other: Self) {
            if Self::is_below(self, &other) {
                *self = other;
            }
        }
    }

    trait Private {
        fn is_below(&self, other: &Self) -> bool;
    }

    impl<T: PartialOrd> Private for T {
        fn is_below(&self, other: &Self) -> bool {
            self < other
        }
    }

    impl<T: PartialOrd> Raise for T {}
}

#[cfg(feature = "mod998")]
pub const MODULUS: u64 = 998_244_353;
#[cfg(not(feature = "mod998"))]
pub const MODULUS: u64 = 1_000_000_007;

pub fn has_other_feature() -> bool {
    cfg!(all(feature = "other", not(windows)))
}

pub struct Range;

impl IntoIterator for &Range {
    type Item = u8;
    type IntoIter = std::iter::Empty<u8>;
    fn into_iter(self) -> Self::IntoIter {
        unreachable!("unused_impl")
    }
}

pub struct OneBased(pub Vec<u8>);

impl std::ops::Deref for OneBased {
    type Target = Vec<u8>;
    fn deref(&self) -> &Vec<u8> {
        &self.0
    }
}

type Alias = OneBased;

impl std::ops::Index<std::ops::Range<usize>> for Alias {
    type Output = [u8];
    fn index(&self, range: std::ops::Range<usize>) -> &[u8] {
        &self.0[range.start - 1..range.end - 1]
    }
}

pub trait Named {
    fn name(&self) -> &str {
        "trait"
    }
    fn only_implemented(&self) {}
}

impl Named for OneBased {}

impl OneBased {
    pub(crate) fn name(&self) -> &str {
        "hidden"
    }
    pub fn seven(&self) -> usize {
        self.name().len() + 1
    }
}

macro_rules! wrapper {
    ($name:ident) => {
        pub struct $name(pub i64);
    };
}

macro_rules! operator {
    ($kind:ty, $operation:ident, $method:ident) => {
        impl std::ops::$operation<i64> for $kind {
            type Output = i64;
            fn $method(self, other: i64) -> i64 {
                self.0.$method(other)
            }
        }
    };
}

pub mod made {
    wrapper!(Made);
}

mod operators {
    operator!(crate::made::Made, Mul, mul);
}

mod unused_module {
    pub struct Spare(i64);
    operator!(Spare, Add, add);
}

impl std::fmt::Display for made::Made {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "({})", self.0)
    }
}

pub trait Limits {
    fn least() -> i64;
    fn most() -> i64;
}

macro_rules! constant {
    ($name:ident, $value:expr) => {
        fn $name() -> i64 {
            $value
        }
    };
}

impl Limits for u8 {
    constant!(least, 0);
    constant!(most, 255);
}

pub fn twice(gen: i64) -> Vec<i64> {
    vec![gen, gen + u8::least()]
}

pub const WORD: &str = include_str!("word.txt");
