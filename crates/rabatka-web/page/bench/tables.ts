// Made-up tables of a given size, the same in every run.

function randomBelow(seed: number): (bound: number) => number {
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
