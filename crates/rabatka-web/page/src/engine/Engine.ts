import { type Remote, wrap } from "comlink";
import type { Interim, Solver } from "./worker";
// Its code is part of the page's, so starting another worker makes no request.
import SolverWorker from "./worker?worker&inline";

/** How a call ends when its worker is stopped. */
export class Cancelled extends Error {}

/** The one `aside` does what must not wait for a search, nor hold one up. */
export type Engines = Record<"plan" | "aside" | "tasks", Engine>;

interface Call {
  activity: string;
  onInterim?: (interim: Interim) => void;
  reject: (reason: Error) => void;
}

/** The solver in a worker. A busy worker cannot be told to stop, so cancelling replaces it. */
export class Engine {
  readonly #module: WebAssembly.Module;
  readonly #listeners = new Set<() => void>();
  #calls: Call[] = [];
  #running: { worker: Worker; solver: Remote<Solver> };

  constructor(module: WebAssembly.Module) {
    this.#module = module;
    this.#running = this.#start();
  }

  /** `activity` names the call for the user, and in the browser's timeline. */
  async run<T>(
    activity: string,
    ask: (solver: Remote<Solver>) => Promise<T>,
    onInterim?: Call["onInterim"],
  ): Promise<T> {
    const start = performance.now();
    let call: Call | undefined;
    try {
      return await new Promise<T>((resolve, reject) => {
        call = { activity, onInterim, reject };
        this.#setCalls([...this.#calls, call]);
        ask(this.#running.solver).then(resolve, reject);
      });
    } catch (error) {
      // After a failure, the module's memory may be full or in disorder.
      if (!(error instanceof Cancelled)) this.cancel();
      throw error;
    } finally {
      this.#setCalls(this.#calls.filter((other) => other !== call));
      performance.measure(activity, { start });
    }
  }

  cancel(): void {
    if (this.#calls.length === 0) return;
    this.#running.worker.terminate();
    this.#running = this.#start();
    for (const call of this.#calls) call.reject(new Cancelled());
    this.#setCalls([]);
  }

  readonly activity = (): string | undefined => this.#calls[0]?.activity;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  #start(): { worker: Worker; solver: Remote<Solver> } {
    const worker = new SolverWorker();
    worker.onerror = () => {
      for (const call of this.#calls)
        call.reject(new Error("the browser would not run its worker"));
    };
    // The worker takes its calls in turn, so such news is about the oldest.
    worker.addEventListener("message", ({ data }) => {
      if (data.interim && worker === this.#running.worker)
        this.#calls[0]?.onInterim?.(data.interim);
    });
    const solver = wrap<Solver>(worker);
    solver.start(this.#module);
    return { worker, solver };
  }

  #setCalls(calls: Call[]): void {
    this.#calls = calls;
    for (const listener of this.#listeners) listener();
  }
}
