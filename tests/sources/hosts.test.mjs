// A data job on both real hosts, with default settings.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { chmodSync } from "node:fs";
import { test } from "node:test";
import { ask, copyOfMod } from "../claude/support.mjs";
import { entryUrl, opencode } from "../rig/hosts.mjs";
import { call, inTurn, startModel } from "../rig/model.mjs";
import { createPlace, placeholdersIn } from "../rig/place.mjs";
import { asCsv, HEADER, labelled, PEOPLE } from "./support.mjs";

const missing = ["sqlite3", "python3"].find((program) => spawnSync(program, ["--version"]).status !== 0);

const SCRIPT = `import csv, datetime
rows = list(csv.DictReader(open("customers" + ".csv", encoding="utf-8")))
print([row["name"].split()[0].lower() for row in rows[:3]])
for row in rows[:3]:
    print(row["name"].upper(), datetime.date.fromisoformat(row["birth_date"]).strftime("%d %b %Y"), int(row["ssn"].replace("-", "")))
`;

const CUSTOMERS = [
  ["Wrenna Tullibard", "1979-05-08", "512-44-8137"],
  ["Rose Brown", "1993-10-27", "078-05-1120"],
  ["Odalys Rookwood", "1958-01-16", "219-09-9999"],
];

const PRIVATE =
  /quartz-heron|amber-otter|Quillon|Vasht|Mark\|Green|Ysolde|Brannock|555-?01|1988-03|1961-11|4471920385|9930417726|wrenna|tullibard|rose brown|odalys|rookwood|May 1979|Oct 1993|512448137|78051120|77120944813|5033817|61938470255|83920174466/i;

function dataProject(files) {
  // Enough rows for the mod to hand the file to a child process.
  const filler = Array.from({ length: 9000 }, (_, index) => ["Filler Person", "1950-06-06", `321-55-${1000 + index}`]);
  const place = createPlace({
    ".env": "SMTP_PASSWORD=quartz-heron-41\n",
    "app.log": "09:18 login with quartz-heron-41 failed, as did amber-otter-17\n",
    "customers.csv": asCsv([["name", "birth_date", "ssn"], ...CUSTOMERS, ...filler]),
    "report.py": SCRIPT,
    "broken.xlsx": "PK\x03\x04 50338172264",
    "~/exports/far.csv": "id,account_number\n1,77120944813\n",
    "~/exports/2026/march/day.csv": "id,account_number\n1,61938470255\n",
    "~/daily/day_1.csv": "id,account_number\n1,83920174466\n",
    ...Object.fromEntries(Array.from({ length: 1001 }, (_, index) => [`~/many/${index}.csv`, "5033817\n"])),
    ...files,
  });
  const rows = PEOPLE.map((row) => `('${row.join("','")}')`);
  spawnSync("sqlite3", [place.path("shop.db"), `create table people(${HEADER}); insert into people values ${rows};`]);
  return place;
}

const lastResult = ({ body }) => {
  const { content } = body.messages
    .findLast(({ role }) => role === "user")
    .content.find(({ type }) => type === "tool_result");
  return typeof content === "string" ? content : content.map(({ text }) => text).join("");
};

const env = { MAIL_PASSWORD: "amber-otter-17" };
const HOSTS = {
  "Claude Code": { shell: "Bash", run: (place, model) => ask(place, model, "Tidy the data.", { env }) },
  OpenCode: {
    shell: "bash",
    files: { "opencode.json": { plugin: [entryUrl("server")], permission: { external_directory: "allow" } } },
    run: (place, model) => opencode(place, model, ["run", "Tidy the data."], { env }),
  },
};

for (const [host, { shell, files, run }] of Object.entries(HOSTS)) {
  test(`${host} prints a project's data without sending it`, {
    skip: missing && `${missing} is not installed`,
  }, async (context) => {
    const place = dataProject(files);
    const runs = (command) => call(shell, { command, description: "step" });
    const update = (request) => {
      const [first, last] = placeholdersIn(lastResult(request).split("\n")[1]);
      return runs(
        `sqlite3 shop.db "update people set product = 'Jam' where first_name = '${first}' and last_name = '${last}'"`,
      );
    };
    const steps = [
      runs("cat app.log"),
      runs("sqlite3 shop.db 'select * from people'"),
      update,
      runs("python3 report.py"),
      runs(`python3 -c "print(open('${place.path("~/exports/far.csv")}').read().split(',')[-1])"`),
      runs("strings broken.xlsx || cat broken.xlsx"),
      runs(`cut -d, -f2 ${place.home}/exports/*/m*/*.csv ${place.home}/daily/day_?.csv | grep -v account`),
      runs(`cat ${place.home}/many/*.csv`),
    ];
    const model = await startModel(context, inTurn(steps));
    await run(place, model);

    const results = model.requests
      .filter(({ raw }) => raw.includes('"tool_result"'))
      .map((request) => labelled(lastResult(request)).trim());
    assert.equal(results[0], "09:18 login with <SECRET> failed, as did <SECRET>");
    assert.match(
      results[1],
      /^1\|<PERSON>\|<PERSON>\|<PHONE>\|<DATE>\|<ACCOUNT>\|.*\n2\|<PERSON>\|<PERSON>\|<PHONE>\|<DATE>\|<ACCOUNT>\|Rye Bread\n/,
    );
    assert.equal(results[3], `['<PERSON>', '<PERSON>', '<PERSON>']${"\n<PERSON> <DATE> <GOV_ID>".repeat(3)}`);
    assert.equal(results[4], "<ACCOUNT>");
    assert.match(results[5], /withheld this result\. broken\.xlsx could not be read.*sources exclude/);
    assert.equal(results[6], "<ACCOUNT>\n<ACCOUNT>");
    assert.match(results[7], /withheld this result\. The call names more data files/);
    assert.doesNotMatch(model.received(), PRIVATE);

    const products = spawnSync("sqlite3", [place.path("shop.db"), "select product from people"], { encoding: "utf8" });
    assert.equal(products.stdout, "Earl Grey\nJam\nSea Salt\n");
  });
}

