// All that the user has said. It is never changed in place, so undoing is going back to an older one.

import type { ReadOptions, Rules, Said, Stay } from "../../wasm/rabatka_web";
import type { Source } from "../common/files";
import type { History } from "./useHistory";

/** Its `options` and `rules` are the flags of the command. They go by names, and so outlast a new export. */
export interface Work extends Said {
  file: Source;
  /** A table of the jobs' limits, or a rules file that has only those. */
  limits?: Source & { isRules?: boolean };
  /** The plan that was handed out. */
  baseline?: Source;
  stay?: Stay;
}

/** What a part of the page gets in order to show the work and change it. */
export interface Editor {
  work: Work;
  /** Each starts from the newest work, even after a wait, and gives the work as it is afterwards. */
  change: (changes: Partial<Work> | ((work: Work) => Partial<Work>)) => Work;
  changeOptions: (changes: ReadOptions) => Work;
  changeRules: (changes: Rules) => Work;
}

export function editorOf(
  work: Work,
  { newest, replace }: Pick<History<Work>, "newest" | "replace">,
): Editor {
  const change: Editor["change"] = (changes) => {
    const next = { ...newest(), ...(typeof changes === "function" ? changes(newest()) : changes) };
    if (keyOf(next) !== keyOf(newest())) replace(next);
    return newest();
  };
  return {
    work,
    change,
    changeOptions: (changes) => change(({ options }) => ({ options: { ...options, ...changes } })),
    changeRules: (changes) => change(({ rules }) => ({ rules: { ...rules, ...changes } })),
  };
}

/** For controls that were made from a result. Once that is outdated, they change nothing. */
export function whileCurrent(isCurrent: boolean, editor: Editor): Editor {
  return isCurrent ? editor : editorOf(editor.work, { newest: () => editor.work, replace() {} });
}

export function saidOf({ options, rules }: Said): Said {
  return { options, rules };
}

/** The flags that are not at their defaults. */
export function given(flags: ReadOptions | Rules): [string, unknown][] {
  const isGiven = (value: unknown) =>
    Array.isArray(value) ? value.length > 0 : value === 0 || Boolean(value);
  return Object.entries(flags)
    .filter(([, value]) => isGiven(value))
    .sort();
}

/** Works with one key give the same table. A column that a rule speaks of is never read as a job. */
export function readingKey({ file, limits, options, rules }: Work): string {
  const { togetherBy, apartBy, priority, mix } = rules;
  return JSON.stringify([
    file.id,
    limits?.id,
    given(options),
    given({ togetherBy, apartBy, priority, mix }),
  ]);
}

/** Works with one key give the same plan. */
export function keyOf(work: Work): string {
  return JSON.stringify([
    readingKey(work),
    given(work.rules),
    work.baseline?.id,
    work.stay ?? "keep",
  ]);
}

/** The file's limits take the place of those that were typed. */
export function withLimits(work: Work, limits: Source): Work {
  const { limits: _, capacityColumn, minimumColumn, groupColumns, ...options } = work.options;
  return { ...work, limits, options, rules: { ...work.rules, capacity: [], minimum: [] } };
}
