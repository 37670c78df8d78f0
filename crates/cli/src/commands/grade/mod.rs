//! `dicesum grade`: marks a class.

mod gradebook;
mod marking;
mod out;
mod pages;
mod roster;

use std::io::{self, Write};
use std::num::NonZero;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use clap::Args;

use super::check::orphans::Orphans;
use super::check::requirements::Requirements;
use super::check::signals;
use crate::failure::{Failure, tell};
use marking::{Marker, Row};
use out::Out;
use pages::NO_SANDBOX;
use roster::Student;

const DEFAULT_MEGABYTES: u32 = 2000;

/// The most checks to run at once, however many cores there are: each may use the memory limit.
const MOST_AT_ONCE: usize = 4;

#[derive(Debug, Args)]
#[command(after_help = format!("\
Example:
  dicesum grade submissions --out marks --require-n 500 --require-growth n^2

{NO_SANDBOX}"))]
pub(crate) struct Arguments {
    /// An unzipped Moodle or Canvas export, or a folder with a file or folder for each student
    folder: PathBuf,

    /// Where to write gradebook.csv, the overview and the feedback. A second run goes on from it
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    #[command(flatten)]
    requirements: Requirements,
}

pub(crate) fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let mut requirements = arguments.requirements.clone();
    requirements.memory_limit.get_or_insert(DEFAULT_MEGABYTES);
    let options = requirements.options()?;
    let interrupted = &options.interrupted;
    let students = roster::read(&arguments.folder, &arguments.out)?;
    let out = Out::open(&arguments.out)?;
    // Fail before marking, not after it, if a file that the user edited would be overwritten.
    let pages = students.iter().map(Student::page);
    out.refuse_edited(pages.chain([gradebook::NAME, pages::OVERVIEW].map(String::from)))?;
    signals::catch(interrupted)?;

    tell(NO_SANDBOX);
    let words = requirements.words();
    let marker = Marker {
        words: &words,
        out: &out,
        options: &options,
        entry: requirements.entry.as_deref(),
    };
    // When growth counts towards the mark, run one check at a time so that times are undisturbed.
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    let at_once = if requirements.require_growth.is_some() { 1 } else { cores.min(MOST_AT_ONCE) };
    let mut orphans = Orphans::adopt();
    let rows = mark_all(&students, &marker, at_once, interrupted)?;
    orphans.end();
    if rows.len() < students.len() {
        tell("Interrupted. What was finished is saved, and the same command goes on from there.");
        return Ok(ExitCode::from(signals::INTERRUPTED));
    }

    let mut files = pages::all(&rows, &words.join(" "));
    files.push((gradebook::NAME.into(), gradebook::csv(&rows)));
    out.write(&files)?;
    let path = |name| arguments.out.join(name).display().to_string();
    let (gradebook, overview) = (path(gradebook::NAME), path(pages::OVERVIEW));
    writeln!(
        io::stdout(),
        "{}\nGradebook: {gradebook}\nOverview:  {overview}",
        pages::tally(&rows)
    )
    .map_err(Failure::output)?;
    Ok(ExitCode::SUCCESS)
}

/// A row for each of `students`, in order, or for fewer if it is interrupted.
fn mark_all<'a>(
    students: &'a [Student],
    marker: &Marker,
    at_once: usize,
    interrupted: &AtomicBool,
) -> Result<Vec<Row<'a>>, Failure> {
    let next = AtomicUsize::new(0);
    let (finished, arrivals) = mpsc::channel();
    thread::scope(|scope| {
        for finished in vec![finished; at_once] {
            let next = &next;
            scope.spawn(move || {
                while let Some(student) = students.get(next.fetch_add(1, Ordering::Relaxed)) {
                    let row = marker.mark(student);
                    if interrupted.load(Ordering::Relaxed) || finished.send(row).is_err() {
                        break;
                    }
                }
            });
        }
        let mut rows = Vec::new();
        for row in arrivals {
            let row: Row = row.inspect_err(|_| interrupted.store(true, Ordering::Relaxed))?;
            let (done, all) = (rows.len() + 1, students.len());
            tell(format_args!("[{done}/{all}] {}: {}", row.student.name, row.summary()));
            rows.push(row);
        }
        rows.sort_by_key(|row| students.iter().position(|it| it.name == row.student.name));
        Ok(rows)
    })
}
