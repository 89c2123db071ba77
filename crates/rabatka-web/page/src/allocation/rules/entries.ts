// The entries of the rules' flags, such as `Ola=Bar` and `Bar=2`.

import type { Contents, Rules } from "../../../wasm/rabatka_web";

export type Quota = "capacity" | "minimum" | "demand" | "rowMinimum";

export interface Pair {
  person: string;
  job: string;
}

/** The jobs, each once however many periods it has. */
export function bareJobs({ jobs, slots }: Contents): string[] {
  return slots.length > 0 ? [...new Set(slots.map(([job]) => job))] : jobs;
}

/** Letter case does not count in a rule, unless two names differ in nothing else. */
function isName(text: string, name: string, names: string[]): boolean {
  const own = text.trim();
  return own === name || (own.toLowerCase() === name.toLowerCase() && !names.includes(own));
}

/** The name is missing in a count for all. */
export function countOf(entry: string): { name?: string; count: string } {
  const link = entry.lastIndexOf("=");
  return { name: link < 0 ? undefined : entry.slice(0, link), count: entry.slice(link + 1) };
}

/** What has been typed for one name, or for all. A later entry outweighs an earlier one. */
export function typedCount(rules: Rules, quota: Quota, name?: string): string | undefined {
  return rules[quota]?.map(countOf).findLast((entry) => entry.name === name)?.count;
}

/** Without a `count`, the name goes back to the count of all. */
export function withCount(
  rules: Rules,
  quota: Quota,
  name: string | undefined,
  count?: string | number,
): Rules {
  const others = (rules[quota] ?? []).filter((entry) => countOf(entry).name !== name);
  const own = count === undefined ? [] : [name === undefined ? `${count}` : `${name}=${count}`];
  return { ...rules, [quota]: [...others, ...own] };
}

/** A name may hold an equals sign, so each is tried as the one between the two. */
export function pairOf(entry: string, people: string[]): Pair {
  const links = [...entry.matchAll(/=/g)].map(({ index }) => index);
  const link =
    (links.length > 1 && links.find((link) => people.includes(entry.slice(0, link)))) || links[0];
  return {
    person: entry.slice(0, link).trim(),
    job: entry.slice((link ?? entry.length) + 1).trim(),
  };
}

/** The jobs in the pins or bans of `person`, and the other people's entries. */
function parted(
  entries: string[] = [],
  person: string,
  { people }: Contents,
): [string[], string[]] {
  const isOwn = (entry: string) => isName(pairOf(entry, people).person, person, people);
  return [
    entries.filter(isOwn).map((entry) => pairOf(entry, people).job),
    entries.filter((entry) => !isOwn(entry)),
  ];
}

export function jobsIn(
  entries: string[] | undefined,
  person: string,
  contents: Contents,
): string[] {
  return parted(entries, person, contents)[0];
}

function without(
  entries: string[] | undefined,
  { person, job }: Pair,
  contents: Contents,
): string[] {
  return (entries ?? []).filter((entry) => {
    const own = pairOf(entry, contents.people);
    return !isName(own.person, person, contents.people) || !isName(own.job, job, contents.jobs);
  });
}

/** A person takes `demand` jobs, or one in each period. Where the pins leave no room, the oldest moves. */
export function withPin(rules: Rules, pair: Pair, demand: number, contents: Contents): Rules {
  const { person, job } = pair;
  if (jobsIn(rules.fix, person, contents).includes(job)) return rules;
  const [own, others] = parted(without(rules.fix, pair, contents), person, contents);
  const periodOf = (job: string) => contents.slots[contents.jobs.indexOf(job)]?.[1];
  const beside = own.filter(
    (other) => periodOf(job) === undefined || periodOf(other) !== periodOf(job),
  );
  const jobs = [...beside, job].slice(-Math.max(demand, 1));
  const fix = [...others, ...jobs.map((job) => `${person}=${job}`)];
  return { ...rules, fix, forbid: without(rules.forbid, pair, contents) };
}

export function withBan(rules: Rules, pair: Pair, contents: Contents): Rules {
  const forbid = [...without(rules.forbid, pair, contents), `${pair.person}=${pair.job}`];
  return { ...rules, fix: without(rules.fix, pair, contents), forbid };
}

/** The pins that a person can then no longer have are dropped, the oldest first. */
export function withDemand(
  rules: Rules,
  person: string,
  count: string | undefined,
  contents: Contents,
): Rules {
  const [own, others] = parted(rules.fix, person, contents);
  const counted = withCount(rules, "demand", person, count);
  const excess = own.length - Number(count ?? Infinity);
  if (excess <= 0) return counted;
  return { ...counted, fix: [...others, ...own.slice(excess).map((job) => `${person}=${job}`)] };
}
