// The page as a user handles it, and the command line to hold it to.

import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { basename, delimiter, join, resolve } from "node:path";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { FIREFOX_DOWNLOADS } from "../playwright.config";

export const ROOT = resolve(import.meta.dirname, "../../../..");
export const form = (name: string) => join(ROOT, "cases/forms", name);
export const example = (name: string) => join(ROOT, "examples", name);

export class App {
  constructor(
    readonly page: Page,
    readonly folder: string,
  ) {}

  get isFirefox() {
    return this.page.context().browser().browserType().name() === "firefox";
  }

  get table() {
    return this.page.getByRole("region", { name: "The table", exact: true });
  }

  get plan() {
    return this.page.getByRole("region", { name: "The plan", exact: true });
  }

  get rules() {
    return this.page.getByRole("list", { name: "Rules in force" }).locator("li > span");
  }

  button(name: string | RegExp) {
    return this.page.getByRole("button", { name, exact: true });
  }

  field(label: string) {
    return this.page.getByLabel(label, { exact: true }).filter({ visible: true });
  }

  write(name: string, content: string | Buffer) {
    writeFileSync(join(this.folder, name), content);
    return join(this.folder, name);
  }

  async choose(button: string | RegExp, path: string | string[]) {
    const chooser = this.page.waitForEvent("filechooser");
    await this.button(button).click();
    await (await chooser).setFiles(path);
  }

  async settled() {
    await expect(this.plan).toHaveAttribute("aria-busy", "false");
  }

  async open(path: string | string[]) {
    await this.choose("Choose a file", path);
    await this.settled();
  }

  /** The page asks this of more tables than the command does. */
  async takeNumbersForCosts() {
    if (await this.table.getByText("may be costs or scores").isVisible())
      await this.press("Lower is better");
  }

  async drop(...paths: string[]) {
    const files = paths.map((path) => [basename(path), [...readFileSync(path)]]);
    const dataTransfer = await this.page.evaluateHandle((files) => {
      const data = new DataTransfer();
      for (const [name, bytes] of files) data.items.add(new File([new Uint8Array(bytes)], name));
      return data;
    }, files);
    await this.page.locator("main").dispatchEvent("drop", { dataTransfer });
  }

  async openExample(title: string) {
    await this.page.getByRole("button", { name: title }).click();
    await this.settled();
  }

  async attach(button: string, path: string) {
    await this.choose(button, path);
    await expect(this.rules.filter({ hasText: basename(path) })).toBeVisible();
    await this.settled();
  }

  async press(name: string | RegExp) {
    await this.button(name).click();
    await this.settled();
  }

  /** In Firefox, Playwright sets a box's value from a script, which React does not take for typing. */
  async fill(box: Locator, text: string) {
    if (!this.isFirefox) return box.fill(text);
    await box.selectText();
    await box.pressSequentially(text);
  }

  async type(label: string, text: string) {
    await this.fill(this.field(label), text);
    await this.field(label).press("Enter");
    await this.settled();
  }

  async pick(label: string, words: string) {
    await this.field(label).selectOption({ label: words });
    await this.settled();
  }

  async unfold(summary: string) {
    const closed = this.page.locator("details:not([open]) > summary", { hasText: summary });
    for (const fold of await closed.all()) await fold.click();
  }

  async ask(person: string, job: string, button: string) {
    await this.fill(this.field("Person"), person);
    await this.pick("Job", job);
    await this.press(button);
  }

  /** Each of `values` goes into the box or the menu of that label. */
  async addRule(kind: string, values: Record<string, string> = {}) {
    await this.field("Add a rule").selectOption({ label: kind });
    const form = this.page.getByRole("form", { name: kind });
    for (const [label, value] of Object.entries(values)) {
      const field = form.getByLabel(label, { exact: true });
      if (await field.evaluate((own) => own.tagName === "SELECT")) await field.selectOption(value);
      else await this.fill(field, value);
    }
    await this.press("Add the rule");
  }

  cell(text: string) {
    return this.table.locator("td[data-row]").getByText(text, { exact: true }).first();
  }

