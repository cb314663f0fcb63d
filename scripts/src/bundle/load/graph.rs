//! The crates that one binary is built from, with the features that cargo gives them.

use crate::judges::Judge;
use crate::project::{Binary, Project};
use anyhow::{Context, Result};
use cargo_metadata::{DependencyKind, Edition, Metadata, Package, PackageId, Target};
use std::collections::{BTreeMap, BTreeSet, HashMap};

pub use crate::bundle::syntax::CrateId;

pub const SOLUTION: CrateId = CrateId(0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Solution,
    /// The author's own: the package's library, or a path dependency.
    Library,
    ThirdParty,
    /// The judge has it.
    Provided,
}

#[derive(Clone)]
pub struct Crate {
    pub package: Package,
    pub target: Target,
    pub role: Role,
    pub features: BTreeSet<String>,
    /// By the names that this crate's code uses.
    pub dependencies: BTreeMap<String, CrateId>,
}

impl Crate {
    pub fn name(&self) -> String {
        self.target.name.replace('-', "_")
    }

    pub fn edition(&self) -> Edition {
        self.target.edition
    }

    pub fn is_authors(&self) -> bool {
        matches!(self.role, Role::Solution | Role::Library)
    }

    /// Whether a few lines of our own take its place.
    pub fn is_entropy_source(&self) -> bool {
        self.role == Role::ThirdParty && self.package.name == "getrandom"
    }

    pub fn has_build_script(&self) -> bool {
        self.package.targets.iter().any(Target::is_custom_build)
    }

    pub fn licence(&self) -> &str {
        self.package
            .license
            .as_deref()
            .unwrap_or("no licence stated")
    }

    pub fn label(&self) -> String {
        match self.role {
            Role::Solution => self.target.name.clone(),
            _ => format!("{} {}", self.package.name, self.package.version),
        }
    }
}

pub struct Graph {
    /// The one edition that they all must share in the bundle.
    pub edition: Edition,
    crates: Vec<Crate>,
    /// For each crate, itself and all that it depends on, directly or not.
    in_sight: Vec<BTreeSet<CrateId>>,
}

impl std::ops::Index<CrateId> for Graph {
    type Output = Crate;

    fn index(&self, id: CrateId) -> &Crate {
        &self.crates[id.0]
    }
}

impl Graph {
    pub fn new(project: &Project, binary: &Binary, judge: &Judge) -> Result<Self> {
        let (metadata, features) = std::thread::scope(|scope| {
            let features = scope.spawn(|| enabled_features(project, binary, &[]));
            (
                project.resolved_metadata(),
                features.join().expect("reading features does not panic"),
            )
        });
        let mut builder = Builder {
            project,
            binary,
            metadata: metadata?,
            features: features?,
            knows_all_targets: false,
            crates: Vec::new(),
            libraries: HashMap::new(),
        };
        builder.add(&binary.package, &binary.target, Role::Solution)?;
        let mut graph = Self::of(builder.crates, judge.edition_for(binary.target.edition));
        let inlined = graph.reachable(SOLUTION, |krate| {
            !judge.provides(&krate.package, &krate.features)
        });
        for id in graph.ids().filter(|id| !inlined.contains(id)) {
            graph.crates[id.0].role = Role::Provided;
        }
        Ok(graph)
    }

    /// The first crate is the solution.
    pub fn of(crates: Vec<Crate>, edition: Edition) -> Self {
        let mut graph = Self {
            edition,
            crates,
            in_sight: Vec::new(),
        };
        graph.in_sight = graph
            .ids()
            .map(|id| graph.reachable(id, |_| true))
            .collect();
        graph
    }

    /// The graph of a finished bundle: one crate, and those that the judge provides.
    pub fn of_bundle(&self) -> Self {
        let provided = self.ids().filter(|&id| self[id].role == Role::Provided);
        let mut crates = self.crates.clone();
        crates[SOLUTION.0].dependencies = provided.map(|id| (self[id].name(), id)).collect();
        crates[SOLUTION.0].target.edition = self.edition;
        Self::of(crates, self.edition)
    }

    pub fn ids(&self) -> impl Iterator<Item = CrateId> + use<> {
        (0..self.crates.len()).map(CrateId)
    }

    /// Whether code in `viewer` can come by the types and traits of `other`.
    pub fn sees(&self, viewer: CrateId, other: CrateId) -> bool {
        self.in_sight[viewer.0].contains(&other)
    }

