// Prints the figures of docs/page.md. It asserts nothing about time.

import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { type Locator, type Page, test } from "@playwright/test";
import { choices, grid } from "./tables";

const COMMAND = resolve(import.meta.dirname, "../../../../target/release/rabatka");
const [PEOPLE, JOBS, CAPACITY] = [5000, 100, "52"];
const ROUNDS = 7;
const FRAMES = 90;

function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.round(share * (values.length - 1))] ?? Number.NaN;
}

function spread(milliseconds: number[]): string {
  const [median, high] = [0.5, 0.95].map((share) => quantile(milliseconds, share).toFixed(0));
  return `median ${median} ms, 95th percentile ${high} ms`;
}

/** The shell holds the clock, since Node takes a while to start a process. */
function timeCommand(file: string): number {
  const script = 'TIMEFORMAT=%3R; { time "$@" >/dev/null; } 2>&1';
  const command = [COMMAND, "assign", file, "--capacity", CAPACITY, "--quiet"];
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

/** The last reading and the last solve, each from the page's call to the worker's answer. */
function timePage(page: Page): Promise<number> {
  return page.evaluate(() =>
    ["Reading the table", "Solving"]
      .map((name) => performance.getEntriesByName(name).at(-1)?.duration ?? Number.NaN)
      .reduce((sum, part) => sum + part),
  );
}

function pickFile(page: Page, file: string): Promise<void> {
  return solve(page, () => page.locator("input[type=file]").first().setInputFiles(file));
}

async function openAfresh(page: Page, file: string): Promise<void> {
  await page.goto(".");
  await pickFile(page, file);
  await page.getByLabel("Capacity of all jobs").fill(CAPACITY);
  await solve(page, () => page.keyboard.press("Enter"));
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

for (const [name, table] of Object.entries({ choices, grid })) {
  test(name, async ({ browser }, { outputDir }) => {
    const file = resolve(outputDir, `${name}.csv`);
    mkdirSync(outputDir, { recursive: true });
    writeFileSync(file, table(PEOPLE, JOBS));

    const times: Record<"command" | "first" | "again", number[]> = {
      command: [],
      first: [],
      again: [],
    };
    for (let round = 0; round < ROUNDS; round++) {
      const page = await browser.newPage();
      await openAfresh(page, file);
      times.first.push(await timePage(page));
      await pickFile(page, file);
      times.again.push(await timePage(page));
      await page.close();
      times.command.push(quantile([file, file, file].map(timeCommand), 0.5));
    }
    for (const [what, milliseconds] of Object.entries(times)) {
      const median = quantile(milliseconds, 0.5);
      const ratio = median / quantile(times.command, 0.5);
      console.log(`${name}, ${what}: ${median.toFixed(1)} ms, ${ratio.toFixed(1)}× the command`);
    }

    const page = await browser.newPage();
    await openAfresh(page, file);
    for (const label of ["The table’s cells", "The plan by person"]) {
      console.log(`${name}, scrolling “${label}”: ${spread(await scroll(page.getByLabel(label)))}`);
    }
    for (const label of ["Find a person or a job", "Person"]) {
      const delays = await type(page.getByLabel(label, { exact: true }), "Person 4321");
      console.log(`${name}, typing in “${label}”: ${spread(delays)}`);
    }
  });
}
