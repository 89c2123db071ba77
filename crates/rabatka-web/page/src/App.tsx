import { useSyncExternalStore } from "react";
import { Allocation } from "./allocation/Allocation";
import { Busy } from "./common/Busy";
import { useSingleGestures } from "./common/useSingleGestures";
import type { Engines } from "./engine/Engine";
import type { Kinds } from "./engine/worker";
import { Tasks } from "./tasks/Tasks";

function onHashChange(notify: () => void): () => void {
  addEventListener("hashchange", notify);
  return () => removeEventListener("hashchange", notify);
}

/** Both views stay alive, each with its own worker, so a look at one loses nothing in the other. */
export function App({ engines, kinds }: { engines: Engines; kinds: Kinds }) {
  useSingleGestures();
  const showsTasks = useSyncExternalStore(onHashChange, () => location.hash === "#tasks");
  return (
    <>
      <header className="masthead">
        <span className="brand">Rabatka</span>
        <nav aria-label="Views">
          <a href="#allocation" aria-current={showsTasks ? undefined : "page"}>
            Allocation
          </a>
          <a href="#tasks" aria-current={showsTasks ? "page" : undefined}>
            Contest tasks
          </a>
        </nav>
        <span className="promise">Everything stays on this device.</span>
      </header>
      <main>
        <Busy engine={showsTasks ? engines.tasks : engines.plan} />
        <div hidden={showsTasks}>
          <Allocation engines={engines} isShown={!showsTasks} />
        </div>
        <div hidden={!showsTasks}>
          <Tasks engine={engines.tasks} kinds={kinds} isShown={showsTasks} />
        </div>
      </main>
    </>
  );
}
