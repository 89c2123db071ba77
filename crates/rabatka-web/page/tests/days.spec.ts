// An allocation that takes days, with a closed tab between them.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { CLUBS, pupils } from "../bench/tables";
import { App, example, ROOT, rabatka, sheetOf, shell, test } from "./app";

/** The list of changes, worked out from the two workbooks' pairs alone. */
function changesBetween(before: string, after: string) {
  const [old, now] = [before, after].map((path) => new Map(sheetOf(path, "Plan").slice(1)));
  const moved = [...now].filter(([person, club]) => old.has(person) && old.get(person) !== club);
  return [
    ...moved.map(([person, club]) => [person, "moved", old.get(person), club]),
    ...[...now]
      .filter(([person]) => !old.has(person))
      .map(([person, club]) => [person, "joined", "", club]),
    ...[...old]
      .filter(([person]) => !now.has(person))
      .map(([person, club]) => [person, "left", club, ""]),
  ];
}

const asShown = (changes: string[][]) =>
  changes.map(([person, kind, from, to]) => [
    person,
    kind[0].toUpperCase() + kind.slice(1),
    from || "–",
    to || "–",
  ]);

async function dayOne(app: App) {
  const lines = pupils(121);
  await app.open(app.write("monday.csv", lines.slice(0, -1).join("\n")));
  const limits = ["Club,Min,Max", ...CLUBS.map((club) => `${club},5,16`)].join("\n");
  await app.attach("Load limits", app.write("clubs.csv", limits));
  await app.lottery("7");
  const pins = [lines[10], lines[20]].map((line) => [line.split(",")[0], line.split(",")[3]]);
  for (const [pupil, club] of pins) await app.ask(pupil, club, "Pin");
  const workbook = await app.download("Download the workbook");
  // Two pupils leave the most wanted club, and one joins.
  const leavers = sheetOf(workbook, "Plan")
    .filter(([, club]) => club === "Chess")
    .slice(0, 2);
  const stays = (line) => leavers.every(([pupil]) => !line.startsWith(`${pupil},`));
  const export2 = app.write("tuesday.csv", lines.filter(stays).join("\n"));
  return { pins, workbook, export2 };
}

test("the second day goes on from the first one's workbook @main", async ({
  app: first,
  page,
  context,
}) => {
  const { pins, workbook, export2 } = await dayOne(first);
  await page.close();
  const app = new App(await context.newPage(), first.folder);
  await app.page.goto(".");
  await app.open([export2, workbook]);

  await expect(app.field("Lottery number")).toHaveValue("7");
  await expect(app.field("Minimum of Chess")).toHaveValue("5");
  await expect(app.rules).toContainText(
    pins.map(([pupil, club]) => `${pupil} is pinned to ${club}`),
  );

  const prices: string[] = [];
  for (const [way, flag] of [
    ["Leave people where they are", "--keep"],
    ["The best plan, moving few", "--prefer"],
  ]) {
    // The price of each way is known before it is picked.
    await expect(app.field(way)).toHaveAccessibleDescription(/^Moves /);
    const price = await app.plan.locator(".stay", { hasText: way }).locator("p").textContent();
    await app.field(way).check();
    const today = await app.download("Download the workbook");
    const changes = changesBetween(workbook, today);
    const moved = changes.length - 3;
    expect(price).toContain(`Moves ${moved || "nobody"}`);
    expect(price).toContain(`total ${sheetOf(today, "Summary")[1][0]},`);
    expect(sheetOf(today, "Plan").map(([pupil, club]) => [pupil, club])).toEqual(
      expect.arrayContaining(pins),
    );

    expect(await app.lines("The changes")).toEqual(asShown(changes));
    expect((await app.printed())[1].slice(1)).toEqual(asShown(changes));
    expect(sheetOf(today, "Changes").slice(1)).toEqual(changes);
    const csv = ["person,change,from,to", ...changes, ""].join("\n");
    expect(await app.csv("CSV of changes")).toBe(csv);
    expect(
      rabatka(["assign", export2, "--rules", workbook, flag, workbook, "--by", "change"]).stdout,
    ).toBe(csv);
    prices.push(price);
  }
  expect(prices[0]).toContain("Moves nobody");
  expect(prices[1]).not.toContain("Moves nobody");
});

test("the plan that was handed out stays the baseline until it is replaced", async ({ app }) => {
  const { export2 } = await dayOne(app);
  await app.drop(export2);
  await app.press("It is a newer table: keep my rules");
  await app.button("I handed it out: show who must be told").click();
  await expect(app.plan).toContainText("0 moved, 1 joined, 2 left");
  for (const seed of ["8", "9"]) await app.type("Lottery number", seed);
  await app.field("Person").fill("Pupil 100");
  await app.press("Withdraw");
  await expect(app.plan).toContainText("0 moved, 1 joined, 3 left");
  await app.expectCommandToAgree();

  await app.button("Mark as handed out").click();
  await expect(app.plan).toContainText("nobody has moved, joined or left");
  await app.press("Undo");
  await expect(app.plan).toContainText("0 moved, 1 joined, 3 left");
});

