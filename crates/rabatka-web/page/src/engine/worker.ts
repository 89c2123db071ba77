// Every call brings all that it needs, so the worker can be replaced at any time.

import { expose, transfer } from "comlink";
import * as wasm from "../../wasm/rabatka_web";
import type { CellArrays } from "../allocation/table/Cells";
import { keyOf, readingKey, saidOf, type Work } from "../allocation/work";

export interface TaskAnswer {
  output: Blob;
  picture: Blob;
  explanation: string;
  searches?: wasm.Searches;
}

export type Kinds = Record<wasm.Task, wasm.Kind[]>;

export interface Solution extends wasm.Statement {
  outcome: wasm.Outcome;
}

/** The best plan that a search has so far. */
export interface Interim extends wasm.Statement {
  outcome: { kind: "plan" } & wasm.Plan;
}

/** A plan with the work that it answers. */
export interface Answered {
  work: Work;
  plan: wasm.Plan;
}

let allocation: wasm.Allocation;
// What `allocation` holds. Each stands on the one before it.
let lastRead: { key: string; verdict: wasm.Verdict; baseline?: number } | undefined;
let lastStated: { key: string; statement: wasm.Statement } | undefined;
let lastSolved: { key: string; solution: Solution } | undefined;

function read(work: Work): wasm.Verdict {
  const [key, { file, limits }] = [readingKey(work), work];
  if (lastRead?.key !== key) {
    const verdict = allocation.read(
      file.bytes,
      limits?.bytes,
      limits?.isRules ?? false,
      saidOf(work),
    );
    [lastRead, lastStated] = [{ key, verdict }, undefined];
  }
  return lastRead.verdict;
}

function state(work: Work): wasm.Statement {
  read(work);
  const [key, { file, limits, baseline, stay = "keep" }] = [keyOf(work), work];
  if (lastRead && lastRead.baseline !== baseline?.id) {
    allocation.compareWith(baseline?.bytes);
    lastRead.baseline = baseline?.id;
  }
  if (lastStated?.key !== key) {
    const others: [string, string][] = [];
    if (limits) others.push([limits.isRules ? "rules" : "limits", limits.name]);
    if (baseline) others.push([stay, baseline.name]);
    lastStated = {
      key,
      statement: allocation.state(work.rules, stay, { table: file.name, others }),
    };
  }
  return lastStated.statement;
}

function stated(work: Work): wasm.Allocation {
  state(work);
  return allocation;
}

function solve(work: Work): Solution {
  const [key, statement] = [keyOf(work), state(work)];
  if (lastSolved?.key !== key) {
    // A callback of Comlink's would need this worker to be idle first.
    const show = (plan: wasm.Plan) =>
      postMessage({
        interim: { ...statement, outcome: { ...plan, kind: "plan" } } satisfies Interim,
      });
    lastSolved = {
      key,
      solution: { ...statement, outcome: statement.stop ?? allocation.solve({ show }) },
    };
  }
  return lastSolved.solution;
}

function write({ work, plan }: Answered, download: wasm.Download): Uint8Array<ArrayBuffer> {
  return stated(work).write(plan, download) as Uint8Array<ArrayBuffer>;
}

function changes(before: Answered, after: Answered): wasm.Change[] {
  const earlier = write(before, "pairs");
  return stated(after.work).changes(after.plan, earlier);
}

function cells(work: Work): CellArrays | undefined {
  const found = wasm.splitCells(work.file.bytes, work.options);
  if (!found) return undefined;
  const { lines, lineEnds, columns, textEnds, text, width, sheets } = found;
  found.free();
  const buffers = [lines, lineEnds, columns, textEnds, text].map((array) => array.buffer);
  return transfer({ lines, lineEnds, columns, textEnds, text, width, sheets }, buffers);
}

function solveTask(task: wasm.Task, input: string): TaskAnswer {
  const found = wasm.solveTask(task, new TextEncoder().encode(input));
  const type = task === "flip" ? "image/png" : "image/svg+xml";
  const answer = {
    output: new Blob([found.output as BlobPart]),
    picture: new Blob([found.picture as BlobPart], { type }),
    explanation: found.explanation,
    searches: found.searches(),
  };
  found.free();
  return answer;
}

const solver = {
  start(module: WebAssembly.Module): void {
    wasm.initSync({ module });
    allocation = new wasm.Allocation();
  },
  cells,
  read,
  solve,
  write,
  changes,
  rulesFile: (work: Work): string => stated(work).rulesFile(),
  lastingOptions: (work: Work): wasm.ReadOptions =>
    read(work).kind === "understood" ? allocation.lastingOptions() : work.options,
  openSaved: wasm.openSaved,
  taskKinds: (): Kinds => ({
    garden: wasm.taskKinds("garden"),
    magic: wasm.taskKinds("magic"),
    flip: wasm.taskKinds("flip"),
  }),
  generateTask: wasm.generateTask,
  solveTask,
};

export type Solver = typeof solver;
expose(solver);
