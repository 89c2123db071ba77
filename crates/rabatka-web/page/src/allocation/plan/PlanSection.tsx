import { useMemo, useState } from "react";
import type { Plan } from "../../../wasm/rabatka_web";
import { News } from "../../common/News";
import { sentence } from "../../common/words";
import type { Engines } from "../../engine/Engine";
import type { Answered } from "../../engine/worker";
import type { Results, Solved } from "../useResults";
import { type Editor, readingKey, type Work, whileCurrent } from "../work";
import { Baseline } from "./Baseline";
import { Downloads } from "./Downloads";
import { Handout } from "./Handout";
import { Lists, type View } from "./Lists";
import { NoPlan } from "./NoPlan";
import { Overview } from "./Overview";
import { type Asked, Question } from "./Question";
import { rosterOf } from "./roster";
import { usePlanned } from "./usePlanned";

interface Props {
  engines: Engines;
  editor: Editor;
  results: Results;
  isShown: boolean;
  onRetry: () => void;
  onSaved: (work: Work) => void;
}

type State<T> = [T, (value: T) => void];

export function PlanSection(props: Props) {
  const { editor, results } = props;
  const { table, solved, interruption } = results;
  const outcome = interruption ? undefined : solved?.outcome;
  // These outlast a spell without a plan.
  const view = useState<View>("people");
  const asked = useState<Asked>({ person: "", job: "" });
  const lastOut = useState<Answered>();
  const isStopped = table?.verdict.kind === "stopped" && table.key === readingKey(editor.work);
  const isCurrent = solved?.work === editor.work;
  return (
    <section
      className="card plan-section"
      aria-label="The plan"
      aria-busy={!interruption && !isStopped && !isCurrent}
    >
      <h2>
        <span className="step">3</span> The plan
      </h2>
      {interruption && (
        <News className="spread" role="alert">
          <p>{interruption}</p>
          <button type="button" onClick={props.onRetry}>
            Try again
          </button>
        </News>
      )}
      {!solved && !interruption && (
        <p className="quiet">The plan will appear here once the table has been read and solved.</p>
      )}
      {solved && outcome && outcome.kind !== "plan" && (
        <NoPlan editor={whileCurrent(isCurrent, editor)} solved={solved} outcome={outcome} />
      )}
      {solved && outcome?.kind === "plan" && (
        <Found
          {...props}
          solved={solved}
          plan={outcome}
          view={view}
          asked={asked}
          lastOut={lastOut}
        />
      )}
    </section>
  );
}

interface FoundProps extends Props {
  solved: Solved;
  plan: Plan;
  view: State<View>;
  asked: State<Asked>;
  /** The plan that was last downloaded or printed. */
  lastOut: State<Answered | undefined>;
}

function Found(props: FoundProps) {
  const { engines, editor, solved, plan } = props;
  const [[view, setView], [asked, setAsked], [lastOut, setLastOut]] = [
    props.view,
    props.asked,
    props.lastOut,
  ];
  const roster = useMemo(() => rosterOf(solved, plan), [solved, plan]);
  const isFinal = solved.work === editor.work && !solved.isSearching;
  const plans = usePlanned(
    useMemo(
      () => (isFinal ? { work: solved.work, plan, command: solved.command } : undefined),
      [isFinal, solved, plan],
    ),
  );
  return (
    <>
      {plan.doubt && (
        <div className="callout doubt spread">
          <p>
            <strong>
              {solved.isSearching ? "The search goes on." : "The search was stopped."}
            </strong>{" "}
            {sentence(plan.doubt)}
          </p>
          <button
            type="button"
            onClick={solved.isSearching ? () => engines.plan.cancel() : props.onRetry}
          >
            {solved.isSearching ? "Stop here" : "Search again"}
          </button>
        </div>
      )}
      <Overview plan={plan} roster={roster} />
      <Baseline
        engines={engines}
        editor={editor}
        solved={solved}
        plan={plan}
        plans={plans}
        lastOut={lastOut}
      />
      <Lists
        roster={roster}
        hasChoices={plan.choices.length > 0}
        view={view}
        onView={setView}
        onPerson={({ name, seats }) =>
          setAsked({ person: name, job: seats[0]?.job ?? asked.job, isPicked: true })
        }
      />
      <Question
        engine={engines.plan}
        editor={editor}
        solved={solved}
        plans={plans}
        asked={asked}
        onAsk={setAsked}
      />
      <Downloads
        engine={engines.plan}
        editor={editor}
        plans={plans}
        isShown={props.isShown}
        onOut={setLastOut}
        onSaved={props.onSaved}
      />
      {props.isShown && <Handout planned={plans.now} roster={roster} isByJob={view === "jobs"} />}
    </>
  );
}
