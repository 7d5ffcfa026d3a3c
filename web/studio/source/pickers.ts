// The files that the user picks or drops, in whichever way the browser offers them.

declare global {
  interface Window {
    showOpenFilePicker?: (options: { multiple: boolean }) => Promise<FileSystemFileHandle[]>;
    showDirectoryPicker?: () => Promise<FileSystemDirectoryHandle>;
    showSaveFilePicker?: (options: { suggestedName: string }) => Promise<FileSystemFileHandle>;
  }
  interface FileSystemHandle {
    requestPermission?: (options: { mode: "readwrite" }) => Promise<PermissionState>;
  }
  interface DataTransferItem {
    getAsFileSystemHandle?: () => Promise<FileSystemHandle | null>;
  }
}

/** A file that the user has chosen, with a handle if the browser lets it be written. */
export interface Chosen {
  path: string;
  file: File;
  handle?: FileSystemFileHandle;
}

/** Hidden files, and what macOS adds to an archive. */
export const isClutter = (path: string) => /(^|\/)(\.|__MACOSX\/|node_modules\/)/.test(path);

const isFile = (handle: FileSystemHandle): handle is FileSystemFileHandle => handle.kind === "file";

async function fromHandle(handle: FileSystemHandle, folder = ""): Promise<Chosen[]> {
  const path = folder + handle.name;
  if (isClutter(`${path}/`)) return [];
  if (isFile(handle)) return [{ path, file: await handle.getFile(), handle }];
  const chosen: Chosen[] = [];
  for await (const child of (handle as FileSystemDirectoryHandle).values())
    chosen.push(...(await fromHandle(child, `${path}/`)));
  return chosen;
}

async function fromEntry(entry: FileSystemEntry): Promise<Chosen[]> {
  const path = entry.fullPath.slice(1);
  if (isClutter(`${path}/`)) return [];
  if (entry.isFile)
    return [{ path, file: await new Promise((done, fail) => (entry as FileSystemFileEntry).file(done, fail)) }];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const chosen: Chosen[] = [];
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((done, fail) => reader.readEntries(done, fail));
    if (some.length === 0) return chosen;
    for (const child of some) chosen.push(...(await fromEntry(child)));
  }
}

function fromInput(webkitdirectory: boolean): Promise<Chosen[]> {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true, webkitdirectory });
  return new Promise<Chosen[]>((done, fail) => {
    input.onchange = () =>
      done([...(input.files ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, file })));
    input.oncancel = () => fail(new DOMException("Nothing was chosen.", "AbortError"));
    // An input that is in no document may be collected while its dialog is open, and then never answers.
    document.head.append(input);
    input.click();
  }).finally(() => input.remove());
}

export async function pickFiles(): Promise<Chosen[]> {
  if (!window.showOpenFilePicker) return fromInput(false);
  const picked = await window.showOpenFilePicker({ multiple: true });
  return (await Promise.all(picked.map((handle) => fromHandle(handle)))).flat();
}

export async function pickFolder(): Promise<Chosen[]> {
  return window.showDirectoryPicker ? fromHandle(await window.showDirectoryPicker()) : fromInput(true);
}

export async function takeDropped(transfer: DataTransfer): Promise<Chosen[]> {
  // A drop's items can be read only until its event returns.
  const items = [...transfer.items].filter(({ kind }) => kind === "file");
  const dropped = items.map((item) => ({
    handle: item.getAsFileSystemHandle?.(),
    entry: item.webkitGetAsEntry(),
    file: item.getAsFile(),
  }));
  const chosen: Chosen[] = [];
  for (const { handle, entry, file } of dropped) {
    const writable = await handle;
    if (writable) chosen.push(...(await fromHandle(writable)));
    else if (entry?.isDirectory) chosen.push(...(await fromEntry(entry)));
    else if (file) chosen.push({ path: file.name, file });
  }
  return chosen;
}
