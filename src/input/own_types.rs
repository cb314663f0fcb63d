//! Readers that `read!` does not know: a user's `Readable`, `FromStr` and `RuntimeReadable` types.
//! proconio lets them report bad input only by panicking.

use super::reading::Reading;
use super::{Input, Result};
use proconio::source::{Readable, RuntimeReadable};
use std::marker::PhantomData;

pub struct OwnType<T>(pub(super) PhantomData<T>);

impl<T: Readable> OwnType<T> {
    pub fn read_one(&self, reading: &mut Reading, expected: &str) -> Result<T::Output> {
        guarded(reading.input, expected, |input| T::read(input))
    }

    pub fn read_many(
        &self,
        len: usize,
        reading: &mut Reading,
        expected: &str,
    ) -> Result<Vec<T::Output>> {
        (0..len).map(|_| self.read_one(reading, expected)).collect()
    }
}

impl Reading<'_, '_> {
    pub fn read_with<T: RuntimeReadable>(
        &mut self,
        reader: T,
        expected: &str,
    ) -> Result<T::Output> {
        guarded(self.input, expected, |input| reader.read(input))
    }
}

/// On a judge a panic is as good as status 2, and the C form cannot catch one.
#[cfg(any(ONLINE_JUDGE, not(panic = "unwind")))]
fn guarded<T>(input: &mut Input, _: &str, read: impl FnOnce(&mut Input) -> T) -> Result<T> {
    Ok(read(input))
}

/// Turns a panic of `read` into an error.
#[cfg(not(any(ONLINE_JUDGE, not(panic = "unwind"))))]
fn guarded<T>(input: &mut Input, expected: &str, read: impl FnOnce(&mut Input) -> T) -> Result<T> {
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
        let Some(place) = OWN_PLACE.take() else {
            return input.refuse_token(expected);
        };
        let formatted = payload.downcast_ref::<String>().map(String::as_str);
        let message = formatted.or(payload.downcast_ref::<&str>().copied());
        let message = message.unwrap_or_default().split_whitespace().join(" ");
        input.refuse_token(&format!("{expected} that passes {place} ({message})"))
    })
}
