// What passes between the page, its workers and the engine. src/judge.rs has the other side.

type Language = "python" | "javascript";

/** The fields of the "Your turn" form, as typed. */
type Settings = Record<string, string>;

/** A program in the menu. */
interface Program {
  name: string;
  group: string;
  file: string;
  code: string;
  settings: Settings;
  /** What the reader must predict before it is checked. */
  predict?: "class" | "fault";
}

/** One run of the reader's file, which is the first of `files`. */
interface Order {
  files: [name: string, text: string][];
  /** The interpreter's arguments. A call's end in `N FACES PATH MODE`. */
  words: string[];
  input: string;
  doing: "reading" | "showing" | "inspecting" | "trying" | "narrowing" | "timing";
  n: number;
}

/** How a run ended, and what it left. */
interface Ending {
  end: "finished" | "threw" | "out_of_time" | "out_of_memory" | "out_of_stack" | { exited: number };
  printed: string;
  errors: string;
  /** What the driver wrote of a call. */
  wrote: string;
  /** The line of the reader's file at which it failed. */
  line?: number;
  /** Whether it ended the interpreter. */
  isFatal?: boolean;
}

interface Outcome extends Ending {
  seconds: number;
  /** How many times longer than its due a known workload took, just before and after it. */
  delay: number;
  /** The seconds since the check began, without any restarts. */
  clock: number;
}

/** A run, as the page hears of it. */
interface Run {
  doing: Order["doing"];
  n: number;
  outcome?: Outcome;
}

/** A language in a worker. */
interface Interpreter {
  run(order: Order): Ending;
  /** Frees what a run left, outside its time. False if that ended the interpreter. */
  tidy(): boolean;
}

interface Finding {
  verdict: "correct" | "wrong" | "error";
  /** Given a requirement: `yes`, `review` or `no`, and its heading. */
  mark: [string, string] | null;
  /** The heading, and all that `dicesum check` prints below its own. */
  heading: string;
  words: string;
  /** Whether it met a limit, so that it gave no answer at some size. */
  is_cut_short: boolean;
  fails_at: number | null;
  /** Its line for the race. */
  own: object | null;
}

/** The files of Pyodide, by name. */
type PythonFiles = Record<string, Uint8Array<ArrayBuffer>>;

// The scripts without types.
declare function byId<Found extends HTMLElement = HTMLElement>(id: string): Found;
declare function unpack(text: string): Promise<Response>;
declare function addText(parent: Element, tag: string, text: string, className?: string): HTMLElement;
declare function emptied(id: string): HTMLElement;
declare function linkTo(part: string, settings: Settings): string;
declare function save(name: string, text: string, type: string): void;
declare class Judge {
  check(submission: object, python: PythonFiles | null, onRun: (run: Run) => void): Promise<Finding>;
  stop(): void;
}
declare class RacePart {
  onStart: () => void;
  stop(): void;
  enter(own: object | null): Promise<void>;
}

// These are bundled as text.
declare module "*.py" {
  const text: string;
  export default text;
}
declare module "driver:javascript" {
  const text: string;
  export default text;
}
