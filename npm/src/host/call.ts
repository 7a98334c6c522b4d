import { type Task, wait } from "../platform/platform.js";
import { listAllowances, namesOf } from "../state/allowances.js";
import type { Loaded, Workspace } from "../state/workspace.js";
import { applyToText, encode } from "../wasm/batch.js";
import { withNumbers } from "../wasm/operations.js";
import { audit } from "./audit.js";
import { answer, initialFacts, type Questions } from "./facts.js";
import { type Consent, unasked } from "./guard/consent.js";
import { type Concern, loadGuard } from "./guard/module.js";
import type { Ask } from "./media.js";

/** The names of the guard's profiles. */
export type HostName = "claude-code" | "opencode" | "codex" | "gemini" | "program";

export interface ToolCall {
  host: HostName;
  tool: string;
  input: Record<string, unknown>;
  /** Where the tool runs, if that is not the start folder. */
  directory?: string;
  /** The shell that the host's own config names. */
  shell?: string;
}

/** A reason holds no value. */
export type CallVerdict = { decision: "run"; input: Record<string, unknown> } | { decision: "refuse"; reason: string };

/** Like a `CallVerdict`, with the input as text. */
export type TextVerdict = { decision: "run"; input: string } | { decision: "refuse"; reason: string };

type Review = { clearance: string; concerns: Concern[] } | { reason: string };

function* review(workspace: Workspace, loaded: Loaded, call: Omit<ToolCall, "input">, json: string): Task<Review> {
  const { platform } = workspace;
  const allowances = yield* listAllowances(platform, yield* workspace.paths());
  const allowed = {
    allow_hosts: namesOf(allowances, "host"),
    allow_tools: namesOf(allowances, "tool"),
    allow_commands: namesOf(allowances, "command"),
  };
  const input = encode(json);
  const brief = loaded.core.call((engine) => engine.briefCall(call.tool, input, allowed));
  if (typeof brief === "string") return { reason: brief };
  const guard = yield* loadGuard(platform);
  const facts = yield* initialFacts(workspace, call.host, namesOf(allowances, "file"), call.directory);
  if (call.host === "opencode") facts.shell = call.shell || (yield* wait(platform.env("SHELL")));
  for (;;) {
    const known = encode(JSON.stringify(facts));
    const verdict: Review | { questions: Questions } = JSON.parse(guard(({ review }) => review(brief, input, known)));
    if (!("questions" in verdict)) return verdict;
    yield* answer(workspace, loaded, verdict.questions, facts);
  }
}

/** A concern that is still there counts as a refusal. */
function* conclude(
  workspace: Workspace,
  { core }: Loaded,
  tool: string,
  json: string,
  review: Review,
): Task<TextVerdict> {
  const isCleared = "clearance" in review && review.concerns.length === 0;
  yield* audit(workspace, { event: "call", tool, decision: isCleared ? "run" : "refuse" });
  if (!isCleared) {
    return {
      decision: "refuse",
      reason: `pii-remover: ${"reason" in review ? review.reason : unasked(review.concerns)}`,
    };
  }
  const [input, clearance] = [encode(json), encode(review.clearance)];
  const edits = core.call((engine) => engine.clearCall(input, clearance));
  return { decision: "run", input: applyToText(json, edits) };
}

/** For an input that is JSON already, where nobody can be asked. All but its placeholders keep their bytes. */
export function* restoreJsonCall(
  workspace: Workspace,
  loaded: Loaded,
  call: Omit<ToolCall, "input">,
  json: string,
): Task<TextVerdict> {
  return yield* conclude(workspace, loaded, call.tool, json, yield* review(workspace, loaded, call, json));
}

interface Caller {
  workspace: Workspace;
  ask: Ask | undefined;
  run<T>(work: (loaded: Loaded) => Task<T>): Promise<T>;
}

/** The user is asked between two runs, as the host may need the session to show the question. */
export async function restoreCall(session: Caller, consent: Consent, call: ToolCall): Promise<CallVerdict> {
  const { workspace } = session;
  const json = JSON.stringify(call.input);
  function* finish(loaded: Loaded, review: Review): Task<CallVerdict> {
    const verdict = yield* conclude(workspace, loaded, call.tool, json, review);
    if (verdict.decision !== "run") return verdict;
    return { decision: "run", input: withNumbers(loaded.core, call.input, JSON.parse(verdict.input)) };
  }
  const open = await session.run(function* (loaded) {
    const reviewed = yield* review(workspace, loaded, call, json);
    return "concerns" in reviewed && reviewed.concerns.length > 0 ? reviewed : yield* finish(loaded, reviewed);
  });
  if ("decision" in open) return open;
  const reason = await consent.refusalOf(open.concerns, session.ask);
  return session.run((loaded) => finish(loaded, reason ? { reason } : { ...open, concerns: [] }));
}
