// The editor's programs. Each has a draft of its own, so choosing one never loses another.
//
// Under a program's name, the store has its `draft/`, its `settings/` and its `prediction/`. A program
// that came from a link, or is a copy, has its `original/` there too.

import { read, write } from "./store.js";

/** The programs that the reader adds are named by one of these and a number. */
const LINK = "From link";
const COPY = "Copy";

export class Drafts {
  /** @type {Map<string, Program>} */
  #programs = new Map();
  /** @type {HTMLSelectElement} */
  #menu = byId("drafts");
  /** The chosen program's text, as this tab last read or wrote it. */
  #seen = "";
  /** Called when another program is chosen. */
  onChoose = () => {};
  /** Called when another tab has changed the chosen program. */
  onChange = () => {};

  constructor() {
    JSON.parse(byId("programs").textContent).forEach(this.#list, this);
    this.#findAdded();
    this.#menu.onchange = () => this.choose(this.#menu.value);
    addEventListener("storage", () => {
      this.#findAdded();
      if (this.#stored() !== this.#seen) this.onChange();
    });
  }

  /** @returns {Program} */
  get chosen() {
    return /** @type {Program} */ (this.#programs.get(this.#menu.value));
  }

  get isFromLink() {
    return this.chosen.name.startsWith(LINK);
  }

  /** @returns {Settings} */
  get settings() {
    return { ...this.chosen.settings, ...JSON.parse(read(`settings/${this.chosen.name}`) ?? "{}") };
  }

  set settings(settings) {
    write(`settings/${this.chosen.name}`, JSON.stringify(settings));
  }

  /** Chooses the program with this name, or else the first. */
  choose(name = read("chosen") ?? "") {
    if (this.#programs.has(name)) this.#menu.value = name;
    write("chosen", this.#menu.value);
    this.onChoose();
  }

  /** The chosen program's draft. */
  load() {
    return (this.#seen = this.#stored());
  }

  /** @param {string} code */
  save(code) {
    // A tab that was asleep has not heard what another typed.
    if (this.#stored() !== this.#seen) this.keepCopy(this.#stored());
    write(`draft/${this.chosen.name}`, (this.#seen = code));
  }

  /**
   * Puts `code` in the menu as a program of its own, and gives its name.
   * @param {string} code
   */
  keepCopy(code) {
    return this.#add(COPY, code, this.settings);
  }

  /**
   * Chooses a link's program, just as the link has it. Any edits of it stay under their own name.
   * @param {string} code
   * @param {Settings} settings
   */
  receive(code, settings) {
    const name = this.#add(LINK, code, settings);
    this.choose(name);
  }

  #stored({ name, code } = this.chosen) {
    return read(`draft/${name}`) ?? code;
  }

  /**
   * Gives the name of a program of this `kind` that has this text and these settings. It is made if need be.
   * @param {string} kind
   * @param {string} code
   * @param {Settings} settings
   */
  #add(kind, code, settings) {
    this.#findAdded();
    const others = [...this.#programs.values()].filter(({ name }) => name.startsWith(kind));
    const same = others.find(
      (it) => it.code === code && this.#stored(it) === code && read(`settings/${it.name}`) === JSON.stringify(settings),
    );
    const name = same?.name ?? `${kind} ${others.length + 1}`;
    write(`original/${name}`, code);
    write(`settings/${name}`, JSON.stringify(settings));
    this.#findAdded();
    return name;
  }

  #findAdded() {
    for (const kind of [LINK, COPY]) {
      for (let number = 1, code; (code = read(`original/${kind} ${number}`)) !== null; number++) {
        const name = `${kind} ${number}`;
        // A link that names no language is in JavaScript.
        const program = { name, group: "Links and copies", file: "solution", code, settings: { language: "javascript" } };
        if (!this.#programs.has(name)) this.#list(program);
      }
    }
  }

  /** @param {Program} program */
  #list(program) {
    this.#programs.set(program.name, program);
    const group = [...this.#menu.querySelectorAll("optgroup")].find(({ label }) => label === program.group);
    (group ?? add(this.#menu, "optgroup", { label: program.group })).append(new Option(program.name));
  }
}
