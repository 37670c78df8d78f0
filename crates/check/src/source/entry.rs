//! Which of a file's functions may be the solution, and how each is called.

use std::ops::Range;

use super::Source;
use super::outline::{Function, has, has_word, regex};
use crate::error::Error;
use crate::report::{Fault, Stage};

/// How LeetCode, LintCode, AcWing and the book 剑指 Offer begin the name of the solution, in lower
/// case and without underscores.
const KNOWN_NAMES: [&str; 6] = [
    "dicesprobability",
    "statisticsprobability",
    "twosum",
    "dicessum",
    "numberofdice",
    "printprobability",
];

/// What people call the number of dice, and the faces of each.
const NAMES_N: &str = r"(?i)(\b|_)(n|num\w*|count)\b|dice|骰";
const NAMES_FACES: &str = "(?i)face|side";

/// What people call a function that only tries out the solution.
const NAMES_A_TEST: &str = r"(?i)^_*(test|check|verify|demo|bench|time|measure|compare|plot)";

/// A function that can be called with n.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(super) function: Function,
    /// What its first parameters are given.
    pub(super) arguments: Vec<Argument>,
    /// Whether the user named it, or it has a name that online judges use.
    pub(crate) is_named: bool,
    /// Whether another entry calls it, as a solution calls its factorial.
    pub(crate) is_helper: bool,
    /// Whether we only guess that its second parameter is the faces, since its name does not say.
    is_guess: bool,
    /// Its line number, if that is needed to tell it from a rival: a version of the same name.
    line: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Argument {
    Dice,
    Faces,
    /// Where to put the length of the array that it returns, as in C on LeetCode.
    ReturnSize,
}

/// How likely something is to be the solution, before it has been run. This decides how much a run
/// must show before its faults are held against the student.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Likelihood {
    /// It counts only if it is right for more than one die, or has no fault.
    Unlikely,
    /// It counts even if its numbers are wrong.
    Likely,
    /// It counts even if it crashes.
    Sure,
}

impl Source {
    /// The functions to try, with helpers last: those called `wanted`; or else those with a name
    /// that online judges use; or else all that can take n.
    pub(crate) fn entries(&self, wanted: Option<&str>) -> Result<Vec<(Entry, Likelihood)>, Error> {
        let mut entries = Vec::from_iter(self.functions.iter().filter_map(|it| self.as_entry(it)));
        let others = Vec::from_iter(entries.iter().map(|it| it.function.full_name()));
        for entry in &mut entries {
            let Function { name, span, .. } = &entry.function;
            let full_name = entry.function.full_name();
            entry.is_named = match wanted {
                Some(wanted) => wanted == name || wanted == full_name,
                None => is_known_name(name) && !entry.is_guess,
            };
            let has_rival = others.iter().filter(|&other| *other == full_name).count() > 1;
            entry.line = has_rival.then(|| self.text[..self.start(span)].split('\n').count());
        }
        let is_test = |function: &Function| has(&function.name, NAMES_A_TEST);
        if entries.iter().any(|entry| entry.is_named) {
            entries.retain(|entry| entry.is_named);
        } else if let Some(name) = wanted {
            return Err(Error::NoSuchEntry { name: name.into(), others });
        } else if !entries.iter().all(|entry| is_test(&entry.function)) {
            entries.retain(|entry| !is_test(&entry.function));
        }

        let functions = Vec::from_iter(entries.iter().map(|entry| entry.function.clone()));
        for entry in &mut entries {
            entry.is_helper = functions.iter().any(|other| self.calls(other, &entry.function));
        }
        entries.sort_by_key(|entry| entry.is_helper);
        let is_alone = entries.iter().filter(|entry| !entry.is_helper).count() == 1;
        let likelihood = |entry: &Entry| {
            let mut others = self.functions.iter().filter(|it| !it.is_main() && !is_test(it));
            let is_used = others.any(|other| self.calls(other, &entry.function));
            match entry {
                Entry { is_helper: true, .. } => Likelihood::Unlikely,
                Entry { is_named: true, .. } => Likelihood::Sure,
                _ if entry.is_guess || !entry.names_n() => Likelihood::Unlikely,
                _ if is_alone && !is_used => Likelihood::Sure,
                _ => Likelihood::Likely,
            }
        };
        Ok(entries.iter().map(|entry| (entry.clone(), likelihood(entry))).collect())
    }

