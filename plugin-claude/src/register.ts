// The host skips a hook that fails, and sends the raw text. So each that masks or gates has a `.catch` that refuses.
import { briefPrompt } from "./hooks/briefing.js";
import { refuseCommand, runCommand, start } from "./hooks/commands.js";
import {
  maskContext,
  maskDescription,
  maskSection,
  withholdContext,
  withholdDescription,
  withholdSection,
} from "./hooks/context.js";
import { carryOn, printWarnings, restoreLines, restoreRow } from "./hooks/display.js";
import { answerInspect, listInspect, refuseInspect } from "./hooks/inspect.js";
import { dropPrompt, gateCompaction, gatePrompt, skipCompaction } from "./hooks/prompt.js";
import { maskRequest, refuseRequest } from "./hooks/request.js";
import { maskRow, withholdRow } from "./hooks/rows.js";
import { gateStep, refuseStep } from "./hooks/step.js";
import { refuseCall, restoreCall } from "./hooks/tools.js";
import type { On } from "./host.js";
import { drawPane } from "./pane.js";

export function register(on: On): void {
  on("http.fetch", maskRequest).catch(refuseRequest);

  on("prompt.submit", gatePrompt).catch(dropPrompt);
  on("command.run", runCommand).catch(refuseCommand);
  on("session.compact", gateCompaction).catch(skipCompaction);
  on("turn.step", gateStep).catch(refuseStep);

  on("session.append", maskRow).catch(withholdRow);
  on("prompt.context", maskContext).catch(withholdContext);
  on("prompt.section", maskSection).catch(withholdSection);
  on("tool.describe", { tool: /^mcp__/ }, maskDescription).catch(withholdDescription);

  on("prompt.compose", briefPrompt).catch(carryOn);
  on("tool.list", listInspect).catch(carryOn);
  on("tool.call", { tool: ["pii_inspect", "Bash", "PowerShell"] }, answerInspect).catch(refuseInspect);
  on("tool.call", restoreCall).catch(refuseCall);

  on("session.start", start).catch(carryOn);
  on("turn.start", printWarnings);
  on("turn.complete", printWarnings);
  on("classic.MessageDisplay", restoreLines).catch(carryOn);
  on("ui.render", { component: "Pane", requestId: "pii" }, drawPane).catch(carryOn);
  on(
    "ui.render",
    { component: ["UserMessage", "AssistantMessage", "CommandOutput", "ToolUse", "ToolResult"] },
    restoreRow,
  ).catch(carryOn);
}
