import { type ReactNode, useCallback, useState } from "react";
import { Cancelled } from "../engine/Engine";
import { News } from "./News";
import { Quoted } from "./Quoted";
import { sentence } from "./words";

export type Attempt = (action: () => Promise<unknown>) => Promise<void>;

export function messageOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  // A trap says no more than "unreachable".
  return error.name === "RuntimeError"
    ? "The solver stopped, most likely because this browser ran out of memory."
    : sentence(error.message);
}

/** A way to run actions, and an alert that shows why the last one failed. */
export function useFailure(): [Attempt, ReactNode] {
  const [message, setMessage] = useState<string>();
  const attempt: Attempt = useCallback(async (action) => {
    setMessage(undefined);
    try {
      await action();
    } catch (error) {
      if (!(error instanceof Cancelled)) setMessage(messageOf(error));
    }
  }, []);
  const alert = message && (
    <News key={message} className="bad spread" role="alert">
      <p>
        <Quoted text={message} />
      </p>
      <button type="button" onClick={() => setMessage(undefined)}>
        Dismiss
      </button>
    </News>
  );
  return [attempt, alert];
}
