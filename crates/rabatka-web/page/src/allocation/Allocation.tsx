import { useState } from "react";
import { load, pasted } from "../common/files";
import { useFailure } from "../common/useFailure";
import { useUnsavedWarning, useWindowEvent } from "../common/useWindowEvent";
import type { Engine } from "../engine/Engine";
import { Start } from "./Start";
import { Workbench } from "./Workbench";
import type { Work } from "./work";

const LOSS = "Your changes have not been saved as a plan. Leave them behind?";
const DROP =
  "Open this as a new table, with none of your rules? " +
  "To keep them, cancel and press “Replace the file” or “Load limits”.";

/** Opens tables, and keeps the user from losing work on one. */
export function Allocation({ engine, isShown }: { engine: Engine; isShown: boolean }) {
  const [first, setFirst] = useState<Work>();
  const [isUnsaved, setUnsaved] = useState(false);
  const [typed, setTyped] = useState("");
  const [attempt, failure] = useFailure();
  useUnsavedWarning(first ? isUnsaved : typed.trim() !== "");

  function open(make: () => Promise<Work | undefined>, question = isUnsaved && LOSS): void {
    attempt(async () => {
      // A refusal is shown at the top.
      scrollTo(0, 0);
      const work = await make();
      if (question && !confirm(question)) return;
      setUnsaved(false);
      setFirst(work);
    });
  }

  function openFiles(files: File[]): void {
    open(
      async () => {
        const [file, ...others] = files;
        if (!file || others.length > 0) {
          throw new Error(
            "Drop one file, with the table. The jobs’ limits can be loaded afterwards.",
          );
        }
        return { file: await load(file), options: {}, rules: {} };
      },
      first !== undefined && DROP,
    );
  }

  function openText(text: string): void {
    open(async () => ({ file: pasted(text), options: {}, rules: {} }));
  }

  // Left to itself, the browser would show a dropped file in place of the page.
  useWindowEvent("dragover", (event) => event.preventDefault());
  useWindowEvent("drop", (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0) return;
    event.preventDefault();
    if (isShown) openFiles(files);
  });
  useWindowEvent("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain");
    if (!isShown || first || typed || !text?.trim().includes("\n")) return;
    event.preventDefault();
    openText(text);
  });

  return (
    <>
      {failure}
      {first ? (
        <Workbench
          key={first.file.id}
          engine={engine}
          first={first}
          isShown={isShown}
          onUnsaved={setUnsaved}
          onClose={() => open(async () => undefined)}
        />
      ) : (
        <Start
          text={typed}
          onType={setTyped}
          onFile={(file) => openFiles([file])}
          onText={openText}
          onExample={(work) => open(async () => work)}
        />
      )}
    </>
  );
}
