// Prints the figures of docs/page.md. It asserts nothing about time.

import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { setTimeout as rest } from "node:timers/promises";
import { type Locator, type Page, test } from "@playwright/test";
import { choices, grid } from "./tables";

const COMMAND = resolve(import.meta.dirname, "../../../../target/release/rabatka");
const [PEOPLE, JOBS] = [5000, 100];
const LABELS = { capacity: "Capacity of all jobs", demand: "Jobs that each person takes" };
type Rules = [flag: keyof typeof LABELS, count: string][];
const CASES: [name: string, table: typeof grid, Rules][] = [
  ["choices", choices, [["capacity", "52"]]],
  ["grid", grid, [["capacity", "52"]]],
  [
    "two jobs each",
    grid,
    [
      ["capacity", "104"],
      ["demand", "2"],
    ],
  ],
];
/** Lets the browser finish what it does in the background, which would slow the next part. */
const REST_MILLISECONDS = 500;
const ROUNDS = 5;
const FRAMES = 90;

function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.round(share * (values.length - 1))] ?? Number.NaN;
}

function spread(milliseconds: number[]): string {
  const [median, high] = [0.5, 0.95].map((share) => quantile(milliseconds, share).toFixed(0));
  return `median ${median} ms, 95th percentile ${high} ms`;
}

/** The shell holds the clock, since Node takes a while to start a process. */
function timeCommand(file: string, rules: Rules): number {
  const script = 'TIMEFORMAT=%3R; { time "$@" >/dev/null; } 2>&1';
  const command = [
    COMMAND,
    "assign",
    file,
    "--quiet",
    ...rules.map((rule) => `--${rule.join("=")}`),
  ];
  return 1000 * Number(execFileSync("bash", ["-c", script, "-", ...command], { encoding: "utf8" }));
}

/** Does `act`, and waits for the plan that follows. */
async function solve(page: Page, act: () => Promise<void>): Promise<void> {
  const solves = await page.evaluate(() => performance.getEntriesByName("Solving").length);
  await act();
  await page.waitForFunction(
    (solves) => performance.getEntriesByName("Solving").length > solves,
    solves,
    { polling: 300 },
  );
}

/** All readings since the last look and the last solve, each from the page's call to the worker's answer. */
function timePage(page: Page): Promise<{ reading: number; solving: number }> {
  return page.evaluate(() => {
    const readings = performance.getEntriesByName("Reading the table");
    performance.clearMeasures("Reading the table");
    return {
      reading: readings.reduce((sum, { duration }) => sum + duration, 0),
      solving: performance.getEntriesByName("Solving").at(-1)?.duration ?? Number.NaN,
    };
  });
}

function pickFile(page: Page, file: string): Promise<void> {
  return solve(page, () => page.locator("input[type=file]").first().setInputFiles(file));
}

async function openAfresh(page: Page, file: string, isGrid: boolean, rules: Rules): Promise<void> {
  await page.goto(".");
  await rest(REST_MILLISECONDS);
  await solve(page, async () => {
    await page.locator("input[type=file]").first().setInputFiles(file);
    if (isGrid) await page.getByRole("button", { name: "Lower is better" }).click();
  });
  for (const [flag, count] of rules) {
    await page.getByLabel(LABELS[flag]).fill(count);
    await solve(page, () => page.keyboard.press("Enter"));
  }
}

/** The time between frames, while three lines scroll by in each. */
async function scroll(scroller: Locator): Promise<number[]> {
  await scroller.scrollIntoViewIfNeeded();
  return scroller.evaluate(async (element, frames) => {
    const times: number[] = [];
    while (times.length <= frames) {
      times.push(await new Promise(requestAnimationFrame));
      element.scrollBy(0, 100);
    }
    return times.slice(1).map((time, frame) => time - (times[frame] ?? 0));
  }, FRAMES);
}

/** The time from each key to the end of the next frame. */
async function type(field: Locator, text: string): Promise<number[]> {
  const delays = await field.evaluateHandle((element) => {
    const delays: number[] = [];
    element.addEventListener("keydown", ({ timeStamp }) =>
      requestAnimationFrame(() => setTimeout(() => delays.push(performance.now() - timeStamp))),
    );
    return delays;
  });
  await field.pressSequentially(text, { delay: 100 });
  return delays.jsonValue();
}

for (const [name, table, rules] of CASES) {
  test(name, async ({ browser }, { outputDir }) => {
    const file = resolve(outputDir, "table.csv");
    mkdirSync(outputDir, { recursive: true });
    writeFileSync(file, table(PEOPLE, JOBS));

    const rounds: Record<string, number>[] = [];
    while (rounds.length < ROUNDS) {
      const page = await browser.newPage();
      await openAfresh(page, file, table === grid, rules);
      const first = await timePage(page);
      await pickFile(page, file);
      const again = await timePage(page);
      await page.close();
      await rest(REST_MILLISECONDS);
      rounds.push({
        command: quantile(
          [1, 2, 3].map(() => timeCommand(file, rules)),
          0.5,
        ),
        "first solve": first.solving,
        "first reading and solve": first.reading + first.solving,
        "later reading and solve": again.reading + again.solving,
      });
    }
    const median = (what: string) =>
      quantile(
        rounds.map((round) => round[what] ?? Number.NaN),
        0.5,
      );
    for (const what of Object.keys(rounds[0] ?? {})) {
      const ratio = (median(what) / median("command")).toFixed(1);
      console.log(`${name}, ${what}: ${median(what).toFixed(0)} ms, ${ratio}× the command`);
    }

    const page = await browser.newPage();
    await openAfresh(page, file, table === grid, rules);
    for (const label of ["The table’s cells", "The plan by person"]) {
      console.log(`${name}, scrolling “${label}”: ${spread(await scroll(page.getByLabel(label)))}`);
    }
    for (const label of ["Find a person or a job", "Person"]) {
      const delays = await type(page.getByLabel(label, { exact: true }), "Person 4321");
      console.log(`${name}, typing in “${label}”: ${spread(delays)}`);
    }
  });
}
