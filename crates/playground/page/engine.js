// The page's side of a worker: requests as promises, and a Stop that does not wait.

const byId = (id) => document.getElementById(id);

/** What a request ends with when the reader stops it. It needs no message. */
class Stopped extends Error {}

/** The file that `packed` in packages.py made this text of. */
async function unpack(text) {
  const { body } = await fetch(`data:;base64,${text}`);
  return new Response(body.pipeThrough(new DecompressionStream("gzip")));
}

const moduleBytes = unpack(byId("module").text).then((file) => file.arrayBuffer());

/** Starts a worker in the page's own process. `inSandbox` is the other way. */
function inWorker(receive) {
  const address = URL.createObjectURL(new Blob([byId("worker").text], { type: "text/javascript" }));
  const worker = new Worker(address);
  worker.onmessage = ({ data }) => receive(data);
  worker.onerror = ({ message }) => receive({ crash: message ?? "a worker could not start" });
  return {
    post: (message) => worker.postMessage(message),
    end: () => (worker.terminate(), URL.revokeObjectURL(address)),
  };
}

/** One engine, which answers in order. It starts when it is needed, and again after a stop. */
class Engine {
  #start;
  #worker = null;
  #waiting = [];
  /** Called with each message that is not a reply. */
  onNews = () => {};

  constructor(start = inWorker) {
    this.#start = start;
  }

  get isBusy() {
    return this.#waiting.length > 0;
  }

  get worker() {
    return this.#worker;
  }

  request(request, extras = {}) {
    const isNew = !this.#worker;
    const worker = (this.#worker ??= this.#start((message) => {
      if (worker === this.#worker) this.#receive(message);
    }));
    moduleBytes.then(
      (bytes) => worker.post({ request, bytes: isNew ? bytes : null, ...extras }),
      (error) => this.#receive({ crash: String(error) }),
    );
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  stop(reason = new Stopped()) {
    this.#worker?.end();
    this.#worker = null;
    this.#waiting.splice(0).forEach(({ reject }) => reject(reason));
  }

  #receive(message) {
    if (message.crash) {
      const cause = "The work ended early, most likely because it ran out of memory. Try less of it.";
      this.stop(new Error(`${cause}\nThe browser says: ${message.crash}`));
    } else if (message.reply) {
      const { resolve, reject } = this.#waiting.shift();
      "ok" in message.reply ? resolve(message.reply.ok) : reject(new Error(message.reply.error));
    } else {
      this.onNews(message);
    }
  }
}
