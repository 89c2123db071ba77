import type { Outcome } from "../../../wasm/rabatka_web";
import { News } from "../../common/News";
import { Quoted } from "../../common/Quoted";
import { sentence } from "../../common/words";
import { Answers } from "../Answers";
import type { Solved } from "../useResults";
import type { Editor } from "../work";
import { offers } from "./offers";

type Stop = Exclude<Outcome, { kind: "plan" }>;

const TITLES: Record<Stop["kind"], string> = {
  infeasible: "No plan meets all the rules",
  question: "One more question",
  refused: "These rules cannot be used",
};

/** Why there is no plan, with the ways on. */
export function NoPlan({
  editor,
  solved,
  outcome,
}: {
  editor: Editor;
  solved: Solved;
  outcome: Stop;
}) {
  const ways = offers(solved, outcome);
  return (
    <News key={outcome.kind} className={outcome.kind === "question" ? "doubt" : "bad"} role="alert">
      <h3>{TITLES[outcome.kind]}</h3>
      <p className="sentence">
        <Quoted
          text={outcome.kind === "infeasible" ? `${outcome.message}.` : sentence(outcome.message)}
        />{" "}
        {outcome.kind === "infeasible" &&
          outcome.sets.includes("clashes") &&
          solved.contents.periods.length > 0 &&
          "The jobs of one period clash, and so do the periods of one job."}
        {outcome.kind === "refused" && "Change the rule, or undo it."}
      </p>
      {outcome.kind === "infeasible" && <h4>What you can relax</h4>}
      {ways.length > 0 && (
        <div className="buttons">
          {ways.map(([words, changes]) => (
            <button key={words} type="button" onClick={() => editor.change(changes)}>
              {words}
            </button>
          ))}
        </div>
      )}
      {outcome.kind !== "refused" && <Answers editor={editor} answers={outcome.answers} />}
    </News>
  );
}
