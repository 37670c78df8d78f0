// What the browser keeps for the reader, as texts under keys.

const PREFIX = "dicesum/";

/**
 * What the browser would not save, kept for as long as the page is open.
 * @type {Map<string, string>}
 */
const unsaved = new Map();

/** @type {(key: string) => string | null} */
export function read(key) {
  // Storage throws if it is turned off or full.
  try {
    return unsaved.get(key) ?? localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/** @type {(key: string, text: string) => void} */
export function write(key, text) {
  try {
    localStorage.setItem(PREFIX + key, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
  }
  byId("unsaved").hidden = !unsaved.size;
}
