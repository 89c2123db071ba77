// Keeps the table and its plan in step with the work. Each result names the work that it belongs to.

import { useEffect, useRef, useState } from "react";
import type { Contents, Verdict } from "../../wasm/rabatka_web";
import { messageOf } from "../common/useFailure";
import { Cancelled, type Engine } from "../engine/Engine";
import type { Interim, Solution } from "../engine/worker";
import { Cells } from "./table/Cells";
import { readingKey, type Work } from "./work";

/** A search that ends sooner shows only its last plan. */
const PATIENCE_MILLISECONDS = 400;

export interface Table {
  key: string;
  cells?: Cells;
  verdict: Verdict;
}

export interface Solved extends Solution {
  work: Work;
  contents: Contents;
  /** Whether a better plan may still take its place. */
  isSearching?: boolean;
}

export interface Results {
  /** While the solver is busy, these are still the answers to an older work. */
  table?: Table;
  solved?: Solved;
  /** Why the solver did not finish. */
  interruption?: string;
}

export function useResults(engine: Engine, work: Work): Results & { retry: () => void } {
  const [results, setResults] = useState<Results>({});
  const [retries, setRetries] = useState(0);
  const last = useRef<Results>({});
  /** No second solve would find the plan at which a search was stopped, so undoing brings that one back. */
  const stopped = useRef(new WeakMap<Work, Solved>());

  // biome-ignore lint/correctness/useExhaustiveDependencies: a retry runs the same work again.
  useEffect(() => {
    let isWanted = true;
    function show(news: Results): void {
      if (!isWanted) return;
      last.current = { ...last.current, ...news };
      setResults(last.current);
    }

    async function update(): Promise<void> {
      const known = last.current.table;
      const table = known?.key === readingKey(work) ? known : await read(engine, work);
      if (!isWanted) return;
      if (table.verdict.kind === "stopped") return show({ table, solved: undefined });
      const { contents } = table.verdict;
      const earlier = stopped.current.get(work);
      if (earlier) return show({ table, solved: { ...earlier, contents } });
      const solving = solve(engine, work, contents, (solved) => {
        const isUnproved = solved.outcome.kind === "plan" && solved.outcome.doubt !== null;
        if (isWanted && isUnproved && !solved.isSearching) stopped.current.set(work, solved);
        show({ solved });
      });
      show({ table });
      await solving;
    }

    // After a retry, or a quick change and its undoing, the old result must not pass for this one's.
    const { solved } = last.current;
    show({
      interruption: undefined,
      solved: solved?.work === work ? { ...solved, work: { ...work } } : solved,
    });
    update().catch((error) => {
      const interruption =
        error instanceof Cancelled ? "You cancelled the work." : messageOf(error);
      const wasRead = last.current.table?.key === readingKey(work);
      show(wasRead ? { interruption } : { interruption, table: undefined, solved: undefined });
    });
    return () => {
      isWanted = false;
      engine.cancel();
    };
  }, [engine, work, retries]);

  function retry(): void {
    stopped.current.delete(work);
    setRetries(retries + 1);
  }
  return { ...results, retry };
}

async function read(engine: Engine, work: Work): Promise<Table> {
  const verdict = await engine.run<Verdict>("Reading the table", (solver) => solver.read(work));
  const arrays = await engine.run("Laying out the cells", (solver) => solver.cells(work));
  return { key: readingKey(work), cells: arrays && new Cells(arrays), verdict };
}

/** Shows a search's plans as they come. Cancelling one that has a plan stops it there. */
async function solve(
  engine: Engine,
  work: Work,
  contents: Contents,
  show: (solved: Solved) => void,
): Promise<void> {
  let best: Interim | undefined;
  let isLong = false;
  const showBest = () => best && isLong && show({ ...best, work, contents, isSearching: true });
  const timer = setTimeout(() => {
    isLong = true;
    showBest();
  }, PATIENCE_MILLISECONDS);
  const onInterim = (interim: Interim) => {
    best = interim;
    showBest();
  };
  try {
    const solution = await engine.run<Solution>(
      "Solving",
      (solver) => solver.solve(work),
      onInterim,
    );
    show({ ...solution, work, contents });
  } catch (error) {
    if (!best || !(error instanceof Cancelled)) throw error;
    show({ ...best, work, contents });
  } finally {
    clearTimeout(timer);
  }
}
