import { useState } from "react";
import type { Download } from "../../../wasm/rabatka_web";
import { save } from "../../common/files";
import { useFailure } from "../../common/useFailure";
import type { Engine } from "../../engine/Engine";
import type { Work } from "../work";

const FILES: [Download, words: string, ending: string][] = [
  ["workbook", "Download the workbook", "plan.xlsx"],
  ["byPerson", "CSV by person", "by-person.csv"],
  ["byJob", "CSV by job", "by-job.csv"],
];

interface Props {
  engine: Engine;
  work: Work;
  onSaved: (work: Work) => void;
}

export function Downloads({ engine, work, onSaved }: Props) {
  const [attempt, failure] = useFailure();
  const [command, setCommand] = useState<{ work: Work; text: string; isCopied: boolean }>();

  async function download(kind: Download, ending: string): Promise<void> {
    const content = await engine.run("Writing the file", (solver) => solver.write(work, kind));
    save(`${work.file.name.replace(/\.[^.]*$/, "")}-${ending}`, content);
    onSaved(work);
  }

  async function copyCommand(): Promise<void> {
    const text = await engine.run("Writing the command", (solver) => solver.command(work));
    setCommand({ work, text, isCopied: false });
    // Only a secure host has a clipboard. Elsewhere the command can be selected by hand.
    if (!isSecureContext) return;
    await navigator.clipboard.writeText(text);
    setCommand({ work, text, isCopied: true });
  }

  const unsaved = [work.file, work.limits, work.earlier].flatMap((source) =>
    source && !source.isOnDisk ? [source] : [],
  );
  return (
    <div className="part">
      <h3>Hand it out</h3>
      <div className="buttons">
        {FILES.map(([kind, words, ending]) => (
          <button
            key={kind}
            type="button"
            className={kind === "workbook" ? "primary" : undefined}
            onClick={() => attempt(() => download(kind, ending))}
          >
            {words}
          </button>
        ))}
        <button type="button" onClick={() => print()}>
          Print
        </button>
        <button type="button" onClick={() => attempt(copyCommand)}>
          Copy the command
        </button>
      </div>
      {command?.work === work && (
        <div className="callout">
          <p role="status">
            {command.isCopied && "Copied. "}In the folder with your files, this gives the same plan.
          </p>
          <code className="command">{command.text}</code>
          {unsaved.length > 0 && (
            <div className="buttons">
              {unsaved.map(({ id, name, bytes }) => (
                <button key={id} type="button" onClick={() => save(name, bytes)}>
                  Save {name}
                </button>
              ))}
            </div>
          )}
        </div>
      )}
      {failure}
    </div>
  );
}
