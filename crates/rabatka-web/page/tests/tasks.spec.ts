import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { ROOT, rabatka, test } from "./app";

const CASES = join(ROOT, "cases/tasks");

test.beforeEach(({ app }) => app.page.getByRole("link", { name: "Contest tasks" }).click());

for (const [task, title] of [
  ["garden", "Spice garden"],
  ["magic", "Magic square"],
  ["flip", "Rectangle flips"],
]) {
  test(`${task}: pasted and generated inputs get their answers and a picture`, async ({
    app,
    page,
  }) => {
    await app.field(title).check();
    const output = async () => readFileSync(await app.download("Download the output"), "utf8");
    const example = (ending) => readFileSync(join(CASES, `${task}-example.${ending}`), "utf8");
    await expect(app.field("Input")).toHaveValue(example("in"));
    await app.field("Size").fill("12");
    await app.field("Seed").fill("5");
    await app.button("Generate").click();
    const input = rabatka(["generate", task, "--size", "12", "--seed", "5"]).stdout;
    await expect(app.field("Input")).toHaveValue(input);
    expect(await output()).toBe(rabatka([task], ROOT, input).stdout);
    await expect(page.getByRole("img").first()).not.toHaveJSProperty("naturalWidth", 0);

    for (const name of readdirSync(CASES).filter((name) => name.match(`^${task}.*in$`))) {
      await app.choose("Open a .in file", join(CASES, name));
      await expect(app.field("Input")).toHaveValue(readFileSync(join(CASES, name), "utf8"));
      expect(await output()).toBe(readFileSync(join(CASES, name.replace(/in$/, "out")), "utf8"));
    }
  });
}

test("a malformed input is named by its place", async ({ app, page }) => {
  await app.field("Input").fill("2\n1 2\n3 x\n");
  await app.button("Solve").click();
  await expect(page.getByRole("alert")).toContainText("Line 3, column 3");
  await app.field("Input").fill("2\n1 2\n3 9\n");
  await app.button("Solve").click();
  await expect(page.getByRole("region", { name: "Output" })).toHaveText("1 0");
});

test("the backtracking has the command's steps", async ({ app, page }) => {
  await app.button("Solve").click();
  const input = await app.field("Input").inputValue();
  const steps = rabatka(["garden", "--tree"], ROOT, input).stderr.match(/column \d, row .*/g);
  const status = page.getByRole("region", { name: "Backtracking" }).getByRole("status");
  const said: string[] = [];
  while (await app.button("Next").isEnabled()) {
    await app.button("Next").click();
    said.push((await status.locator("p").nth(1).textContent()).toLowerCase());
    if (said.at(-1).includes("returns"))
      await expect(page.locator(".garden .return")).toHaveCount(1);
  }
  const isReturn = (text) => text.includes("the search returns");
  expect(said.slice(0, -1).filter((text) => !isReturn(text))).toEqual(
    steps.map((step) => `${step}.`),
  );
  // Each cell that the search builds on is given up once.
  expect(said.filter(isReturn)).toHaveLength(steps.filter((step) => !/cut|best/.test(step)).length);

  for (const search of ["Plain", "With prices"]) {
    await app.field(search).check();
    await app.button("End").click({ force: true });
    await expect(status).toContainText("The best plan is 1 2 0 3, with the total 6.");
    await expect(page.locator(".garden .best")).toHaveText(["2", "1", "1", "2"]);
  }
});

test("the stepper follows the current cell", async ({ app, page }) => {
  await app.field("Size").fill("35");
  await app.button("Generate").click();
  await app.field("Step").fill("34");
  await page.getByLabel("The garden").scrollIntoViewIfNeeded();
  await expect(page.locator(".garden .take")).toBeInViewport();
});

test("an input that is edited during its solve shows no answer", async ({ app, page }) => {
  await app.stall(700);
  await app.button("Solve").click();
  await app.field("Input").fill("1\n5\n");
  await page.waitForFunction(() => performance.getEntriesByName("Solving").length > 0);
  await expect(page.getByText("Solve an input to see its answer").first()).toBeVisible();
  await app.button("Solve").click();
  await expect(page.getByRole("region", { name: "Output" })).toHaveText("0");
});

test("a long input is held like a file, and its picture can be enlarged", async ({ app, page }) => {
  await app.field("Rectangle flips").check();
  await app.field("Size").fill("100");
  await app.button("Generate").click();
  const input = readFileSync(await app.download("Download the input"), "utf8");
  expect(input).toBe(rabatka(["generate", "flip", "--size", "100", "--seed", "0"]).stdout);
  await expect(page.locator("textarea:visible")).toHaveCount(0);

  const small = await page.getByRole("img").boundingBox();
  await page.getByRole("img").click();
  expect((await page.getByRole("dialog").getByRole("img").boundingBox()).height).toBeGreaterThan(
    small.height,
  );
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toBeHidden();
});

test("a short row is blamed on its own line, and an impossible square has its sums", async ({
  app,
  page,
}) => {
  await app.field("Magic square").check();
  for (const [input, message] of [
    [
      "3\n0 7 6\n9 0\n4 3 0\n",
      "Line 3, column 4: found the end of the line after 2 numbers, expected 3",
    ],
    ["3\n0 7 6\n9 0 1\n4 2 0\n", "the given values add up to 9 in column 2 and 10 in row 2"],
  ]) {
    await app.field("Input").fill(input);
    await app.button("Solve").click();
    await expect(page.getByRole("alert")).toContainText(message);
  }
});
