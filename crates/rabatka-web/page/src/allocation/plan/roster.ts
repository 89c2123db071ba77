// A plan's pairs, gathered by person and by job.

import type { Plan } from "../../../wasm/rabatka_web";
import { pairOf } from "../rules/entries";
import type { Solved } from "../useResults";

export interface Seat {
  job: string;
  /** The job without its period, and the place of that. A table without periods has one. */
  bareJob: string;
  period: number;
  cost: string;
  choice: number | null;
  isPinned: boolean;
}

export interface Person {
  index: number;
  name: string;
  demand: number;
  seats: Seat[];
}

export interface Job {
  index: number;
  name: string;
  capacity: number;
  isRunning: boolean;
  people: string[];
}

export interface Roster {
  people: Person[];
  jobs: Job[];
  /** What heads a person's jobs: the periods, if there are any. */
  headings: string[];
  /** Those who wanted a job and have none. */
  unplaced: Person[];
  /** Those who have a job, and wanted more. */
  short: Person[];
}

export function rosterOf({ work, contents, demand, capacity }: Solved, plan: Plan): Roster {
  const idle = new Set(plan.notRunning);
  const keyOf = (person: string, job: string) => `${person}\n${job}`.toLowerCase();
  const pins = work.rules.fix?.map((entry) => pairOf(entry, contents.people));
  const pinned = new Set(pins?.map(({ person, job }) => keyOf(person, job)));
  const people = contents.people.map(
    (name, index): Person => ({ index, name, demand: demand[index] ?? 0, seats: [] }),
  );
  const jobs = contents.jobs.map(
    (name, index): Job => ({
      index,
      name,
      capacity: capacity[index] ?? 0,
      isRunning: !idle.has(index),
      people: [],
    }),
  );
  for (const [row, column, cost, choice] of plan.placements) {
    const [person, job] = [people[row] as Person, jobs[column] as Job];
    const [bareJob, period] = contents.slots[column] ?? [job.name, 0];
    const isPinned = pinned.size > 0 && pinned.has(keyOf(person.name, job.name));
    person.seats.push({ job: job.name, bareJob, period, cost, choice, isPinned });
    job.people.push(person.name);
  }
  const wanting = people.filter(({ seats, demand }) => seats.length < demand);
  return {
    people,
    jobs,
    headings: contents.periods.length > 0 ? contents.periods : ["Job"],
    unplaced: wanting.filter(({ seats }) => seats.length === 0),
    short: wanting.filter(({ seats }) => seats.length > 0),
  };
}

/** What stands under one of the roster's headings. */
export function jobsOf({ seats, demand }: Person, period: number): string {
  const own = seats.filter((seat) => seat.period === period).map((seat) => seat.bareJob);
  return own.join(", ") || (seats.length > 0 ? "–" : demand > 0 ? "No place" : "Withdrawn");
}
