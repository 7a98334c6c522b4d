// Keeps an engine's index in step with the project's data files and the process's environment.
import { asRefusal } from "../../errors.js";
import type { Engine } from "../../generated/bindings.js";
import { BUILD } from "../../generated/build.js";
import type { Category, Config } from "../../generated/config.js";
import { type Platform, type Task, together, wait } from "../../platform/platform.js";
import type { Core } from "../../wasm/core.js";
import { type Moment, NEVER, now } from "../moments.js";
import { type Paths, resolvePath } from "../paths.js";
import { Cache } from "./cache.js";
import { type Choices, type FileChoice, nameOf, readChoices, readNamed, writeNamed } from "./choices.js";
import { readContent, sheetsOf } from "./reading.js";
import { type DataFile, dataFilesAt, type Survey, survey } from "./survey.js";
import { matching } from "./wildcards.js";

const MIB = 1 << 20;
const MAX_FILE_BYTES = 256 * MIB;
/** It is parsed whole, which takes many times its size. */
const MAX_JSON_BYTES = 128 * MIB;
const MAX_TOTAL_BYTES = 1024 * MIB;
/** Of the files that only calls have named. Each is looked at before every request, so fewer outlast the process. */
const MAX_NAMED = 1000;
const MAX_NAMED_STORED = 200;
/** Less is done before a line of progress could be read. */
const LONG_WORK_BYTES = 4 * MIB;
/** Between two tool calls, more folders are searched again only after some times as long as a search takes. */
const MANY_FOLDERS = 40;
const REST_FACTOR = 4;
/** A file's time moves in steps, so a write within this long after the last may not show in it. */
const CLOCK_STEP_MS = 20;
const ENVIRONMENT = "environment";
const ENVIRONMENT_FAULT = "The variables could not be listed. Put `printenv` on the PATH, and start again.";
const FOLDER_FAULT = "The folder could not be listed, so a data file in it is read only once a call names it.";

export interface Summary {
  columns: { name: string; category: Category | null; count: number }[];
  /** Why it could not be read, and the remedy. */
  fault?: string | null;
}

/** It holds no value. */
export interface SourceReport extends Summary {
  /** Within the project, or else the whole path. */
  name: string;
  isExcluded: boolean;
}

export interface Setting {
  paths: Paths;
  config: Config;
  core: Core;
  /** Told of long work, and with `undefined` of its end. */
  onProgress: (message?: string) => unknown;
}

interface Wanted extends DataFile {
  name: string;
  choice: FileChoice;
  /** The limit that it is past. */
  fault?: string;
  /** Stands for all that its index depends on. */
  version: string;
}

export class Sources {
  readonly #platform: Platform;
  /** A new config, or a trap, brings an engine that knows nothing. */
  #engine: Engine | undefined;
  #known = new Map<string, SourceReport & { stamp: string; version?: string }>();
  /** What could not even be listed. */
  #gaps: SourceReport[] = [];
  #named: string[] = [];
  #searchedAt = NEVER;
  #restsUntil = 0;
  #lastSurvey: Survey | undefined;
  #hasManyFolders = false;

  constructor(platform: Platform) {
    this.#platform = platform;
  }

