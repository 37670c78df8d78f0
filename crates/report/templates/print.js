// Three things to print. The browser's own command gives the handout, and print.css lays out all three.

const notesSheet = add(document.body, "div", { className: "notes-sheet" });

/** @param {"handout" | "notes" | "analysis"} kind */
function printAs(kind) {
  document.documentElement.dataset.print = kind;
  notesSheet.replaceChildren();
  if (kind === "notes") {
    add(notesSheet, "h1", { textContent: "Adding up dice: speaker notes" });
    currentPath().forEach((idea) => addNotes(notesSheet, idea));
  }
  print();
}

addEventListener("afterprint", () => {
  delete document.documentElement.dataset.print;
  notesSheet.replaceChildren();
});

{
  const row = add(menu, "div", { className: "controls", role: "group", ariaLabel: "Print" });
  for (const kind of /** @type {const} */ (["handout", "notes", "analysis"])) {
    add(row, "button", { textContent: `Print the ${kind}`, onclick: () => printAs(kind) });
  }
  const appendix = add(all(".appendix > .on-screen")[0], "button", { textContent: "Print the analysis" });
  appendix.onclick = () => printAs("analysis");
}
