import { asRefusal } from "../errors.js";
import type { Config } from "../generated/config.js";
import { runAsync, type Task, together, wait } from "../platform/platform.js";
import { type Moment, NEVER, now } from "../state/moments.js";
import type { Counts, Loaded, Workspace } from "../state/workspace.js";
import { encode, type Origin } from "../wasm/batch.js";
import type { Core } from "../wasm/core.js";
import { maskRequest, maskTrees, type Recipient, restoreTrees } from "../wasm/operations.js";
import { Forest, type Tree } from "../wasm/tree.js";
import { type AllowScope, allowValue } from "./allow.js";
import { audit } from "./audit.js";
import { consultBackend } from "./backend.js";
import { type CallVerdict, restoreCall, type ToolCall } from "./call.js";
import type { VaultEntry } from "./entries.js";
import { markExcerpts, type ToolResult } from "./excerpt.js";
import { Consent } from "./guard/consent.js";
import { type Destination, recipientOf, warnOfLateValues } from "./history.js";
import { type Ask, type MediaReport, ReleaseQuestions, warnOfMedia, withAttachments } from "./media.js";
import { type Excerpt, excerptOf } from "./media-files.js";
import { SentLog } from "./sent/log.js";
import { type Conversation, maskConversation } from "./sent-turns.js";

export type { Destination, Recipient };

type Work<T> = (loaded: Loaded, askedAt: Moment) => Task<T>;

/** A document beyond it is refused by the core, which names the limit. */
const MAX_FILE_BYTES = 33 * 1024 * 1024;
/** A request that follows its last message this soon shares the look at the disk that was taken for that message. */
const SHARED_LOOK_MS = 250;

function noteFresh(core: Core, value: unknown): void {
  const batch = new Forest([{ value, origin: "plain" }]).batch.encode();
  core.call((engine) => engine.noteFresh(...batch));
}

/**
 * What a host needs, for one project. Making one cannot fail. Each method first catches up with the disk, saves
 * before it returns, and rejects with a `PIIRemoverError` that the host must turn into a refusal.
 */
export class Session {
  readonly workspace: Workspace;
  /** Told of the values that have just entered the vault. */
  onLearned: (counts: Counts) => void = () => {};
  readonly sent: SentLog;
  /** Set by a host that can ask the user about an attachment or a tool call. */
  ask: Ask | undefined;
  readonly #questions: ReleaseQuestions;
  readonly #consent: Consent;
  #queue: Promise<unknown> = Promise.resolve();
  /** Those of the requests that have been masked but have not yet left. */
  readonly #lateSearches: (() => unknown)[] = [];
  #lastFresh: { askedAt: Moment; time: number } | undefined;

  constructor(workspace: Workspace) {
    this.workspace = workspace;
    this.sent = new SentLog(workspace, () => this.config());
    this.#questions = new ReleaseQuestions(workspace);
    this.#consent = new Consent(workspace);
  }

  /** Runs one task at a time, so that none sees a vault that another has changed but not saved. Not re-entrant. */
  run<T>(work: Work<T>, askedAt: Moment = now()): Promise<T> {
    const result = this.#queue.then(() => runAsync(this.#transaction(work, askedAt)));
    this.#queue = result.catch(() => {});
    return result.catch((error: unknown) => Promise.reject(asRefusal(error)));
  }

  /** Like `run`, for work without I/O. */
  use<T>(work: (loaded: Loaded) => T): Promise<T> {
    return this.run(function* (loaded) {
      return (yield work(loaded)) as T;
    });
  }

  config(): Promise<Config> {
    return this.use(({ config }) => config);
  }

  isBypassed(): Promise<boolean> {
    return runAsync(this.workspace.isBypassed());
  }

  /** Rejects if a new value would be refused, as the vault is full or cannot be written. */
  checkStorage(): Promise<void> {
    const { workspace } = this;
    return this.run(function* ({ core, config }) {
      core.call((engine) => engine.checkRoom());
      if (!config.vault.persist) return;
      const probe = `${(yield* workspace.paths()).vault}/probe.${crypto.randomUUID()}.tmp`;
      yield* wait(workspace.platform.write(probe, new Uint8Array(1)));
      yield* wait(workspace.platform.remove(probe));
    });
  }

