// Keeps what goes out to a provider, each message once.
import { asRefusal } from "../../errors.js";
import type { Config } from "../../generated/config.js";
import { runAsync, type Task, wait } from "../../platform/platform.js";
import { DAY_MS, MAX_SMALL_FILES, MEGABYTE, SentFiles } from "../../state/sent.js";
import type { Loaded, Workspace } from "../../state/workspace.js";
import type { Destination } from "../history.js";
import { conversationKey, digestOf, type Header, requestsIn, sealRequest } from "./format.js";
import { type Part, type Parts, partsOf, withoutBinary, withoutCacheMark } from "./parts.js";

/** A conversation's requests alternate with those of subagents and for titles. */
const RECENT_REQUESTS = 4;
const RECENT_CONVERSATIONS = 16;
/** The limits are checked again when this share of the size has been written, or after this time. */
const UNCHECKED_SHARE = 0.02;
const UNCHECKED_MS = 60 * 60 * 1000;
/** Requests that name no conversation form one for a day, or until they fill this share of the size. */
const UNNAMED_SHARE = 0.1;

/** What is stored of one conversation. */
interface Stored {
  /** By provider. */
  ids: Map<string, Set<string>>;
  /** If it is gone, the conversation may have been deleted. */
  lastFile?: string;
  writes: number;
}

function remember<T>(map: Map<string, T>, key: string, value: T, most: number): void {
  map.delete(key);
  map.set(key, value);
  if (map.size > most) map.delete(map.keys().next().value as string);
}

function idsFor({ ids }: Stored, provider: string): Set<string> {
  const own = ids.get(provider) ?? new Set();
  ids.set(provider, own);
  return own;
}

export const isRecording = ({ sent, vault }: Config): boolean => sent.enabled && vault.persist;

export class SentLog {
  readonly #workspace: Workspace;
  readonly #refresh: () => Promise<unknown>;
  readonly #stored = new Map<string, Stored>();
  readonly #lastRequests = new Map<string, string>();
  #recent: Parts[] = [];
  #checked = { time: 0, bytesSince: 0 };
  #unnamed = { id: "", time: 0, bytes: 0 };
  #queue: Promise<void> = Promise.resolve();

  constructor(workspace: Workspace, refresh: () => Promise<unknown>) {
    this.#workspace = workspace;
    this.#refresh = refresh;
  }

  /** The body of the conversation's latest request, if this process sent it. */
  lastRequest(conversation: string): string | undefined {
    return this.#lastRequests.get(conversation);
  }

