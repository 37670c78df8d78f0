// CodeMirror, set up for one program at a time.

import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory, undo } from "@codemirror/commands";
import { javascript } from "@codemirror/lang-javascript";
import { python } from "@codemirror/lang-python";
import { bracketMatching, defaultHighlightStyle, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { Compartment, EditorState } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";

/** @type {Record<string, import("@codemirror/state").Extension>} */
const LANGUAGES = { python: [python(), indentUnit.of("    ")], javascript: [javascript(), indentUnit.of("  ")] };

export class Editor {
  #view = new EditorView({ parent: byId("code") });
  #language = new Compartment();
  #mark = new Compartment();
  /** Called after each change that the reader makes. */
  onEdit = () => {};
  /** Called for Ctrl+Enter. */
  onSubmit = () => {};

  get code() {
    return this.#view.state.doc.toString();
  }

  /**
   * Shows another program, with nothing to undo.
   * @param {string} doc
   */
  open(doc) {
    const submit = { key: "Mod-Enter", run: () => (this.onSubmit(), true) };
    const extensions = [
      [lineNumbers(), history(), indentOnInput(), bracketMatching(), syntaxHighlighting(defaultHighlightStyle)],
      EditorView.lineWrapping,
      keymap.of([submit, indentWithTab, ...defaultKeymap, ...historyKeymap]),
      EditorView.contentAttributes.of({ "aria-label": "Your solution", "aria-describedby": "keys", tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged }) => docChanged && this.onEdit()),
      [this.#language.of([]), this.#mark.of([])],
    ];
    this.#view.setState(EditorState.create({ doc, extensions }));
  }

  /**
   * Replaces the whole text, as an edit that is undone by itself, however soon the next key follows.
   * @param {string} insert
   */
  replace(insert) {
    const annotations = isolateHistory.of("full");
    this.#view.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert }, annotations });
  }

  undo() {
    undo(this.#view);
  }

  /** @param {string} name */
  setLanguage(name) {
    this.#view.dispatch({ effects: this.#language.reconfigure(LANGUAGES[name]) });
  }

  /**
   * Marks the line that failed, or none.
   * @param {number} [number]
   */
  mark(number) {
    const { doc } = this.#view.state;
    const starts = number ? [doc.line(Math.min(number, doc.lines)).from] : [];
    const marks = Decoration.set(starts.map((start) => Decoration.line({ class: "failing" }).range(start)));
    const effects = this.#mark.reconfigure(EditorView.decorations.of(marks));
    this.#view.dispatch({ effects: [effects, ...starts.map((start) => EditorView.scrollIntoView(start))] });
  }
}
