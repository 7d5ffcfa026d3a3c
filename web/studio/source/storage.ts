// Opens mods from the disk, saves them, and keeps unsaved work in the browser.
import { effect } from "@preact/signals";
import { unzipSync, zipSync } from "fflate";
import { get, set } from "idb-keyval";
import { KEY, recall, remember, warnUnkept } from "../kept.js";
import { tell } from "../notices.js";
import STARTER from "../starters/my_mod.lua";
import { type Chosen, isClutter } from "./pickers.js";
import { addAssets, currentFiles, editedPaths, type Files, openProject, saved, texts } from "./project.js";

interface Kept {
  id: string;
  files: Files;
  handles: Record<string, FileSystemFileHandle>;
}

const STARTER_PATH = "my_mod.lua";
const MOST_BYTES = 256e6;

let id = "starter";
let handles: Kept["handles"] = {};

const isUsed = (path: string) => /\.(lua|png|jpe?g|glb|gltf|bin|txt|md|zip)$/i.test(path) && !isClutter(path);
const starter = (): Files => ({ [STARTER_PATH]: new TextEncoder().encode(STARTER) });

export function download(name: string, bytes: BlobPart): void {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  tell(`Saved ${name} to your downloads.`);
}

function replaceProject(files: Files, newHandles: Kept["handles"]): boolean {
  if (editedPaths.value.length > 0 && !confirm("Your changes have not been saved. Leave them behind?")) return false;
  [id, handles] = [String(Math.random()), newHandles];
  openProject(files);
  return true;
}

export const startAfresh = () => replaceProject(starter(), {});

/** The path and bytes of each file, with archives opened. */
async function readAll(chosen: Chosen[]): Promise<[string, Files[string]][]> {
  let room = MOST_BYTES;
  function spend(size: number): true {
    room -= size;
    if (room < 0) throw new Error(`That is more than ${MOST_BYTES / 1e6} MB. Choose only the mod's own folder.`);
    return true;
  }
  function unzip(path: string, bytes: Uint8Array) {
    try {
      return Object.entries(unzipSync(bytes, { filter: (each) => isUsed(each.name) && spend(each.originalSize) }));
    } catch (cause) {
      throw new Error(`Cannot open ${path}: ${(cause as Error).message}`, { cause });
    }
  }
  const read: [string, Files[string]][] = [];
  for (const { path, file } of chosen) {
    spend(file.size);
    const bytes = new Uint8Array(await file.arrayBuffer());
    if (/^[^/]*\.zip$/i.test(path)) read.push(...unzip(path, bytes));
    else read.push([path, bytes]);
  }
  return read;
}

/** Gives whether another mod is now open. Images and models by themselves join the one that is. */
export async function openChosen(all: Chosen[]): Promise<boolean> {
  const chosen = all.filter(({ path }) => isUsed(path));
  const read = await readAll(chosen);
  if (read.length === 0) throw new Error("That is not a mod. Choose a .lua file, a mod's folder, or a .zip of one.");
  if (!read.some(([path]) => /\.lua$/i.test(path))) {
    addAssets(Object.fromEntries(read));
    tell(`Added ${read.map(([path]) => path).join(", ")} to your mod.`);
    return false;
  }
  // The engine loads a manifest's folder, so one that was chosen without its folder is given one.
  const prefix = read.some(([path]) => path === "manifest.lua") ? "mod/" : "";
  const isOpen = replaceProject(
    Object.fromEntries(read.map(([path, bytes]) => [prefix + path, bytes])),
    Object.fromEntries(chosen.flatMap(({ path, handle }) => (handle ? [[prefix + path, handle]] : []))),
  );
  if (isOpen) tell(`Opened ${[...new Set(chosen.map(({ path }) => path.split("/")[0]))].join(", ")}.`);
  return isOpen;
}

async function write(handle: FileSystemFileHandle, bytes: Files[string]): Promise<void> {
  const stream = await handle.createWritable();
  await stream.write(bytes);
  await stream.close();
}

async function mayWrite(paths: string[]): Promise<boolean> {
  for (const path of paths) {
    if ((await handles[path].requestPermission?.({ mode: "readwrite" }).catch(() => "denied")) !== "granted")
      return false;
  }
  return true;
}

async function hasChangedOnDisk(path: string): Promise<boolean> {
  const now = new Uint8Array(await (await handles[path].getFile()).arrayBuffer());
  return indexedDB.cmp(now, saved.value[path]) !== 0;
}

/** Gives false if the user keeps what something else has written. */
async function saveInPlace(files: Files): Promise<boolean> {
  for (const path of editedPaths.value) {
    if ((await hasChangedOnDisk(path)) && !confirm(`Something else has changed ${path}. Replace it?`)) return false;
    await write(handles[path], files[path]);
    saved.value = { ...saved.value, [path]: files[path] };
  }
  return true;
}

export async function save(): Promise<void> {
  const files = currentFiles();
  const paths = Object.keys(files);
  const name = paths[0].split("/")[0];
  const isOneFile = paths.length === 1 && name === paths[0];
  if (paths.every((path) => path in handles) && (await mayWrite(editedPaths.value))) {
    if (!(await saveInPlace(files))) return;
    tell(`Saved ${isOneFile ? handles[name].name : name}.`);
  } else if (isOneFile && window.showSaveFilePicker) {
    const handle = await window.showSaveFilePicker({ suggestedName: name });
    await write(handle, files[name]);
    handles = { [name]: handle };
    tell(`Saved ${handle.name}.`);
  } else if (isOneFile) {
    download(name, files[name]);
  } else {
    download(`${name.replace(/\.\w+$/, "")}.zip`, zipSync(files, { level: 0 }));
  }
  saved.value = files;
}

/** Opens what was being worked on, or else the starter, and keeps it from then on. */
export async function resume(): Promise<void> {
  const drafts = recall<{ id: string; texts: Record<string, string> }>("drafts");
  // A first visit has nothing to wait for.
  const kept = drafts && (await get<Kept>(KEY).catch(() => undefined));
  if (kept) ({ id, handles } = kept);
  openProject(kept?.files ?? starter(), drafts?.id === id ? drafts.texts : {});
  effect(() => void set(KEY, { id, handles, files: saved.value }).catch(warnUnkept));
  effect(() => {
    remember("drafts", { id, texts: Object.fromEntries(editedPaths.value.map((path) => [path, texts.value[path]])) });
  });
}
