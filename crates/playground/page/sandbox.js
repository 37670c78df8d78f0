// Runs the reader's solution apart from the page.
//
// Its worker lives in a sandboxed frame, so it cannot reach what the page has saved. Chromium also
// gives such a frame a process of its own. That matters, because a script that fills its memory
// ends its whole process there.

/** How often the frame is asked whether it is alive, and how long it may take to say so. */
const WATCH_MS = 250;
const PATIENCE_MS = 3000;

/** The seconds for the run that only shows what a program prints. */
const SHOWING_SECONDS = 3;

/** The script of run/, which `start` unpacks. */
let runnerSource;

/** The whole of the frame's script: it passes messages between the page and the worker. */
function relay() {
  onmessage = ({ data: source, ports: [page] }) => {
    const worker = new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
    worker.onmessage = ({ data }) => page.postMessage(data);
    worker.onerror = ({ message }) => page.postMessage({ crash: message ?? "a worker could not start" });
    page.postMessage("alive");
    page.onmessage = ({ data }) => (data === "alive?" ? page.postMessage("alive") : worker.postMessage(data));
  };
}

function inSandbox(receive) {
  const { port1: port, port2: farEnd } = new MessageChannel();
  const frame = add(document.body, "iframe", {
    hidden: true,
    sandbox: "allow-scripts",
    // The page may fetch Python. The solution may fetch nothing.
    srcdoc: `<meta http-equiv="Content-Security-Policy" content="connect-src 'none'"><script>(${relay})()<\/script>`,
  });
  frame.addEventListener("load", () => frame.contentWindow.postMessage(byId("worker").text, "*", [farEnd]), { once: true });
  let [hasSpoken, confirm] = [false, () => {}];
  port.onmessage = ({ data }) => {
    hasSpoken = true;
    data === "alive" ? confirm(true) : receive(data);
  };
  return {
    post: (message) => port.postMessage(message),
    end: () => (port.close(), frame.remove()),
    // A frame's end raises no event, so silence is the only sign. One that has not yet spoken is starting.
    isAlive: () =>
      new Promise((resolve) => {
        confirm = resolve;
        port.postMessage("alive?");
        if (hasSpoken) setTimeout(resolve, PATIENCE_MS, false);
      }),
  };
}

/** A run that had to be ended from outside, or that ended its interpreter. */
class Overrun extends Error {}

/** Checks one solution at a time, and keeps watch over each of its runs. */
class Judge {
  #engine = new Engine(inSandbox);

  /** Gives the finding. `onRun` is told of each run as it begins, and as it ends. */
  async check(submission, python, onRun) {
    const past = [];
    let [running, last, isOver] = [null, null, false];
    const record = (outcome) => (past.push(outcome), onRun({ ...last, outcome }));
    this.#engine.onNews = (news) => {
      running = news.running && { ...news.running, since: performance.now() };
      if (running) onRun((last = running));
      if (news.outcome) record(news.outcome);
      if (news.isSpent) this.#engine.stop(new Overrun());
    };

    const watch = async (worker) => {
      for (;;) {
        await new Promise((resolve) => setTimeout(resolve, WATCH_MS));
        const isAlive = worker === this.#engine.worker && (await worker.isAlive());
        if (isOver || worker !== this.#engine.worker) return;
        const seconds = running?.doing === "showing" ? SHOWING_SECONDS : submission.time_limit;
        if (running && (!isAlive || performance.now() - running.since > 1000 * seconds)) {
          const end = isAlive ? "out_of_time" : "out_of_memory";
          record({ end, printed: "", errors: "", wrote: "", seconds, delay: 1, clock: running.clock + seconds });
          running = null;
          return this.#engine.stop(new Overrun());
        } else if (!isAlive) {
          return this.#engine.stop(new Error("The check ran out of memory. Set a largest n, under Options."));
        }
      }
    };

    while (!isOver) {
      try {
        const finding = this.#engine.request({ judge: submission }, { runner: runnerSource, check: { past, python, tick: submission.tick } });
        watch(this.#engine.worker);
        const found = await finding;
        isOver = true;
        return found;
      } catch (error) {
        isOver = !(error instanceof Overrun);
        if (isOver) throw error;
      }
    }
  }

  /** Ends the check, if it is still going. An idle worker is kept, with its Python. */
  stop() {
    if (this.#engine.isBusy) this.#engine.stop();
  }
}
