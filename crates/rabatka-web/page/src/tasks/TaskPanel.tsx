import { useEffect, useId, useState } from "react";
import type { Kind, Task } from "../../wasm/rabatka_web";
import { checkSize, save } from "../common/files";
import { Scroller } from "../common/LongTable";
import { useFailure } from "../common/useFailure";
import { useUnsavedWarning } from "../common/useWindowEvent";
import type { Engine } from "../engine/Engine";
import type { TaskAnswer } from "../engine/worker";
import { TASKS } from "./about";
import { Generate } from "./Generate";
import { Stepper } from "./Stepper";

const SHOWN_BYTES = 20_000;

interface Shown extends TaskAnswer {
  /** The start of the output. */
  excerpt: string;
  pictureUrl: string;
}

export function TaskPanel({ engine, task, kinds }: { engine: Engine; task: Task; kinds: Kind[] }) {
  const about = TASKS[task];
  const [input, setInput] = useState(about.example);
  const [isTyped, setTyped] = useState(false);
  const [answer, setAnswer] = useState<Shown>();
  const [attempt, failure] = useFailure();
  const id = useId();
  useUnsavedWarning(isTyped && input.trim() !== "");
  useEffect(() => () => answer && URL.revokeObjectURL(answer.pictureUrl), [answer]);

  async function solve(text: string): Promise<void> {
    setAnswer(undefined);
    checkSize("The input", text.length);
    engine.cancel();
    const found = await engine.run("Solving", (solver) => solver.solveTask(task, text));
    const excerpt = await found.output.slice(0, SHOWN_BYTES).text();
    setAnswer({ ...found, excerpt, pictureUrl: URL.createObjectURL(found.picture) });
  }

  function generate(kind: string, size: number, seed: number): void {
    if (isTyped && input.trim() && !confirm("Replace the input that you typed?")) return;
    engine.cancel();
    attempt(async () => {
      const text = await engine.run("Generating", (solver) =>
        solver.generateTask(task, kind, size, seed),
      );
      setInput(text);
      setTyped(false);
      await solve(text);
    });
  }

  return (
    <div className="task">
      <section className="card" aria-label={`${about.title}: the input`}>
        <h2>
          <label htmlFor={id}>Input</label>
        </h2>
        <p className="quiet">{about.story}</p>
        <textarea
          id={id}
          value={input}
          rows={9}
          wrap="off"
          spellCheck={false}
          onChange={(event) => {
            setInput(event.target.value);
            setTyped(true);
            setAnswer(undefined);
          }}
        />
        <div className="buttons">
          <button type="button" className="primary" onClick={() => attempt(() => solve(input))}>
            Solve
          </button>
        </div>
        <Generate task={task} kinds={kinds} onGenerate={generate} />
      </section>
      <section className="card" aria-label={`${about.title}: the answer`}>
        <h2>Answer</h2>
        {failure}
        {answer ? (
          <Answer task={task} answer={answer} />
        ) : (
          !failure && <p className="quiet">Solve an input to see its answer and its picture.</p>
        )}
      </section>
      {answer?.searches && <Stepper key={answer.pictureUrl} searches={answer.searches} />}
    </div>
  );
}

function Answer({ task, answer }: { task: Task; answer: Shown }) {
  return (
    <>
      <Scroller label="Output" className="text">
        <pre>{answer.excerpt}</pre>
      </Scroller>
      {answer.output.size > SHOWN_BYTES && (
        <p className="quiet">This is only the start. The download has all of it.</p>
      )}
      <img src={answer.pictureUrl} alt={TASKS[task].picture} />
      <details>
        <summary>The reasoning</summary>
        <Scroller label="The reasoning" className="text">
          <pre>{answer.explanation}</pre>
        </Scroller>
      </details>
      <div className="buttons">
        <button type="button" onClick={() => save(`${task}.out`, answer.output)}>
          Download the output
        </button>
        <button
          type="button"
          onClick={() => save(task === "flip" ? "flip.png" : `${task}.svg`, answer.picture)}
        >
          Download the picture
        </button>
      </div>
    </>
  );
}