    fn as_entry(&self, function: &Function) -> Option<Entry> {
        let is_whole = |parameter: &str| has(parameter, self.language.whole_number);
        let is_optional = |it: &str| it.contains('=') || it.starts_with(['*', '.']);
        let (first, rest) = function.parameters.split_first()?;
        let (mut arguments, mut is_guess) = (vec![Argument::Dice], false);
        match rest.first() {
            Some(second) if has(second, r"^int\s*[*]\s*\w+$") => {
                arguments.push(Argument::ReturnSize)
            }
            Some(second) if is_whole(second) && has(first, NAMES_FACES) => {
                arguments.insert(0, Argument::Faces);
            }
            Some(second)
                if is_whole(second) && (has(second, NAMES_FACES) || !is_optional(second)) =>
            {
                is_guess = !has(second, NAMES_FACES);
                arguments.push(Argument::Faces);
            }
            _ => {}
        }
        let fits = is_whole(first) && rest[arguments.len() - 1..].iter().all(|it| is_optional(it));
        (fits && !function.is_main() && !function.name.starts_with("__")).then(|| Entry {
            function: function.clone(),
            arguments,
            is_named: false,
            is_helper: false,
            is_guess,
            line: None,
        })
    }

    fn calls(&self, caller: &Function, callee: &Function) -> bool {
        caller.name != callee.name && has_word(&self.code[caller.span.clone()], &callee.name)
    }

    /// The offset of the first line of the definition at `span`.
    fn start(&self, span: &Range<usize>) -> usize {
        let first = span.end - self.code[span.clone()].trim_start().len();
        self.code[..first].rfind('\n').map_or(0, |end| end + 1)
    }

    /// The file as it would be with only this version of `entry`. Books and blogs define each
    /// version, and its helpers, under the same names. Of each, the one nearest to it is kept.
    pub(crate) fn without_rivals_of(&self, entry: &Entry) -> Self {
        let mut alone = self.clone();
        let distance = |it: &Function| it.span.start.abs_diff(entry.function.span.start);
        for function in self.functions.iter().filter(|_| entry.line.is_some()) {
            let is_same = |other: &&Function| {
                other.full_name() == function.full_name()
                    && (self.language.is_script
                        || other.parameters.len() == function.parameters.len())
            };
            let nearest = self.functions.iter().filter(is_same).min_by_key(|it| distance(it));
            if let Some(kept) = nearest.filter(|kept| kept.span != function.span) {
                let class = function.owners.first().map(|owner| &owner.span);
                let span =
                    class.filter(|it| !it.contains(&kept.span.start)).unwrap_or(&function.span);
                alone.blank(self.start(span)..span.end);
            }
        }
        alone
    }

    /// Whether a line that does not mention `entry` prints or draws, and so may show the answer.
    pub(crate) fn shows_apart_from(&self, entry: &Entry) -> bool {
        let shows = regex(r"\b(print|console|document|plt|write|show)\b");
        self.code.lines().any(|line| shows.is_match(line) && !has_word(line, &entry.function.name))
    }

    /// Whether a function takes a total as well as the dice, as one for a different problem would.
    pub(crate) fn answers_one_total(&self) -> bool {
        let mut others = self.functions.iter().flat_map(|it| it.parameters.iter().skip(1));
        others.any(|parameter| has(parameter, r"(?i)target|total|\b(sum|s|x)\b"))
    }

    /// The fault of a file in which there is nothing to call.
    pub(crate) fn no_entry(&self) -> Fault {
        let fault =
            Fault::new(Stage::Entry, 1, "No function takes n alone, and it reads none.".into());
        fault.because(if self.answers_one_total() {
            "It answers another question: the ways to reach one total. Return a list with the \
             probability of every total."
        } else {
            "Read n from the standard input, or write a function that takes n."
        })
    }
}

impl Entry {
    /// What the user knows it by.
    pub(crate) fn name(&self) -> String {
        let line = self.line.map(|line| format!(" (line {line})"));
        self.function.full_name() + &line.unwrap_or_default()
    }

    /// Whether the parameter that is given the dice is named like them.
    pub(super) fn names_n(&self) -> bool {
        let mut parameters = self.function.parameters.iter().zip(&self.arguments);
        parameters.any(|(parameter, &it)| it == Argument::Dice && has(parameter, NAMES_N))
    }

    /// The arguments of a call, as the drivers name them.
    pub(super) fn argument_names(&self) -> Vec<&'static str> {
        let name = |argument: &Argument| match argument {
            Argument::Dice => "dicesum_n",
            Argument::Faces => "dicesum_faces",
            Argument::ReturnSize => "&dicesum_size",
        };
        self.arguments.iter().map(name).collect()
    }

    /// For a driver that calls by reflection, a digit for each argument: 0 for n, 1 for the faces.
    pub(super) fn order(&self) -> String {
        self.arguments.iter().map(|&it| if it == Argument::Dice { '0' } else { '1' }).collect()
    }
}

/// Whether an online judge or the book gives the solution this `name`.
pub(crate) fn is_known_name(name: &str) -> bool {
    let plain = name.rsplit('.').next().unwrap_or(name).replace('_', "").to_lowercase();
    KNOWN_NAMES.iter().any(|known| plain.starts_with(known))
}
