//! Draws and shrinks inputs through a reader. It must not know cargo, cases or verdicts, and it
//! prints nothing.
//!
//! A `Reader` runs the program. `survey` makes a `Model` of the input with it, from which `small` and
//! `largest` make plans. A `Drawer` has both.

mod drawer;
mod guesses;
mod influence;
mod largest;
mod layout;
mod model;
mod places;
mod plan;
mod reader;
mod repair;
mod server;
mod shrink;
mod small;
mod survey;
mod trace;
mod variation;
mod wholeness;

pub use drawer::{Drawer, Drawn, Sizes};
pub use guesses::Guessed;
pub use largest::{Extremes, LargestInput, Outline, Shape, UNCOUNTED};
pub use places::Places;
pub use plan::SMALL_INPUT;
pub use reader::{Reader, UNSTATED};
pub use repair::Unsatisfied;
pub use shrink::shrink;
pub use small::{Scale, USUAL_SIZE};
pub use survey::Sample;
