//! Readers that `read!` does not know: a user's `Readable`, `FromStr` and `RuntimeReadable` types.
//! proconio lets them report bad input only by panicking.

use super::kinds::Kind;
use super::{forms, Input, Result};
use proconio::source::{Readable, RuntimeReadable};
use std::marker::PhantomData;
use std::ops::Deref;

/// Reads a type whose name tells nothing. If it is no alias of one that `read!` knows, the call
/// falls through `Deref` to [`OwnType`].
pub struct AnyType<T>(OwnType<T>);

pub struct OwnType<T>(PhantomData<T>);

impl<T> AnyType<T> {
    pub const READER: Self = Self(OwnType(PhantomData));
}

impl<T> Deref for AnyType<T> {
    type Target = OwnType<T>;

    fn deref(&self) -> &OwnType<T> {
        &self.0
    }
}

impl<T: Kind> AnyType<T> {
    #[inline(always)]
    pub fn read_one(&self, input: &mut Input, name: &str, _: &str) -> Result<T::Value> {
        forms::one::<T>(input, name)
    }
}

impl<T: Readable> OwnType<T> {
    pub fn read_one(&self, input: &mut Input, name: &str, kind: &str) -> Result<T::Output> {
        guarded(input, name, kind, |input| T::read(input))
    }
}

pub fn with<T: RuntimeReadable>(input: &mut Input, name: &str, reader: T) -> Result<T::Output> {
    guarded(input, name, "by its reader", |input| reader.read(input))
}

/// On a judge a panic is as good as status 2, and the C form cannot catch one.
#[cfg(any(ONLINE_JUDGE, not(panic = "unwind")))]
fn guarded<V>(
    input: &mut Input,
    _: &str,
    _: &str,
    read: impl FnOnce(&mut Input) -> V,
) -> Result<V> {
    Ok(read(input))
}

/// Turns a panic of `read` into an error.
#[cfg(not(any(ONLINE_JUDGE, not(panic = "unwind"))))]
fn guarded<V>(
    input: &mut Input,
    name: &str,
    kind: &str,
    read: impl FnOnce(&mut Input) -> V,
) -> Result<V> {
    use itertools::Itertools;
    use std::cell::Cell;
    use std::panic::{self, AssertUnwindSafe};
    use std::sync::Once;

    thread_local! {
        static IS_READING: Cell<bool> = const { Cell::new(false) };
        /// Where a panic began, unless proconio raised it: its words add nothing to ours.
        static OWN_PLACE: Cell<Option<String>> = const { Cell::new(None) };
    }
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !IS_READING.get() {
                return usual(info);
            }
            let own = info
                .location()
                .filter(|at| !at.file().contains("proconio-"));
            OWN_PLACE.set(own.map(ToString::to_string));
        }));
    });

    IS_READING.set(true);
    let result = panic::catch_unwind(AssertUnwindSafe(|| read(input)));
    IS_READING.set(false);
    result.map_err(|payload| {
        let expected = &super::scalars::variable(name, kind);
        let Some(place) = OWN_PLACE.take() else {
            return input.refuse_token(expected);
        };
        let formatted = payload.downcast_ref::<String>().map(String::as_str);
        let message = formatted.or(payload.downcast_ref::<&str>().copied());
        let message = message.unwrap_or_default().split_whitespace().join(" ");
        input.refuse_token(&format!("{expected} that passes {place} ({message})"))
    })
}
