// "Why not?" is answered by making the pin on trial, so it shows just the moves that the pin would make.

import type { Change, Contents } from "../../../wasm/rabatka_web";
import { sentence } from "../../common/words";
import type { Engine } from "../../engine/Engine";
import type { Answered, Solution } from "../../engine/worker";
import { jobsIn, type Pair } from "../rules/entries";
import type { Work } from "../work";

export interface Reply {
  text: string;
  changes: Change[];
}

/** `pinned` is the work of `present` with that pin. */
export async function whyNot(
  engine: Engine,
  contents: Contents,
  present: Answered,
  pinned: Work,
  { person, job }: Pair,
): Promise<Reply> {
  const only = (text: string) => ({ text, changes: [] });
  const isPair = ([row, column]: [number, number, ...unknown[]]) =>
    contents.people[row] === person && contents.jobs[column] === job;
  if (present.plan.placements.some(isPair)) return only(`${person} has ${job}.`);

  const { outcome } = await engine.run<Solution>("Trying the pin", (solver) =>
    solver.solve(pinned),
  );
  if (outcome.kind === "infeasible")
    return only(`No plan gives ${job} to ${person}: ${outcome.message}.`);
  if (outcome.kind !== "plan") return only(sentence(outcome.message));

  const changes = await engine.run("Comparing", (solver) =>
    solver.changes(present, { work: pinned, plan: outcome }),
  );
  const hindrance = hindranceOf(present.work, { person, job }, contents);
  const price =
    outcome.total === present.plan.total
      ? `at the same total, ${outcome.total}`
      : `with a total of ${outcome.total} in place of ${present.plan.total}`;
  const tie =
    outcome.total === present.plan.total && !present.plan.doubt
      ? "The tie went the other way. "
      : "";
  return {
    text: `${person} could have ${job}, ${price}. ${hindrance ? `${hindrance} ` : tie}A pin would make these moves:`,
    changes,
  };
}

/** What else than the total may keep the pair out of the plan. */
function hindranceOf(
  { rules, baseline }: Work,
  { person, job }: Pair,
  contents: Contents,
): string | undefined {
  if (jobsIn(rules.forbid, person, contents).includes(job)) return "You have forbidden that.";
  if (jobsIn(rules.fix, person, contents).length > 0) return `${person} is pinned.`;
  const aims = [
    baseline && "the plan that was handed out",
    rules.priority && "priority",
    rules.objective && "your aim",
  ].filter(Boolean);
  return aims.length > 0 ? `The choice also depends on ${aims.join(" and on ")}.` : undefined;
}
