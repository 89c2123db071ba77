import { useMemo, useState } from "react";
import type { Plan } from "../../../wasm/rabatka_web";
import { Quoted } from "../../common/Quoted";
import { sentence } from "../../common/words";
import type { Engine } from "../../engine/Engine";
import type { Results, Solved } from "../useResults";
import { type Editor, readingKey, type Work } from "../work";
import { Downloads } from "./Downloads";
import { Handout } from "./Handout";
import { Lists, type View } from "./Lists";
import { Moves } from "./Moves";
import { NoPlan } from "./NoPlan";
import { Overview } from "./Overview";
import { type Asked, Question } from "./Question";
import { rosterOf } from "./roster";

interface Props {
  engine: Engine;
  editor: Editor;
  results: Results;
  isShown: boolean;
  onRetry: () => void;
  onKeepPrevious: () => void;
  onSaved: (work: Work) => void;
}

export function PlanSection(props: Props) {
  const { editor, results } = props;
  const { table, solved, interruption } = results;
  const outcome = interruption ? undefined : solved?.outcome;
  // These outlast a spell without a plan.
  const viewState = useState<View>("people");
  const askedState = useState<Asked>({ person: "", job: "" });
  const isStopped = table?.verdict.kind === "stopped" && table.key === readingKey(editor.work);
  const isBusy = !interruption && !isStopped && solved?.work !== editor.work;
  return (
    <section className="card plan-section" aria-label="The plan" aria-busy={isBusy}>
      <h2>
        <span className="step">3</span> The plan
      </h2>
      {interruption && (
        <div className="callout spread" role="alert">
          <p>{interruption}</p>
          <button type="button" onClick={props.onRetry}>
            Try again
          </button>
        </div>
      )}
      {!solved && !interruption && (
        <p className="quiet">The plan will appear here once the table has been read and solved.</p>
      )}
      {outcome?.kind === "refused" && (
        <div className="callout bad" role="alert">
          <h3>These rules cannot be used</h3>
          <p>
            <Quoted text={sentence(outcome.message)} /> Change the rule, or undo it.
          </p>
        </div>
      )}
      {solved && outcome?.kind === "infeasible" && (
        <NoPlan editor={editor} solved={solved} blame={outcome} />
      )}
      {solved && outcome?.kind === "plan" && (
        <Found
          {...props}
          solved={solved}
          plan={outcome}
          viewState={viewState}
          askedState={askedState}
        />
      )}
    </section>
  );
}

interface FoundProps extends Props {
  solved: Solved;
  plan: Plan;
  viewState: [View, (view: View) => void];
  askedState: [Asked, (asked: Asked) => void];
}

function Found(props: FoundProps) {
  const { engine, editor, solved, plan } = props;
  const [[view, setView], [asked, setAsked]] = [props.viewState, props.askedState];
  const { previous } = props.results;
  const roster = useMemo(() => rosterOf(solved, plan), [solved, plan]);
  return (
    <>
      <Overview plan={plan} roster={roster} />
      <Lists
        roster={roster}
        pinned={solved.work.rules.pinned ?? []}
        hasChoices={plan.choices.length > 0}
        view={view}
        onView={setView}
        onPerson={({ name, seats }) =>
          setAsked({ person: name, job: seats[0]?.job ?? asked.job, isPicked: true })
        }
      />
      <Question engine={engine} editor={editor} solved={solved} asked={asked} onAsk={setAsked} />
      {previous && (
        <Moves
          engine={engine}
          editor={editor}
          previous={previous}
          roster={roster}
          onKeepPrevious={props.onKeepPrevious}
        />
      )}
      <Downloads engine={engine} work={editor.work} onSaved={props.onSaved} />
      {props.isShown && <Handout work={solved.work} roster={roster} isByJob={view === "jobs"} />}
    </>
  );
}
