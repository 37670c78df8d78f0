// Puts replies on the page. Only a chart is set as markup, and the engine escapes the text in that.

function addText(parent, tag, text, className = "") {
  return add(parent, tag, { textContent: text, className });
}

function emptied(id) {
  byId(id).replaceChildren();
  return byId(id);
}

/** Adds a table that scrolls if it must, and gives its body. */
function addTable(parent, label, headings, rows) {
  const frame = add(parent, "div", { className: "scroll", tabIndex: 0, role: "group", ariaLabel: label });
  const table = add(frame, "table");
  const head = table.createTHead().insertRow();
  headings.forEach((heading) => (addText(head, "th", heading).scope = "col"));
  const body = table.createTBody();
  for (const cells of rows) {
    const row = body.insertRow();
    cells.forEach((cell) => addText(row, "td", cell));
  }
  return body;
}

function showChart(id, html) {
  byId(id).innerHTML = html;
  addReadout(byId(id).querySelector("figure"));
  addExport(byId(id).querySelector(".file"));
}

/** Gives the reader a file. */
function save(name, text, type) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

/** This page's address, with a part and its settings after the #, which no server is sent. */
function linkTo(part, settings) {
  return new URL(`#${part}?${new URLSearchParams(settings)}`, location.href).href;
}
