//! Draws and shrinks inputs through a solution's own reads. It must not know cargo, cases or
//! verdicts, and it prints nothing.

mod drawer;
mod guesses;
mod influence;
mod largest;
mod layout;
mod plan;
mod repair;
mod shrink;
mod small;
mod survey;
mod trace;
mod variation;

pub use drawer::{Drawer, Drawn, Extent};
pub use guesses::Guessed;
pub use largest::Shape;
pub use plan::SMALL_INPUT;
pub use repair::Unsatisfied;
pub use small::{Scale, USUAL_SIZE};
pub use survey::Sample;
