//! The `read!` macro.

/// Reads variables, with the grammar of proconio's `input!` plus ranges:
/// `read!(input, n: usize in 1..=99, mut edges: [(Usize1, i64); n]);`
///
/// At the first bad token it returns an error with the line, the variable and what was found.
#[macro_export]
macro_rules! read {
    (@each $from:ident) => {};
    (@each $from:ident mut $name:ident $($rest:tt)*) => {
        $crate::read!(@each $from $name $($rest)*);
        let mut $name = $name;
    };
    (@each $from:ident $name:tt in $range:expr $(, $($rest:tt)*)?) => {
        let $name = $from.within(stringify!($name), $range)?;
        $crate::read!(@each $from $($($rest)*)?);
    };
    (@each $from:ident $name:tt: $kind:ident in $range:expr $(, $($rest:tt)*)?) => {
        let $name: $kind = $from.within(stringify!($name), $range)?;
        $crate::read!(@each $from $($($rest)*)?);
    };
    (@each $from:ident $name:tt: with $reader:expr $(, $($rest:tt)*)?) => {
        let $name = $from.read_with($reader, concat!("`", stringify!($name), "`"))?;
        $crate::read!(@each $from $($($rest)*)?);
    };
    // Arrays and tuples must stay tokens: once matched as a type, they could not be taken apart.
    (@each $from:ident $name:tt: $kind:tt $(, $($rest:tt)*)?) => {
        let $name = $crate::read!(@value $from $name $kind);
        $crate::read!(@each $from $($($rest)*)?);
    };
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

    (@value $from:ident $name:tt [[$($inner:tt)*]; $len:expr]) => {
        $crate::read!(@repeat $from $name [$($inner)*] $len)
    };
    (@value $from:ident $name:tt [($($inner:tt)*); $len:expr]) => {
        $crate::read!(@repeat $from $name ($($inner)*) $len)
    };
    (@value $from:ident $name:tt [$kind:ty; $len:expr]) => {
        $crate::input::__Kind::<$kind>::READER.read_many(
            $from.length(stringify!($name), $len)?,
            $from,
            $crate::read!(@expected $name $kind),
        )?
    };
    (@value $from:ident $name:tt [$kind:tt]) => {{
        let len = $from.stated_length(stringify!($name))?;
        $crate::read!(@value $from $name [$kind; len])
    }};
    (@value $from:ident $name:tt [$kind:ty]) => {
        $crate::read!(@value $from $name [$kind])
    };
    (@value $from:ident $name:tt ($($kinds:tt)*)) => {
        $crate::read!(@tuple $from $name [] $($kinds)*)
    };
    (@value $from:ident $name:tt $kind:ty) => {
        $crate::input::__Kind::<$kind>::READER.read_one($from, $crate::read!(@expected $name $kind))?
    };

    (@repeat $from:ident $name:tt $kind:tt $len:expr) => {{
        let len = $from.length(stringify!($name), $len)?;
        let mut values = ::std::vec::Vec::with_capacity(len.min(64));
        for _ in 0..len {
            values.push($crate::read!(@value $from $name $kind));
        }
        values
    }};

    (@tuple $from:ident $name:tt [$($kind:tt)*]) => {
        ($($crate::read!(@value $from $name $kind),)*)
    };
    (@tuple $from:ident $name:tt [$($done:tt)*] $kind:tt $(, $($rest:tt)*)?) => {
        $crate::read!(@tuple $from $name [$($done)* $kind] $($($rest)*)?)
    };
    (@tuple $from:ident $name:tt [$($done:tt)*] $kind:ty $(, $($rest:tt)*)?) => {
        $crate::read!(@tuple $from $name [$($done)* $kind] $($($rest)*)?)
    };

    (@expected $name:tt $kind:ty) => {
        concat!("`", stringify!($name), "` (", stringify!($kind), ")")
    };

    ($name:ident: $($rest:tt)*) => {
        compile_error!("read! needs the input first, as in `read!(input, n: usize)`");
    };
    ($input:expr, $($variables:tt)*) => {
        let reading = &mut $input.__reading();
        $crate::read!(@each reading $($variables)*);
    };
}
