import { defineConfig } from "vite";

export default defineConfig({
  // Relative links let the files stand in any folder of any host.
  base: "./",
  build: {
    // The oldest browsers that docs/page.md names.
    target: ["chrome111", "firefox127", "safari16.4"],
    outDir: "../../../target/page",
    emptyOutDir: true,
    license: { fileName: "licenses.md" },
  },
});
