// One request on its way out, and its reply on the way back.
import { once } from "node:events";
import type { IncomingMessage, ServerResponse } from "node:http";
import {
  asRefusal,
  guardOf,
  hasDialect,
  isSigned,
  PIIRemoverError,
  type Prepared,
  prepareRequest,
  type Restoring,
  restoreEvents,
  restoreWhole,
} from "../host/index.js";
import { loadRuntime } from "../host/node.js";
import { decoded, notJson, readText } from "./body.js";
import { type Client, conversationOf } from "./clients/client.js";
import { clientThatSent } from "./clients/index.js";
import { errorBody, Fault } from "./fault.js";
import { maskEnvelope, maskTree } from "./masking.js";
import type { Projects } from "./projects.js";
import { passed, send } from "./upstream.js";

export interface Context {
  projects: Projects;
  /** Told of each body as it goes out. */
  onSent?(body: string): void;
}

function styleOf(client: Client, { headers }: IncomingMessage, path: string, prepared?: Prepared): Restoring["style"] {
  if (prepared && client.isForModel?.({ path, headers, prepared })) return "kept";
  return prepared?.wantsJson ? "json" : "plain";
}

export async function exchange(
  { projects, onSent }: Context,
  request: IncomingMessage,
  response: ServerResponse,
  url: URL,
): Promise<void> {
  const cancellation = new AbortController();
  const { signal } = cancellation;
  response.once("close", () => response.writableFinished || cancellation.abort());
  if (isSigned(Object.entries(request.headers) as [string, string][])) {
    throw new PIIRemoverError("A signed request cannot be masked. Sign in with an API key instead.");
  }
  const [runtime, client, path] = [loadRuntime(), clientThatSent(request.headers), url.pathname];
  const isKnown = hasDialect(runtime, path);
  const raw = await readText(request);
  if (raw && !/^\s*[{[]/.test(raw)) throw notJson();
  const prepared =
    raw && isKnown ? prepareRequest(runtime, path, raw, client.folder && [client.folder.cue]) : undefined;
  const session = await projects.sessionFor(client, request.headers, prepared);
  const destination = { url: url.href, conversation: conversationOf(client, request.headers) };
  const body = prepared ? await session.maskRequest(prepared.body, destination) : raw && (await maskTree(session, raw));
  // After the body, which may have taught what they repeat.
  const headers = await maskEnvelope(session, passed(request.headers), url);
  // A bypass, or a request without a body, has not loaded the vault that the reply needs.
  if (!session.workspace.loaded || !raw) await session.use(() => {});
  onSent?.(body);

  const [reply] = await Promise.all([
    send({ method: request.method ?? "GET", url, headers, body, signal }),
    session.noteSent(body, destination),
  ]);
  const guard = guardOf(session, client.host);
  const style = styleOf(client, request, path, prepared);
  const restoring = { session, path, style, judge: client.judge?.(session, guard) ?? guard };
  const isRestored = isKnown && (reply.statusCode ?? 0) < 300;
  // ChatGPT's servers may name no type for a stream.
  const type = reply.headers["content-type"] ?? (raw ? "text/event-stream" : "");
  try {
    if (isRestored && type.includes("event-stream"))
      await relay(reply, restoreEvents(restoring, decoded(reply)), response, signal, path);
    else if (isRestored && (raw || type.includes("json"))) await relayWhole(reply, restoring, response);
    else await relay(reply, decoded(reply), response, signal, path);
  } finally {
    if (!reply.complete) reply.destroy();
  }
}

async function relayWhole(reply: IncomingMessage, restoring: Restoring, response: ServerResponse): Promise<void> {
  const text = await readText(reply).catch(() => {
    throw new Fault(502, "The upstream's reply is cut off, too large or not text. Try again.");
  });
  const restored = await restoreWhole(restoring, text);
  response.writeHead(reply.statusCode ?? 200, passed(reply.headers)).end(restored);
}

async function relay(
  reply: IncomingMessage,
  pieces: AsyncIterable<string | Buffer>,
  response: ServerResponse,
  signal: AbortSignal,
  path: string,
): Promise<void> {
  response.writeHead(reply.statusCode ?? 200, passed(reply.headers)).flushHeaders();
  try {
    for await (const piece of pieces)
      if (piece.length > 0 && !response.write(piece)) await once(response, "drain", { signal });
    response.end();
  } catch (error) {
    if (error instanceof PIIRemoverError)
      response.write(`event: error\ndata: ${errorBody(path, 400, asRefusal(error).message)}\n\n`);
    // Without the last chunk, so that the client sees a stream that was cut off.
    response.write("", () => response.socket?.end());
  }
}
