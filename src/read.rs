//! The macros `read!` and `require!`.

/// Reads variables, with the grammar of proconio's `input!` plus constraints:
/// `read!(input, n: usize in 1..=99, edges: Tree1(n))`. At the first bad token it returns an error.
///
/// `read!(input => usize in 0..=9)` is one value. There, bad input ends the program.
#[macro_export]
macro_rules! read {
    (@each $from:ident) => {};
    (@each $from:ident mut $name:ident $($rest:tt)*) => {
        $crate::read!(@each $from $name $($rest)*);
        let mut $name = $name;
    };
    (@each $from:ident $name:tt in $range:expr $(, $($rest:tt)*)?) => {
        let $name = $crate::input::forms::inferred($from, stringify!($name), $range)?;
        $crate::read!(@each $from $($($rest)*)?);
    };
    (@each $from:ident $name:tt: with $reader:expr $(, $($rest:tt)*)?) => {
        let $name = $crate::read!(@value $from $name with $reader);
        $crate::read!(@each $from $($($rest)*)?);
    };
    (@each $from:ident $name:tt: $kind:tt $(($($terms:tt)*))? $(in $range:expr)? $(, $($rest:tt)*)?) => {
        let $name = $crate::read!(@value $from $name $kind $(($($terms)*))? $(in $range)?);
        $crate::read!(@each $from $($($rest)*)?);
    };
    // Last, as what is matched as a type cannot be taken apart.
    (@each $from:ident $name:tt: $kind:ty $(, $($rest:tt)*)?) => {
        let $name = $crate::read!(@value $from $name $kind);
        $crate::read!(@each $from $($($rest)*)?);
    };
    (@each $from:ident $($rest:tt)*) => {
        compile_error!(concat!(
            "read! expects `name: Type` or `name in RANGE`, with commas between, at `",
            stringify!($($rest)*),
            "`"
        ));
    };

    (@value $from:ident $name:tt [$kind:tt $(($($terms:tt)*))? $(in $range:expr)?; $len:expr]) => {{
        let (each, mut values) = $crate::input::forms::array($from, stringify!($name), $len)?;
        for _ in each {
            values.push($crate::read!(@value $from $name $kind $(($($terms)*))? $(in $range)?));
        }
        values
    }};
    (@value $from:ident $name:tt [$kind:tt $(($($terms:tt)*))? $(in $range:expr)?]) => {{
        let len = $crate::input::forms::stated_length($from, stringify!($name))?;
        $crate::read!(@value $from $name [$kind $(($($terms)*))? $(in $range)?; len])
    }};
    (@value $from:ident $name:tt [$kind:ty $(; $len:expr)?]) => {
        $crate::read!(@value $from $name [$kind $(; $len)?])
    };
    (@value $from:ident $name:tt ($($kinds:tt)*)) => {
        $crate::read!(@tuple $from $name [] $($kinds)*)
    };
    (@value $from:ident $name:tt with $reader:expr) => {
        $crate::input::own_types::with($from, stringify!($name), $reader)?
    };
    (@value $from:ident $name:tt $kind:ident in $range:expr) => {
        $crate::input::forms::within::<$kind>($from, stringify!($name), $range)?
    };
    (@value $from:ident $name:tt Summed($range:expr)) => {{
        static PLACE: u8 = 0;
        $crate::input::forms::summed($from, stringify!($name), &PLACE, $range)?
    }};
    (@value $from:ident $name:tt Tree($len:expr)) => { $crate::read!(@numbered $from $name tree $len, 0) };
    (@value $from:ident $name:tt Tree1($len:expr)) => { $crate::read!(@numbered $from $name tree $len, 1) };
    (@value $from:ident $name:tt Permutation($len:expr)) => { $crate::read!(@numbered $from $name permutation $len, 0) };
    (@value $from:ident $name:tt Permutation1($len:expr)) => { $crate::read!(@numbered $from $name permutation $len, 1) };
    (@value $from:ident $name:tt Graph($len:expr, $edges:expr)) => { $crate::read!(@numbered $from $name graph $len, $edges, 0) };
    (@value $from:ident $name:tt Graph1($len:expr, $edges:expr)) => { $crate::read!(@numbered $from $name graph $len, $edges, 1) };
    (@value $from:ident $name:tt Distinct($kind:ident in $range:expr; $len:expr)) => {
        $crate::input::forms::distinct::<$kind, false>($from, stringify!($name), $range, $len)?
    };
    (@value $from:ident $name:tt Increasing($kind:ident in $range:expr; $len:expr)) => {
        $crate::input::forms::distinct::<$kind, true>($from, stringify!($name), $range, $len)?
    };
    (@value $from:ident $name:tt Spelt($range:expr, $spell:expr $(,)?)) => {
        $crate::input::forms::spelt($from, stringify!($name), $range, $spell)?
    };
    (@value $from:ident $name:tt Bytes($($terms:tt)+)) => { $crate::read!(@word $from $name Bytes $($terms)+) };
    (@value $from:ident $name:tt Chars($($terms:tt)+)) => { $crate::read!(@word $from $name Chars $($terms)+) };
    (@value $from:ident $name:tt $form:ident($($terms:tt)*) $(in $range:expr)?) => {
        compile_error!(concat!(
            "read! has no form `", stringify!($form), stringify!(($($terms)*) $(in $range)?), "`; it has Summed(RANGE), ",
            "Tree(n), Tree1(n), Graph(n, m), Graph1(n, m), Permutation(n), Permutation1(n), Distinct(TYPE in RANGE; n), ",
            "Increasing(TYPE in RANGE; n), Bytes(LENGTH, ALPHABET), Chars(LENGTH, ALPHABET) and Spelt(RANGE, |number| TEXT)"
        ))
    };
    (@value $from:ident $name:tt $kind:tt in $range:expr) => {
        compile_error!("read! takes a range on each element, as in `[u32 in 1..=9; n]`")
    };
    // By name, so that a bundle needs no reader for the user's own types.
    (@value $from:ident $name:tt u8) => { $crate::read!(@known $from $name u8) };
    (@value $from:ident $name:tt u16) => { $crate::read!(@known $from $name u16) };
    (@value $from:ident $name:tt u32) => { $crate::read!(@known $from $name u32) };
    (@value $from:ident $name:tt u64) => { $crate::read!(@known $from $name u64) };
    (@value $from:ident $name:tt u128) => { $crate::read!(@known $from $name u128) };
    (@value $from:ident $name:tt usize) => { $crate::read!(@known $from $name usize) };
    (@value $from:ident $name:tt i8) => { $crate::read!(@known $from $name i8) };
    (@value $from:ident $name:tt i16) => { $crate::read!(@known $from $name i16) };
    (@value $from:ident $name:tt i32) => { $crate::read!(@known $from $name i32) };
    (@value $from:ident $name:tt i64) => { $crate::read!(@known $from $name i64) };
    (@value $from:ident $name:tt i128) => { $crate::read!(@known $from $name i128) };
    (@value $from:ident $name:tt isize) => { $crate::read!(@known $from $name isize) };
    (@value $from:ident $name:tt f32) => { $crate::read!(@known $from $name f32) };
    (@value $from:ident $name:tt f64) => { $crate::read!(@known $from $name f64) };
    (@value $from:ident $name:tt bool) => { $crate::read!(@known $from $name bool) };
    (@value $from:ident $name:tt char) => { $crate::read!(@known $from $name char) };
    (@value $from:ident $name:tt String) => { $crate::read!(@known $from $name String) };
    (@value $from:ident $name:tt Usize1) => { $crate::read!(@known $from $name Usize1) };
    (@value $from:ident $name:tt Isize1) => { $crate::read!(@known $from $name Isize1) };
    (@value $from:ident $name:tt Bytes) => { $crate::read!(@known $from $name Bytes) };
    (@value $from:ident $name:tt Chars) => { $crate::read!(@known $from $name Chars) };
    (@value $from:ident $name:tt $kind:ty) => {
        $crate::input::own_types::AnyType::<$kind>::READER.read_one($from, stringify!($name), stringify!($kind))?
    };

    (@known $from:ident $name:tt $kind:ty) => {
        $crate::input::forms::one::<$kind>($from, stringify!($name))?
    };
    (@numbered $from:ident $name:tt $form:ident $($terms:tt)*) => {
        $crate::input::forms::$form($from, stringify!($name), $($terms)*)?
    };
    (@word $from:ident $name:tt $kind:ident $len:expr) => {
        $crate::read!(@word $from $name $kind $len, "")
    };
    (@word $from:ident $name:tt $kind:ident $len:expr, $alphabet:expr) => {
        $crate::input::forms::term::<$kind, _>($from, stringify!($name), $len, $alphabet)?
    };

    (@tuple $from:ident $name:tt [$({$($form:tt)*})*]) => {
        ($($crate::read!(@value $from $name $($form)*),)*)
    };
    (@tuple $from:ident $name:tt [$($done:tt)*] $kind:tt $(($($terms:tt)*))? $(in $range:expr)? $(, $($rest:tt)*)?) => {
        $crate::read!(@tuple $from $name [$($done)* {$kind $(($($terms)*))? $(in $range)?}] $($($rest)*)?)
    };
    (@tuple $from:ident $name:tt [$($done:tt)*] $kind:ty $(, $($rest:tt)*)?) => {
        $crate::read!(@tuple $from $name [$($done)* {$kind}] $($($rest)*)?)
    };

    ($name:ident: $($rest:tt)*) => {
        compile_error!("read! needs the input first, as in `read!(input, n: usize)`");
    };
    ($input:expr => $($form:tt)+) => {{
        let from = $input.__reading();
        #[allow(clippy::redundant_closure_call, clippy::needless_question_mark)]
        let value = (|| -> $crate::input::Result<_> { Ok($crate::read!(@value from _ $($form)+)) })();
        value.unwrap_or_else(|error| $crate::input::forms::fail(from, error))
    }};
    ($input:expr, $($variables:tt)*) => {
        let from = $input.__reading();
        $crate::read!(@each from $($variables)*);
    };
}

/// States a constraint: `require!(input, u != v)`. If it is false, that ends the program as bad input.
#[macro_export]
macro_rules! require {
    ($input:expr, $condition:expr $(,)?) => {
        // Also on a judge, as it may have an effect.
        $crate::input::forms::require($condition, $input.__reading(), stringify!($condition))
    };
}
