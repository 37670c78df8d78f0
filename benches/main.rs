//! What `cargo bench` runs.

/// The user's own algorithms, which `build.rs` finds in `mine/`.
#[allow(clippy::all, missing_docs, unreachable_pub, unsafe_code, unused_imports)]
mod mine {
    include!(concat!(env!("OUT_DIR"), "/mine.rs"));
}

use std::path::Path;
use std::process::ExitCode;

fn main() -> ExitCode {
    if dicesum_harness::is_criterions_turn() {
        dicesum_criterion::main();
        return ExitCode::SUCCESS;
    }
    // Only a bench target is told where cargo's target folder is.
    let target =
        Path::new(env!("CARGO_TARGET_TMPDIR")).parent().expect("it is in the target folder");
    match dicesum_harness::run(target, env!("DICESUM_COMPILER"), mine::ALL) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(error.exit_status())
        }
    }
}
