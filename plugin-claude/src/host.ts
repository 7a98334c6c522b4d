// The part of Claude Code's mod API that this mod uses.
// The host reads the source before it loads it: `$` may only be called, or passed to a function declaration.

declare global {
  interface Uint8Array {
    toBase64(): string;
  }
  interface Uint8ArrayConstructor {
    fromBase64(base64: string): Uint8Array;
  }
  function h(tag: Tag, props: object | null, ...children: (Drawing | string)[]): Drawing;
}

export type Drawing = { readonly type: string };
export type Tag = (props: never) => Drawing;
export type Elements = Record<"Box" | "Text" | "Button" | "Input", Tag>;

interface Bytes {
  base64: string;
}

export interface HttpEvent {
  url: string;
  init?: { method?: string; headers?: Record<string, string>; body?: string | Bytes };
}

export interface HttpResponse {
  status: number;
  ok: boolean;
  headers: Record<string, string>;
  text: string;
}

export interface Host {
  plugin: { root: string };
  clock: { sleep(milliseconds: number): Promise<void> };
  command: {
    register(spec: { name: string; description: string; argumentHint?: string; immediate?: true }): Promise<unknown>;
  };
  env: { get(name: string): Promise<string | undefined> };
  fs: {
    read(path: string, options: { as: "bytes"; offset: number; length: number }): Promise<Bytes>;
    write(path: string, data: string | Bytes): Promise<void>;
    write(path: string, data: string | Bytes, condition: { ifVersion: number }): Promise<{ isSet: boolean }>;
    stat(
      path: string,
      options?: { resolve: boolean },
    ): Promise<{ kind: string; size: number; mtimeMs: number; realPath?: string; version?: number }>;
    list(path: string): Promise<{ name: string; kind: string; isLink: boolean; size: number; mtimeMs: number }[]>;
    rename(from: string, to: string): Promise<void>;
    remove(path: string): Promise<void>;
  };
  http: {
    fetch(url: string, init: HttpEvent["init"] & { timeoutMs: number; redirect: "manual" }): Promise<HttpResponse>;
  };
  model: {
    complete(request: {
      model: string;
      prompt: string;
      maxTokens: number;
      timeoutMs: number;
    }): Promise<{ isAnswered: boolean; status?: number | null }>;
  };
  process: {
    run(
      argv: readonly string[],
      options?: { cwd?: string; stdin?: string; timeoutMs?: number },
    ): Promise<{ exitCode: number; stdout: string }>;
    open(request: { argv: readonly string[]; cwd: string }): Promise<{ token: unknown }>;
    send(request: { token: unknown; text: string }): Promise<void>;
    read(request: { token: unknown }): Promise<{ stream?: string; text?: string; exit?: object }>;
    close(request: { token: unknown }): Promise<void>;
  };
  session: {
    id(): Promise<string>;
    cwd(): Promise<string>;
    model(): Promise<string>;
    version(): Promise<{ version: string }>;
  };
  settings: { read(options: { source: "policy" }): Promise<object> };
  ui: {
    /** Rejects when it is dismissed, or there is nobody to ask. */
    ask(question: string, options: { options: readonly string[]; header: string }): Promise<string>;
    status(text: string): void;
    toast(text: string): void;
    log(text: string): void;
    focus(element: { requestId: string; key: string }): Promise<unknown>;
    invalidate(event: string): void;
    open(pane: {
      id: string;
      title: string;
      focus: true;
      closeOnEscape: true;
      rows: number;
      columns: number;
    }): Promise<{ isPlaced: boolean }>;
    resolve(event: object): Elements;
  };
  wasm: { compile(source: string | Uint8Array): Promise<WebAssembly.Module> };
}

export interface Budget {
  readonly remainingMs: number;
}

/** The rest of the chain. `error` and `called` are for a `.catch` handler. */
export interface Next<Event, Result> {
  (event: Event): Promise<Result>;
  readonly origin: { plugin: string };
  readonly budget: Budget;
  readonly error?: { kind: "throw" | "timeout"; message?: string };
  readonly called?: boolean;
}

type Hook<Event, Result> = ($: Host, event: Event, next: Next<Event, Result>) => Result | Promise<Result>;

interface Registration<Event, Result> {
  catch(handler: Hook<Event, Result>): void;
}

export interface On {
  <Streaming>(name: "turn.step", hook: Streaming): { catch(handler: Streaming): void };
  <Event, Result>(name: string, hook: Hook<Event, Result>): Registration<Event, Result>;
  <Event, Result>(name: string, matcher: object, hook: Hook<Event, Result>): Registration<Event, Result>;
}
