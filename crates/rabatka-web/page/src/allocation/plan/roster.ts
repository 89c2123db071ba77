// A plan's pairs, gathered by person and by job.

import type { Plan } from "../../../wasm/rabatka_web";
import type { Solved } from "../useResults";

export interface Person {
  index: number;
  name: string;
  demand: number;
  seats: { job: string; cost: string; choice: number | null }[];
}

export interface Job {
  index: number;
  name: string;
  capacity: number;
  people: string[];
}

export interface Roster {
  people: Person[];
  jobs: Job[];
  /** Those who wanted a job and have none. */
  unplaced: Person[];
  /** Those who have a job, and wanted more. */
  short: Person[];
}

export interface Move {
  name: string;
  from: string;
  to: string;
}

export function rosterOf(solved: Solved, plan: Plan): Roster {
  const people = solved.people.map(
    (name, index): Person => ({ index, name, demand: solved.demand[index] ?? 0, seats: [] }),
  );
  const jobs = solved.jobs.map(
    (name, index): Job => ({ index, name, capacity: solved.capacity[index] ?? 0, people: [] }),
  );
  for (const [row, column, cost, choice] of plan.placements) {
    const [person, job] = [people[row] as Person, jobs[column] as Job];
    person.seats.push({ job: job.name, cost, choice });
    job.people.push(person.name);
  }
  const wanting = people.filter(({ seats, demand }) => seats.length < demand);
  return {
    people,
    jobs,
    unplaced: wanting.filter(({ seats }) => seats.length === 0),
    short: wanting.filter(({ seats }) => seats.length > 0),
  };
}

export function jobsOf(person: Person): string {
  return (
    person.seats.map((seat) => seat.job).join(", ") ||
    (person.demand > 0 ? "No place" : "Withdrawn")
  );
}

/** People go by name, as the table may have been read in another way since. */
export function movesBetween(before: Roster, after: Roster): Move[] {
  const earlier = new Map(before.people.map((person) => [person.name, person]));
  return after.people.flatMap((person) => {
    const old = earlier.get(person.name);
    const isSame = (old: Person) =>
      old.seats.length === person.seats.length &&
      old.seats.every(({ job }) => person.seats.some((seat) => seat.job === job));
    return !old || isSame(old)
      ? []
      : [{ name: person.name, from: jobsOf(old), to: jobsOf(person) }];
  });
}
