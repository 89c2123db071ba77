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
    await app.field("Size").fill("12");
    await app.field("Seed").fill("5");
    await app.button("Generate").click();
    const input = rabatka(["generate", task, "--size", "12", "--seed", "5"]).stdout;
    await expect(app.field("Input")).toHaveValue(input);
    expect(await output()).toBe(rabatka([task], ROOT, input).stdout);
    await expect(page.getByRole("img")).not.toHaveJSProperty("naturalWidth", 0);

    for (const name of readdirSync(CASES).filter((name) => name.match(`^${task}.*in$`))) {
      await app.field("Input").fill(readFileSync(join(CASES, name), "utf8"));
      await app.button("Solve").click();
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
  for (const step of steps) {
    await app.button("Next").click();
    await expect(status).toContainText(step, { ignoreCase: true });
  }
  await expect(app.button("Next")).toBeDisabled();
  await expect(status).toContainText("The best plan is 1 2 0 3.");

  await app.field("With prices").check();
  await app.button("End").click();
  await expect(page.locator(".held, .kept")).toHaveText(["2", "1", "1", "2"]);
});
