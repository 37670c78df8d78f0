//! What a run is given, and what its driver gives back.

use crate::report::{Fault, Stage};
use crate::runner::{End, Progress, Run, Time};
use crate::source::{Entry, Source};

/// The exit status by which a driver or the sandbox says that the failure is ours.
pub(crate) const OUR_FAILURE: u8 = 125;

/// What a whole program is given, in its arguments and on its standard input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Feed {
    Dice,
    /// For a program that waits for Enter before it ends.
    DiceThenEnter,
    DiceThenFaces,
    FacesThenDice,
}

impl Feed {
    pub(crate) fn lines<'a>(self, n: &'a str, faces: &'a str) -> Vec<&'a str> {
        match self {
            Feed::Dice => vec![n],
            Feed::DiceThenEnter => vec![n, "", "", ""],
            Feed::DiceThenFaces => vec![n, faces],
            Feed::FacesThenDice => vec![faces, n],
        }
    }
}

impl Progress {
    /// The `MODE` that a driver is given.
    pub(crate) fn mode(self) -> &'static str {
        if matches!(self, Self::Timing(_)) { "time" } else { "answer" }
    }
}

pub(crate) fn uncallable() -> Fault {
    Fault::new(Stage::Driver, 1, "The checker could not call it, or take what it returns.".into())
}

/// Puts what the driver `wrote` of a call of `entry` into `run`. True if that holds the answer.
pub(crate) fn take_answer(
    run: &mut Run,
    wrote: &[u8],
    source: &Source,
    entry: Option<&Entry>,
    progress: Progress,
) -> bool {
    if matches!(run.end, End::Exited(status) if status == i32::from(OUR_FAILURE)) {
        run.end = uncallable().into();
        return false;
    }
    let Some(entry) = entry else { return false };
    let mut lines = wrote.splitn(2, |&byte| byte == b'\n');
    let heading = String::from_utf8_lossy(lines.next().unwrap_or_default());
    let returned = lines.next().unwrap_or_default();
    let mut times = heading.split_whitespace().map(|time| time.replace(',', ".").parse().ok());
    // Windows counts the processor's time in steps of 16 ms.
    let (wall, processor) = (times.next().flatten(), times.next().flatten());
    run.call = wall.map(|wall| Time { wall, processor: processor.filter(|_| cfg!(unix)) });

    let name = entry.name();
    let failed = |stage, message| Fault::new(stage, 1, message).into();
    if !returned.trim_ascii().is_empty() {
        run.output = returned.to_vec();
        return true;
    } else if !matches!(run.end, End::Finished) {
        // It never returned, so what it printed may be debug output.
        run.output.clear();
    } else if run.call.is_none() {
        run.end = failed(Stage::Entry, format!("{name} ended the program, and never returned."));
    } else if progress.mode() == "answer" && run.output.trim_ascii().is_empty() {
        // A function that returns nothing may have left its answer for other code to show.
        run.end = if heading.ends_with("nothing") && !source.shows_apart_from(entry) {
            failed(Stage::Run, format!("{name} returns nothing, and prints nothing."))
        } else {
            let message = format!(
                "{name} gives no list of the totals. It may answer another question, such as \
                     the chance of one total."
            );
            failed(Stage::Entry, message)
        };
    }
    false
}
