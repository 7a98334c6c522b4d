// Finds the files that a program would read, and the private values in those that it would send.

import { type Task, wait } from "../../platform/platform.js";
import { kindsOf, MAX_FOLDERS } from "../../state/sources/survey.js";
import { encode } from "../../wasm/batch.js";
import type { Holding, Reading } from "./module.js";
import { type Find, find, holdingsOf, type Scanner } from "./scanner.js";

const WILDCARD = /[*?[{]/;
/** As in `{data/a.csv,b.csv}`. */
const PATH_CHOICES = /^([^{]*)\{([^{}]*\/[^{}]*)\}(.*)$/;
/** They are sent too, but hold nothing of the project's own that the rest would not show. */
const PASSED_OVER = new Set([".git", "node_modules", ".venv", "venv", "site-packages", "__pycache__"]);

export interface Files {
  /** Each path with whether the command names it, and not only a folder above it. */
  paths: Map<string, boolean>;
  /** Folders that could not be searched. */
  gaps: string[];
}

function fitting({ guard }: Scanner, pattern: string, names: readonly string[]): string[] {
  const fits = guard(({ fitting }) => fitting(pattern, encode(names.map((name) => `${name}\0`).join(""))));
  return names.filter((_, index) => fits[index]);
}

/** The paths that the shell makes of a pattern. */
function* expanded(scanner: Scanner, pattern: string): Task<string[]> {
  const [, start, choices, end] = PATH_CHOICES.exec(pattern) ?? [];
  if (choices !== undefined && !(yield* find(scanner.platform, pattern))) {
    const all: string[] = [];
    // A second pair of braces is left to the match of names.
    for (const choice of choices.split(",")) all.push(...(yield* matching(scanner, `${start}${choice}${end}`)));
    return all;
  }
  return yield* matching(scanner, pattern);
}

function* matching(scanner: Scanner, pattern: string): Task<string[]> {
  const parts = pattern.split("/");
  const first = parts.findIndex((part) => WILDCARD.test(part));
  if (first < 0 || (yield* find(scanner.platform, pattern))) return [pattern];
  let paths = [parts.slice(0, first).join("/")];
  for (const part of parts.slice(first)) {
    const folders = paths.slice(0, MAX_FOLDERS);
    const listings = yield* wait(scanner.platform.listFolders(folders.map((folder) => `${folder}/`)));
    paths = folders.flatMap((folder, index) => {
      const names = (listings[index] ?? []).map(({ name }) => name);
      const visible = names.filter((name) => !name.startsWith(".") || !/^[*?[]/.test(part));
      return fitting(scanner, part, visible).map((name) => `${folder}/${name}`);
    });
  }
  return paths;
}

/** A pattern may name an entry, or the last few steps of its path. */
function without(scanner: Scanner, paths: string[], excluded: readonly string[]): string[] {
  let kept = paths;
  for (const written of excluded) {
    const pattern = written.replace(/^(\.?\/|\*+\/)+|(\/\**)+$/g, "");
    const steps = pattern.split("/").length;
    const ends = kept.map((path) => path.split("/").slice(-steps).join("/"));
    const dropped = new Set(fitting(scanner, pattern, ends));
    kept = kept.filter((_, index) => !dropped.has(ends[index] as string));
  }
  return kept;
}

function* addTree(scanner: Scanner, top: string, { excluded, names }: Reading, files: Files): Task {
  let [level, visited] = [[top], 0];
  while (level.length > 0) {
    visited += level.length;
    if (visited > MAX_FOLDERS) return void files.gaps.push(top);
    const listings = yield* wait(scanner.platform.listFolders(level));
    const [folders, entries]: [string[], string[]] = [[], []];
    for (const [index, folder] of level.entries()) {
      const listing = listings[index];
      if (!listing) files.gaps.push(folder);
      const fit = new Set(names.flatMap((name) => fitting(scanner, name, listing?.map(({ name }) => name) ?? [])));
      for (const { name, isFolder } of listing ?? []) {
        if (isFolder && !PASSED_OVER.has(name)) folders.push(`${folder}/${name}`);
        if (!isFolder && (names.length === 0 || fit.has(name))) entries.push(`${folder}/${name}`);
      }
    }
    for (const path of without(scanner, entries, excluded)) if (!files.paths.has(path)) files.paths.set(path, false);
    level = without(scanner, folders, excluded);
  }
}

export function* filesOf(scanner: Scanner, readings: readonly Reading[]): Task<Files> {
  const files: Files = { paths: new Map(), gaps: [] };
  for (const reading of readings) {
    for (const path of without(scanner, yield* expanded(scanner, reading.path), reading.excluded)) {
      const found = yield* find(scanner.platform, path);
      if (found?.isFile) files.paths.set(path, true);
      else if (found && reading.isTree) yield* addTree(scanner, path, reading, files);
    }
  }
  return files;
}

/** Data files come first, in case the time does not suffice for all. */
export function* likeliestFirst({ platform }: Scanner, paths: readonly string[]): Task<string[]> {
  const kinds = yield* kindsOf(platform, paths);
  return [...paths.filter((_, index) => kinds[index]), ...paths.filter((_, index) => !kinds[index])];
}

export function* privateInSent(scanner: Scanner, readings: readonly Reading[]): Task<Holding[]> {
  const { paths, gaps } = yield* filesOf(scanner, readings);
  const finds: [string, Find][] = gaps.map((folder) => [scanner.nameOf(folder), { values: new Map(), hasGap: true }]);
  for (const path of yield* likeliestFirst(scanner, [...paths.keys()])) {
    finds.push([scanner.nameOf(path), yield* scanner.file(path, { takesGuesses: paths.get(path) === true })]);
  }
  return holdingsOf(finds);
}
