import { useEffect, useState, useSyncExternalStore } from "react";
import type { Engine } from "../engine/Engine";
import { useWindowEvent } from "./useWindowEvent";

/** Most calls end within one tick, and show nothing. */
const TICK_MILLISECONDS = 250;

export function Busy({ engine }: { engine: Engine }) {
  const activity = useSyncExternalStore(engine.subscribe, engine.activity);
  const [elapsed, setElapsed] = useState(0);
  const isBusy = activity !== undefined;
  useEffect(() => {
    if (!isBusy) return;
    const start = performance.now();
    const timer = setInterval(() => setElapsed(performance.now() - start), TICK_MILLISECONDS);
    return () => {
      clearInterval(timer);
      setElapsed(0);
    };
  }, [isBusy]);
  useWindowEvent("keydown", (event) => {
    if (event.key === "Escape" && elapsed > 0 && !event.defaultPrevented) engine.cancel();
  });

  if (!isBusy || elapsed === 0) return null;
  return (
    <div className="busy">
      <span role="status">{activity}…</span>
      <progress aria-label={activity} />
      <span className="elapsed">{Math.floor(elapsed / 1000)} s</span>
      <button
        type="button"
        title="Escape"
        aria-keyshortcuts="Escape"
        onClick={() => engine.cancel()}
      >
        Cancel
      </button>
    </div>
  );
}
