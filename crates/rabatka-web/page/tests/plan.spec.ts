import { expect } from "@playwright/test";
import { choices, grid } from "../bench/tables";
import { example, form, rabatka, test } from "./app";

const ELECTIVES = [
  example("responses.csv"),
  "--limits",
  example("electives.csv"),
  "--repeats",
  "last",
];

test("the plan is shown by person and by job, with its choices", async ({ app, page }) => {
  await app.openExample("Electives");
  await expect(page.getByRole("table", { name: "Choices met" }).getByRole("row")).toHaveText([
    "First choice5",
    "Second choice3",
  ]);
  await app.field("Find a person or a job").fill("piotr");
  await expect
    .poll(() => app.lines("The plan by person"))
    .toEqual([["Piotr Anyż", "Latin", "2nd", "2"]]);
  await app.field("By job").check();
  expect(await app.lines("The plan by job")).toEqual([["Latin", "1 of 3", "Piotr Anyż"]]);
});

test("those without a place are listed", async ({ app }) => {
  await app.open(form("fixed-pair.csv"));
  await app.press("Lower is better");
  await expect(app.plan).toContainText("No place for 1 of 3 people");
  await app.field("No place (1)").check();
  expect(await app.lines("The plan by person")).toMatchObject([{ 0: "Ola", 1: "No place" }]);
});

test("“why not?” has the command's price", async ({ app }) => {
  await app.openExample("Electives");
  const reply = app.plan.locator("form").getByRole("status");
  for (const [person, job] of [
    ["Piotr Anyż", "Robotics"],
    ["Ola Wrzos", "Latin"],
  ]) {
    await app.button(person).click();
    await expect(app.field("Job")).toBeFocused();
    await app.pick("Job", job);
    await app.press("Why not?");
    const asked = ["--why-not", `${person}=${job}`, "--format", "json"];
    const { extra } = JSON.parse(rabatka(["assign", ...ELECTIVES, ...asked]).stdout);
    const price = extra ? `with a total of ${11 + extra} in place of 11` : "at the same total, 11";
    await expect(reply).toContainText(`${person} could have ${job}, ${price}.`);
  }
  await app.ask("Piotr", "Latin", "Why not?");
  await expect(reply).toHaveText("Piotr Anyż has Latin.");
  await app.ask("Nobody", "Choir", "Why not?");
  await expect(app.plan.getByRole("alert")).toContainText("The table has no Nobody");
});

test("a pin and a ban show who moved, and can be undone", async ({ app, page }) => {
  await app.openExample("A rota");
  const first = await app.csv();
  await app.ask("Jan", "Door", "Pin");
  expect(await app.lines("The moves")).toEqual([
    ["Jan", "Moved", "Bar", "Door"],
    ["Piotr", "Moved", "Door", "Bar"],
  ]);
  await app.expectCommandToAgree(example(""));

  await app.ask("Jan", "Door", "Forbid");
  await expect(page.getByRole("list", { name: "Rules in force" })).toHaveText(
    "Jan may not have Door×",
  );
  await app.ask("Ewa", "Till", "Forbid");
  expect(await app.csv()).toContain("Ewa,Bar");
  await app.expectCommandToAgree(example(""));

  for (let step = 0; step < 3; step++) await page.keyboard.press("ControlOrMeta+z");
  expect(await app.csv()).toBe(first);
  await app.press("Redo");
  expect(await app.csv()).toContain("Jan,Door");
});

test("after a withdrawal, as few as possible move", async ({ app }) => {
  await app.open(
    app.write("equal.csv", "Name,A,B,C,D\nOla,1,1,1,1\nJan,1,1,1,1\nEwa,1,1,1,1\nIgor,1,1,1,1\n"),
  );
  await app.button("Ola").click();
  await app.type("Jobs that Ola takes (0 to withdraw)", "0");
  await expect(app.plan).toContainText("changed the plan for 4 people");
  await app.press("Undo");
  await app.button("Mark as handed out").click();
  await app.field("The best plan, moving few").check();
  await app.press("Withdraw");
  expect(await app.lines("The changes")).toEqual([["Ola", "Left", "A", "–"]]);
  await app.expectCommandToAgree();
});

