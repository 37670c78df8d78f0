//! Marks each student.

use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Read;
use std::num::NonZero;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use dicesum_check::{
    Handed, Mark, Options, Passed, Report, Sandbox, Submission, Verdict, check_submission, words,
    worst,
};
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::export::{self, Content, Item};
use crate::out::Out;
use crate::roster::{self, Student};

/// The most checks to run at once, however many cores there are: each may use the memory limit.
const MOST_AT_ONCE: usize = 4;

/// How much of each file is hashed. A check uses no file that is longer.
const MOST_BYTES: u64 = 100_000_000;

/// One student's result.
pub struct Row<'a> {
    /// Whose it is.
    pub student: &'a Student,
    pub(crate) finding: Finding,
}

/// What the gradebook and the pages say of a student. It is saved, so that a second run can skip
/// it.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Finding {
    /// The files that were checked, or else all that were handed in.
    pub(crate) file: String,
    pub(crate) verdict: String,
    pub(crate) first_wrong_n: Option<usize>,
    pub(crate) largest_n_checked: usize,
    pub(crate) growth: String,
    pub(crate) growth_candidates: Vec<String>,
    pub(crate) passed: Passed,
    /// Why it has its mark, with the likely cause of any fault.
    pub(crate) reason: String,
    /// The same, in words that students with the same fault share.
    pub(crate) topic: String,
    /// All that `check` says, if it was checked.
    pub(crate) text: String,
}

impl Finding {
    fn of(reports: &[Report], file: String, options: &Options) -> Self {
        let (report, mark) = (worst(reports, options), Mark::of(reports, options));
        let (mut reason, mut topic) = (mark.reason.clone(), mark.topic.to_owned());
        // Its fault is described only if that is what decided the mark.
        if let Some(fault) = &report.fault
            && mark.passed != Passed::Yes
            && mark == report.mark(options)
        {
            reason = format!("{reason} {}", fault.cause.as_ref().unwrap_or(&fault.message));
            topic = report.first_wrong_n().map_or(topic, |n| format!("Wrong at n = {n}."));
            topic.extend(fault.cause.iter().map(|cause| format!(" {cause}")));
        }
        Self {
            file,
            verdict: report.verdict().name().into(),
            first_wrong_n: report.first_wrong_n(),
            largest_n_checked: report.largest_n_checked,
            growth: report.growth.class.name().into(),
            growth_candidates: report.growth.candidates.iter().map(|it| it.to_string()).collect(),
            passed: mark.passed,
            reason,
            topic,
            text: words::versions(reports, options),
        }
    }

    /// For the `items` of a student, which could not be checked.
    fn unchecked(items: &[Item], topic: &str, details: &str) -> Self {
        let files = items.iter().filter(|item| !matches!(item.content, Content::Folder));
        Self {
            file: Vec::from_iter(files.map(|item| &*item.name)).join("; "),
            verdict: Verdict::Error.name().into(),
            first_wrong_n: None,
            largest_n_checked: 0,
            growth: "inconclusive".into(),
            growth_candidates: Vec::new(),
            passed: Passed::Review,
            reason: format!("{topic} {details}"),
            topic: topic.into(),
            text: String::new(),
        }
    }
}

impl Row<'_> {
    /// The mark and its reason, to follow the student's name.
    pub fn summary(&self) -> String {
        match self.finding.passed {
            Passed::Yes => "passed.".into(),
            other => format!("{}. {}", other.heading().to_lowercase(), self.finding.reason),
        }
    }
}

/// How a class is to be marked.
pub struct Marker<'a> {
    /// The options of each check.
    pub options: &'a Options,
    /// The function to call, if it is not to be found.
    pub entry: Option<&'a str>,
    /// Both of those, as they are written on a command line.
    pub words: &'a str,
    /// Where the programs run.
    pub sandbox: &'a Sandbox,
    /// Where each result is saved as it arrives.
    pub out: &'a Out,
}

