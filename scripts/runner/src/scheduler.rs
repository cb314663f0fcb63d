//! Does work side by side, and hands the results over in order.

use ojkit_base::lock;
use std::collections::HashMap;
use std::sync::{Mutex, mpsc};

/// Runs `work` on up to `jobs` of the `items` at a time. The first error of `take` ends it.
pub fn in_order<T, R: Send, E>(
    jobs: usize,
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> R + Sync,
    mut take: impl FnMut(R) -> Result<(), E>,
) -> Result<(), E> {
    if jobs <= 1 {
        return items.map(work).try_for_each(take);
    }
    let items = Mutex::new(items.enumerate());
    let next = || lock(&items).next();
    std::thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for sender in std::iter::repeat_n(sender, jobs) {
            let work = &work;
            scope.spawn(move || {
                // After an error, nobody listens.
                while let Some((number, item)) = next()
                    && sender.send((number, work(item))).is_ok()
                {}
            });
        }
        let (mut waiting, mut due) = (HashMap::new(), 0);
        for (number, result) in results {
            waiting.insert(number, result);
            while let Some(result) = waiting.remove(&due) {
                take(result)?;
                due += 1;
            }
        }
        Ok(())
    })
}
