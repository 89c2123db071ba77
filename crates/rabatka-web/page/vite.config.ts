import { defineConfig } from "vite";

export default defineConfig({
  // Relative links let the files stand in any folder of any host.
  base: "./",
  build: {
    outDir: "../../../target/page",
    emptyOutDir: true,
    license: { fileName: "licenses.md" },
  },
});
