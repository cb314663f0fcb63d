//! `cargo bench --bench speed [SECTION...]`. docs/performance.md explains the figures.

mod bundler;
mod forms;
mod inputs;
mod integers;
mod largest;
mod library;
mod measure;
mod solutions;
mod statements;
mod tool;

const SECTIONS: [(&str, fn()); 17] = [
    ("faces", solutions::faces),
    ("hex", solutions::hex),
    ("games", solutions::games),
    ("queries", solutions::queries),
    ("c-form", forms::costs),
    ("union-find", library::union_find),
    ("integers", integers::read_and_print),
    ("sums", integers::sums),
    ("growth", solutions::growth),
    ("bundler", bundler::with_crates),
    ("macros", bundler::nested_macros),
    ("edit", tool::edit_to_verdict),
    ("runner", tool::runner),
    ("sets", tool::whole_sets),
    ("stress", tool::stress),
    ("largest", largest::all),
    ("statements", statements::all),
];

fn main() {
    let arguments: Vec<_> = std::env::args()
        .skip(1)
        .filter(|word| word != "--bench")
        .collect();
    if arguments
        .first()
        .is_some_and(|word| word == library::WORKER)
    {
        return library::work(&arguments[1..]);
    }
    let names = SECTIONS.map(|(name, _)| name);
    assert!(
        arguments.iter().all(|word| names.contains(&word.as_str())),
        "the sections are {names:?}"
    );
    for (name, section) in SECTIONS {
        if arguments.is_empty() || arguments.iter().any(|word| word == name) {
            section();
        }
    }
}
