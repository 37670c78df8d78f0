//! The library's errors, with the options that would get round them.

use dicesum::{Cost, Error, Pool, Refusal};

use super::arguments::{Field, Format};
use super::request::Request;
use crate::failure::Failure;

/// A question is suggested in place of a table only if it is answered within this.
const AT_ONCE: Cost = Cost::new(0.1, 1e8);

const WAITING: &str = "--no-limit, if you can wait";

pub(super) fn explain(request: &Request, error: Error) -> Failure {
    let hint = match &error {
        Error::TooCostly(refusal) => what_would_work(request, refusal),
        Error::TooClose(call) => {
            let instead = match request.arguments.quantile {
                Some(_) => "a share that is a little higher or lower",
                None => "--exactly or --at-most, for the chances at those totals",
            };
            listed([Some(instead), call.exact.only_time.then_some(WAITING)])
        }
        Error::NeedsFairDice(_) => "Leave out --algorithm: the default takes any pool.".into(),
        Error::NeedsExactNumbers | Error::TooUnevenForFloats => "Leave out --numbers float.".into(),
        _ => return Failure::usage(error),
    };
    Failure::usage(error).with_hint(&hint)
}

fn what_would_work(request: &Request, refusal: &Refusal) -> String {
    let Request { arguments, pools, fields, solver, .. } = request;
    let floats = match fields.iter().any(|field| matches!(field, Field::Ways | Field::Fraction)) {
        true => "probabilities in place of ways and fractions",
        false => "--numbers float",
    };
    let smaller = match (&refusal.smaller_pool, &refusal.smaller_rival) {
        (Some(pool), Some(rival)) => {
            format!("pools up to about {} --versus {}", typed(pool), typed(rival))
        }
        (Some(pool), None) if pools.len() > 1 => format!("each pool up to about {}", typed(pool)),
        (Some(pool), None) => format!("a pool up to about {}", typed(pool)),
        (None, _) => "fewer or smaller dice".to_owned(),
    };

    // Other questions are tried out, so that none is suggested that would be refused too.
    let quick = solver.clone().limits(AT_ONCE);
    let wants_rows = !arguments.asks_one_thing() && refusal.smaller_rival.is_none();
    let works_for_all = |works: &dyn Fn(&Pool) -> bool| {
        let has_contest = |rival| quick.contest(&pools[0], rival).is_ok();
        wants_rows && pools.iter().all(works) && pools[1..].iter().all(has_contest)
    };
    let has_tail =
        |pool: &Pool| quick.chances(pool, &[pool.lowest().midpoint(pool.highest())..]).is_ok();
    let is_json_contest = arguments.format == Format::Json && pools.len() > 1;
    listed([
        refusal.default_would_work.then_some("the same without --algorithm"),
        refusal.floats_would_work.then_some(floats),
        Some(&smaller),
        works_for_all(&has_tail)
            .then_some("--exactly, --at-least, --at-most or --quantile, which need no table"),
        works_for_all(&|pool| quick.summary(pool).is_ok())
            .then_some("--summary, which needs no table"),
        works_for_all(&|_| is_json_contest).then_some("--format csv, for the contests alone"),
        refusal.only_time.then_some(WAITING),
    ])
}

fn listed<'a>(options: impl IntoIterator<Item = Option<&'a str>>) -> String {
    let lines = options.into_iter().flatten().map(|option| format!("\n  - {option}"));
    format!("What would work:{}", lines.collect::<String>())
}

/// The pool as it must be typed, since a shell would take braces apart.
fn typed(pool: &Pool) -> String {
    match pool.to_string() {
        text if text.contains('{') => format!("'{text}'"),
        text => text,
    }
}