test("the workbook may come before the table or after it", async ({ app, page }) => {
  const { workbook, export2 } = await dayOne(app);
  await page.reload();
  await app.drop(workbook);
  await expect(page.getByRole("status")).toContainText("Now bring today’s table.");
  await app.open(export2);
  const plan = await app.csv();
  await app.expectCommandToAgree();

  await page.reload();
  await app.open(export2);
  await app.choose("Load earlier work", workbook);
  expect(await app.csv()).toBe(plan);

  await app.pick("The best plan", "Spares the worst off");
  await app.drop(workbook);
  await app.press("Keep my rules, and take only its plan");
  await expect(app.field("The best plan")).toHaveValue("worst");
});

test("the page and the command open each other's rules files", async ({ app, page }) => {
  const flags =
    "--repeats last --capacity Drama=3,Choir=4 --demand 'Ola Wrzos=0' --fix 'piotr anyż=robotics'";
  const files = `'${example("responses.csv")}' --limits '${example("electives.csv")}'`;
  const { stdout } = shell(
    `rabatka assign ${files} ${flags} --save-rules rules.toml --by row`,
    app.folder,
  );
  await app.drop(example("responses.csv"), join(app.folder, "rules.toml"));
  expect(await app.csv()).toBe(stdout);
  await expect(page.locator("main")).toContainText("add the workbook that you handed out");

  await app.type("Capacity of Drama", "2");
  await app.ask("Piotr Anyż", "Latin", "Pin");
  await expect(app.rules).toContainText([
    "The saved limits",
    "Piotr Anyż is pinned to Latin",
    "Ola Wrzos has withdrawn",
  ]);
  const rules = await app.download("Save the rules");
  expect(readFileSync(rules, "utf8")).not.toContain("robotics");
  expect(
    rabatka(["assign", example("responses.csv"), "--rules", rules, "--by", "row"]).stdout,
  ).toBe(await app.csv());
});

test("two workbooks at once are refused, and a rules file outweighs one in any order", async ({
  app,
  page,
}) => {
  await app.openExample("A rota");
  const workbook = await app.download("Download the workbook");
  await page.reload();
  await app.drop(workbook, app.write("older.xlsx", readFileSync(workbook)));
  await expect(page.getByRole("alert")).toContainText("Bring one earlier plan at a time.");
  await app.drop(app.write("rules.toml", 'version = 1\nfix = "Jan=Door"\n'));
  await expect(page.getByRole("status")).toContainText("rules.toml");
  await app.drop(workbook, example("shifts.csv"));
  await expect(app.rules).toContainText(["Handed out: shifts-plan.xlsx", "Jan is pinned to Door"]);
});

test("a job that is new on the second day is added to the saved limits", async ({ app, page }) => {
  await app.openExample("Electives");
  const workbook = await app.download("Download the workbook");
  await page.reload();
  const lines = `${readFileSync(example("responses.csv"), "utf8")}9/2/2026 8:00:00,iga@example.org,Iga,2A,Chess,Drama,Latin\n`;
  await app.open([app.write("new.csv", lines), workbook]);
  await app.type("Its capacity", "4");
  expect(await app.lines("The changes")).toEqual([["Iga", "Joined", "–", "Chess"]]);
  await expect(app.field("Capacity of Drama")).toHaveValue("2");
  expect(readFileSync(await app.download("Save the rules"), "utf8")).toContain(
    '"Chess" = { capacity = 4 }',
  );
  await app.expectCommandToAgree();
});

test("a fault in a rules file is named, and nothing is opened", async ({ app, page }) => {
  await app.drop(example("shifts.csv"), app.write("rules.toml", "version = 1\ncapasity = 2\n"));
  await expect(page.getByRole("alert")).toContainText(
    "rules.toml: line 2: there is no key capasity",
  );
  await expect(app.button("Choose a file")).toBeVisible();
});

test("a camp goes from its export to printed timetables @main", async ({ app }) => {
  await app.open(example("camp.csv"));
  await app.addRule("Periods, with a timetable", {
    "The periods, between commas": "Morning, Afternoon",
  });
  await app.attach("Load limits", example("activities.csv"));
  await app.addRule("Together by a column", { Column: "Friends" });
  await app.press("A job with too few people need not run");
  await expect(app.plan).toContainText("Not running: Knots (Morning), Knots (Afternoon)");

  const flags = "--periods Morning,Afternoon --together-by Friends --optional --by person";
  const { stdout } = shell(
    `rabatka assign examples/camp.csv --limits examples/activities.csv ${flags}`,
    ROOT,
  );
  const timetables = stdout
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => line.split(",").slice(0, 3));
  expect(timetables).toHaveLength(8);
  expect((await app.lines("The plan by person")).map((line) => line.slice(0, 3))).toEqual(
    timetables,
  );
  expect(await app.printed()).toEqual([[["Person", "Morning", "Afternoon"], ...timetables]]);
});
