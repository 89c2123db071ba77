import { useEffect, useEffectEvent } from "react";
import type { Source } from "../common/files";
import { News } from "../common/News";
import { Quoted } from "../common/Quoted";
import { type Arrival, newWork, noteOn, resume } from "./arrival";
import { type Editor, given, type Work, withLimits } from "./work";

interface Props {
  editor: Editor;
  arrival: Arrival;
  onReplace: (file: Source) => void;
  /** Its `note` says what has come back. */
  onDone: (note?: [Work, string]) => void;
}

/** Takes files into an open work, and asks what they are for where that could lose something. */
export function Welcome({
  editor: { work, change },
  arrival: { table, resumed },
  onReplace,
  onDone,
}: Props) {
  const uses: [words: string, act: () => void][] = [];
  const offer = (words: string, changes: Partial<Work>, note?: string) =>
    uses.push([words, () => onDone(withNote(change(changes), note))]);
  if (table && resumed) {
    offer("Go on from these files", newWork(table, resumed), noteOn(resumed));
  } else if (table) {
    uses.push([
      "It is a newer table: keep my rules",
      () => {
        onDone();
        onReplace(table);
      },
    ]);
    offer("It holds the jobs’ limits", withLimits(work, table));
    offer("It is the plan that was handed out", { baseline: table });
    offer("It is another table: drop my rules", newWork(table));
  } else if (resumed) {
    offer("Take its rules in place of mine", resume(resumed), noteOn(resumed));
    const hasOwn = work.limits !== undefined || given(work.rules).length > 0;
    if (resumed.said && resumed.baseline && hasOwn)
      offer("Keep my rules, and take only its plan", { baseline: resumed.baseline });
  }

  const actAtOnce = useEffectEvent(() => uses.length === 1 && uses[0]?.[1]());
  useEffect(() => void actAtOnce(), []);
  if (uses.length === 1) return null;
  return (
    <News className="doubt" role="alert">
      <h2>
        <Quoted text={`What is \`${(table ?? resumed?.baseline)?.name}\` for?`} />
      </h2>
      <div className="buttons">
        {uses.map(([words, act]) => (
          <button key={words} type="button" onClick={act}>
            {words}
          </button>
        ))}
        <button type="button" onClick={() => onDone()}>
          Leave it out
        </button>
      </div>
    </News>
  );
}

function withNote(work: Work, note?: string): [Work, string] | undefined {
  return note ? [work, note] : undefined;
}
