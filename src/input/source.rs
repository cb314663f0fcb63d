//! `Input` as a source for proconio's `input!` and `Readable`.

use super::Input;
use proconio::source::Source;
use std::io;

// The reader type that `Source` asks for plays no part here.
impl Source<io::Empty> for Input<'_> {
    #[inline]
    fn next_token(&mut self) -> Option<&str> {
        self.token("a token").ok()
    }

    #[inline]
    fn is_empty(&mut self) -> bool {
        Input::is_empty(self)
    }
}