const CROWDED = "Name,Bar,Door,Till\nOla,1,,\nJan,1,,\nEwa,1,2,3\n";
for (const [relax, plan] of [
  [(app) => app.press("Add 1 place to Bar"), "Ola,Bar,1,1\nJan,Bar,1,1\nEwa,Door,2,2\n"],
  [(app) => app.press("As many pairs as possible will do"), "Ola,Bar,1,1\nJan,,,\nEwa,Door,2,2\n"],
  [
    (app) => app.type("Cost of a pair left empty or not chosen", "9"),
    "Ola,Bar,1,1\nJan,Till,9,none\nEwa,Door,2,2\n",
  ],
]) {
  test(`a crowded job is blamed, and relaxed to ${JSON.stringify(plan)}`, async ({ app }) => {
    await app.open(app.write("crowded.csv", CROWDED));
    await expect(app.plan.getByRole("alert")).toContainText("Ola and Jan can only take Bar");
    await relax(app);
    expect(await app.csv()).toBe(`person,job,cost,choice\n${plan}`);
    await app.expectCommandToAgree();
  });
}

test("too few places are added where they are wanted", async ({ app }) => {
  await app.open(form("too-few-places.csv"));
  await app.press("Add 2 places to Drama");
  await expect(app.plan).toContainText("Everybody has a place");
});

test("a count is kept when its line scrolls away", async ({ app, page }) => {
  await app.open(app.write("wide.csv", grid(5, 100)));
  await app.press("Lower is better");
  await app.field("Capacity of Job 0").fill("7");
  await page.getByLabel("The jobs’ limits").evaluate((list) => list.scrollTo(0, list.scrollHeight));
  await expect(app.field("Capacity of Job 0")).toBeHidden();
  expect(await app.copiedCommand()).toContain('--capacity "Job 0=7"');
});

test("a minimum and a pin that leave no plan can be relaxed", async ({ app }) => {
  await app.openExample("A rota");
  await app.type("Minimum of Door", "5");
  await expect(app.plan.getByRole("alert")).toContainText("above its capacity of 1");
  await app.type("Capacity of all jobs", "5");
  await app.press("Lower the minimum of Door to 4");
  await app.ask("Ola", "Bar", "Pin");
  await app.press("Drop “Ola is pinned to Bar”");
  expect(await app.csv("CSV by job")).toContain("Door,4,1");
});

test("a count that is no number is not taken", async ({ app, page }) => {
  await app.openExample("A rota");
  await app.type("Capacity of Bar", "2.5");
  await expect(page.getByRole("alert")).toHaveText("Type a whole number.");
  await expect(app.button("Undo")).toBeDisabled();
});

test("a rule about someone who has left is passed over, with a word", async ({ app, page }) => {
  await app.openExample("A rota");
  await app.ask("Piotr", "Bar", "Pin");
  await app.choose("Replace the file", form("pairs.csv"));
  await expect(page.locator("main")).toContainText("The table has no “Piotr”");
  await app.expectCommandToAgree(form(""));
});

for (const [name, table] of Object.entries({ choices, grid })) {
  test(`5,000 people in ${name} get the command's plan`, async ({ app }) => {
    await app.open(app.write("large.csv", table(5000, 100)));
    if (table === grid) await app.press("Lower is better");
    await app.type("Capacity of all jobs", "52");
    await app.lottery("7");
    await app.expectCommandToAgree();
    await app.type("Minimum of all jobs", "45");
    await app.pick("The best plan", "Spares the worst off");
    await app.type("Capacity of all jobs", "999999999");
    await app.type("Jobs that each person takes", "2");
    await app.expectCommandToAgree();
  });
}

test("the printed hand-out has everybody, and nothing else", async ({ app, page }) => {
  await app.open(app.write("many.csv", grid(200, 4)));
  await app.press("Lower is better");
  await app.type("Capacity of all jobs", "45");
  await app.field("If not all fit, place as many as possible").check();
  await page.evaluate(() => {
    window.print = () => dispatchEvent(new Event("beforeprint"));
  });
  await app.button("Print").click();
  await page.emulateMedia({ media: "print" });
  await expect(page.getByRole("row")).toHaveCount(201);
  await expect(page.getByRole("cell", { name: "No place" })).toHaveCount(20);
  await expect(page.getByRole("button")).toHaveCount(0);
});
