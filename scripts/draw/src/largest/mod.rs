//! The largest inputs: `search` finds the sizes that the constraints allow, `shapes` fills them in the
//! ways that break slow or narrow code, and `shortfall` tells whether that has reached the limits.

mod extremes;
mod obstacle;
mod pen;
mod queries;
mod search;
mod shapes;
mod shortfall;
mod sizes;
mod styles;

pub use extremes::{Extremes, LargestInput, Outline, UNCOUNTED};
pub use shapes::Shape;
