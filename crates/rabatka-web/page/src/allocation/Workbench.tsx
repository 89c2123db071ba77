import { useEffect, useLayoutEffect, useRef, useState } from "react";
import { FileButton } from "../common/controls";
import { load, type Source } from "../common/files";
import { Quoted } from "../common/Quoted";
import { useFailure } from "../common/useFailure";
import { useKeptFocus } from "../common/useKeptFocus";
import { useWindowEvent } from "../common/useWindowEvent";
import type { Engines } from "../engine/Engine";
import { type Arrival, noteOn, type Resumed, sortFiles } from "./arrival";
import { PlanSection } from "./plan/PlanSection";
import { RulesSection } from "./rules/RulesSection";
import { Cells } from "./table/Cells";
import { carried } from "./table/carried";
import { TableSection } from "./table/TableSection";
import { useHistory } from "./useHistory";
import { useResults } from "./useResults";
import { Welcome } from "./Welcome";
import { editorOf, given, type Work } from "./work";

/** There Ctrl+Z takes back letters. An entry that has been committed is part of the work. */
const BEING_TYPED_IN = ":read-write:not([data-committed=true])";
const AFRESH =
  "This file has other lines or headings than the last, so your answers about those were dropped. " +
  "Check how it was read.";

interface Props {
  engines: Engines;
  first: Work;
  resumed?: Resumed;
  arrival?: Arrival;
  isShown: boolean;
  onArrival: (arrival: Arrival | undefined) => void;
  onUnsaved: (isUnsaved: boolean) => void;
  onClose: () => void;
}

/** One table, with its rules and its plan. */
export function Workbench({
  engines,
  first,
  resumed,
  arrival,
  isShown,
  onArrival,
  onUnsaved,
  onClose,
}: Props) {
  const history = useHistory(first);
  const { present: work, undo, redo, hasPassed } = history;
  const results = useResults(engines.plan, work);
  const editor = editorOf(work, history);
  const [attempt, failure] = useFailure();
  /** What became of the last files, with the work that they made. */
  const [note, setNote] = useState<[Work, string] | undefined>(resumed && [first, noteOn(resumed)]);

  const [saved, setSaved] = useState(first);
  useLayoutEffect(
    () => onUnsaved(work !== saved && work !== first),
    [onUnsaved, work, saved, first],
  );

  // The control that opened the table is gone, and the keyboard needs a place to go on from.
  const title = useRef<HTMLHeadingElement>(null);
  useEffect(() => title.current?.focus({ preventScroll: true }), []);

  const keepFocus = useKeptFocus();

  useWindowEvent("keydown", (event) => {
    const isTyping = event.target instanceof Element && event.target.matches(BEING_TYPED_IN);
    const isUndoKey = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z";
    if (!isShown || isTyping || !isUndoKey) return;
    event.preventDefault();
    (event.shiftKey ? redo : undo)?.();
  });

  async function replaceFile(file: Source): Promise<void> {
    const arrays = await engines.aside.run("Laying out the cells", (solver) =>
      solver.cells({ ...work, file }),
    );
    // The plan's worker has the old table at hand, unless it is busy.
    const engine = engines.plan.activity() ? engines.aside : engines.plan;
    const answers = await engine.run<Work["options"]>("Reading the table", (solver) =>
      solver.lastingOptions(history.newest()),
    );
    const options = carried(answers, results.table, arrays && new Cells(arrays));
    const next = editor.change({ file, options });
    const count = (flags: Work["options"]) => given(flags).flatMap(([, value]) => value).length;
    if (count(options) < count(answers)) setNote([next, AFRESH]);
  }

  /** Earlier work is told by its content, whichever button brings it. */
  const pick = (onTable: (file: Source) => unknown) => (file: File) =>
    attempt(async () => {
      const arrived = await sortFiles(engines.aside, [await load(file)]);
      if (arrived.table) await onTable(arrived.table);
      else onArrival(arrived);
    });

  return (
    <>
      <div className="toolbar">
        <h1 ref={title} tabIndex={-1}>
          {work.file.name}
        </h1>
        <div className="buttons">
          <button type="button" data-repeats aria-disabled={!undo} onClick={undo}>
            Undo
          </button>
          <button type="button" data-repeats aria-disabled={!redo} onClick={redo}>
            Redo
          </button>
          <FileButton onPick={pick(replaceFile)}>Replace the file</FileButton>
          <FileButton onPick={pick((baseline) => editor.change({ baseline }))}>
            Load earlier work
          </FileButton>
          <button type="button" onClick={onClose}>
            Start over
          </button>
        </div>
      </div>
      {failure}
      {arrival && (
        <Welcome
          key={[arrival.table?.id, arrival.resumed?.baseline?.id, arrival.resumed?.from].join()}
          editor={editor}
          arrival={arrival}
          onReplace={(file) => attempt(() => replaceFile(file))}
          onDone={(note) => {
            onArrival(undefined);
            if (note) setNote(note);
          }}
        />
      )}
      {note && hasPassed(note[0]) && (
        <div className="callout spread" role="status">
          <p>
            <Quoted text={note[1]} />
          </p>
          <button type="button" onClick={() => setNote(undefined)}>
            Dismiss
          </button>
        </div>
      )}
      <div className="workbench" onFocusCapture={keepFocus}>
        <TableSection editor={editor} table={results.table} onReplace={pick(replaceFile)} />
        <RulesSection engine={engines.aside} editor={editor} results={results} onSaved={setSaved} />
        <PlanSection
          engines={engines}
          editor={editor}
          results={results}
          isShown={isShown}
          onRetry={results.retry}
          onSaved={setSaved}
        />
      </div>
    </>
  );
}
