// The last check. Some text passes no hook, so each finished model request is masked on its way out.
import { BRIEFING, isSigned, PIIRemoverError, refusalResponse } from "../../npm/src/host/index.js";
import { type Project, projectsOfSession } from "./project/project.js";
import { refusalMessage } from "./project/refusal.js";
import { prepareUnhooked, type Unhooked } from "./v2.js";

const SESSION_HEADER = "x-opencode-session-id";

let wrapper: typeof fetch | undefined;
/** Projects about to send a request outside any session, as when an agent is generated. It has no header. */
const sessionless = new Set<Project>();

export function expectSessionlessRequest(project: Project): void {
  sessionless.add(project);
}

export function wrapFetch(): void {
  if (wrapper) return;
  const send = globalThis.fetch;
  const wrapped = async (input: RequestInfo | URL, init?: RequestInit): Promise<Response> => {
    const headers = new Headers(init?.headers ?? (input instanceof Request ? input.headers : undefined));
    const projects = sendersOf(headers, init?.body);
    if (projects.length === 0) return send(input, init);
    const checked = await check(projects, headers, input, init).catch(refuse);
    if (checked instanceof Response) return checked;
    const [reply] = await Promise.all([send(input, checked.init), checked.record?.()]);
    return checked.unhooked?.restore(reply).catch(refuse) ?? reply;
  };
  // Bun's fetch has members of its own.
  wrapper = Object.assign(wrapped, send);
  globalThis.fetch = wrapper;
}

function sendersOf(headers: Headers, body: RequestInit["body"]): Project[] {
  const sessionID = headers.get(SESSION_HEADER);
  if (sessionID !== null) return projectsOfSession(sessionID);
  if (sessionless.size === 0 || typeof body !== "string" || !body.includes(BRIEFING)) return [];
  const projects = [...sessionless];
  sessionless.clear();
  return projects;
}

async function check(
  projects: Project[],
  headers: Headers,
  input: RequestInfo | URL,
  init?: RequestInit,
): Promise<{ init?: RequestInit; unhooked?: Unhooked; record?: () => Promise<void> | undefined }> {
  const given = init?.body ?? (input instanceof Request ? input.clone().body : undefined);
  if (!given) return { init };
  const original = typeof given === "string" ? given : await new Response(given).text();
  const sessionID = headers.get(SESSION_HEADER);
  const isHooked = sessionID === null || projects.some(({ conversations }) => conversations.has(sessionID));
  const url = input instanceof Request ? input.url : String(input);
  const unhooked = isHooked || isSigned(headers) ? undefined : await prepareUnhooked(projects, url, original);
  let body = unhooked?.body ?? original;
  const [senders, destination] = [unhooked?.projects ?? projects, { url, conversation: sessionID ?? undefined }];
  for (const { session } of senders) {
    if ((await session.isBypassed()) || (await session.config()).opencode.wrap_fetch)
      body = await session.maskRequest(body, destination);
  }
  if (body !== original) {
    if (isSigned(headers)) {
      throw new PIIRemoverError(
        "This signed request cannot be changed, and holds private data that no hook could mask, perhaps in an MCP " +
          "tool's or an agent's description. Remove it there, or sign in to Bedrock with an API key.",
      );
    }
    headers.delete("content-length");
  }
  return {
    init: { ...init, headers, body },
    unhooked,
    record: () => senders[0]?.session.noteSent(body, destination),
  };
}

function refuse(error: unknown): Response {
  const { text, ...init } = refusalResponse(refusalMessage(error));
  return new Response(text, init);
}
