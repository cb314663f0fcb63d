//! Hunts for an input on which a solution fails, then for a smaller one.

mod generator;
mod hunt;
mod keeper;
mod largest;
mod trial;

pub use generator::Generator;
pub use hunt::{Hunt, Hunted, Passes, Source};
pub use keeper::{Keeper, chosen_for, is_drawn};
pub use largest::Largest;
pub use trial::{Finding, Input, Origin, Trial, doubt_about, saved_as};
