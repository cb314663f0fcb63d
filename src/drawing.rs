//! The terms in which `judge` plans a drawing run, and in which that run answers. Both sides use these.

pub const FORMAT: &str = "ojkit plan 2";

/// An enum that is written as its `Debug` prints it. The first variant is the default.
macro_rules! named {
    ($(#[$doc:meta])* $Name:ident { $($(#[$note:meta])* $Variant:ident,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        pub enum $Name {
            #[default]
            $($(#[$note])* $Variant,)*
        }

        impl $Name {
            pub fn named(name: &str) -> Option<Self> {
                match name {
                    $(stringify!($Variant) => Some(Self::$Variant),)*
                    _ => None,
                }
            }
        }
    };
}

named! {
    /// How a site's values are chosen.
    Style {
        Any,
        Simplest,
        Low,
        High,
        Ends,
        /// One of the two lowest.
        Pair,
        Negative,
        /// Of any number of digits.
        Scaled,
        Equal,
        /// Often a recent value of any site.
        Again,
        /// One more than the value just before.
        Next,
        Rising,
        Falling,
        /// Rows of a grid without a wall.
        Open,
        /// With few walls.
        Scattered,
        /// With one long corridor.
        Winding,
        /// A word of one letter, but for its last.
        Aab,
        /// A graph that is a grid.
        Lattice,
    }
}

named! {
    /// What a site reads.
    Sort {
        Integer,
        /// A `Usize1`.
        Index,
        /// An end of an edge in a tree or a graph.
        Vertex,
        Summed,
        Real,
        Word,
        /// One of a list of words, or of a range of characters.
        Choice,
        Spelt,
        /// Its value is its length, and is no part of the text.
        Array,
        /// The answer of `is_empty`, which is no part of the text either.
        More,
    }
}

named! {
    /// What the source leaves to be guessed.
    Lack {
        Nothing,
        Range,
        Length,
        Alphabet,
    }
}

named! {
    /// Of a drawing run.
    Ending {
        /// It was killed, or has called `exit`.
        Unknown,
        /// Also by a panic.
        Returned,
        Idle,
        Unmet,
        Empty,
        /// The sizes allow no such values.
        NoRoom,
        TooLarge,
        RanOut,
        WantsText,
        UnknownPlan,
    }
}

#[derive(Clone, Copy, Default)]
pub struct Setting {
    pub style: Style,
    /// How far a value, or a word's length, may be from the simplest one.
    pub reach: u128,
    /// After so many reads it gives its least value, which may end a loop.
    pub most_reads: usize,
    /// It stays at or below this, as far as its range lets it.
    pub ceiling: i128,
    /// Whether a broken condition right after it ends the run, as the rest would be of no use.
    pub is_decisive: bool,
}

/// From this read on, a site gives the value that is so far above its least, or else one in its style.
#[derive(Clone, Copy)]
pub struct Phase {
    pub from: usize,
    pub kind: Option<usize>,
}

impl Setting {
    pub fn new(style: Style, reach: u128) -> Self {
        Self {
            style,
            reach,
            most_reads: usize::MAX,
            ceiling: i128::MAX,
            is_decisive: false,
        }
    }
}

/// It stands in for what the source lacks. A word's numbers are about its length, and a real
/// number's are in units of the last of `decimals`.
#[derive(Clone, Default)]
pub struct Guess<Site> {
    pub least: Option<i128>,
    pub most: Option<i128>,
    /// The sites whose last values it does not fall below, exceed, or reach.
    pub at_least: Vec<Site>,
    pub at_most: Vec<Site>,
    pub below: Vec<Site>,
    pub decimals: Option<usize>,
    pub letters: Vec<char>,
    pub words: Vec<String>,
}

impl<Site> Guess<Site> {
    pub fn decimals(&self) -> usize {
        self.decimals.unwrap_or(3)
    }
}
