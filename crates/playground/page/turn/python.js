// Gets Pyodide's files: from the page itself if it holds them, and otherwise from the network.

import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";

/** @type {{ address: string, files: { name: string, size: number, sha256: string }[] }} */
const { address, files } = JSON.parse(byId("python-files").textContent);

/** @type {PythonFiles | null} */
let kept = null;

/**
 * @param {(share: number) => void} onProgress
 * @param {AbortSignal} signal
 * @returns {Promise<PythonFiles>}
 */
export async function pythonFiles(onProgress, signal) {
  const inside = JSON.parse(byId("python-inside").textContent);
  const total = files.reduce((sum, { size }) => sum + size, 0);
  let received = 0;

  /** @type {(file: (typeof files)[0]) => Promise<[string, Uint8Array<ArrayBuffer>]>} */
  const get = async ({ name, sha256: hash }) => {
    const counter = new TransformStream({
      transform(chunk, next) {
        onProgress((received += chunk.length) / total);
        next.enqueue(chunk);
      },
    });
    let bytes;
    try {
      const response = await (name in inside ? unpack(inside[name]) : fetch(address + name, { signal }));
      if (!response.ok) throw new Error(`status ${response.status}`);
      bytes = new Uint8Array(await new Response(response.body?.pipeThrough(counter)).arrayBuffer());
    } catch (error) {
      throw new Error(
        `Python could not be fetched (${error}). Connect to the internet and check again, or ask for the copy ` +
          "of this page that has Python inside. JavaScript needs no network.",
        { cause: error },
      );
    }
    if (bytesToHex(sha256(bytes)) !== hash) {
      throw new Error(`Python was not started, since ${name} is not the file that this page was built with.`);
    }
    return [name, bytes];
  };
  return (kept ??= Object.fromEntries(await Promise.all(files.map(get))));
}
