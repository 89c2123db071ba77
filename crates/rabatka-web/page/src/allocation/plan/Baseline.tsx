import { useEffect, useId, useState } from "react";
import type { Plan, Stay } from "../../../wasm/rabatka_web";
import { sourceOf } from "../../common/files";
import { Quoted } from "../../common/Quoted";
import { useFailure } from "../../common/useFailure";
import { counted } from "../../common/words";
import type { Engine, Engines } from "../../engine/Engine";
import type { Answered, Solution } from "../../engine/worker";
import type { Solved } from "../useResults";
import type { Editor, Work } from "../work";
import { Changes, countOf } from "./Changes";
import type { Plans } from "./usePlanned";

const STAYS: [Stay, string][] = [
  ["keep", "Leave people where they are"],
  ["prefer", "The best plan, moving few"],
];
/** Files wait for the search that prices the other way, so it is short. */
const PRICING_SECONDS = "3";

/** Makes `plan` the one that was handed out, unless the work changes first. */
export async function fixBaseline(engine: Engine, editor: Editor, plan: Answered): Promise<void> {
  const pairs = await engine.run("Writing the plan", (solver) => solver.write(plan, "pairs"));
  editor.change({ baseline: sourceOf("handed-out.json", pairs) });
}

interface Props {
  engines: Engines;
  editor: Editor;
  solved: Solved;
  plan: Plan;
  plans: Plans;
  lastOut?: Answered;
}

/** Who must be told, against the plan that was handed out, and how close to stay to that. */
export function Baseline({ engines, editor, solved, plan, plans, lastOut }: Props) {
  const [attempt, failure] = useFailure();
  const { baseline, stay = "keep" } = editor.work;
  const other = useOtherPlan(engines.aside, plans.now?.work);
  const id = useId();
  const { changes } = plan;

  if (!baseline || !changes) {
    if (baseline || !lastOut || lastOut.work === solved.work) return null;
    return (
      <div className="callout spread">
        <p>You downloaded or printed a plan before these changes.</p>
        <button
          type="button"
          onClick={() => attempt(() => fixBaseline(engines.plan, editor, lastOut))}
        >
          I handed it out: show who must be told
        </button>
        {failure}
      </div>
    );
  }

  const counts = (["moved", "joined", "left"] as const).map(
    (kind) => `${countOf(changes, kind)} ${kind}`,
  );
  return (
    <section className="part" aria-labelledby={id}>
      <h3 id={id}>Who must be told</h3>
      <p role="status">
        Since {baseline.name}:{" "}
        {changes.length === 0 ? "nobody has moved, joined or left" : counts.join(", ")}.{" "}
        {solved.earlier === 0 && <strong>No pair of that plan is in this table.</strong>}
      </p>
      {solved.doubt && (
        <p className="callout doubt">
          <span>
            <Quoted text={`${solved.doubt}.`} />
          </span>
        </p>
      )}
      <fieldset className="stays" aria-label="How close to stay">
        {STAYS.map(([own, words]) => (
          <div key={own} className="stay">
            <label className="tick">
              <input
                type="radio"
                name={id}
                checked={own === stay}
                aria-describedby={id + own}
                onChange={() => editor.change({ stay: own })}
              />
              <strong>{words}</strong>
            </label>
            <p id={id + own} className="quiet">
              {priceOf(own === (solved.work.stay ?? "keep") ? plan : other)}
            </p>
          </div>
        ))}
      </fieldset>
      <Changes label="The changes" changes={changes} />
    </section>
  );
}

function priceOf(plan: Plan | "unknown" | undefined): string {
  if (!plan) return "Working it out…";
  if (plan === "unknown") return "Pick it to see its price.";
  const moved = countOf(plan.changes ?? [], "moved");
  const [firsts] = plan.choices.filter(([choice]) => choice === "first");
  const parts = [
    `Moves ${moved === 0 ? "nobody" : counted(moved, "person", "people")}`,
    `total ${plan.total}`,
  ];
  if (firsts) parts.push(counted(firsts[1], "first choice"));
  return `${parts.join(", ")}${plan.doubt ? ", so far" : ""}.`;
}

/** The plan of `work` if it stayed close in the other way. */
function useOtherPlan(engine: Engine, work: Work | undefined): Plan | "unknown" | undefined {
  const [found, setFound] = useState<{ work: Work; plan: Plan | "unknown" }>();
  useEffect(() => {
    if (!work?.baseline) return;
    const stay = work.stay === "prefer" ? "keep" : "prefer";
    const other: Work = { ...work, stay, rules: { ...work.rules, timeLimit: PRICING_SECONDS } };
    // The engine also opens files, so this is never cancelled. Of several changes in a row, the last is priced.
    const timer = setTimeout(async () => {
      const solution = await engine
        .run<Solution>("Pricing", (solver) => solver.solve(other))
        .catch(() => undefined);
      setFound({ work, plan: solution?.outcome.kind === "plan" ? solution.outcome : "unknown" });
    }, 200);
    return () => clearTimeout(timer);
  }, [engine, work]);
  return found?.work === work ? found?.plan : undefined;
}
