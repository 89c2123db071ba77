import { type Ref, useState } from "react";
import { correctCell, type Place } from "../../../wasm/rabatka_web";
import { Menu } from "../../common/controls";
import { NameBox } from "../../common/NameBox";
import { useFailure } from "../../common/useFailure";
import type { Editor } from "../work";
import { lettersOf } from "./letters";

interface Props {
  ref: Ref<HTMLFormElement>;
  editor: Editor;
  place: Place;
  text: string;
  /** The jobs' names, or none if this cell cannot name a job. */
  jobs?: string[];
  /** The columns that name the people, where those are known. */
  names: number[];
  onClose: () => void;
}

/** Corrects one cell, or a job's spelling wherever it stands. The file itself is never changed. */
export function CellEditor({
  ref,
  editor,
  place: { line, column },
  text,
  jobs,
  names,
  onClose,
}: Props) {
  const { file, options } = editor.work;
  const [typed, setTyped] = useState(text);
  const [attempt, failure] = useFailure();

  function add(key: "correct" | "same", entry: () => string): void {
    attempt(async () => {
      editor.changeOptions({ [key]: [...(options[key] ?? []), entry()] });
      onClose();
    });
  }

  // A cell may list several jobs.
  const spellings = jobs?.includes(text)
    ? [text]
    : (jobs ?? []).filter((job) => text.includes(job));
  const merges = (spelling: string): [string, string][] =>
    (jobs ?? []).filter((job) => job !== spelling).map((job) => [job, job]);
  const isChanged = typed.trim() !== text;
  return (
    <form
      ref={ref}
      className="callout cell-editor"
      aria-label="Correct a cell"
      onKeyDown={(event) => event.key === "Escape" && onClose()}
      onSubmit={(event) => {
        event.preventDefault();
        if (isChanged)
          add("correct", () =>
            correctCell(file.bytes, options, line, column, typed.trim(), new Uint32Array(names)),
          );
      }}
    >
      <div className="fields">
        <NameBox
          label={`Cell ${lettersOf(column)}${line}`}
          names={jobs ?? []}
          value={typed}
          data-committed={!isChanged}
          onType={setTyped}
        />
        <button type="submit" aria-disabled={!isChanged}>
          Correct this cell
        </button>
        {jobs?.length === 0 && text && (
          <button
            type="button"
            aria-disabled={!isChanged}
            onClick={() =>
              isChanged && typed.trim() && add("same", () => `${text}=${typed.trim()}`)
            }
          >
            Correct it everywhere
          </button>
        )}
        {spellings.map((spelling) => (
          <Menu
            key={spelling}
            label={`“${spelling}” is the same job as`}
            value=""
            items={[["", "No other"], ...merges(spelling)]}
            onPick={(job) => add("same", () => `${spelling}=${job}`)}
          />
        ))}
        <button type="button" onClick={onClose}>
          Close
        </button>
      </div>
      {failure}
    </form>
  );
}
