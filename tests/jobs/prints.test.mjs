// A log is no data file, so each of its values is known only by the key before it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ask } from "../claude/support.mjs";
import { entryUrl, opencode } from "../rig/hosts.mjs";
import { call, inTurn, startModel } from "../rig/model.mjs";
import { createPlace, placeholdersIn } from "../rig/place.mjs";

const LINES = {
  Pinch: "saved User(id=7, plan=Pro, lastName=VALUE)",
  481770326: 'scan {"ssn":{"S":"VALUE"}}',
  mossferry: "Field error in object 'user' on field 'password': rejected value [VALUE]; codes [Size]",
  Wick: 'SELECT 1 FROM users WHERE last_name = $1  [["last_name", "VALUE"]]',
  "sol.wick@gmail": '{"email":"VALUE"}',
  봄빛나: "Map(mbr_nm -> VALUE, email -> bom@회사.한국)",
};
const VALUES = Object.keys(LINES);
const LOG = VALUES.map((value) => `${LINES[value].replace("VALUE", value)}\n`).join("");

const HOSTS = {
  "Claude Code": {
    read: (path) => call("Read", { file_path: path }),
    write: (path, content) => call("Write", { file_path: path, content }),
    run: (place, model) => ask(place, model, "List the rejected values."),
  },
  OpenCode: {
    read: (path) => call("read", { filePath: path }),
    write: (path, content) => call("write", { filePath: path, content }),
    run: (place, model) => opencode(place, model, ["run", "List the rejected values."]),
  },
};

for (const [name, host] of Object.entries(HOSTS)) {
  test(`${name} copies values out of a log's many notations without seeing them`, async (context) => {
    const place = createPlace({ "app.log": LOG, "opencode.json": { plugin: [entryUrl("server")] } });
    const copy = ({ body }) => {
      const found = placeholdersIn(JSON.stringify(body.messages.findLast(({ role }) => role === "user")));
      return host.write(place.path("values.txt"), `${found.join("\n")}\n`);
    };
    const model = await startModel(context, inTurn([host.read(place.path("app.log")), copy]));
    await host.run(place, model);
    assert.doesNotMatch(model.received(), /Pinch|481770326|mossferry|wick|봄빛나|회사/i);
    assert.equal(place.read("values.txt"), `${VALUES.join("\n")}\nbom@회사.한국\n`);
  });
}
