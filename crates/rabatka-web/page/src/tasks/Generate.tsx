import { type SubmitEvent, useState } from "react";
import type { Kind, Task } from "../../wasm/rabatka_web";
import { Blank, Menu } from "../common/controls";
import { sentence } from "../common/words";
import { TASKS } from "./about";

const WHOLE = { type: "number", className: "narrow" };

interface Props {
  task: Task;
  kinds: Kind[];
  onGenerate: (kind: string, size: number, seed: number) => void;
}

export function Generate({ task, kinds, onGenerate }: Props) {
  const [kind, setKind] = useState("random");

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
        <Blank
          label="Size"
          name="size"
          {...WHOLE}
          min={1}
          max={TASKS[task].mostSize}
          defaultValue={6}
        />
        <Blank label="Seed" name="seed" {...WHOLE} min={0} max={2 ** 32 - 1} defaultValue={0} />
        <button type="submit">Generate</button>
      </div>
      {purpose && <p className="quiet">{sentence(purpose)}</p>}
    </form>
  );
}
