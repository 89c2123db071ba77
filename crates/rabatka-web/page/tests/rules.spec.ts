// The rules that are added one by one, each held to the command's flags.

import { expect } from "@playwright/test";
import { teams } from "../bench/tables";
import { type App, rabatka, sheetOf, test } from "./app";

const TABLE = `Name,Team,Year,1st choice,2nd choice,3rd choice
"Wrzos, Ola",red,3,Chess,Kites,Drama
Jan,blue,1,Chess,Drama,Kites
Ewa,red,2,Kites,Chess,Drama
Igor,,1,Chess,Kites,Drama
Maja,blue,3,Chess,Kites,Drama
`;

async function openTable(app: App) {
  await app.open(app.write("table.csv", TABLE));
  await app.type("Capacity of all jobs", "3");
}

const RULES: [kind: string, values: object, words: string, flags: string[]][] = [
  [
    "Some people together",
    { "Person 1": "ola", "Person 2": "Ewa" },
    "Together: Wrzos, Ola, Ewa",
    ["--together", "Wrzos, Ola,Ewa"],
  ],
  [
    "Some people apart",
    { "Person 1": "Jan", "Person 2": "Igor", "Person 3": "Wrzos" },
    "Apart: Jan, Igor, Wrzos, Ola",
    ["--apart", "Jan,Igor,Wrzos, Ola"],
  ],
  ["Together by a column", { Column: "Team" }, "Together by Team", ["--together-by", "Team"]],
  ["Apart by a column", { Column: "Year" }, "Apart by Year", ["--apart-by", "Year"]],
  [
    "A mix in each job",
    { Column: "Year", Value: "1", "At most": "1" },
    "Each job takes at most 1 whose Year is 1",
    ["--mix", "Year:1=..1"],
  ],
  ["Priority", { Column: "Year" }, "Priority by Year", ["--priority", "Year"]],
  [
    "A shared limit for some jobs",
    { "Job 1": "Chess", "Job 2": "Kites", "The most people": "3" },
    "Chess, Kites take at most 3 in all",
    ["--group", "Chess,Kites=3"],
  ],
];

for (const [kind, values, words, flags] of RULES) {
  test(`${kind} changes the plan as its flag does, and comes back from the workbook`, async ({
    app,
    page,
  }) => {
    await openTable(app);
    if (kind === "Priority") await app.type("Capacity of Chess", "1");
    const before = await app.csv();
    await app.addRule(kind, values);
    await expect(app.rules).toHaveText([words]);
    const capacity = kind === "Priority" ? "3,Chess=1" : "3";
    const { stdout } = rabatka(
      ["assign", "table.csv", "--capacity", capacity, ...flags, "--by", "row"],
      app.folder,
    );
    expect(await app.csv()).toBe(stdout);
    expect(stdout).not.toBe(before);

    const workbook = await app.download("Download the workbook");
    await page.reload();
    await app.open([workbook, `${app.folder}/table.csv`]);
    await expect(app.rules).toContainText([words]);
    expect(await app.csv()).toBe(stdout);
  });
}

test("jobs that clash, and jobs that need not run", async ({ app }) => {
  await openTable(app);
  await app.type("Capacity of all jobs", "5");
  await app.type("Minimum of Drama", "4");
  await app.addRule("Jobs that need not run", { "Optional job": "Drama" });
  await expect(app.plan).toContainText("Not running: Drama.");
  await app.type("Jobs that each person takes", "2");
  await app.addRule("Jobs that clash", { "Job 1": "Chess", "Job 2": "Kites" });
  expect(await app.csv("CSV by job")).toContain("\nDrama,5,0");
  await app.expectCommandToAgree();
});

test("a rule that cannot hold is told in the words of people, and can be dropped", async ({
  app,
}) => {
  await openTable(app);
  const alert = app.plan.getByRole("alert");
  await app.addRule("Priority", { Column: "Team" });
  await expect(alert).toContainText('Found "red" for Wrzos, Ola, expected a number');
  await app.press("Drop “Priority by Team”");

  await app.addRule("Some people apart", {
    "Person 1": "Jan",
    "Person 2": "Ewa",
    "Person 3": "Igor",
    "Person 4": "Maja",
  });
  await expect(alert).toContainText("Jan, Ewa, Igor and Maja must be apart");
  await app.addRule("Together by a column", { Column: "Team" });
  await expect(alert).toContainText("Jan and Maja must be both together and apart.");
  await expect(alert).not.toContainText(/entry|row|column|--/);
  await app.press("Undo");
  await app.press("Drop “Apart: Jan, Ewa, Igor, Maja”");
  await expect(app.plan).toContainText("Everybody has a place");
});

test("names are never reworded in a message", async ({ app }) => {
  await app.open(
    app.write(
      "odd.csv",
      "Name,1st choice,2nd choice\nthe rows want,Bar,\nA fixed to B,Bar,\nOla,Door,Till\n",
    ),
  );
  await expect(app.plan.getByRole("alert")).toContainText(
    "the rows want and A fixed to B can only take Bar",
  );
});

test("pinning somebody again moves the pin, and withdrawing them drops it", async ({ app }) => {
  await openTable(app);
  await app.ask("Jan", "Drama", "Pin");
  await app.ask("Jan", "Kites", "Pin");
  await expect(app.rules).toHaveText(["Jan is pinned to Kites"]);
  await app.type("Jobs that Jan takes (0 to withdraw)", "2");
  await app.ask("Jan", "Drama", "Pin");
  await expect(app.rules).toHaveCount(3);
  await app.press("Withdraw");
  await expect(app.rules).toHaveText(["Jan has withdrawn"]);
  await expect(app.plan).toContainText("Everybody has a place");
});

test("with periods, a pin moves only within its period", async ({ app }) => {
  await app.openExample("A camp");
  for (const job of ["Kayaks (Morning)", "Drama (Afternoon)", "Archery (Morning)"])
    await app.ask("Jan", job, "Pin");
  await expect(app.rules.filter({ hasText: "pinned" })).toHaveText([
    "Jan Kminek is pinned to Drama (Afternoon)",
    "Jan Kminek is pinned to Archery (Morning)",
  ]);
});

test("a search shows its best plan so far, and stops there", async ({ app }) => {
  const { table, capacity } = teams();
  const rules = `version = 1\ncapacity = ${capacity}\nminimize = true\ntogether-by = "Team"\n`;
  await app.open([app.write("teams.csv", table), app.write("rules.toml", rules)]);
  await expect(app.plan).toContainText("The search goes on. This plan keeps every rule");
  await app.press("Stop here");
  await expect(app.plan).toContainText("The search was stopped.");

  const shown = (await app.lines("The plan by person")).map(([person, job]) => [person, job]);
  await app.field("If not all fit, place as many as possible").check();
  await app.press("Undo");
  await expect(app.plan).toContainText("The search was stopped.");
  const workbook = await app.download("Download the workbook");
  const pairs = sheetOf(workbook, "Plan").slice(1);
  expect(pairs.slice(0, shown.length).map(([person, job]) => [person, job])).toEqual(shown);
  await expect(app.plan).toContainText(
    `a total of ${pairs.reduce((sum, [, , cost]) => sum + Number(cost), 0)}.`,
  );
  expect(sheetOf(workbook, "Summary").flat().join()).toContain("NOT PROVED THE BEST");
});
