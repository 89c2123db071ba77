import { useRef, useState } from "react";
import { flushSync } from "react-dom";
import type { Download } from "../../../wasm/rabatka_web";
import { save, stemOf } from "../../common/files";
import { News } from "../../common/News";
import { useFailure } from "../../common/useFailure";
import { useWindowEvent } from "../../common/useWindowEvent";
import { Cancelled, type Engine } from "../../engine/Engine";
import type { Editor, Work } from "../work";
import { fixBaseline } from "./Baseline";
import type { Planned, Plans } from "./usePlanned";

const FILES: [Download, words: string, ending: string][] = [
  ["workbook", "Download the workbook", "plan.xlsx"],
  ["byPerson", "CSV by person", "by-person.csv"],
  ["byJob", "CSV by job", "by-job.csv"],
  ["changes", "CSV of changes", "changes.csv"],
];

const OVERTAKEN = "That was not done, as the work was changed or cancelled first. Press it again.";

interface Props {
  engine: Engine;
  editor: Editor;
  plans: Plans;
  isShown: boolean;
  onOut: (planned: Planned) => void;
  onSaved: (work: Work) => void;
}

/** Each button waits for the plan of the work as it stands, so none can hand out an older one. */
export function Downloads({ engine, editor, plans, isShown, onOut, onSaved }: Props) {
  const [attempt, failure] = useFailure();
  const [copied, setCopied] = useState<{ planned: Planned; isOnClipboard: boolean }>();
  const [isWaiting, setWaiting] = useState(false);
  const { baseline } = editor.work;

  const withPlan = (act: (planned: Planned) => unknown) => () =>
    attempt(async () => {
      checkBoxes();
      setWaiting(true);
      const planned = await plans.coming().finally(() => setWaiting(false));
      try {
        await act(planned);
      } catch (error) {
        throw error instanceof Cancelled ? new Error(OVERTAKEN) : error;
      }
    });

  async function download(planned: Planned, kind: Download, ending: string): Promise<void> {
    const content = await engine.run("Writing the file", (solver) => solver.write(planned, kind));
    // Only the workbook holds the rules. Whoever leaves as soon as it arrives must not be warned.
    if (kind === "workbook") flushSync(() => onSaved(planned.work));
    save(`${stemOf(planned.work.file)}-${ending}`, content);
    onOut(planned);
  }

  const printButton = useRef<HTMLButtonElement>(null);
  useWindowEvent("keydown", (event) => {
    if (!isShown || !(event.ctrlKey || event.metaKey) || event.key !== "p") return;
    event.preventDefault();
    // Leaving a box makes its number count.
    flushSync(() => printButton.current?.focus());
    printButton.current?.click();
  });

  async function copyCommand(): Promise<void> {
    checkBoxes();
    const coming = plans.coming();
    const isOnClipboard = await toClipboard(plans.now, coming).then(
      () => true,
      () => false,
    );
    setCopied({ planned: await coming, isOnClipboard });
  }

  return (
    <div className="part hand-out">
      <h3>Hand it out</h3>
      <div className="buttons">
        {FILES.filter(([kind]) => kind !== "changes" || baseline).map(([kind, words, ending]) => (
          <button
            key={kind}
            type="button"
            className={kind === "workbook" ? "primary" : undefined}
            onClick={withPlan((planned) => download(planned, kind, ending))}
          >
            {words}
          </button>
        ))}
        <button
          ref={printButton}
          type="button"
          onClick={withPlan((planned) => {
            print();
            onOut(planned);
          })}
        >
          Print
        </button>
        <button type="button" onClick={() => attempt(copyCommand)}>
          Copy the command
        </button>
        <button type="button" onClick={withPlan((planned) => fixBaseline(engine, editor, planned))}>
          Mark as handed out
        </button>
      </div>
      <p className="account">
        {isWaiting && !plans.now
          ? "That will follow as soon as the plan is final."
          : "Keep the workbook. Dropped here with a later export, it brings back the rules and shows who must be told."}
      </p>
      {copied && copied.planned === plans.now && <Command {...copied} />}
      {failure}
    </div>
  );
}

/** Throws if a box shows something that does not count, such as a number with a slip in it. */
function checkBoxes(): void {
  const box = document.querySelector<HTMLInputElement>("input[data-committed=false]");
  if (box)
    throw new Error(
      `\`${box.labels?.[0]?.textContent}\` holds \`${box.value}\`, which does not count yet. Finish it, or take it back.`,
    );
}

/** Safari allows this only within the click, so a command that is still to come goes as a promise. */
async function toClipboard(now: Planned | undefined, coming: Promise<Planned>): Promise<void> {
  if (now) return navigator.clipboard.writeText(now.command);
  const text = coming.then(({ command }) => new Blob([command], { type: "text/plain" }));
  return navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
}

function Command({
  planned: { work, plan, command },
  isOnClipboard,
}: {
  planned: Planned;
  isOnClipboard: boolean;
}) {
  const unsaved = [work.file, work.limits, work.baseline].flatMap((source) =>
    source && !source.isOnDisk ? [source] : [],
  );
  return (
    <News>
      <p role="status">
        {isOnClipboard && "Copied. "}In the folder with your files, this{" "}
        {plan.doubt ? "runs the search again, and may find a better plan" : "gives the same plan"}.
      </p>
      <code className="command">{command}</code>
      {unsaved.length > 0 && (
        <div className="buttons">
          {unsaved.map(({ id, name, bytes }) => (
            <button key={id} type="button" onClick={() => save(name, bytes)}>
              Save {name}
            </button>
          ))}
        </div>
      )}
    </News>
  );
}
