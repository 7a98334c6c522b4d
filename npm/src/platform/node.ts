import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { homedir } from "node:os";
import { dirname } from "node:path";
import { fileError, PIIRemoverError } from "../errors.js";
import { Runtime } from "../wasm/runtime.js";
import { realPathSync, replaceSync, sleepSync } from "./disk.js";
import { type FolderEntry, isOutOfReach, type Platform } from "./platform.js";

const OWNER_FILE = 0o600;
const OWNER_FOLDER = 0o700;
const PROGRAM_TIMEOUT_MS = 10_000;
const MAX_OUTPUT_BYTES = 64 << 20;

let runtime: Runtime | undefined;

const readAsset = (name: string): Uint8Array<ArrayBuffer> => fs.readFileSync(new URL(name, import.meta.url));

const modules = new Map<string, WebAssembly.Module>();

export function loadModule(name: string): WebAssembly.Module {
  try {
    const module = modules.get(name) ?? new WebAssembly.Module(readAsset(`./${name}.wasm`));
    modules.set(name, module);
    return module;
  } catch {
    throw new PIIRemoverError(`Its ${name}.wasm is missing or damaged. Build or install pii-remover again.`);
  }
}

export function loadRuntime(): Runtime {
  runtime ??= new Runtime(loadModule("core"), (name) => readAsset(`./models/${name}`));
  return runtime;
}

const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException).code;

function ifPresent<T>(action: string, path: string, work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR") return undefined;
    throw fileError(action, path, codeOf(error));
  }
}

function writing(path: string, work: () => void): void {
  try {
    fs.mkdirSync(dirname(path), { recursive: true, mode: OWNER_FOLDER });
    work();
  } catch (error) {
    throw fileError("write", path, codeOf(error));
  }
}

function writeThen(path: string, bytes: Uint8Array, publish: (draft: string) => void): void {
  const draft = `${path}.${crypto.randomUUID()}.tmp`;
  writing(path, () => {
    try {
      fs.writeFileSync(draft, bytes, { mode: OWNER_FILE, flush: true });
      publish(draft);
    } finally {
      fs.rmSync(draft, { force: true });
    }
  });
}

function readStart(path: string, maxBytes: number): Uint8Array {
  const file = fs.openSync(path, "r");
  try {
    const bytes = new Uint8Array(Math.min(maxBytes, fs.fstatSync(file).size));
    return bytes.subarray(0, fs.readSync(file, bytes));
  } finally {
    fs.closeSync(file);
  }
}

function entriesOf(folder: string): FolderEntry[] | undefined {
  try {
    return fs
      .readdirSync(folder, { withFileTypes: true })
      .map((entry) => ({ name: entry.name, isFolder: entry.isDirectory(), isLink: entry.isSymbolicLink() }));
  } catch (error) {
    return isOutOfReach(codeOf(error)) ? [] : undefined;
  }
}

/** Synchronous, but for `fetch`. */
export const nodePlatform: Platform = {
  runtime: loadRuntime,
  module: loadModule,
  env: (name) => process.env[name],
  environment: () =>
    Object.entries(process.env)
      .map(([name, value]) => `${name}=${value}\n`)
      .join(""),
  home: homedir,
  stat: (path) =>
    ifPresent("read", path, () => {
      const found = fs.statSync(path);
      const { size, mtimeMs: modifiedMs, ino, birthtimeMs } = found;
      // A disk gives the number of a deleted folder out again.
      const identity = birthtimeMs > 0 ? `${ino} ${birthtimeMs}` : undefined;
      return { isFile: found.isFile(), realPath: realPathSync(path), size, modifiedMs, identity };
    }),
  read: (path, maxBytes) =>
    ifPresent("read", path, () => (maxBytes ? readStart(path, maxBytes) : fs.readFileSync(path))),
  list: (folder) => ifPresent("read", folder, () => fs.readdirSync(folder)) ?? [],
  listFolders: (folders) => folders.map(entriesOf),
  write: (path, bytes) => writeThen(path, bytes, (draft) => replaceSync(draft, path)),
  create: (path, bytes) =>
    writeThen(path, bytes, (draft) => {
      try {
        fs.linkSync(draft, path);
      } catch (error) {
        if (codeOf(error) !== "EEXIST") throw error;
      }
    }),
  append: (path, text) => writing(path, () => fs.appendFileSync(path, text, { mode: OWNER_FILE })),
  remove: (path) => ifPresent("remove", path, () => fs.unlinkSync(path)),
  exitCode: ([program = "", ...rest], cwd) =>
    spawnSync(program, rest, { cwd, stdio: "ignore", timeout: PROGRAM_TIMEOUT_MS, windowsHide: true }).status ??
    undefined,
  output([program = "", ...rest], cwd, input) {
    const options = { cwd, input, timeout: PROGRAM_TIMEOUT_MS, maxBuffer: MAX_OUTPUT_BYTES, windowsHide: true };
    const { status, stdout, error } = spawnSync(program, rest, { ...options, encoding: "utf8" });
    return error || status === null ? undefined : { exitCode: status, stdout };
  },
  sleep: sleepSync,
  async fetch(url, { headers, body, timeoutMs }) {
    const method = body === undefined ? "GET" : "POST";
    const response = await fetch(url, {
      method,
      headers,
      body,
      redirect: "error",
      signal: AbortSignal.timeout(timeoutMs),
    });
    return { status: response.status, text: await response.text() };
  },
};
