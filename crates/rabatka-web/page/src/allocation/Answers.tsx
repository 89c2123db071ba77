import { type SubmitEvent, useId } from "react";
import { type Answer, applySettings, type Part } from "../../wasm/rabatka_web";
import { Blank, COST, COUNT, type Format, NUMBER } from "../common/controls";
import { Quoted } from "../common/Quoted";
import { capitalised } from "../common/words";
import { type Editor, saidOf } from "./work";

const BLANKS: Record<string, [label: string, Format]> = {
  capacity: ["People in each job", COUNT],
  "default-capacity": ["People in each such job", COUNT],
  "new-job": ["Its capacity", COUNT],
  unlisted: ["Cost of a pair left empty or not chosen", NUMBER],
};

/** A button for each way on, beside what it would make of one person. Some have blanks to fill first. */
export function Answers({ editor, answers }: { editor: Editor; answers: Answer[] }) {
  return (
    <div className="answers">
      {answers.map((answer) => (
        <AnswerForm key={JSON.stringify(answer)} editor={editor} answer={answer} />
      ))}
    </div>
  );
}

function AnswerForm({
  editor,
  answer: { when, example, parts },
}: {
  editor: Editor;
  answer: Answer;
}) {
  const id = useId();

  function submit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    const typed = new FormData(event.currentTarget);
    const settings = parts.map(({ setting, blank }, place) =>
      blank ? { ...setting, value: `${setting.value}${typed.get(`${place}`)}` } : setting,
    );
    editor.change(applySettings(saidOf(editor.work), settings));
  }

  return (
    <form className="fields" onSubmit={submit}>
      {[...parts.entries()].map(([place, part]) => (
        <PartBlank key={place} name={`${place}`} part={part} />
      ))}
      <button type="submit" aria-describedby={example ? id : undefined}>
        <Quoted text={capitalised(when)} />
      </button>
      {example && (
        <span id={id} className="example">
          {example}
        </span>
      )}
      {parts.some(({ blank }) => blank?.word) && (
        <p className="wide">
          Give each word a {editor.work.options.maximize ? "score, where more" : "cost, where less"}{" "}
          is better, or a dash to forbid its pairs.
        </p>
      )}
    </form>
  );
}

function PartBlank({ name, part: { setting, blank } }: { name: string; part: Part }) {
  if (!blank) return null;
  const [label, format] = blank.word
    ? [blank.word, COST]
    : (BLANKS[setting.flag] ?? ["The number", COUNT]);
  return (
    <Blank
      label={label}
      name={name}
      defaultValue={blank.suggestion}
      format={format}
      className={blank.word ? "narrow" : "roomy"}
    />
  );
}