impl Marker<'_> {
    /// A row for each of `students`, in order, or for fewer if it is interrupted. `arrived` is told
    /// of each row, and of how many there are so far.
    ///
    /// # Errors
    ///
    /// If a result or a temporary file cannot be written.
    pub fn mark_all<'a>(
        &self,
        students: &'a [Student],
        arrived: impl Fn(&Row, usize),
    ) -> Result<Vec<Row<'a>>, Error> {
        // When growth counts towards the mark, one check runs at a time, so times are undisturbed.
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let at_once =
            if self.options.require_growth.is_some() { 1 } else { cores.min(MOST_AT_ONCE) };
        let (next, interrupted) = (&AtomicUsize::new(0), &self.options.interrupted);
        let (finished, arrivals) = mpsc::channel();
        thread::scope(|scope| {
            for finished in vec![finished; at_once] {
                scope.spawn(move || {
                    while let Some(student) = students.get(next.fetch_add(1, Ordering::Relaxed)) {
                        let row =
                            self.saved_or_new(student).map(|finding| Row { student, finding });
                        if interrupted.load(Ordering::Relaxed) || finished.send(row).is_err() {
                            break;
                        }
                    }
                });
            }
            let mut rows = Vec::new();
            for row in arrivals {
                let row = row.inspect_err(|_| interrupted.store(true, Ordering::Relaxed))?;
                arrived(&row, rows.len() + 1);
                rows.push(row);
            }
            rows.sort_by_key(|row| students.iter().position(|it| it.label == row.student.label));
            Ok(rows)
        })
    }

    /// A hash of the options, of this build of `dicesum`, and of all the student's files. A saved
    /// finding is used again only if this is the same.
    fn fingerprint(&self, student: &Student) -> u64 {
        let mut hasher = DefaultHasher::new();
        let built = std::env::current_exe().and_then(|path| path.metadata()?.modified()).ok();
        (self.words, self.sandbox.is_confined(), built).hash(&mut hasher);
        for item in &student.items {
            let mut bytes = Vec::new();
            if let Content::File(path) = &item.content {
                // If it cannot be read, the check will say so.
                let _ = File::open(path).and_then(|it| it.take(MOST_BYTES).read_to_end(&mut bytes));
            }
            (&item.name, bytes).hash(&mut hasher);
        }
        hasher.finish()
    }

    fn saved_or_new(&self, student: &Student) -> Result<Finding, Error> {
        let fingerprint = self.fingerprint(student);
        if let Some(finding) = self.out.saved(student, fingerprint) {
            return Ok(finding);
        }
        // A bug of ours that one student's files bring out must not stop the class.
        let failed =
            Finding::unchecked(&student.items, "The checker failed on it.", "Run it by hand.");
        let mark = AssertUnwindSafe(|| self.mark(student));
        let finding = panic::catch_unwind(mark).unwrap_or(Ok(failed))?;
        // A check that never ran is not saved: its compiler may be installed by next time.
        if finding.passed != Passed::Review || finding.largest_n_checked > 0 {
            self.out.save(student, fingerprint, &finding)?;
        }
        Ok(finding)
    }

    fn mark(&self, student: &Student) -> Result<Finding, Error> {
        let store = tempfile::tempdir().map_err(|error| Error::Failed(error.to_string()))?;
        let mut items = export::unpacked(&student.items, store.path());
        // Text from a web form is taken for source only if there is no source file. Beside one, it
        // is just a note.
        let has_source = |items: &[Item]| roster::handed(items).iter().any(Handed::is_source);
        let is_typed = !has_source(&items);
        for item in items.iter_mut().filter(|_| is_typed) {
            *item = export::typed_in(item, store.path()).unwrap_or(item.clone());
        }
        let unchecked = |topic, details: &str| Ok(Finding::unchecked(&items, topic, details));

        let files = roster::handed(&items);
        for item in &items {
            let as_file = Handed { name: item.name.clone(), path: Default::default() };
            if let Content::Withheld(why) = &item.content
                && (as_file.is_source() || item.is_zip() || !has_source(&items))
            {
                let details = format!("{}: {why}. Look at it by hand.", item.name);
                return unchecked("A file could not be opened.", &details);
            }
        }
        if files.is_empty() {
            return unchecked("No file was handed in.", "Ask whether one was meant to be.");
        } else if !has_source(&items) {
            let topic = "No file is source in Python, Java, C, C++, JavaScript, Go or Rust.";
            return unchecked(topic, "Open what was handed in. Of archives, only zips are read.");
        } else if roster::holds_an_export(&files) {
            return unchecked(
                "It holds several students' files.",
                "Grade it as an export by itself.",
            );
        }

        let Self { options, entry, sandbox, .. } = *self;
        let checked = Submission::of_files(&files)
            .and_then(|submission| check_submission(&submission, entry, options, sandbox, &drop));
        let mut reports = match checked {
            Ok(reports) => reports,
            Err(error @ dicesum_check::Error::Interrupted) => {
                return Err(Error::Failed(error.to_string()));
            }
            Err(error) => {
                return unchecked("It could not be checked.", &format!("Read it: {error}."));
            }
        };
        if is_typed {
            // A web form can lose indentation, and the language of its text is only our guess.
            reports.iter_mut().for_each(Report::excuse_build);
        }
        let with_files = items.iter().filter(|item| matches!(item.content, Content::File(_)));
        let was_checked =
            |file: &Handed| reports.iter().any(|it| it.file.as_ref() == Some(&file.name));
        let checked = with_files.zip(&files).filter(|(_, file)| was_checked(file));
        let file = Vec::from_iter(checked.map(|(item, _)| &*item.name)).join("; ");
        Ok(Finding::of(&reports, file, options))
    }
}
