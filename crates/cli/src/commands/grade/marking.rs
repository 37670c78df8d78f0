//! Marks one student.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Read;

use dicesum_check::{Contents, Error, Options, Passed, Report, Verdict, words};
use dicesum_growth::Class;
use serde::{Deserialize, Serialize};

use super::out::Out;
use super::roster::{Handed, Student};
use crate::failure::Failure;

/// No source file that can be checked is longer.
const MOST_BYTES: u64 = 1_000_000;

/// One student's result.
pub(super) struct Row<'a> {
    pub(super) student: &'a Student,
    /// The file that was checked, or else all that were handed in.
    pub(super) file: String,
    pub(super) finding: Finding,
}

/// What the gradebook and the pages say of a check. It is saved, so that a second run can skip it.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Finding {
    pub(super) verdict: String,
    pub(super) first_wrong_n: Option<usize>,
    pub(super) largest_n_checked: usize,
    pub(super) growth: String,
    pub(super) growth_candidates: Vec<String>,
    #[serde(with = "PassedName")]
    pub(super) passed: Passed,
    pub(super) reason: String,
    pub(super) fault: Option<Fault>,
    pub(super) text: String,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Fault {
    pub(super) message: String,
    pub(super) cause: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Passed", rename_all = "lowercase")]
enum PassedName {
    Yes,
    Review,
    No,
}

/// A finished check, and a hash of all that it depended on.
#[derive(Serialize, Deserialize)]
struct Saved {
    question: u64,
    finding: Finding,
}

impl Finding {
    fn of(report: Report, options: &Options) -> Self {
        let (mark, text) = (report.mark(options), words::all(&report, options));
        let is_wrong = report.verdict() == Verdict::Wrong;
        Self {
            verdict: report.verdict().name().into(),
            first_wrong_n: report.fault.as_ref().filter(|_| is_wrong).map(|fault| fault.n),
            largest_n_checked: report.largest_n_checked,
            growth: report.growth.class.name().into(),
            growth_candidates: report.growth.candidates.iter().map(Class::to_string).collect(),
            passed: mark.passed,
            reason: mark.reason,
            fault: report.fault.map(|it| Fault { message: it.message, cause: it.cause }),
            text,
        }
    }

    /// For a submission that could not be checked.
    fn unchecked(reason: String) -> Self {
        Self {
            verdict: Verdict::Error.name().into(),
            first_wrong_n: None,
            largest_n_checked: 0,
            growth: Class::Inconclusive.name().into(),
            growth_candidates: Vec::new(),
            passed: Passed::Review,
            text: reason.clone(),
            reason,
            fault: None,
        }
    }
}

impl Row<'_> {
    pub(super) fn summary(&self) -> String {
        match self.finding.passed {
            Passed::Yes => "passed.".into(),
            Passed::Review => format!("for review. {}", self.reason()),
            Passed::No => format!("not passed. {}", self.finding.reason),
        }
    }

    /// Why it has its mark, with the likely cause of any fault.
    pub(super) fn reason(&self) -> String {
        let fault = self.finding.fault.iter().filter(|_| self.finding.passed != Passed::Yes);
        let details = fault.map(|fault| fault.cause.as_ref().unwrap_or(&fault.message));
        Vec::from_iter([&self.finding.reason].into_iter().chain(details).map(String::as_str))
            .join(" ")
    }
}

pub(super) struct Marker<'a> {
    /// The options of `check`.
    pub(super) words: &'a [String],
    pub(super) out: &'a Out,
    pub(super) options: &'a Options,
    pub(super) entry: Option<&'a str>,
}

impl Marker<'_> {
    pub(super) fn mark<'a>(&self, student: &'a Student) -> Result<Row<'a>, Failure> {
        let files: Vec<(Contents, &Handed)> =
            student.files.iter().map(|file| (dicesum_check::contents(&file.path), file)).collect();
        let at_least = |least| files.iter().filter(move |it| it.0 >= least).map(|it| it.1);
        let names = |least| Vec::from_iter(at_least(least).map(|file| &*file.name)).join("; ");
        let best = files.iter().map(|file| file.0).max();

        let reason = match (best, &Vec::from_iter(best.into_iter().flat_map(at_least))[..]) {
            (None, _) => "No file was handed in.".into(),
            (Some(Contents::Other), _) => {
                "No file is source in Python, Java, C, C++, JavaScript, Go or Rust. An archive \
                 must be unzipped."
                    .into()
            }
            (_, [file]) => {
                let mut finding = self.saved_or_new(student, file)?;
                if finding.passed == Passed::No && at_least(Contents::Function).count() > 1 {
                    finding.passed = Passed::Review;
                    finding.reason += " Another of the files may be the solution.";
                }
                return Ok(Row { student, file: file.name.clone(), finding });
            }
            (Some(best), _) => format!("Several files could be the solution: {}.", names(best)),
        };
        Ok(Row { student, file: names(Contents::Other), finding: Finding::unchecked(reason) })
    }

    /// A hash of the options, of this build of `dicesum`, and of all the student's files, since the
    /// solution may include or read any of them.
    fn question(&self, student: &Student) -> u64 {
        let mut hasher = DefaultHasher::new();
        let built = std::env::current_exe().and_then(|path| path.metadata()?.modified()).ok();
        (self.words, built).hash(&mut hasher);
        student.files.iter().for_each(|file| (&file.name, start_of(file)).hash(&mut hasher));
        hasher.finish()
    }

    fn saved_or_new(&self, student: &Student, file: &Handed) -> Result<Finding, Failure> {
        let question = self.question(student);
        let saved = self.out.saved_check(&student.label);
        let saved = saved.and_then(|bytes| serde_json::from_slice::<Saved>(&bytes).ok());
        if let Some(saved) = saved.filter(|saved| saved.question == question) {
            return Ok(saved.finding);
        }

        let finding = match dicesum_check::check_file(&file.path, self.entry, self.options, drop) {
            Ok(report) => Finding::of(report, self.options),
            Err(error @ Error::Io(_)) => return Err(Failure::runtime(error)),
            // The student reads this, so show the file's name and not the lecturer's full path.
            Err(error) => Finding::unchecked(
                format!("It could not be checked: {error}.")
                    .replace(&*file.path.to_string_lossy(), &file.name),
            ),
        };
        let saved = Saved { question, finding };
        // Do not save a check that never ran: its compiler may be installed by next time.
        if saved.finding.passed != Passed::Review || saved.finding.largest_n_checked > 0 {
            let json = serde_json::to_string(&saved).map_err(Failure::runtime)?;
            self.out.save_check(&student.label, &json)?;
        }
        Ok(saved.finding)
    }
}

/// As much of `source` as a check would read.
fn start_of(source: &Handed) -> Vec<u8> {
    let mut bytes = Vec::new();
    // If it cannot be read, the check will say so.
    let _ = fs::File::open(&source.path).and_then(|it| it.take(MOST_BYTES).read_to_end(&mut bytes));
    bytes
}
