import { resolve } from "node:path";
import { defineConfig } from "@playwright/test";

// The page is served from a sub-folder, to show that it works in one.
const [port, folder] = [4174, "/some/folder/"];
const baseURL = `http://localhost:${port}${folder}`;

export const FIREFOX_DOWNLOADS = resolve(import.meta.dirname, "../../../target/page-tests/firefox");

const chromium = {
  permissions: ["clipboard-read", "clipboard-write"],
  launchOptions: { executablePath: process.env.CHROMIUM },
};
// This channel drives Firefox as it is shipped, through WebDriver BiDi. From 1.65 on, Playwright sends
// a command that Firefox 153 lacks, so package.json holds it at 1.64.
const firefox = {
  browserName: "firefox",
  channel: "moz-firefox",
  launchOptions: { executablePath: process.env.FIREFOX, downloadsPath: FIREFOX_DOWNLOADS },
} as const;

export default defineConfig({
  outputDir: "../../../target/page-tests",
  reporter: "dot",
  forbidOnly: true,
  fullyParallel: true,
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  projects: [
    { name: "tests", testDir: "tests", use: chromium },
    { name: "firefox", testDir: "tests", grep: /@main/, use: firefox },
    { name: "bench", testDir: "bench", testMatch: "*.bench.ts", use: chromium },
  ],
  use: { baseURL, actionTimeout: 30_000 },
  webServer: { command: `vite preview --port ${port} --strictPort --base ${folder}`, url: baseURL },
});