    fn reachable(&self, start: CrateId, passable: impl Fn(&Crate) -> bool) -> BTreeSet<CrateId> {
        let (mut seen, mut stack) = (BTreeSet::new(), vec![start]);
        while let Some(id) = stack.pop() {
            if passable(&self[id]) && seen.insert(id) {
                stack.extend(self[id].dependencies.values());
            }
        }
        seen
    }
}

/// Features by "name vVERSION".
type Features = HashMap<String, BTreeSet<String>>;

/// `cargo metadata` merges in the features of dev-dependencies and of other workspace members.
/// `cargo tree` reports those of a real build.
fn enabled_features(project: &Project, binary: &Binary, more_flags: &[&str]) -> Result<Features> {
    let edges = if binary.target.is_example() {
        "--edges=normal,dev,no-proc-macro"
    } else {
        "--edges=normal,no-proc-macro"
    };
    let flags = [edges, "--prefix=none", "--format={p}|{f}", "--color=never"];
    let tree = crate::project::output_of(
        project
            .cargo_for("tree", binary)
            .args(flags)
            .args(more_flags),
    )?;
    let mut enabled = Features::new();
    for (package, features) in tree.lines().filter_map(|line| line.rsplit_once('|')) {
        let key = package.split(' ').take(2).collect::<Vec<_>>().join(" ");
        let features = features
            .trim_end_matches("(*)")
            .trim()
            .split_terminator(',');
        enabled
            .entry(key)
            .or_default()
            .extend(features.map(String::from));
    }
    Ok(enabled)
}

struct Builder<'a> {
    project: &'a Project,
    binary: &'a Binary,
    metadata: &'a Metadata,
    features: Features,
    knows_all_targets: bool,
    crates: Vec<Crate>,
    libraries: HashMap<PackageId, CrateId>,
}

impl Builder<'_> {
    fn add(&mut self, package: &Package, target: &Target, role: Role) -> Result<CrateId> {
        let id = CrateId(self.crates.len());
        self.crates.push(Crate {
            package: package.clone(),
            target: target.clone(),
            role,
            features: self
                .features
                .get(&feature_key(package))
                .cloned()
                .unwrap_or_default(),
            dependencies: BTreeMap::new(),
        });
        if target.is_proc_macro() {
            return Ok(id);
        }
        let resolve = self
            .metadata
            .resolve
            .as_ref()
            .context("cargo resolved no dependencies")?;
        for dependency in &resolve[&package.id].deps {
            let kinds = || {
                dependency.dep_kinds.iter().filter(|info| {
                    info.kind == DependencyKind::Normal
                        || target.is_example() && info.kind == DependencyKind::Development
                })
            };
            if kinds().any(|info| info.target.is_some()) {
                self.learn_other_targets();
            }
            if kinds().next().is_some() {
                self.link(id, Some(&dependency.name), &dependency.pkg)?;
            }
        }
        if role == Role::Solution {
            self.link(id, None, &package.id)?;
        }
        Ok(id)
    }

    fn link(&mut self, user: CrateId, name: Option<&str>, id: &PackageId) -> Result<()> {
        let package = &self.metadata[id];
        let is_library = |target: &&Target| {
            target.is_lib() || target.is_rlib() || target.is_dylib() || target.is_proc_macro()
        };
        let Some(target) = package.targets.iter().find(is_library) else {
            return Ok(());
        };
        if !target.is_proc_macro() && !self.features.contains_key(&feature_key(package)) {
            return Ok(());
        }
        let library = match self.libraries.get(id) {
            Some(&known) => known,
            None => {
                self.libraries
                    .insert(id.clone(), CrateId(self.crates.len()));
                let role = if package.source.is_none() {
                    Role::Library
                } else {
                    Role::ThirdParty
                };
                self.add(package, target, role)?
            }
        };
        let name = name.map_or_else(|| self.crates[library.0].name(), String::from);
        self.crates[user.0].dependencies.insert(name, library);
        Ok(())
    }

    /// Adds the crates that only another platform needs, as the judge may run on one.
    fn learn_other_targets(&mut self) {
        if !std::mem::replace(&mut self.knows_all_targets, true) {
            // Offline, cargo may lack them; they are then left out.
            let all =
                enabled_features(self.project, self.binary, &["--target=all"]).unwrap_or_default();
            for (package, features) in all {
                self.features.entry(package).or_insert(features);
            }
        }
    }
}

fn feature_key(package: &Package) -> String {
    format!("{} v{}", package.name, package.version)
}
