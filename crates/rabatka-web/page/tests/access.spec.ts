import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { type App, form, test } from "./app";

const STATES: Record<string, (app: App) => Promise<unknown>> = {
  start: async () => {},
  doubt: (app) => app.open(form("poll.csv")),
  infeasible: (app) => app.open(form("too-few-places.csv")),
  async plan(app) {
    await app.openExample("Electives");
    for (const summary of ["Costs for words", "More ways", "Scores"]) await app.unfold(summary);
    await app.ask("Piotr", "Robotics", "Pin");
    await app.press("Why not?");
    await app.copiedCommand();
  },
  async garden(app) {
    await app.page.getByRole("link", { name: "Contest tasks" }).click();
    await app.button("Solve").click();
    await app.button("End").click();
  },
};

for (const [name, enter] of Object.entries(STATES)) {
  test(`${name}: it has labels and contrast, and fits a phone`, async ({ app, page }) => {
    await enter(app);
    for (const width of [1280, 320]) {
      await page.setViewportSize({ width, height: 800 });
      const { violations } = await new AxeBuilder({ page }).analyze();
      expect(violations.map(({ id, nodes }) => [id, nodes[0].html])).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    }
  });
}

test("the keyboard alone leads from an example to a pinned and saved plan", async ({
  app,
  page,
}) => {
  const tabTo = async (target) => {
    for (let presses = 0; presses < 80; presses++) {
      if (await target.evaluate((element) => element === document.activeElement)) break;
      await page.keyboard.press("Tab");
    }
    await expect(target).toBeFocused();
  };
  const use = async (target) => {
    await tabTo(target);
    await page.keyboard.press("Enter");
  };
  await use(page.getByRole("button", { name: "A rota" }));
  await use(app.button("Jan"));
  await expect(app.field("Job")).toBeFocused();
  await page.keyboard.press("ArrowDown");
  await use(app.button("Pin"));
  await expect(app.plan).toContainText("moved 2 people");
  const download = page.waitForEvent("download");
  await use(app.button("Download the workbook"));
  expect((await download).suggestedFilename()).toBe("shifts-plan.xlsx");
});
