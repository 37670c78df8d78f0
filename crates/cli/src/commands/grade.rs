//! `dicesum grade`: marks a class.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use dicesum_check::Sandbox;
use dicesum_grade::{Class, Error, GRADEBOOK, Marker, OVERVIEW, Out, tally};

use super::check::orphans::Orphans;
use super::check::requirements::Requirements;
use super::check::signals;
use crate::failure::{Failure, tell};

const WAYS_ON: &str = "\
Nothing was run. On Windows, run this in WSL. Or add --unconfined, but only inside a container or a
spare account: a submission can then do all that you can.";

#[derive(Debug, Args)]
#[command(after_help = "\
Example:
  dicesum grade submissions.zip --out marks --require-n 500 --require-growth n2

Each program runs in a private copy of its student's files, with no other files and no network.")]
pub(crate) struct Arguments {
    /// A course system's export, zipped or not, or a folder with a file or folder for each student
    #[arg(value_name = "FOLDER|ZIP")]
    export: PathBuf,

    /// Where to write gradebook.csv, the overview and the feedback. A second run goes on from it
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    #[command(flatten)]
    requirements: Requirements,

    /// Let submissions do all that you can. Use this only in a container or a spare account
    #[arg(long)]
    unconfined: bool,
}

pub(crate) fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let Arguments { export, out: folder, requirements, unconfined } = arguments;
    let options = &requirements.options()?;
    let class = Class::read(export, folder).map_err(failure)?;
    let sandbox =
        if *unconfined { Sandbox::unconfined() } else { Sandbox::confined(&[export, folder]) };
    let sandbox = &sandbox.map_err(|error| Failure::usage(error).with_hint(WAYS_ON))?;
    let out = &Out::open(folder, &class.students).map_err(failure)?;
    signals::catch(&options.interrupted)?;

    let (entry, words) = (requirements.entry.as_deref(), &requirements.words().join(" "));
    let (marker, all) = (Marker { options, entry, words, sandbox, out }, class.students.len());
    let mut orphans = Orphans::adopt();
    let rows = marker.mark_all(&class.students, |row, done| {
        tell(format_args!("[{done}/{all}] {}: {}", row.student.name, row.summary()));
    });
    orphans.end();
    let rows = rows.map_err(failure)?;
    if rows.len() < all {
        tell("Interrupted. What was finished is saved, and the same command goes on from there.");
        return Ok(ExitCode::from(signals::INTERRUPTED));
    }

    let earlier = out.write(&rows, &marker).map_err(failure)?;
    let mut lines = vec![
        tally(&rows),
        format!("Gradebook: {}", folder.join(GRADEBOOK).display()),
        format!("Overview:  {}", folder.join(OVERVIEW).display()),
    ];
    lines.extend(
        earlier.map(|it| format!("The marks that were there before are now in {}", it.display())),
    );
    writeln!(io::stdout(), "{}", lines.join("\n")).map_err(Failure::output)?;
    Ok(ExitCode::SUCCESS)
}

fn failure(error: Error) -> Failure {
    match error {
        Error::Refused(message) => Failure::Usage(message),
        Error::Failed(message) => Failure::Runtime(message),
    }
}