  /** The cells of each table that is on paper once `print` has been done. */
  async printed(print = () => this.button("Print").click()) {
    await this.page.evaluate(() => {
      window.paper = undefined;
      window.print = () => {
        dispatchEvent(new Event("beforeprint"));
        const cellsOf = (row) => [...row.cells].map((cell) => cell.textContent);
        window.paper = [...document.querySelectorAll(".handout table")].map((table) =>
          [...table.rows].map(cellsOf),
        );
        dispatchEvent(new Event("afterprint"));
      };
    });
    await print();
    return (await this.page.waitForFunction(() => window.paper)).jsonValue();
  }

  /** Keeps the workers busy for a while, or for good, as no table does on every machine. */
  async stall(milliseconds = Infinity) {
    for (const worker of this.page.workers()) {
      const stalled = worker.waitForEvent("console");
      worker
        .evaluate((milliseconds) => {
          console.log("stalled");
          for (const end = Date.now() + milliseconds; Date.now() < end; );
        }, milliseconds)
        .catch(() => {});
      await stalled;
    }
  }

  async lottery(seed: string) {
    await this.pick("Between equally good plans", "Hold a lottery");
    await this.type("Lottery number", seed);
  }

  /** Saves the file in the test's folder, and gives its path. */
  async download(button: string) {
    if (this.isFirefox) return this.downloadInFirefox(button);
    const started = this.page.waitForEvent("download");
    await this.button(button).click();
    const file = await started;
    const path = join(this.folder, file.suggestedFilename());
    await file.saveAs(path);
    return path;
  }

  /** There Playwright misses the download of a blob, so this looks for the file. */
  async downloadInFirefox(button: string) {
    mkdirSync(FIREFOX_DOWNLOADS, { recursive: true });
    await this.button(button).click();
    const isWhole = (name) =>
      !name.endsWith(".part") && statSync(join(FIREFOX_DOWNLOADS, name)).size > 0;
    await expect.poll(() => readdirSync(FIREFOX_DOWNLOADS).map(isWhole)).toEqual([true]);
    const [name] = readdirSync(FIREFOX_DOWNLOADS);
    renameSync(join(FIREFOX_DOWNLOADS, name), join(this.folder, name));
    return join(this.folder, name);
  }

  async csv(button = "CSV by person") {
    return readFileSync(await this.download(button), "utf8").replace("\ufeff", "");
  }

  /** The cells of a table's lines that are in view. */
  async lines(label: string) {
    const lines = this.page.getByRole("region", { name: label }).locator("tbody tr[data-index]");
    await lines.first().waitFor();
    return lines.evaluateAll((rows) =>
      rows.map((row) => [...row.children].map((cell) => cell.textContent.trim())),
    );
  }

  async copiedCommand() {
    await this.button("Copy the command").click();
    await expect(this.plan).toContainText("Copied.");
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** The downloaded hand-out is what the copied command prints. */
  async expectCommandToAgree(folder = this.folder) {
    const command = await this.copiedCommand();
    for (const name of await this.plan.getByRole("button", { name: /^Save / }).allTextContents())
      await this.download(name);
    const ran = shell(`${command} --by row`, folder);
    expect(ran.stdout, ran.stderr).toBe(await this.csv());
  }
}

const BUILT = join(ROOT, "target/debug");

export function rabatka(args: string[], cwd = ROOT, input = "") {
  return spawnSync(join(BUILT, "rabatka"), args, { cwd, input, encoding: "utf8" });
}

export function shell(command: string, cwd: string) {
  const env = { PATH: BUILT + delimiter + process.env.PATH };
  return spawnSync("sh", ["-c", command], { cwd, env, encoding: "utf8" });
}

/** The lines of a sheet in a workbook of ours, read without the product's own reader. */
export function sheetOf(workbook: string, name: string): string[][] {
  const script = join(import.meta.dirname, "sheet.py");
  return JSON.parse(spawnSync("python3", [script, workbook, name], { encoding: "utf8" }).stdout);
}

/** It opens the page first, and fails on any error that reaches the console. */
export const test = base.extend<{ app: App }>({
  app: async ({ page }, use, { outputDir }) => {
    const errors: string[] = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    mkdirSync(outputDir, { recursive: true });
    await page.goto(".");
    await page.getByRole("heading", { level: 1 }).waitFor();
    await use(new App(page, outputDir));
    expect(errors).toEqual([]);
  },
});
