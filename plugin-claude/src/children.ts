// Work that is far quicker in Node or Bun than in the mod. If neither can be started, the mod does it by itself.
import type { Elsewhere } from "../../npm/src/host/index.js";
import type { Host } from "./host.js";

const INDEXING_TIMEOUT_MS = 600_000;
const FIRST_SEARCH_TIMEOUT_MS = 10_000;

/** Gives the command that worked, and what it printed. */
async function runScript(
  $: Host,
  [script, ...rest]: string[],
  options: { stdin?: string; timeoutMs: number },
): Promise<{ argv: string[]; stdout: string } | undefined> {
  for (const program of ["node", "bun"]) {
    const argv = [program, `${$.plugin.root}/dist/${script}`, ...rest];
    // In the project's folder, a runtime would obey the project's own files.
    const child = await $.process.run(argv, { ...options, cwd: $.plugin.root }).catch(() => undefined);
    if (child?.exitCode === 0) return { argv, stdout: child.stdout };
  }
  return undefined;
}

async function exchangeLine($: Host, token: unknown, line: string): Promise<string> {
  await $.process.send({ token, text: line });
  let answer = "";
  while (!answer.endsWith("\n")) {
    const piece = await $.process.read({ token });
    if (piece.exit) throw new Error("The child has ended.");
    if (piece.stream === "stdout") answer += piece.text;
  }
  return answer;
}

/** A runtime may print lines of its own. Taken for an answer, one would leave each later search an answer behind. */
function foundIn(answer: string, id: string): unknown {
  const { id: answered, found } = JSON.parse(answer);
  if (answered !== id) throw new Error("The child has answered something else.");
  return found;
}

/** A held child has no time limit, so it is started only with a command that has answered once. */
function searcherOf($: Host): Elsewhere["search"] {
  let isTried = false;
  let provenCommand: string[] | undefined;
  const idle: unknown[] = [];
  async function ask(paths: object): Promise<unknown> {
    const id = crypto.randomUUID();
    const line = `${JSON.stringify({ id, paths })}\n`;
    if (!isTried) {
      isTried = true;
      const first = await runScript($, ["searcher.mjs"], { stdin: line, timeoutMs: FIRST_SEARCH_TIMEOUT_MS });
      const found = first && foundIn(first.stdout, id);
      provenCommand = first?.argv;
      return found;
    }
    if (!provenCommand) return undefined;
    const token = idle.pop() ?? (await $.process.open({ argv: provenCommand, cwd: $.plugin.root })).token;
    try {
      const found = foundIn(await exchangeLine($, token, line), id);
      idle.push(token);
      return found;
    } catch {
      await $.process.close({ token });
      return undefined;
    }
  }
  return (paths) => ask(paths).catch(() => undefined);
}

export function elsewhereOf($: Host): Elsewhere {
  return {
    // The host restarts a mod that computes for 20 seconds on end.
    worthBytes: 256 * 1024,
    maxOwnBytes: 8 * 1024 * 1024,
    async index(directory) {
      await runScript($, ["indexer.mjs", directory], { timeoutMs: INDEXING_TIMEOUT_MS });
    },
    search: searcherOf($),
  };
}
