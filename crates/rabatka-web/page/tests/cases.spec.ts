// The cases that the other front ends are held to, stated through the page's own controls.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { type App, form, ROOT, rabatka, test } from "./app";
import { CONTROLS } from "./controls";

/** The page's hand-out is the command's, by the table's order and by two lotteries. */
async function expectSamePlans(app: App, args: string[], folder: string) {
  const handout = (...ties: string[]) =>
    rabatka(["assign", ...args, ...ties, "--by", "row"], folder).stdout;
  expect(await app.csv()).toBe(handout());
  for (const seed of ["7", "18446744073709551615"]) {
    await app.lottery(seed);
    expect(await app.csv()).toBe(handout("--ties", "lottery", "--seed", seed));
  }
  await app.expectCommandToAgree(folder);
}

for (const { file, flags, ...expected } of JSON.parse(readFileSync(form("cases.json"), "utf8"))) {
  test(`form: ${file} ${flags.join(" ")}`, async ({ app }) => {
    await app.open(form(file));
    for (let at = 0; at < flags.length; at += 2) {
      await app.takeNumbersForCosts();
      await CONTROLS[flags[at]](app, flags[at + 1], form(""));
    }
    await app.takeNumbersForCosts();
    await expect(app.page.locator("main")).not.toContainText(/--[a-z]/);

    const { status, stderr } = rabatka(["assign", file, ...flags], form(""));
    if (status === 2) {
      expect(expected.stops ?? expected.or_stops).toBeDefined();
      // The command lists a remedy on each line after its first.
      const remedies = stderr.trim().split("\n").length - 1;
      await expect(app.page.getByRole("alert").locator("[type=submit]")).toHaveCount(remedies);
      await expect(app.page.getByRole("alert")).toBeVisible();
      await expect(app.button("CSV by person")).toBeHidden();
    } else if (expected.infeasible) {
      const [, blame] = stderr.match(/no full assignment exists: (.*)\.$/m);
      await expect(app.plan.getByRole("alert")).toContainText(blame.replace("rows", "people"));
    } else {
      const pairs = (await app.lines("The plan by person"))
        .filter(([, jobs]) => jobs !== "No place")
        .flatMap(([person, jobs]) =>
          jobs
            .replace(" pinned", "")
            .split(", ")
            .map((job) => [person, job]),
        );
      expect(pairs.sort()).toEqual(expected.pairs.sort());
      await expect(app.page.locator("main")).toContainText(expected.says ?? "Hand it out");
      await expectSamePlans(app, [file, ...flags], form(""));
    }
  });
}

// Numbers are kept as text, as JavaScript would round some of them.
const matrices = readFileSync(join(ROOT, "cases/assignment.json"), "utf8");
for (const matrix of JSON.parse(matrices.replace(/(?<=[[ ])-?\d[\d.e+-]*(?=[,\]}])/g, '"$&"'))) {
  test(`matrix: ${matrix.name}`, async ({ app }) => {
    const text = matrix.costs
      .map((row) => `${row.map((cost) => cost ?? "-").join(" ")}\n`)
      .join("");
    await app.open(app.write("costs.txt", text));
    const args = ["costs.txt"];
    for (const [key, label] of [
      ["maximize", "Higher is better"],
      ["partial", "If not all fit, place as many as possible"],
    ].filter(([key]) => matrix[key])) {
      await app.field(label).check();
      args.push(`--${key}`);
    }
    if (matrix.limit) {
      await app.addRule("A cost for leaving a person out", { "The cost": matrix.limit });
      args.push("--limit", matrix.limit);
    }
    if (matrix.capacity) {
      for (const [job, count] of matrix.capacity.entries())
        await app.type(`Capacity of ${job}`, count);
      args.push("--capacity", matrix.capacity.join());
    }
    await app.settled();

    const columns = matrix.columns_when_read_as_text ?? matrix.columns;
    if (!columns) return await expect(app.plan).toContainText("No plan meets all the rules");
    const jobs = (await app.lines("The plan by person")).map(([, job]) => job);
    expect(jobs).toEqual(columns.map((column) => column ?? "No place"));
    await expectSamePlans(app, args, app.folder);
  });
}
