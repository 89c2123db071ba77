// What is shown, printed, downloaded and copied belongs to what was entered.

import { expect } from "@playwright/test";
import { CLUBS, pupils, randomBelow } from "../bench/tables";
import { type App, form, sheetOf, shell, test } from "./app";

async function openClubs(app: App, people: number, capacity: number) {
  await app.open(app.write("clubs.csv", pupils(people).join("\n")));
  await app.type("Capacity of all jobs", `${capacity}`);
}

const linesOf = (csv: string) =>
  csv
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => line.split(","));
const pairsOf = (lines: string[][]) =>
  lines
    .map(([person, job]) => [person, job.replace(" pinned", "")])
    .filter(([, job]) => CLUBS.includes(job));

test("a withdrawal that is typed just before Print is on the paper", async ({ app }) => {
  await app.openExample("Electives");
  await app.field("Person").fill("Ola");
  await app.stall(700);
  await app.field("Jobs that Ola Wrzos takes (0 to withdraw)").fill("0");
  const [lines] = await app.printed();
  expect(lines).toHaveLength(8);
  expect(lines.flat()).not.toContain("Ola Wrzos");
});

test("the browser's own printing never has the plan from before a change", async ({
  app,
  page,
}) => {
  await app.openExample("Electives");
  await app.field("Capacity of Drama").fill("8");
  expect(await app.printed(() => page.evaluate(() => print()))).toEqual([]);
  await expect(app.button("Undo")).toBeEnabled();
});

test("nothing is handed out beside a box whose text does not count", async ({ app, page }) => {
  await app.openExample("Electives");
  await app.field("Capacity of Drama").fill("1O");
  await app.button("Download the workbook").click();
  await expect(app.plan.getByRole("alert")).toContainText("Capacity of Drama holds 1O");
  await app.field("Capacity of Drama").fill("10");
  const [lines] = await app.printed(() => page.keyboard.press("ControlOrMeta+p"));
  expect(lines.filter(([, job]) => job === "Drama")).toHaveLength(4);
});

test("a download that a change overtakes says so", async ({ app }) => {
  await app.openExample("Electives");
  await app.stall();
  await app.button("Download the workbook").click();
  await app.type("Capacity of Drama", "8");
  await expect(app.plan.getByRole("alert")).toContainText("That was not done");
});

test("Pin makes the moves that “Why not?” has shown", async ({ app }) => {
  await openClubs(app, 40, 5);
  await app.lottery("7");
  let tried = 0;
  for (const [pupil, , second, third] of linesOf(pupils(9).join("\n"))) {
    const before = new Map(pairsOf(linesOf(await app.csv())));
    await app.ask(pupil, before.get(pupil) === second ? third : second, "Why not?");
    await expect(app.plan.locator("form").getByRole("status")).toContainText(/could have|No plan/);
    if (await app.plan.getByText("No plan gives").isVisible()) continue;
    const promised = await app.lines("The moves");
    await app.press("Pin");
    const moved = pairsOf(linesOf(await app.csv())).filter(
      ([person, job]) => before.get(person) !== job,
    );
    expect(
      moved
        .slice(0, promised.length)
        .map(([person, job]) => [person, "Moved", before.get(person), job]),
    ).toEqual(promised);
    await expect(
      app.page.getByRole("region", { name: "The moves" }).getByRole("table"),
    ).toHaveAttribute("aria-rowcount", `${moved.length + 1}`);
    tried++;
  }
  expect(tried).toBeGreaterThan(5);
});

test("a double click or a held key answers one question", async ({ app, page }) => {
  await app.open(form("electives.xlsx"));
  const { x, y } = await app.button("It does").boundingBox();
  await page.mouse.click(x + 20, y + 10);
  await expect(app.button("The last answer counts")).toBeVisible();
  // The second click comes once the next question stands under the pointer.
  const next = await app.button("The last answer counts").boundingBox();
  await page.mouse.move(next.x + 20, next.y + 10);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await app.settled();
  await expect(app.button("The last answer counts")).toBeVisible();

  await app.press("Undo");
  await app.button("It does").focus();
  await page.keyboard.down("Enter");
  await app.button("The last answer counts").focus();
  await page.keyboard.down("Enter");
  await app.settled();
  await expect(app.button("The last answer counts")).toBeVisible();
});

test("a pin that is made twice is one pin and one step", async ({ app }) => {
  await app.openExample("A rota");
  await app.ask("Jan", "Door", "Pin");
  await app.button("Pin").dblclick();
  await expect(app.rules).toHaveText(["Jan is pinned to Door"]);
  await app.press("Undo");
  await expect(app.button("Undo")).toBeDisabled();
});

for (const seed of [1, 2]) {
  test(`after each random edit, all forms of the plan agree (seed ${seed})`, async ({
    app,
    page,
  }) => {
    test.slow();
    const random = randomBelow(seed);
    const any = (items) => items[random(items.length)];
    const press = (name) =>
      random(2)
        ? app.button(name).dblclick({ force: true })
        : app.button(name).click({ force: true });
    const lines = linesOf(pupils(9).join("\n"));
    const about = async (button) => {
      // Pins always leave a plan, as they are about two pupils who never withdraw.
      const [pupil, ...choices] = any(
        { Pin: lines.slice(0, 2), Withdraw: lines.slice(2) }[button] ?? lines,
      );
      await app.field("Person").fill(pupil);
      await app.field("Job").selectOption(any(choices));
      await press(button);
    };
    // No edit waits for its plan, and a number is left in its box.
    const edits = [
      () => about("Pin"),
      () => about("Pin"),
      () => about("Forbid"),
      () => about("Withdraw"),
      () => app.field(`Capacity of ${any(CLUBS.slice(0, 4))}`).fill(`${2 + random(3)}`),
      () => app.field("Lottery number").fill(`${random(100)}`),
      () => app.field("The best plan").selectOption(any(["total", "worst", "fairest", "firsts"])),
      async () => {
        // This change follows a call to the worker, and would overtake a download.
        await page.evaluate(() => performance.clearMeasures());
        await press("Mark as handed out");
        await page.waitForFunction(() => performance.getEntriesByName("Writing the plan").length);
      },
      () =>
        page
          .getByRole("radio", { name: any([/Leave people/, /moving few/]) })
          .evaluateAll(([radio]) => radio?.click()),
      () => press("Draw again"),
      () => press("Undo"),
      () => press(any(["Undo", "Redo"])),
    ];
    const forms = [
      async () => (await app.printed())[0],
      async () => linesOf(await app.csv()),
      async () => sheetOf(await app.download("Download the workbook"), "Plan"),
      async () => {
        const command = await app.copiedCommand();
        if (command.includes("handed-out.json")) await app.download("Save handed-out.json");
        return linesOf(shell(command, app.folder).stdout);
      },
    ];

    const rules = 'version = 1\ncapacity = 2\npartial = true\nties = "lottery"\nseed = 1\n';
    await app.open([app.write("clubs.csv", pupils(9).join("\n")), app.write("rules.toml", rules)]);
    const plans = new Set<string>();
    for (let step = 0; step < 20; step++) {
      await app.settled();
      await any(edits)();
      const found = [];
      for (const form of forms.toSorted(() => random(3) - 1)) found.push(pairsOf(await form()));
      const shown = pairsOf(await app.lines("The plan by person"));
      expect(found, `step ${step}`).toEqual(forms.map(() => shown));
      plans.add(`${shown}`);
    }
    expect(plans.size).toBeGreaterThan(5);
  });
}
