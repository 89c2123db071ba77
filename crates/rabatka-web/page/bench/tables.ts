// Made-up tables of a given size, the same in every run.

export function randomBelow(seed: number): (bound: number) => number {
  let state = seed;
  return (bound) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % bound;
  };
}

function csv(header: string[], people: number, cellsOf: () => (string | number)[]): string {
  const lines = Array.from({ length: people }, (_, person) => [`Person ${person}`, ...cellsOf()]);
  return `${[["Name", ...header], ...lines].join("\n")}\n`;
}

function jobNames(jobs: number): string[] {
  return Array.from({ length: jobs }, (_, job) => `Job ${job}`);
}

/** Five choices each, of which the early jobs get more. */
export function choices(people: number, jobs: number): string {
  const [below, names] = [randomBelow(1), jobNames(jobs)];
  const header = ["1st", "2nd", "3rd", "4th", "5th"].map((rank) => `${rank} choice`);
  return csv(header, people, () => {
    const chosen = new Set<string>();
    while (chosen.size < header.length) {
      chosen.add(names[below(2) ? below(jobs) : Math.min(below(jobs), below(jobs))] as string);
    }
    return [...chosen];
  });
}

/** A cost from 1 to 1000 for every pair. */
export function grid(people: number, jobs: number): string {
  const [below, names] = [randomBelow(2), jobNames(jobs)];
  return csv(names, people, () => names.map(() => 1 + below(1000)));
}

export const CLUBS = ["Chess", "Choir", "Drama", "Kites", "Latin", "Pottery", "Robotics", "Rowing"];

/** The lines of a form in which each pupil ranks three clubs. More pupils only add lines. */
export function pupils(count: number): string[] {
  const below = randomBelow(3);
  const lineOf = (_: unknown, pupil: number) => {
    const chosen = new Set<string>();
    while (chosen.size < 3) chosen.add(CLUBS[Math.min(below(8), below(14))] as string);
    return [`Pupil ${pupil + 1}`, ...chosen].join();
  };
  return ["Name,1st choice,2nd choice,3rd choice", ...Array.from({ length: count }, lineOf)];
}

/** Large teams for 30 rooms that they nearly fill. A plan is found at once, and no proof for minutes. */
export function teams(): { table: string; capacity: number } {
  const [below, rooms] = [randomBelow(4), jobNames(30)];
  const lines = Array.from({ length: 120 }, (_, team) =>
    Array.from({ length: 5 + below(13) }, (_, member) => [
      `Person ${team}-${member}`,
      `Team ${team}`,
      ...rooms.map((_, room) => 1 + room + below(20)),
    ]),
  ).flat();
  const table = [["Name", "Team", ...rooms], ...lines].join("\n");
  return { table, capacity: Math.ceil(lines.length / rooms.length) + 2 };
}
