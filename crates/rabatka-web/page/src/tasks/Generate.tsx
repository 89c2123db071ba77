import { type SubmitEvent, useId, useState } from "react";
import type { Kind, Task } from "../../wasm/rabatka_web";
import { Menu } from "../common/controls";
import { sentence } from "../common/words";
import { TASKS } from "./about";

interface Props {
  task: Task;
  kinds: Kind[];
  onGenerate: (kind: string, size: number, seed: number) => void;
}

export function Generate({ task, kinds, onGenerate }: Props) {
  const [kind, setKind] = useState("random");
  const id = useId();

  function submit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    const typed = new FormData(event.currentTarget);
    onGenerate(kind, Number(typed.get("size")), Number(typed.get("seed")));
  }

  const purpose = kinds.find(({ name }) => name === kind)?.purpose;
  return (
    <form className="part" onSubmit={submit}>
      <h3>Or generate one</h3>
      <div className="fields">
        <Menu
          label="Kind"
          value={kind}
          items={kinds.map(({ name }) => [name, name])}
          onPick={setKind}
        />
        <div className="field narrow">
          <label htmlFor={`${id}size`}>Size</label>
          <input
            id={`${id}size`}
            name="size"
            type="number"
            required
            min={1}
            max={TASKS[task].mostSize}
            defaultValue={6}
          />
        </div>
        <div className="field narrow">
          <label htmlFor={`${id}seed`}>Seed</label>
          <input
            id={`${id}seed`}
            name="seed"
            type="number"
            required
            min={0}
            max={2 ** 32 - 1}
            defaultValue={0}
          />
        </div>
        <button type="submit">Generate</button>
      </div>
      {purpose && <p className="quiet">{sentence(purpose)}</p>}
    </form>
  );
}
