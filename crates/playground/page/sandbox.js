// Runs the reader's solution apart from the page.
//
// Its worker lives in a sandboxed frame, so it cannot reach what the page has saved. Chromium also
// gives such a frame a process of its own. That matters, because a script that fills its memory
// ends its whole process there.

/** How often the frame is asked whether it is alive, and how long it may take to say so. */
const WATCH_MS = 250;
const PATIENCE_MS = 3000;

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
    srcdoc: `<script>(${relay})()<\/script>`,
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

/** A run that had to be ended from outside. */
class Overrun extends Error {}

/** Checks one solution at a time, and keeps watch over each of its runs. */
class Judge {
  #engine = new Engine(inSandbox);

  /** Gives the finding. `onRun` is told of each run as it begins. */
  async check(submission, onRun) {
    const past = [];
    let running = null;
    this.#engine.onNews = (news) => {
      running = news.running && { ...news.running, since: performance.now() };
      running ? onRun(running) : past.push(news.outcome);
    };

    const watch = async (worker) => {
      const seconds = submission.time_limit;
      for (;;) {
        await new Promise((resolve) => setTimeout(resolve, WATCH_MS));
        const isAlive = worker === this.#engine.worker && (await worker.isAlive());
        if (worker !== this.#engine.worker) return;
        if (running && (!isAlive || performance.now() - running.since > 1000 * seconds)) {
          past.push({ end: isAlive ? "out_of_time" : "out_of_memory", seconds, clock: running.clock + seconds });
          running = null;
          return this.#engine.stop(new Overrun());
        } else if (!isAlive) {
          return this.#engine.stop(new Error("The check ran out of memory. Set a largest n, under Options."));
        }
      }
    };

    for (;;) {
      try {
        const finding = this.#engine.request({ judge: submission }, { past });
        watch(this.#engine.worker);
        return await finding;
      } catch (error) {
        if (!(error instanceof Overrun)) throw error;
      }
    }
  }

  /** Ends the check, if it is still going, and frees its worker. */
  stop() {
    this.#engine.stop();
  }
}
