// The one hook that every model request passes.
import { asRefusal, PIIRemoverError, refusalResponse } from "../../../npm/src/host/index.js";
import { fitHistory } from "../budget.js";
import { acceptGap, hearProbe, isSignedRequest } from "../cover.js";
import type { Budget, Host, HttpEvent, HttpResponse, Next } from "../host.js";
import { type Mod, modOf, setProtection } from "../mod.js";
import { causeOf } from "../refusal.js";
import { briefRequest } from "./briefing.js";

type Answer = { value: HttpResponse };

/** The host takes a `deny` for a failed sign-in. */
const refuse = (message: string): Answer => ({ value: { ...refusalResponse(message), ok: false } });

async function maskBody($: Host, mod: Mod, url: string, body: string, budget: Budget): Promise<string> {
  const { session } = mod;
  const destination = { url, conversation: await $.session.id() };
  const request = JSON.parse(body);
  if (Array.isArray(request.system)) briefRequest(request.system);
  if (!Array.isArray(request.messages)) return session.maskRequest(JSON.stringify(request), destination);
  await fitHistory(session, request.messages, budget);
  return session.maskConversation(request, destination);
}

async function masked($: Host, mod: Mod, request: HttpEvent, budget: Budget): Promise<HttpEvent> {
  const body = request.init?.body;
  if (!body) return request;
  if (await mod.session.isBypassed()) {
    setProtection($, mod, "bypassed");
  } else if (isSignedRequest(request)) {
    setProtection($, mod, await acceptGap(mod, "signed"));
  } else if (typeof body === "string") {
    const init = { ...request.init, body: await maskBody($, mod, request.url, body, budget) };
    setProtection($, mod, "protected");
    return { ...request, init };
  } else {
    throw new PIIRemoverError("A model request is not text, so it cannot be masked. Please report this.");
  }
  return request;
}

async function record($: Host, { session }: Mod, { url, init = {} }: HttpEvent): Promise<void> {
  const { body = "", headers = {} } = init;
  const text = typeof body === "string" ? body : new TextDecoder().decode(Uint8Array.fromBase64(body.base64));
  const isSubagent = Object.keys(headers).some((name) => name.toLowerCase() === "x-claude-code-agent-id");
  const isAside = isSubagent || /count.tokens/.test(url) || !text.includes('"input_schema"');
  await session.noteSent(text, { url, conversation: await $.session.id() }, isAside);
}

export async function maskRequest($: Host, request: HttpEvent, next: Next<HttpEvent, Answer>): Promise<Answer> {
  // Other plugins' own fetches, and ours to a backend, do not go to the model.
  if (next.origin.plugin !== "engine") return next(request);
  if (hearProbe(request)) return refuse("The self-test passed.");
  const mod = await modOf($);
  mod.session.ask ??= (question, options) => $.ui.ask(question, { options, header: "pii-remover" });
  let outgoing: HttpEvent;
  try {
    outgoing = await masked($, mod, request, next.budget);
  } catch (error) {
    const { message } = asRefusal(error);
    setProtection($, mod, "refusing", message);
    return refuse(message);
  }
  const [answer] = await Promise.all([next(outgoing), record($, mod, outgoing)]);
  return answer;
}

export function refuseRequest(_$: Host, request: HttpEvent, next: Next<HttpEvent, Answer>): Answer | Promise<Answer> {
  // After a call, `next` only repeats its outcome, such as a network error that the host should retry.
  return next.called ? next(request) : refuse(causeOf(next));
}