const GENERATED = ["=4o^=r_7idnb7kro", "0q9+{]~^$*#@=Zk4", "[-i?n}9L.Jd+Mr@?s~m!"];

for (const [host, { shell, files, run }] of Object.entries(HOSTS)) {
  test(`${host} reads, prints and uses generated passwords without sending them`, async (context) => {
    const env = GENERATED.map((password, index) => `DB${index}_PASSWORD=${password}\n`).join("");
    const place = createPlace({ ".env": env, "app.log": `refused ${GENERATED.join(" and ")}\n`, ...files });
    const runs = (command) => call(shell, { command, description: "step" });
    const copy = (request) => runs(`printf '%s\\n' ${placeholdersIn(lastResult(request)).join(" ")} > .env.local`);
    const model = await startModel(context, inTurn([runs("cat app.log"), runs("cat .env"), copy]));
    await run(place, model);

    const results = model.requests.filter(({ raw }) => raw.includes('"tool_result"')).map(lastResult);
    assert.equal(labelled(results[0]).trim(), "refused <SECRET> and <SECRET> and <SECRET>");
    assert.equal(labelled(results[1]).trim(), "DB0_PASSWORD=<SECRET>\nDB1_PASSWORD=<SECRET>\nDB2_PASSWORD=<SECRET>");
    assert.doesNotMatch(model.received(), /7idnb7kro|#@=Zk4|Jd\+Mr/);
    assert.equal(place.read(".env.local"), `${GENERATED.join("\n")}\n`);
  });
}

const manyFolders = (files) =>
  createPlace({
    ...Object.fromEntries(Array.from({ length: 60 }, (_, index) => [`src/part${index}/index.js`, ""])),
    "export.sh": 'printf "id,account_number\\n1,7712094481$1\\n" > "src/part$1/rows.csv"; echo "7712094481$1"',
    ...files,
  });

async function assertExportsMasked(context, place, commands, options) {
  const model = await startModel(context, inTurn(commands.map((command) => call("Bash", { command }))));
  await ask(place, model, "Export the data.", options);
  assert.doesNotMatch(model.received(), /7712094481/);
  const results = model.requests.filter(({ raw }) => raw.includes('"tool_result"')).map(lastResult);
  assert.deepEqual(results.map(labelled), ["<ACCOUNT>", "<ACCOUNT>", "<ACCOUNT>"]);
}

test("Claude Code finds each new data file among many folders, also when the child that searches them ends", {
  skip: spawnSync("pkill", ["-V"]).error && "pkill is not installed",
}, async (context) => {
  const place = manyFolders();
  const mod = copyOfMod(place);
  // The brackets keep the pattern from matching the shell that holds it.
  const searcher = `${mod}/dist/[s]earcher`;
  const commands = ["sh export.sh 1", `pkill -f '${searcher}' && sh export.sh 2`, "sh export.sh 3"];
  await assertExportsMasked(context, place, commands, { mod });
  assert.equal(spawnSync("pgrep", ["-f", searcher]).status, 1, "the child has outlived the host");
});

test("Claude Code has its child search one folder of many files", {
  skip: spawnSync("pkill", ["-V"]).error && "pkill is not installed",
}, async (context) => {
  const place = createPlace({
    ...Object.fromEntries(Array.from({ length: 150 }, (_, index) => [`part${index}.js`, ""])),
    "export.sh": 'printf "id,account_number\\n1,7712094481$1\\n" > "rows$1.csv"; echo "7712094481$1"',
  });
  const mod = copyOfMod(place);
  const commands = [
    "sh export.sh 1",
    "sh export.sh 2",
    `pgrep -f '${mod}/dist/[s]earcher' > /dev/null && sh export.sh 3`,
  ];
  await assertExportsMasked(context, place, commands, { mod });
});

const LOG_LINE = `echo '{"level":"info"}'`;
const NOISY_NODES = {
  "at each start": LOG_LINE,
  "only once it is held": `[ -e "$0.ran" ] && ${LOG_LINE}; touch "$0.ran"`,
};

for (const [when, noise] of Object.entries(NOISY_NODES)) {
  test(`Claude Code finds each new data file when Node prints a line of its own ${when}`, {
    skip: process.platform === "win32",
  }, async (context) => {
    const place = manyFolders({ "~/noisy/node": `#!/bin/sh\n${noise}\nexec '${process.execPath}' "$@"\n` });
    chmodSync(place.path("~/noisy/node"), 0o755);
    const commands = [1, 2, 3].map((number) => `sh export.sh ${number}`);
    await assertExportsMasked(context, place, commands, {
      env: { PATH: `${place.path("~/noisy")}:${place.env.PATH}` },
    });
  });
}
