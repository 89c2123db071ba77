import { createRoot } from "react-dom/client";
import moduleUrl from "../wasm/rabatka_web_bg.wasm?url";
import { App } from "./App";
import { Engine } from "./engine/Engine";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/allocation.css";
import "./styles/tables.css";
import "./styles/tasks.css";
import "./styles/print.css";

const root = createRoot(document.getElementById("app") as HTMLElement);
try {
  // This is the page's last request. It is not streamed, as that needs the host to know its type.
  const module = await WebAssembly.compile(await (await fetch(moduleUrl)).arrayBuffer());
  const [allocationEngine, taskEngine] = [new Engine(module), new Engine(module)];
  const kinds = await taskEngine.run("Starting", (solver) => solver.taskKinds());
  root.render(<App allocationEngine={allocationEngine} taskEngine={taskEngine} kinds={kinds} />);
} catch (error) {
  root.render(<p className="loading">The solver could not be loaded: {String(error)}</p>);
}
