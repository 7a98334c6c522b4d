import { PIIRemoverError, type Platform, Runtime } from "../../npm/src/host/index.js";
import { elsewhereOf } from "./children.js";
import { filesOf, readBytes } from "./files.js";
import type { Host } from "./host.js";

/** A turn asks for the bypass many times. Only its absence is remembered, so that masking is never late. */
const UNSET_MS = 1000;
const PROGRAM_TIMEOUT_MS = 10_000;
/** The host cuts a program's output at 4 MiB. */
const MAX_OUTPUT_BYTES = (4 << 20) - 4;

/** The core asks for a model in the middle of a text and cannot wait, so all of them are read first. */
async function loadRuntime($: Host): Promise<Runtime> {
  const folder = `${$.plugin.root}/dist/models`;
  const names = (await $.fs.list(folder)).map(({ name }) => name);
  const [module, ...models] = await Promise.all([
    $.wasm.compile("./core.wasm"),
    ...names.map((name) => readBytes($, `${folder}/${name}`)),
  ]);
  return new Runtime(module, (name) => models[names.indexOf(name)] as Uint8Array);
}

/** The host gives only the variables that the source names, so one named in a config comes from a program. */
async function printVariable($: Host, name: string): Promise<string | undefined> {
  if (!/^\w+$/.test(name)) return undefined;
  if ((await $.env.get("OS")) === "Windows_NT") {
    const { stdout } = await $.process.run(["cmd", "/d", "/c", "set", name]);
    return stdout.match(new RegExp(`^${name}=(.*)`, "im"))?.[1];
  }
  const { exitCode, stdout } = await $.process.run(["printenv", name]);
  return exitCode === 0 ? stdout.replace(/\n$/, "") : undefined;
}

async function listVariables($: Host): Promise<string | undefined> {
  const argv = (await $.env.get("OS")) === "Windows_NT" ? ["cmd", "/d", "/c", "set"] : ["printenv"];
  return $.process.run(argv).then(
    ({ exitCode, stdout }) => (exitCode === 0 ? stdout : undefined),
    () => undefined,
  );
}

export function platformOf($: Host): Platform {
  let runtime: Promise<Runtime> | undefined;
  let variables: Promise<string | undefined> | undefined;
  let readers: Promise<WebAssembly.Module> | undefined;
  let guard: Promise<WebAssembly.Module> | undefined;
  const printed = new Map<string, string | undefined>();
  const unsetUntil = new Map<string, number>();
  const named = new Map([
    ["PII_REMOVER_BYPASS", () => $.env.get("PII_REMOVER_BYPASS")],
    ["PII_REMOVER_TOKEN_KEY", () => $.env.get("PII_REMOVER_TOKEN_KEY")],
    ["XDG_CONFIG_HOME", () => $.env.get("XDG_CONFIG_HOME")],
    ["XDG_DATA_HOME", () => $.env.get("XDG_DATA_HOME")],
    ["XDG_STATE_HOME", () => $.env.get("XDG_STATE_HOME")],
  ]);
  return {
    ...filesOf($),
    exitCode: (argv, cwd) =>
      $.process.run(argv, { cwd }).then(
        ({ exitCode }) => exitCode,
        () => undefined,
      ),
    output: (argv, cwd, stdin) =>
      $.process.run(argv, { cwd, stdin, timeoutMs: PROGRAM_TIMEOUT_MS }).then(
        (result) => (new TextEncoder().encode(result.stdout).length < MAX_OUTPUT_BYTES ? result : undefined),
        () => undefined,
      ),
    runtime() {
      runtime ??= loadRuntime($).catch(() => {
        runtime = undefined;
        throw new PIIRemoverError(
          "Its core.wasm or models are missing or damaged. Build or install pii-remover again.",
        );
      });
      return runtime;
    },
    // The host takes only literal paths.
    module(name) {
      if (name === "documents") return $.wasm.compile("./documents.wasm");
      if (name === "jobs") return $.wasm.compile("./jobs.wasm");
      if (name === "guard") {
        guard ??= $.wasm.compile("./guard.wasm");
        return guard;
      }
      readers ??= $.wasm.compile("./readers.wasm");
      return readers;
    },
    environment() {
      variables ??= listVariables($);
      return variables;
    },
    elsewhere: elsewhereOf($),
    async env(name) {
      if (!named.has(name)) {
        if (!printed.has(name)) printed.set(name, await printVariable($, name));
        return printed.get(name);
      }
      if (Date.now() < (unsetUntil.get(name) ?? 0)) return undefined;
      const value = await named.get(name)?.();
      if (value === undefined) unsetUntil.set(name, Date.now() + UNSET_MS);
      return value;
    },
    async home() {
      const isWindows = (await $.env.get("OS")) === "Windows_NT";
      const home = isWindows ? await $.env.get("USERPROFILE") : await $.env.get("HOME");
      if (!home) throw new PIIRemoverError("The home folder, which holds the key, is unknown. Set HOME.");
      return home;
    },
    sleep: (milliseconds) => $.clock.sleep(milliseconds),
    async fetch(url, { headers, body, timeoutMs }) {
      const method = body === undefined ? "GET" : "POST";
      return $.http.fetch(url, { method, headers, body, timeoutMs, redirect: "manual" });
    },
  };
}
