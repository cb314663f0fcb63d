//! State that threads share.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Also after a thread has panicked with it, as cleaning up must go on.
pub fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
