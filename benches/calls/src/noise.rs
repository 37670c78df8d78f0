//! Evidence of whether the machine was left alone.

use std::hint::black_box;
use std::thread;
use std::time::Instant;

use dicesum_report::results::Noise;

/// The loop is cut into pieces so short that some always run undisturbed. All together they last
/// long enough for a busy system to interrupt them.
const PIECES: usize = 200;
const STEPS_PER_PIECE: u64 = 40_000;

/// Adds two readings to `noise`: the time of a fixed loop on one core, and how many cores' worth of
/// work gets done when the loop runs on all of them at once.
pub fn check(noise: &mut Noise, cores: usize) {
    let alone = reference_loop();
    noise.reference_seconds.push(alone.seconds);

    // Comparing each loop with its own best piece also catches a machine that is always busy.
    let free_cores = thread::scope(|scope| {
        let loops: Vec<_> = (0..cores).map(|_| scope.spawn(reference_loop)).collect();
        let start = Instant::now();
        let ended = loops.into_iter().map(|thread| thread.join().expect("the loop cannot panic"));
        let (work, longest) = ended.fold((0.0, 0.0_f64), |(work, longest), lap| {
            (work + lap.undisturbed_seconds, longest.max(lap.seconds))
        });
        work / longest.max(start.elapsed().as_secs_f64())
    });
    noise.free_cores.push(free_cores);
}

struct Lap {
    seconds: f64,
    /// What it would have taken if every piece had been as fast as the fastest.
    undisturbed_seconds: f64,
}

/// Times a chain of dependent steps, whose speed depends on neither memory nor a shared core.
fn reference_loop() -> Lap {
    let piece = |_| {
        let start = Instant::now();
        let step = |state: u64, _| (state ^ (state >> 29)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        black_box((0..STEPS_PER_PIECE).fold(black_box(1), step));
        start.elapsed().as_secs_f64()
    };
    let start = Instant::now();
    let fastest = (0..PIECES).map(piece).fold(f64::INFINITY, f64::min);
    Lap { seconds: start.elapsed().as_secs_f64(), undisturbed_seconds: fastest * PIECES as f64 }
}
