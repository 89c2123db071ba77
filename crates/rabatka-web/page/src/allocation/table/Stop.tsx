import type { SubmitEvent } from "react";
import type { Verdict } from "../../../wasm/rabatka_web";
import { FileButton } from "../../common/controls";
import { load, PASTED, pasted, type Source } from "../../common/files";
import { Quoted } from "../../common/Quoted";
import { useFailure } from "../../common/useFailure";
import { sentence } from "../../common/words";
import { type Editor, withLimits } from "../work";
import { Answers } from "./Answers";

interface Props {
  editor: Editor;
  verdict: Extract<Verdict, { kind: "stopped" }>;
  onReplace: (file: Source) => Promise<void>;
}

/** Why the reading stopped: a doubt with its answers, or a fault with the ways to correct it. */
export function Stop({ editor, verdict, onReplace }: Props) {
  const { message, answers } = verdict;
  const isDoubt = answers.length > 0;
  return (
    <div className={isDoubt ? "callout doubt" : "callout bad"} role="alert">
      <h3>{isDoubt ? "How should this be read?" : "The table cannot be read"}</h3>
      <p>
        <Quoted text={sentence(message)} />
      </p>
      {isDoubt ? (
        <Answers answers={answers} onAnswer={(options) => editor.change({ options })} />
      ) : (
        <Corrections editor={editor} verdict={verdict} onReplace={onReplace} />
      )}
    </div>
  );
}

function Corrections({ editor: { work, change }, verdict, onReplace }: Props) {
  const [attempt, failure] = useFailure();

  function readAgain(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    const text = String(new FormData(event.currentTarget).get("cells"));
    attempt(async () => onReplace(pasted(text)));
  }

  const isPasted = work.file.name === PASTED && !work.file.isOnDisk;
  return (
    <form className="corrections" onSubmit={readAgain}>
      {isPasted && (
        <textarea
          key={work.file.id}
          name="cells"
          aria-label="The pasted cells, to correct or paste again"
          defaultValue={new TextDecoder().decode(work.file.bytes)}
          rows={6}
          spellCheck={false}
          wrap="off"
        />
      )}
      <div className="buttons">
        {isPasted ? (
          <button type="submit">Read the corrected cells</button>
        ) : (
          <FileButton onPick={(file) => attempt(async () => onReplace(await load(file)))}>
            {verdict.cell ? "Open the corrected table" : "Open another table"}
          </FileButton>
        )}
        {work.limits && (
          <FileButton
            onPick={(file) => attempt(async () => change(withLimits(work, await load(file))))}
          >
            Load other limits
          </FileButton>
        )}
      </div>
      {failure}
    </form>
  );
}
