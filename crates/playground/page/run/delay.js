// Finds out whether other work is taking the processor away. A browser will not say.

/** A system lets each program run for a few milliseconds at a turn, so this is many turns. */
const LONGEST_PROBE_MS = 40;

/** A run shorter than this seldom loses its turn. */
const SHORTEST_PROBE_MS = 2;

/**
 * How many times longer than its due a known workload takes just now. The workload is to read the
 * clock over and over. Each reading takes next to no time, so a gap between two is time that was lost.
 * @param {number} seconds How long the run beside it took.
 * @param {number} tick The seconds in the smallest step of the clock.
 * @returns {number}
 */
export function delay(seconds, tick) {
  const length = Math.min(1000 * seconds, LONGEST_PROBE_MS);
  if (length < SHORTEST_PROBE_MS) return 1;
  // Browsers make each step of the clock a little early or late.
  const longestStep = 2000 * tick + 0.3;
  let [own, lost] = [0, 0];
  for (let last = performance.now(); own + lost < length; ) {
    const step = performance.now() - last;
    last += step;
    if (step > longestStep) lost += step;
    else own += step;
  }
  return 1 + lost / Math.max(own, longestStep);
}
