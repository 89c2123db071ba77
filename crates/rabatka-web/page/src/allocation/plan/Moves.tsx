import { useMemo } from "react";
import { sourceOf } from "../../common/files";
import { LongTable } from "../../common/LongTable";
import { useFailure } from "../../common/useFailure";
import { counted } from "../../common/words";
import type { Engine } from "../../engine/Engine";
import type { Solved } from "../useResults";
import type { Editor } from "../work";
import { movesBetween, type Roster, rosterOf } from "./roster";

interface Props {
  engine: Engine;
  editor: Editor;
  previous: Solved;
  roster: Roster;
  onKeepPrevious: () => void;
}

/** Who has another job than before the last change. */
export function Moves({ engine, editor, previous, roster, onKeepPrevious }: Props) {
  const [attempt, failure] = useFailure();
  const moves = useMemo(
    () =>
      previous.outcome.kind === "plan"
        ? movesBetween(rosterOf(previous, previous.outcome), roster)
        : [],
    [previous, roster],
  );

  async function stayClose(): Promise<void> {
    const plan = await engine.run("Solving", (solver) => solver.write(previous.work, "pairs"));
    onKeepPrevious();
    editor.change({ earlier: sourceOf("earlier-plan.json", plan) });
  }

  const isClose =
    editor.work.earlier !== previous.work.earlier && editor.work.earlier !== undefined;
  return (
    <div className="callout moves">
      <div className="spread">
        <p role="status">
          The last change moved{" "}
          {moves.length === 0 ? "nobody" : counted(moves.length, "person", "people")}.
        </p>
        {moves.length > 2 && !isClose && (
          <button type="button" onClick={() => attempt(stayClose)}>
            Move as few as possible
          </button>
        )}
      </div>
      {moves.length > 0 && (
        <LongTable
          label="Who moved"
          className="moved"
          headings={["Person", "From", "To"]}
          items={moves}
          keyOf={(move) => move.name}
          cellsOf={({ name, from, to }) => (
            <>
              <th scope="row">{name}</th>
              <td>{from}</td>
              <td>{to}</td>
            </>
          )}
        />
      )}
      {failure}
    </div>
  );
}
