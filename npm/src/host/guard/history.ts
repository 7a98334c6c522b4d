// What a repository holds already, and so does not count as added: its authors, and the values in its commits.

import type { Task } from "../../platform/platform.js";
import { encode } from "../../wasm/batch.js";
import type { Guard } from "./module.js";
import { PLAIN_DIFF, type Repository } from "./repository.js";
import type { Values } from "./scanner.js";

const AUTHOR_COMMITS = 5000;
/** For values that have been removed since. */
const CHANGE_COMMITS = 200;
/** Git searches for each by itself. */
const MAX_SEARCHED = 500;
/** A shorter value must be a whole word. A longer one may stand between the cells of a binary file. */
const DISTINCT_LENGTH = 8;

const longestLine = (value: string): string =>
  value.split(/\r?\n/).reduce((longest, line) => (line.length > longest.length ? line : longest));

export class History {
  readonly #guard: Guard;
  readonly #repository: Repository;
  readonly #revisions: string[];
  readonly #namedAuthors: string;
  readonly #answers = new Map<string, Uint8Array>();

  /** `revisions` are the commits whose content is excused. */
  constructor(guard: Guard, repository: Repository, revisions: string[], namedAuthors = "") {
    this.#guard = guard;
    this.#repository = repository;
    this.#revisions = revisions;
    this.#namedAuthors = namedAuthors;
  }

  /** Takes what does not count out of the `values` of the file with this `name`. The cheap places come first. */
  *excuse(values: Values, name?: string): Task {
    const revisions = this.#revisions;
    this.#drop(values, encode(this.#namedAuthors));
    yield* this.#dropPrinted(values, ["var", "GIT_AUTHOR_IDENT"]);
    yield* this.#dropPrinted(values, ["log", `-${AUTHOR_COMMITS}`, "--format=%an%n%ae%n%cn%n%ce", "HEAD", "--"]);
    if (revisions.length === 0) return;
    if (name) yield* this.#dropPrinted(values, ["cat-file", "blob", `${revisions[0]}:${name}`]);
    for (const isShort of [false, true]) {
      const lines = [...values.keys()].map(longestLine).filter(({ length }) => length < DISTINCT_LENGTH === isShort);
      if (lines.length === 0) continue;
      const options = ["--no-color", "--no-line-number", "--no-column", "-F", "-h", "-o", isShort ? "-Iw" : "-a"];
      // On standard input, as other users can read a program's arguments.
      const input = `${lines.slice(0, MAX_SEARCHED).join("\n")}\n`;
      const hits = yield* this.#repository.ask(["grep", ...options, "-f", "-", ...revisions, "--"], { input });
      this.#drop(values, encode(hits ?? ""));
    }
    const changes = ["log", `-${CHANGE_COMMITS}`, "-p", ...PLAIN_DIFF, "--format=", "--diff-filter=MD"];
    yield* this.#dropPrinted(values, [...changes, ...revisions, "--"]);
  }

  *#dropPrinted(values: Values, words: string[]): Task {
    if (values.size === 0) return;
    const key = words.join(" ");
    const text = this.#answers.get(key) ?? encode((yield* this.#repository.ask(words)) ?? "");
    this.#answers.set(key, text);
    this.#drop(values, text);
  }

  #drop(values: Values, text: Uint8Array): void {
    if (text.length === 0) return;
    const all = [...values.keys()];
    const lines = encode(JSON.stringify(all.map(longestLine)));
    const found = this.#guard(({ foundIn }) => foundIn(lines, text));
    for (const [index, value] of all.entries()) if (found[index]) values.delete(value);
  }
}
