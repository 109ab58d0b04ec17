// Files from and to the player's own device.

const FILE_MAX = 4 << 20;

/**
 * Windows writes UTF-16, which without its mark shows by a first ASCII character.
 * @param {Uint8Array} bytes
 */
function encodingOf([first, second]) {
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return 'utf-16be';
  return 'utf-8';
}

/** @param {string} json */
const countFields = (json) =>
  [...json.matchAll(/"(?:[^"\\]|\\.)*"\s*(:)?/g)].filter(([, colon]) => colon).length;

/**
 * One JSON object, however an editor saved it. An error names the file and the cause.
 * @param {File} file
 * @param {(value: Record<string, unknown>) => string | null} [problemOf]
 * @returns {Promise<object>}
 */
export async function readJsonFile(file, problemOf) {
  const name = `the file ${file.name}`;
  if (file.size > FILE_MAX) throw new Error(`${name} is over 4 MiB`);

  // A browser lets a page read only the version of a file that was chosen.
  const buffer = await file.arrayBuffer().catch((cause) => {
    throw new Error(`${name} has changed or moved since you chose it. Choose it again`, { cause });
  });
  const bytes = new Uint8Array(buffer);
  const text = new TextDecoder(encodingOf(bytes)).decode(bytes);
  if (!text.trim()) throw new Error(`${name} is empty`);

  let value;
  try {
    value = JSON.parse(text);
  } catch (cause) {
    throw new Error(`${name} is not JSON: ${/** @type {Error} */ (cause).message}`, { cause });
  }
  if (value?.constructor !== Object)
    throw new Error(`${name} must hold one JSON object, in { and }`);
  // JSON.parse() would keep the last of them and say nothing.
  if (countFields(text) !== countFields(JSON.stringify(value))) {
    throw new Error(`${name} gives a field twice`);
  }

  const problem = problemOf?.(value);
  if (problem) throw new Error(`${name} ${problem}`);
  return value;
}

/** @type {(name: string, text: string) => void} */
export function download(name, text) {
  const link = document.createElement('a');

  link.href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}
