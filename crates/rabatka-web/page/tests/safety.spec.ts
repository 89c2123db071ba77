import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { type App, form, ROOT, test } from "./app";

async function cancelSolve(app: App) {
  await app.stall();
  await app.field("The best plan").selectOption("fairest");
  await expect(app.page.getByRole("progressbar", { name: "Solving" })).toBeVisible();
  await app.press("Cancel");
}

test("a solve can be cancelled, and tried again", async ({ app }) => {
  await app.openExample("A rota");
  await cancelSolve(app);
  await expect(app.plan).toContainText("You cancelled");
  await expect(app.button("CSV by person")).toBeHidden();
  await app.press("Try again");
  await expect(app.plan).toContainText("Everybody has a place");
});

test("Escape cancels from wherever the keyboard is", async ({ app, page }) => {
  await app.openExample("A rota");
  await app.stall();
  await app.field("The best plan").selectOption("fairest");
  await expect(app.button("Cancel")).toBeInViewport();
  await page.keyboard.press("Escape");
  await expect(app.plan).toContainText("You cancelled");
});

test("the command is on the clipboard before any worker could answer", async ({ app }) => {
  await app.openExample("A rota");
  await app.stall();
  expect(await app.copiedCommand()).toBe("rabatka assign shifts.csv");
});

test("a change takes the place of a solve that is still running", async ({ app }) => {
  await app.openExample("A rota");
  await app.stall();
  await app.field("The best plan").selectOption("fairest");
  await app.type("Capacity of Bar", "5");
  expect(await app.csv("CSV by job")).toContain("Bar,3,2");
});

test("no request is made once the page has loaded", async ({ app, page, context }) => {
  const requests: string[] = [];
  context.on("request", (request) => requests.push(request.url()));
  await app.open(form("electives.xlsx"));
  await app.press("It does");
  await app.press("The last answer counts");
  await cancelSolve(app);
  await app.press("Try again");
  await app.ask("Ola", "Drama", "Why not?");
  await app.download("Download the workbook");
  await app.button("Start over").click();
  await app.openExample("A camp");
  await page.getByRole("link", { name: "Contest tasks" }).click();
  // This view's worker was stalled too.
  await app.button("Solve").click();
  await app.button("Cancel").click();
  await app.button("Generate").click();
  await expect(page.getByRole("img").first()).toBeVisible();
  expect(await context.storageState({ indexedDB: true })).toEqual({ cookies: [], origins: [] });
  // A blob is in the browser's own memory. The last request shows that requests are seen.
  await page.evaluate(() => fetch("licenses.md"));
  expect(requests.filter((url) => !url.startsWith("blob:"))).toEqual([
    expect.stringMatching(/licenses.md$/),
  ]);
});

test("the page is under 3 MB compressed", () => {
  const files = readdirSync(join(ROOT, "target/page"), { recursive: true, withFileTypes: true });
  const sizes = files
    .filter((file) => file.isFile())
    .map((file) => gzipSync(readFileSync(join(file.parentPath, file.name))).length);
  expect(sizes.length).toBeGreaterThan(3);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(3_000_000);
});

test("the page carries the licence texts of its libraries", () => {
  const notices = readFileSync(join(ROOT, "target/page/licenses.md"), "utf8");
  expect(notices).toMatch(/^## react .*\n[^#]*Permission is hereby granted/m);
  expect(notices).toMatch(/^## .*calamine .*\n[^#]*Permission is hereby granted/m);
});

test("names stay text in the page, the CSV and the command", async ({ app, page }) => {
  const people = [
    "<img src=x><b>Ola</b>",
    "=1+1",
    "-Jan $(touch ran) `touch ran`",
    `O'Hara "Ewa"!`,
  ];
  const jobs = ["<i>Bar</i>", "2026, spring", "a=b", "$HOME"];
  const line = (cells) => cells.map((cell) => `"${String(cell).replaceAll('"', '""')}"`).join();
  const lines = [["Name", ...jobs], ...people.map((person) => [person, 2, 3, 4, 5])];
  await app.open(app.write("-my 'table'.csv", lines.map(line).join("\n")));
  await app.press("Lower is better");
  for (const [place, person] of people.entries()) await app.ask(person, jobs[3 - place], "Pin");
  await app.type("Capacity of 2026, spring", "2");
  await app.type("Minimum of $HOME", "1");

  expect((await app.lines("The plan by person")).map(([person]) => person)).toEqual(people);
  await expect(page.locator("main").locator("img, b, i")).toHaveCount(0);
  expect(await app.csv()).toContain("\n'=1+1,a=b,4\n");
  await app.expectCommandToAgree();
  expect(existsSync(join(app.folder, "ran"))).toBe(false);
});

test("changes are not lost without a warning, until the plan is saved", async ({ app, page }) => {
  const warnings: string[] = [];
  page.on("dialog", (dialog) => dialog.dismiss().then(() => warnings.push(dialog.type())));
  await app.openExample("A rota");
  await app.ask("Jan", "Door", "Pin");
  await app.button("Start over").click();
  await expect.poll(() => warnings).toEqual(["confirm"]);
  await page.close({ runBeforeUnload: true });
  await expect.poll(() => warnings).toEqual(["confirm", "beforeunload"]);

  await app.download("Download the workbook");
  await page.reload();
  await expect(app.button("Choose a file")).toBeVisible();
  expect(warnings).toHaveLength(2);
});
