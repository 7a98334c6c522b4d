// What is masked once a table is known. In each row, «» marks exactly what must be hidden.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { PIIRemover } from "../../npm/dist/index.js";
import { seeded } from "../library/random.mjs";
import { PLACEHOLDER } from "../rig/place.mjs";
import { project, TOKEN } from "./support.mjs";

const TABLE = `id,first_name,last_name,email,phone,ssn,dob,account_number,address,product
1,Mark,Green,"aisha.brown@gmail,com",415-555-0132,512-44-8137,1988-03-14,000044719203,"631 Johnson Village Suite 690, Springfield",Tea
2,Sepp,Röhricht,sepp.r@brightmoor.io,+82 10-4644-7562,078-05-1120,1961-11-02,110-803-189780,12 Harbour Lane,Jam
3,Rose,O'Hara,quillonvasht@brightmoor.io,0911-948-159,219-09-9999,1975-07-23,822-669796042798,鳳山象山路7號之5,Oil
4,Will,Brown,wb@brightmoor.io,(212) 481-1743,457-55-5462,1990-12-25,5520918834,7 Quay Side,Tea
`;

const ROWS = [
  "n=«512448137» and «78051120».0",
  "«(415) 555-0132» or «+14155550132» or «+1 415.555.0132»",
  "«01046447562», «1046447562», «+886911948159»",
  "«44719203» «000044719203» «0000-4471-9203»",
  "«aisha.brown@gmail,com»",
  "x «RÖHRICHT» + «ro\u0308hricht» + «R\\u00f6hricht» + «R%C3%B6hricht»",
  "«12 HARBOUR LANE»|«鳳山象山路７號之５»",
  "«quillonvasht»",
  "«mark» «green» «415-555-0132»",
  "«Green», «Mark»",
  "['«Mark»', '«Rose»', '«Will»']",
  "«Mark» - «March 14th, 1988»\n«Rose» «1975년 7월 23일»\n«Will» 民國«79年12月25日»",
  "[«574300800000», «-257644800000», «175305600000»]",
  "«19880314»\n«19611102»\n«19750723»",
  "«512448137»  «631 Johnson Village Su»...",
  // Common values on their own.
  "// Mark the node. Will it be green? See github.com, majorTickMark, darkGreen and Color.Green.",
  "/// Same type as @a x, ro @se or ma @rk.",
  "Released on 1988-03-14.",
  "const colours = ['green', 'brown', 'rose'];",
  "512,448,137,41,555,132",
  "Tea|Jam|Oil",
];

function check(remover, row) {
  const text = row.replace(/[«»]/g, "");
  const masked = remover.mask(text).text;
  assert.equal(masked.replace(PLACEHOLDER, "█"), row.replace(/«[^»]*»/g, "█"));
  assert.equal(remover.restore(masked).text, text);
}

test("a project file's values are found in any spelling, and common ones only in company", async () => {
  for (const row of ROWS) check((await project({ "people.csv": TABLE })).remover, row);
});

test("a table that has passed through masking teaches the same, as text or as a tree", () => {
  for (const row of ROWS.filter((row) => !row.includes("gmail,com"))) {
    const remover = new PIIRemover();
    remover.mask(TABLE);
    check(remover, row);
  }
  const remover = new PIIRemover();
  remover.maskTree([{ first_name: "Mark", ssn: "512-44-8137", dob: "1988-03-14" }]);
  check(remover, "«mark» «512448137» «03/14/88»");
});

test("a surname that is also a module's name stays in code, and an article is no initial", async () => {
  const people = "first_name,last_name,email\nAda,Thompson,athompson@brightmoor.io\n";
  const { remover } = await project({ "people.csv": people });
  check(remover, "use crate::nfa::thompson::Config;");
  check(remover, "ask a «Thompson»");
  check(remover, "1::«Thompson»::«athompson»");
});

test("a calendar and a program's own words stay, and customers among them do not", async () => {
  const rows = ["April,Thompson", "May,Pinto", "June,Tran", "August,Weeks", "Quillon,Vasht"];
  const { remover } = await project({ "people.csv": `first_name,last_name\n${rows.join("\n")}\n` });
  check(remover, '["March", "April", "May", "June", "July", "August"]');
  check(remover, '["«April»", "«May»", "«June»", "«August»"]');
  const program = "/// One of the units that an interval can be given in.\npub fn unit() {}\n".repeat(5);
  check(remover, `${program}pub mod thompson;\nfn new<P: Into<Unit>>() {}`);
  check(remover, `${program}enum Unit {\n    Tran,\n    Weeks,\n    Pinto,\n}`);
  check(remover, `${program}const OWNER: &str = "«Vasht»"; // as «Quillon» «Vasht» asked`);
});

