// Every export reaches its plan through the page's questions, as a user would answer them.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { type App, ROOT, test } from "./app";
import { CONTROLS } from "./controls";

const FOLDER = join(ROOT, "cases/exports");
const MOST_QUESTIONS = 4;
/** Their controls offer the table's columns, so they wait until it has been read. */
const OF_COLUMNS = ["--together-by", "--mix"];

async function isRight(app: App, wanted) {
  const periods = await app.plan.locator(".timetable thead th").allTextContents();
  const lines = await app.lines("The plan by person");
  const pairs = lines.flatMap(([person, ...cells]) =>
    periods.length > 0
      ? cells.slice(0, -2).map((job, place) => [person, job, periods[place + 1]])
      : cells[0].split(/, (?=[A-Z][a-z]+$|[A-Z][a-z]+,)/).map((job) => [person, job]),
  );
  const placed = pairs.filter(([, job]) => job !== "No place" && job !== "–");
  const isSame = (own, name) =>
    own === name || (name.endsWith("…") && own.startsWith(name.slice(0, -1)));
  const [, jobs] = (await app.table.textContent()).match(/and (\d+) jobs?/);
  const [, total] = (await app.plan.textContent()).match(/a total of (\S+?)\.\s/);
  const found = { people: lines.length, jobs: Number(jobs), total: Number(total) };
  return (
    placed.length === wanted.pairs.length &&
    wanted.pairs.every((pair) =>
      placed.some((own) => pair.every((name, at) => isSame(own[at], name))),
    ) &&
    Object.entries(found).every(([key, value]) => (wanted[key] ?? value) === value)
  );
}

/** Tries each answer in turn, and takes back those that lead to no right plan. */
async function reach(app: App, wanted, later: string[][], depth = 0) {
  if (later.length > 0 && (await app.table.getByText("Check the columns").isVisible())) {
    for (const [flag, value] of later.splice(0)) await CONTROLS[flag](app, value, FOLDER);
  }
  if (await app.button("CSV by person").isVisible()) return isRight(app, wanted);
  const answers = app.page.getByRole("alert").locator(".answers form");
  for (let place = 0; depth < MOST_QUESTIONS && place < (await answers.count()); place++) {
    const answer = answers.nth(place);
    // What an answer would make of a person is shown for each question about the reading.
    if (await app.table.getByRole("alert").isVisible())
      await expect(answer.locator(".example")).toBeVisible();
    if (!(await fill(answer, wanted))) continue;
    await answer.getByRole("button").click();
    await app.settled();
    if (await reach(app, wanted, later, depth + 1)) return true;
    await app.press("Undo");
  }
  return false;
}

/** Fails if the answer wants a cost for something that is no word of the case. */
async function fill(answer, { words = {}, number = 1, total }) {
  for (const field of await answer.locator(".field").all()) {
    const [label, box] = [await field.locator("label").textContent(), field.locator("input")];
    const isWord = await field.evaluate((own) => own.matches(".narrow"));
    const suggestion = await box.inputValue();
    if (isWord && !suggestion && !(label in words)) return false;
    if (!isWord) await box.fill(`${number}`);
    else if (label in words && (!suggestion || total)) await box.fill(`${words[label]}`);
  }
  return true;
}

for (const list of ["cases.json", "rules.json"]) {
  for (const wanted of JSON.parse(readFileSync(join(FOLDER, list), "utf8"))) {
    test(`export: ${wanted.args.join(" ")}`, async ({ app }) => {
      const [file, ...flags] = wanted.args.join("\n").split(/\n(?=--)/);
      const settings = flags.map((flag) => flag.split("\n"));
      await app.open(join(FOLDER, file));
      const later = settings.filter(([flag]) => OF_COLUMNS.includes(flag));
      for (const [flag, value] of settings.filter((setting) => !later.includes(setting)))
        await CONTROLS[flag](app, value, FOLDER);
      expect(await reach(app, wanted, later)).toBe(true);
      await expect(app.page.locator("main")).not.toContainText(/--[a-z]/);
      await app.expectCommandToAgree(FOLDER);
    });
  }
}
