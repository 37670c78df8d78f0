//! Fills in the keys that files from earlier releases lack, from what those files do say.

use dicesum_growth::Class;

use super::{Algorithm, Excerpt, Method, Numbers, Results, Theory};

pub(super) fn complete(results: &mut Results) {
    for algorithm in &mut results.algorithms {
        complete_theory(&mut algorithm.exact);
        complete_theory(&mut algorithm.float);
    }
    for profile in results.accuracy.iter_mut().flat_map(|it| &mut it.profiles) {
        if profile.method == "unmirrored-window" {
            profile.method = crate::known::WINDOW_UNMIRRORED.into();
        }
    }
    if results.methods.is_empty() {
        let both = |algorithm| Numbers::ALL.map(|numbers| method(algorithm, numbers));
        results.methods = results.algorithms.iter().flat_map(both).collect();
    }
}

/// Those files give the space, and whether the time is only a bound, in formulas alone.
fn complete_theory(theory: &mut Theory) {
    if theory.space_growth.is_empty() {
        let starts = [("Θ(n³", Class::Cubic), ("Θ(n²", Class::Quadratic), ("Θ(n", Class::Linear)];
        let known = starts.into_iter().find(|(start, _)| theory.space.starts_with(start));
        theory.space_growth = known.map_or(Class::Inconclusive, |(_, class)| class).name().into();
        theory.is_upper_bound = theory.time.starts_with("O(");
    }
}

/// In the first release, only the FFT listed code that floats did not run.
fn method(algorithm: &Algorithm, numbers: Numbers) -> Method {
    let is_run =
        |it: &&Excerpt| numbers == Numbers::Exact || !it.file.ends_with("fft/src/exact.rs");
    Method {
        algorithm: algorithm.name.clone(),
        numbers,
        functions: algorithm.source.iter().filter(is_run).map(|it| it.function.clone()).collect(),
        expectation: None,
        control_for: None,
        remark: None,
    }
}
