import { useState } from "react";
import type { Move, Searches } from "../../wasm/rabatka_web";
import { Segments } from "../common/controls";
import { Scroller } from "../common/LongTable";
import { counted } from "../common/words";

type Search = "plain" | "solver";

const STORIES: Record<Search, string> = {
  plain:
    "Each column takes the lowest free row. A choice is cut unless its cost so far, with the least cost of each later column, is below the best total yet.",
  solver:
    "Prices on the rows and columns give an exact bound, so each column takes the lowest row that can still reach the least total.",
};

/** The garden's backtracking, a move at a time. */
export function Stepper({ searches }: { searches: Searches }) {
  const [search, setSearch] = useState<Search>("plain");
  const [made, setMade] = useState(0);
  const { costs } = searches;
  const moves = searches[search];
  const move = moves[made - 1];
  const { path, best } = replay(moves.slice(0, made), costs.length);
  const isCutShort = search === "plain" && searches.isPlainCutShort;

  function stateOf(row: number, column: number): string | undefined {
    if (move?.row === row && move.column === column) return move.isKept ? "kept" : "dropped";
    return path[column] === row ? "held" : undefined;
  }

  const step = (words: string, to: number) => {
    const isPossible = to !== made && to >= 0 && to <= moves.length;
    return (
      <button type="button" aria-disabled={!isPossible} onClick={() => isPossible && setMade(to)}>
        {words}
      </button>
    );
  };

  return (
    <section className="card stepper" aria-label="Backtracking">
      <div className="spread">
        <h2>Step through the backtracking</h2>
        <Segments
          label="Search"
          value={search}
          items={[
            ["plain", "Plain"],
            ["solver", "With prices"],
          ]}
          onPick={(picked) => {
            setSearch(picked);
            setMade(0);
          }}
        />
      </div>
      <p className="quiet">{STORIES[search]}</p>
      <div className="stage">
        <Scroller label="The garden" className="garden">
          <table>
            <thead>
              <tr>
                <td />
                {[...costs.keys()].map((column) => (
                  <th key={column} scope="col">
                    {column}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {[...costs.entries()].map(([row, cells]) => (
                <tr key={row}>
                  <th scope="row">{row}</th>
                  {[...cells.entries()].map(([column, cost]) => (
                    <td key={column} className={stateOf(row, column)}>
                      {cost}
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </Scroller>
        <div className="console">
          <div className="buttons">
            {step("Start", 0)}
            {step("Back", made - 1)}
            {step("Next", made + 1)}
            {step("End", moves.length)}
          </div>
          <input
            type="range"
            aria-label="Step"
            max={moves.length}
            value={made}
            onChange={(event) => setMade(event.target.valueAsNumber)}
          />
          <div role="status">
            <p className="headline">
              Step {made} of {moves.length}
            </p>
            <p>
              {move
                ? `Column ${move.column}, row ${move.row}: ${move.reason}.`
                : "Nothing is chosen yet."}
            </p>
            {best && (
              <p>
                The best plan{made < moves.length || isCutShort ? " so far" : ""} is{" "}
                {best.join(" ")}.
              </p>
            )}
          </div>
          {isCutShort && (
            <p className="quiet">
              The plain search goes on past these {counted(moves.length, "step")}.
            </p>
          )}
        </div>
      </div>
    </section>
  );
}

/** The rows that stand after the moves, by column, and the last plan that was completed. */
function replay(moves: Move[], size: number): { path: number[]; best?: number[] } {
  const path: number[] = [];
  let best: number[] | undefined;
  for (const { column, row, isKept } of moves) {
    path.length = column;
    if (isKept) path.push(row);
    if (path.length === size) best = [...path];
  }
  return { path, best };
}
