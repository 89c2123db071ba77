// Other files and changed rules, once there is work to lose.

import { expect } from "@playwright/test";
import { example, form, test } from "./app";

const ROTA = "Name,Bar,Door,Till\nOla,1,2,3\nJan,1,3,2\nEwa,2,3,1\n";
const AFRESH = "your answers about those were dropped";

for (const answer of ["It has no bearing on the plan", "A job takes at most so many"]) {
  test(`“${answer}” does not pass to the person who takes the line`, async ({ app }) => {
    await app.open(app.write("old.csv", `${ROTA}Needed,2,2,2\n`));
    await app.press(answer);
    await app.type("Capacity of all jobs", "2");
    await app.choose("Replace the file", app.write("new.csv", `${ROTA}Iga,3,1,2\nNeeded,2,2,2\n`));
    await expect(app.table).toContainText("4 people");
    expect(await app.csv()).toContain("\nIga,Door,1,");
  });
}

test("the columns keep their roles only under the same headings", async ({ app, page }) => {
  await app.open(app.write("old.csv", ROTA));
  await app.pick("Column B", "Left out");
  await app.press("Lower is better");
  await app.choose("Replace the file", app.write("longer.csv", `${ROTA}Iga,3,1,2\n`));
  await expect(app.table).toContainText("4 people and 2 jobs");
  await expect(page.locator("main")).not.toContainText(AFRESH);

  await app.choose(
    "Replace the file",
    app.write("wider.csv", "Name,Bar,Door,Till,Hall\nOla,4,3,2,1"),
  );
  await expect(page.locator("main")).toContainText(AFRESH);
  expect(await app.csv()).toBe("person,job,cost,choice\nOla,Hall,1,1\n");
});

test("a workbook's sheet of limits is not sought in a CSV file", async ({ app }) => {
  await app.open(form("electives.xlsx"));
  await app.press("It does");
  await app.press("The last answer counts");
  await app.choose("Replace the file", example("responses.csv"));
  await expect(app.table).toContainText("8 people");
});

test("namesakes are asked about again, and a rule about one has a warning", async ({
  app,
  page,
}) => {
  const namesakes = "Name,1st choice,2nd choice\nAnna,Drama,Choir\nAnna,Choir,Drama\n";
  await app.open(app.write("old.csv", namesakes));
  await app.press("They are two people");
  await app.ask("Anna", "Choir", "Pin");
  await expect(page.locator("main")).toContainText("check the rules about Anna.");
  await app.choose("Replace the file", app.write("new.csv", `${namesakes}Anna,Drama,Choir\n`));
  await expect(app.button("They are two people")).toBeVisible();
});

test("bad limits are replaced by others, which outweigh typed ones", async ({ app }) => {
  await app.openExample("Electives");
  await app.type("Capacity of all jobs", "8");
  await app.choose(
    "Load limits",
    app.write("bad.csv", "Elective,Max\nChoir,3\nDrama,2\nDrama,4\n"),
  );
  await app.choose("Load other limits", example("electives.csv"));
  await expect(app.plan).toContainText("Everybody has a place");
  await expect(app.field("Capacity of Drama")).toHaveValue("2");
});

test("pasted cells are corrected where they stand", async ({ app, page }) => {
  await page.evaluate(() =>
    navigator.clipboard.writeText("Name\tBar\tDoor\nOla\t1\t2\nJan\t1\t1O"),
  );
  await app.field("Or paste cells from a spreadsheet").press("ControlOrMeta+v");
  await app.type("Cell C3", "10");
  await app.press("Lower is better");
  expect(await app.csv()).toBe("person,job,cost\nOla,Door,2\nJan,Bar,1\n");
  await app.expectCommandToAgree();
});

test("a correction finds its cell again in a later export", async ({ app, page }) => {
  await app.open(app.write("old.csv", ROTA));
  await app.cell("3").click();
  await app.type("Cell D2", "1");
  await app.cell("Jan").click();
  await app.type("Cell A3", "Janek");
  const rules = await app.download("Save the rules");
  const later = app.write(
    "new.csv",
    "Name,Hall,Bar,Door,Till\nEwa,4,2,3,1\nJan,4,1,3,2\nOla,4,1,2,3\n",
  );
  await page.reload();
  await app.open([later, rules]);
  await expect(app.table).toContainText("Corrected line 4, column 5 (cell E4) from 3 to 1");
  expect(await app.csv()).toContain("\nJanek,");

  await app.choose(
    "Replace the file",
    app.write("last.csv", "Name,Bar,Door,Till\nEwa,2,3,1\nJan,1,3,2\n"),
  );
  await expect(app.table).toContainText("The correction Ola:Till:3=1 is passed over");
});

