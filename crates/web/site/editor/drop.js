// Reading files and folders that are chosen, or dropped on the page.

import { input, refuse } from "./dom.js";
import { mayMatter, mostBytes } from "./program.js";

/** @import { Files } from "./types.js" */

const MOST_FILES = 20_000;
const MOST_MEGABYTES = 400;
/** In a folder of build output, such as Cargo's `target`. */
const CACHE_MARK = "CACHEDIR.TAG";
const TOO_MANY = `that is more than ${MOST_FILES} files or ${MOST_MEGABYTES} MB; drop only the folder with the levels`;

/** @param {(name: string, files: Files) => void} open */
export function connectDrop(open) {
  for (const box of [input("files"), input("folder")]) {
    box.onchange = () => {
      const chosen = [...(box.files ?? [])];
      box.value = "";
      read(new Map(chosen.map((file) => [file.webkitRelativePath || file.name, file])), open).catch(
        refuse,
      );
    };
  }
  document.ondragover = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  };
  document.ondragleave = () => document.body.classList.remove("dropping");
  document.ondrop = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.remove("dropping");
    // They can be asked for only during the event.
    const items = [...event.dataTransfer.items].map(
      (item) => item.webkitGetAsEntry() ?? item.getAsFile(),
    );
    walk(items)
      .then((found) => read(found, open))
      .catch(refuse);
  };
}

/**
 * @param {(FileSystemEntry | File | null)[]} open
 * @returns {Promise<Map<string, File>>}
 */
async function walk(open) {
  const found = new Map();
  for (const entry of open) {
    if (open.length > MOST_FILES) throw TOO_MANY;
    if (entry instanceof File) found.set(entry.name, entry);
    else if (entry?.isFile) {
      const file = /** @type {FileSystemFileEntry} */ (entry);
      found.set(entry.fullPath.slice(1), await new Promise((...both) => file.file(...both)));
    } else if (entry) {
      const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
      /** @type {() => Promise<FileSystemEntry[]>} */
      const next = () => new Promise((...both) => reader.readEntries(...both));
      const inside = [];
      for (let some = await next(); some.length > 0; some = await next()) inside.push(...some);
      if (inside.some((it) => it.name === CACHE_MARK)) continue;
      for (const it of inside) if (mayMatter(it.name)) open.push(it);
    }
  }
  return found;
}

/**
 * @param {Map<string, File>} found
 * @param {(name: string, files: Files) => void} open
 */
async function read(found, open) {
  const [first] = found.keys();
  if (first === undefined) throw "there is no file in that";
  const [name] = first.split("/");
  // One folder is the project itself, and no part of its files' names.
  const isFolder = [...found.keys()].every((path) => path.startsWith(`${name}/`));
  const marks = [...found.keys()].filter((path) => path.endsWith(`/${CACHE_MARK}`));
  const caches = marks.map((path) => path.slice(0, -CACHE_MARK.length));
  const wanted = [...found]
    .filter(([path]) => !caches.some((cache) => path.startsWith(cache)))
    .map(([path, file]) => ({
      path: isFolder ? path.slice(name.length + 1) : path,
      bytes: file.slice(0, mostBytes()),
    }))
    .filter(({ path }) => (found.size === 1 && !isFolder) || mayMatter(path));
  const size = wanted.reduce((sum, file) => sum + file.bytes.size, 0);
  if (wanted.length > MOST_FILES || size > MOST_MEGABYTES * 1e6) throw TOO_MANY;
  /** @type {Files} */
  const files = new Map();
  for (const { path, bytes } of wanted) files.set(path, new Uint8Array(await bytes.arrayBuffer()));
  open(name, files);
}
