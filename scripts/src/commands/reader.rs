//! `judge reader`

use crate::cli;
use anyhow::Result;
use ojkit_base::terminal::{BAD, GOOD, note, stdout_line, warn};
use ojkit_base::{Failure, files, shown};
use ojkit_draw::{Drawer, Sample};
use ojkit_problems::Problem;
use ojkit_project::Binary;
use ojkit_workflow::ProgramBuilder;
use ojkit_workflow::readers::{self, Lifted};
use ojkit_workflow::setup::Setup;
use ojkit_workflow::subject::Candidate;

pub fn run(arguments: &cli::Reader) -> Result<(), Failure> {
    let (builder, binary) =
        ProgramBuilder::locate(arguments.package.selection(), &arguments.name, None)?;
    let folder = arguments.cases.folder.as_deref();
    let candidate = Candidate::of(&binary);
    let setup = Setup::new(&builder, &candidate, folder, Problem::default())?;
    setup.check_not_interactive()?;
    let file = setup.reader_file();
    let reader = loop {
        match readers::written(&file)? {
            Some(reader) => break reader,
            None => write(&setup, &binary)?,
        }
    };
    let (cases, mut broken) = (setup.cases()?, 0);
    if cases.is_empty() {
        warn(format!(
            "there are no cases in {}, so nothing was checked",
            shown(setup.folder())
        ));
    }
    for case in &cases {
        if let Some(objection) = reader.objection_to(&files::read_clean(&case.input)?)? {
            stdout_line(format!("{BAD}{}{BAD:#}: {objection}", shown(&case.input)));
            broken += 1;
        }
    }
    let (style, all) = (if broken == 0 { GOOD } else { BAD }, cases.len());
    stdout_line(format!(
        "{style}{} takes {} of {all} cases{style:#}",
        shown(&file),
        all - broken
    ));
    if broken == 0 {
        Ok(())
    } else {
        Err(Failure::Shown)
    }
}

fn write(setup: &Setup, binary: &Binary) -> Result<()> {
    let mut samples = readers::samples_in(setup.folder())?;
    let lifted = readers::lifted(binary, &samples)?;
    let Lifted {
        reader,
        lines,
        unstated,
        objections,
    } = lifted.map_err(|it| setup.lack_of_reader(&it))?;
    // A case that was typed by hand may be what is wrong.
    let is_broken = |it: &mut Sample| !matches!(reader.objection_to(it.text.as_bytes()), Ok(None));
    let broken = Vec::from_iter(samples.extract_if(.., is_broken));
    if broken
        .iter()
        .any(|it| samples.is_empty() || it.name.starts_with("sample"))
    {
        return Err(setup.lack_of_reader(&readers::refusal(&objections)));
    }
    let guesses = match Drawer::new(reader, &samples) {
        Ok((drawer, _)) => drawer.guessed(),
        Err(reason) => {
            note(format!("inputs cannot be drawn through it yet: {reason:#}"));
            Vec::new()
        }
    };
    let file = setup.reader_file();
    anyhow::ensure!(
        files::create(
            &file,
            readers::text_of(&lines, &unstated, binary, &guesses)?.as_bytes()
        )?,
        "{} is in the way, and cannot be read",
        shown(&file)
    );
    let advice = if guesses.is_empty() {
        ""
    } else {
        "; put the statement's constraints in the place of its guesses"
    };
    stdout_line(format!("wrote {}{advice}", shown(&file)));
    Ok(())
}
