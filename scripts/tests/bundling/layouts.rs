//! Lays a package out anew, in other editions. `LAYOUT_SEED` picks other combinations.

use crate::common::{Sandbox, share_of};
use fastrand::Rng;
use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use toml_edit::DocumentMut;

#[derive(Clone, Copy, Debug)]
enum Layout {
    OneLine,
    TokenPerLine,
    Touching,
}

const EDITIONS: [&str; 3] = ["2018", "2021", "2024"];

struct File {
    path: PathBuf,
    text: String,
}

/// What another edition cannot express of a test's program.
#[derive(Clone, Copy)]
pub enum Exception {
    None,
    /// For an older one, the bundle must be refused.
    NeedsEdition(&'static str),
    /// It may be refused, with this place.
    MayDifferAt(&'static str),
}

/// Each bundle of the binary `app` must print what cargo's build prints.
pub fn check_others(sandbox: &Sandbox, exception: Exception) {
    let files = sources_and_manifests(sandbox);
    let mut seed = DefaultHasher::new();
    std::env::var("LAYOUT_SEED").ok().hash(&mut seed);
    files.iter().for_each(|file| file.text.hash(&mut seed));
    let mut random = Rng::with_seed(seed.finish());

    let (mut layouts, mut targets) = (
        [Layout::OneLine, Layout::TokenPerLine, Layout::Touching],
        EDITIONS,
    );
    random.shuffle(&mut layouts);
    random.shuffle(&mut targets);
    // Each has a generator of its own, so that it is the same in a share and in the whole.
    let rounds = layouts
        .into_iter()
        .zip(targets)
        .zip([(); 3].map(|()| random.fork()));
    for ((layout, target), mut random) in share_of(3, rounds) {
        let editions = rewrite(sandbox, &files, layout, &mut random);
        let expected = sandbox.run_cargo_build("app", "").exits(0).stdout;
        sandbox.configure(
            "config.toml",
            &format!("[judges.any]\neditions = [\"{target}\"]"),
        );
        let flags = if random.bool() { "--minify" } else { "" };
        let bundle = sandbox.judge(&format!("bundle app --judge any {flags}"));
        let context = format!(
            "{layout:?}, {editions:?} to {target} {flags}\n{}{}",
            bundle.stdout, bundle.stderr
        );
        assert!(!bundle.stderr.contains("less pruning"), "{context}");
        if let Exception::NeedsEdition(needed) = exception
            && target < needed
        {
            bundle.exits(1).says("does not compile as edition");
            continue;
        }
        if let (Exception::MayDifferAt(place), Some(1)) = (exception, bundle.status) {
            bundle.says("may act differently").says(place);
            continue;
        }
        let crosses_2024 = editions
            .iter()
            .any(|it| (it == "2024") != (target == "2024"));
        let has_destructor = files.iter().any(|file| file.text.contains("Drop for"));
        if has_destructor && crosses_2024 && bundle.status == Some(1) {
            bundle.says("can tell when a temporary is dropped");
            continue;
        }
        assert_eq!(bundle.status, Some(0), "{context}");
        let printed = sandbox.run_bundle(&bundle.stdout, target, "").exits(0);
        assert_eq!(printed.stdout, expected, "{context}");
    }
    files
        .iter()
        .for_each(|file| fs::write(&file.path, &file.text).unwrap());
}

fn sources_and_manifests(sandbox: &Sandbox) -> Vec<File> {
    let entries = walkdir::WalkDir::new(sandbox.path(""))
        .sort_by_file_name()
        .into_iter();
    let is_wanted = |path: &PathBuf| {
        path.extension()
            .is_some_and(|extension| extension == "rs" || extension == "toml")
            && !path.ends_with("bundled.rs")
    };
    let paths = entries
        .filter_entry(|entry| entry.file_name() != "target")
        .map(|entry| entry.unwrap().into_path());
    let read = |path| File {
        text: fs::read_to_string(&path).unwrap(),
        path,
    };
    paths.filter(is_wanted).map(read).collect()
}

/// Each crate takes a random edition if cargo accepts it in that. Returns the crates' editions.
fn rewrite(sandbox: &Sandbox, files: &[File], layout: Layout, random: &mut Rng) -> Vec<String> {
    let (manifests, sources): (Vec<_>, Vec<_>) = files
        .iter()
        .partition(|file| file.path.ends_with("Cargo.toml"));
    for file in sources {
        // A shebang is no token.
        if let Ok(tokens) = file.text.parse::<TokenStream>()
            && !file.text.contains("#!/")
        {
            fs::write(&file.path, laid_out(tokens, layout, random)).unwrap();
        }
    }
    let mut editions = Vec::new();
    for file in manifests {
        let mut manifest: DocumentMut = file.text.parse().unwrap();
        manifest["package"]["edition"] = toml_edit::value(random.choice(EDITIONS).unwrap());
        fs::write(&file.path, manifest.to_string()).unwrap();
        if sandbox.run("cargo build --release").status != Some(0) {
            manifest = file.text.parse().unwrap();
            fs::write(&file.path, &file.text).unwrap();
        }
        editions.push(manifest["package"]["edition"].as_str().unwrap().into());
    }
    editions
}

fn laid_out(tokens: TokenStream, layout: Layout, random: &mut Rng) -> String {
    let mut words = vec![String::new()];
    split_into_words(tokens, &mut words);
    let mut text = String::new();
    for word in words.iter().filter(|word| !word.is_empty()) {
        text += match layout {
            Layout::TokenPerLine => random
                .choice(["\n", "\r\n", " // }\n", " /* ; */\n"])
                .unwrap(),
            Layout::Touching if can_touch(&text, word) => "",
            _ => " ",
        };
        text += word;
    }
    text
}

/// The last word is always open, for the rest of an operator or a lifetime.
fn split_into_words(tokens: TokenStream, words: &mut Vec<String>) {
    for token in tokens {
        let TokenTree::Group(group) = token else {
            *words.last_mut().unwrap() += &token.to_string();
            if !matches!(token, TokenTree::Punct(punct) if punct.spacing() == Spacing::Joint) {
                words.push(String::new());
            }
            continue;
        };
        let [open, close] = match group.delimiter() {
            Delimiter::Brace => ["{", "}"],
            Delimiter::Bracket => ["[", "]"],
            _ => ["(", ")"],
        };
        words.extend([open.into(), String::new()]);
        split_into_words(group.stream(), words);
        words.extend([close.into(), String::new()]);
    }
}

fn can_touch(text: &str, word: &str) -> bool {
    let stands_alone = |c| "()[]{},;".contains(c);
    let is_operator = |c| "+-*/%^!&|=<>@:$?".contains(c);
    text.ends_with(stands_alone)
        || word.starts_with(stands_alone)
        || text.ends_with(is_operator) && word.starts_with(char::is_alphabetic)
        || text.ends_with(char::is_alphabetic) && word.starts_with(is_operator)
}
