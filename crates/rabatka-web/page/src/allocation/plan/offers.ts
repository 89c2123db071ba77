// The rules that are worth relaxing where there is no plan. The next solve says if one was enough.

import type { Blame, Outcome, Rules } from "../../../wasm/rabatka_web";
import { counted } from "../../common/words";
import { pairOf, withCount } from "../rules/entries";
import { type Stated, statedIn } from "../rules/stated";
import type { Solved } from "../useResults";
import type { Work } from "../work";

export type Offer = [words: string, changes: Partial<Work>];

const MOST_OF_A_KIND = 3;

/** The engine's option behind each flag that makes sets. */
const SETS: { [Key in keyof Rules]?: string } = {
  group: "groups",
  clash: "clashes",
  apart: "apart",
  apartBy: "apart",
  mix: "mix",
  together: "together",
  togetherBy: "together",
};

export function offers(solved: Solved, outcome: Outcome): Offer[] {
  const stated = statedIn(solved.work, solved.contents.people);
  const drop = ({ words, dropped }: Stated): Offer => [`Drop “${words}”`, dropped()];
  if (outcome.kind === "refused") {
    const { flag, value } = outcome.culprit ?? {};
    const key = flag?.replaceAll(/-./g, (link) => link.slice(1).toUpperCase());
    return stated.filter((rule) => key && rule.key === key && rule.entry === value).map(drop);
  }
  if (outcome.kind !== "infeasible") return [];
  const inTheWay = stated.filter(blamedBy(solved, outcome)).reverse();
  const kinds = [
    inTheWay.slice(0, MOST_OF_A_KIND).map(drop),
    // Where sets are in the way, no count of places says how many would help.
    outcome.sets.length === 0 ? morePlaces(solved, outcome) : [],
    lowerMinimums(solved, outcome),
  ];
  return kinds.flatMap((kind) => kind.slice(0, MOST_OF_A_KIND));
}

/** Whether a rule touches those who fall short. */
function blamedBy({ contents: { people, jobs } }: Solved, blame: Blame): (rule: Stated) => boolean {
  const blamedPeople = new Set(blame.people.map((person) => people[person] ?? ""));
  const blamedJobs = new Set(blame.jobs.map((job) => jobs[job]));
  return ({ key, entry = "" }) => {
    if (key === "fix" || key === "forbid") {
      const { person, job } = pairOf(entry, people);
      return blamedPeople.has(person) || blamedJobs.has(job);
    }
    if (key === "rowMinimum") return blame.lacksPlaces && !blame.allowsPartial;
    const listsPeople = key === "apart" || key === "together";
    const isBlamed = blame.sets.includes((key && SETS[key]) ?? "");
    return isBlamed && (!listsPeople || [...blamedPeople].some((person) => entry.includes(person)));
  };
}

function morePlaces(
  { work: { rules }, contents: { people, jobs }, capacity, demand }: Solved,
  blame: Blame,
): Offer[] {
  const add =
    (count: number) =>
    (job: number): Offer => [
      `Add ${counted(count, "place")} to ${jobs[job]}`,
      { rules: withCount(rules, "capacity", jobs[job], (capacity[job] ?? 0) + count) },
    ];
  if (!blame.allowsPartial) {
    const pins = (job: number) =>
      rules.fix?.filter((entry) => pairOf(entry, people).job === jobs[job]).length ?? 0;
    return blame.jobs.filter((job) => pins(job) > (capacity[job] ?? 0)).map(add(blame.shortfall));
  }
  if (blame.lacksPlaces) return blame.jobs.map(add(blame.shortfall));

  // The blamed jobs cannot be filled, so it is the others that are crowded.
  const sum = (counts: number[]) => counts.reduce((sum, count) => sum + count, 0);
  const crowded = [...jobs.keys()].filter((job) => !blame.jobs.includes(job));
  const lacking = sum(demand) - sum(capacity) + blame.shortfall;
  return crowded.length <= MOST_OF_A_KIND ? crowded.map(add(lacking)) : [];
}

function lowerMinimums(
  { work: { rules }, contents: { jobs }, minimum }: Solved,
  blame: Blame,
): Offer[] {
  if (blame.allowsPartial || blame.lacksPlaces) return [];
  return blame.jobs
    .filter((job) => minimum[job])
    .map((job) => {
      const [name, lower] = [jobs[job] ?? "", Math.max((minimum[job] ?? 0) - blame.shortfall, 0)];
      return [
        `Lower the minimum of ${name} to ${lower}`,
        { rules: withCount(rules, "minimum", name, lower) },
      ];
    });
}
