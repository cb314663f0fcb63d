//! Draws and shrinks inputs through a solution's own reads. It must not know cargo, cases or
//! verdicts, and it prints nothing.

mod drawer;
mod guesses;
mod largest;
mod layout;
mod plan;
mod probes;
mod repair;
mod roles;
mod shrink;
mod small;
mod survey;
mod trace;

pub use drawer::{Drawer, Drawn, Extent};
pub use guesses::Guessed;
pub use largest::Shape;
pub use repair::Unsatisfied;
pub use small::{Scale, USUAL_SIZE};
pub use survey::Sample;