  /** As of the last `learn`. */
  get reports(): SourceReport[] {
    return [...this.#known.values(), ...this.#gaps].map(({ name, columns, fault, isExcluded }) => ({
      name,
      columns,
      fault,
      isExcluded,
    }));
  }

  /** Whether the last search left folders or files out. */
  get isPartial(): boolean {
    return this.#lastSurvey?.isPartial ?? false;
  }

  get hasSearched(): boolean {
    return this.#engine !== undefined;
  }

  /** Makes the next `learn` search, however recent the last was. */
  expire(): void {
    [this.#searchedAt, this.#restsUntil] = [NEVER, 0];
  }

  /**
   * Adds the data files at these paths, wherever they lie, and learns. A path may hold `*`. Returns what is known of
   * them, or `undefined` if they are too many or cannot all be found.
   */
  *learnNamed(setting: Setting, patterns: readonly string[]): Task<SourceReport[] | undefined> {
    const { paths, config } = setting;
    yield* this.learn(setting);
    const names = new Set<string>();
    for (const pattern of patterns) {
      const matches = yield* matching(this.#platform, pattern, paths.worktree);
      if (!matches) return undefined;
      const unknown = matches.filter((path) => !this.#known.has(nameOf(paths, path)));
      if (unknown.length > MAX_NAMED) return undefined;
      for (const { path } of yield* dataFilesAt(this.#platform, matches)) names.add(nameOf(paths, path));
    }
    const earlier = new Set(this.#named);
    const named = [...names].filter((name) => earlier.has(name) || !this.#known.has(name));
    if (named.length > MAX_NAMED) return undefined;
    this.#named = [...new Set([...named, ...earlier])].slice(0, MAX_NAMED);
    if (named.some((name) => !this.#known.has(name))) {
      if (config.vault.persist) yield* writeNamed(this.#platform, paths, this.#named.slice(0, MAX_NAMED_STORED));
      this.expire();
      yield* this.learn(setting);
    }
    return [...names].flatMap((name) => this.#known.get(name) ?? []);
  }

  /** Returns whether it has searched. */
  *learn(setting: Setting, askedAt: Moment = now()): Task<boolean> {
    const { core } = setting;
    const engine = core.call((live) => live);
    if (engine === this.#engine && (this.#searchedAt > askedAt || Date.now() < this.#restsUntil)) return false;
    this.expire();
    if (engine !== this.#engine) this.#known.clear();

    const [began, started] = [now(), Date.now()];
    const [choices, stored, found] = yield* together(
      readChoices(this.#platform, setting.paths),
      setting.config.vault.persist ? readNamed(this.#platform, setting.paths) : wait<string[]>([]),
      survey(this.#platform, setting.paths, this.#lastSurvey),
    );
    this.#named = [...new Set([...this.#named, ...stored])].slice(0, MAX_NAMED);
    const wanted = yield* this.#choose(setting.paths, choices, found);
    const searchMs = Date.now() - started;
    yield* this.#learnEnvironment(core, choices);
    for (const name of this.#known.keys()) {
      if (wanted.has(name) || name === ENVIRONMENT) continue;
      this.#known.delete(name);
      core.call((live) => live.dropSource(name));
    }
    const stale = [...wanted.values()].filter(({ name, stamp }) => this.#known.get(name)?.stamp !== stamp);
    if (stale.length > 0) yield* this.#index(setting, stale);
    this.#engine = engine;
    // A file that crashed the core is known as unreadable by now, but the new engine lacks the others.
    if (engine !== core.call((live) => live)) return yield* this.#learnAfterTrap(setting);
    this.#searchedAt = began;
    this.#restsUntil = this.#hasManyFolders ? Date.now() + REST_FACTOR * searchMs : 0;
    return true;
  }

  *#learnAfterTrap(setting: Setting): Task<boolean> {
    for (const [name, { fault }] of this.#known) if (!fault) this.#known.delete(name);
    this.#engine = setting.core.call((live) => live);
    this.expire();
    return yield* this.learn(setting);
  }

  *#choose(paths: Paths, choices: Choices, found: Survey): Task<Map<string, Omit<Wanted, "version">>> {
    const platform = this.#platform;
    const others = [...Object.keys(choices), ...this.#named].map((name) => resolvePath(paths.worktree, name));
    const { files, folders, unlisted } = found;
    this.#lastSurvey = found;
    this.#hasManyFolders = folders + others.length > MANY_FOLDERS;
    this.#gaps = unlisted.map((folder) => gap(nameOf(paths, folder), FOLDER_FAULT, choices));

    const wanted = new Map<string, Omit<Wanted, "version">>();
    let room = MAX_TOTAL_BYTES;
    for (const file of [...(yield* dataFilesAt(platform, others)), ...files]) {
      const name = nameOf(paths, file.path);
      if (wanted.has(name)) continue;
      const choice = (Object.hasOwn(choices, name) && choices[name]) || {};
      const fault = choice.isExcluded ? undefined : sizeFault(file, room);
      if (!fault && !choice.isExcluded) room -= file.size;
      wanted.set(name, { ...file, name, choice, fault, stamp: `${file.stamp} ${JSON.stringify(choice)} ${fault}` });
    }
    return wanted;
  }

  *#learnEnvironment(core: Core, choices: Choices): Task {
    const variables = yield* wait(this.#platform.environment());
    if (variables === undefined) this.#gaps.push(gap(ENVIRONMENT, ENVIRONMENT_FAULT, choices));
    if (variables === undefined || this.#known.get(ENVIRONMENT)?.stamp === variables) return;
    const bytes = new TextEncoder().encode(variables);
    const summary = core.call((engine) => engine.indexEnvironment(ENVIRONMENT, bytes)) as Summary;
    this.#known.set(ENVIRONMENT, { ...summary, name: ENVIRONMENT, isExcluded: false, stamp: variables });
  }

  *#index(setting: Setting, stale: Omit<Wanted, "version">[]): Task {
    const { paths, config, core, onProgress } = setting;
    const basis = JSON.stringify([BUILD, config.detection]);
    const versionOf = ({ name, stamp }: Omit<Wanted, "version">): string =>
      core.runtime.call(({ bindings }) => bindings.fingerprint(`${basis} ${name} ${stamp}`));
    const cache = config.vault.persist ? new Cache(this.#platform, paths.indexes) : undefined;
    let open: Wanted[] = [];
    for (const file of stale.map((file) => ({ ...file, version: versionOf(file) }))) {
      if (file.choice.isExcluded) core.call((engine) => engine.dropSource(file.name));
      if (file.choice.isExcluded || file.fault) this.#note(file, { columns: [], fault: file.fault });
      else open.push(file);
    }
    if (cache) open = yield* this.#load(core, cache, open);

    const size = open.reduce((sum, file) => sum + file.size, 0);
    const { elsewhere } = this.#platform;
    const isLong = size >= (elsewhere?.worthBytes ?? LONG_WORK_BYTES) || open.length > 200;
    try {
      if (isLong && cache && elsewhere) {
        yield* wait(onProgress(progressText(open, 0)));
        yield* wait(elsewhere.index(paths.start));
        open = yield* this.#load(core, cache, open);
      }
      for (const [index, file] of open.entries()) {
        if (isLong && (index % 100 === 0 || file.size >= MIB)) yield* wait(onProgress(progressText(open, index)));
        this.#note(file, yield* this.#read(core, cache, file));
      }
    } finally {
      if (isLong) yield* wait(onProgress());
    }
    if (cache) yield* cache.close(new Set([...this.#known.values()].flatMap(({ version }) => version ?? [])));
  }

  /** Returns the files that the cache lacks. */
  *#load(core: Core, cache: Cache, files: readonly Wanted[]): Task<Wanted[]> {
    yield* cache.open();
    const missing: Wanted[] = [];
    for (const file of files) {
      const bytes = yield* cache.get(file.version);
      const summary = bytes && (core.call((engine) => engine.loadSource(file.name, bytes)) as Summary | undefined);
      if (summary) this.#note(file, summary);
      else missing.push(file);
    }
    return missing;
  }

  *#read(
    core: Core,
    cache: Cache | undefined,
    { path, name, format, size, modifiedMs, choice, version }: Wanted,
  ): Task<Summary> {
    if (size > (this.#platform.elsewhere?.maxOwnBytes ?? size)) {
      const remedy = cache ? "Put Node on the PATH, or run `pii-remover sources`" : "Turn vault.persist on";
      return { columns: [], fault: `It is too large to read inside this host. ${remedy}.` };
    }
    const readers = yield* wait(this.#platform.module("readers"));
    if (Math.abs(Date.now() - modifiedMs) < CLOCK_STEP_MS) yield* wait(this.#platform.sleep(CLOCK_STEP_MS));
    let isAboutContent = false;
    try {
      const content = yield* readContent(this.#platform, path, format);
      isAboutContent = true;
      const sheets = sheetsOf(readers, format, content);
      const [summary, bytes] = core.call((engine) => engine.indexSource(name, sheets, choice, Boolean(cache)));
      if (cache && bytes) yield* cache.put(version, bytes);
      return summary as Summary;
    } catch (error) {
      const fault = asRefusal(error).reason;
      // A permission can be mended without a change to the file.
      if (cache && isAboutContent)
        yield* cache.put(
          version,
          core.call((engine) => engine.unreadableSource(fault)),
        );
      return { columns: [], fault };
    }
  }

  #note({ name, stamp, version, choice }: Wanted, summary: Summary): void {
    this.#known.set(name, { ...summary, name, stamp, version, isExcluded: Boolean(choice.isExcluded) });
  }
}

function gap(name: string, fault: string, choices: Choices): SourceReport {
  const isExcluded = Boolean(choices[name]?.isExcluded);
  return { name, columns: [], isExcluded, fault: isExcluded ? undefined : fault };
}

function sizeFault({ size, format }: DataFile, room: number): string | undefined {
  const limit = format === "json" ? MAX_JSON_BYTES : MAX_FILE_BYTES;
  if (size > limit) return `It is larger than the limit of ${limit / MIB} MiB. Split it.`;
  return size > room
    ? "The project's data files pass the limit of 1 GiB. Exclude those that are not private."
    : undefined;
}

function progressText(files: readonly Wanted[], index: number): string {
  const megabytes = Math.ceil(files.slice(index).reduce((sum, { size }) => sum + size, 0) / MIB);
  return `reading data file ${index + 1} of ${files.length}, ${megabytes} MB to go`;
}
