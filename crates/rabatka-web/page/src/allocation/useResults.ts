// Keeps the table and its plan in step with the work.

import { useEffect, useRef, useState } from "react";
import type { Solution, Verdict } from "../../wasm/rabatka_web";
import { messageOf } from "../common/useFailure";
import { Cancelled, type Engine } from "../engine/Engine";
import { Cells } from "./table/Cells";
import { readingKey, type Work } from "./work";

export interface Table {
  key: string;
  cells?: Cells;
  verdict: Verdict;
}

export interface Solved extends Solution {
  work: Work;
  people: string[];
  jobs: string[];
}

export interface Results {
  table?: Table;
  /** While the solver is busy, or after an interruption, this is still the answer to an older work. */
  solved?: Solved;
  /** The plan before the last change. */
  previous?: Solved;
  /** Why the solver did not finish. */
  interruption?: string;
}

interface Controls {
  retry: () => void;
  /** Has the next plan compared with `previous` too, and not with the present one. */
  keepPrevious: () => void;
}

export function useResults(engine: Engine, work: Work): Results & Controls {
  const [results, setResults] = useState<Results>({});
  const [retries, setRetries] = useState(0);
  const lastTable = useRef<Table>(undefined);
  const lastPlan = useRef<Solved>(undefined);

  // biome-ignore lint/correctness/useExhaustiveDependencies: a retry runs the same work again.
  useEffect(() => {
    let isWanted = true;
    const show = (news: Results) => isWanted && setResults((old) => ({ ...old, ...news }));

    async function update(): Promise<void> {
      show({ interruption: undefined });
      if (lastTable.current?.key !== readingKey(work)) lastTable.current = await read(engine, work);
      const table = lastTable.current;
      if (table.verdict.kind === "stopped") {
        show({ table, solved: undefined });
        return;
      }

      const solving = engine.run("Solving", (solver) => solver.solve(work));
      show({ table });
      const { people, jobs } = table.verdict;
      const solved = { ...(await solving), work, people, jobs };
      show({ solved, previous: lastPlan.current });
      if (solved.outcome.kind === "plan") lastPlan.current = solved;
    }

    update().catch((error) => {
      const interruption =
        error instanceof Cancelled ? "You cancelled the work." : messageOf(error);
      const wasRead = lastTable.current?.key === readingKey(work);
      show(wasRead ? { interruption } : { interruption, table: undefined, solved: undefined });
    });
    return () => {
      isWanted = false;
      engine.cancel();
    };
  }, [engine, work, retries]);

  return {
    ...results,
    retry: () => setRetries(retries + 1),
    keepPrevious: () => {
      lastPlan.current = results.previous;
    },
  };
}

async function read(engine: Engine, work: Work): Promise<Table> {
  const verdict = await engine.run<Verdict>("Reading the table", (solver) => solver.read(work));
  const arrays = await engine.run("Laying out the cells", (solver) => solver.cells(work));
  return { key: readingKey(work), cells: arrays && new Cells(arrays), verdict };
}
