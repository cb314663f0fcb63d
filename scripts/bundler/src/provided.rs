//! Whether the target's copy of a crate can stand in for ours.

use cargo_metadata::Package;
use cargo_metadata::semver::Version;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

/// The crates that a target has, by name.
#[derive(Default)]
pub struct Provided {
    pub versions: BTreeMap<String, Version>,
    /// Beyond the defaults.
    pub features: BTreeMap<String, Vec<String>>,
}

/// Why the target's copy is of no use to a bundle.
pub enum Mismatch {
    /// It is of another semver series.
    Version(Version),
    /// Our build has these features, and it has not.
    Features(Vec<String>),
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Version(theirs) => write!(f, "has {theirs}"),
            Self::Features(missing) => {
                let plural = if missing.len() > 1 { "s" } else { "" };
                write!(f, "lacks its feature{plural} `{}`", missing.join("`, `"))
            }
        }
    }
}

impl Provided {
    /// Whether this crate is there at a compatible version, with these features.
    pub(crate) fn has(&self, package: &Package, features: &BTreeSet<String>) -> bool {
        self.version_of(package).is_some() && self.mismatch(package, features).is_none()
    }

    /// `None` if the copy can stand in for ours, or if there is no such copy.
    pub(crate) fn mismatch(
        &self,
        package: &Package,
        features: &BTreeSet<String>,
    ) -> Option<Mismatch> {
        let theirs = self.version_of(package)?;
        if series(theirs) != series(&package.version) {
            return Some(Mismatch::Version(theirs.clone()));
        }
        let available = self.features_of(package);
        let is_missing = |feature: &&String| !available.contains(feature.as_str());
        let missing: Vec<_> = features.iter().filter(is_missing).cloned().collect();
        (!missing.is_empty()).then_some(Mismatch::Features(missing))
    }

    /// A crate from a path or from git may hold anything, whatever it is called.
    fn version_of(&self, package: &Package) -> Option<&Version> {
        if package.source.as_ref()?.repr.starts_with("git+") {
            return None;
        }
        self.versions.get(package.name.as_str())
    }

    /// All that are on there. What each implies is read from our version of the crate.
    fn features_of<'a>(&'a self, package: &'a Package) -> BTreeSet<&'a str> {
        let extra = self
            .features
            .get(package.name.as_str())
            .into_iter()
            .flatten();
        let mut pending: Vec<_> = extra.map(String::as_str).chain(["default"]).collect();
        let mut enabled = BTreeSet::new();
        while let Some(feature) = pending.pop() {
            if enabled.insert(feature) {
                let entries = package.features.get(feature).into_iter().flatten();
                pending.extend(entries.filter_map(|entry| feature_implied_by(entry, package)));
            }
        }
        enabled
    }
}

/// Versions of one series are compatible: 1.2 and 1.7, or 0.4.1 and 0.4.5.
fn series(version: &Version) -> [u64; 3] {
    match (version.major, version.minor) {
        (0, 0) => [0, 0, version.patch],
        (0, minor) => [0, minor, 0],
        (major, _) => [major, 0, 0],
    }
}

/// The package's own feature that an entry of its `[features]` turns on. `serde/std` turns on
/// `serde` if that dependency is optional; `serde?/std` and `dep:serde` never do.
fn feature_implied_by<'a>(entry: &'a str, package: &Package) -> Option<&'a str> {
    let Some((name, _)) = entry.split_once('/') else {
        return (!entry.starts_with("dep:")).then_some(entry);
    };
    let mut optional = package.dependencies.iter().filter(|it| it.optional);
    optional
        .any(|it| it.rename.as_ref().unwrap_or(&it.name) == name)
        .then_some(name)
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    const REGISTRY: &str = "registry+https://github.com/rust-lang/crates.io-index";

    fn dice(version: &str, source: Option<&str>) -> Package {
        let dependency = |name: &str, rename: Option<&str>, optional: bool| {
            json!({
                "name": name, "rename": rename, "optional": optional,
                "req": "*", "kind": null, "uses_default_features": true, "features": [],
            })
        };
        serde_json::from_value(json!({
            "name": "dice", "version": version, "source": source,
            "id": "dice", "manifest_path": "Cargo.toml", "targets": [],
            "dependencies": [
                dependency("libc", None, true),
                dependency("serde", None, true),
                dependency("log", None, true),
                dependency("dice-macros", Some("macros"), true),
                dependency("bits", None, false),
            ],
            "features": {
                "default": ["std"],
                "std": ["libc/std", "serde?/std", "dep:log", "bits/std"],
                "derive": ["macros/all"],
                "libc": ["dep:libc"],
                "macros": ["dep:macros"],
                "serde": ["dep:serde"],
                "log": ["dep:log"],
                "bits": [],
            },
        }))
        .unwrap()
    }

    /// Whether a target with dice at `theirs` provides `ours`, and the obstacle in words.
    fn ask(theirs: &str, ours: &Package, features: &[&str]) -> (bool, Option<String>) {
        let provided = Provided {
            versions: [("dice".into(), theirs.parse().unwrap())].into(),
            features: [("dice".into(), vec!["derive".into()])].into(),
        };
        let features = features.iter().map(ToString::to_string).collect();
        let obstacle = provided.mismatch(ours, &features);
        (
            provided.has(ours, &features),
            obstacle.map(|it| it.to_string()),
        )
    }

    #[test]
    fn versions_must_be_of_one_series() {
        for (theirs, ours) in [("1.2.0", "1.7.3"), ("0.4.5", "0.4.1"), ("0.0.2", "0.0.2")] {
            assert_eq!(ask(theirs, &dice(ours, Some(REGISTRY)), &[]), (true, None));
        }
        for (theirs, ours) in [("2.0.0", "1.7.3"), ("0.5.0", "0.4.5"), ("0.0.2", "0.0.3")] {
            assert_eq!(
                ask(theirs, &dice(ours, Some(REGISTRY)), &["serde"]),
                (false, Some(format!("has {theirs}")))
            );
        }
    }

    #[test]
    fn features_are_implied_as_by_cargo() {
        let with = |features| ask("1.0.0", &dice("1.0.0", Some(REGISTRY)), features);
        let lacks = |what| (false, Some(format!("lacks its {what}")));
        let implied = ["default", "std", "libc", "derive", "macros"];
        assert_eq!(with(&implied), (true, None));
        assert_eq!(with(&["std", "serde"]), lacks("feature `serde`"));
        assert_eq!(with(&["log", "bits"]), lacks("features `bits`, `log`"));
    }

    #[test]
    fn other_crates_are_neither_provided_nor_mismatched() {
        for source in [None, Some("git+https://example.org/dice")] {
            assert_eq!(ask("1.0.0", &dice("1.0.0", source), &[]), (false, None));
            assert_eq!(ask("2.0.0", &dice("1.0.0", source), &[]), (false, None));
        }
        let (none, ours) = (Provided::default(), dice("1.0.0", Some(REGISTRY)));
        assert!(!none.has(&ours, &BTreeSet::new()));
        assert!(none.mismatch(&ours, &BTreeSet::new()).is_none());
    }
}
