import { useRef, useState } from "react";

export interface History<T> {
  present: T;
  /** The same, even where it has changed since this was drawn. */
  newest: () => T;
  replace: (next: T) => void;
  /** Whether a step has been made and not undone. */
  hasPassed: (step: T) => boolean;
  /** Each is missing where there is no step to take. */
  undo?: () => void;
  redo?: () => void;
}

export function useHistory<T>(first: T): History<T> {
  const [{ steps, at }, setState] = useState({ steps: [first], at: 0 });
  const last = useRef({ steps, at });
  function set(steps: T[], at: number): void {
    last.current = { steps, at };
    setState(last.current);
  }
  const goTo = (index: number) => (index in steps ? () => set(steps, index) : undefined);
  return {
    present: steps[at] as T,
    newest: () => last.current.steps[last.current.at] as T,
    replace(next) {
      const { steps, at } = last.current;
      set([...steps.slice(0, at + 1), next], at + 1);
    },
    hasPassed: (step) => steps.lastIndexOf(step, at) >= 0,
    undo: goTo(at - 1),
    redo: goTo(at + 1),
  };
}