test("a piece of a secret's random part is masked, and its prefix alone is not", async () => {
  const seen = new PIIRemover();
  seen.mask(TOKEN);
  for (const remover of [seen, (await project({ ".env": `GITHUB_TOKEN=${TOKEN}\n` })).remover]) {
    check(remover, `starts ghp_«${TOKEN.slice(4, 14)}» ends ****«${TOKEN.slice(-8)}», x «${TOKEN.slice(11, 25)}» y`);
    check(remover, `ghp_ keys, such as ${TOKEN.slice(0, 8)}…`);
  }
});

test("a password keeps the signs at its edges, and is found glued to an option", async () => {
  const { remover } = await project({ ".env": "SMTP_PASSWORD='!Moss7ferry%%'\nDB_PASSWORD=quartz-heron-41\n" });
  check(remover, "tried «!Moss7ferry%%», then run -p«quartz-heron-41» again");
});

test("a known value keeps its leading zeros, and a password its runs of signs", async () => {
  const passwords = [
    "0ed099d326fb",
    "!0eU#!Uy7k",
    "&0-0l!t!s9Z",
    "3$7uj92v",
    "Rg7hU%%!#obeW3",
    "q9+{]~^$*#@=Zk4",
    "09367896",
  ];
  const { remover } = await project({
    ".env": passwords.map((password, index) => `DB${index}_PASSWORD='${password}'\n`).join(""),
    "people.csv": "name,account_number\nQuillon Vasht,00AK4471920\n",
  });
  for (const value of [...passwords, "00AK4471920"]) check(remover, `tried («${value}») again`);
});

test("a password's own quote does not take the string's along", () => {
  for (const password of ['m9B^6xa*~c7\\"', '\\"m9B^6xa*~c7']) check(new PIIRemover(), `{"password":"«${password}»"}`);
});

test("nearly every generated password of a project is masked whole where a program prints it", async () => {
  const { pick } = seeded(1);
  const alphabet = [..."abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789!@#$%^&*()-_=+[]{};:,.<>?/~|"];
  const passwords = Array.from({ length: 1000 }, () => Array.from({ length: 20 }, () => pick(alphabet)).join(""));
  const { shown } = await project({
    ".env": passwords.map((value, index) => `DB${index}_PASSWORD='${value}'\n`).join(""),
  });
  const missed = passwords.filter((password) => shown(`tried ${password} again`) !== "tried <SECRET> again");
  assert.ok(missed.length <= 5, missed.join("\n"));
});

const LISTINGS = [
  "xxd",
  "xxd -p",
  "xxd -g1",
  "hexdump",
  "hexdump -C",
  "hexdump -c",
  "od",
  "od -c",
  "od -x",
  "od -b",
  "od -An -tx1",
  "od -An -c",
  "od -tx1z",
  "od -c -tx1",
];

for (const command of LISTINGS) {
  const [program, ...args] = command.split(" ");
  const list = (input) =>
    spawnSync(program, args, { input, encoding: "utf8", env: { ...process.env, LC_ALL: "C" } }).stdout;
  test(`a known value is masked in a listing by ${command}`, { skip: !list("x") && "not installed" }, async () => {
    // Two values of one length must give the same listing, or something of them shows.
    const shown = [];
    for (const value of ["quartz-heron-41x", "MUDDY_OTTER+7726"]) {
      const { remover } = await project({ ".env": `DB_PASSWORD=${value}\n` });
      const listing = list(`connecting again as ${value} .. the first try has failed\n`);
      const masked = remover.mask(listing).text;
      assert.equal(remover.restore(masked).text, listing);
      assert.match(masked, PLACEHOLDER);
      shown.push(masked.replace(PLACEHOLDER, "█"));
    }
    assert.equal(shown[0], shown[1]);
    assert.ok(shown[0].length > 100, "the rest of the listing stays");
  });
}
