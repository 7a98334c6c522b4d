// Finds the data files of a project. The core says which names count.
import { type FileInfo, type Platform, type Task, wait } from "../../platform/platform.js";
import { encode } from "../../wasm/batch.js";
import type { Paths } from "../paths.js";

/** The search goes from the top down, and stops here. */
export const MAX_FOLDERS = 3000;
const MAX_FILES = 5000;
/** Of the files in a folder that is too large to be one project. */
const MAX_BYTES_IF_PARTIAL = 64 << 20;
const MAX_REMEMBERED_NAMES = 200_000;
/** A slow host lists no more than these by itself, if another process can search. */
const FEW_FOLDERS = 16;
const FEW_ENTRIES = 100;

export interface DataFile {
  path: string;
  /** The reader that it needs. */
  format: string;
  size: number;
  /** Changes with the file, and with SQLite's log beside it. */
  stamp: string;
  modifiedMs: number;
}

export interface Survey {
  files: DataFile[];
  /** Whether a limit left some folders or files out. */
  isPartial: boolean;
  /** How many were searched, and how many names they held. */
  folders: number;
  entries: number;
  /** The folders that could not be listed. */
  unlisted: string[];
}

type Stamped = Pick<FileInfo, "size" | "modifiedMs">;

const slashed = (path: string): string => path.replaceAll("\\", "/");

/** What the core has said of each name. A folder is searched again after every tool call. */
const kindsByName = new Map<string, string>();

export function* kindsOf(platform: Platform, names: readonly string[]): Task<string[]> {
  if (kindsByName.size > MAX_REMEMBERED_NAMES) kindsByName.clear();
  const fresh = names.filter((name) => !kindsByName.has(name));
  if (fresh.length > 0) {
    const runtime = yield* wait(platform.runtime());
    const bytes = encode(fresh.map((name) => `${name}\0`).join(""));
    const kinds = runtime.call(({ bindings }) => bindings.sortNames(bytes)).split(" ");
    for (const [index, name] of fresh.entries()) kindsByName.set(name, kinds[index] ?? "");
  }
  return names.map((name) => kindsByName.get(name) ?? "");
}

/** A name may be a guess, so failing is usual. */
function* fileAt(platform: Platform, path: string): Task<FileInfo | undefined> {
  try {
    const found = yield* wait(platform.stat(path));
    return found?.isFile ? found : undefined;
  } catch {
    return undefined;
  }
}

function* dataFile(platform: Platform, path: string, format: string, found: Stamped): Task<DataFile> {
  const log = format === "sqlite" ? yield* fileAt(platform, `${path}-wal`) : undefined;
  const parts = log?.size ? [found, log] : [found];
  const stamp = parts.map(({ size, modifiedMs }) => `${size}@${Math.floor(modifiedMs)}`).join("+");
  return {
    path,
    format,
    size: found.size + (log?.size ?? 0),
    stamp,
    modifiedMs: Math.max(...parts.map(({ modifiedMs }) => modifiedMs)),
  };
}

/** The data files among `paths`, under their real paths. */
export function* dataFilesAt(platform: Platform, paths: readonly string[]): Task<DataFile[]> {
  const candidates = paths.filter((path) => !path.includes("\0") && !path.startsWith("//"));
  const formats = yield* kindsOf(platform, candidates);
  const files: DataFile[] = [];
  for (const [index, path] of candidates.entries()) {
    const found = formats[index] && (yield* fileAt(platform, path));
    if (found) files.push(yield* dataFile(platform, slashed(found.realPath), formats[index] as string, found));
  }
  return files;
}

/** The `last` search tells how large the project is. */
export function* survey(platform: Platform, paths: Paths, last?: Survey): Task<Survey> {
  const [worktree, start, home, state] = [
    slashed(paths.worktree),
    slashed(paths.start),
    slashed(paths.home),
    slashed(paths.state),
  ];
  // The home and what lies above it are no project: only their own files are read.
  const isProject = !`${home}/`.startsWith(worktree.replace(/\/?$/, "/"));
  const tops = [...new Set([start, worktree])];
  const files: DataFile[] = [];
  const unlisted: string[] = [];
  let [level, visited, listed, isPartial] = [tops, 0, 0, false];
  const wasLarge = last !== undefined && (last.folders > FEW_FOLDERS || last.entries > FEW_ENTRIES);
  let { elsewhere } = platform;
  while (level.length > 0) {
    if (elsewhere && (wasLarge || visited + level.length > FEW_FOLDERS)) {
      const found = yield* wait(elsewhere.search(paths));
      if (found) return found as Survey;
      elsewhere = undefined;
    }
    isPartial ||= visited + level.length > MAX_FOLDERS;
    const folders = level.slice(0, MAX_FOLDERS - visited);
    visited += folders.length;
    level = [];
    for (const [index, entries] of (yield* wait(platform.listFolders(folders))).entries()) {
      const folder = folders[index] as string;
      if (!entries) {
        unlisted.push(folder);
        continue;
      }
      listed += entries.length;
      const kinds = yield* kindsOf(
        platform,
        entries.map(({ name, isFolder }) => (isFolder ? `${name}/` : name)),
      );
      if (kinds.includes("tool") && !tops.includes(folder)) continue;
      for (const [at, entry] of entries.entries()) {
        const kind = kinds[at];
        if (!kind || kind === "tool") continue;
        const path = `${folder}/${entry.name}`;
        if (kind === "searched") {
          if (isProject || (start !== worktree && path.startsWith(start))) {
            if (!tops.includes(path) && path !== state) level.push(path);
          } else isPartial = true;
        } else if (files.length < MAX_FILES) {
          const found = entry.file ?? (yield* fileAt(platform, path));
          if (found) files.push(yield* dataFile(platform, path, kind, found));
        } else isPartial = true;
      }
    }
  }
  let room = MAX_BYTES_IF_PARTIAL;
  const fits = ({ size }: DataFile): boolean => {
    const isKept = size <= room;
    if (isKept) room -= size;
    return isKept;
  };
  return { files: isPartial ? files.filter(fits) : files, isPartial, folders: visited, entries: listed, unlisted };
}
