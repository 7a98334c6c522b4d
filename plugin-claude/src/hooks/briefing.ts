// Explains placeholders to the model.
import { BRIEFING } from "../../../npm/src/host/index.js";
import type { Block } from "../blocks.js";
import type { Host, Next } from "../host.js";
import { modOf } from "../mod.js";

interface Prompt {
  sections: readonly object[];
}

/** The host spends tens of milliseconds on a long request that a hook has changed, so most should need no change. */
export async function briefPrompt($: Host, event: object, next: Next<object, Prompt>): Promise<Prompt> {
  const prompt = await next(event);
  const { session, protection } = await modOf($);
  // In reduced mode the first prompt carries it.
  if (protection === "reduced" || (await session.isBypassed())) return prompt;
  return { sections: [...prompt.sections, { id: "pii-remover:briefing", text: BRIEFING, scope: "session" }] };
}

/** For a request whose instructions were composed elsewhere or earlier, such as a subagent's. */
export function briefRequest(system: Block[]): void {
  if (!system.some(({ text }) => text?.includes(BRIEFING))) system.push({ type: "text", text: BRIEFING });
}
