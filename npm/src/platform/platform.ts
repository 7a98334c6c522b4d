import type { Runtime } from "../wasm/runtime.js";

type Result<T> = T | Promise<T>;

export interface FileInfo {
  isFile: boolean;
  /** With links resolved. */
  realPath: string;
  size: number;
  modifiedMs: number;
  /** Stays the same when it is renamed, where the host tells. */
  identity?: string;
}

export interface FolderEntry {
  name: string;
  /** A link to a folder is none. */
  isFolder: boolean;
  isLink: boolean;
  /** Where the listing tells it at no cost. */
  file?: Pick<FileInfo, "size" | "modifiedMs">;
}

/** For a host in which the core is slow: a way to find and index data files in another process. */
export interface Elsewhere {
  /** Less than this is indexed sooner than a process starts. */
  worthBytes: number;
  /** The largest file that the host has time for itself. */
  maxOwnBytes: number;
  /** Fills the project's cache if it can. */
  index(directory: string): Promise<void>;
  /** What `survey` gives for these paths, if it can be had. */
  search(paths: object): Promise<unknown>;
}

/**
 * All the I/O that shared code needs, since the Claude Code mod has no Node. Failures throw a `PIIRemoverError`.
 * What is written is its owner's alone, and its folders are made as needed.
 */
export interface Platform {
  runtime(): Result<Runtime>;
  /** A WASM module that is loaded only when needed. */
  module(name: "guard" | "readers" | "documents" | "jobs"): Result<WebAssembly.Module>;
  env(name: string): Result<string | undefined>;
  /** Lines of `NAME=value`; `undefined` if they cannot be listed. */
  environment(): Result<string | undefined>;
  elsewhere?: Elsewhere;
  home(): Result<string>;
  /** `undefined` if there is no such path. */
  stat(path: string): Result<FileInfo | undefined>;
  /** The first `maxBytes` at most; `undefined` if there is no such file. */
  read(path: string, maxBytes?: number): Result<Uint8Array | undefined>;
  /** Names; none if there is no such folder. */
  list(folder: string): Result<string[]>;
  /** The entries of each; `undefined` for one that cannot be listed, unless it `isOutOfReach`. */
  listFolders(folders: readonly string[]): Result<(FolderEntry[] | undefined)[]>;
  /** A reader sees all of it or none. */
  write(path: string, bytes: Uint8Array): Result<void>;
  /** Leaves a file that exists as it is, even against a racing process. */
  create(path: string, bytes: Uint8Array): Result<void>;
  append(path: string, text: string): Result<void>;
  /** A missing file is no error. */
  remove(path: string): Result<void>;
  /** Runs a program without a shell; `undefined` if it cannot be started or does not end in time. */
  exitCode(argv: string[], folder: string): Result<number | undefined>;
  /** Like `exitCode`, with what the program printed; `undefined` too if that is more than the host can take. */
  output(argv: string[], folder: string, input?: string): Result<{ exitCode: number; stdout: string } | undefined>;
  sleep(milliseconds: number): Result<void>;
  /** Rejects when there is no whole answer in time. Follows no redirect. */
  fetch(url: string, request: HttpRequest): Promise<{ status: number; text: string }>;
}

/** Whether a folder that fails with this code is missing, or closed to the agent as it is to us. */
export const isOutOfReach = (code?: string): boolean =>
  ["ENOENT", "ENOTDIR", "EACCES", "ELOOP", "ENAMETOOLONG"].includes(code ?? "");

export interface HttpRequest {
  headers: Record<string, string>;
  /** With a body it is a POST. */
  body?: string;
  timeoutMs: number;
}

/** Work on a platform, written once: the library runs it synchronously, and the hosts await it. */
export type Task<T = void> = Generator<unknown, T, unknown>;

export function* wait<T>(result: Result<T>): Task<T> {
  return (yield result) as T;
}

/** Runs a task for as long as the platform answers at once. */
function start<T>(task: Task<T>): Result<T> {
  let step = task.next();
  while (!step.done && !isPending(step.value)) step = task.next(step.value);
  return step.done ? step.value : finish(task, step);
}

const isPending = (value: unknown): boolean => typeof (value as PromiseLike<unknown> | undefined)?.then === "function";

async function finish<T>(task: Task<T>, first: IteratorResult<unknown, T>): Promise<T> {
  let step = first;
  while (!step.done) {
    step = await Promise.resolve(step.value).then(
      (value) => task.next(value),
      (error: unknown) => task.throw(error),
    );
  }
  return step.value;
}

/** Where the platform is asynchronous, they wait side by side. */
function* outcomesOf<T>(tasks: readonly Task<T>[]): Task<(T | Failure)[]> {
  const results = tasks.map((task) => {
    try {
      return start(task);
    } catch (error) {
      return new Failure(error);
    }
  });
  if (!results.some(isPending)) return results as (T | Failure)[];
  return yield* wait(
    Promise.all(results.map((result) => Promise.resolve(result).catch((error) => new Failure(error)))),
  );
}

/** All have ended by the time that a failure is thrown. */
export function* together<T extends unknown[]>(...tasks: { [K in keyof T]: Task<T[K]> }): Task<T> {
  const outcomes = yield* outcomesOf<unknown>(tasks);
  for (const outcome of outcomes) if (outcome instanceof Failure) throw outcome.error;
  return outcomes as T;
}

/** The first that gives something. All run together, and the failure of a later one does not count. */
export function* firstOf<T>(tasks: readonly Task<T | undefined>[]): Task<T | undefined> {
  const first = (yield* outcomesOf(tasks)).find((outcome) => outcome !== undefined);
  if (first instanceof Failure) throw first.error;
  return first;
}

class Failure {
  readonly error: unknown;

  constructor(error: unknown) {
    this.error = error;
  }
}

export function runSync<T>(task: Task<T>): T {
  let step = task.next();
  while (!step.done) step = task.next(step.value);
  return step.value;
}

export const runAsync = async <T>(task: Task<T>): Promise<T> => finish(task, task.next());

export function* readText(platform: Platform, path: string, maxBytes?: number): Task<string | undefined> {
  const bytes = yield* wait(platform.read(path, maxBytes));
  return bytes && new TextDecoder().decode(bytes);
}
