//! Takes a range apart, so that each end gets the type of the value.

/// The range, or the length, with which the tokens after `[]` start.
#[doc(hidden)]
#[macro_export]
macro_rules! __range {
    ($kind:tt [$($($start:tt)+)?] ..= $($end:tt)+) => {
        $($crate::__end!($kind $($start)+))?..=$crate::__end!($kind $($end)+)
    };
    ($kind:tt [$($($start:tt)+)?] .. $(; $len:expr)? $(, $($rest:tt)*)?) => {
        $($crate::__end!($kind $($start)+))?..
    };
    ($kind:tt [$($($start:tt)+)?] .. $($end:tt)+) => {
        $($crate::__end!($kind $($start)+))?..$crate::__end!($kind $($end)+)
    };
    ($kind:tt [$($whole:tt)+] $(; $len:expr)? $(, $($rest:tt)*)?) => {
        $crate::__end!(_ $($whole)+)
    };
    ($kind:tt [$($start:tt)*] $next:tt $($rest:tt)*) => {
        $crate::__range!($kind [$($start)* $next] $($rest)*)
    };
}
