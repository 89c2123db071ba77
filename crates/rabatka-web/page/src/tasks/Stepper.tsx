import { useEffect, useRef, useState } from "react";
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

const LEGEND: [mark: string, meaning: string][] = [
  ["take", "Taken now"],
  ["held", "Taken earlier"],
  ["cut", "Cut by its bound"],
  ["return", "Given up on a return"],
  ["best", "The best plan"],
];

/** The garden's backtracking, a move at a time. A last step after the moves shows the best plan. */
export function Stepper({ searches }: { searches: Searches }) {
  const [search, setSearch] = useState<Search>("plain");
  const [made, setMade] = useState(0);
  const { costs } = searches;
  const moves = searches[search];
  const steps = moves.length + 1;
  const [move, isAtEnd] = [moves[made - 1], made === steps];
  const { path, best } = replay(moves.slice(0, made), costs.length);
  const isCutShort = search === "plain" && searches.isPlainCutShort;

  const garden = useRef<HTMLElement>(null);
  useEffect(() => {
    if (move) follow(garden.current, garden.current?.querySelector(`.${move.action}`));
  }, [move]);

  function markOf(row: number, column: number): string | undefined {
    if (isAtEnd) return searches.best[column] === row ? "best" : undefined;
    if (move?.row === row && move.column === column) return move.action;
    return path[column] === row ? "held" : undefined;
  }

  const step = (words: string, to: number) => {
    const isPossible = to !== made && to >= 0 && to <= steps;
    return (
      <button
        type="button"
        data-repeats
        aria-disabled={!isPossible}
        onClick={() => isPossible && setMade(to)}
      >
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
        <Scroller ref={garden} label="The garden" className="garden">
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
                    <td key={column} className={markOf(row, column)}>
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
            {step("End", steps)}
          </div>
          <input
            type="range"
            aria-label="Step"
            max={steps}
            value={made}
            onChange={(event) => setMade(event.target.valueAsNumber)}
          />
          <div role="status">
            <p className="headline">
              Step {made} of {steps}
            </p>
            {made === 0 && <p>Nothing is chosen yet.</p>}
            {move && (
              <p>
                Column {move.column}, row {move.row}: {move.reason}.
              </p>
            )}
            {isAtEnd ? (
              <p>
                The best plan is {searches.best.join(" ")}, with the total {searches.total}.
              </p>
            ) : (
              best && <p>The best plan so far is {best.join(" ")}.</p>
            )}
          </div>
          <ul className="legend" aria-label="Legend">
            {LEGEND.map(([mark, meaning]) => (
              <li key={mark}>
                <span className={mark} aria-hidden>
                  7
                </span>{" "}
                {meaning}
              </li>
            ))}
          </ul>
          {isCutShort && (
            <p className="quiet">
              The plain search goes on past these {counted(moves.length, "step")}, and the last step
              skips to its end.
            </p>
          )}
        </div>
      </div>
    </section>
  );
}

/** Scrolls only the garden, so that the buttons stay under the pointer. */
function follow(garden: HTMLElement | null, cell: Element | null | undefined): void {
  if (!garden || !cell) return;
  const [frame, own] = [garden.getBoundingClientRect(), cell.getBoundingClientRect()];
  // A cell's room on each side keeps it clear of the headings.
  const past = (before: number, after: number, room: number) =>
    Math.min(before - room, 0) + Math.max(after + room, 0);
  garden.scrollBy(
    past(own.left - frame.left, own.right - frame.right, own.width),
    past(own.top - frame.top, own.bottom - frame.bottom, own.height),
  );
}

/** The rows that stand after the moves, by column, and the last plan that was completed. */
function replay(moves: Move[], size: number): { path: number[]; best?: number[] } {
  const path: number[] = [];
  let best: number[] | undefined;
  for (const { column, row, action } of moves) {
    path.length = column;
    if (action === "take") path.push(row);
    if (path.length === size) best = [...path];
  }
  return { path, best };
}
