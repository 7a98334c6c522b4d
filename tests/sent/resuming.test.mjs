// How a message went out is stored only while the provider is waited for. A later process must find it.
import assert from "node:assert/strict";
import test from "node:test";
import { ask } from "../claude/support.mjs";
import { entryUrl, opencode } from "../rig/hosts.mjs";
import { startModel } from "../rig/model.mjs";
import { createPlace } from "../rig/place.mjs";

const HOSTS = {
  "Claude Code": (place, model, prompt, args) => ask(place, model, prompt, { args }),
  OpenCode: (place, model, prompt, args) => opencode(place, model, ["run", ...args, prompt]),
};

for (const [host, say] of Object.entries(HOSTS)) {
  test(`${host} resumes with its messages as they were sent, and masks what is known by then in new ones`, async (context) => {
    const password = "quartz-heron-41";
    const place = createPlace({ "~/.config/opencode/opencode.json": { plugin: [entryUrl("server")] } });
    const model = await startModel(context);
    await say(place, model, `first ${password}`, []);
    await place.cli(["mask", "--text", `DB_PASSWORD=${password}`]);
    await say(place, model, `second ${password}`, ["--continue"]);
    assert.match(model.requests.at(-1).raw, new RegExp(`first ${password}.*second __OPF_SECRET_\\d{12}__`));
  });
}

test("Claude Code masks a history afresh when it retries a request that the provider has not answered", async (context) => {
  const password = "quartz-heron-41";
  const place = createPlace();
  await ask(place, await startModel(context), `first ${password}`);
  const turns = [];
  const other = await startModel(context, async ({ body, raw }) => {
    if (!body.tools?.length || turns.push(raw) > 1) return { text: "Done." };
    await place.cli(["mask", "--text", `DB_PASSWORD=${password}`]);
    return { status: 500 };
  });
  await ask(place, other, "second", { args: ["--continue"] });
  assert.match(turns[0], new RegExp(`first ${password}`));
  assert.match(turns[1], /first __OPF_SECRET_\d{12}__/);
  assert.doesNotMatch(turns[1], new RegExp(password));
});
