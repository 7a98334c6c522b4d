// Remembers how the turns of a conversation were sent. Where the core is interpreted, even one pass of it over the
// whole history is slow, so it gets only the turns that are new or that may hold a newly learned value.
import type { Engine } from "../generated/bindings.js";
import type { Core } from "../wasm/core.js";
import { maskRequest, type Recipient } from "../wasm/operations.js";

/** In characters. When the newer half is full the older is dropped; what is in use has moved over by then. */
const HALF_CAPACITY = 16_000_000;

export interface Conversation {
  model?: string;
  system?: unknown;
  tools?: unknown;
  messages: { role: string }[];
}

type Messages = Conversation["messages"];

/** The members of a request that are repeated whole. */
const STANDING = ["system", "tools"] as const;

interface Sent {
  content: unknown;
  generation: bigint;
  /** How many replies the conversation had then. One more shows that the provider has got it. */
  replies: number;
}

/** A turn, or a standing member. */
interface Part {
  /** With its recipient and place in front. */
  json: string;
  sent?: Sent;
}

interface Turn extends Part {
  messages: Messages;
}

class Memory {
  /** The releases under which its turns were masked. */
  readonly released: string;
  #newer = new Map<string, Sent>();
  #older = new Map<string, Sent>();
  #length = 0;

  constructor(released: string) {
    this.released = released;
  }

  get(json: string): Sent | undefined {
    return this.#newer.get(json) ?? this.#older.get(json);
  }

  set(json: string, sent: Sent): void {
    if (this.#length > HALF_CAPACITY) [this.#older, this.#newer, this.#length] = [this.#newer, new Map(), 0];
    if (!this.#newer.has(json)) this.#length += json.length;
    this.#newer.set(json, sent);
  }
}

/** A new config, term list or key, or a trap, brings a new engine. */
const memories = new WeakMap<Engine, Memory>();

/** A call stays with its result, which is masked in its light. The last turn is new, whatever it says. */
function turnsOf(messages: Messages, memory: Memory, recipient: string): Turn[] {
  const groups: Messages[] = [];
  for (const message of messages) {
    if (groups.length === 0 || message.role === "assistant") groups.push([]);
    groups.at(-1)?.push(message);
  }
  return groups.map((group, index) => {
    const json = `${recipient} ${index} ${JSON.stringify(group)}`;
    return { messages: group, json, sent: index < groups.length - 1 ? memory.get(json) : undefined };
  });
}

function mayHold(json: string, values: string[][][] | null): boolean {
  if (!values) return true;
  const lower = values.length > 0 ? json.toLowerCase() : "";
  const has = (clue: string): boolean => lower.includes(clue) || json.includes(clue);
  return values.some((parts) => parts.every((clues) => clues.some(has)));
}

/** Forgets how a turn was sent if a value learned since may occur in it. Returns whether there was such a turn. */
function dropStale(core: Core, turns: readonly Part[]): boolean {
  const generation = core.call((engine) => engine.generation());
  const learned = new Map<bigint, string[][][] | null>();
  let hasDropped = false;
  for (const turn of turns) {
    const since = turn.sent?.generation ?? generation;
    if (!turn.sent || since === generation) continue;
    if (!learned.has(since))
      learned.set(
        since,
        core.call((engine) => engine.cluesSince(since)),
      );
    if (mayHold(turn.json, learned.get(since) ?? null)) turn.sent = undefined;
    else turn.sent.generation = generation;
    hasDropped ||= !turn.sent;
  }
  return hasDropped;
}

export interface MaskedConversation {
  body: string;
  /**
   * Searches what the provider already has for the values learned since. That changes nothing in the body, and only
   * lets the user be told, so it can wait until the request has left.
   */
  findLateValues(): void;
}

/** Gives what `maskRequest` gives for the whole, but reports only the media of turns that it has not seen. */
export function maskConversation(
  core: Core,
  request: Conversation,
  released: string,
  recipient?: Recipient,
): MaskedConversation {
  const engine = core.call((live) => live);
  const earlier = memories.get(engine);
  const memory = earlier?.released === released ? earlier : new Memory(released);
  memories.set(engine, memory);
  const to = JSON.stringify([recipient, request.model?.split("/").slice(0, -1)]);
  const turns = turnsOf(request.messages, memory, to);
  const standing = STANDING.filter((name) => request[name] !== undefined).map((name) => {
    // Without a reply the core takes it for new, whatever the provider has had.
    const json = `${to} ${name} ${turns.length > 1} ${JSON.stringify(request[name])}`;
    return { name, json, sent: memory.get(json) };
  });
  // One that ends a request is the start of a reply, which the caller wrote.
  const replies = turns.length - Number(request.messages.at(-1)?.role === "assistant");
  const parts = [...standing, ...turns];
  const isReceived = ({ sent }: Part): boolean => Boolean(recipient && sent && sent.replies < replies);
  const [received, open] = [parts.filter(isReceived), parts.filter((part) => !isReceived(part))];

  // The core knows a message by its place, so a null keeps that of each that is left out. It finds the last reply by
  // the roles.
  const toMask = ({ sent, messages }: Turn, index: number): unknown[] =>
    sent ? messages.map(({ role }) => (index < turns.length - 2 ? null : { role })) : messages;
  const maskUnsent = (): string => {
    const leftOut = Object.fromEntries(standing.flatMap(({ name, sent }) => (sent ? [[name, null]] : [])));
    return maskRequest(core, JSON.stringify({ ...request, ...leftOut, messages: turns.flatMap(toMask) }), recipient);
  };
  const remember = (masked: string, kept: readonly Part[]): Conversation => {
    const [generation, isDraft] = core.call((live) => [live.generation(), live.hasUnread()] as const);
    const asSent = (part: Part, content: () => unknown): unknown => {
      part.sent ??= { content: content(), generation, replies };
      return part.sent.content;
    };
    const outgoing: Conversation = JSON.parse(masked);
    for (const part of standing) outgoing[part.name] = asSent(part, () => outgoing[part.name]);
    let end = 0;
    const messages = turns.flatMap((turn) => {
      end += turn.messages.length;
      return asSent(turn, () => outgoing.messages.slice(end - turn.messages.length, end));
    });
    for (const { json, sent } of isDraft ? [] : kept) memory.set(json, sent as Sent);
    return { ...outgoing, messages: messages as Messages };
  };

  dropStale(core, open);
  let masked = maskUnsent();
  while (dropStale(core, open)) masked = maskUnsent();
  return {
    body: JSON.stringify(remember(masked, parts)),
    findLateValues() {
      const isCurrent = memories.get(core.call((live) => live)) === memory;
      if (isCurrent && dropStale(core, received)) remember(maskUnsent(), received);
    },
  };
}
