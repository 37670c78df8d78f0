// The editor's programs. Each has a draft of its own, so choosing one never loses another.

class Drafts {
  /** Each program as it was given, by name. */
  #originals = new Map(Object.entries(JSON.parse(byId("examples").text)));
  /** What the browser would not save, kept for as long as the page is open. */
  #unsaved = new Map();
  #menu = byId("drafts");
  #editor = byId("code");
  #undo = null;
  onChoose = () => {};

  constructor() {
    for (const name of this.#originals.keys()) this.#menu.add(new Option(name));
    this.#findLinks();
    const last = this.#read("chosen");
    this.#choose(this.#originals.has(last) ? last : this.#menu.value);

    this.#menu.onchange = () => this.#choose(this.#menu.value);
    this.#editor.oninput = () => this.#keep();
    byId("turn-reset").onclick = () => {
      const typed = this.#undo === null ? this.#editor.value : null;
      this.#editor.value = this.#undo ?? this.#originals.get(this.#menu.value);
      this.#keep(typed);
    };
    // Another tab has typed. Going on from the older text would overwrite that.
    addEventListener("storage", ({ key }) => {
      if (key === `dicesum/draft/${this.#menu.value}`) this.#fill();
    });
  }

  /** Shows a link's program, or the reader's draft of it if the link was opened before. */
  receive(code) {
    const count = this.#findLinks();
    let name = [...this.#originals.keys()].find((name) => isLink(name) && this.#originals.get(name) === code);
    if (!name) {
      this.#write(`original/${(name = linkName(count + 1))}`, code);
      this.#findLinks();
    }
    this.#choose(name);
  }

  /** Puts every link's program in the menu, and gives how many there are. */
  #findLinks() {
    for (let count = 0; ; count++) {
      const name = linkName(count + 1);
      const code = this.#read(`original/${name}`);
      if (code === null) return count;
      if (!this.#originals.has(name)) this.#menu.add(new Option(name));
      this.#originals.set(name, code);
    }
  }

  #choose(name) {
    this.#menu.value = name;
    this.#write("chosen", name);
    byId("from-link").hidden = !isLink(name);
    this.#fill();
    this.onChoose();
  }

  #fill() {
    this.#editor.value = this.#read(`draft/${this.#menu.value}`) ?? this.#originals.get(this.#menu.value);
    this.#offer(null);
  }

  #keep(undo = null) {
    this.#write(`draft/${this.#menu.value}`, this.#editor.value);
    this.#offer(undo);
  }

  #offer(undo) {
    this.#undo = undo;
    byId("turn-reset").textContent = undo === null ? "Start again" : "Undo that";
    byId("turn-link").hidden = true;
  }

  // Storage throws if it is turned off or full.
  #read(key) {
    try {
      return this.#unsaved.get(key) ?? localStorage.getItem(`dicesum/${key}`);
    } catch {
      return null;
    }
  }

  #write(key, text) {
    try {
      localStorage.setItem(`dicesum/${key}`, text);
      this.#unsaved.delete(key);
    } catch {
      this.#unsaved.set(key, text);
    }
    byId("unsaved").hidden = !this.#unsaved.size;
  }
}

const linkName = (number) => `From link ${number}`;
const isLink = (name) => name.startsWith(linkName(""));
