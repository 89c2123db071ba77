import { useState } from "react";

export interface History<T> {
  present: T;
  replace: (next: T) => void;
  /** Each is missing where there is no step to take. */
  undo?: () => void;
  redo?: () => void;
}

export function useHistory<T>(first: T): History<T> {
  const [{ steps, at }, setState] = useState({ steps: [first], at: 0 });
  const goTo = (index: number) =>
    index in steps ? () => setState({ steps, at: index }) : undefined;
  return {
    present: steps[at] as T,
    replace: (next) =>
      setState(({ steps, at }) => ({ steps: [...steps.slice(0, at + 1), next], at: at + 1 })),
    undo: goTo(at - 1),
    redo: goTo(at + 1),
  };
}
