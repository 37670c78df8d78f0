//! `dicesum POOL`: from the options to a [`Request`], and from its answer to standard output.

mod advice;
mod answer;
mod arguments;
mod input;
mod lines;
mod machines;
mod output;
mod people;
mod plot;
mod records;
mod request;
mod screen;
mod side_by_side;
mod words;

use std::io::{self, IsTerminal};
use std::process::ExitCode;

pub(crate) use arguments::Arguments;
use arguments::Format;
use dicesum::{Cost, Error, Pool};
use request::Request;
pub(crate) use words::regroup;

use crate::commands::Command;
use crate::failure::{Failure, tell};

pub(crate) fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    request::check(arguments)?;
    if let Some(threads) = arguments.threads {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads as usize).build_global();
        pool.map_err(|error| Failure::runtime(format_args!("cannot start threads: {error}")))?;
    }
    let rival = |text: &String| parse(text.trim(), arguments).map_err(|e| e.at("--versus"));
    let rivals = arguments.versus.iter().map(rival).collect::<Result<Vec<_>, _>>()?;
    if arguments.pool.is_empty() {
        answer_each_line(arguments, &rivals)?;
    } else {
        answer(arguments, typed_pool(arguments)?, &rivals, true)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn parse(text: &str, arguments: &Arguments) -> Result<Pool, Failure> {
    Pool::parse_with_faces(text, arguments.faces.unwrap_or(6)).map_err(Failure::usage)
}

/// The pool on the command line, with advice on mistakes that only happen there.
fn typed_pool(arguments: &Arguments) -> Result<Pool, Failure> {
    let words: Vec<&str> = arguments.pool.iter().map(|word| word.trim()).collect();
    let text = words.join(" ");
    let pool = parse(&text, arguments).map_err(|failure| {
        // A shell turns 3d{1,2} into the words 3d1 and 3d2, which share the stem 3d.
        let stem = words[0].find(['d', 'D']).map(|place| &words[0][..=place]);
        let hint = if words[0].len() > 3 && words[0].bytes().all(|byte| byte.is_ascii_alphabetic())
        {
            &format!("The commands are: {}.", Command::names())
        } else if words.len() > 1
            && stem.is_some_and(|stem| words.iter().all(|w| w.starts_with(stem)))
        {
            "If you typed braces, the shell took them apart: quote the pool, as in '3d{1,2,2}'."
        } else {
            return failure;
        };
        failure.with_hint(hint)
    })?;

    // Only a bare number parses differently for different faces.
    let uses_faces =
        |text: &String| Pool::parse_with_faces(text, 1) != Pool::parse_with_faces(text, 2);
    if let Some(faces) = arguments.faces
        && !arguments.versus.iter().chain([&text]).any(uses_faces)
        && !pool.to_string().ends_with(&format!("d{faces}"))
    {
        return Err(Failure::usage(format_args!(
            "--faces is for a bare number of dice, and this pool names its own faces\n\
             Leave out --faces, or type a pool such as 3 --faces {faces}."
        )));
    }
    Ok(pool)
}

/// Stops at the first bad line, so that a script's answers never fall out of step with its pools.
/// A person at a terminal gets the message and another try.
fn answer_each_line(arguments: &Arguments, rivals: &[Pool]) -> Result<(), Failure> {
    let is_typed = io::stdin().is_terminal();
    if is_typed {
        let end = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
        tell(format_args!("Type a pool such as 3d6, or {end} to end. For options, see --help."));
    }
    let mut is_first = true;
    input::each_line(io::stdin().lock(), |number, text| {
        let answered = if arguments.plot.is_some() && !is_first {
            Err(Failure::usage("--plot draws one pool\nTo draw more beside it, use --versus."))
        } else {
            parse(text, arguments).and_then(|pool| answer(arguments, pool, rivals, is_first))
        };
        match answered {
            Ok(()) => is_first = false,
            Err(failure @ Failure::Usage(_)) if is_typed => drop(failure.report()),
            Err(failure) => return Err(failure.at(&format!("line {number}"))),
        }
        Ok(())
    })?;
    if is_first && !is_typed {
        return Err(Failure::usage(
            "there is no pool on the command line or on standard input\n\
             Try dicesum 3d6, or dicesum --help.",
        ));
    }
    Ok(())
}

fn answer(
    arguments: &Arguments,
    pool: Pool,
    rivals: &[Pool],
    is_first: bool,
) -> Result<(), Failure> {
    let mut request = Request::new(arguments, [&[pool], rivals].concat());
    plot::check(&request)?;
    output::with_progress(&request.solver.clone(), |output| {
        let mut answer = answer::answer(&request, output);
        // Columns that were not asked for must not be what makes a question too costly.
        if matches!(answer, Err(Error::TooCostly(_))) && request.drop_extra_columns() {
            answer = answer::answer(&request, output);
        }
        let answer = answer.map_err(|error| advice::explain(&request, error))?;
        plot::draw(&request)?;
        match arguments.format {
            Format::Table => people::write(&request, &answer, is_first, output),
            Format::Csv | Format::Plain => {
                machines::write_flat(&request, &answer, is_first, output)
            }
            Format::Json => machines::write_json(&request, &answer, output),
        }
    })?;
    if arguments.trial.is_some() {
        let Cost { seconds, bytes, .. } = request.solver.estimated();
        tell(format_args!("estimate: {seconds:e} seconds, {bytes:e} bytes"));
    }
    Ok(())
}
