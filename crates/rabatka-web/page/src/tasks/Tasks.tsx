import { useState } from "react";
import type { Task } from "../../wasm/rabatka_web";
import { Segments } from "../common/controls";
import type { Engine } from "../engine/Engine";
import type { Kinds } from "../engine/worker";
import { TASKS } from "./about";
import { TaskPanel } from "./TaskPanel";

const NAMES = Object.keys(TASKS) as Task[];

export function Tasks({
  engine,
  kinds,
  isShown,
}: {
  engine: Engine;
  kinds: Kinds;
  isShown: boolean;
}) {
  const [shown, setShown] = useState<Task>("garden");
  return (
    <>
      <div className="toolbar">
        <h1>Contest tasks</h1>
        <Segments
          label="Task"
          value={shown}
          items={NAMES.map((task) => [task, TASKS[task].title])}
          onPick={setShown}
        />
      </div>
      {NAMES.map((task) => (
        <div key={task} hidden={task !== shown}>
          <TaskPanel
            engine={engine}
            task={task}
            kinds={kinds[task]}
            isShown={isShown && task === shown}
          />
        </div>
      ))}
    </>
  );
}