  entries(): Promise<VaultEntry[]> {
    return this.use(({ core }) => core.call((engine) => engine.entries()));
  }

  /** Stops masking a value, or the one behind a placeholder, by adding it to the user's config. */
  async allow(valueOrPlaceholder: string, scope: AllowScope = "everywhere"): Promise<void> {
    const value = await this.restore(valueOrPlaceholder);
    await this.run((loaded) => allowValue(this.workspace, loaded, value, scope));
  }

  /** Masks a request's JSON body, in any provider's protocol. What the `destination` has had goes as it did then. */
  maskRequest(body: string, destination?: Destination): Promise<string> {
    return this.#send(
      () => body,
      ({ core }) => maskRequest(core, body, destination && recipientOf(destination)),
    );
  }

  /** Like `maskRequest` for a parsed body with a list of messages, and far quicker where the core is interpreted. */
  maskConversation(request: Conversation, destination?: Destination): Promise<string> {
    const body = (): string => JSON.stringify(request);
    const recipient = destination && recipientOf(destination);
    // A backend that failed may answer later, with findings in a turn that was sent before.
    const mask = ({ core, config }: Loaded, released: string[]): string => {
      if (config.backend.endpoint) return maskRequest(core, body(), recipient);
      const masked = maskConversation(core, request, released.join(), recipient);
      this.#lateSearches.push(() => core === this.workspace.loaded?.core && masked.findLateValues());
      return masked.body;
    };
    const fresh = this.#lastFresh;
    this.#lastFresh = undefined;
    return this.#send(body, mask, fresh && performance.now() - fresh.time < SHARED_LOOK_MS ? fresh.askedAt : now());
  }

  /** For each model request as it goes out: stores what could wait until the provider is waited for. It cannot fail. */
  async noteSent(body: string, destination: Destination, isAside = false): Promise<void> {
    const { workspace } = this;
    const finish = (): Task<unknown> => {
      for (const search of this.#lateSearches.splice(0)) search();
      return together(workspace.save(), workspace.noteProject());
    };
    // What is lost of it only has a message searched or masked afresh.
    const saving = workspace.loaded && this.run(finish, NEVER);
    await Promise.all([saving?.catch(() => {}), this.sent.record(body, destination, isAside)]);
  }

  /** Masks the parts of a conversation, given in its order. For a `recipient` they must be all of it. */
  maskMessages(trees: readonly Tree[], recipient?: Recipient): Promise<unknown[]> {
    return this.#maskAfter(undefined, trees, recipient);
  }

  /** For each of a host's attachments, a data URL or bytes, the unmasked text that takes its place, if any does. */
  async standIns(attachments: readonly (string | Uint8Array)[]): Promise<(string | undefined)[]> {
    if (attachments.length === 0 || (await this.isBypassed())) return [];
    const [texts] = await this.#withMedia(function* ({ core }) {
      const standIns = attachments.map((attachment) => {
        if (typeof attachment !== "string") return core.call((engine) => engine.standInForFile(attachment));
        const url = encode(attachment);
        return core.call((engine) => engine.standInFor(url));
      });
      return yield* wait(standIns);
    });
    return texts;
  }

  /** The masked text of a file that a host's tool cannot read, or the note why there is none. */
  async readDocument(path: string, excerpt: Excerpt): Promise<string | undefined> {
    if ((await this.config()).media !== "extract") return undefined;
    const bytes = await this.workspace.platform.read(path, MAX_FILE_BYTES);
    const [text] = await this.standIns(bytes ? [bytes] : []);
    return text && excerptOf(await this.mask(text, "result"), excerpt);
  }

  async mask<T>(value: T, origin: Origin): Promise<T> {
    return (await this.maskMessages([{ value, origin }]))[0] as T;
  }

  /** `noteFresh` and `mask` in one step. */
  async maskFresh<T>(value: T, origin: Origin): Promise<T> {
    return (await this.#maskAfter(({ core }) => wait(noteFresh(core, value)), [{ value, origin }]))[0] as T;
  }

  /** `noteResult` and `maskMessages` in one step. */
  maskResult(result: ToolResult, trees: readonly Tree[]): Promise<unknown[]> {
    return this.#maskAfter((loaded) => this.#noteResult(loaded, result), trees);
  }

  /**
   * Restores for the screen or, with the origin `reply` or `result`, for a host that stores the restored form and
   * will send it again. `reply` also notes the values that the model made up.
   */
  restore<T>(value: T, origin: "plain" | "reply" | "result" = "plain"): Promise<T> {
    return this.use(({ core }) => restoreTrees(core, [{ value, origin }]).values[0] as T);
  }

  /** Asks the user, if the host can, where the guard has a concern. */
  restoreCall(call: ToolCall): Promise<CallVerdict> {
    return restoreCall(this, this.#consent, call);
  }

  /** For a reply that is stored as the model wrote it: notes the values that it made up. */
  noteReply(text: string): Promise<void> {
    return this.use(({ core }) => {
      const bytes = encode(text);
      core.call((engine) => engine.noteReply(bytes));
    });
  }

  /** For a prompt as it is typed: what only looks like a placeholder in it will stand for itself. */
  noteFresh(value: unknown): Promise<void> {
    return this.use(({ core }) => noteFresh(core, value));
  }

  /** For a tool's result as it arrives, before it is masked. */
  noteResult(result: ToolResult): Promise<void> {
    return this.run((loaded) => this.#noteResult(loaded, result));
  }

  *#noteResult(loaded: Loaded, result: ToolResult): Task {
    noteFresh(loaded.core, result.output);
    yield* markExcerpts(this.workspace, loaded, result);
  }

  async #maskAfter(note: Work<void> | undefined, trees: readonly Tree[], recipient?: Recipient): Promise<unknown[]> {
    if (await this.isBypassed()) {
      if (note) await this.run(note);
      return trees.map(({ value }) => value);
    }
    const { workspace } = this;
    if (note) this.#lastFresh = { askedAt: now(), time: performance.now() };
    return this.run(function* (loaded, askedAt) {
      const { core } = loaded;
      if (note) yield* note(loaded, askedAt);
      yield* workspace.learnSources(askedAt);
      yield* consultBackend(workspace, loaded, () => {
        const batch = new Forest(trees).batch.encode();
        return core.call((engine) => engine.questionsOnMessages(...batch));
      });
      const { values } = maskTrees(core, trees, (engine, ...batch) => engine.maskMessages(...batch, recipient));
      warnOfMedia(
        workspace,
        core.call((engine) => engine.takeMediaReport()),
      );
      return values;
    });
  }

  async #send(
    body: () => string,
    mask: (loaded: Loaded, released: string[]) => string,
    askedAt = now(),
  ): Promise<string> {
    const { workspace } = this;
    if (await this.isBypassed()) return body();
    const [masked, report] = await this.#withMedia(function* (loaded, released, since) {
      yield* workspace.learnSources(since);
      yield* consultBackend(workspace, loaded, () => {
        const bytes = encode(body());
        return loaded.core.call((engine) => engine.questionsOnRequest(bytes));
      });
      return mask(loaded, released);
    }, askedAt);
    await runAsync(audit(workspace, { event: "request", media: report.binary }));
    return masked;
  }

  /** The user is asked between two runs, as the host may need the session to show the question. */
  async #withMedia<T>(
    work: (loaded: Loaded, released: string[], askedAt: Moment) => Task<T>,
    askedAt = now(),
  ): Promise<[T, MediaReport]> {
    const attempt = (since: Moment): Promise<[T, MediaReport]> =>
      this.run((loaded) => withAttachments(this.workspace, loaded, (released) => work(loaded, released, since)), since);
    let outcome = await attempt(askedAt);
    if (this.ask && (await this.#questions.put(this.ask, outcome[1].withheld))) outcome = await attempt(now());
    warnOfMedia(this.workspace, outcome[1]);
    return outcome;
  }

  *#transaction<T>(work: Work<T>, askedAt: Moment): Task<T> {
    const loaded = yield* this.workspace.refresh(askedAt);
    const result = yield* work(loaded, askedAt);
    const { core } = this.workspace.loaded ?? loaded;
    if (!core.call((engine) => engine.canWait())) yield* this.workspace.save();
    warnOfLateValues(this.workspace, core);
    const counts: Counts = core.call((engine) => engine.takeNewlyMasked());
    if (Object.keys(counts).length > 0) {
      yield* audit(this.workspace, { event: "learned", counts });
      this.onLearned(counts);
    }
    return result;
  }
}
