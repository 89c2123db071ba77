import { createRoot } from "react-dom/client";
import init from "../wasm/rabatka_web";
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
  // What takes no time, such as applying an answer, runs on this thread.
  await init({ module_or_path: module });
  const engines = {
    plan: new Engine(module),
    aside: new Engine(module),
    tasks: new Engine(module),
  };
  const kinds = await engines.tasks.run("Starting", (solver) => solver.taskKinds());
  root.render(<App engines={engines} kinds={kinds} />);
} catch (error) {
  root.render(<p className="loading">The solver could not be loaded: {String(error)}</p>);
}
