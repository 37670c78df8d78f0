//! What `cargo bench` runs.

use std::path::Path;
use std::process::ExitCode;

fn main() -> ExitCode {
    // Only a bench target is told where cargo's target folder is.
    let target =
        Path::new(env!("CARGO_TARGET_TMPDIR")).parent().expect("it is in the target folder");
    // Without this variable criterion runs `cargo metadata`, which can need the network.
    // SAFETY: no other thread exists yet, so nothing can be reading the environment.
    #[allow(unsafe_code)]
    unsafe {
        std::env::set_var("CRITERION_HOME", dicesum_benches::criterion_folder(target));
    }
    match dicesum_benches::run(target) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(error.exit_status())
        }
    }
}
