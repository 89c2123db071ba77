import { useEffect, useRef } from "react";
import { Cancelled } from "../../engine/Engine";
import type { Answered } from "../../engine/worker";

/** The final plan of the work as it stands, with the command that gives it. */
export interface Planned extends Answered {
  command: string;
}

/** The only way to a plan that is to be handed out or asked about. */
export interface Plans {
  /** There is none while the plan on the screen is outdated, or a search goes on. */
  now?: Planned;
  /** Waits for it if need be, and is cancelled if the work turns out to have no plan. */
  coming: () => Promise<Planned>;
}

export function usePlanned(now: Planned | undefined): Plans {
  const waiting = useRef<
    { resolve: (planned: Planned) => void; reject: (reason: Error) => void }[]
  >([]);
  useEffect(() => {
    if (now) for (const { resolve } of waiting.current.splice(0)) resolve(now);
  }, [now]);
  useEffect(
    () => () => {
      for (const { reject } of waiting.current.splice(0)) reject(new Cancelled());
    },
    [],
  );
  return {
    now,
    coming: () =>
      now
        ? Promise.resolve(now)
        : new Promise((resolve, reject) => waiting.current.push({ resolve, reject })),
  };
}
