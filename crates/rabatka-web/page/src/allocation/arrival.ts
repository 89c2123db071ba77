// Files that the user brings: a table, and the workbook or rules file of earlier work.

import { type Source, sourceOf } from "../common/files";
import type { Engine } from "../engine/Engine";
import type { Work } from "./work";

/** What earlier work brings back. */
export interface Resumed {
  /** The answers about reading, the limits and the rules. */
  said?: Pick<Work, "options" | "rules" | "limits">;
  baseline?: Source;
  /** The file that `said` is from. */
  from?: string;
  isFromRulesFile?: boolean;
  /** An earlier plan that those rules name. */
  kept?: string;
}

export interface Arrival {
  table?: Source;
  resumed?: Resumed;
}

/** The files add to `resumed`. A rules file outweighs a workbook's copy of the rules. */
export async function sortFiles(
  engine: Engine,
  files: Source[],
  resumed?: Resumed,
): Promise<Arrival> {
  const tables: Source[] = [];
  const kinds = new Set<boolean>();
  for (const file of files) {
    const saved = await engine
      .run("Opening the file", (solver) => solver.openSaved(file.bytes))
      .catch((error) => Promise.reject(new Error(`\`${file.name}\`: ${error.message}`)));
    if (!saved) {
      tables.push(file);
      continue;
    }
    if (kinds.has(saved.isPlan))
      throw new Error(`Bring one ${saved.isPlan ? "earlier plan" : "rules file"} at a time.`);
    kinds.add(saved.isPlan);
    resumed = { ...resumed, ...(saved.isPlan && { baseline: file }) };
    if (!saved.said || (saved.isPlan && resumed.isFromRulesFile)) continue;
    const { keep, ...rules } = saved.said.rules;
    const limits = saved.limits
      ? { ...sourceOf("limits.toml", saved.limits), isRules: true }
      : undefined;
    resumed = {
      ...resumed,
      said: { options: saved.said.options, rules, limits },
      from: file.name,
      isFromRulesFile: !saved.isPlan,
      kept: keep ?? undefined,
    };
  }
  if (tables.length > 1) {
    throw new Error("Bring one table at a time. The jobs’ limits can be loaded afterwards.");
  }
  return { table: tables[0], resumed };
}

export function resume({ said, baseline }: Resumed = {}): Partial<Work> {
  return { ...said, ...(baseline && { baseline, stay: "keep" }) };
}

export function newWork(file: Source, resumed?: Resumed): Work {
  return {
    file,
    options: {},
    rules: {},
    limits: undefined,
    baseline: undefined,
    stay: undefined,
    ...resume(resumed),
  };
}

/** What has come back, and what has not. */
export function noteOn({ from, baseline, kept }: Resumed): string {
  const rules = from
    ? `The reading, the limits and the rules of \`${from}\` are back.`
    : "No rules came with this plan, so check yours.";
  const wanted = kept
    ? `\`${kept}\`, which they stay close to`
    : "the workbook that you handed out";
  const plan = baseline
    ? `The plan in \`${baseline.name}\` counts as handed out.`
    : `To see who must be told of a change, add ${wanted}.`;
  return `${rules} ${plan}`;
}
