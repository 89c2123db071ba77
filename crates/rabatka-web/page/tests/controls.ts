// For each flag of the cases, the page's own controls that say the same.

import { join } from "node:path";
import type { App } from "./app";

export const CONTROLS: Record<string, (app: App, value: string, folder: string) => Promise<void>> =
  {
    async "--name-column"(app, heading) {
      const headings = await app.table
        .locator("tr[aria-rowindex='2'] td[data-role]")
        .allTextContents();
      await app.pick(`Column ${"ABCDEFGH"[headings.indexOf(heading)]}`, "Names");
    },
    async "--repeats"(app, which) {
      await app.unfold("More ways to read");
      await app.pick("Repeated answers", `The ${which} counts`);
    },
    async "--limits"(app, name, folder) {
      if (name.endsWith(".csv")) return app.attach("Load limits", join(folder, name));
      await app.unfold("More ways to read");
      await app.pick("Sheet of limits", name);
    },
    async "--values"(app, values) {
      await app.unfold("Costs for words");
      for (const [word, cost] of values.split(",").map((value) => value.split("="))) {
        await app.field("Another word").fill(word);
        await app.type("Its cost", cost);
      }
    },
    async "--partial"(app) {
      await app.field("If not all fit, place as many as possible").check();
      await app.settled();
    },
    "--demand": (app, count) => app.type("Jobs that each person takes", count),
    "--capacity": (app, count) => app.type("Capacity of all jobs", count),
    "--objective": (app) => app.pick("The best plan", "Spares the worst off"),
    "--fix": (app, pair) => app.ask(...pair.split("="), "Pin"),
    "--periods": (app, periods) =>
      app.addRule("Periods, with a timetable", { "The periods, between commas": periods }),
    "--together-by": (app, Column) => app.addRule("Together by a column", { Column }),
    "--row-minimum": (app, count) =>
      app.addRule("Something for everybody", { "The fewest jobs of each person": count }),
    "--mix"(app, mix) {
      const [Column, Value, least, most] = mix.split(/:|=|\.\./);
      return app.addRule("A mix in each job", {
        Column,
        Value,
        "At least": least,
        "At most": most,
      });
    },
  };
