import { useState } from "react";
import { load, pasted, type Source } from "../common/files";
import { useDroppedFiles } from "../common/useDroppedFiles";
import { useFailure } from "../common/useFailure";
import { useUnsavedWarning, useWindowEvent } from "../common/useWindowEvent";
import type { Engines } from "../engine/Engine";
import { type Arrival, newWork, type Resumed, sortFiles } from "./arrival";
import { Start } from "./Start";
import { Workbench } from "./Workbench";
import type { Work } from "./work";

const LOSS = "Your changes are in no workbook or rules file yet. Leave them behind?";

/** Takes in files, and keeps the user from losing work on one. */
export function Allocation({ engines, isShown }: { engines: Engines; isShown: boolean }) {
  const [first, setFirst] = useState<Work>();
  /** The earlier work that waits for its table, or that `first` was made of. */
  const [resumed, setResumed] = useState<Resumed>();
  /** What has come while a table is open. */
  const [arrival, setArrival] = useState<Arrival>();
  const [isUnsaved, setUnsaved] = useState(false);
  const [typed, setTyped] = useState("");
  const [attempt, failure] = useFailure();
  useUnsavedWarning(first ? isUnsaved : typed.trim() !== "");

  function open(work: Work | undefined, resumed?: Resumed): void {
    scrollTo(0, 0);
    setUnsaved(false);
    setArrival(undefined);
    setResumed(resumed);
    setFirst(work);
  }

  function take(files: () => Promise<Source[]>): void {
    attempt(async () => {
      const arrived = await sortFiles(engines.aside, await files(), first ? undefined : resumed);
      if (first) setArrival(arrived);
      else open(arrived.table && newWork(arrived.table, arrived.resumed), arrived.resumed);
    });
  }
  const takeFiles = (...files: File[]) => take(() => Promise.all(files.map(load)));
  const takeText = (text: string) => take(async () => [pasted(text)]);

  useDroppedFiles(isShown, (files) => takeFiles(...files));
  useWindowEvent("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain");
    const isForBox = first ? event.target instanceof HTMLInputElement : typed !== "";
    if (!isShown || isForBox || !text?.trim().includes("\n")) return;
    event.preventDefault();
    takeText(text);
  });

  return (
    <>
      {failure}
      {first ? (
        <Workbench
          key={first.file.id}
          engines={engines}
          first={first}
          resumed={resumed}
          arrival={arrival}
          isShown={isShown}
          onArrival={setArrival}
          onUnsaved={setUnsaved}
          onClose={() => (!isUnsaved || confirm(LOSS)) && open(undefined)}
        />
      ) : (
        <Start
          text={typed}
          resumed={resumed}
          onType={setTyped}
          onFiles={takeFiles}
          onText={takeText}
          onExample={open}
          onForget={() => setResumed(undefined)}
        />
      )}
    </>
  );
}
