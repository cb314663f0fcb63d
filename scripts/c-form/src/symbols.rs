//! What the linker does about each name that is not the solution's own code.

/// The C library and libgcc functions that every judge's system has had for decades.
#[rustfmt::skip]
const IMPORTS: &[&str] = &[
    "malloc", "calloc", "realloc", "free", "posix_memalign", "mmap", "munmap",
    "memcpy", "memmove", "memset", "memcmp", "bcmp", "memchr", "memrchr", "strlen",
    "read", "readv", "write", "writev", "close", "lseek64", "isatty", "getenv",
    "__xpg_strerror_r", "abs",
    "exit", "_exit", "abort", "pause", "syscall", "__errno_location", "__cxa_atexit",
    "__divti3", "__udivti3", "__modti3", "__umodti3", "__multi3", "__powidf2", "__powisf2",
    "__floattidf", "__floatuntidf", "__floattisf", "__floatuntisf",
    "__fixdfti", "__fixunsdfti", "__fixsfti", "__fixunssfti",
];

/// libgcc's, for a program that unwinds.
pub const UNWINDER: &[&str] = &["_Unwind_ForcedUnwind", "_Unwind_Resume", "__register_frame"];

/// Each also exists with an `f` at its end.
#[rustfmt::skip]
const MATHS: &[&str] = &[
    "acos", "acosh", "asin", "asinh", "atan", "atan2", "atanh", "ceil", "cos", "cosh",
    "exp", "exp2", "exp10", "expm1", "fdim", "floor", "fma", "fmax", "fmin", "fmod", "hypot",
    "ldexp", "log", "log10", "log1p", "log2", "pow", "rint", "round", "sin", "sincos", "sinh",
    "sqrt", "tan", "tanh", "trunc",
];

/// Functions of the standard library that end in a panic or an abort. With them goes most of
/// its size.
const PANICKING: &[&str] = &[
    "core::panicking::",
    "core::option::unwrap_failed",
    "core::option::expect_failed",
    "core::result::unwrap_failed",
    "core::cell::panic_",
    "core::slice::index::slice_",
    "core::slice::copy_from_slice_impl::len_mismatch_fail",
    "core::slice::sort::shared::smallsort::panic_on_ord_violation",
    "core::str::slice_error_fail",
    "alloc::alloc::handle_alloc_error",
    "alloc::raw_vec::capacity_overflow",
    "alloc::raw_vec::handle_error",
    "std::panicking::begin_panic",
    "std::panicking::panic_with_hook",
    "std::panicking::rust_panic_with_hook",
    "std::thread::local::panic_access_error",
    // Opens /dev/urandom if `getrandom` fails, which ours never does.
    "<std::sync::once_lock::OnceLock<std::fs::File>>::initialize::<std::sys::random::",
];

pub fn is_importable(name: &str) -> bool {
    IMPORTS.contains(&name)
        || MATHS.contains(&name)
        || name
            .strip_suffix('f')
            .is_some_and(|name| MATHS.contains(&name))
}

/// Mangling changes between releases, but paths do not. The solution's own paths all start with
/// its crate's name, so none of them can match.
pub fn demangled(symbol: &str) -> Option<String> {
    rustc_demangle::try_demangle(symbol)
        .ok()
        .map(|name| format!("{name:#}"))
}

pub fn only_panics(symbol: &str) -> bool {
    symbol == "_Unwind_Resume"
        || demangled(symbol)
            .is_some_and(|path| PANICKING.iter().any(|start| path.starts_with(start)))
}

/// Why the C form cannot have this import, in a contestant's terms.
pub fn objection(name: &str) -> &'static str {
    match name {
        _ if name.starts_with("pthread_") => {
            "threads do not link on the judge's C library; call the code directly under cfg(ONLINE_JUDGE)"
        }
        "open" | "open64" | "openat64" | "opendir" | "stat64" | "fstat64" | "fopen" => {
            "a program may open no file on the judge; put that code under cfg(not(ONLINE_JUDGE))"
        }
        _ => "it is not among the C library functions known to be safe there",
    }
}
