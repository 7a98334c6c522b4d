import assert from "node:assert/strict";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { call, inTurn, startModel } from "../rig/model.mjs";
import { createPlace, placeholdersIn } from "../rig/place.mjs";
import { ask, placeholdersFor, USER_CONFIG } from "./support.mjs";

const [OLD, NEW] = ["bora.han@old-corp.com", "bora.han@new-corp.com"];

const withoutCacheMarks = (value) => JSON.stringify(value, (key, held) => (key === "cache_control" ? undefined : held));

/** The host sends a lone text as a string, unless it carries the cache mark. A resume drops the thinking. */
const asBlocks = ({ role, content }) => ({
  role,
  content:
    typeof content === "string" ? [{ type: "text", text: content }] : content.filter(({ type }) => type !== "thinking"),
});

function assertHistoryOnlyGrows(requests) {
  for (const [index, { body }] of requests.slice(1).entries()) {
    const earlier = requests[index].body;
    const prefix = ({ system, tools, messages }) =>
      withoutCacheMarks([system, tools, messages.slice(0, earlier.messages.length).map(asBlocks)]);
    assert.equal(prefix(body), prefix(earlier));
  }
}

test("tools and the reply get real values, through a restart and a compaction", async (context) => {
  const original = `\uFEFFowner: ${OLD}\r\nnote: __OPF_EMAIL_000000000001__\r\n`;
  const place = createPlace({ "owner.txt": original, [USER_CONFIG]: { audit: { enabled: true } } });
  // From another folder, so that this project's vault learns them from the mod alone.
  const [old, fresh] = await placeholdersFor(place, [OLD, NEW], { cwd: place.home });
  const model = await startModel(
    context,
    inTurn([
      { ...call("Read", { file_path: "owner.txt" }), thinking: "Try made.up@example.com." },
      call("Write", {
        file_path: `out/${fresh}.txt`,
        content: `${old} made.up@example.com __OPF_EMAIL_000000000001__`,
      }),
      call("Bash", { command: `cat out/${fresh}.txt > copy.txt` }),
      call("Write", { file_path: "invented.txt", content: "__OPF_EMAIL_999999999999__" }),
      { text: `Found **${old}**.` },
      call("Edit", { file_path: "owner.txt", old_string: `owner: ${old}`, new_string: `owner: ${fresh}` }),
      { text: `Changed to ${fresh}.` },
      { text: `<summary>The owner was ${old}.</summary>` },
      { text: `It was ${old}.` },
    ]),
  );

  const first = await ask(place, model, `The new owner is ${NEW}.`);
  assert.equal(first.stdout, `Found **${OLD}**.\n`);
  assert.equal(place.read("copy.txt"), `${OLD} made.up@example.com __OPF_EMAIL_000000000001__`);
  assert.throws(() => place.read("invented.txt"));

  const second = await ask(place, model, "Change it.", { args: ["--continue", "--output-format", "json"] });
  assert.equal(JSON.parse(second.stdout).result, `Changed to ${NEW}.`);
  assert.equal(place.read("owner.txt"), original.replace(OLD, NEW));
  assertHistoryOnlyGrows(model.requests);
  const { raw } = model.requests.at(-1);
  assert.equal(raw.split("replaced by placeholders").length, 2, "briefed once");
  assert.match(JSON.parse(raw).system.at(-1).text, /\n\nPrivate values/, "within the host's own prompt");
  assert.ok(model.requests[1].raw.includes('"thinking":"Try made.up@example.com."'));
  assert.ok(raw.includes(`${old} made.up@example.com`), "its own call comes back as it was written");

  await ask(place, model, "/compact", { args: ["--continue"] });
  assert.equal((await ask(place, model, "Who was it?", { args: ["--continue"] })).stdout, `It was ${OLD}.\n`);
  assert.ok(model.requests.at(-1).raw.includes(`The owner was ${old}`));

  await ask(place, model, "And without the mod?", { args: ["--continue"], mod: false });
  assert.doesNotMatch(model.received(), /bora\.han/);

  assert.equal((await place.cli(["restore"], { input: fresh })).stdout, NEW, "the command line shares the vault");
  for (const name of readdirSync(place.state, { recursive: true })) {
    assert.equal(statSync(join(place.state, name)).mode & 0o077, 0, name);
  }
  const log = place.read("~/.local/state/pii-remover/audit.jsonl");
  const logged = log
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).event);
  assert.equal(logged.filter((event) => event === "request").length, model.requests.length - 1);
  assert.doesNotMatch(log, /bora/);
});

test("a clean project has nothing masked, and leaves the vault empty", async (context) => {
  const place = createPlace({ "sum.js": "export const sum = (first, second) => first + second;\n" });
  const turn = [
    call("Read", { file_path: "sum.js" }),
    call("Agent", { description: "Look", prompt: "Look.", subagent_type: "Explore", run_in_background: false }),
  ];
  const model = await startModel(context, inTurn(turn));
  await place.run("git", ["init"]);
  await ask(place, model, "Explain sum.js.", { env: { ENABLE_TOOL_SEARCH: "false" } });
  assert.deepEqual(placeholdersIn(model.received()), []);
  assert.equal(JSON.parse((await place.cli(["status", "--json"])).stdout).vault.count, 0);
  assert.ok(model.requests.every(({ body }) => body.system.at(-1).text.includes("replaced by placeholders")));
});
