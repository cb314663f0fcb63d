//! Whether the inputs that could be drawn have reached the limits. If not, a pass on them says little.

use super::extremes::{Extremes, Outline};
use super::obstacle::Obstacle;
use super::shapes::Group;
use crate::guesses::Guessed;
use ojkit_base::grouped;

/// A size that stays below its bound by this factor has not reached it.
const FAR: i128 = 4;

impl Extremes<'_> {
    /// Why they fall short, and what to write instead. There is an outline for each shape.
    pub fn shortfall(&self, outlines: &[&Outline]) -> Option<String> {
        if let Some(Guessed {
            variable, remedy, ..
        }) = self.pen.drawer.guessed().first()
        {
            return Some(format!(
                "{variable} has no constraint; state one, as in `{remedy}`"
            ));
        }
        let (lack, obstacle) = self
            .lost_group(outlines)
            .or_else(|| self.small_size(outlines))?;
        Some(match obstacle {
            Some(Obstacle { reason, remedy }) => {
                format!("{lack}, as {reason}; state that by {remedy}")
            }
            None => lack,
        })
    }

    fn lost_group<'o>(&self, outlines: &[&'o Outline]) -> Option<(String, Option<&'o Obstacle>)> {
        self.shapes.iter().find_map(|first| {
            let members = self
                .shapes
                .iter()
                .zip(outlines)
                .filter(|it| it.0.group == first.group);
            let all = members.clone().count();
            let lost = Vec::from_iter(
                members.filter_map(|(shape, it)| Some((&*shape.name, it.reached.as_ref().err()?))),
            );
            // Some values are impossible by nature, as equal ones where all must differ.
            let is_lost = lost.len() == all || first.group == Group::Values && 2 * lost.len() > all;
            let (name, obstacle) = lost.first().filter(|_| is_lost)?;
            let lack = format!("{} shapes such as `{name}` are ruled out", lost.len());
            Some((lack, Some(*obstacle)))
        })
    }

    fn small_size<'o>(
        &'o self,
        outlines: &[&'o Outline],
    ) -> Option<(String, Option<&'o Obstacle>)> {
        self.bounds.iter().enumerate().find_map(|(size, &bound)| {
            if self.pen.sizes.counts_cases(size)
                && self.limiter.as_ref().is_some_and(Obstacle::is_stated_sum)
            {
                return None;
            }
            let drawn = outlines.iter().filter_map(|it| it.reached.as_ref().ok());
            let most = drawn
                .map(|it| it[size])
                .max()
                .filter(|&it| it < bound / FAR)?;
            let [most, bound] = [most, bound].map(|it| grouped(it.max(0) as usize));
            let lack = format!(
                "`{}` reaches only {most} of {bound}",
                self.pen.sizes.name(size)
            );
            let lost = outlines.iter().find_map(|it| it.reached.as_ref().err());
            Some((lack, self.limiter.as_ref().or(lost)))
        })
    }
}