test("a correction passes to no other person, and to no other answer", async ({ app }) => {
  const header = "Class,Name,1st choice,2nd choice\n2A,Ola,Bar,Door\n";
  await app.open(app.write("old.csv", `${header}2B,Jan,Till,Bar\n`));
  await app.cell("Till").click();
  await app.type("Cell C3", "Door");
  for (const [name, line] of [
    ["Ula", "2B,Ula,Till,Bar"],
    ["Jan", "2B,Jan,Hall,Bar"],
  ]) {
    await app.choose("Replace the file", app.write(`${name}.csv`, header + line));
    await expect(app.cell(name)).toBeVisible();
    await expect(app.table).toContainText("is passed over");
    expect(await app.csv()).toContain(`\n${line.split(",").slice(1, 3)},1,`);
  }
});

test("a misspelt job is merged where it stands", async ({ app }) => {
  await app.open(
    app.write(
      "clubs.csv",
      "Name,1st choice,2nd choice\nOla,Foto,Chess\nJan,Photography,Chess\nEwa,Chess,Foto\n",
    ),
  );
  await expect(app.table).toContainText("3 jobs");
  await app.cell("Foto").click();
  await app.pick("“Foto” is the same job as", "Photography");
  await app.type("Capacity of all jobs", "2");
  expect(await app.csv("CSV by job")).toContain("\nPhotography,2,0,Ola; Jan\n");
  await app.expectCommandToAgree();
  await app.press("Remove: “Foto” is “Photography”");
  await expect(app.table).toContainText("3 jobs");
});

test("a file that is dropped on a table changes nothing until its use is told", async ({
  app,
  page,
}) => {
  await app.openExample("Electives");
  await app.drop(app.write("limits.csv", "Job,Max\nChoir,8\nDrama,8\nLatin,8\nRobotics,8\n"));
  await expect(page.getByRole("alert")).toContainText("What is limits.csv for?");
  await expect(app.button("Undo")).toBeDisabled();
  await app.press("It holds the jobs’ limits");
  await expect(app.field("Capacity of Drama")).toHaveValue("8");
});

test("Ctrl+Z in a box takes back the number that it has set", async ({ app }) => {
  await app.openExample("Electives");
  const before = await app.csv();
  await app.type("Capacity of Drama", "8");
  await app.field("Capacity of Drama").press("ControlOrMeta+z");
  await expect(app.button("Undo")).toBeDisabled();
  expect(await app.csv()).toBe(before);
});

test("a slow click on a download counts, and so does the number typed before it", async ({
  app,
  page,
}) => {
  await app.openExample("Electives");
  await app.field("Capacity of Drama").fill("8");
  const started = page.waitForEvent("download");
  await app.button("CSV by job").click({ delay: 500 });
  const saved = await (await started).createReadStream();
  expect((await saved.toArray()).join("")).toContain("\nDrama,4,");
});

test("a pair that nobody chose is explained, and can be allowed", async ({ app }) => {
  await app.openExample("Electives");
  await app.ask("Ola", "Robotics", "Why not?");
  await expect(app.plan).toContainText("that pair is not chosen, empty or forbidden in the table");
  await app.press("Pin");
  await expect(app.plan).toContainText("give “Empty or not chosen” a cost");
  await app.unfold("Costs for words");
  await app.type("Empty or not chosen", "9");
  expect(await app.csv()).toContain("Ola Wrzos,Robotics,9");
});

test("a message speaks of people and jobs", async ({ app }) => {
  await app.open(
    app.write("blank.csv", "Name,1st choice,2nd choice\nOla,Bar,Door\nMaja,,\nJan,Door,Till\n"),
  );
  await expect(app.plan).toContainText("Maja has no allowed job.");
});
