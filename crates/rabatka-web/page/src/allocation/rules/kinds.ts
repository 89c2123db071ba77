// The rules that can be added, each with what its form asks for and the flag that it makes.

import type { Rules } from "../../../wasm/rabatka_web";
import type { Work } from "../work";
import { withCount } from "./entries";

/** Several names are given as one text, between commas. */
export interface Field {
  label: string;
  takes: "people" | "jobs" | "job" | "column" | "value" | "count" | "cost" | "text";
  isOptional?: boolean;
}

export interface Kind {
  title: string;
  help: string;
  fields: Field[];
  added: (work: Work, values: string[]) => Partial<Work>;
}

type ListKey = {
  [Key in keyof Rules]-?: Rules[Key] extends string[] | undefined ? Key : never;
}[keyof Rules];

function adding(key: ListKey, entryOf = (values: string[]) => values[0] ?? ""): Kind["added"] {
  return ({ rules }, values) => ({
    rules: { ...rules, [key]: [...new Set(rules[key]).add(entryOf(values))] },
  });
}

const PEOPLE: Field = { label: "Person", takes: "people" };
const JOBS: Field = { label: "Job", takes: "jobs" };
const COLUMN: Field = { label: "Column", takes: "column" };

export const KINDS: Kind[] = [
  {
    title: "Periods, with a timetable",
    help: "Each person takes one job in each period, and a job has its limits in each.",
    fields: [{ label: "The periods, between commas", takes: "text" }],
    added({ options }, [list = ""]) {
      const names = list
        .split(",")
        .map((name) => name.trim())
        .filter(Boolean);
      if (new Set(names.map((name) => name.toLowerCase())).size < Math.max(names.length, 2))
        throw new Error("Give two or more different periods, as in Mon, Tue.");
      return { options: { ...options, periods: [names.join()] } };
    },
  },
  {
    title: "Jobs that need not run",
    help: "Such a job runs with at least its minimum, or with nobody.",
    fields: [{ label: "Optional job", takes: "job" }],
    added: adding("optional", ([job]) => job || "true"),
  },
  {
    title: "Some people together",
    help: "They all get the same jobs.",
    fields: [PEOPLE],
    added: adding("together"),
  },
  {
    title: "Some people apart",
    help: "No job takes two of them.",
    fields: [PEOPLE],
    added: adding("apart"),
  },
  {
    title: "Together by a column",
    help: "People with one value in this column, such as a team’s name, get the same jobs.",
    fields: [COLUMN],
    added: adding("togetherBy"),
  },
  {
    title: "Apart by a column",
    help: "No job takes two people with one value in this column.",
    fields: [COLUMN],
    added: adding("apartBy"),
  },
  {
    title: "A mix in each job",
    help: "Each job that runs takes so many of the people with a value, such as one senior.",
    fields: [
      COLUMN,
      { label: "Value", takes: "value", isOptional: true },
      { label: "At least", takes: "count", isOptional: true },
      { label: "At most", takes: "count", isOptional: true },
    ],
    added: adding("mix", ([column, value, least, most]) => {
      if (!least && !most) throw new Error("Give at least one of the two numbers.");
      return `${column}${value && `:${value}`}=${least}..${most}`;
    }),
  },
  {
    title: "Priority",
    help: "People with a lower number in this column are served first, and those without one last.",
    fields: [COLUMN],
    added: ({ rules }, [priority]) => ({ rules: { ...rules, priority } }),
  },
  {
    title: "Something for everybody",
    help: "Where places are short, each person still gets so many jobs.",
    fields: [{ label: "The fewest jobs of each person", takes: "count" }],
    added: ({ rules }, [count]) => ({ rules: withCount(rules, "rowMinimum", undefined, count) }),
  },
  {
    title: "A shared limit for some jobs",
    help: "These jobs take at most so many people in all, as where they have one supervisor.",
    fields: [JOBS, { label: "The most people", takes: "count" }],
    added: adding("group", ([jobs, most]) => `${jobs}=${most}`),
  },
  {
    title: "Jobs that clash",
    help: "Nobody gets two of them.",
    fields: [JOBS],
    added: adding("clash"),
  },
  {
    title: "A cost for leaving a person out",
    help: "A pair is then made only where it is better than this.",
    fields: [{ label: "The cost", takes: "cost" }],
    added: ({ rules }, [limit]) => ({ rules: { ...rules, limit, partial: false } }),
  },
];
