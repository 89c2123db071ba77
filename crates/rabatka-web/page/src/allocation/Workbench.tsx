import { useEffect, useRef, useState } from "react";
import { FileButton } from "../common/controls";
import { load, type Source } from "../common/files";
import { useFailure } from "../common/useFailure";
import { useWindowEvent } from "../common/useWindowEvent";
import type { Engine } from "../engine/Engine";
import { PlanSection } from "./plan/PlanSection";
import { RulesSection } from "./rules/RulesSection";
import { Cells } from "./table/Cells";
import { carried, countAnswers } from "./table/carried";
import { TableSection } from "./table/TableSection";
import { useHistory } from "./useHistory";
import { useResults } from "./useResults";
import { editorOf, type Work } from "./work";

/** There Ctrl+Z takes back letters. An entry that has been committed is part of the work. */
const BEING_TYPED_IN = ":read-write:not([data-committed=true])";

interface Props {
  engine: Engine;
  first: Work;
  isShown: boolean;
  onUnsaved: (isUnsaved: boolean) => void;
  onClose: () => void;
}

/** One table, with its rules and its plan. */
export function Workbench({ engine, first, isShown, onUnsaved, onClose }: Props) {
  const { present: work, replace, undo, redo } = useHistory(first);
  const results = useResults(engine, work);
  const editor = editorOf(work, replace);
  const [attempt, failure] = useFailure();

  const [saved, setSaved] = useState(first);
  useEffect(() => onUnsaved(work !== saved && work !== first), [onUnsaved, work, saved, first]);

  // The control that opened the table is gone, and the keyboard needs a place to go on from.
  const title = useRef<HTMLHeadingElement>(null);
  useEffect(() => title.current?.focus({ preventScroll: true }), []);

  useWindowEvent("keydown", (event) => {
    const isTyping = event.target instanceof Element && event.target.matches(BEING_TYPED_IN);
    const isUndoKey = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z";
    if (!isShown || isTyping || !isUndoKey) return;
    event.preventDefault();
    (event.shiftKey ? redo : undo)?.();
  });

  /** The last file for which some answers had to be dropped. */
  const [readAfresh, setReadAfresh] = useState<Source>();
  async function replaceFile(file: Source): Promise<void> {
    const arrays = await engine.run("Laying out the cells", (solver) =>
      solver.cells({ ...work, file }),
    );
    const options = carried(work.options, results.table, arrays && new Cells(arrays));
    if (countAnswers(options) < countAnswers(work.options)) setReadAfresh(file);
    editor.change({ file, options });
  }

  return (
    <>
      <div className="toolbar">
        <h1 ref={title} tabIndex={-1}>
          {work.file.name}
        </h1>
        <div className="buttons">
          <button type="button" aria-disabled={!undo} onClick={undo}>
            Undo
          </button>
          <button type="button" aria-disabled={!redo} onClick={redo}>
            Redo
          </button>
          <FileButton onPick={(file) => attempt(async () => replaceFile(await load(file)))}>
            Replace the file
          </FileButton>
          <button type="button" onClick={onClose}>
            Start over
          </button>
        </div>
      </div>
      {failure}
      {readAfresh === work.file && (
        <p className="callout doubt" role="status">
          This file has other lines or headings than the last, so your answers about those were
          dropped. Check how it was read.
        </p>
      )}
      <div className="workbench">
        <TableSection editor={editor} table={results.table} onReplace={replaceFile} />
        <RulesSection editor={editor} solved={results.solved} />
        <PlanSection
          engine={engine}
          editor={editor}
          results={results}
          isShown={isShown}
          onRetry={results.retry}
          onKeepPrevious={results.keepPrevious}
          onSaved={setSaved}
        />
      </div>
    </>
  );
}
