//! Whether a judge's copy of a crate can stand in for ours.

use super::Judge;
use cargo_metadata::Package;
use cargo_metadata::semver::Version;
use std::collections::BTreeSet;
use std::fmt;

/// Why a crate that a judge has is of no use to a bundle.
#[derive(Clone, Debug, PartialEq)]
pub enum Mismatch {
    /// The judge's version is of another semver series.
    Version { judge: String, theirs: Version },
    /// Our build has these features, and the judge's does not.
    Features { judge: String, missing: Vec<String> },
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Version { judge, theirs } => write!(f, "{judge} has {theirs}"),
            Self::Features { judge, missing } => {
                let plural = if missing.len() > 1 { "s" } else { "" };
                let names = missing.join("`, `");
                write!(f, "{judge} lacks its feature{plural} `{names}`")
            }
        }
    }
}

impl Judge {
    /// Whether the judge has this crate at a compatible version, with these features.
    pub fn provides(&self, package: &Package, features: &BTreeSet<String>) -> bool {
        self.version_of(package).is_some()
            && self.obstacle_to_providing(package, features).is_none()
    }

    /// Why the judge's copy cannot stand in for ours. `None` if it can, or if there is no such copy.
    pub fn obstacle_to_providing(
        &self,
        package: &Package,
        features: &BTreeSet<String>,
    ) -> Option<Mismatch> {
        let theirs = self.version_of(package)?;
        if series(theirs) != series(&package.version) {
            return Some(Mismatch::Version {
                judge: self.name.clone(),
                theirs: theirs.clone(),
            });
        }
        let available = self.features_of(package);
        let is_missing = |feature: &&String| !available.contains(feature.as_str());
        let missing: Vec<_> = features.iter().filter(is_missing).cloned().collect();
        (!missing.is_empty()).then(|| Mismatch::Features {
            judge: self.name.clone(),
            missing,
        })
    }

    /// The features that the judge's row gives a crate beyond its defaults.
    pub fn extra_features(&self, name: &str) -> &[String] {
        self.features.get(name).map_or(&[], Vec::as_slice)
    }

    /// A crate from a path or from git may hold anything, whatever it is called.
    fn version_of(&self, package: &Package) -> Option<&Version> {
        if package.source.as_ref()?.repr.starts_with("git+") {
            return None;
        }
        self.provides.get(package.name.as_str())
    }

    /// All that are on at the judge. What each implies is read from our version of the crate.
    fn features_of<'a>(&'a self, package: &'a Package) -> BTreeSet<&'a str> {
        let extra = self.extra_features(&package.name).iter();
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

    /// Whether a judge with dice at `theirs` provides `ours`, and the obstacle in words.
    fn ask(theirs: &str, ours: &Package, features: &[&str]) -> (bool, Option<String>) {
        let judge = Judge {
            name: "school".into(),
            provides: [("dice".into(), theirs.parse().unwrap())].into(),
            features: [("dice".into(), vec!["derive".into()])].into(),
            ..Judge::default()
        };
        let features = features.iter().map(ToString::to_string).collect();
        let obstacle = judge.obstacle_to_providing(ours, &features);
        (
            judge.provides(ours, &features),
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
                (false, Some(format!("school has {theirs}")))
            );
        }
    }

    #[test]
    fn features_are_implied_as_by_cargo() {
        let with = |features| ask("1.0.0", &dice("1.0.0", Some(REGISTRY)), features);
        let lacks = |what| (false, Some(format!("school lacks its {what}")));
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
        let (plain, ours) = (Judge::plain(), dice("1.0.0", Some(REGISTRY)));
        assert!(!plain.provides(&ours, &BTreeSet::new()));
        assert_eq!(plain.obstacle_to_providing(&ours, &BTreeSet::new()), None);
    }
}
