// The rules that have no control of their own, each in words and with the way to take it back.

import type { Rules } from "../../../wasm/rabatka_web";
import { counted } from "../../common/words";
import type { Work } from "../work";
import { countOf, pairOf } from "./entries";

export interface Stated {
  words: string;
  /** The work without it. */
  dropped: () => Partial<Work>;
  /** Its flag and that flag's value, if it is one. */
  key?: keyof Rules;
  entry?: string;
}

const spaced = (list: string) => list.replaceAll(/,(?! )/g, ", ");
const jobs = (count: string) => counted(Number(count), "job");

function ofMix(entry: string): string {
  const { name: who = "", count: range } = countOf(entry);
  const [least, most = least] = range.split("..");
  const amount =
    least === most
      ? `exactly ${least}`
      : !most
        ? `at least ${least}`
        : !least
          ? `at most ${most}`
          : `${least} to ${most}`;
  const link = who.lastIndexOf(":");
  const people =
    link < 0 ? `of each ${who}` : `whose ${who.slice(0, link)} is ${who.slice(link + 1)}`;
  return `Each job takes ${amount} ${people}`;
}

/** An entry without words is shown by another control. */
const WORDS: { [Key in keyof Rules]?: (entry: string, people: string[]) => string | undefined } = {
  fix(entry, people) {
    const { person, job } = pairOf(entry, people);
    return `${person} is pinned to ${job}`;
  },
  forbid(entry, people) {
    const { person, job } = pairOf(entry, people);
    return `${person} may not have ${job}`;
  },
  demand(entry) {
    const { name, count } = countOf(entry);
    return name && (Number(count) === 0 ? `${name} has withdrawn` : `${name} takes ${jobs(count)}`);
  },
  rowMinimum(entry) {
    const { name = "Everybody", count } = countOf(entry);
    return `${name} gets at least ${jobs(count)}`;
  },
  optional: (list) => (list === "true" ? "All jobs are optional" : `${spaced(list)} need not run`),
  together: (list) => `Together: ${spaced(list)}`,
  apart: (list) => `Apart: ${spaced(list)}`,
  togetherBy: (column) => `Together by ${column}`,
  apartBy: (column) => `Apart by ${column}`,
  mix: ofMix,
  priority: (column) => `Priority by ${column}`,
  clash: (list) => `Nobody has two of ${spaced(list)}`,
  group(entry) {
    const { name = "", count } = countOf(entry);
    return `${spaced(name)} take at most ${count} in all`;
  },
  limit: (cost) => `Leaving a person out costs ${cost}`,
  timeLimit: (seconds) => `A search stops after ${seconds} s`,
};

export function statedIn({ options, rules, limits, baseline }: Work, people: string[]): Stated[] {
  const stated: Stated[] = [];
  if (limits) {
    const words = limits.isRules ? "The saved limits" : `Limits from ${limits.name}`;
    stated.push({ words, dropped: () => ({ limits: undefined }) });
  }
  if (baseline)
    stated.push({
      words: `Handed out: ${baseline.name}`,
      dropped: () => ({ baseline: undefined }),
    });
  for (const [place, entry] of (options.newJob ?? []).entries()) {
    const newJob = options.newJob?.toSpliced(place, 1);
    stated.push({
      words: `New job: ${countOf(entry).name}`,
      dropped: () => ({ options: { ...options, newJob } }),
    });
  }
  if (options.periods?.length) {
    stated.push({
      words: `Periods: ${spaced(options.periods.join())}`,
      dropped: () => ({
        options: { ...options, periods: [] },
        rules: { ...rules, repeatJobs: false },
      }),
    });
  }
  for (const key of Object.keys(WORDS) as (keyof Rules)[]) {
    const value = rules[key];
    for (const [place, entry] of (Array.isArray(value)
      ? value
      : value
        ? [String(value)]
        : []
    ).entries()) {
      const words = WORDS[key]?.(entry, people);
      const rest = () => (Array.isArray(value) ? value.toSpliced(place, 1) : undefined);
      if (words)
        stated.push({ words, key, entry, dropped: () => ({ rules: { ...rules, [key]: rest() } }) });
    }
  }
  return stated;
}
