//! What is known of each algorithm before it is run, in the form of `results.json`.

use std::path::Path;

use dicesum::registry::{self, Numbers, Threads};
use dicesum_calls::{Entry, race};
use dicesum_report::results::{Algorithm, Entrant, Excerpt, Expectation, Method, Theory};

use crate::{Error, code};

/// Every algorithm, with its code as it stands in the workspace at `root`.
pub(crate) fn algorithms(root: &Path, support: &[Excerpt]) -> Result<Vec<Algorithm>, Error> {
    let describe = |entry: Entry| {
        let (idea, source) = match entry {
            Entry::BuiltIn(it) => (it.idea.to_owned(), code::excerpts(root, "crates/", it.source)?),
            Entry::Mine(mine) => {
                let (file, code) =
                    (format!("benches/mine/{}.rs", entry.name()), code::printable(mine.code));
                let comment = code.lines().next().filter(|line| line.starts_with("//"));
                let idea =
                    comment.map_or("Your own.", |it| it.trim_start_matches(['/', '!']).trim());
                (idea.to_owned(), vec![Excerpt { file, function: String::new(), line: 1, code }])
            }
        };
        Ok(Algorithm {
            name: entry.name().to_owned(),
            variant_of: entry.variant_of().map(str::to_owned),
            idea,
            threaded: entry.registered().is_some_and(|it| it.threads == Threads::All),
            exact: theory(entry, Numbers::Exact),
            float: theory(entry, Numbers::Float),
            source,
            files: code::files_of(entry.registered(), support),
        })
    };
    Entry::all().map(describe).collect()
}

fn theory(entry: Entry, numbers: Numbers) -> Theory {
    let complexity = entry.registered().map(|algorithm| algorithm.complexity(numbers));
    let stated = |text: fn(registry::Complexity) -> &'static str| {
        complexity.map_or("unstated", text).to_owned()
    };
    Theory {
        time: stated(|it| it.time),
        space: stated(|it| it.space),
        growth: stated(|it| it.growth),
        space_growth: stated(|it| it.space_class.name()),
        is_upper_bound: complexity.is_some_and(|it| it.is_upper_bound),
    }
}

/// Which code each algorithm runs in each kind of number, and what to expect of it on dice of
/// this many `faces`.
pub(crate) fn methods(faces: usize) -> Vec<Method> {
    let method = |(algorithm, numbers): (&registry::Algorithm, Numbers)| {
        let functions = algorithm.source.iter().flat_map(|source| source.1);
        let expectation = algorithm.expectation(numbers).map(|expectation| {
            let value = |count| (count as u64, expectation.at(dicesum_calls::dice(count, faces)));
            let counts = (1..28).flat_map(|power| [2 << power, 3 << power]);
            Expectation {
                formula: expectation.formula.to_owned(),
                values: counts.map(value).collect(),
            }
        });
        Method {
            algorithm: algorithm.name.to_owned(),
            numbers,
            functions: functions
                .filter(|it| algorithm.runs(it, numbers))
                .map(|&it| it.to_owned())
                .collect(),
            expectation,
            control_for: algorithm.control_for(numbers).map(str::to_owned),
            remark: algorithm.remark(numbers).map(str::to_owned),
        }
    };
    let all =
        registry::algorithms().iter().flat_map(|it| Numbers::ALL.map(|numbers| (it, numbers)));
    all.filter(|&(algorithm, numbers)| algorithm.has_own(numbers)).map(method).collect()
}

/// Each way to find one total, with its code and no attempts.
pub(crate) fn race(root: &Path) -> Result<Vec<Entrant>, Error> {
    let entrant = |way: &race::Way| {
        Ok(Entrant {
            name: way.name.to_owned(),
            idea: way.idea.to_owned(),
            growth: way.class.name().to_owned(),
            source: code::excerpts(root, "", way.source)?,
            middle: Vec::new(),
            tail: Vec::new(),
        })
    };
    race::WAYS.iter().map(entrant).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_number_lists_the_code_that_it_runs() {
        let methods = methods(6);
        let functions = |name: &str, numbers| {
            let method = methods.iter().find(|it| it.algorithm == name && it.numbers == numbers);
            method.map(|method| method.functions.join(" "))
        };
        assert_eq!(functions("fft", Numbers::Float).unwrap(), "probabilities power");
        assert_eq!(functions("fft", Numbers::Exact).unwrap(), "ways ways_modulo transform");
        assert_eq!(functions("recurrence", Numbers::Float).unwrap(), "solve probabilities");
        assert_eq!(functions("recurrence", Numbers::Exact).unwrap(), "solve");
        assert_eq!(functions("fft-by-hand", Numbers::Exact), None);
    }
}
