//! The Cargo features that the command line asks for, and those that a build then has.

use super::{Binary, Project, output_of};
use anyhow::{Result, bail};
use cargo_metadata::Package;
use ojkit_base::alternatives;
use std::collections::{BTreeSet, HashMap};

#[derive(Clone, Default, PartialEq)]
pub struct Features {
    /// Each is a package's own, or `DEPENDENCY/FEATURE`.
    pub named: BTreeSet<String>,
    pub no_default: bool,
}

impl Features {
    /// Those that `package` has. In a run over several packages, each takes its own.
    pub(super) fn within(&self, package: &Package) -> Self {
        let named = self.named.iter();
        Self {
            named: named
                .filter_map(|name| name_in(package, name))
                .map(String::from)
                .collect(),
            no_default: self.no_default,
        }
    }
}

/// What `package` calls this feature, if it has it. Like cargo, this takes `PACKAGE/FEATURE` too.
fn name_in<'a>(package: &Package, feature: &'a str) -> Option<&'a str> {
    let mut dependencies = package.dependencies.iter();
    let own = match feature.split_once('/') {
        None => feature,
        Some((owner, _))
            if dependencies.any(|it| {
                it.rename.as_ref().unwrap_or(&it.name) == owner.trim_end_matches('?')
            }) =>
        {
            return Some(feature);
        }
        Some((owner, own)) if *package.name == owner => own,
        Some(_) => return None,
    };
    package.features.contains_key(own).then_some(own)
}

impl Binary {
    /// Cargo's flags for the features that were asked for, and those that the target requires.
    pub(super) fn feature_flags(&self) -> Vec<String> {
        let named = self
            .features
            .named
            .iter()
            .chain(&self.target.required_features);
        let mut flags: Vec<_> = named.map(|name| format!("--features={name}")).collect();
        if self.features.no_default {
            flags.push("--no-default-features".into());
        }
        flags
    }
}

/// Those of each package that a build takes in.
#[derive(Default)]
pub struct EnabledFeatures(HashMap<String, BTreeSet<String>>);

impl EnabledFeatures {
    pub fn of(&self, package: &Package) -> Option<&BTreeSet<String>> {
        self.0
            .get(&format!("{} v{}", package.name, package.version))
    }
}

impl Project {
    /// `cargo metadata` merges in the features of dev-dependencies and of other workspace members.
    /// `cargo tree` reports those of a real build.
    pub fn enabled_features(
        &self,
        binary: &Binary,
        for_all_platforms: bool,
    ) -> Result<EnabledFeatures> {
        let mut tree = self.cargo_for("tree", binary);
        tree.args([
            "--edges=normal,no-proc-macro",
            "--prefix=none",
            "--format={p}|{f}",
            "--color=never",
        ]);
        tree.args(binary.target.is_example().then_some("--edges=dev"));
        tree.args(for_all_platforms.then_some("--target=all"));
        let mut enabled = EnabledFeatures::default();
        for (package, features) in output_of(&mut tree)?
            .lines()
            .filter_map(|line| line.rsplit_once('|'))
        {
            let key = package.split(' ').take(2).collect::<Vec<_>>().join(" ");
            let features = features
                .trim_end_matches("(*)")
                .trim()
                .split_terminator(',');
            enabled
                .0
                .entry(key)
                .or_default()
                .extend(features.map(String::from));
        }
        Ok(enabled)
    }

    /// Fails on a feature that none of these binaries can have. Left to the build, that would look
    /// like a compile error.
    pub fn check_features(&self, binaries: &[Binary]) -> Result<()> {
        let mut samples: Vec<_> = binaries.iter().collect();
        samples.dedup_by_key(|binary| &binary.package.id);
        let packages = || samples.iter().map(|binary| &*binary.package);
        for feature in &self.selection.features.named {
            if packages().all(|package| name_in(package, feature).is_none()) {
                let known = packages().flat_map(|package| package.features.keys());
                let known: BTreeSet<_> = known.map(String::as_str).collect();
                let choices = alternatives(feature, known.into_iter());
                match samples[..] {
                    [only] => bail!(
                        "the package `{}` has no feature `{feature}`; {choices}",
                        only.package.name
                    ),
                    _ => bail!("none of these packages has a feature `{feature}`; {choices}"),
                }
            }
        }
        for binary in samples {
            // Only cargo knows which features a dependency has.
            if binary.features.named.iter().any(|name| name.contains('/')) {
                output_of(self.cargo_for("tree", binary).arg("--depth=0"))?;
            }
        }
        Ok(())
    }
}