  /**
   * For a body as it goes out, while the provider is waited for. A failure only warns, as the request is on its way.
   * `isAside` tells a request such as one for a title from those of the user's turn.
   */
  record(body: string, destination: Destination, isAside = false): Promise<void> {
    const { conversation } = destination;
    if (conversation && !isAside) remember(this.#lastRequests, conversation, body, RECENT_REQUESTS);
    const time = Date.now();
    this.#queue = this.#queue
      .then(() => (body ? runAsync(this.#store(body, destination, time)) : undefined))
      .catch((error: unknown) =>
        this.#workspace.warn(`a request is missing from \`pii-remover sent\`. ${asRefusal(error).reason}`),
      );
    return this.#queue;
  }

  /** Anew after each wait, as a changed config replaces the core. */
  get #loaded(): Loaded {
    return this.#workspace.loaded as Loaded;
  }

  *#store(body: string, { url, conversation }: Destination, time: number): Task {
    const isBypassed = yield* this.#workspace.isBypassed();
    // Otherwise masking has just caught up with the disk.
    if (isBypassed || !this.#workspace.loaded) yield* wait(this.#refresh());
    const { project, state } = yield* this.#workspace.paths();
    const files = new SentFiles(this.#workspace.platform, state);
    const { config } = this.#loaded;
    if (!isRecording(config)) return this.#isCheckDue() ? void (yield* this.#prune(files)) : undefined;

    const key = conversationKey(this.#loaded.core, project, conversation || this.#unnamedId(time));
    const stored = yield* this.#catchUp(files, key);
    const provider = url.match(/\/\/(?:[^/?#]*@)?([^/?#]*)/)?.[1] ?? "";
    const ids = idsFor(stored, provider);
    const request = partsOf(body, this.#recent);
    this.#recent = [request, ...this.#recent.slice(0, RECENT_REQUESTS - 1)];
    const news = this.#newsIn(request, ids).map(([id, { member, json }]) => ({
      id,
      member,
      json: withoutBinary(json),
    }));
    const parts: Header["parts"] = news.map(({ id, member, json }) => [id, member, json.length]);
    const header = {
      time,
      project,
      conversation,
      provider,
      isBypassed,
      offersTools: Boolean(request.get("tools")?.length),
      parts,
    };
    const bytes = sealRequest(this.#loaded.core, header, news.map(({ json }) => json).join(""));
    stored.lastFile = yield* files.write(key, time, bytes);
    for (const { id } of news) ids.add(id);
    stored.writes++;
    this.#checked.bytesSince += bytes.length;
    if (!conversation) this.#unnamed.bytes += bytes.length;
  }

  /** A part's id is its digest, and the how-manyth like it it is in the request. */
  #newsIn(parts: Parts, ids: ReadonlySet<string>): [id: string, part: Part][] {
    const { core } = this.#loaded;
    const counts = new Map<string, number>();
    const news: [string, Part][] = [];
    for (const part of [...parts.values()].flat()) {
      part.digest ??= digestOf(core, `${part.member} ${withoutCacheMark(part.json)}`);
      const count = counts.get(part.digest) ?? 0;
      counts.set(part.digest, count + 1);
      const id = count === 0 ? part.digest : `${part.digest} ${count}`;
      if (!ids.has(id)) news.push([id, part]);
    }
    return news;
  }

  #unnamedId(time: number): string {
    const { time: start, bytes } = this.#unnamed;
    if (time - start > DAY_MS || bytes > this.#loaded.config.sent.megabytes * MEGABYTE * UNNAMED_SHARE) {
      this.#unnamed = { id: crypto.randomUUID(), time, bytes: 0 };
    }
    return this.#unnamed.id;
  }

  #isCheckDue(): boolean {
    const { time, bytesSince } = this.#checked;
    const limit = this.#loaded.config.sent.megabytes * MEGABYTE;
    return Date.now() - time > UNCHECKED_MS || bytesSince > limit * UNCHECKED_SHARE;
  }

  *#prune(files: SentFiles): ReturnType<SentFiles["prune"]> {
    const listing = yield* files.prune(this.#loaded.config.sent);
    this.#checked = { time: Date.now(), bytesSince: 0 };
    return listing;
  }

  /** For most requests this is one look at a file. */
  *#catchUp(files: SentFiles, key: string): Task<Stored> {
    let stored = this.#stored.get(key);
    const isQuiet = stored && stored.writes < MAX_SMALL_FILES && !this.#isCheckDue();
    if (!stored?.lastFile || !isQuiet || !(yield* files.has(stored.lastFile))) {
      const own = (yield* this.#prune(files)).get(key) ?? [];
      const lastFile = stored?.lastFile;
      if (!stored || !own.some(({ pieces }) => pieces[0] === lastFile)) {
        stored = { ids: new Map(), writes: 0 };
        for (const file of yield* files.read(key, own)) {
          for (const request of requestsIn(this.#loaded.core, file)) {
            for (const [id] of request?.parts ?? []) idsFor(stored, request?.provider ?? "").add(id);
          }
        }
      }
      yield* files.join(key, own);
      stored.writes = 0;
    }
    remember(this.#stored, key, stored, RECENT_CONVERSATIONS);
    return stored;
  }
}
