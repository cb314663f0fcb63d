//! What takes the most room in a C form.

use crate::section::Section;
use ojkit_base::grouped;
use std::collections::BTreeMap;
use std::fmt;

/// Bytes before packing, by function. The instances of a generic one count together.
pub struct Weights(BTreeMap<String, usize>);

impl Weights {
    pub(crate) fn of(sections: &[Section]) -> Self {
        let mut weights = BTreeMap::new();
        for section in sections {
            let function = section.label.split("::<").next().unwrap_or_default();
            *weights.entry(function.into()).or_default() += section.bytes.len();
        }
        Self(weights)
    }
}

impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut weights = Vec::from_iter(&self.0);
        weights.sort_by_key(|&(_, bytes)| std::cmp::Reverse(bytes));
        write!(f, "What weighs most, before packing:")?;
        for (label, &bytes) in weights.into_iter().take(6) {
            write!(f, "\n  {:>9} bytes  {label}", grouped(bytes))?;
        }
        Ok(())
    }
}
